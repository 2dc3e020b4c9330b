# The plots of interfaces in docs/validation.md, from what `make hip-tests` leaves in build/tests.
# Run from the root of the checkout: gnuplot docs/plots/two-phase.gp

folder(test, precision) = sprintf("build/tests/solvers/slow/%s.%s", test, precision)
rows(test, name, precision) = sprintf("<grep '^@%s ' %s/out", name, folder(test, precision))
start(name) = sprintf("set terminal pngcairo size 900,340 font 'sans,10'; \
  set output 'docs/images/two-phase-%s.png'; set multiplot layout 1,2", name)
finish = "unset multiplot; unset logscale; set autoscale; set format y; set size noratio"
precisions = "double single"
set linetype 1 lc rgb "#1f5fa8" lw 2 pt 6 ps 1.6
set linetype 2 lc rgb "#d9541e" lw 2 pt 2 ps 0.9 dt 2
set linetype 3 lc rgb "#444444" lw 1 pt 7 ps 1

eval start("reversed")
set title "The disc at its longest, 256²"
set size ratio -1
plot [0:1][0:1] for [p in precisions] folder("reversed", p)."/stretched" with lines title p
set size noratio
set title "Shape error on return, over the volume"
set logscale x 2
set logscale y 10
set xlabel "cells per side"
set key bottom left
plot [24:340] for [p in precisions] rows("reversed", "reversed", p) using 2:3 title p, \
  50/x**2 lt 3 title "second order", \
  for [n = 1:2] rows("reversed.multigrid3D", "reversed3D", word(precisions, n)) using 2:3 \
    with linespoints lt n title "3D, ".word(precisions, n)
eval finish

eval start("laplace")
set key top right
set logscale y
set format y "%.0e"
set xlabel "viscous times"
set title "Capillary number of the spurious currents, 32²"
plot for [p in precisions] rows("laplace", "currents2D", p) using 2:3 with lines title p
set title "The same in 3D, 16³"
plot for [p in precisions] rows("laplace.multigrid3D", "currents3D", p) using 2:3 with lines title p
eval finish

eval start("drop")
set xlabel "periods of the linear theory"
set key horizontal
do for [n = 1:2] {
  test = word("drop drop-axi", n)
  set title word("Planar Axisymmetric", n)." drop: amplitude of the second mode"
  plot [][-1.1:1.4] for [p in precisions] rows(test, test, p) using 2:3 with lines title p, \
    cos(2*pi*x) title "Lamb"
}
eval finish

eval start("rising")
set xlabel "t"
set key vertical bottom right
set title "Centroid of the bubble"
plot [0:3.1] for [p in precisions] rows("rising", "rising", p) using 2:3 with lines title p, \
  "<echo 3 1.0817" title "Hysing et al."
set title "Rise velocity"
plot [0:3.1][0:0.26] for [p in precisions] rows("rising", "rising", p) using 2:4 with lines title p, \
  "<echo 0.9239 0.2417" title "Hysing et al., largest"
eval finish

eval start("curvature")
set logscale x 2
set logscale y 10
set xlabel "cells per side"
set key top right
do for [n = 1:2] {
  test = word("cuts cuts.multigrid3D", n)
  name = word("curvature curvature3D", n)
  set title "Error in the curvature of a ".word("disc ball", n)
  plot [12:85] for [p in precisions] rows(test, name, p) using 2:3 title p, \
    5/x**2 lt 3 title "second order"
}
eval finish

eval start("drops")
set title "Radius of a sessile drop of unit volume, 2D and 3D"
set xlabel "contact angle"
set key top right
plot [45:135][0.7:2.1] for [n = 1:2] for [d in "2D 3D"] \
  rows(d eq "2D" ? "sessile" : "sessile.multigrid3D", "sessile".d, word(precisions, n)) \
    using 2:3 lt n title (d eq "2D" ? word(precisions, n) : ""), \
  for [d in "2D 3D"] rows(d eq "2D" ? "sessile" : "sessile.multigrid3D", "sessile".d, "double") \
    using 2:4 lt 3 ps 0.5 title (d eq "2D" ? "exact" : "")
set title "Heavy drop after crossing the box"
unset xlabel
set size ratio -1
set key outside
plot [0.25:0.75][0.25:0.75] sample [angle = 0:2*pi] "+" \
    using (0.5 + 0.2*cos(angle)):(0.5 + 0.2*sin(angle)) with lines lt 3 title "start", \
  for [n = 1:2] folder("heavy-drop", word(precisions, n))."/facets" with lines lt n \
    title word(precisions, n)
eval finish
