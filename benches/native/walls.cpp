// A flood of a padded copy of bytes that hold walls. It marks a cell by barring every way into it.
#include "padded.hpp"

namespace {

template <gp_moves moves, bool branch_free> struct WallBfs : Padded {
    // Diagonals that ignore corners pass any wall, so they need a mark apart from the walls.
    static constexpr bool diagonals = moves == SLIPPING;
    static constexpr uint8_t NO_ENTRY = GP_NO_ENTRY(GP_MOVES_FOUR);
    const std::vector<uint8_t> tiles = padded(SOLID, [&](uint32_t row, uint32_t col) { return byte(row, col); });
    const std::vector<uint8_t> fresh = diagonals ? open : tiles;
    std::vector<uint8_t> states = fresh;
    std::vector<uint32_t> queue = std::vector<uint32_t>(area + 1);
    using Padded::Padded;

    uint64_t run(const Query &query, void *) override {
        uint8_t *__restrict state = states.data();
        const uint8_t *tile = diagonals ? tiles.data() : state;
        uint32_t *const first = queue.data(), *head = first, *tail = head;
        const size_t down = stride;
        memcpy(state, fresh.data(), padded_area);
        auto push = [&](size_t cell, size_t is_free) {
            const uint8_t was = state[cell];
            if (diagonals) is_free &= was;
            if (!branch_free && !is_free) return;
            *tail = cell;
            tail += is_free;
            state[cell] = diagonals ? was - is_free : was | (NO_ENTRY & -is_free);
        };
        push(index(query.start), 1);
        while (head < tail)
            for (uint32_t *end = tail; head < (branch_free ? end : tail); head++) {
                const size_t cell = *head, exits = tile[cell];
                auto step = [&](size_t next, int way) { push(next, ~(exits | tile[next] >> 4) >> way & 1); };
                step(cell + 1, 0), step(cell - 1, 1), step(cell + down, 2), step(cell - down, 3);
                if (!diagonals) continue;
                push(cell + down + 1, 1), push(cell + down - 1, 1), push(cell - down + 1, 1), push(cell - down - 1, 1);
            }
        return tail - first;
    }

    uint64_t finish(uint64_t count, void *output) override {
        std::vector<bool> reached(padded_area);
        for (size_t i = 0; i < count; i++) reached[queue[i]] = true;
        return write_mask(output, [&](uint32_t row, uint32_t col) { return reached[index({row, col})]; });
    }
};

template <gp_moves moves> using Branchy = WallBfs<moves, false>;
template <gp_moves moves> using BranchFree = WallBfs<moves, true>;

} // namespace

extern "C" Contender *wall_bfs(const Task *task) { return for_moves<Branchy, GP_MOVES_FOUR, SLIPPING>(*task); }
extern "C" Contender *branch_free_wall_bfs(const Task *task) {
    return for_moves<BranchFree, GP_MOVES_FOUR, SLIPPING>(*task);
}
