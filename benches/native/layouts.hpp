// Readers of one cell, each as a program that owns that layout would write it.
#pragma once

#include "contender.hpp"

struct Cells {
    const uint8_t *bytes, *set;
    size_t row_stride, cell_stride;

    explicit Cells(const gp_grid &grid)
        : bytes(static_cast<const uint8_t *>(grid.cells)), set(grid.set), row_stride(grid.row_stride),
          cell_stride(grid.cell_stride) {}

    template <class T> T at(size_t row, size_t index) const {
        return reinterpret_cast<const T *>(bytes + row * row_stride)[index];
    }
};

// Returns 0 or 1.
template <Layout layout> uint8_t read(const Cells &cells, size_t row, size_t col) {
    switch (layout) {
    case Layout::Bytes: return cells.at<uint8_t>(row, col);
    case Layout::BitsLsb: return cells.at<uint8_t>(row, col / 8) >> col % 8 & 1;
    case Layout::BitsMsb: return cells.at<uint8_t>(row, col / 8) >> (7 - col % 8) & 1;
    case Layout::Ids16: return cells.set[cells.at<uint16_t>(row, col)];
    case Layout::Ids32: return cells.set[cells.at<uint32_t>(row, col) & 0x0fffffff];
    case Layout::Field: return cells.at<uint8_t>(row, col * 8) == 0;
    case Layout::ByColumn: return cells.bytes[col * cells.cell_stride + row];
    case Layout::Walled: return cells.at<uint8_t>(row, col) != SOLID;
    }
}

// In the order of the GP_MOVE_* bits.
enum Way { NEXT_COL, PREV_COL, NEXT_ROW, PREV_ROW };
constexpr int ROW_STEP[8] = {0, 0, 1, -1, 1, -1, 1, -1};
constexpr int COL_STEP[8] = {1, -1, 0, 0, 1, -1, -1, 1};

// Whether a straight step lands on this cell, from one inside the grid. Returns 0 or 1.
template <Layout layout> uint8_t enters(const Cells &cells, size_t row, size_t col, int way) {
    if (layout != Layout::Walled) return read<layout>(cells, row, col);
    const uint8_t from = cells.at<uint8_t>(row - ROW_STEP[way], col - COL_STEP[way]);
    return ~(from | cells.at<uint8_t>(row, col) >> 4) >> way & 1;
}

template <template <Layout> class Algorithm> Contender *for_layout(const Task &task) {
    switch (task.layout) {
    case Layout::Bytes: return new Algorithm<Layout::Bytes>(task);
    case Layout::BitsLsb: return new Algorithm<Layout::BitsLsb>(task);
    case Layout::BitsMsb: return new Algorithm<Layout::BitsMsb>(task);
    case Layout::Ids16: return new Algorithm<Layout::Ids16>(task);
    case Layout::Ids32: return new Algorithm<Layout::Ids32>(task);
    case Layout::Field: return new Algorithm<Layout::Field>(task);
    case Layout::ByColumn: return new Algorithm<Layout::ByColumn>(task);
    case Layout::Walled: return new Algorithm<Layout::Walled>(task);
    }
    return nullptr;
}
