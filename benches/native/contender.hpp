// What the benchmark's Rust side and its native contenders agree on.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <vector>

#include "gridpath.h"

// The enums and structs mirror those of the same names in benches/harness/.
enum class Call : uint32_t {
    TopCount, TopStream,
    ReachableCount, ReachableCells, ReachableMask, IsReachable,
    Paths, PathsMod, PathsLimbs, PathsDecimal,
    RegionCount, Regions, Labels32, Labels16,
    Distances32, Distances16, Distances8, DistanceBetween, ShortestPath, NextStep,
    Nearest, Closest, CellsWithin, Chokepoints,
    FromBarriers, FromLayers, ForFootprint,
};

enum class Layout : uint32_t { Bytes, BitsLsb, BitsMsb, Ids16, Ids32, Field, ByColumn, Walled };

struct Query {
    gp_cell start, goal;
    uint32_t crowd_begin, crowd_len;
};

struct Task {
    gp_grid grid, second;
    Layout layout;
    Call call;
    gp_moves moves;
    uint32_t max_steps, modulus;
    const uint32_t *steps;
    const gp_cell *crowds, *barriers;
    size_t barrier_count, output_len;
};

struct Starts {
    const gp_cell *first;
    size_t count;
    const gp_cell *begin() const { return first; }
    const gp_cell *end() const { return first + count; }
};

constexpr uint32_t UNREACHED = UINT32_MAX;
constexpr gp_moves DIAGONALS = GP_MOVES_EIGHT - GP_MOVES_FOUR, SLIPPING = GP_MOVES_EIGHT | GP_CORNERS_IGNORE;

// In Layout::Walled an open cell's byte is its walls, and a blocked one's bars everything.
constexpr uint8_t SOLID = 255;

// Reads the targets of Call::Nearest.
struct Pickups {
    const uint8_t *bytes;
    size_t cols;
    uint8_t id;

    explicit Pickups(const gp_grid &grid)
        : bytes(static_cast<const uint8_t *>(grid.cells)), cols(grid.cols), id(grid.value) {}
    bool operator()(size_t row, size_t col) const { return bytes[row * cols + col] == id; }
};

// An answer is a number and, for some calls, the bytes that gridpath would write to `output`.
struct Contender {
    const Task task;
    const uint32_t rows, cols;
    const size_t area, mask_stride;

    explicit Contender(const Task &task)
        : task(task), rows(task.grid.rows), cols(task.grid.cols), area(size_t{rows} * cols),
          mask_stride((cols + 7) / 8) {}
    virtual ~Contender() = default;

    // Timed. May leave the answer in a format of the contender's own.
    virtual uint64_t run(const Query &query, void *output) = 0;
    // Not timed. Translates such an answer.
    virtual uint64_t finish(uint64_t number, void *) { return number; }

    Starts starts(const Query &query) const {
        return query.crowd_len ? Starts{task.crowds + query.crowd_begin, query.crowd_len} : Starts{&query.start, 1};
    }

    // For contenders that copy a byte grid into their own format before the clock starts.
    uint8_t byte(uint32_t row, uint32_t col) const {
        return static_cast<const uint8_t *>(task.grid.cells)[size_t{row} * cols + col];
    }
    bool is_open(uint32_t row, uint32_t col) const {
        return byte(row, col) != (task.layout == Layout::Walled ? SOLID : 0);
    }

    // The output of Call::CellsWithin has room for so many cells, and then for their steps.
    size_t capacity() const { return task.output_len / (sizeof(gp_cell) + sizeof(uint32_t)); }
    uint32_t *steps_beside(gp_cell *cells) const { return reinterpret_cast<uint32_t *>(cells + capacity()); }

    gp_cell anchor() const { return {(task.second.rows - 1) / 2, (task.second.cols - 1) / 2}; }

    template <class Visit> void each_cell(Visit visit) const {
        for (uint32_t row = 0; row < rows; row++)
            for (uint32_t col = 0; col < cols; col++) visit(row, col);
    }

    template <class Reached> uint64_t write_mask(void *output, Reached reached) const {
        auto mask = static_cast<uint8_t *>(memset(output, 0, rows * mask_stride));
        uint64_t count = 0;
        each_cell([&](uint32_t row, uint32_t col) {
            bool bit = reached(row, col);
            mask[row * mask_stride + col / 8] |= bit << col % 8;
            count += bit;
        });
        return count;
    }

    template <class Steps> uint64_t write_steps(void *output, Steps steps) const {
        auto next = static_cast<uint32_t *>(output);
        each_cell([&](uint32_t row, uint32_t col) { *next++ = steps(row, col); });
        return 0;
    }
};

// The algorithm compiled for the task's moves, or null if they are not among `sets`.
template <template <gp_moves> class Algorithm, gp_moves... sets> Contender *for_moves(const Task &task) {
    Contender *found = nullptr;
    ((found = task.moves == sets ? new Algorithm<sets>(task) : found), ...);
    return found;
}

// Exports the constructor that the Rust side looks up by name.
#define EXPORT_CONTENDER(name, ...) \
    extern "C" Contender *name(const Task *task) { return new __VA_ARGS__(*task); }
