// The store under damage, a full disk, kills and races.
#include "cache/cache.h"
#include "tests/check.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static TeguCache cache;

static TeguBytes text(const char *string) {
  return (TeguBytes){(char *)string, strlen(string)};
}

static void start(const char *folder, const char *limit) {
  setenv("TEGU_CACHE", folder, 1);
  setenv("TEGU_CACHE_SIZE", limit, 1);
  CHECK(tegu_cache_open(&cache) && cache.folder >= 0);
}

static bool holds(const char *key, const char *expected) {
  TeguBytes value = {0};
  if (!tegu_cache_get(&cache, text(key), &value))
    return false;
  CHECK(value.size == strlen(expected) && memcmp(value.bytes, expected, value.size) == 0);
  free(value.bytes);
  return true;
}

static void put(const char *key, const char *value) {
  CHECK(tegu_cache_put(&cache, text(key), text(value)) == 0);
}

static const char *name_of(const char *key) {
  static char names[2][TEGU_ENTRY_NAME_SIZE];
  static int turn;
  tegu_entry_name(text(key), names[turn ^= 1]);
  return names[turn];
}

static void test_name_starts_with_adler32(void) {
  CHECK(strncmp(name_of("Wikipedia"), "11e60398-", 9) == 0);
}

// These agree in both checksums, so only the keys themselves tell them apart.
static void test_keys_with_one_name_are_not_confused(void) {
  const char *first = "202202202202121202202202121202202202121202202121121"
                      "121121202202202121202121202121202202121121202121202";
  const char *second = "121202121121202202202202121202121121121121202121202"
                       "202202202121121202121121121121202121121121202202202";
  CHECK(strcmp(name_of(first), name_of(second)) == 0);
  start("collision", "");
  put(first, "1");
  CHECK(holds(first, "1") && !holds(second, "1"));
}

static void test_every_cut_and_flipped_bit_is_a_miss(void) {
  start("deep/in/new folders", "");
  put("key", "value");
  int file = openat(cache.folder, name_of("key"), O_RDWR);
  char good[64];
  ssize_t size = read(file, good, sizeof good);
  for (int bit = 0; bit < 8 * size; bit++) {
    char flipped = (char)(good[bit / 8] ^ 1 << bit % 8);
    CHECK(pwrite(file, &flipped, 1, bit / 8) == 1 && !holds("key", "value"));
    CHECK(pwrite(file, good, (size_t)size, 0) == size && holds("key", "value"));
  }
  CHECK(ftruncate(file, size + 1) == 0 && !holds("key", "value"));
  while (size-- > 0)
    CHECK(ftruncate(file, size) == 0 && !holds("key", "value"));
  close(file);
  put("key", "value");
  CHECK(holds("key", "value"));
}

static void test_foreign_files_are_misses(void) {
  start("foreign", "");
  put("mine", "1");
  CHECK(fchmodat(cache.folder, name_of("mine"), 0666, 0) == 0 && !holds("mine", "1"));
  put("mine", "1");
  if (geteuid() == 0)
    CHECK(fchownat(cache.folder, name_of("mine"), 1, 1, 0) == 0 && !holds("mine", "1"));
  put("mine", "1");
  CHECK(renameat(cache.folder, name_of("mine"), cache.folder, name_of("other")) == 0);
  CHECK(!holds("other", "1"));
  CHECK(symlinkat(name_of("other"), cache.folder, name_of("mine")) == 0 && !holds("mine", "1"));
  CHECK(mkfifoat(cache.folder, name_of("pipe"), 0600) == 0 && !holds("pipe", ""));
  CHECK(mkdirat(cache.folder, name_of("folder"), 0700) == 0 && !holds("folder", ""));
}

static void test_least_recently_used_goes_first(void) {
  start("bounded", "70"); // three entries of 22 bytes
  close(openat(cache.folder, "notes.txt", O_CREAT | O_WRONLY, 0600));
  put("a", "1");
  put("b", "2");
  put("c", "3");
  CHECK(holds("a", "1"));
  put("d", "4");
  CHECK(!holds("b", "2") && holds("a", "1") && holds("c", "3") && holds("d", "4"));
  CHECK(faccessat(cache.folder, "notes.txt", F_OK, 0) == 0);
}

// A limit on the size of files stands in for the disk: it cuts a write short, and then fails it or
// kills the writer.
static int put_past_limit(void (*on_limit)(int)) {
  if (fork() == 0) {
    signal(SIGXFSZ, on_limit);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){25, 25});
    _exit(tegu_cache_put(&cache, text("key"), text("a newer and longer value")));
  }
  int status = 0;
  wait(&status);
  return status;
}

static void test_failed_writes_keep_the_old_entry(void) {
  start("full", "");
  put("key", "old");
  int status = put_past_limit(SIG_IGN);
  CHECK(WIFEXITED(status) && WEXITSTATUS(status) == EFBIG && holds("key", "old"));
  CHECK(system("test $(ls full | wc -l) = 1") == 0);
  CHECK(WIFSIGNALED(put_past_limit(SIG_DFL)) && holds("key", "old"));
  size_t count = 0;
  free(tegu_cache_list(&cache, &count));
  CHECK(count == 1 && system("touch -c -d yesterday full/*.tmp-* && ls full/*.tmp-*") == 0);
  free(tegu_cache_list(&cache, &count));
  CHECK(system("test $(ls full | wc -l) = 1") == 0);
}

static void test_racing_writers_never_show_half_an_entry(void) {
  enum { RACERS = 4 };
  static char value[20000];
  memset(value, 'v', sizeof value - 1);
  start("race", "");
  put("key", value);
  for (int racer = 0; racer < RACERS; racer++)
    if (fork() == 0) {
      for (int i = 0; i < 100; i++) {
        put("key", value);
        CHECK(holds("key", value));
      }
      _exit(0);
    }
  for (int racer = 0, status = 0; racer < RACERS; racer++)
    CHECK(wait(&status) > 0 && status == 0);
}

static void test_a_claim_excludes_others_until_closed(void) {
  start("claims", "");
  int first = -1, second = -1, other = -1;
  CHECK(tegu_cache_claim(&cache, text("a"), &first) && first >= 0);
  CHECK(!tegu_cache_claim(&cache, text("a"), &second));
  CHECK(tegu_cache_claim(&cache, text("b"), &other));
  close(first);
  CHECK(tegu_cache_claim(&cache, text("a"), &second));
}

static void test_sizes(void) {
  start("sizes", "1.5k");
  CHECK(cache.limit == 1536);
  start("sizes", "3G");
  CHECK(cache.limit == 3ULL << 30);
  const char *const wrong[] = {"big", "-1", "1Q", "1MM", "nan", "1e30"};
  for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
    setenv("TEGU_CACHE_SIZE", wrong[i], 1);
    CHECK(!tegu_cache_open(&cache));
  }
}

int main(void) {
  test_name_starts_with_adler32();
  test_keys_with_one_name_are_not_confused();
  test_every_cut_and_flipped_bit_is_a_miss();
  test_foreign_files_are_misses();
  test_least_recently_used_goes_first();
  test_failed_writes_keep_the_old_entry();
  test_racing_writers_never_show_half_an_entry();
  test_a_claim_excludes_others_until_closed();
  test_sizes();
  return 0;
}
