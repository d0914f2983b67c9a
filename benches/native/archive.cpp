// gridpath as a C program calls it, linked from the archive that `make` leaves, or from a baseline.
#include <cstdio>
#include <cstdlib>

#include "contender.hpp"

namespace {

void require(gp_status status) {
    if (status == GP_OK) return;
    fprintf(stderr, "gridpath refused a call: %s\n", gp_status_string(status));
    exit(EXIT_FAILURE);
}

// Calls `function` with one more argument, its last, and returns what it wrote there.
template <class Result, class Function, class... Args> Result result_of(Function function, Args... args) {
    Result result;
    require(function(args..., &result));
    return result;
}

// The archive is asked, since a baseline's sizes may differ from the header's.
size_t scratch_len(const Task &task) {
    const Call call = task.call;
    const uint32_t rows = task.grid.rows, cols = task.grid.cols;
    if (call >= Call::FromBarriers) return 0;
    if (call <= Call::TopStream) return gp_top_count_scratch(cols);
    if (call == Call::Paths || call == Call::PathsMod) return gp_count_paths_scratch(cols);
    if (call == Call::PathsLimbs || call == Call::PathsDecimal) return gp_count_paths_exact_scratch(rows, cols);
    if (call >= Call::Nearest || task.grid.walls_len) return gp_scratch(rows, cols);
    if (call <= Call::IsReachable) return gp_reachable_scratch(rows, cols);
    if (call <= Call::Labels16) return gp_regions_scratch(rows, cols);
    return gp_search_scratch(rows, cols);
}

struct Archive : Contender {
    std::vector<uint8_t> workspace = std::vector<uint8_t>(scratch_len(task));
    const gp_grid layers[2] = {task.grid, task.second};
    const gp_cell middle = anchor();
    using Contender::Contender;

    uint32_t stream_rows(gp_cell start) {
        auto stream =
            result_of<gp_top_stream>(gp_top_stream_start, cols, start.col, workspace.data(), workspace.size());
        gp_grid row = task.grid;
        row.rows = 1;
        uint32_t count = 1;
        for (size_t index = start.row; index < rows && count; index++) {
            row.cells = static_cast<const uint8_t *>(task.grid.cells) + index * task.grid.row_stride;
            row.len = task.grid.len - index * task.grid.row_stride;
            count = result_of<uint32_t>(gp_top_stream_feed, &stream, &row);
        }
        return count;
    }

    uint64_t run(const Query &query, void *output) override {
        const gp_grid *grid = &task.grid;
        const gp_cell *start = &query.start, *goal = &query.goal;
        const auto [sources, count] = starts(query);
        const gp_moves moves = task.moves;
        const uint32_t row = start->row, col = start->col, limit = task.max_steps;
        void *scratch = workspace.data();
        const size_t len = workspace.size(), room = task.output_len;
        auto u8 = static_cast<uint8_t *>(output);
        auto u16 = static_cast<uint16_t *>(output);
        auto u32 = static_cast<uint32_t *>(output);
        auto cells = static_cast<gp_cell *>(output);

        switch (task.call) {
        case Call::TopCount:
            return result_of<uint32_t>(gp_reachable_top_count, grid, row, col, scratch, len);
        case Call::TopStream:
            return stream_rows(*start);
        case Call::ReachableCount:
            return result_of<size_t>(gp_reachable_count, grid, moves, sources, count, scratch, len);
        case Call::ReachableCells:
            return result_of<size_t>(gp_reachable_cells, grid, moves, sources, count, scratch, len, cells, area);
        case Call::ReachableMask:
            return result_of<size_t>(gp_reachable_mask, grid, moves, sources, count, scratch, len, u8, room);
        case Call::IsReachable:
            return result_of<uint32_t>(gp_is_reachable, grid, moves, start, goal, scratch, len);
        case Call::Paths: {
            uint64_t paths = UINT64_MAX;
            gp_status status = gp_count_paths(grid, row, col, scratch, len, &paths);
            if (status != GP_ERR_OVERFLOW) require(status);
            return paths;
        }
        case Call::PathsMod:
            return result_of<uint32_t>(gp_count_paths_mod, grid, row, col, task.modulus, scratch, len);
        case Call::PathsLimbs:
            return result_of<size_t>(gp_count_paths_limbs, grid, row, col, scratch, len, u32, room / 4);
        case Call::PathsDecimal:
            return result_of<size_t>(gp_count_paths_decimal, grid, row, col, scratch, len,
                                     static_cast<char *>(output), room);
        case Call::RegionCount:
            return result_of<uint32_t>(gp_region_count, grid, moves, scratch, len);
        case Call::Regions:
            return result_of<uint32_t>(gp_regions, grid, moves, scratch, len, static_cast<gp_region *>(output),
                                       room / sizeof(gp_region));
        case Call::Labels32:
            return result_of<uint32_t>(gp_label_regions, grid, moves, scratch, len, u32, area);
        case Call::Labels16:
            return result_of<uint32_t>(gp_label_regions_u16, grid, moves, scratch, len, u16, area);
        case Call::Distances32:
            require(gp_distances(grid, moves, sources, count, limit, scratch, len, u32, area));
            break;
        case Call::Distances16:
            require(gp_distances_u16(grid, moves, sources, count, limit, scratch, len, u16, area));
            break;
        case Call::Distances8:
            require(gp_distances_u8(grid, moves, sources, count, limit, scratch, len, u8, area));
            break;
        case Call::DistanceBetween:
            return result_of<uint32_t>(gp_distance_between, grid, moves, start, goal, limit, scratch, len);
        case Call::NextStep: {
            auto next = result_of<gp_cell>(gp_next_step, grid, moves, task.steps, area, goal);
            return task.steps[size_t{next.row} * cols + next.col];
        }
        case Call::ShortestPath:
            return result_of<size_t>(gp_shortest_path, grid, moves, start, goal, scratch, len, cells, area);
        case Call::Nearest:
            return result_of<uint32_t>(gp_nearest, grid, moves, start, &task.second, limit, scratch, len, cells);
        case Call::Closest:
            return result_of<uint32_t>(gp_closest_reachable, grid, moves, start, goal, scratch, len, cells);
        case Call::CellsWithin:
            return result_of<size_t>(gp_cells_within, grid, moves, sources, count, limit, scratch, len, cells,
                                     steps_beside(cells), capacity());
        case Call::Chokepoints:
            return result_of<size_t>(gp_chokepoints, grid, moves, start, goal, scratch, len, cells, area);
        case Call::FromBarriers:
            result_of<gp_grid>(gp_grid_from_barriers, rows, cols, task.barriers, task.barrier_count, output, room);
            break;
        case Call::FromLayers:
            result_of<gp_grid>(gp_grid_from_layers, layers, 2, output, room);
            break;
        case Call::ForFootprint:
            result_of<gp_grid>(gp_grid_for_footprint, grid, &task.second, &middle, output, room);
            break;
        }
        return 0;
    }
};

} // namespace

EXPORT_CONTENDER(archive, Archive)
