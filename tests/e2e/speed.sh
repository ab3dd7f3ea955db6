#!/bin/bash
# Times whole runs of filterdeck beside FFmpeg's, start-up included. Both must be on PATH.
#
#   speed.sh [FRAMES]        4K H.264 at 35 Mbit/s through box 31, median 5x5 and Gaussian 8, on the GPU
#   speed.sh cpu [FRAMES]    1080p through box 15 and a 3x3 sharpen, on the CPU back end
set -euo pipefail
export LC_ALL=C

mode=gpu
if [[ ${1:-} == cpu ]]; then
    mode=cpu
    shift
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

ffmpeg=(ffmpeg -nostdin -v error -y)
x264=(-c:v libx264 -preset veryfast -crf 18 -movflags +faststart) # What filterdeck uses by default.
declare -A rates

# make_clip SIZE BITRATE FRAMES: two seconds of a noisy moving picture, repeated.
make_clip() {
    "${ffmpeg[@]}" -f lavfi -i "testsrc2=size=$1:rate=30,noise=alls=8:allf=t" -frames:v 60 -pix_fmt yuv420p \
        -c:v libx264 -preset veryfast -b:v "$2" -maxrate "$2" -bufsize "$2" part.mp4
    "${ffmpeg[@]}" -stream_loop $((($3 - 1) / 60)) -i part.mp4 -c copy clip.mp4
    echo "$1 H.264 at $(($(stat -c %s part.mp4) * 4 / 1000000)) Mbit/s, $(nproc) cores"
}

# measure KEY LABEL FRAMES COMMAND...: prints the rate and the peak memory, and keeps the rate in rates[KEY].
measure() {
    local key=$1 label=$2 count=$3 began=$EPOCHREALTIME peak=0 name value
    shift 3
    rm -f ended stats.json
    { "$@" 2>log & echo $! >pid; wait $! && echo "$EPOCHREALTIME" >ended; } &
    while kill -0 $! 2>/dev/null; do
        sleep 0.1
        while read -r name value _; do
            if [[ $name == VmHWM: ]]; then peak=$value; fi
        done 2>/dev/null <"/proc/$(<pid)/status" || true
    done
    if [[ ! -s ended ]]; then
        rates[$key]=0
        printf '%-52s failed: %s\n' "$label" "$(head -n 1 log)"
        return
    fi
    if [[ -f stats.json ]]; then label+=" [$(sed -n 's/.*"decoder": "\(.*\)".*/\1/p' stats.json)]"; fi
    rates[$key]=$(awk "BEGIN { print $count / ($(<ended) - $began) }")
    printf '%-52s %4d frames %7.1f fps %6d MiB\n' "$label" "$count" "${rates[$key]}" $((peak / 1024))
}

# peer KEY LABEL FRAMES INPUT_OPTIONS OUTPUT...
peer() {
    # shellcheck disable=SC2086
    measure "$1" "ffmpeg: $2" "$3" "${ffmpeg[@]}" $4 -i clip.mp4 -frames:v "$3" "${@:5}"
}

# ours KEY LABEL FRAMES ARGUMENTS...
ours() {
    measure "$1" "filterdeck: $2" "$3" \
        filterdeck render clip.mp4 "${chain[@]}" --frames "$3" --overwrite --stats stats.json "${@:4}"
}

# compare LABEL TARGET OURS PEER...: our rate over the best of the peers'.
compare() {
    local key
    for key in "${@:4}"; do echo "${rates[$key]}"; done | sort -g | tail -n 1 |
        awk -v label="$1" -v target="$2" -v ours="${rates[$3]}" \
            '{ printf "%-52s %6.2fx (target %sx)\n", label, ($1 > 0 ? ours / $1 : 0), target }'
}

if [[ $mode == cpu ]]; then
    frames=${1:-300}
    chain=(--backend cpu -f box-blur:radius=15 -f convolve:kernel=sharpen)
    sharpen='0 -1 0 -1 5 -1 0 -1 0'
    sharpen="convolution=$sharpen:$sharpen:$sharpen"
    make_clip 1920x1080 8M "$frames"
    peer decode "decode alone" "$frames" "" -f null -
    peer boxblur "RGB, boxblur and convolution" "$frames" "" -vf "format=gbrp,boxblur=15:1,$sharpen" -f null -
    peer avgblur "RGB, avgblur and convolution" "$frames" "" -vf "format=gbrp,avgblur=15,$sharpen" -f null -
    ours null "-o null" "$frames" -o null
    ours short "-o null, a short clip" $((frames / 5)) -o null
    compare "-o null / FFmpeg in RGB" 2 null boxblur avgblur
    exit
fi

frames=${1:-900}
chain=(--backend cuda -f box-blur:radius=31 -f median:radius=2 -f gaussian-blur:sigma=8)
make_clip 3840x2160 35M "$frames"
peer software "decode alone, software" "$frames" "" -f null -
peer nvdec "decode alone, NVDEC" "$frames" "-hwaccel cuda -hwaccel_output_format cuda" -f null -
# FFmpeg has no median on a GPU, so no graph of its can beat the median alone.
peer graph "avgblur, median and gblur in YUV" $((frames / 15)) "" -vf avgblur=31,median=2,gblur=8 -f null -
peer median "the median alone" $((frames / 15)) "" -vf median=2 -f null -
ours auto "-o null" "$frames" -o null
other=nvdec
if grep -qs nvdec stats.json; then other=software; fi
ours other "-o null --decoder $other" "$frames" -o null --decoder "$other"
ours short "-o null, a short clip" $((frames / 10)) -o null
peer encode "H.264, no filter" $((frames / 3)) "" "${x264[@]}" peer.mp4
ours export "H.264" $((frames / 3)) -o ours.mp4
ours short "H.264, a short clip" $((frames / 10)) -o ours.mp4
compare "-o null / the faster decoder alone" 0.9 auto software nvdec
compare "-o null / FFmpeg's fastest graph" 2 auto graph median
compare "H.264 / FFmpeg with no filter" 0.9 export encode
