/* Single cells, and the grids that calls draw in the caller's storage. */
#include "../common/layout.h"
#include "../common/random.h"
#include "compare.h"

static void check_shows(const gp_grid *grid, const Map *map) {
    size_t wrong = 0;
    CHECK(grid->rows == map->rows && grid->cols == map->cols);
    for (uint32_t at = 0; at < map_area(map); at++) {
        gp_cell cell = plain_cell(map, at);
        uint32_t is_open = 99;
        wrong += gp_is_open(grid, &cell, &is_open) != GP_OK || is_open != map->open[at];
        record(is_open);
    }
    CHECK_EQUAL(wrong, 0);
}

void compare_open_cells(const Trial *trial) { check_shows(&trial->grid, &trial->map); }

void compare_layers(const Trial *trial, uint32_t *random) {
    Map other = map_generate(MAP_WALLS_25, trial->map.rows, trial->map.cols, random);
    const gp_grid layers[] = {trial->grid,
                              layout_store(random_below(random, LAYOUTS), &other, random)};
    Scratch storage = scratch_take(gp_mask_bytes(other.rows, other.cols));
    gp_grid drawn;
    if (CHECK_OK(gp_grid_from_layers(layers, 1, storage.at, storage.len, &drawn)))
        check_shows(&drawn, &trial->map);
    for (size_t at = 0; at < map_area(&other); at++) other.open[at] &= trial->map.open[at];
    if (CHECK_OK(gp_grid_from_layers(layers, 2, storage.at, storage.len, &drawn)))
        check_shows(&drawn, &other);
    scratch_give_back(storage);
    board_give_back((void *)layers[1].cells);
    board_give_back(other.open);
}

void compare_footprint(const Trial *trial, uint32_t *random) {
    static const uint8_t shapes[][2] = {{1, 1}, {2, 2}, {2, 2}, {2, 3}, {5, 2}, {1, 34}, {34, 1}};
    const uint8_t *shape = shapes[random_below(random, COUNT_OF(shapes))];
    Map unit = map_generate(random_below(random, MAP_KINDS), shape[0], shape[1], random);
    gp_cell anchor = plain_cell(&unit, random_below(random, unit.rows * unit.cols));
    gp_grid footprint = layout_store(random_below(random, LAYOUTS), &unit, random), drawn;

    Map want = trial->map;
    want.open = board_take(map_area(&want));
    for (uint32_t at = 0; at < map_area(&want); at++)
        want.open[at] = plain_fits(&trial->map, &unit, anchor, plain_cell(&want, at));
    Scratch storage = scratch_take(gp_mask_bytes(want.rows, want.cols));
    if (CHECK_OK(gp_grid_for_footprint(&trial->grid, &footprint, &anchor, storage.at, storage.len,
                                       &drawn)))
        check_shows(&drawn, &want);
    scratch_give_back(storage);
    board_give_back(want.open);
    board_give_back((void *)footprint.cells);
    board_give_back(unit.open);
}
