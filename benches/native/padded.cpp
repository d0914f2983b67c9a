// Floods, distances and routes on padded copies.
#include "padded.hpp"

namespace {

template <gp_moves moves, bool branch_free> struct PaddedBfs : Padded {
    std::vector<uint8_t> states = open;
    std::vector<uint32_t> queue = std::vector<uint32_t>(area + 1), distances = std::vector<uint32_t>(padded_area);

    explicit PaddedBfs(const Task &task) : Padded(task) {
        for (uint8_t &cell : open) cell *= Front<moves, branch_free>::FRESH;
    }

    template <bool with_distances> void spread(Starts starts) {
        uint32_t *__restrict distance = distances.data(), *head = queue.data();
        Front<moves, branch_free> front{states.data(), head, stride};
        memcpy(front.state, open.data(), padded_area);
        if (with_distances) memset(distance, 0xff, padded_area * sizeof *distance);
        for (gp_cell start : starts) front.push(index(start));
        for (uint32_t steps = 0; head < front.tail; steps++)
            for (uint32_t *end = front.tail; head < (with_distances || branch_free ? end : front.tail); head++) {
                const size_t cell = *head;
                if (with_distances) distance[cell] = steps;
                front.step_from(cell);
            }
    }

    uint64_t run(const Query &query, void *) override {
        task.call == Call::ReachableMask ? spread<false>(starts(query)) : spread<true>(starts(query));
        return 0;
    }

    uint64_t finish(uint64_t, void *output) override {
        if (task.call == Call::ReachableMask)
            return write_mask(output, [&](uint32_t row, uint32_t col) {
                return open[index({row, col})] != states[index({row, col})];
            });
        return write_steps(output, [&](uint32_t row, uint32_t col) { return distances[index({row, col})]; });
    }
};

// A wall costs 0, and each query counts up from a base below every cost of the queries before it.
// So one comparison rejects walls and settled cells, and nothing is cleared between queries.
struct Router : Padded {
    std::vector<uint32_t> costs = std::vector<uint32_t>(padded_area);
    uint32_t base = 0;
    using Padded::Padded;

    void begin(uint32_t start) {
        if (base < area + 2) {
            base = UINT32_MAX;
            for (size_t cell = 0; cell < padded_area; cell++) costs[cell] = open[cell] ? base : 0;
        }
        costs[start] = base -= area;
    }

    template <bool diagonals = false> uint64_t trace(uint32_t goal, void *output) const {
        auto route = static_cast<uint32_t *>(output);
        const uint32_t len = costs[goal] - base + 1;
        for (uint32_t cell = goal, i = len; i--;) {
            route[i] = cell;
            if (!i) break;
            const uint32_t nearer = base + i - 1;
            if (diagonals && costs[cell + 1] != nearer && costs[cell - 1] != nearer &&
                costs[cell + stride] != nearer && costs[cell - stride] != nearer) {
                auto leads_back = [&](uint32_t down, uint32_t right) {
                    return costs[cell + down + right] == nearer && costs[cell + down] && costs[cell + right];
                };
                cell += leads_back(stride, 1)    ? stride + 1
                        : leads_back(stride, -1) ? stride - 1
                        : leads_back(-stride, 1) ? -stride + 1
                                                 : -stride - 1;
                continue;
            }
            cell = costs[cell + 1] == nearer        ? cell + 1
                   : costs[cell - 1] == nearer      ? cell - 1
                   : costs[cell + stride] == nearer ? cell + stride
                                                    : cell - stride;
        }
        return len;
    }
};

template <gp_moves moves> struct GoalBfs : Router {
    static constexpr bool diagonals = moves == GP_MOVES_EIGHT;
    std::vector<uint32_t> queue = std::vector<uint32_t>(area);
    using Router::Router;

    uint64_t run(const Query &query, void *output) override {
        const size_t goal = index(query.goal), down = stride;
        uint32_t *cost = costs.data(), *head = queue.data(), *tail = head;
        begin(*tail++ = index(query.start));
        for (; head < tail; head++) {
            const size_t cell = *head;
            if (cell == goal) return trace<diagonals>(goal, output);
            auto push = [&, next_cost = cost[cell] + 1](size_t next) {
                if (cost[next] > next_cost) cost[next] = next_cost, *tail++ = next;
            };
            push(cell + 1), push(cell - 1), push(cell + down), push(cell - down);
            if (!diagonals) continue;
            for (size_t beside : {cell + down, cell - down}) {
                if (!cost[beside]) continue;
                if (cost[cell + 1]) push(beside + 1);
                if (cost[cell - 1]) push(beside - 1);
            }
        }
        return 0;
    }
};

// With unit steps and the Manhattan estimate, a step keeps a node's priority or raises it by two.
// Two stacks are therefore a whole priority queue, and they break ties toward the newest node.
struct AStar : Router {
    struct Node {
        uint32_t cell, col;
    };
    std::vector<Node> stacks = std::vector<Node>(4 * area);
    using Router::Router;

    uint64_t run(const Query &query, void *output) override {
        const uint32_t goal = index(query.goal), goal_col = query.goal.col, down = stride;
        const uint32_t goal_row_begin = goal - goal_col, goal_row_end = goal_row_begin + cols;
        uint32_t *cost = costs.data();
        Node *now = stacks.data(), *now_top = now, *later = now + 2 * area, *later_top = later;
        *now_top++ = {index(query.start), query.start.col};
        begin(now->cell);
        for (; now_top > now; std::swap(now, later), std::swap(now_top, later_top))
            while (now_top > now) {
                const auto [cell, col] = *--now_top;
                if (cell == goal) return trace(goal, output);
                auto push = [&, next_cost = cost[cell] + 1](Node next, bool toward_goal) {
                    if (cost[next.cell] <= next_cost) return;
                    cost[next.cell] = next_cost;
                    *(toward_goal ? now_top : later_top)++ = next;
                };
                push({cell + down, col}, cell < goal_row_begin);
                push({cell - down, col}, cell >= goal_row_end);
                push({cell + 1, col + 1}, col < goal_col);
                push({cell - 1, col - 1}, col > goal_col);
            }
        return 0;
    }
};

template <gp_moves moves> using BranchyBfs = PaddedBfs<moves, false>;
template <gp_moves moves> using BranchFreeBfs = PaddedBfs<moves, true>;

} // namespace

extern "C" Contender *padded_bfs(const Task *task) {
    return for_moves<BranchyBfs, GP_MOVES_FOUR, GP_MOVES_EIGHT, GP_MOVES_FORWARD>(*task);
}
extern "C" Contender *branch_free_bfs(const Task *task) {
    return for_moves<BranchFreeBfs, GP_MOVES_FOUR, GP_MOVES_EIGHT, GP_MOVES_FORWARD>(*task);
}
extern "C" Contender *goal_bfs(const Task *task) { return for_moves<GoalBfs, GP_MOVES_FOUR, GP_MOVES_EIGHT>(*task); }
extern "C" Contender *a_star(const Task *task) { return task->moves == GP_MOVES_FOUR ? new AStar(*task) : nullptr; }
