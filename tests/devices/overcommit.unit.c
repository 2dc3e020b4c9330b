// The host device refuses memory that the system would promise and does not have.
// env: TEGU_DEVICE=host
#include "gpu/device/device.h"
#include "tests/check.h"

#include <sys/sysinfo.h>

int main(void) {
  struct sysinfo machine;
  CHECK(sysinfo(&machine) == 0);
  CHECK(!tegu_device_allocate(machine.totalram * machine.mem_unit - (8 << 20)));
  return 0;
}
