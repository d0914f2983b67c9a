// Finishes a dungeon and plays it: checks that its keys open the way out, puts one more locked door
// where it cannot be walked round, and lets monsters chase the hero. It fails if any of that does.
//
//   make && c++ -std=c++17 -Iinclude examples/dungeon.cpp build/libgridpath.a -o build/dungeon
#include <gridpath.h>

#include <cctype>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

constexpr uint32_t height = 9, width = 31, area = height * width, none = UINT32_MAX;

// @ is the hero, > the way out and & a monster. The key a opens the door A; b has no door yet.
char level[height][width + 1] = {
    "###############################",
    "#&......#.......#......#......#",
    "#&......#..##...#..b...#..##..#",
    "#&..@...A..##..........#..##..#",
    "#.......#.......#.............#",
    "####.####...##..#......#......#",
    "#.......#...##..#..##..####.###",
    "#a......#.......#......#>.....#",
    "###############################",
};
uint8_t scratch[GP_SCRATCH(height, width)];

void require(bool holds, const char *otherwise) {
    if (!holds) throw std::runtime_error(otherwise);
}

void check(gp_status status) { require(status == GP_OK, gp_status_string(status)); }

char &at(gp_cell cell) { return level[cell.row][cell.col]; }

std::vector<gp_cell> find_all(char tile) {
    std::vector<gp_cell> cells;
    for (uint32_t row = 0; row < height; row++)
        for (uint32_t col = 0; col < width; col++)
            if (level[row][col] == tile) cells.push_back({row, col});
    return cells;
}

// The level, with only some tiles open. A view copies no cells, so it sees every later change.
struct View : gp_grid {
    uint8_t is_open[128] = {};

    explicit View(const std::string &tiles)
        : gp_grid(gp_grid_bytes(level, sizeof level, height, width, GP_OPEN_IN_SET, 0)) {
        row_stride = sizeof level[0];
        set = is_open;
        set_len = sizeof is_open;
        for (unsigned char tile : tiles) is_open[tile] = 1;
    }
    View(const View &) = delete; // `set` points into this one.
};

const std::string ground = ".@&>ab";

// Walks to the nearest of `keys` for as long as there is one, and then tries for the way out.
bool can_escape(gp_cell hero, gp_cell way_out, const std::string &keys) {
    View walkable(ground), wanted(keys);
    for (uint32_t steps;;) {
        gp_cell key;
        check(gp_nearest(&walkable, GP_MOVES_FOUR, &hero, &wanted, none, scratch, sizeof scratch, &key, &steps));
        if (steps == none) break;
        hero = key;
        wanted.is_open[uint8_t(at(key))] = 0;
        walkable.is_open[std::toupper(at(key))] = 1;
    }
    uint32_t reached;
    check(gp_is_reachable(&walkable, GP_MOVES_FOUR, &hero, &way_out, scratch, sizeof scratch, &reached));
    return reached;
}

// Every route crosses a chokepoint. The door takes the first that leaves its own key on the near side.
void place_door(gp_cell hero, gp_cell way_out) {
    const View unlocked(ground + "A");
    std::vector<gp_cell> chokepoints(area);
    size_t count;
    check(gp_chokepoints(&unlocked, GP_MOVES_FOUR, &hero, &way_out, scratch, sizeof scratch,
                         chokepoints.data(), chokepoints.size(), &count));
    chokepoints.resize(count);
    for (gp_cell cell : chokepoints) {
        if (at(cell) != '.') continue;
        at(cell) = 'B';
        if (can_escape(hero, way_out, "ab")) return;
        at(cell) = '.';
    }
    throw std::runtime_error("no chokepoint can take the door");
}

// Steps each unit toward `goal`. Distances ignore units, but a step needs a cell that is free now.
void advance(char unit, gp_cell goal) {
    const View terrain(ground), vacant(".");
    uint16_t steps[area];
    check(gp_distances_u16(&terrain, GP_MOVES_FOUR, &goal, 1, none, scratch, sizeof scratch, steps, area));
    for (gp_cell from : find_all(unit)) {
        gp_cell to;
        check(gp_next_step_u16(&vacant, GP_MOVES_FOUR, steps, area, &from, &to));
        at(from) = '.';
        at(to) = unit;
    }
}

uint32_t steps_between(gp_cell from, gp_cell to) {
    const View terrain(ground);
    uint32_t steps;
    check(gp_distance_between(&terrain, GP_MOVES_FOUR, &from, &to, none, scratch, sizeof scratch, &steps));
    return steps;
}

void draw(const char *caption) {
    std::puts(caption);
    for (const char *row : level) std::puts(row);
}

} // namespace

int main() try {
    const gp_cell hero = find_all('@').at(0), way_out = find_all('>').at(0);
    require(can_escape(hero, way_out, "a"), "the level cannot be beaten");

    place_door(hero, way_out);
    require(!can_escape(hero, way_out, "a") && !can_escape(hero, way_out, "b"), "a key is not needed");
    draw("With the door B:");

    // The hero runs to the key's side, and the monsters queue up behind.
    for (int turn = 0; turn < 12; turn++) {
        advance('@', find_all('a').at(0));
        advance('&', find_all('@').at(0));
    }
    draw("After 12 turns:");
    const std::vector<gp_cell> monsters = find_all('&');
    require(monsters.size() == 3, "monsters have stacked");
    for (gp_cell monster : monsters)
        require(steps_between(monster, find_all('@').at(0)) <= 3, "a monster was left behind");
} catch (const std::exception &error) {
    std::fprintf(stderr, "dungeon: %s\n", error.what());
    return 1;
}
