# The plots of docs/waves.md, from what `tests/run --all solvers/` leaves in build/tests.
# Run from the root of the checkout: gnuplot docs/plots/waves.gp

rows(test, name) = sprintf("<grep '^@%s ' build/tests/solvers/%s.cpu/out", name, test)
set terminal pngcairo size 1200,360 font 'sans,10'
set output 'docs/images/waves.png'
set multiplot layout 1,3

decay(kH, n) = ((2.*n - kH)/(2.*n + kH))**(2*n)
keller(kH, n) = sqrt((1. - decay(kH, n))/(1. + decay(kH, n))/tanh(kH))
set title "Phase speed over Airy's (points are measured)"
set logscale x
set xlabel "kH"
set key bottom left
set samples 400
plot [0.15:80][0.9:1.05] for [n = 1:5] keller(x, n) lt n title sprintf("nl = %d", n), \
  for [n = 1:5] rows("layers-dispersion.multigrid1D", "layers".n) using 2:3 lt n pt 6 notitle
unset logscale

set title "A lake at rest in 3 viscous layers, at t = 0.9"
set xlabel "x"
set key top left
plot [0:1][-0.11:0.07] \
  rows("layers-lake", "lake") using 2:3 with filledcurves x1 lc rgb "#c8b48c" title "bed", \
  rows("layers-lake", "lake") using 2:($3 < 0 ? $4 : NaN) lt 3 pt 7 title "surface", \
  0 lc rgb "#444444" dt 2 notitle

set title "A solitary wave after 20 depths"
plot [8:32][-0.01:0.22] \
  rows("solitary.multigrid1D", "green-naghdi") using 2:4 with lines lc rgb "#444444" title "exact", \
  rows("solitary.multigrid1D", "green-naghdi") using 2:3 lt 1 pt 6 title "Green-Naghdi", \
  rows("layers-solitary.multigrid1D", "layers") using 2:3 lt 2 pt 2 title "2 layers"
