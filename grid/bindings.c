// What loops and boundary conditions do alike with a binding.
#include "gpu/profile.h"
#include "grid/internal.h"

void tegu_queue_binding(const TeguBinding *binding, int level, TeguRun *run) {
  const TeguBody *body = binding->body;
  TeguBuffer *buffers[body->slot_count + 1];
  for (int n = 0; n < body->slot_count; n++)
    buffers[n] = tegu_accessed_buffer(binding, n);
  run->body = body;
  run->layout = tegu_levels[level].layout;
  run->buffers = buffers;
  run->numbers = binding->numbers;
  run->half = 0;
  if (tegu_rank_count > 1)
    tegu_ranks_enqueue(binding, level, run);
  else
    tegu_enqueue(run);
  run->buffers = NULL;
  tegu_changes++;
}

void tegu_before_host_run(const TeguBinding *binding, int level) {
  if (tegu_rank_count == 1)
    return;
  for (int n = 0; n < binding->access_count; n++) {
    const TeguAccess *access = &binding->accesses[n];
    if (access->read)
      tegu_ranks_request(tegu_accessed_buffer(binding, n), level, access->anchor, access->low,
                         access->high);
  }
  tegu_ranks_exchange();
  if (binding->may_touch_any)
    for (const scalar *s = tegu_first_layers(); s->i >= 0; s++)
      tegu_ranks_before_host_read(tegu_field_buffer(*s, level));
}

void tegu_after_host_run(const TeguBinding *binding) {
  for (int n = 0; tegu_rank_count > 1 && n < binding->access_count; n++)
    if (binding->accesses[n].written)
      tegu_ranks_changed(tegu_accessed_buffer(binding, n));
}

void tegu_count_fallback(const TeguBinding *binding, const char *what, bool *told) {
  tegu_stats.host_fallbacks++;
  if (*told || tegu_rank > 0)
    return;
  *told = true;
  const char *reason =
      binding->reason ? binding->reason : "it samples cells in an order of its own";
  if (binding->reason && binding->reason_file)
    tegu_notice("%s:%d: this %s runs on the host because %s (%s:%d)", binding->file, binding->line,
                what, reason, binding->reason_file, binding->reason_line);
  else
    tegu_notice("%s:%d: this %s runs on the host because %s", binding->file, binding->line, what,
                reason);
}
