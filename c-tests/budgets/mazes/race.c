/* Races gridpath against plain C at flooding micromouse mazes from their goals, and prints the
 * instructions that each took, as lines for .ci/small_jobs.py to read. */
#include <string.h>

#include "../../common/random.h"
#include "../meter.h"
#include "../race.h"
#include "../small-jobs/plain.h"

enum { GENERATED = 4, MOST_GOALS = 16 };

typedef struct {
    uint32_t side, goal_count;
    gp_cell goals[MOST_GOALS];
    uint8_t walls[MAX_AREA];
} Maze;

/* Each contest's name and maze, and then a null name, from .ci/budgets. A maze is drawn with four
 * characters by two lines a cell, and G for a goal. */
extern const char *const contests[][2];

static Maze maze;
static _Alignas(uint32_t) uint8_t scratch[GP_SCRATCH(32, 32)];
static Steps steps;

/* A mouse keeps each wall in both of its cells, and has the outer ones too. */
static void read_walls(const Map *drawing) {
    maze.side = drawing->rows / 2;
    for (uint32_t at = 0; at < maze.side * maze.side; at++) {
        const uint32_t row = at / maze.side * 2 + 1, col = at % maze.side * 2 + 1;
        maze.walls[at] = (uint8_t)(EAST * !map_is_open(drawing, row, col + 1) |
                                   WEST * !map_is_open(drawing, row, col - 1) |
                                   SOUTH * !map_is_open(drawing, row + 1, col) |
                                   NORTH * !map_is_open(drawing, row - 1, col));
    }
}

static void add_goal(uint32_t row, uint32_t col) {
    if (maze.goal_count == MOST_GOALS) print_failure("listing the goals");
    maze.goals[maze.goal_count++] = (gp_cell){row, col};
}

static Map blank_drawing(uint32_t side) {
    static uint8_t open[65 * 65];
    if (side != 16 && side != 32) print_failure("the size of a maze");
    maze.goal_count = 0;
    return (Map){.rows = 2 * side + 1, .cols = 2 * side + 1, .open = memset(open, 0, sizeof open)};
}

static void parse(const char *text) {
    const Map drawing = blank_drawing(strcspn(text, "\n") / 4);
    for (uint32_t row = 0; row < drawing.rows; row++, text = strchr(text, '\n') + 1) {
        for (uint32_t col = 0; col < drawing.cols; col++) {
            drawing.open[row * drawing.cols + col] = !strchr("o-|", text[2 * col]);
            if (text[2 * col] == 'G') add_goal(row / 2, col / 2);
        }
    }
    read_walls(&drawing);
}

/* A depth-first maze with one wall in 40 taken out for loops, and a goal of four cells. */
static void generate(uint32_t side, uint32_t *random) {
    const Map drawing = blank_drawing(side);
    const Map inside = map_generate(MAP_MAZE, 2 * side - 1, 2 * side - 1, random);
    for (uint32_t row = 1; row < 2 * side; row++) {
        for (uint32_t col = 1; col < 2 * side; col++) {
            const bool is_goal = row + 1 - side <= 2 && col + 1 - side <= 2;
            drawing.open[row * drawing.cols + col] =
                is_goal || map_is_open(&inside, row - 1, col - 1) || !random_below(random, 40);
            if (is_goal && row % 2 && col % 2) add_goal(row / 2, col / 2);
        }
    }
    board_give_back(inside.open);
    read_walls(&drawing);
}

static void race(const char *job, const char *name) {
    const uint32_t side = maze.side, area = side * side;
    uint8_t table[16];
    for (uint32_t id = 0; id < sizeof table; id++) {
        table[id] = (id & EAST ? GP_WALL_NEXT_COL : 0) | (id & WEST ? GP_WALL_PREV_COL : 0) |
                    (id & SOUTH ? GP_WALL_NEXT_ROW : 0) | (id & NORTH ? GP_WALL_PREV_ROW : 0);
    }
    gp_grid grid = gp_grid_bytes(maze.walls, area, side, side, GP_OPEN_ALWAYS, 0);
    grid.walls = table;
    grid.walls_len = sizeof table;
    const size_t scratch_len = gp_scratch(side, side);

    Cost ours, peer;
    gp_status status;
    METER(ours, status = gp_distances_u16(&grid, GP_MOVES_FOUR, maze.goals, maze.goal_count,
                                          UINT32_MAX, scratch, scratch_len, steps.of, area));
    METER(peer, plain_flood(maze.walls, side, maze.goals, maze.goal_count));
    if (status != GP_OK || memcmp(&steps, &plain_steps, area * sizeof *steps.of))
        print_failure(name);
    print_race(job, name, side, ours.instructions, peer.instructions);
}

int main(void) {
    uint32_t random = SEED;
    for (uint32_t side = 16; side <= 32; side *= 2) {
        for (uint32_t count = 0; count < GENERATED; count++) {
            generate(side, &random);
            race("maze-generated", "wall-bits");
        }
    }
    for (size_t at = 0; contests[at][0]; at++) {
        parse(contests[at][1]);
        race("maze-contest", contests[at][0]);
    }
    return 0;
}
