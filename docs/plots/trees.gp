# gnuplot docs/plots/trees.gp: the table of adaptive workloads in docs/performance.md, which it reads.
set terminal pngcairo size 900,380 font ",10"
set output "docs/images/trees-speed.png"
rows = '< sed -n "/^## Adaptive trees/,/^###/p" docs/performance.md | grep "^| .[a-z]*.[,3D ]* | [0-9]" | tr -cd "a-zD0-9.| \n"'
set datafile separator "|"
set style data histograms
set style fill solid border -1
set logscale y
set yrange [0.1:3e4]
set xtics rotate by -40 nomirror
set grid ytics
set key top left reverse Left
set ylabel "milliseconds a step"
plot rows using 5:xtic(strcol(2).strcol(3)) title "Tegu" lc "#1b7f5c", \
     rows using 6 title "Tegu with Basilisk's headers" lc "#8fc7b2", \
     rows using 7 title "Basilisk on 16 cores" lc "#b0b0b0"
