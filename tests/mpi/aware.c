// Preloaded, this makes any MPI look CUDA-aware: it answers the question, and copies the messages
// that lie in device memory. At the end each rank says how many of them there were.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { MEMORY_TYPE = 2, DEVICE_MEMORY = 2, MOST_PENDING = 64 };

static struct { void * host, * device; int bytes; } pending[MOST_PENDING];
static int pending_count, seen;

static void * driver (const char * name)
{
  return dlsym (dlopen ("libcuda.so.1", RTLD_LAZY), name);
}

static int is_on_device (const void * address)
{
  int (* ask) (unsigned *, int, const void *) = driver ("cuPointerGetAttribute");
  unsigned type = 0;
  return ask (&type, MEMORY_TYPE, address) == 0 && type == DEVICE_MEMORY;
}

// In the default stream, which does not wait for Tegu's: MPI knows nothing of that one either.
static void copy (void * to, const void * from, size_t bytes)
{
  int (* start) (void *, const void *, size_t) = driver ("cuMemcpy");
  int (* wait) (void *) = driver ("cuStreamSynchronize");
  if (start (to, from, bytes) != 0 || wait (NULL) != 0)
    abort();
}

static void * stand_in (void * destination, int bytes)
{
  if (pending_count == MOST_PENDING)
    abort();
  seen++;
  pending[pending_count].device = destination, pending[pending_count].bytes = bytes;
  return pending[pending_count++].host = malloc (bytes);
}

int MPIX_Query_cuda_support (void)
{
  return 1;
}

// With SWITCHED_OFF, Open MPI's own setting shows, which is off in a build without CUDA.
int MPI_T_cvar_get_index (const char * name, int * index)
{
  return getenv ("SWITCHED_OFF") ? PMPI_T_cvar_get_index (name, index) : MPI_T_ERR_INVALID_NAME;
}

int MPI_Isend (const void * values, int bytes, MPI_Datatype type, int rank, int tag, MPI_Comm comm,
               MPI_Request * request)
{
  if (type == MPI_BYTE && is_on_device (values)) {
    void * host = stand_in (NULL, bytes);
    copy (host, values, bytes);
    values = host;
  }
  return PMPI_Isend (values, bytes, type, rank, tag, comm, request);
}

int MPI_Irecv (void * values, int bytes, MPI_Datatype type, int rank, int tag, MPI_Comm comm,
               MPI_Request * request)
{
  if (type == MPI_BYTE && is_on_device (values))
    values = stand_in (values, bytes);
  return PMPI_Irecv (values, bytes, type, rank, tag, comm, request);
}

int MPI_Waitall (int count, MPI_Request * requests, MPI_Status * statuses)
{
  int status = PMPI_Waitall (count, requests, statuses);
  for (int n = 0; n < pending_count; n++) {
    if (pending[n].device)
      copy (pending[n].device, pending[n].host, pending[n].bytes);
    free (pending[n].host);
  }
  pending_count = 0;
  return status;
}

int MPI_Finalize (void)
{
  fprintf (stderr, "tegu: MPI met %d messages in device memory\n", seen);
  return PMPI_Finalize();
}
