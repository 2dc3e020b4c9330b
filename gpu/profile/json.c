// The counters and the trace.
#include "gpu/profile/reports.h"

#include <inttypes.h>

enum { HOST_TRACK = 1, DEVICE_TRACK, MESSAGE_TRACK };

// The length of the well-formed UTF-8 character at `text`, or 0.
static int character_length(const unsigned char *text) {
  static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
  int length = *text < 0x80 ? 1 : __builtin_clz(~((uint32_t)*text << 24));
  if (*text < 0x80 || length < 2 || length > 4)
    return *text < 0x80;
  uint32_t code = *text & 0x7FU >> length;
  for (int i = 1; i < length; i++) {
    if ((text[i] & 0xC0) != 0x80)
      return 0;
    code = code << 6 | (text[i] & 0x3FU);
  }
  return code >= smallest[length] && code <= 0x10FFFF && code >> 11 != 0x1B ? length : 0;
}

// File names need not be UTF-8, which JSON must be: other bytes are read as Latin-1.
static void put_escaped(FILE *file, const char *text) {
  for (const unsigned char *at = (const unsigned char *)text; *at;) {
    int length = character_length(at);
    if (length == 0 || *at < ' ' || *at == '"' || *at == '\\')
      fprintf(file, "\\u%04x", *at++);
    else {
      fwrite(at, 1, (size_t)length, file);
      at += length;
    }
  }
}

void tegu_write_stats(FILE *file, const char *device, const char *description) {
  const struct {
    const char *key;
    uint64_t value;
  } counters[] = {
#define COUNTER(member) {#member, tegu_stats.member}
      COUNTER(loops),          COUNTER(launches),        COUNTER(compiled),
      COUNTER(cache_hits),     COUNTER(abandoned),       COUNTER(interpreted),
      COUNTER(host_fallbacks), COUNTER(bytes_to_device), COUNTER(bytes_to_host),
      COUNTER(copies_to_host), COUNTER(peak_bytes),      COUNTER(reserved_bytes),
      COUNTER(messages),       COUNTER(message_bytes),   COUNTER(exchanges),
      COUNTER(gathers),        COUNTER(all_reductions),  COUNTER(graphs),
      COUNTER(replays),        COUNTER(graph_changes),   COUNTER(direct_exchanges),
#undef COUNTER
  };
  fprintf(file, "{\n  \"device\": \"%s\",\n  \"description\": \"", device);
  put_escaped(file, description);
  fputs("\",\n", file);
  for (size_t i = 0; i < sizeof counters / sizeof *counters; i++)
    fprintf(file, "  \"%s\": %" PRIu64 ",\n", counters[i].key, counters[i].value);
  fprintf(file, "  \"compile_milliseconds\": %.0f\n}\n", 1e3 * tegu_stats.compile_seconds);
}

void tegu_trace_begin(FILE *file, int rank) {
  static const char format[] = "{\"ph\":\"M\",\"pid\":%d,\"tid\":%d,\"name\":\"thread_name\","
                               "\"args\":{\"name\":\"%s\"}}%s";
  fputs("{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n", file);
  fprintf(file, format, rank, HOST_TRACK, "host", ",\n");
  fprintf(file, format, rank, MESSAGE_TRACK, "messages", ",\n");
  fprintf(file, format, rank, DEVICE_TRACK, "device", "");
}

// Whole numbers only: the program may have chosen a locale with a decimal comma.
static void put_microseconds(FILE *file, const char *key, double seconds) {
  long long nanoseconds = seconds > 0 ? (long long)(1e9 * seconds) : 0;
  fprintf(file, ",\"%s\":%lld.%03lld", key, nanoseconds / 1000, nanoseconds % 1000);
}

static void put_places(FILE *file, const TeguActivity *activity, int count) {
  for (int i = 0; i < count && i < activity->place_count; i++) {
    fputs(i ? " " : "", file);
    put_escaped(file, activity->places[i].file);
    fprintf(file, ":%d", activity->places[i].line);
  }
}

void tegu_trace_add(FILE *file, int rank, const TeguActivity *activity, double start,
                    double seconds, size_t bytes) {
  fprintf(file, ",\n{\"ph\":\"X\",\"pid\":%d,\"tid\":%d", rank,
          activity && activity->name ? DEVICE_TRACK : HOST_TRACK);
  put_microseconds(file, "ts", start);
  put_microseconds(file, "dur", seconds);
  if (!activity) {
    fputs(",\"name\":\"compile and load\"}", file);
    return;
  }
  fputs(",\"name\":\"", file);
  put_places(file, activity, 1);
  fputs(activity->place_count == 0 && activity->name ? activity->name : "", file);
  fprintf(file, "\",\"args\":{\"bytes\":%zu,\"kernel\":\"%s\",\"loops\":\"", bytes,
          activity->name ? activity->name : "");
  put_places(file, activity, activity->place_count);
  fputs("\",\"reason\":\"", file);
  put_escaped(file, activity->reason ? activity->reason : "");
  fputs("\"}}", file);
}

void tegu_trace_add_exchange(FILE *file, int rank, const char *what, double start, double seconds,
                             size_t bytes) {
  fprintf(file, ",\n{\"ph\":\"X\",\"pid\":%d,\"tid\":%d", rank, MESSAGE_TRACK);
  put_microseconds(file, "ts", start);
  put_microseconds(file, "dur", seconds);
  fputs(",\"name\":\"", file);
  put_escaped(file, what);
  fprintf(file, "\",\"args\":{\"bytes\":%zu}}", bytes);
}

void tegu_trace_end(FILE *file) {
  fputs("\n]}\n", file);
}
