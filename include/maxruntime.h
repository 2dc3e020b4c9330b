/**
# A limit on the time that a run takes

Call `maxruntime (&argc, argv)` first in `main()`. It takes `--maxruntime H:M:S`, or `-m H:M:S`, out
of the arguments; give it the time that the job has. Five minutes before that is over, the run writes
the snapshot `restart` and ends, its `t = end` events included.

With this header, a run that SIGTERM or SIGUSR1 stops also counts as a success. */

extern bool tegu_expects_to_stop;
void tegu_read_maxruntime (int * argc, char ** argv);

void maxruntime (int * argc, char * argv[])
{
  tegu_read_maxruntime (argc, argv);
}

event defaults (i = 0)
  tegu_expects_to_stop = true;
