// Jump point search for eight-way routes that cut no corner, where a diagonal costs the root of two.
// Straight jumps scan a word of cells at a time, and a diagonal queues only the ends of the jumps that branch from it.
#include <cstdlib>

#include "contender.hpp"

namespace {

// Lines of one bit a cell, with walls all round.
class BitLines {
    static constexpr int MARGIN_BITS = 64;
    // A load from any bit holds this many cells whose neighbour behind is in it too.
    static constexpr int STRIDE = 56;
    const ptrdiff_t pitch;
    std::vector<uint8_t> bytes;

    size_t place(int line, int along) const { return (line + 1) * pitch * 8 + along + MARGIN_BITS; }

    static uint64_t load(const uint8_t *at) {
        uint64_t word;
        return memcpy(&word, at, sizeof word), word;
    }

  public:
    BitLines(size_t lines, size_t length) : pitch(length / 8 + 1), bytes((lines + 2) * pitch + 2 * MARGIN_BITS / 8) {}

    void set(int line, int along) { bytes[place(line, along) / 8] |= 1 << place(line, along) % 8; }
    bool is_open(int line, int along) const { return bytes[place(line, along) / 8] >> place(line, along) % 8 & 1; }

    struct Stop {
        int steps;
        bool is_open;
    };

    // The first cell past `along` that is a wall, or that has a wall's end beside it.
    template <int sign> Stop scan(int line, int along) const {
        const size_t first = place(line, along);
        const uint8_t *at = bytes.data() + first / 8 - (sign > 0 ? 0 : 7);
        const int shift = sign > 0 ? first % 8 : 7 - first % 8;
        auto toward_us = [](uint64_t word, int by) { return sign > 0 ? word >> by : word << by; };
        auto onward = [](uint64_t word) { return sign > 0 ? word << 1 : word >> 1; };
        uint64_t ahead = sign > 0 ? ~uint64_t{1} << shift : ~uint64_t{0} >> 1 >> shift;
        for (int steps = -shift;; steps += STRIDE, at += sign * STRIDE / 8, ahead = onward(~uint64_t{0})) {
            const uint64_t before = load(at - pitch), here = load(at), after = load(at + pitch);
            const uint64_t stops = (~here | (before & onward(~before)) | (after & onward(~after))) & ahead;
            if (!stops) continue;
            const int bit = sign > 0 ? __builtin_ctzll(stops) : __builtin_clzll(stops);
            return {steps + bit, (toward_us(here, bit) >> (sign > 0 ? 0 : 63) & 1) != 0};
        }
    }
};

struct JumpPoints : Contender {
    // Their ratio is the root of two to seven figures, and 32 bits hold a route of a million steps.
    static constexpr uint32_t STRAIGHT = 2378, DIAGONAL = 3363;

    struct Point {
        int16_t row, col;
        bool operator==(Point other) const { return row == other.row && col == other.col; }
    };
    struct Node {
        uint32_t query, cost;
        Point parent;
    };
    struct Entry {
        // The estimate of the whole route above that of the rest, so that ties go to the nearest.
        uint64_t priority;
        Point at;
        int8_t down, right;
    };
    struct Later {
        bool operator()(const Entry &a, const Entry &b) const { return a.priority > b.priority; }
    };

    BitLines by_row{rows, cols}, by_col{cols, rows};
    std::vector<Node> nodes = std::vector<Node>(area);
    std::vector<Entry> heap;
    std::vector<Point> corners;
    uint32_t query_count = 0;
    Point goal{}, parent{};

    explicit JumpPoints(const Task &task) : Contender(task) {
        if (std::max(rows, cols) > INT16_MAX) abort();
        each_cell([&](uint32_t row, uint32_t col) {
            if (is_open(row, col)) by_row.set(row, col), by_col.set(col, row);
        });
    }

    Node &node(Point at) { return nodes[size_t{cols} * at.row + at.col]; }

    void offer(int row, int col, uint32_t cost, int8_t down, int8_t right) {
        const Point at{int16_t(row), int16_t(col)};
        Node &known = node(at);
        if (known.query == query_count && known.cost <= cost) return;
        known = {query_count, cost, parent};
        const uint32_t tall = abs(row - goal.row), wide = abs(col - goal.col);
        const uint32_t rest = std::max(tall, wide) * STRAIGHT + std::min(tall, wide) * (DIAGONAL - STRAIGHT);
        heap.push_back({uint64_t{cost + rest} << 32 | rest, at, down, right});
        std::push_heap(heap.begin(), heap.end(), Later{});
    }

    // Returns whether the first step was open.
    template <int down, int right> bool jump_straight(int row, int col, uint32_t cost) {
        auto [steps, is_open] = down ? by_col.scan<down>(col, row) : by_row.scan<right>(row, col);
        const bool moved = steps > 1 || is_open;
        if (down ? col == goal.col : row == goal.row) {
            const int to_goal = down * (goal.row - row) + right * (goal.col - col);
            if (to_goal > 0 && to_goal < steps) steps = to_goal, is_open = true;
        }
        if (is_open) offer(row + down * steps, col + right * steps, cost + steps * STRAIGHT, down, right);
        return moved;
    }

    // Both cells beside the first step are open.
    template <int down, int right> void jump_diagonally(int row, int col, uint32_t cost) {
        while (by_row.is_open(row += down, col += right)) {
            cost += DIAGONAL;
            if (row == goal.row && col == goal.col) return offer(row, col, cost, 0, 0);
            const bool along_col = jump_straight<down, 0>(row, col, cost);
            if (!jump_straight<0, right>(row, col, cost) || !along_col) return;
        }
    }

    // A route that came straight need turn only where a wall beside it has just ended.
    template <int down, int right, int side> void turn(int row, int col, uint32_t cost, bool can_go_on) {
        constexpr int aside_down = down ? 0 : side, aside_right = down ? side : 0;
        const int side_row = row + aside_down, side_col = col + aside_right;
        if (!by_row.is_open(side_row, side_col) || by_row.is_open(side_row - down, side_col - right)) return;
        jump_straight<aside_down, aside_right>(row, col, cost);
        if (can_go_on) jump_diagonally<down + aside_down, right + aside_right>(row, col, cost);
    }

    template <int down, int right> void expand(int row, int col, uint32_t cost) {
        const bool can_go_on = jump_straight<down, right>(row, col, cost);
        turn<down, right, 1>(row, col, cost, can_go_on);
        turn<down, right, -1>(row, col, cost, can_go_on);
    }

    void expand_start(int row, int col) {
        const bool down = jump_straight<1, 0>(row, col, 0), up = jump_straight<-1, 0>(row, col, 0);
        const bool right = jump_straight<0, 1>(row, col, 0), left = jump_straight<0, -1>(row, col, 0);
        if (down && right) jump_diagonally<1, 1>(row, col, 0);
        if (down && left) jump_diagonally<1, -1>(row, col, 0);
        if (up && right) jump_diagonally<-1, 1>(row, col, 0);
        if (up && left) jump_diagonally<-1, -1>(row, col, 0);
    }

    uint64_t run(const Query &query, void *) override {
        const Point start{int16_t(query.start.row), int16_t(query.start.col)};
        goal = {int16_t(query.goal.row), int16_t(query.goal.col)};
        query_count++, heap.clear(), corners.clear();
        offer(start.row, start.col, 0, 0, 0);
        while (!heap.empty()) {
            std::pop_heap(heap.begin(), heap.end(), Later{});
            const auto [priority, at, down, right] = heap.back();
            heap.pop_back();
            const uint32_t cost = (priority >> 32) - uint32_t(priority);
            if (cost != node(at).cost) continue;
            if (at == goal) {
                for (corners.push_back(at); !(corners.back() == start);) corners.push_back(node(corners.back()).parent);
                break;
            }
            parent = at;
            if (down > 0) expand<1, 0>(at.row, at.col, cost);
            else if (down < 0) expand<-1, 0>(at.row, at.col, cost);
            else if (right > 0) expand<0, 1>(at.row, at.col, cost);
            else if (right < 0) expand<0, -1>(at.row, at.col, cost);
            else expand_start(at.row, at.col);
        }
        return corners.size();
    }

    // From each corner the route goes diagonally, and then straight to the next.
    uint64_t finish(uint64_t, void *output) override {
        if (corners.empty()) return 0;
        gp_cell *const first = static_cast<gp_cell *>(output), *next = first;
        Point at = corners.back();
        *next++ = {uint32_t(at.row), uint32_t(at.col)};
        for (auto corner = corners.rbegin(); corner != corners.rend(); corner++)
            while (!(at == *corner)) {
                at.row += (corner->row > at.row) - (corner->row < at.row);
                at.col += (corner->col > at.col) - (corner->col < at.col);
                *next++ = {uint32_t(at.row), uint32_t(at.col)};
            }
        return next - first;
    }
};

} // namespace

extern "C" Contender *jump_points(const Task *task) {
    return task->moves == GP_MOVES_EIGHT ? new JumpPoints(*task) : nullptr;
}
