# make install PREFIX=... DESTDIR=..., make uninstall and make dist.
# Nothing that is installed names its own place, so the tree can be moved.

.PHONY: install uninstall dist
PREFIX ?= /usr/local
# A shell other than bash leaves the ~ of PREFIX=~/.local as it is.
install uninstall: export TARGET := $(DESTDIR)$(if $(filter ~/%,$(firstword $(PREFIX))),$(HOME)$(patsubst ~%,%,$(PREFIX)),$(PREFIX))
OUTSIDE_HOME := bin/tegu bin/qcc lib/pkgconfig/tegu.pc share/man/man1/tegu.1 share/man/man1/qcc.1

# Basilisk's qcc, or anyone else's, is never replaced or removed.
QCC_IS_FOREIGN = [ -e "$$TARGET/bin/qcc" ] && [ "$$(readlink "$$TARGET/bin/qcc")" != tegu ]

install: all
	@if $(QCC_IS_FOREIGN); then \
	  echo "$$TARGET/bin/qcc is not Tegu's; choose another PREFIX" >&2; exit 1; fi
	@rm -rf "$$TARGET/lib/tegu"
	@for folder in bin lib/tegu lib/pkgconfig share/man/man1; do \
	  [ -d "$$TARGET/$$folder" ] || install -d "$$TARGET/$$folder" || exit; done
	@install $(BUILD)/bin/tegu "$$TARGET/bin"
	@install -m 644 $(LIBRARY_FILES) $(PLUGIN_FILES) LICENSE "$$TARGET/lib/tegu"
	@{ find $(HEADER_DIRS) -name '*.h'; find $(RECIPES) -type f; } | tar -c -T - --mode=u+w,go=rX | \
	  (umask 022 && tar -x --no-same-owner -C "$$TARGET/lib/tegu")
	@ln -sf tegu "$$TARGET/bin/qcc"
	@ln -sf ../../bin/qcc "$$TARGET/lib/tegu/qcc"
	@sed 's/@VERSION@/$(VERSION)/' scripts/tegu.pc.in | \
	  install -m 644 /dev/stdin "$$TARGET/lib/pkgconfig/tegu.pc"
	@sed 's/@VERSION@/$(VERSION)/' docs/tegu.1 | \
	  install -m 644 /dev/stdin "$$TARGET/share/man/man1/tegu.1"
	@ln -sf tegu.1 "$$TARGET/share/man/man1/qcc.1"
	@echo "Tegu is in $$TARGET. Put $$TARGET/bin on your PATH."

uninstall:
	@if $(QCC_IS_FOREIGN); then echo "$$TARGET/bin/qcc is not Tegu's" >&2; exit 1; fi
	@for name in $(OUTSIDE_HOME); do rm -f "$$TARGET/$$name"; done
	@rm -rf "$$TARGET/lib/tegu"
	@echo "Tegu is removed from $$TARGET."

# The last commit.
dist:
	git archive --prefix=tegu-$(VERSION)/ -o tegu-$(VERSION).tar.gz HEAD
