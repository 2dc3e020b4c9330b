# output_ppm: FFmpeg reads the same pixels in a PNG, and the right frames in movies.
needs ffmpeg ffprobe
compile "$HERE/programs/pictures.c" cpu

frames() {
  ffprobe -v error -count_frames -of csv=p=0 \
    -show_entries stream=codec_name,width,height,nb_read_frames "file:$1"
}
./cpu 1 a.ppm
./cpu 1 a.png
cmp <(ffmpeg -v error -i a.png -f rawvideo -pix_fmt rgb24 -) <(tail -c $((3 * 33 * 34)) a.ppm)
odd='-a film; $(touch no):1.mp4'
./cpu 5 "$odd" "-r 10"
expect_equal "$(frames "$odd")" h264,34,34,5
expect_equal "$(ffprobe -v error -of csv=p=0 -show_entries stream=r_frame_rate "file:$odd")" 10/1
[[ ! -e no ]] || fail "a file's name reached a shell"
./cpu 3 a.gif "--delay 20"
expect_equal "$(frames a.gif)" gif,33,34,3
