#include "plain.h"

#include "../boards/board.h"

static const struct {
    gp_moves move;
    int8_t rows, cols;
} directions[8] = {
    {GP_MOVE_NEXT_COL, 0, 1},           {GP_MOVE_PREV_COL, 0, -1},
    {GP_MOVE_NEXT_ROW, 1, 0},           {GP_MOVE_PREV_ROW, -1, 0},
    {GP_MOVE_NEXT_ROW_NEXT_COL, 1, 1},  {GP_MOVE_PREV_ROW_PREV_COL, -1, -1},
    {GP_MOVE_NEXT_ROW_PREV_COL, 1, -1}, {GP_MOVE_PREV_ROW_NEXT_COL, -1, 1},
};

/* Whether a real straight step joins two open cells. */
static inline bool is_passable(const Map *map, gp_cell from, gp_cell to) {
    if (!map_is_open(map, from.row, from.col) || !map_is_open(map, to.row, to.col)) return false;
    if (!map->walls) return true;
    gp_moves move = to.col > from.col   ? GP_MOVE_NEXT_COL
                    : to.col < from.col ? GP_MOVE_PREV_COL
                    : to.row > from.row ? GP_MOVE_NEXT_ROW
                                        : GP_MOVE_PREV_ROW;
    return !(map->walls[plain_index(map, from)] & GP_NO_EXIT(move)) &&
           !(map->walls[plain_index(map, to)] & GP_NO_ENTRY(move));
}

static bool goes_round(const Map *map, gp_cell from, gp_cell via, gp_cell to) {
    return is_passable(map, from, via) && is_passable(map, via, to);
}

static gp_cell neighbour(gp_cell cell, int way) {
    return (gp_cell){cell.row + directions[way].rows, cell.col + directions[way].cols};
}

/* Whether the step between two open neighbours can be taken, if it is among the moves. */
static bool is_able(const Map *map, gp_moves moves, gp_cell from, gp_cell to) {
    gp_cell first = moves & GP_MOVES_BACKWARD ? to : from;
    gp_cell last = moves & GP_MOVES_BACKWARD ? from : to;
    if (to.row == from.row || to.col == from.col) return is_passable(map, first, last);
    if (moves & GP_CORNERS_IGNORE) return true;
    int ways_round = goes_round(map, first, (gp_cell){from.row, to.col}, last) +
                     goes_round(map, first, (gp_cell){to.row, from.col}, last);
    return ways_round >= (moves & GP_CORNERS_EITHER ? 1 : 2);
}

bool plain_can_step(const Map *map, gp_moves moves, gp_cell from, gp_cell to) {
    for (int way = 0; way < 8; way++) {
        gp_cell next = neighbour(from, way);
        if (moves & directions[way].move && next.row == to.row && next.col == to.col) {
            return map_is_open(map, from.row, from.col) && map_is_open(map, to.row, to.col) &&
                   is_able(map, moves, from, to);
        }
    }
    return false;
}

bool plain_step_back(const Map *map, gp_moves moves, const uint32_t *steps, gp_cell *cell) {
    for (int way = 0; way < 8; way++) {
        gp_cell before = neighbour(*cell, way);
        if (plain_can_step(map, moves, before, *cell) &&
            steps[plain_index(map, before)] + UINT64_C(1) == steps[plain_index(map, *cell)]) {
            *cell = before;
            return true;
        }
    }
    return false;
}

/* Spreads from the `len` queued cells to those still `unmarked`, giving each its parent's mark plus
 * `rise`. With no rise it marks a region, whose steps must also lead back. */
static size_t spread(const Map *map, gp_moves moves, uint32_t *queue, size_t len, uint32_t *marks,
                     uint32_t unmarked, uint32_t rise) {
    for (size_t head = 0; head < len; head++) {
        gp_cell from = plain_cell(map, queue[head]);
        for (int way = 0; way < 8; way++) {
            gp_cell to = neighbour(from, way);
            if (!(moves & directions[way].move) || !map_is_open(map, to.row, to.col)) continue;
            uint32_t at = to.row * map->cols + to.col;
            if (marks[at] != unmarked || !is_able(map, moves, from, to)) continue;
            if (!rise && !is_able(map, moves, to, from)) continue;
            marks[at] = marks[queue[head]] + rise;
            queue[len++] = at;
        }
    }
    return len;
}

size_t plain_distances(const Map *map, gp_moves moves, const gp_cell *starts, size_t start_count,
                       uint32_t *steps) {
    uint32_t *queue = board_take(map_area(map) * sizeof *queue);
    size_t len = 0;
    for (size_t at = 0; at < map_area(map); at++) steps[at] = UNREACHED;
    for (size_t start = 0; start < start_count; start++) {
        uint32_t at = starts[start].row * map->cols + starts[start].col;
        if (map->open[at] && steps[at] == UNREACHED) steps[queue[len++] = at] = 0;
    }
    len = spread(map, moves, queue, len, steps, UNREACHED, 1);
    board_give_back(queue);
    return len;
}

uint32_t plain_labels(const Map *map, gp_moves moves, uint32_t *labels) {
    uint32_t *queue = board_take(map_area(map) * sizeof *queue), count = 0;
    for (size_t at = 0; at < map_area(map); at++) labels[at] = 0;
    for (uint32_t at = 0; at < map_area(map); at++) {
        if (!map->open[at] || labels[at]) continue;
        labels[queue[0] = at] = ++count;
        spread(map, moves, queue, 1, labels, 0, 0);
    }
    board_give_back(queue);
    return count;
}

uint64_t plain_path_count(const Map *map, gp_cell start, uint32_t modulus) {
    uint64_t *counts = board_take(map->cols * sizeof *counts), count = 0;
    for (uint32_t col = 0; col < map->cols; col++) counts[col] = col == start.col;
    for (uint32_t row = start.row; row < map->rows; row++) {
        count = 0;
        for (uint32_t col = 0; col < map->cols; col++) {
            gp_cell cell = {row, col};
            if (!is_passable(map, (gp_cell){row, col - 1}, cell)) count = 0;
            if (row > start.row && !is_passable(map, (gp_cell){row - 1, col}, cell))
                counts[col] = 0;
            if (__builtin_add_overflow(count, counts[col], &count)) count = UINT64_MAX;
            if (count >= modulus) count -= modulus;
            counts[col] = count = map_is_open(map, row, col) ? count : 0;
        }
    }
    board_give_back(counts);
    return count;
}

bool plain_fits(const Map *map, const Map *footprint, gp_cell anchor, gp_cell cell) {
    for (uint32_t row = 0; row < footprint->rows; row++) {
        for (uint32_t col = 0; col < footprint->cols; col++) {
            if (map_is_open(footprint, row, col) &&
                !map_is_open(map, cell.row + row - anchor.row, cell.col + col - anchor.col))
                return false;
        }
    }
    return true;
}
