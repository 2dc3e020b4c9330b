# gnuplot docs/plots/speed.gp: the first table of docs/performance.md, which it reads.
set terminal pngcairo size 900,340 font ",10"
set output "docs/images/speed.png"
rows = '< grep -m 8 "^| .[a-z]*. | [0-9][.]" docs/performance.md | tr -cd "a-z0-9.|\n"'
set datafile separator "|"
set style data histograms
set style fill solid border -1
set logscale y
set format y "10^{%L}"
set xtics rotate by -35 nomirror
set grid ytics
set multiplot layout 1,2
set ylabel "points·steps per second"
set title "256²"
set yrange [1e6:1e11]
plot rows using 3:xtic(2) title "Tegu" lc "#1b7f5c", rows using 4 title "Basilisk" lc "#b0b0b0"
unset ylabel
set title "4096²"
set yrange [1e7:2e12]
plot rows using 6:xtic(2) title "Tegu" lc "#1b7f5c", rows using 7 title "Basilisk" lc "#b0b0b0"
unset multiplot
