# input_pgm, input_grd and input_xy read files as people save them, and refuse bad ones.
compile "$HERE/programs/inputs.c" inputs -grid=hip/multigrid

# reads MODE FILE VALUES: also with a byte-order mark, other line ends, and no last line end.
reads() {
  { printf '\xef\xbb\xbf'; sed 's/$/\r/' "$2"; } >windows
  tr '\n ' '\r\t' <"$2" >mac
  head -c -1 "$2" >unended
  for file in "$2" windows mac unended; do
    expect_equal "$(./inputs "$1" "$file")" "$3 "
  done
}

greys="0 1 0.2 0.8 0.4 0.6 0.6 0.4"
printf 'P2\n# by hand\n4 2 # pixels\n10\n0 2 4 6\n10 8 6 4\n' >text.pgm
reads pgm text.pgm "$greys"
printf 'P5 4 2 10\n\0\2\4\6\12\10\6\4' >bytes.pgm
expect_equal "$(./inputs pgm bytes.pgm)" "$greys "
printf 'P5\r\n4 2\r\n1280\r\n\0\0\1\0\2\0\3\0\5\0\4\0\3\0\2\0' >words.pgm
expect_equal "$(./inputs pgm words.pgm)" "$greys "

printf 'ncols 3\nnrows 2\nxllcorner 0\nyllcorner 1\ncellsize 1\nNODATA_value -1\n1 2 3\n4 5 -1\n' >a.asc
reads nearest a.asc "4 1 5 2 -1 3 7 7"
expect_equal "$(./inputs periodic a.asc)" "4 1 5 2 -1 3 4 1 "
expect_equal "$(./inputs linear a.asc)" "3 1.5 5 2.5 -1 3 7 7 "
expect_equal "$(./inputs smooth a.asc)" "3.25 2.5 3.16667 2.71429 3.6 3 7 7 "
./inputs nearest a.asc 2>log >out
expect_text log "a.asc does not cover the domain"
printf 'CELLSIZE 1,0\nNROWS 2\nNCOLS 3\nXLLCENTER 0.5\nYLLCENTER 1.5\n1 2 3 4 5 6,5\n' >b.asc
reads linear b.asc "4 1 5 2 6.5 3 7 7"

printf '# two curves\nx,y\n0 0\n1, 0\n1;1 9\n\n"5","5"\n6,5;6\n' >curves
reads xy curves "0,0 1,0 1,0 1,1 5,5 6.5,6"
printf 'n/a,1\n"0,5","1,5"\n"2,5","3"\n\n7 7\n' >quoted
expect_equal "$(./inputs xy quoted 2>log)" "0.5,1.5 2.5,3 "
expect_text log "line 1 is taken for a title: n/a,1"
expect_text log "the point on line 5 stands alone"

refused() {
  printf "$2" >bad
  expect_failure "$3" ./inputs "$1" bad
}
refused pgm 'P6 1 1 255\nabc' "expected P2 or P5"
refused pgm 'P5 2000000000 2000000000 255\nabc' "pixel 4 of the 2000000000 by 2000000000 picture is missing"
refused pgm 'P2 1 1 9\n10' "line 2: expected a grey, from 0 to 9, but found '10'"
refused nearest 'ncols 1\nnrows 1\n5' "bad, line 3: expected xllcorner"
refused nearest '\xff\xfen\0c\0' "not ASCII or UTF-8"
refused nearest "$(sed '$s/5/five/' a.asc)" "bad, line 8: expected a value, but found 'five'"
refused nearest "$(cat a.asc)\n8" "expected the end"
for mode in nearest stream; do
  refused $mode "$(cat a.asc) 8" "expected the end"
  refused $mode "$(sed '7,$s/$/ 0/' a.asc)" "line 7: this row has more values than ncols, which is 3"
  refused $mode "$(head -n 6 a.asc)\n1 2 3 4\n5 6" "line 7: this row has more values"
done
printf '%s\n1 2\n3 4\n5 -1\nmore\n' "$(head -n 6 a.asc)" >wrapped.asc
expect_equal "$(./inputs stream wrapped.asc)" "4 1 5 2 -1 3 7 7 "
refused xy '0 0\n1\n2 2' "line 2: expected two finite numbers"
refused xy '0 0\nn/a 1\n2 2' "line 2: expected two finite numbers, but found 'n/a 1'"
refused xy '0 0\n"1,234.5",2' "line 2: expected two finite numbers"
refused xy '0 0\n1.234,5;2' "line 2: expected two finite numbers"
refused xy 'x y' "expected a curve"
expect_failure "input_grd: cannot read absent: No such file" ./inputs nearest absent
expect_failure "input_pgm: cannot read its stream" ./inputs pgm absent
