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

static inline bool step(const Map *map, gp_moves moves, gp_cell from, int way, gp_cell *to) {
    *to = (gp_cell){from.row + directions[way].rows, from.col + directions[way].cols};
    if (!(moves & directions[way].move) || !map_is_open(map, to->row, to->col)) return false;
    if (to->row == from.row || to->col == from.col || moves & GP_CORNERS_IGNORE) return true;
    int open_sides = map_is_open(map, from.row, to->col) + map_is_open(map, to->row, from.col);
    return open_sides >= (moves & GP_CORNERS_EITHER ? 1 : 2);
}

bool plain_can_step(const Map *map, gp_moves moves, gp_cell from, gp_cell to) {
    gp_cell next;
    for (int way = 0; way < 8; way++) {
        if (step(map, moves, from, way, &next) && next.row == to.row && next.col == to.col) {
            return map_is_open(map, from.row, from.col);
        }
    }
    return false;
}

/* Spreads from the `len` queued cells to those still `unmarked`, giving each its parent's mark plus
 * `rise`. */
static size_t spread(const Map *map, gp_moves moves, uint32_t *queue, size_t len, uint32_t *marks,
                     uint32_t unmarked, uint32_t rise) {
    for (size_t head = 0; head < len; head++) {
        gp_cell from = {queue[head] / map->cols, queue[head] % map->cols}, to;
        for (int way = 0; way < 8; way++) {
            if (!step(map, moves, from, way, &to)) continue;
            uint32_t at = to.row * map->cols + to.col;
            if (marks[at] != unmarked) continue;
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
            if (__builtin_add_overflow(count, counts[col], &count)) count = UINT64_MAX;
            if (count >= modulus) count -= modulus;
            counts[col] = count = map_is_open(map, row, col) ? count : 0;
        }
    }
    board_give_back(counts);
    return count;
}
