// A plain queue BFS that reads the caller's layout in place, compiled for each layout and move set.
#include "layouts.hpp"

namespace {

template <Layout layout, gp_moves moves = GP_MOVES_FOUR, bool only_labels = false> struct Bfs : Contender {
    // 0 until a cell is queued, then one more than the direction that led to it.
    std::vector<uint8_t> arrivals = std::vector<uint8_t>(area);
    std::vector<gp_cell> queue = std::vector<gp_cell>(area);
    // For each cell of a route that chokepoints have not passed, its place in that route, from 1.
    std::vector<uint32_t> places = std::vector<uint32_t>(task.call == Call::Chokepoints ? area : 0);
    size_t queued = 0;
    using Contender::Contender;

    size_t index(gp_cell cell) const { return size_t{cell.row} * cols + cell.col; }

    // Whether a step from an open cell can be taken, to a cell inside the grid.
    [[gnu::always_inline]] static bool can_step(const Cells &cells, gp_cell from, int way) {
        const gp_cell to = {from.row + ROW_STEP[way], from.col + COL_STEP[way]};
        if (way < 4) return enters<layout>(cells, to.row, to.col, way);
        if (!read<layout>(cells, to.row, to.col)) return false;
        if (moves & GP_CORNERS_IGNORE) return true;
        const Way along = COL_STEP[way] > 0 ? NEXT_COL : PREV_COL, across = ROW_STEP[way] > 0 ? NEXT_ROW : PREV_ROW;
        auto goes_round = [&](gp_cell via, Way first, Way second) {
            return enters<layout>(cells, via.row, via.col, first) &&
                   (layout != Layout::Walled || enters<layout>(cells, to.row, to.col, second));
        };
        const bool by_row = goes_round({from.row, to.col}, along, across);
        // One way round settles it if it is open and enough, or shut and needed.
        return by_row == bool(moves & GP_CORNERS_EITHER) ? by_row : goes_round({to.row, from.col}, across, along);
    }

    // The end of the queue, with copies of what a step reads, which then stay in registers.
    struct Front {
        const Cells cells;
        const uint32_t height, width;
        uint8_t *__restrict const arrival;
        gp_cell *tail;

        void push(gp_cell cell, int way = 0) {
            arrival[size_t{cell.row} * width + cell.col] = way + 1;
            *tail++ = cell;
        }

        // Calls `visit` for each step to an unmarked cell.
        template <bool two_way = false, class Visit> [[gnu::always_inline]] void each_step(gp_cell cell, Visit visit) {
#pragma GCC unroll 8
            for (int way = 0; way < 8; way++) {
                const gp_cell next = {cell.row + ROW_STEP[way], cell.col + COL_STEP[way]};
                if (!(moves >> way & 1)) continue;
                if ((ROW_STEP[way] && next.row >= height) || (COL_STEP[way] && next.col >= width)) continue;
                if (arrival[size_t{next.row} * width + next.col] || !can_step(cells, cell, way)) continue;
                if (!two_way || can_step(cells, next, way ^ 1)) visit(next, way);
            }
        }
    };

    Front empty_front() { return {Cells(task.grid), rows, cols, arrivals.data(), queue.data()}; }

    static Starts only(const gp_cell &start) { return {&start, 1}; }

    // Visits cells nearest first until `visit` returns true, and gives that cell's distance.
    template <bool two_way = false, class Visit> uint32_t spread(Starts starts, Visit visit) {
        const uint32_t limit = task.max_steps;
        Front front = empty_front();
        gp_cell *head = front.tail;
        for (gp_cell start : starts)
            if (read<layout>(front.cells, start.row, start.col) && !front.arrival[index(start)]) front.push(start);
        uint32_t steps = 0;
        for (gp_cell *level_end = front.tail; head < front.tail; head++) {
            if (head == level_end) steps++, level_end = front.tail;
            const gp_cell cell = *head;
            if (visit(cell, steps)) break;
            if (steps == limit) continue;
            front.template each_step<two_way>(cell, [&](gp_cell next, int way) { front.push(next, way); });
        }
        queued = front.tail - queue.data();
        return head < front.tail ? steps : UNREACHED;
    }

    template <bool two_way = false, class Visit> size_t fill(Starts starts, Visit visit) {
        spread<two_way>(starts, [&](gp_cell cell, uint32_t steps) { return visit(cell, steps), false; });
        return queued;
    }

    template <class Visit> size_t fill_region(gp_cell first, Visit visit) {
        return fill<layout == Layout::Walled>(only(first), visit);
    }

    static constexpr auto ignore = [](gp_cell, uint32_t) {};

    uint32_t distance(const Query &query) {
        return spread(only(query.start), [goal = query.goal](gp_cell cell, uint32_t) {
            return cell.row == goal.row && cell.col == goal.col;
        });
    }

    bool reached_few() const { return queued < area / 32; }

    // Undoing only the marks it made lets a small search of a huge map cost little.
    void forget() {
        if (reached_few())
            for (size_t i = 0; i < queued; i++) arrivals[index(queue[i])] = 0;
        else
            memset(arrivals.data(), 0, area);
    }

    size_t list_cells(Starts starts, gp_cell *out) {
        fill(starts, ignore);
        if (reached_few()) {
            std::copy_n(queue.data(), queued, out);
            std::sort(out, out + queued, [&](gp_cell a, gp_cell b) { return index(a) < index(b); });
        } else {
            each_cell([&](uint32_t row, uint32_t col) {
                *out = {row, col};
                out += arrivals[index({row, col})] != 0;
            });
        }
        return queued;
    }

    size_t mask(Starts starts, void *output) {
        auto bits = static_cast<uint8_t *>(memset(output, 0, rows * mask_stride));
        return fill(starts, [=, stride = mask_stride](gp_cell cell, uint32_t) {
            bits[cell.row * stride + cell.col / 8] |= 1 << cell.col % 8;
        });
    }

    template <class Steps> uint64_t distances(Starts starts, void *output) {
        auto out = static_cast<Steps *>(memset(output, 0xff, area * sizeof(Steps)));
        const size_t width = cols;
        fill(starts, [=](gp_cell cell, uint32_t steps) { out[cell.row * width + cell.col] = steps; });
        return 0;
    }

    size_t route(const Query &query, gp_cell *out) {
        const uint32_t len = distance(query) + 1;
        gp_cell cell = query.goal;
        for (uint32_t i = len; i--;) {
            out[i] = cell;
            int way = arrivals[index(cell)] - 1;
            cell = {cell.row - ROW_STEP[way], cell.col - COL_STEP[way]};
        }
        return len;
    }

    uint32_t next_step(gp_cell from) const {
        const uint32_t here = task.steps[index(from)];
        if (here == 0 || here == UNREACHED) return here;
        for (int way = 0; way < 8; way++) {
            const gp_cell next = {from.row - ROW_STEP[way], from.col - COL_STEP[way]};
            if (moves >> way & 1 && next.row < rows && next.col < cols && task.steps[index(next)] == here - 1 &&
                can_step(Cells(task.grid), next, way))
                return task.steps[index(next)];
        }
        return here;
    }

    uint32_t nearest(gp_cell start, gp_cell *out) {
        uint32_t least = UNREACHED;
        spread(only(start), [&, is_pickup = Pickups(task.second)](gp_cell cell, uint32_t steps) {
            if (steps > least) return true;
            if (is_pickup(cell.row, cell.col) && (steps < least || index(cell) < index(*out)))
                *out = cell, least = steps;
            return false;
        });
        return least;
    }

    bool closest(const Query &query, gp_cell *out) {
        const gp_cell goal = *out = query.goal;
        if (distance(query) != UNREACHED) return true;
        std::pair<int64_t, size_t> best = {INT64_MAX, 0};
        for (size_t i = 0; i < queued; i++) {
            const int64_t down = int64_t{queue[i].row} - goal.row, right = int64_t{queue[i].col} - goal.col;
            const std::pair found = {down * down + right * right, index(queue[i])};
            if (found < best) best = found, *out = queue[i];
        }
        return queued;
    }

    size_t within(Starts starts, gp_cell *out) {
        uint32_t *out_steps = steps_beside(out);
        return fill(starts, [&](gp_cell cell, uint32_t steps) { *out++ = cell, *out_steps++ = steps; });
    }

    // Floods off one route from each of its cells. Unlike Tarjan's search, that holds for one-way moves.
    size_t chokepoints(const Query &query, gp_cell *out) {
        const size_t len = route(query, out);
        forget();
        for (size_t i = 0; i < len; i++) places[index(out[i])] = i + 1;
        Front front = empty_front();
        const gp_cell *head = front.tail;
        size_t count = 0, farthest = 1;
        for (size_t i = 0; i < len; i++) {
            if (farthest == i + 1) out[count++] = out[i];
            places[index(out[i])] = 0;
            for (front.push(out[i]); head < front.tail && farthest < len; head++)
                front.each_step(*head, [&](gp_cell next, int) {
                    const size_t place = places[index(next)];
                    place ? void(farthest = std::max(farthest, place)) : front.push(next);
                });
        }
        queued = front.tail - queue.data();
        return count;
    }

    // Calls `flood` with the first cell and the label of each region.
    template <class Flood> uint32_t each_region(Flood flood) {
        const Cells cells(task.grid);
        uint32_t label = 0;
        each_cell([&](uint32_t row, uint32_t col) {
            if (read<layout>(cells, row, col) > arrivals[index({row, col})]) flood(gp_cell{row, col}, ++label);
        });
        queued = area;
        return label;
    }

    uint32_t regions(gp_region *out) {
        return each_region([&](gp_cell first, uint32_t) {
            gp_cell min = first, max = first;
            uint32_t size = fill_region(first, [&](gp_cell cell, uint32_t) {
                min.col = std::min(min.col, cell.col);
                max = {std::max(max.row, cell.row), std::max(max.col, cell.col)};
            });
            *out++ = {first, min, max, size};
        });
    }

    template <class Label> uint32_t labels(void *output) {
        auto out = static_cast<Label *>(memset(output, 0, area * sizeof(Label)));
        const size_t width = cols;
        return each_region([&](gp_cell first, uint32_t label) {
            fill_region(first, [=](gp_cell cell, uint32_t) { out[cell.row * width + cell.col] = label; });
        });
    }

    uint64_t answer(const Query &query, void *output) {
        const auto cells = static_cast<gp_cell *>(output);
        switch (task.call) {
        case Call::ReachableCount: return fill(starts(query), ignore);
        case Call::ReachableCells: return list_cells(starts(query), cells);
        case Call::ReachableMask: return mask(starts(query), output);
        case Call::IsReachable: return distance(query) != UNREACHED;
        case Call::RegionCount: return each_region([&](gp_cell first, uint32_t) { fill_region(first, ignore); });
        case Call::Regions: return regions(static_cast<gp_region *>(output));
        case Call::Labels32: return labels<uint32_t>(output);
        case Call::Labels16: return labels<uint16_t>(output);
        case Call::Distances32: return distances<uint32_t>(starts(query), output);
        case Call::Distances16: return distances<uint16_t>(starts(query), output);
        case Call::Distances8: return distances<uint8_t>(starts(query), output);
        case Call::DistanceBetween: return distance(query);
        case Call::ShortestPath: return route(query, cells);
        case Call::Nearest: return nearest(query.start, cells);
        case Call::Closest: return closest(query, cells);
        case Call::CellsWithin: return within(starts(query), cells);
        case Call::Chokepoints: return chokepoints(query, cells);
        default: abort();
        }
    }

    uint64_t run(const Query &query, void *output) override {
        if (task.call == Call::NextStep) return next_step(query.goal);
        uint64_t number;
        if constexpr (only_labels)
            number = labels<uint32_t>(output);
        else
            number = answer(query, output);
        forget();
        return number;
    }
};

template <Layout layout> using FourWayBfs = Bfs<layout>;
template <gp_moves moves> using ByteBfs = Bfs<Layout::Bytes, moves>;
template <gp_moves moves> using WalledBfs = Bfs<Layout::Walled, moves>;
template <gp_moves moves> using Labeller = Bfs<Layout::Bytes, moves, true>;

constexpr gp_moves ALONG_ROWS = GP_MOVE_NEXT_COL | GP_MOVE_PREV_COL, ALONG_COLS = GP_MOVES_FOUR - ALONG_ROWS;
constexpr gp_moves ONE_DIAGONAL = GP_MOVE_NEXT_ROW_PREV_COL | GP_MOVE_PREV_ROW_NEXT_COL;

} // namespace

// Layouts and move sets vary one at a time, and odd sets only label, which keeps the build short.
extern "C" Contender *in_place_bfs(const Task *task) {
    // Four ways pass through every cell that a diagonal needs beside it.
    if (task->moves == GP_MOVES_FOUR || (task->call == Call::Chokepoints && (task->moves & SLIPPING) == GP_MOVES_EIGHT))
        return for_layout<FourWayBfs>(*task);
    if (task->layout == Layout::Walled) return for_moves<WalledBfs, GP_MOVES_EIGHT>(*task);
    if (task->layout != Layout::Bytes) return nullptr;
    Contender *usual = for_moves<ByteBfs, GP_MOVES_EIGHT, GP_MOVES_EIGHT | GP_CORNERS_EITHER, SLIPPING,
                                 GP_MOVES_FORWARD, GP_MOVES_RIGHT_DOWN>(*task);
    if (usual || task->call != Call::Labels32) return usual;
    return for_moves<Labeller, 0, ALONG_ROWS, ALONG_COLS, DIAGONALS, DIAGONALS | GP_CORNERS_IGNORE, ONE_DIAGONAL,
                     ONE_DIAGONAL | GP_CORNERS_IGNORE, ALONG_COLS | ONE_DIAGONAL,
                     GP_MOVES_FOUR | ONE_DIAGONAL | GP_CORNERS_IGNORE>(*task);
}
