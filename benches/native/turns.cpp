// The questions of a game's turn, on padded copies. None of them clears the map between queries.
#include "padded.hpp"

namespace {

template <gp_moves moves, bool branch_free> struct StoppingBfs : Padded {
    using Queue = Front<moves, branch_free>;
    std::vector<uint8_t> states, pickups;
    std::vector<uint32_t> queue = std::vector<uint32_t>(area + 1), distances = std::vector<uint32_t>(area);
    uint32_t found = 0;

    explicit StoppingBfs(const Task &task) : Padded(task) {
        for (uint8_t &cell : open) cell *= Queue::FRESH;
        states = open;
        if (task.call == Call::Nearest) pickups = padded(0, Pickups(task.second));
    }

    // Takes a level at a time, until `is_last` holds of one. Gives the count of cells in them all.
    template <class IsLast> size_t spread(gp_cell start, IsLast is_last) {
        uint32_t *const first = queue.data();
        Queue front{states.data(), first, stride};
        front.push(index(start));
        const uint32_t *head = first;
        for (uint32_t steps = 0; head < front.tail && !is_last(head, front.tail, steps); steps++)
            for (const uint32_t *end = front.tail; head < end; head++) front.step_from(*head);
        if (size_t(front.tail - first) > area / 32)
            memcpy(front.state, open.data(), padded_area);
        else
            for (head = first; head < front.tail; head++) front.state[*head] = Queue::FRESH;
        return front.tail - first;
    }

    size_t within(gp_cell start) {
        auto note = [out = distances.data(), limit = task.max_steps](auto cell, auto end, uint32_t steps) mutable {
            out = std::fill_n(out, end - cell, steps);
            return steps == limit;
        };
        return spread(start, note);
    }

    uint32_t nearest(gp_cell start) {
        uint32_t first = UINT32_MAX, last_steps = 0;
        spread(start, [&, is_pickup = pickups.data()](auto cell, auto end, uint32_t steps) {
            for (; cell < end; cell++)
                if (is_pickup[*cell]) first = std::min(first, *cell);
            last_steps = steps;
            return first != UINT32_MAX;
        });
        found = first;
        return first == UINT32_MAX ? UNREACHED : last_steps;
    }

    bool closest(const Query &query) {
        const uint32_t goal = found = index(query.goal);
        const uint8_t *at_goal = &states[goal], unreached = *at_goal;
        bool is_reached = false;
        const size_t count = spread(query.start, [&](auto, auto, auto) { return is_reached = *at_goal != unreached; });
        if (is_reached) return true;
        // With a multiplication in place of the division, the scan vectorises.
        const uint64_t reciprocal = (uint64_t{1} << 40) / stride + 1;
        uint64_t best = UINT64_MAX;
        for (size_t i = 0; i < count; i++) {
            const uint32_t cell = queue[i], row = cell * reciprocal >> 40;
            const uint32_t down = row - 1 - query.goal.row, right = cell - row * stride - 1 - query.goal.col;
            best = std::min(best, uint64_t{down * down + right * right} << 32 | cell);
        }
        found = best;
        return count;
    }

    uint64_t run(const Query &query, void *) override {
        if (task.call == Call::CellsWithin) return within(query.start);
        return task.call == Call::Nearest ? nearest(query.start) : closest(query);
    }

    uint64_t finish(uint64_t number, void *output) override {
        const auto cells = static_cast<gp_cell *>(output);
        if (task.call == Call::CellsWithin) {
            for (size_t i = 0; i < number; i++) cells[i] = cell_at(queue[i]);
            std::copy_n(distances.data(), number, steps_beside(cells));
        } else {
            *cells = cell_at(found);
        }
        return number;
    }
};

// The articulation points that lie between two cells, by a depth-first search with a stack of its own.
// Its root is the goal, so the way there is unwound from the start.
template <gp_moves moves> struct Tarjan : Padded {
    static constexpr uint32_t WAYS = moves & DIAGONALS ? 8 : 4, WALL = UINT32_MAX;
    struct Frame {
        uint32_t cell, low, way;
    };
    // When each cell was entered. The clock runs on, so earlier queries' cells count as unvisited.
    std::vector<uint32_t> entered = std::vector<uint32_t>(padded_area);
    std::vector<Frame> stack = std::vector<Frame>(area);
    uint32_t clock = WALL;
    using Padded::Padded;

    uint64_t run(const Query &query, void *output) override {
        if (clock >= WALL - area) {
            for (size_t cell = 0; cell < padded_area; cell++) entered[cell] = open[cell] ? 0 : WALL;
            clock = 0;
        }
        const uint32_t start = index(query.start), goal = index(query.goal), began = clock, down = stride;
        const uint32_t offsets[8] = {1, -1u, down, -down, down + 1, down - 1, 1 - down, -1 - down};
        uint32_t *__restrict time = entered.data(), *const first = static_cast<uint32_t *>(output), *out = first;
        // `on_route` is the top of the stack for the deepest cell that is known to lead to the start.
        Frame *const bottom = stack.data(), *top = bottom, *on_route = nullptr;
        uint32_t now = began, cell = goal, low = time[goal] = ++now, way = 0;
        if (start == goal) *out++ = start;
        while (start != goal) {
            while (way < WAYS) {
                const uint32_t next = cell + offsets[way++];
                if (time[next] > began) {
                    low = std::min(low, time[next]);
                    continue;
                }
                *top++ = {cell, low, way};
                cell = next, low = time[next] = ++now, way = 0;
                if (next == start) *out++ = start, on_route = top;
            }
            if (top == bottom) break;
            const Frame parent = *--top;
            if (on_route == top + 1) {
                on_route = top;
                if (low >= time[parent.cell]) *out++ = parent.cell;
                if (top == bottom) break;
            }
            cell = parent.cell, low = std::min(low, parent.low), way = parent.way;
        }
        clock = now;
        return out - first;
    }

    uint64_t finish(uint64_t count, void *output) override {
        const auto first = static_cast<const uint32_t *>(output);
        const std::vector<uint32_t> indices(first, first + count);
        for (size_t i = 0; i < count; i++) static_cast<gp_cell *>(output)[i] = cell_at(indices[i]);
        return count;
    }
};

template <gp_moves moves> using Branchy = StoppingBfs<moves, false>;
template <gp_moves moves> using BranchFree = StoppingBfs<moves, true>;

} // namespace

extern "C" Contender *stopping_bfs(const Task *task) {
    return for_moves<Branchy, GP_MOVES_FOUR, GP_MOVES_EIGHT, SLIPPING>(*task);
}
extern "C" Contender *branch_free_stopping_bfs(const Task *task) {
    return for_moves<BranchFree, GP_MOVES_FOUR, GP_MOVES_EIGHT, SLIPPING>(*task);
}
extern "C" Contender *tarjan(const Task *task) { return for_moves<Tarjan, GP_MOVES_FOUR, SLIPPING>(*task); }
