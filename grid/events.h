// Events and their schedules.
#ifndef TEGU_GRID_EVENTS_H
#define TEGU_GRID_EVENTS_H

#include <stdbool.h>

// `event log (t = 0; t <= 2; t += 0.1) S` becomes
//   static int tegu_action_3(const int i, const double t) { S return 0; }
//   static int tegu_spec_3_1(int *ip, double *tp) {        // one for each of the three
//     int i = *ip; double t = *tp; int holds = (t <= 2) != 0; *ip = i, *tp = t; return holds; }
// `t = end` is the assignment of TEGU_END_TIME. `event("log")` is `tegu_event_call("log")`.
typedef int (*TeguEventSpec)(int *i, double *t);
#define TEGU_END_TIME 1234567890

typedef struct {
  const char *name, *file;
  int line;
  int (*action)(int i, double t);
  TeguEventSpec specs[3]; // NULL where there are fewer
  const int *steps;       // `i = {...}`, ended by -1; else NULL
  const double *times;    // `t = {...}`, ended by -1; else NULL
  bool last, first;
} TeguEvent;

void tegu_event_add(const TeguEvent *added); // keeps the pointer
void tegu_event_call(const char *name);

// A program's `Event` and `Events`: an entry for each name, in the order of running, and then one
// that is `last`. `i` and `t` are the next firing, which the program may change.
typedef struct {
  const char *name, *file;
  int line, last, i;
  double t;
} TeguEventEntry;
TeguEventEntry *tegu_event_table(void);

// Runs the events of a step, and returns whether the run goes on. If it does not, `before_end` is
// called ahead of the `end` events.
bool tegu_events(bool act, void (*before_end)(void));

// How far the events of a step have got. Solvers take the step in `last` events.
typedef enum { TEGU_BEFORE_LAST_EVENTS, TEGU_BEFORE_EVENTS, TEGU_AFTER_LAST_EVENTS } TeguStage;
extern TeguStage tegu_stage;

double tegu_next_timestep(double largest);

extern const TeguEvent *tegu_running_event; // or NULL

// How much longer the events will keep the run going at these rates per second; negative if there
// is no telling.
double tegu_seconds_left(double steps_per_second, double time_per_second);

#endif
