// Vets generated levels for a scrolling game, in the game's own tile array: rejects those with
// sealed rooms, puts the exit at the farthest cell, and finds the traps, which a forward-only
// player can enter but never finish from.
//
//   make && c++ -std=c++17 -Iinclude examples/vet_levels.cpp build/libgridpath.a -o build/vet_levels
#include <gridpath.h>

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <iterator>
#include <random>
#include <stdexcept>
#include <vector>

namespace {

constexpr uint32_t rows = 16, cols = 40;
constexpr gp_cell entrance{0, cols / 2};

enum TileId : uint16_t { Floor, Grass, Exit, Rock = 300, Water };
constexpr uint8_t walkable[] = {1, 1, 1}; // by id; ids past the end are blocked

struct Tile {
    uint16_t sprite;
    TileId id;
};

struct Level {
    Tile tiles[rows][cols];

    Tile &operator[](gp_cell cell) { return tiles[cell.row][cell.col]; }

    gp_grid grid() const {
        gp_grid view{};
        view.cells = &tiles[0][0].id;
        view.len = sizeof tiles - offsetof(Tile, id);
        view.rows = rows;
        view.cols = cols;
        view.cell_stride = sizeof(Tile);
        view.format = GP_FORMAT_U16;
        view.open_when = GP_OPEN_IN_SET;
        view.set = walkable;
        view.set_len = sizeof walkable;
        return view;
    }
};

uint8_t scratch[std::max<size_t>({GP_REGIONS_SCRATCH(rows, cols), GP_REACHABLE_SCRATCH(rows, cols),
                                  GP_SEARCH_SCRATCH(rows, cols)})];

void require(bool holds, const char *otherwise) {
    if (!holds) throw std::runtime_error(otherwise);
}

void check(gp_status status) { require(status == GP_OK, gp_status_string(status)); }

bool before(gp_cell a, gp_cell b) { return a.row != b.row ? a.row < b.row : a.col < b.col; }

Level generate(uint32_t seed) {
    std::mt19937 random(seed);
    Level level;
    for (auto &row : level.tiles)
        for (Tile &tile : row) tile = {uint16_t(random()), random() % 4 ? Floor : Grass};
    for (int obstacle = 0; obstacle < 30; obstacle++) {
        uint32_t top = 1 + random() % (rows - 1), left = random() % cols;
        uint32_t bottom = std::min<uint32_t>(rows, top + 1 + random() % 3);
        uint32_t right = std::min<uint32_t>(cols, left + 2 + random() % 5);
        for (uint32_t row = top; row < bottom; row++)
            for (uint32_t col = left; col < right; col++) level[{row, col}].id = obstacle % 3 ? Rock : Water;
    }
    return level;
}

bool has_sealed_room(const gp_grid &grid) {
    uint32_t regions;
    check(gp_region_count(&grid, GP_MOVES_FOUR, scratch, sizeof scratch, &regions));
    return regions > 1;
}

gp_cell farthest_cell(const gp_grid &grid) {
    uint16_t steps[rows * cols];
    check(gp_distances_u16(&grid, GP_MOVES_FORWARD, &entrance, 1, UINT32_MAX, scratch, sizeof scratch,
                           steps, rows * cols));
    uint32_t farthest = entrance.row * cols + entrance.col;
    for (uint32_t i = 0; i < rows * cols; i++)
        if (steps[i] != UINT16_MAX && steps[i] >= steps[farthest]) farthest = i;
    return {farthest / cols, farthest % cols};
}

std::vector<gp_cell> reachable(const gp_grid &grid, gp_moves moves, gp_cell start) {
    std::vector<gp_cell> cells(rows * cols);
    size_t count;
    check(gp_reachable_cells(&grid, moves, &start, 1, scratch, sizeof scratch, cells.data(), cells.size(),
                             &count));
    cells.resize(count);
    return cells;
}

// Cell lists come in row-major order, so they subtract as sorted ranges.
std::vector<gp_cell> find_traps(const gp_grid &grid, gp_cell exit) {
    auto entered = reachable(grid, GP_MOVES_FORWARD, entrance);
    auto can_finish = reachable(grid, gp_moves_reversed(GP_MOVES_FORWARD), exit);
    std::vector<gp_cell> traps;
    std::set_difference(entered.begin(), entered.end(), can_finish.begin(), can_finish.end(),
                        std::back_inserter(traps), before);
    return traps;
}

uint32_t steps_between(const gp_grid &grid, gp_moves moves, gp_cell from, gp_cell to) {
    uint32_t steps;
    check(gp_distance_between(&grid, moves, &from, &to, UINT32_MAX, scratch, sizeof scratch, &steps));
    return steps;
}

// Confirms the verdict the slow way, with a separate search for each cell.
void confirm(Level &level, gp_cell exit, const std::vector<gp_cell> &traps) {
    const gp_grid grid = level.grid();
    const uint32_t none = UINT32_MAX, exit_steps = steps_between(grid, GP_MOVES_FORWARD, entrance, exit);
    require(exit_steps != none, "the exit cannot be reached");
    for (gp_cell cell{0, 0}; cell.row < rows; cell.row++) {
        for (cell.col = 0; cell.col < cols; cell.col++) {
            bool connected = steps_between(grid, GP_MOVES_FOUR, entrance, cell) != none;
            require(connected == (level[cell].id < Rock), "a sealed room was missed");
            uint32_t steps = steps_between(grid, GP_MOVES_FORWARD, entrance, cell);
            require(steps == none || steps <= exit_steps, "a cell is farther than the exit");
            bool trap = steps != none && steps_between(grid, GP_MOVES_FORWARD, cell, exit) == none;
            require(trap == std::binary_search(traps.begin(), traps.end(), cell, before), "a trap is wrong");
        }
    }
}

void draw(const Level &level, const std::vector<gp_cell> &traps) {
    char picture[rows][cols + 1] = {};
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t col = 0; col < cols; col++) {
            TileId id = level.tiles[row][col].id;
            picture[row][col] = id == Exit ? 'E' : id < Rock ? '.' : '#';
        }
    }
    for (gp_cell trap : traps) picture[trap.row][trap.col] = '!';
    picture[entrance.row][entrance.col] = 'S';
    for (const char *row : picture) std::puts(row);
    std::puts("# blocked   S entrance   E exit   ! trap\n");
}

} // namespace

int main() try {
    int accepted = 0, rejected = 0;
    for (uint32_t seed = 1; seed <= 20; seed++) {
        Level level = generate(seed);
        const gp_grid grid = level.grid();
        if (has_sealed_room(grid)) {
            std::printf("seed %2u: rejected, it has a sealed room\n", seed);
            rejected++;
            continue;
        }
        gp_cell exit = farthest_cell(grid);
        level[exit].id = Exit;
        auto traps = find_traps(grid, exit);
        confirm(level, exit, traps);
        std::printf("seed %2u: exit at %u,%u, %zu trap cells\n", seed, exit.row, exit.col, traps.size());
        if (accepted++ == 0) draw(level, traps);
    }
    require(accepted > 0 && rejected > 0, "these seeds should give both verdicts");
} catch (const std::exception &error) {
    std::fprintf(stderr, "vet_levels: %s\n", error.what());
    return 1;
}
