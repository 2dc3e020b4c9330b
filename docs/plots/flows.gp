# The plot of docs/flows.md, from what `tests/run sod rayleigh-plesset oldroyd` leaves in build/tests.
# Run from the root of the checkout: gnuplot docs/plots/flows.gp

curve(test, name) = sprintf("<grep '^@%s ' build/tests/solvers/%s.cpu/out", name, test)

set terminal pngcairo size 1200,380 font 'sans,10'
set output 'docs/images/flows.png'
set style line 1 lc rgb "#1f5fa8" pt 6 ps 0.8
set style line 2 lc rgb "#d9541e" pt 2 ps 0.6
set style line 3 lc rgb "#444444" lw 1.5
set multiplot layout 1,3

set title "Sod's tube at t = 0.2, 256 cells"
set xlabel "x"
set ylabel "density"
set yrange [0:1.1]
plot curve("sod.multigrid1D", "sod-profile") using 2:4 with lines ls 3 title "exact", \
  "" using 2:3 every 2 ls 1 title "compressible.h", \
  curve("sod-two-phase.multigrid1D", "sod-two-phase-profile") using 2:3 every 2 ls 2 \
  title "two-phase.h"

set title "A collapsing bubble, 128 cells per radius"
set xlabel "t"
set ylabel "radius"
set autoscale y
set key top center
plot curve("rayleigh-plesset.multigrid1D", "rayleigh-plesset-radius") using 2:4 with lines ls 3 \
  title "Rayleigh-Plesset", "" using 2:3 ls 1 title "Tegu"

set title "Start-up of an Oldroyd-B fluid, 32 cells"
set xlabel "t / relaxation time"
set ylabel "speed on the centre line"
set key top right
plot curve("oldroyd", "oldroyd-curve") using 2:4 smooth csplines ls 3 title "Waters and King", \
  "" using 2:3 ls 1 title "Tegu"
unset multiplot
