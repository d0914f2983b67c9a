# Turns check_level's picture into the one in the README:
#   build/check_level --route 20,63 | awk -f examples/level_svg.awk > docs/level.svg

# Draws each run of the characters in `pattern` as a line one cell thick.
function layer(pattern, style,    row, col, rest, path) {
    for (row = 1; row <= rows; row++) {
        col = 0
        for (rest = picture[row]; match(rest, pattern); rest = substr(rest, RSTART + RLENGTH)) {
            path = path "M" (col + RSTART) " " row ".5h" RLENGTH
            col += RSTART - 1 + RLENGTH
        }
    }
    print "<path " style " d=\"" path "\"/>"
}

!NF { past_picture = 1 }
!past_picture { picture[++rows] = $0 }
/^(top count|reachable cells|path count|route steps):/ {
    sub(/ \(.*/, "")
    sub(/: +/, " ")
    caption = caption (caption ? " · " : "") $0
}

END {
    width = length(picture[1]) + 2
    print "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"" width * 10 "\" viewBox=\"0 0 " width " " rows + 4 "\" shape-rendering=\"crispEdges\">"
    print "<rect width=\"100%\" height=\"100%\" fill=\"#1d2433\"/>"
    layer("[~*SG]+", "stroke=\"#3b8f94\"")
    layer("[.]+", "stroke=\"#d9604c\"")
    layer("[*SG]+", "stroke=\"#ffd873\" stroke-width=\".5\" stroke-dasharray=\"0 .25 .5 .25\"")
    layer("[SG]", "stroke=\"#fff\"")
    print "<text transform=\"translate(1 " rows + 3 ") scale(.1)\" font-family=\"sans-serif\" font-size=\"13\" fill=\"#dde3ee\">" caption "</text>"
    print "</svg>"
}
