// A plain queue BFS that reads the caller's layout in place, compiled for each layout and move set.
#include "layouts.hpp"

namespace {

// In the order of the GP_MOVE_* bits.
constexpr int ROW_STEP[8] = {0, 0, 1, -1, 1, -1, 1, -1};
constexpr int COL_STEP[8] = {1, -1, 0, 0, 1, -1, -1, 1};

template <Layout layout, gp_moves moves = GP_MOVES_FOUR, bool only_labels = false> struct Bfs : Contender {
    // 0 until a cell is queued, then one more than the direction that led to it.
    std::vector<uint8_t> arrivals = std::vector<uint8_t>(area);
    std::vector<gp_cell> queue = std::vector<gp_cell>(area);
    size_t queued = 0;
    using Contender::Contender;

    size_t index(gp_cell cell) const { return size_t{cell.row} * cols + cell.col; }

    static bool corner_allows(const Cells &cells, gp_cell a, gp_cell b) {
        if (a.row == b.row || a.col == b.col || moves & GP_CORNERS_IGNORE) return true;
        if (moves & GP_CORNERS_EITHER) return read<layout>(cells, a.row, b.col) || read<layout>(cells, b.row, a.col);
        return read<layout>(cells, a.row, b.col) && read<layout>(cells, b.row, a.col);
    }

    // Visits cells nearest first until `visit` returns true, and gives that cell's distance.
    template <class Visit> uint32_t spread(gp_cell start, Visit visit) {
        const Cells cells(task.grid);
        const uint32_t height = rows, width = cols, limit = task.max_steps;
        uint8_t *__restrict arrival = arrivals.data();
        gp_cell *head = queue.data(), *tail = head;
        if (read<layout>(cells, start.row, start.col)) {
            arrival[index(start)] = 1;
            *tail++ = start;
        }
        uint32_t steps = 0;
        for (gp_cell *level_end = tail; head < tail; head++) {
            if (head == level_end) steps++, level_end = tail;
            const gp_cell cell = *head;
            if (visit(cell, steps)) break;
            if (steps == limit) continue;
#pragma GCC unroll 8
            for (int way = 0; way < 8; way++) {
                const gp_cell next = {cell.row + ROW_STEP[way], cell.col + COL_STEP[way]};
                if (!(moves >> way & 1)) continue;
                if ((ROW_STEP[way] && next.row >= height) || (COL_STEP[way] && next.col >= width)) continue;
                uint8_t &mark = arrival[size_t{next.row} * width + next.col];
                if (mark || !read<layout>(cells, next.row, next.col) || !corner_allows(cells, cell, next)) continue;
                mark = way + 1;
                *tail++ = next;
            }
        }
        queued = tail - queue.data();
        return head < tail ? steps : UNREACHED;
    }

    template <class Visit> size_t fill(gp_cell start, Visit visit) {
        spread(start, [&](gp_cell cell, uint32_t steps) { return visit(cell, steps), false; });
        return queued;
    }

    size_t count(gp_cell start) {
        return fill(start, [](gp_cell, uint32_t) {});
    }

    uint32_t distance(const Query &query) {
        return spread(query.start, [goal = query.goal](gp_cell cell, uint32_t) {
            return cell.row == goal.row && cell.col == goal.col;
        });
    }

    bool reached_few() const { return queued < area / 32; }

    size_t list_cells(gp_cell start, gp_cell *out) {
        count(start);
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

    size_t mask(gp_cell start, void *output) {
        auto bits = static_cast<uint8_t *>(memset(output, 0, rows * mask_stride));
        return fill(start, [=, stride = mask_stride](gp_cell cell, uint32_t) {
            bits[cell.row * stride + cell.col / 8] |= 1 << cell.col % 8;
        });
    }

    template <class Steps> uint64_t distances(gp_cell start, void *output) {
        auto out = static_cast<Steps *>(memset(output, 0xff, area * sizeof(Steps)));
        const size_t width = cols;
        fill(start, [=](gp_cell cell, uint32_t steps) { out[cell.row * width + cell.col] = steps; });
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
                corner_allows(Cells(task.grid), from, next))
                return task.steps[index(next)];
        }
        return here;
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
            uint32_t size = fill(first, [&](gp_cell cell, uint32_t) {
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
            fill(first, [=](gp_cell cell, uint32_t) { out[cell.row * width + cell.col] = label; });
        });
    }

    uint64_t answer(const Query &query, void *output) {
        switch (task.call) {
        case Call::ReachableCount: return count(query.start);
        case Call::ReachableCells: return list_cells(query.start, static_cast<gp_cell *>(output));
        case Call::ReachableMask: return mask(query.start, output);
        case Call::IsReachable: return distance(query) != UNREACHED;
        case Call::RegionCount: return each_region([&](gp_cell first, uint32_t) { count(first); });
        case Call::Regions: return regions(static_cast<gp_region *>(output));
        case Call::Labels32: return labels<uint32_t>(output);
        case Call::Labels16: return labels<uint16_t>(output);
        case Call::Distances32: return distances<uint32_t>(query.start, output);
        case Call::Distances16: return distances<uint16_t>(query.start, output);
        case Call::Distances8: return distances<uint8_t>(query.start, output);
        case Call::DistanceBetween: return distance(query);
        case Call::ShortestPath: return route(query, static_cast<gp_cell *>(output));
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
        // Undoing only the marks it made lets a small search of a huge map cost little.
        if (reached_few())
            for (size_t i = 0; i < queued; i++) arrivals[index(queue[i])] = 0;
        else
            memset(arrivals.data(), 0, area);
        return number;
    }
};

template <Layout layout> using FourWayBfs = Bfs<layout>;
template <gp_moves moves> using ByteBfs = Bfs<Layout::Bytes, moves>;
template <gp_moves moves> using Labeller = Bfs<Layout::Bytes, moves, true>;

constexpr gp_moves ALONG_ROWS = GP_MOVE_NEXT_COL | GP_MOVE_PREV_COL, ALONG_COLS = GP_MOVES_FOUR - ALONG_ROWS;
constexpr gp_moves DIAGONALS = GP_MOVES_EIGHT - GP_MOVES_FOUR;
constexpr gp_moves ONE_DIAGONAL = GP_MOVE_NEXT_ROW_PREV_COL | GP_MOVE_PREV_ROW_NEXT_COL;

} // namespace

// Layouts and move sets vary one at a time, and odd sets only label, which keeps the build short.
extern "C" Contender *in_place_bfs(const Task *task) {
    if (task->moves == GP_MOVES_FOUR) return for_layout<FourWayBfs>(*task);
    if (task->layout != Layout::Bytes) return nullptr;
    Contender *usual = for_moves<ByteBfs, GP_MOVES_EIGHT, GP_MOVES_EIGHT | GP_CORNERS_EITHER,
                                 GP_MOVES_EIGHT | GP_CORNERS_IGNORE, GP_MOVES_FORWARD, GP_MOVES_RIGHT_DOWN>(*task);
    if (usual || task->call != Call::Labels32) return usual;
    return for_moves<Labeller, 0, ALONG_ROWS, ALONG_COLS, DIAGONALS, DIAGONALS | GP_CORNERS_IGNORE, ONE_DIAGONAL,
                     ONE_DIAGONAL | GP_CORNERS_IGNORE, ALONG_COLS | ONE_DIAGONAL,
                     GP_MOVES_FOUR | ONE_DIAGONAL | GP_CORNERS_IGNORE>(*task);
}
