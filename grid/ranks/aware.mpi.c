// Whether MPI can read and write the device's memory.
#include "base/report.h"
#include "gpu/sharing.h"
#include "grid/ranks/world.h"

#include <dlfcn.h>

// The question is an extension, which Open MPI and MPICH spell alike for CUDA, but not for AMD.
static bool mpi_says_yes(const char *query) {
  int (*ask)(void) = (int (*)(void))dlsym(RTLD_DEFAULT, query);
  return ask && ask();
}

// False if this MPI has no such setting.
static bool is_switched_off(const char *setting) {
  int granted = 0, index = 0, count = 0;
  int64_t value = 1; // its type is bool or int, by the version
  MPI_T_cvar_handle handle;
  if (MPI_T_init_thread(MPI_THREAD_SINGLE, &granted) != MPI_SUCCESS)
    return false;
  if (MPI_T_cvar_get_index(setting, &index) == MPI_SUCCESS &&
      MPI_T_cvar_handle_alloc(index, NULL, &handle, &count) == MPI_SUCCESS) {
    value = 0;
    MPI_T_cvar_read(handle, &value);
    MPI_T_cvar_handle_free(&handle);
  }
  MPI_T_finalize();
  return value == 0;
}

// Open MPI 4 answers for its build, even where the support is switched off, as in conda-forge's.
static bool ask_mpi(const char *device) {
  if (strcmp(device, "hip") == 0)
    return mpi_says_yes("MPIX_Query_rocm_support") || mpi_says_yes("MPIX_Query_hip_support");
  return strcmp(device, "cuda") == 0 && mpi_says_yes("MPIX_Query_cuda_support") &&
         !is_switched_off("opal_cuda_support");
}

bool tegu_mpi_reads_device_memory(void) {
  static bool asked, aware;
  if (asked)
    return aware;
  asked = true;
  aware = tegu_switch_is_on("TEGU_GPU_AWARE_MPI", ask_mpi(tegu_device_name()));
  if (tegu_rank == 0 && tegu_is_verbose())
    tegu_notice("messages between ranks %s",
                aware ? "go straight from device memory" : "are staged in pinned memory");
  return aware;
}
