// What a loop does to each buffer, and whether a device can do it.
#include "gpu/specialise/layers.h"
#include "gpu/specialise/shared.h"

#include <stdlib.h>

typedef struct {
  Value *statement;
  int part;
} Use;

typedef struct {
  Draft *draft;
  Use *uses;
  int count, part;
  bool tests_parity;
} Survey;

static void refuse(Draft *draft, const IrNode *at, const char *reason) {
  TeguBinding *binding = &draft->binding;
  if (binding->reason)
    return;
  binding->reason = reason;
  binding->reason_file = at->file;
  binding->reason_line = at->line;
}

static void note_use(Value *statement, void *data) {
  Survey *survey = data;
  if (statement->op == DO_READ || statement->op == DO_WRITE)
    APPEND(survey->uses, survey->count) = (Use){statement, survey->part};
  if (statement->op == DO_WRITE)
    statement->object->written = true;
}

static void note_obstacle(Value *statement, void *data) {
  Survey *survey = data;
  if (statement->op == DO_OBSTACLE) {
    refuse(survey->draft, statement->at, statement->text);
    survey->draft->binding.may_touch_any |= statement->detail;
  }
  if (statement->op == DO_IF || statement->op == DO_SELECT)
    survey->tests_parity |= statement->in[0]->tells_parity;
}

static void note_unknown(Value *statement, void *data) {
  if (statement->op == DO_UNKNOWN)
    refuse(((Survey *)data)->draft, statement->at, statement->text);
}

static void visit_parts(Survey *survey, void (*visit)(Value *, void *)) {
  const Pe *pe = survey->draft->pe;
  for (survey->part = 0; survey->part < pe->part_count; survey->part++)
    tegu_draft_visit(pe->parts[survey->part], visit, survey);
}

// Handles that name a written field share its slot. The recipe checks that no others do.
static void merge_aliases(const Survey *survey) {
  Pe *pe = survey->draft->pe;
  for (const Use *use = survey->uses; use < survey->uses + survey->count; use++) {
    Object *buffer = use->statement->object;
    for (const Use *other = survey->uses; !buffer->merged; other++) {
      Object *written = other < survey->uses + survey->count ? other->statement->object : buffer;
      if (written->merged && written->merged != written)
        continue;
      bool same = written->written && written->anchor == buffer->anchor &&
                  written->handle->now.integer == buffer->handle->now.integer;
      if (same || other == survey->uses + survey->count)
        buffer->merged = written;
    }
    if (buffer->merged->handle != buffer->handle)
      tegu_pe_decide(pe, tegu_pe_binary(pe, DO_EQUAL, buffer->handle, buffer->merged->handle));
    use->statement->object = buffer->merged;
  }
}

// Those that the body needs come first.
static void number_buffers(const Survey *survey) {
  Draft *draft = survey->draft;
  int *count = &draft->binding.access_count;
  for (int needed = 1; needed >= 0; needed--) {
    for (const Use *use = survey->uses; use < survey->uses + survey->count; use++) {
      Object *buffer = use->statement->object;
      const bool is_recorded = is_sieve(draft->pe) && buffer->anchor == TEGU_FROM_POINT;
      if ((use->statement->live || is_recorded) == needed && !buffer->name) {
        buffer->access = *count;
        APPEND(draft->buffers, *count) = buffer;
        buffer->name = *count;
      }
    }
    if (needed)
      draft->body.slot_count = *count;
  }
  draft->accesses = tegu_allocate((size_t)*count + 1, sizeof *draft->accesses);
  draft->slots = tegu_allocate((size_t)*count + 1, sizeof *draft->slots);
  for (int i = 0; i < *count; i++) {
    draft->accesses[i].anchor = draft->slots[i].anchor = draft->buffers[i]->anchor;
    draft->slots[i].layered = draft->buffers[i]->layered;
  }
}

// ---- Offsets ------------------------------------------------------------------------------------

static int farthest(const Value *access) {
  return REACH + (access->object->anchor == TEGU_FROM_CHILD);
}

static void widen(const Pe *pe, const Value *read, int low[3], int high[3]) {
  for (int axis = 0; axis < pe->facts->dimension; axis++) {
    const Value *offset = read->in[axis];
    bool absolute = read->object->anchor == TEGU_FROM_ORIGIN;
    bool exact = offset->stage == CONSTANT && !absolute;
    int64_t from = exact || (!absolute && offset->low > -REACH) ? offset->low : -REACH;
    int64_t to =
        exact || (!absolute && offset->high < farthest(read)) ? offset->high : farthest(read);
    low[axis] = from < low[axis] ? (int)from : low[axis];
    high[axis] = to > high[axis] ? (int)to : high[axis];
  }
}

static void check_reach(const Pe *pe, const Value *access) {
  const IrNode *at = access->at;
  TeguAnchor anchor = access->object->anchor;
  if (pe->job->row || (pe->job->flags & TEGU_BIND_OVERFLOW) || anchor == TEGU_FROM_ORIGIN)
    return;
  for (int axis = 0; axis < 3; axis++) {
    if (access->in[axis]->stage != CONSTANT)
      continue;
    int offset = (int)access->in[axis]->now.integer;
    if (offset && access->op == DO_WRITE && anchor == TEGU_FROM_POINT &&
        !(pe->job->flags & TEGU_BIND_LEVEL))
      tegu_fatal_at(at->file, at->line,
                    "this writes to a neighbour (offset %d along %c). A loop may only write at its "
                    "own point: have the neighbour read the value instead",
                    offset, "xyz"[axis]);
    if (offset < -REACH || offset > farthest(access))
      tegu_fatal_at(at->file, at->line,
                    "this stencil reaches too far (offset %d along %c). The limit is %d cells: "
                    "copy the shifted values to another field in an earlier loop",
                    offset, "xyz"[axis], REACH);
  }
}

static bool is_in_place(const Draft *draft) {
  return draft->pe->job->flags & TEGU_BIND_IN_PLACE;
}

static bool is_at_own_child(const Value *access) {
  bool inside = access->object->anchor == TEGU_FROM_CHILD;
  for (int axis = 0; axis < 3; axis++)
    inside &= access->in[axis]->low >= 0 && access->in[axis]->high <= 1;
  return inside;
}

// Points run in no order, so two must not write one value, unless they agree on it as a
// restriction's do on the face between them.
static void note_write(Draft *draft, const Use *use) {
  const Value *write = use->statement;
  const Object *buffer = write->object;
  TeguAccess *access = &draft->accesses[buffer->access];
  TeguSlot *slot = &draft->slots[buffer->access];
  access->written = true;
  access->written_by |= 1U << use->part;
  bool is_side = write == draft->pe->side_write;
  slot->stores |= !is_at_own_cell(write) || buffer->layered || is_side || is_in_place(draft);
  slot->strays |= !is_at_own_cell(write) && !is_at_own_child(write);
  if (is_at_own_cell(write) || is_side || is_in_place(draft) || buffer->anchor == TEGU_FROM_CHILD)
    return;
  if (buffer->anchor != TEGU_FROM_POINT || !(draft->pe->job->flags & TEGU_BIND_LEVEL) ||
      !has_fixed_offsets(write) || access->read)
    refuse(draft, write->at,
           is_over_items(draft->pe) ? "it writes to a field"
                                    : "it writes to other cells than its own");
}

Way tegu_draft_way(const Draft *draft, const Value *access) {
  const Object *buffer = access->object;
  const TeguSlot *slot = &draft->slots[buffer->access];
  if (access->op == DO_WRITE)
    return slot->stores ? BY_STORE : BY_CELL;
  bool sees_writes = buffer->written && !draft->pe->job->row;
  if (sees_writes && slot->stores &&
      (is_at_own_cell(access) || buffer->anchor == TEGU_FROM_CHILD || is_in_place(draft)))
    return BY_STORE;
  if (has_fixed_offsets(access) && !buffer->layered && buffer->anchor != TEGU_FROM_ORIGIN)
    return is_at_own_cell(access) ? BY_CELL : BY_TAP;
  for (int axis = 0; axis < 3; axis++)
    sees_writes &= access->in[axis]->low <= 0 && access->in[axis]->high >= 0;
  return !sees_writes ? BY_READ : slot->stores ? BY_STORE_OR_READ : BY_CELL_OR_READ;
}

static void note_way(Draft *draft, const Value *access) {
  TeguSlot *slot = &draft->slots[access->object->access];
  Way way = tegu_draft_way(draft, access);
  if (access->op == DO_WRITE) {
    slot->writes_cell |= way == BY_CELL;
    return;
  }
  widen(draft->pe, access, slot->low, slot->high);
  slot->reads_dynamic |= way != BY_CELL && way != BY_TAP;
}

// ---- Cells that are assigned on every path ------------------------------------------------------

// Whether every path through the block that reaches its end has assigned the cell. A scope's
// `depth` says so of the jumps to its end.
static bool follow(Draft *draft, const Block *block, int slot, bool assigned) {
  for (Value *statement = block->first; statement; statement = statement->next) {
    if (statement->op == DO_IF) {
      bool then = follow(draft, statement->blocks[0], slot, assigned);
      assigned = follow(draft, statement->blocks[1], slot, assigned) && then;
    } else if (statement->op == DO_SCOPE || statement->op == DO_LOOP) {
      statement->depth = true;
      bool at_end = follow(draft, statement->blocks[0], slot, assigned);
      assigned = statement->depth && (at_end || statement->op == DO_LOOP);
    } else if (statement->op == DO_JUMP) {
      statement->target->depth &= assigned;
      return true;
    } else if ((statement->op == DO_READ || statement->op == DO_WRITE) &&
               statement->object->access == slot) {
      Way way = tegu_draft_way(draft, statement);
      if (statement->op == DO_WRITE)
        assigned |= way == BY_CELL;
      else if (way == BY_CELL || way == BY_CELL_OR_READ)
        draft->slots[slot].reads_cell |= !assigned;
    }
  }
  return assigned;
}

static bool relaxes_in_place(const Draft *draft) {
  if (!(draft->pe->job->flags & TEGU_BIND_LEVEL) || draft->pe->job->row || is_in_place(draft))
    return false;
  for (int i = 0; i < draft->body.slot_count; i++)
    for (int axis = 0; axis < 3; axis++)
      if (draft->accesses[i].written && draft->slots[i].anchor == TEGU_FROM_POINT &&
          draft->slots[i].low[axis] != draft->slots[i].high[axis])
        return true;
  return false;
}

static void describe_slots(const Survey *survey) {
  Draft *draft = survey->draft;
  for (const Use *use = survey->uses; use < survey->uses + survey->count; use++)
    if (use->statement->live)
      note_way(draft, use->statement);
  draft->body.by_parity = !survey->tests_parity && relaxes_in_place(draft);
  for (int slot = 0; slot < draft->body.slot_count; slot++)
    for (int part = 0; part < draft->pe->part_count; part++)
      if (follow(draft, draft->pe->parts[part], slot, false) && draft->slots[slot].writes_cell &&
          !draft->body.by_parity)
        draft->slots[slot].covered_by |= 1U << part;
}

// CPU grids visit cells in rising order, so they see new values only at negative offsets.
static bool sees_earlier_write(const Value *access) {
  return access->live && access->op == DO_READ && access->object->written &&
         access->object->anchor == TEGU_FROM_POINT &&
         (access->in[0]->low < 0 || access->in[1]->low < 0 || access->in[2]->low < 0);
}

// A loop that tests its cell's colour has been written for any order.
static void notice_order(const Survey *survey) {
  IrNode *loop = survey->draft->node;
  const Job *job = survey->draft->pe->job;
  if (job->row || (job->flags & TEGU_BIND_LEVEL) || survey->tests_parity || loop->op)
    return;
  for (const Use *use = survey->uses; use < survey->uses + survey->count && !loop->noticed; use++)
    if ((loop->noticed = sees_earlier_write(use->statement)))
      tegu_notice(
          "%s:%d: this loop reads a neighbour of a field that it writes. A device gives it "
          "the old value, where a CPU may give the new one. Write to another field, or mark "
          "the loop serial",
          loop->file, loop->line);
}

void tegu_draft_analyse(Draft *draft) {
  Survey survey = {.draft = draft};
  visit_parts(&survey, note_use);
  merge_aliases(&survey);
  draft->binding.calls_unknown_code = draft->pe->calls_unknown_code;
  if (is_sieve(draft->pe) || is_binned(draft->pe))
    refuse(draft, draft->node, is_sieve(draft->pe) ? tegu_draft_cut(draft) : tegu_draft_bin(draft));
  tegu_draft_tidy(draft->pe);
  number_buffers(&survey);
  visit_parts(&survey, note_obstacle);
  visit_parts(&survey, note_unknown);
  for (const Use *use = survey.uses; use < survey.uses + survey.count; use++) {
    check_reach(draft->pe, use->statement);
    TeguAccess *access = &draft->accesses[use->statement->object->access];
    access->used_by |= 1U << use->part;
    if (use->statement->op == DO_READ) {
      access->read = true;
      widen(draft->pe, use->statement, access->low, access->high);
    }
  }
  for (const Use *use = survey.uses; use < survey.uses + survey.count; use++)
    if (use->statement->op == DO_WRITE)
      note_write(draft, use);
  if (draft->pe->wants_body && !draft->binding.reason) {
    describe_slots(&survey);
    if (!draft->pe->board && !draft->pe->shares_memory)
      tegu_draft_study_layers(draft);
    if (is_sieve(draft->pe))
      refuse(draft, draft->node, tegu_draft_open_slots(draft));
    else
      notice_order(&survey);
  }
  free(survey.uses);
}
