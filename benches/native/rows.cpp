// Plain algorithms that pass over the grid row by row, in place, and stop at a row that nothing reaches.
#include <gmp.h>

#include <numeric>

#include "layouts.hpp"

namespace {

// Whether no thin wall bars the straight step to this cell, from one that may lie outside the grid.
template <Layout layout> bool is_unbarred(const Contender &grid, const Cells &cells, size_t row, size_t col, Way way) {
    if (layout != Layout::Walled || row - ROW_STEP[way] >= grid.rows || col - COL_STEP[way] >= grid.cols) return true;
    return enters<layout>(cells, row, col, way);
}

template <Layout layout> struct RowSweep : Contender {
    // Updating one array of bytes in place stalls on its own stores, and takes up to twice as long.
    std::vector<uint32_t> state = std::vector<uint32_t>(2 * cols);
    using Contender::Contender;

    uint64_t run(const Query &query, void *) override {
        const Cells cells(task.grid);
        const size_t width = cols;
        uint32_t *__restrict reached = state.data(), *__restrict onward = reached + width;
        std::fill_n(reached, width, 0);
        reached[query.start.col] = 1;
        for (size_t row = query.start.row; row < rows; row++) {
            uint32_t carry = 0, any = 0;
            auto over = [&](uint32_t is_reached, size_t col, Way way) {
                return is_unbarred<layout>(*this, cells, row, col, way) ? is_reached : 0;
            };
            for (size_t col = 0; col < width; col++) {
                const uint32_t above = row == query.start.row ? reached[col] : over(reached[col], col, NEXT_ROW);
                onward[col] = carry = (over(carry, col, NEXT_COL) | above) & read<layout>(cells, row, col);
            }
            for (size_t col = width; col--;) {
                reached[col] = carry = (over(carry, col, PREV_COL) | onward[col]) & read<layout>(cells, row, col);
                any |= carry;
            }
            if (!any) return 0;
        }
        return std::accumulate(reached, reached + width, 0u);
    }
};

template <Layout layout> struct RowDp : Contender {
    std::vector<uint64_t> state = std::vector<uint64_t>(cols);
    using Contender::Contender;

    template <class Add> uint64_t count(gp_cell start, Add add) {
        const Cells cells(task.grid);
        const size_t width = cols;
        uint64_t *__restrict paths = state.data();
        std::fill_n(paths, width, 0);
        paths[start.col] = 1;
        for (size_t row = start.row; row < rows; row++) {
            uint64_t left = 0, any = 0;
            for (size_t col = start.col; col < width; col++) {
                if (!is_unbarred<layout>(*this, cells, row, col, NEXT_COL)) left = 0;
                if (row != start.row && !is_unbarred<layout>(*this, cells, row, col, NEXT_ROW)) paths[col] = 0;
                paths[col] = left = add(left, paths[col]) & -uint64_t{read<layout>(cells, row, col)};
                any |= left;
            }
            if (!any) return 0;
        }
        return paths[width - 1];
    }

    uint64_t run(const Query &query, void *) override {
        if (task.call == Call::Paths)
            return count(query.start, [](uint64_t left, uint64_t above) {
                uint64_t sum = left + above;
                return sum | -uint64_t{sum < left};
            });
        return count(query.start, [modulus = uint64_t{task.modulus}](uint64_t left, uint64_t above) {
            return std::min(left + above, left + above - modulus);
        });
    }
};

// Uses GMP's low-level functions on one flat array, which spares it mpz's bookkeeping.
template <Layout layout> struct GmpDp : Contender {
    // An odd stride keeps neighbouring numbers in different cache sets.
    const size_t stride = ((rows + cols) / GMP_NUMB_BITS + 2) | 1;
    std::vector<mp_limb_t> limbs = std::vector<mp_limb_t>(cols * stride);
    std::vector<mp_size_t> sizes = std::vector<mp_size_t>(cols);
    using Contender::Contender;

    mp_size_t add_left(size_t col) {
        mp_limb_t *sum = &limbs[col * stride], *left = sum - stride;
        mp_size_t size = sizes[col], left_size = sizes[col - 1];
        if (!left_size) return size;
        mp_limb_t carry = size >= left_size ? mpn_add(sum, sum, size, left, left_size)
                                            : mpn_add(sum, left, left_size, sum, size);
        size = std::max(size, left_size);
        sum[size] = carry;
        return size + carry;
    }

    uint64_t run(const Query &query, void *output) override {
        const Cells cells(task.grid);
        const size_t first = query.start.col;
        std::fill(sizes.begin(), sizes.end(), 0);
        limbs[first * stride] = sizes[first] = 1;
        mp_size_t any = 1;
        for (size_t row = query.start.row; row < rows && any; row++) {
            any = 0;
            for (size_t col = first; col < cols; col++) {
                const bool is_open = read<layout>(cells, row, col);
                if (!is_open || (row != query.start.row && !is_unbarred<layout>(*this, cells, row, col, NEXT_ROW)))
                    sizes[col] = 0;
                if (is_open && col != first && is_unbarred<layout>(*this, cells, row, col, NEXT_COL))
                    sizes[col] = add_left(col);
                any |= sizes[col];
            }
        }
        mpz_t count;
        mpz_roinit_n(count, &limbs[(cols - 1) * stride], sizes.back());
        if (task.call == Call::PathsDecimal) return strlen(mpz_get_str(static_cast<char *>(output), 10, count));
        size_t len;
        mpz_export(output, &len, -1, sizeof(uint32_t), 0, 0, count);
        return len;
    }
};

// Not an algorithm: the time it takes to read the grid at all.
struct Memchr : Contender {
    using Contender::Contender;
    uint64_t run(const Query &, void *) override { return memchr(task.grid.cells, 0xff, task.grid.len) != nullptr; }
};

struct BitSetter : Contender {
    using Contender::Contender;
    uint64_t run(const Query &, void *output) override {
        uint8_t *__restrict mask = static_cast<uint8_t *>(memset(output, 0, rows * mask_stride));
        for (size_t i = 0; i < task.barrier_count; i++) {
            gp_cell cell = task.barriers[i];
            if (cell.row >= rows || cell.col >= cols) return 1;
            mask[cell.row * mask_stride + cell.col / 8] |= 1 << cell.col % 8;
        }
        return 0;
    }
};

// Builds a grid of bytes, in loops that vectorise where the layout allows.
template <Layout layout> struct ByteLoops : Contender {
    std::vector<uint8_t> bytes = std::vector<uint8_t>(area);
    using Contender::Contender;

    void merge_layers(size_t row, uint8_t *__restrict out) const {
        const Cells first(task.grid), second(task.second);
        for (size_t col = 0, width = cols; col < width; col++)
            out[col] = read<layout>(first, row, col) & read<layout>(second, row, col);
    }

    void fit_footprint(size_t row, uint8_t *__restrict out) const {
        const Cells cells(task.grid), footprint(task.second);
        const ptrdiff_t width = cols;
        memset(out, 1, width);
        for (size_t i = 0; i < task.second.rows; i++)
            for (size_t j = 0; j < task.second.cols; j++) {
                if (!footprint.at<uint8_t>(i, j)) continue;
                const size_t under = row + i - anchor().row;
                const ptrdiff_t shift = j - anchor().col, begin = std::clamp(-shift, {}, width);
                const ptrdiff_t end = under < rows ? std::clamp(width - shift, begin, width) : begin;
                std::fill(out, out + begin, 0), std::fill(out + end, out + width, 0);
                for (ptrdiff_t col = begin; col < end; col++) out[col] &= read<layout>(cells, under, col + shift);
            }
    }

    uint64_t run(const Query &, void *) override {
        for (size_t row = 0; row < rows; row++)
            task.call == Call::FromLayers ? merge_layers(row, &bytes[row * cols])
                                          : fit_footprint(row, &bytes[row * cols]);
        return 0;
    }

    uint64_t finish(uint64_t, void *output) override {
        write_mask(output, [&](size_t row, size_t col) { return bytes[row * cols + col]; });
        return 0;
    }
};

} // namespace

extern "C" Contender *row_sweep(const Task *task) { return for_layout<RowSweep>(*task); }
extern "C" Contender *row_dp(const Task *task) { return for_layout<RowDp>(*task); }
extern "C" Contender *gmp_dp(const Task *task) { return for_layout<GmpDp>(*task); }
extern "C" Contender *byte_loops(const Task *task) { return for_layout<ByteLoops>(*task); }
EXPORT_CONTENDER(memchr_scan, Memchr)
EXPORT_CONTENDER(bit_setter, BitSetter)
