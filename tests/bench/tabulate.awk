# Turns the benchmark's CSV into the table of docs/performance.md, and draws its chart:
#   awk -f tests/bench/tabulate.awk -v chart=docs/images/speed.svg run.csv
# Rows of other peers may follow in further files.
BEGIN {
    FS = ","
    uhd = "3840x2160"
    size_count = split("640x360 1917x1079 1920x1080 7680x4320", sizes, " ")
    peer_names["npp"] = "NPP"
    peer_names["opencv-cuda"] = "OpenCV"
    peer_names["cv-cuda"] = "CV-CUDA"
}

$1 == "filterdeck" {
    ours[$2, $3, $4] = $5
    if ($4 == uhd && $2 != "pipeline" && $3 !~ /-(alpha|region|rgb|gray)$/) { ops[++count] = $2; params[count] = $3 }
}
$1 == "floor" { floors[$2, $3, $4] = $5 }
$1 in peer_names && (!(($2, $3, $4) in best) || $5 < best[$2, $3, $4]) {
    best[$2, $3, $4] = $5
    best_name[$2, $3, $4] = peer_names[$1]
}

function ratio(key) { return key in best ? sprintf("%.2f", best[key] / ours[key]) : "" }

function print_table(    row, key, alpha, line, size) {
    print "| Filter | Case | Ours, µs | Best peer, µs | Ratio | Floor share | With alpha, µs | Ratio | 360p | 1917x1079 | 1080p | 8K |"
    print "|---|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|"
    for (row = 1; row <= count; ++row) {
        key = ops[row] SUBSEP params[row] SUBSEP uhd
        alpha = ops[row] SUBSEP params[row] "-alpha" SUBSEP uhd
        line = sprintf("| `%s` | %s | %s | %s | %s | %.0f%% | %s | %s |", ops[row], params[row], ours[key],
                       key in best ? best_name[key] " " best[key] : "", ratio(key), 100 * floors[key] / ours[key],
                       ours[alpha], ratio(alpha))
        for (size = 1; size <= size_count; ++size) line = line " " ratio(ops[row] SUBSEP params[row] SUBSEP sizes[size]) " |"
        print line
    }
}

function x_of(times) { return 210 + 62 * log(times / 0.5) / log(2) }

function label(x, y, anchor, words) { return sprintf("<text x='%.0f' y='%d' text-anchor='%s'>%s</text>\n", x, y, anchor, words) }

# Blue bars are twice the peer or more; green ones are within 1.2 times the floor.
function draw_chart(    row, key, y, times, bars, color, grid) {
    y = 64
    for (row = 1; row <= count; ++row) {
        key = ops[row] SUBSEP params[row] SUBSEP uhd
        if (!(key in best)) continue
        times = best[key] / ours[key]
        color = times >= 2 ? "#2f6fd0" : ours[key] <= 1.2 * floors[key] ? "#3a9a68" : "#d08a2f"
        bars = bars sprintf("<rect x='210' y='%d' width='%.0f' height='12' fill='%s'/>\n", y, x_of(times) - 210, color)
        bars = bars label(204, y + 10, "end", ops[row] " " params[row]) label(x_of(times) + 5, y + 10, "start", sprintf("%.1f", times))
        y += 16
    }
    for (times = 1; times <= 128; times *= 2) {
        grid = grid sprintf("<path d='M%.0f 58V%d' stroke='#ddd'/>\n", x_of(times), y) label(x_of(times), 54, "middle", times "x")
    }
    printf "<svg xmlns='http://www.w3.org/2000/svg' width='760' height='%d' font-family='sans-serif' font-size='11'>\n", y + 10 > chart
    printf "<rect width='760' height='%d' fill='#fff'/>\n%s%s%s%s</svg>\n", y + 10,
           label(380, 18, "middle", "Times as fast as the best peer, on opaque 4K frames"),
           label(380, 34, "middle", "Blue: twice or more. Green: within 1.2 times a plain copy of the same bytes. Amber: neither."),
           grid, bars > chart
}

END {
    print_table()
    if (chart) draw_chart()
}
