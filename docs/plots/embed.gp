# The plots of docs/embed.md, from what `make hip-tests` leaves in build/tests on a GPU.
# Run from the root of the checkout: gnuplot docs/plots/embed.gp

rows(run, name) = sprintf("<grep '^@%s ' build/tests/solvers/slow/%s/out", name, run)
start(name) = sprintf("set terminal pngcairo size 900,340 font 'sans,10'; \
  set output 'docs/images/embed-%s.png'; set multiplot layout 1,2", name)
finish = "unset multiplot; unset logscale; set autoscale; set format y"
set linetype 1 lc rgb "#1f5fa8" lw 2 pt 6 ps 1.4
set linetype 2 lc rgb "#d9541e" lw 2 pt 2 ps 1.1
set linetype 3 lc rgb "#444444" lw 1 pt 7 ps 0.6

eval start("orders")
set title "Largest error"
set logscale x 2
set logscale y 10
set format y "%.0e"
set xlabel "cells per side"
set key bottom left
plot [24:340][1e-8:] rows("star.double", "dirichlet") using 2:3 with linespoints title "star, values", \
  rows("star.double", "neumann") using 2:3 with linespoints title "star, derivatives", \
  rows("couette.double", "couette") using 2:3 with linespoints lt 1 pt 8 dt 2 title "Taylor-Couette", \
  1/x**2 lt 3 title "second order"
unset logscale
set format y
set title "Speed of Taylor-Couette flow, 256²"
set xlabel "radius"
set key top right
plot [0.24:0.51] rows("couette.double", "couette-profile") using 2:3 title "Tegu", \
  (0.25/x - x)/3 lt 3 title "exact"
eval finish

eval start("drag")
set title "Drag in periodic arrays"
set logscale y
set xlabel "volume fraction of solid"
set key top left
plot [0:0.55] rows("arrays.double", "array2D") using 2:3 title "cylinders, F/(μU)", \
  rows("arrays.multigrid3D.double", "array3D") using 2:3 title "spheres, F/(6πμRU)", \
  rows("arrays.double", "array2D") using 2:4 lt 3 title "published", \
  rows("arrays.multigrid3D.double", "array3D") using 2:4 lt 3 notitle
unset logscale
set samples 600
set title "Lift coefficient of a cylinder at Re = 100"
set xlabel "time, in D/U"
plot [0:100][-0.6:0.6] rows("strouhal.single", "forces") using 2:4 smooth csplines notitle
eval finish
