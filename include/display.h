/**
# The browser interface

In Basilisk this header starts a server, through which a browser watches and steers the run. Tegu has
no such server: the run goes ahead as if no browser ever connected, and says so. */

#include "view.h"

int display_play = 0, display_usage = 20;

void display_url (FILE * stream)
{
  fputs ("(no browser interface)", stream);
}

/**
The number of messages from browsers. A negative timeout waits for one, which would never end. */

int display_poll (int timeout)
{
  if (timeout < 0)
    tegu_fatal ("display_poll() would wait for ever, since Tegu has no browser interface. "
                "Write pictures with save() instead");
  return 0;
}

void display_update (int step)
{
  NOT_UNUSED (step);
}

void display_destroy (void) {}

event refresh_display (i = 0, last)
  tegu_notice ("display.h: Tegu has no browser interface, so the run goes on without one");
