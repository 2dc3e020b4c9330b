# Builds Tegu in $(BUILD), laid out as it will be installed. Users' programs use Makefile.defs.

VERSION := 0.1.0
# Not taken from the environment, where other tools leave it: `make clean` removes this folder.
BUILD := build
OPTIMIZE ?= -O2 -g
MPICC ?= mpicc
ROCM_PATH ?= $(if $(wildcard /opt/rocm/include/hip),/opt/rocm,/usr)
CUDA_PATH ?= $(if $(wildcard /usr/local/cuda/include/nvrtc.h),/usr/local/cuda,/usr)

# WERROR=1 makes warnings fatal. SANITIZE=address,undefined also applies to programs that qcc links.
SANITIZE_FLAGS := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all)
LANGUAGE := -std=c11 -D_GNU_SOURCE= -I.
WARNINGS := -Wall -Wextra -Wstrict-prototypes -Wmissing-prototypes $(if $(WERROR),-Werror)
COMPILE = $(LANGUAGE) $(WARNINGS) $(OPTIMIZE) $(SANITIZE_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP
LIBRARIES := -lpng -lz -ldl -lpthread -lm

# All that qcc and compiled programs need: libraries, plugins and headers.
HOME_DIR := $(BUILD)/lib/tegu
HEADER_DIRS := base ir cache gpu grid include solvers
# Installed whole: the recipes, and the programs of `tegu selftest`.
RECIPES := Makefile.defs recipes selftest bench

sources = $(sort $(shell find $(1) -name '*.c' 2>/dev/null))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
# Its names have no tegu_ prefix, so it is kept out of the library that programs link.
TOOLS_ONLY := base/string_list.c
RUNTIME := $(filter-out gpu/plugin/% $(TOOLS_ONLY),$(call sources,base cache gpu grid))
# NAME.mpi.c is only in libtegu-mpi, and NAME.serial.c only in libtegu.
SERIAL_OBJECTS := $(call objects,$(filter-out %.mpi.c,$(RUNTIME)))
MPI_OBJECTS := $(call objects,$(filter-out %.serial.c,$(RUNTIME)))
TRANSLATOR_OBJECTS := $(call objects,$(call sources,ast) $(TOOLS_ONLY))
CLI_OBJECTS := $(call objects,$(call sources,cli))

HAVE_MPI := $(shell command -v $(MPICC))
PLUGINS := $(if $(wildcard gpu/plugin/hip.c),\
  $(if $(wildcard $(ROCM_PATH)/include/hip/hiprtc.h),hip) \
  $(if $(wildcard $(CUDA_PATH)/include/nvrtc.h),cuda))
PLUGIN_FILES := $(patsubst %,$(HOME_DIR)/libtegu-%.so,$(PLUGINS))
LIBRARY_FILES := $(HOME_DIR)/libtegu.a $(if $(HAVE_MPI),$(HOME_DIR)/libtegu-mpi.a)

.PHONY: all clean sanitize
.DELETE_ON_ERROR:

all: $(addprefix $(BUILD)/bin/,tegu qcc xyz2kdt) $(LIBRARY_FILES) $(PLUGIN_FILES) | $(HOME_DIR)/.links
	@echo "Tegu is in $(BUILD)/bin. GPU plugins: $(or $(strip $(PLUGINS)),none)." \
	  "MPI: $(if $(HAVE_MPI),yes,no)."

sanitize:
	$(MAKE) BUILD=build/sanitize SANITIZE=address,undefined OPTIMIZE='-O1 -g'

clean:
	rm -rf $(BUILD)

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	@echo "cc $<"
	@$(CC) $(COMPILE) -c $< -o $@

$(BUILD)/obj/%.mpi.o: %.mpi.c
	@mkdir -p $(@D)
	@echo "mpicc $<"
	@$(MPICC) $(COMPILE) -c $< -o $@

$(CLI_OBJECTS): COMPILE += -DTEGU_VERSION='"$(VERSION)"' -DTEGU_SANITIZE='"$(SANITIZE)"'

$(HOME_DIR)/libtegu.a: $(SERIAL_OBJECTS)
$(HOME_DIR)/libtegu-mpi.a: $(MPI_OBJECTS)
$(BUILD)/obj/libtranslator.a: $(TRANSLATOR_OBJECTS)
%.a:
	@mkdir -p $(@D)
	@rm -f $@
	@$(AR) qcs $@ $^

# Plugins are opened by name. An RPATH, unlike a RUNPATH, also serves a sanitizer's dlopen.
# Nothing is exported, or a function of ours could stand in for libc's in a vendor's library.
$(BUILD)/bin/tegu: $(CLI_OBJECTS) $(BUILD)/obj/libtranslator.a $(HOME_DIR)/libtegu.a
	@mkdir -p $(@D)
	@$(CC) $(SANITIZE_FLAGS) $(LDFLAGS) $^ -o $@ $(LIBRARIES) \
	  -Wl,--exclude-libs,libtranslator.a:libtegu.a,--disable-new-dtags,-rpath,'$$ORIGIN/../lib/tegu'

$(BUILD)/bin/qcc $(BUILD)/bin/xyz2kdt: | $(BUILD)/bin/tegu
	@ln -sf tegu $@

$(HOME_DIR)/.links: Makefile
	@mkdir -p $(@D)
	@for name in $(HEADER_DIRS) $(RECIPES); do ln -sfnr $$name $(@D)/$$name; done
	@ln -sfn ../../bin/qcc $(@D)/qcc
	@touch $@

# HIPRTC became a library of its own in ROCm 5.3.
HIP_FLAGS := -D__HIP_PLATFORM_AMD__ -idirafter $(ROCM_PATH)/include
CUDA_FLAGS := -DTEGU_PLUGIN_CUDA -idirafter $(CUDA_PATH)/include
$(HOME_DIR)/libtegu-hip.so: VENDOR = $(HIP_FLAGS) -L$(ROCM_PATH)/lib -Wl,-rpath,$(ROCM_PATH)/lib \
  -lamdhip64 $(if $(wildcard $(ROCM_PATH)/lib/libhiprtc.so $(ROCM_PATH)/lib/*/libhiprtc.so),-lhiprtc)
# The driver's functions are bound when first called, so that the plugin compiles without a driver.
$(HOME_DIR)/libtegu-cuda.so: VENDOR = $(CUDA_FLAGS) -L$(CUDA_PATH)/lib64 \
  -Wl,-rpath,$(CUDA_PATH)/lib64,-z,lazy -lnvrtc
$(HOME_DIR)/libtegu-%.so: gpu/plugin/hip.c
	@mkdir -p $(@D) $(BUILD)/obj/plugins
	@echo "cc $< ($*)"
	@$(CC) $(COMPILE) -MF $(BUILD)/obj/plugins/$*.d -fPIC -shared $(LDFLAGS) $< -o $@ $(VENDOR) -ldl

include $(wildcard scripts/*.mk)
-include $(shell find $(BUILD)/obj -mindepth 2 -name '*.d' 2>/dev/null)
