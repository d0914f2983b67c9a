// For searches on a private copy of the grid with a border of walls, so they check no bounds.
#pragma once

#include "contender.hpp"

struct Padded : Contender {
    const uint32_t stride = cols + 2;
    const size_t padded_area = size_t{stride} * (rows + 2);
    std::vector<uint8_t> open = padded(0, [&](uint32_t row, uint32_t col) { return is_open(row, col); });
    using Contender::Contender;

    uint32_t index(gp_cell cell) const { return (cell.row + 1) * stride + cell.col + 1; }
    gp_cell cell_at(uint32_t index) const { return {index / stride - 1, index % stride - 1}; }

    template <class Byte> std::vector<uint8_t> padded(uint8_t border, Byte byte) const {
        std::vector<uint8_t> copy(padded_area, border);
        each_cell([&](uint32_t row, uint32_t col) { copy[index({row, col})] = byte(row, col); });
        return copy;
    }
};

// The end of a BFS's queue. Branches win in corridors and open ground; the branch-free form wins among
// scattered walls.
template <gp_moves moves, bool branch_free> struct Front {
    // A diagonal has to tell a visited cell from a wall, so then a cell has a second bit, which stays set.
    static constexpr bool minds_corners = moves == GP_MOVES_EIGHT;
    static constexpr uint8_t UNVISITED = 1, OPEN = minds_corners ? 2 : 0, FRESH = UNVISITED | OPEN;
    uint8_t *__restrict const state;
    uint32_t *tail;
    const size_t down;

    void push(size_t cell) { push(cell, state[cell]); }

    void push(size_t cell, size_t was) {
        const size_t is_fresh = minds_corners ? was & UNVISITED : was;
        if (!branch_free && !is_fresh) return;
        *tail = cell;
        tail += branch_free ? is_fresh : 1;
        state[cell] = branch_free ? was & OPEN : OPEN;
    }

    void push_diagonal(size_t cell, size_t beside) {
        if (!minds_corners) return push(cell);
        if (!branch_free) return beside & OPEN ? push(cell) : void();
        const size_t was = state[cell], is_fresh = was & beside >> 1;
        *tail = cell;
        tail += is_fresh;
        state[cell] = was - is_fresh;
    }

    [[gnu::always_inline]] void step_from(size_t cell) {
        const size_t ways[4] = {state[cell + 1], state[cell - 1], state[cell + down], state[cell - down]};
        push(cell + 1, ways[0]), push(cell - 1, ways[1]), push(cell + down, ways[2]);
        if (moves & GP_MOVE_PREV_ROW) push(cell - down, ways[3]);
        if (!(moves & DIAGONALS)) return;
        push_diagonal(cell + down + 1, ways[0] & ways[2]), push_diagonal(cell + down - 1, ways[1] & ways[2]);
        push_diagonal(cell - down + 1, ways[0] & ways[3]), push_diagonal(cell - down - 1, ways[1] & ways[3]);
    }
};
