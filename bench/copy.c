/**
# The speed of a copy within the device

Prints bytes read plus bytes written per second, and the device's description. No workload that is
bound by memory can do better. */

#include "gpu/device/device.h"

int main (void)
{
  printf ("%g %s\n", tegu_device_copy_speed(), tegu_device()->description);
}
