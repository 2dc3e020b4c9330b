# Pictures, films and streams hold the same pixels, and a script draws what its program does.
compile "$HERE/programs/drop.c" drop -L/nowhere/gl -lglutils -lfb_tiny -lOSMesa
./drop 'a b.ppm' a.png >stream.png
expect_equal "$(head -n 2 'a b.ppm' | xargs)" 'P6 120 100 255'
cmp a.png stream.png

PATH=/nowhere ./drop f.mp4 f.mp4 >/dev/null 2>log
expect_text log 'save: cannot run ffmpeg'
cat 'a b.ppm' 'a b.ppm' | cmp - f.mp4.ppm
if command -v ffmpeg ffprobe >/dev/null; then
  ./drop f.mp4 f.gif f.mp4 f.gif f.mp4 >/dev/null
  frames() { ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0 "$1"; }
  expect_equal "$(frames f.mp4) $(frames f.gif)" '3 2'
fi

{
  printf '\xEF\xBB\xBF'
  sed -n 's/$/ # again\r/; /^  view (/,/draw_string/p' "$HERE/programs/drop.c"
  printf 'save (file =\r\n "script.ppm") save ("plain", format = "png")'
} >look.bv
./drop load look.bv
cmp 'a b.ppm' script.ppm
cmp a.png plain

printf 'box();\ncells (colour = 1);\nsquares ("f", map = rainbow);\nspin();\nbox (lw = 1 + 1);' >bad.bv
expect_failure "bad.bv:2: cells: the argument 'colour' is unknown" ./drop load bad.bv
expect_text failure "bad.bv:3: squares: there is no colour map 'rainbow'"
expect_text failure 'bad.bv:4: spin: a script cannot make this call'
expect_text failure 'bad.bv:5: load: this is no call'
echo 'load ("self.bv");' >self.bv
expect_failure 'without end' ./drop load self.bv

# A picture that cannot be written lets the run finish, and then fails it.
rm dump
expect_failure 'save: cannot write none/a.png' ./drop none/a.png
[[ -s dump ]] || fail "the run did not go on"
