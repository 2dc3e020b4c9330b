/**
# Buoyancy from a temperature

Included after [hydro.h](hydro.h), this adds the tracer `T`, and Boussinesq's buoyancy. The program
first defines the macro `drho (T)`, the relative excess of density $\Delta\rho/\rho_0$. Its weight is
a hydrostatic pressure
$$ q(z) = \int_z^\eta g \frac{\Delta\rho}{\rho_0} \, dz, $$
which pushes each layer with $- \nabla(h q) + [q \nabla z]$. */

scalar T;

event defaults (i = 0)
{
  T = new scalar[nl];
  reset ({T}, 0.);
  tracers = list_append (tracers, T);
}

event acceleration (i++)
{
  tegu_add_buoyancy (drho (T[]));
}

event cleanup (t = end, last)
  delete ({T});
