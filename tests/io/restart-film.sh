# A restored run goes on with its film from the frame that the snapshot was taken at.
needs ffmpeg
compile "$HERE/programs/film.c" film

# Prints the number of each frame, as its grey tells it.
frames() {
  ffmpeg -v error "$@" -vf scale=1:1,setpts=N/25/TB -r 25 -f rawvideo -pix_fmt gray - | od -An -v -tu1 -w1 |
    awk '{ print int($1 / 20 + 0.5) }' | xargs
}
for name in "a film.mp4" a.gif; do
  rm -f restart
  ./film "$name" 5
  mv saved restart
  ./film "$name" 8
  expect_equal "$(frames -i "$name")" "0 1 2 3 4 5 6 7 8"
done
expect_equal "$(find . -name '*.old-*')" ""

echo "not a film" >a.gif
./film a.gif 5 2>log
expect_text log "which are kept as a.gif.old-1.gif"
expect_equal "$(frames -i a.gif)" "4 5"

rm restart
PATH=/nowhere ./film raw.mp4 5
mv saved restart
PATH=/nowhere ./film raw.mp4 6
expect_equal "$(frames -f image2pipe -i raw.mp4.ppm)" "0 1 2 3 4 5 6"
