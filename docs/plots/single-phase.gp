# The single-phase plots of docs/validation.md, from what `make hip-tests` leaves in build/tests.
# Run from the root of the checkout: gnuplot docs/plots/single-phase.gp

curve(test, name) = sprintf("<grep '^@%s ' build/tests/solvers/%s/out", name, test)
is_quick(run) = run[1:5] eq "water" || run[1:9] eq "transport" ? strstrt(run, ".single") : 0
in(precision, test, name) = curve((is_quick(test.".".precision) ? "" : "slow/").test.".".precision, name)
figure(name, width, height) = sprintf("set terminal pngcairo size %d,%d font 'sans,10'; \
  set output 'docs/images/validation-%s.png'", width, height, name)

set style line 1 lc rgb "#1f5fa8" lw 2 pt 6 ps 1.6
set style line 2 lc rgb "#d9541e" lw 2 pt 2 ps 0.9 dt 2
set style line 3 lc rgb "#444444" lw 1 pt 7 ps 0.8

tests = "elliptic elliptic.multigrid3D elliptic elliptic elliptic.multigrid3D elliptic elliptic \
  elliptic transport transport.multigrid3D navier-stokes beltrami.multigrid3D beltrami.multigrid3D \
  vortices pipe pipe polar"
names = "poisson poisson mg_cycle variable-poisson variable-poisson diffusion viscosity \
  explicit-viscosity advection advection taylor-green beltrami tracer steady-euler ring \
  poiseuille polar"
titles = "'Poisson' 'Poisson, 3D' 'Poisson by single cycles' 'Variable coefficients' \
  'Variable coefficients, 3D' Diffusion Viscosity 'Explicit viscosity' Advection 'Advection, 3D' \
  'Taylor-Green vortex' 'ABC flow, 3D' 'Tracer in an ABC flow' 'Steady Euler flow' \
  'Axisymmetric ring' 'Poiseuille flow' 'Saint-Venant, polar'"
eval figure("orders", 1000, 1100)
set multiplot layout 5,4
do for [n = 1:words(tests)] {
  data(precision) = in(precision, word(tests, n), word(names, n))
  unset logscale
  set autoscale
  stats data("double") using 2:3 nooutput
  set logscale x 2
  set logscale y 10
  set format y "%.0e"
  set xrange [STATS_min_x/1.3:STATS_max_x*1.3]
  set title word(titles, n)
  set xlabel "cells per side"
  set ylabel n % 4 == 1 ? "largest error" : ""
  if (n > 1) { unset key }
  plot STATS_max_y*(STATS_min_x/x)**2 ls 3 title "second order", \
    data("double") using 2:3 ls 1 title "double", data("single") using 2:3 ls 2 title "single"
}
unset multiplot
unset logscale
set autoscale
set format y
set key

eval figure("water", 1000, 300)
set multiplot layout 1,3
set xlabel "x"
set ylabel "depth"
do for [n = 1:3] {
  name = word("ritter thacker lake", n)
  set title word("'Dam break at t = 0.8' 'Parabolic bowl after one period' 'Lake at t = 5'", n)
  if (n > 1) { unset key }
  plot in("double", "water", name) using 2:4 with lines ls 3 title "exact", \
    "" using 2:3 ls 1 title "double", in("single", "water", name) using 2:3 ls 2 title "single"
}
unset multiplot

set key top left
eval figure("cavity", 900, 340)
set multiplot layout 1,2
do for [name in "u v"] {
  set title name eq "u" ? "u on x = 1/2" : "v on y = 1/2"
  set xlabel name eq "u" ? "y" : "x"
  set ylabel name
  if (name eq "v") { set key left bottom }
  plot in("double", "cavity", name) using 2:3 with lines ls 1 title "double", \
    in("single", "cavity", name) using 2:3 with lines ls 2 title "single", \
    in("double", "cavity", "ghia-".name) using 2:3 ls 3 title "Ghia, Ghia and Shin"
}
unset multiplot

eval figure("cycle", 1000, 540)
set multiplot layout 2,4
set logscale y
set format y "%.0e"
set xtics 1
set xlabel "cycles"
unset ylabel
do for [test in "cycle-64 cycle"] {
  do for [name in "dirichlet neumann rough contrast"] {
    set title name.(test eq "cycle" ? ", 4096²" : ", 64²")
    # At 4096², single precision would show only its round-off floor.
    single = test eq "cycle" ? "" : ', in("single", test, name) using 2:3 ls 2 title "single"'
    eval 'plot in("double", test, name) using 2:4 with linespoints ls 3 title "plain", \
      "" using 2:3 with linespoints ls 1 title "double"'.single
    unset key
  }
}
unset multiplot
