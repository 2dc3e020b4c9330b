/**
# Ranks, threads and streams */

#if _OPENMP
# include <omp.h>
# define OMP(directive) _Pragma (#directive)
#else
# define OMP(directive)
#endif

macro OMP_SERIAL() {{...}}

macro OMP_PARALLEL()
{
  OMP (omp parallel)
  {...}
}

#if _MPI
# include <mpi.h>
# define pid() (+ tegu_rank)
# define npe() (+ tegu_rank_count)
# define tid() pid()
# define mpi_all_reduce_array(values, type, op, count) \
  (tegu_ranks_meet ("mpi_all_reduce"),                 \
   MPI_Allreduce (MPI_IN_PLACE, values, count, type, op, MPI_COMM_WORLD))

/**
As in Basilisk, only rank 0 is heard on `stdout` and `stderr`. */

# undef stdout
# undef stderr
# define stdout tegu_shared_stream (1)
# define stderr tegu_shared_stream (2)
#else
# define pid() 0
# if _OPENMP
#  define npe() omp_get_num_threads()
#  define tid() omp_get_thread_num()
# else
#  define npe() 1
#  define tid() 0
# endif
# define mpi_all_reduce_array(values, type, op, count) ((void) 0)
#endif

#define mpi_all_reduce(value, type, op) mpi_all_reduce_array (&(value), type, op, 1)

#define not_mpi_compatible()                                         \
  do {                                                               \
    if (tegu_rank_count > 1)                                         \
      tegu_fatal_at (__FILE__, __LINE__, "this needs a single rank"); \
  } while (0)

#define fout stdout
#define ferr stderr
#define qstdout() tegu_own_stream (1)
#define qstderr() tegu_own_stream (2)
#define qout qstdout()
#define qerr qstderr()
#define lfopen(name, mode) tegu_open_for_rank (name, mode)
#define system(command) tegu_run_command (command)
#define popen tegu_open_pipe
#define pclose tegu_close_pipe

#define disable_fpe(flags) fedisableexcept (flags)
#define enable_fpe(flags) do { if (tegu_program.trap) feenableexcept (flags); } while (0)

#if _GPU
# define device_synchronize() tegu_synchronize()
#else
# define device_synchronize() ((void) 0)
#endif

typedef void (* free_solver_func) (void);
#define free_solver_func_add(action) tegu_at_finish (action)
