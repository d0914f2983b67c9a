/*
 * gridpath answers questions about tile grids. MIT OR Apache-2.0.
 * Generated from src/ffi by `make header`; make changes there.
 *
 * Rules for every call:
 * - Cells are (row, col), from zero. A side has up to 2^24 cells, and a grid fewer than 2^32.
 * - The grid is read where it lies and never written. Nothing is allocated.
 * - Scratch may be uninitialised and at any address. GP_SCRATCH is enough for every call but the
 *   exact path counts. On a grid without walls, so is the smaller macro that a call names. The
 *   macros are at the end of this file.
 * - A buffer's pointer may be null if its length is 0. Scratch and outputs overlap nothing else.
 * - Outputs are written only on success, unless a call says otherwise. GP_ERR_OUTPUT_TOO_SMALL sets
 *   the call's count to the capacity needed, so a null output with capacity 0 asks for that.
 * - A blocked start reaches nothing, and nor does any start on a grid with no cells: both are a
 *   success with a count of 0.
 * - Every question obeys a grid's walls. A step is barred if either of its cells bars it.
 * - Answers are the same on every CPU. Calls with different scratch may run on different threads.
 */

#ifndef GRIDPATH_H
#define GRIDPATH_H

#include <stddef.h>
#include <stdint.h>

#define GP_VERSION_MAJOR 0
#define GP_VERSION_MINOR 2
#define GP_VERSION_PATCH 0
#define GP_VERSION (GP_VERSION_MAJOR * 10000 + GP_VERSION_MINOR * 100 + GP_VERSION_PATCH)

/* An entry of a table of walls is any of these or-ed with any GP_WALL_ values. Each bars leaving a
 * tile, or entering it, by the straight `moves`, which are named by the direction of travel. */
#define GP_NO_EXIT(moves) ((moves) & 15)
#define GP_NO_ENTRY(moves) (((moves) & 15) << 4)

#ifdef __cplusplus
extern "C" {
#endif

#define GP_FORMAT_U8 0                /* A byte a cell. The default. */
#define GP_FORMAT_U16 1               /* 16 bits a cell: native byte order, any alignment. */
#define GP_FORMAT_U32 2               /* 32 bits a cell, likewise. */
#define GP_FORMAT_BITS_LSB 3          /* A bit a cell, lowest first. Rows start on a byte. */
#define GP_FORMAT_BITS_MSB 4          /* A bit a cell, highest first. Likewise. */

#define GP_OPEN_NONZERO 0             /* Open when the cell is not zero. The default. */
#define GP_OPEN_ZERO 1                /* Open when the cell is zero. */
#define GP_OPEN_EQUAL 2               /* Open when the cell equals `value`. */
#define GP_OPEN_NOT_EQUAL 3           /* Open unless the cell equals `value`. */
#define GP_OPEN_IN_SET 4              /* Open when `cell < set_len && set[cell]`. */
#define GP_OPEN_NOT_IN_SET 5          /* Open unless `cell < set_len && set[cell]`. */
#define GP_OPEN_ALWAYS 6              /* Always open, for a maze of walls alone. */
#define GP_OPEN_BETWEEN 7             /* Open from `value` to `last`, both included. */

#define GP_WALL_NEXT_COL 33           /* Bars crossing that side of a tile, either way. */
#define GP_WALL_PREV_COL 18           /* Likewise. */
#define GP_WALL_NEXT_ROW 132          /* Likewise. */
#define GP_WALL_PREV_ROW 72           /* Likewise. */

#define GP_CPU_PORTABLE 0             /* Plain integers. */
#define GP_CPU_SSE2 1                 /* SSE2. */
#define GP_CPU_AVX2 2                 /* AVX2, and the rest of x86-64-v3. */
#define GP_CPU_AVX512 3               /* AVX-512, as on Ice Lake and Zen 4. */
#define GP_CPU_NEON 4                 /* NEON, on AArch64. */
#define GP_CPU_SIMD128 5              /* WebAssembly's SIMD. */

/* GP_OK, or one of the GP_ERR_ values. */
typedef int32_t gp_status;

/* A view of cells where they lie. With zeros after `cols`, it is packed bytes, open when not zero.
 * Rules and tables see a cell after `mask`; GP_OPEN_EQUAL and _NOT_EQUAL mask `value` too. These are
 * bad arguments: strides that make cells share bytes, a field that the rule does not use but is not
 * zero, and a mask that puts every id but 0 past a table's end. */
typedef struct {
    const void *cells;   /* Cell (0, 0). Bytes between cells are never read. */
    size_t len;          /* Bytes readable from `cells`. The last row need not be padded. */
    uint32_t rows;       /* The number of rows. */
    uint32_t cols;       /* The number of columns. */
    size_t row_stride;   /* Bytes from one row to the next, or 0 for no padding. */
    size_t cell_stride;  /* Bytes from one column to the next, or 0 for packed, and for bits. */
    uint32_t format;     /* A GP_FORMAT_ value. */
    uint32_t open_when;  /* A GP_OPEN_ value. */
    uint32_t value;      /* What cells are compared with. It must fit in one, signed or not. */
    uint32_t mask;       /* The bits of a cell that count. 0 stands for all. */
    const uint8_t *set;  /* A table indexed by tile id, not a list of ids. */
    size_t set_len;      /* The length of that table. */
    uint32_t last;       /* The end of a range. The range is signed if `value` is negative. */
    const uint8_t *walls; /* A table indexed by tile id, of GP_WALL_ and GP_NO_ values. */
    size_t walls_len;    /* The length of that table. Ids past it bar nothing. */
} gp_grid;

/* A position, counted from zero. */
typedef struct {
    uint32_t row;        /* The row. */
    uint32_t col;        /* The column. */
} gp_cell;

/* Any GP_MOVE_ values or-ed together, with any of the flags and at most one GP_CORNERS_ value.
 * With none, a diagonal step needs both of the cells beside it to be open. */
typedef uint32_t gp_moves;

/* A level that arrives a row at a time. Only the library writes these fields. A copy of the
 * struct shares its scratch, so once either has been fed the other is a bad argument. */
typedef struct {
    void *state;         /* The part of the scratch that holds the latest row. */
    uint32_t cols;       /* The width of the level. */
    uint32_t count;      /* The count for the latest row. */
    uint32_t stamp;      /* Which state of the scratch this stands for. */
} gp_top_stream;

/* A set of open cells that all reach each other. */
typedef struct {
    gp_cell first;       /* Its first cell in row-major order. */
    gp_cell min;         /* The lowest row and the lowest column that it has. */
    gp_cell max;         /* The highest row and the highest column that it has. */
    uint32_t size;       /* How many cells it has. */
} gp_region;

#define GP_OK 0                       /* The call succeeded. */

#define GP_ERR_NULL_POINTER 1         /* A pointer is null, and its length is not 0. */
#define GP_ERR_BAD_ARGUMENT 2         /* A value is unusable, or a pointer is misaligned. */
#define GP_ERR_OUT_OF_BOUNDS 3        /* A start, goal or barrier lies outside the grid. */
#define GP_ERR_GRID_TOO_SHORT 4       /* The grid's `len` ends before its last cell does. */
#define GP_ERR_SCRATCH_TOO_SMALL 5    /* The scratch is shorter than its macro gives. */
#define GP_ERR_OUTPUT_TOO_SMALL 6     /* The answer does not fit in the output. */
#define GP_ERR_OVERFLOW 7             /* A count, label or distance does not fit in its type. */
#define GP_ERR_TOO_LARGE 8            /* A size is past the limits, or past size_t. */

#define GP_MOVE_NEXT_COL 1            /* To (row, col + 1). */
#define GP_MOVE_PREV_COL 2            /* To (row, col - 1). */
#define GP_MOVE_NEXT_ROW 4            /* To (row + 1, col). */
#define GP_MOVE_PREV_ROW 8            /* To (row - 1, col). */
#define GP_MOVE_NEXT_ROW_NEXT_COL 16  /* To (row + 1, col + 1). */
#define GP_MOVE_PREV_ROW_PREV_COL 32  /* To (row - 1, col - 1). */
#define GP_MOVE_NEXT_ROW_PREV_COL 64  /* To (row + 1, col - 1). */
#define GP_MOVE_PREV_ROW_NEXT_COL 128 /* To (row - 1, col + 1). */

#define GP_MOVES_FOUR 15              /* Along rows and columns, both ways. */
#define GP_MOVES_EIGHT 255            /* In every direction. */
#define GP_MOVES_FORWARD 7            /* Sideways or to the next row, as the top count goes. */
#define GP_MOVES_RIGHT_DOWN 5         /* To the next column or row, as the path counts go. */
#define GP_MOVES_BACKWARD 1024        /* A flag that only gp_moves_reversed need set. */

#define GP_CORNERS_EITHER 256         /* A diagonal step needs only one open cell beside it. */
#define GP_CORNERS_IGNORE 512         /* A diagonal step slips past blocked cells and thin walls. */

#define GP_ENDS_OPEN 2048             /* A flag: starts, goal and targets count as open. */

/* Names the cause of a status, for any integer. The text is static. */
const char *gp_status_string(gp_status status);

/* The GP_VERSION that the library was built with, to compare with the header's. */
uint32_t gp_version(void);

/* A view of packed bytes. Set its other fields afterwards for any other layout. */
gp_grid gp_grid_bytes(const void *cells,
                      size_t len,
                      uint32_t rows,
                      uint32_t cols,
                      uint32_t open_when,
                      uint32_t value);

/* Builds a grid that is open but for `barriers`, which may repeat. The grid points into `storage`,
 * which needs GP_MASK_BYTES: with less, the status is GP_ERR_OUTPUT_TOO_SMALL. */
gp_status gp_grid_from_barriers(uint32_t rows,
                                uint32_t cols,
                                const gp_cell *barriers,
                                size_t barrier_count,
                                void *storage,
                                size_t storage_len,
                                gp_grid *out_grid);

/* Builds, likewise, a grid that is open where every layer is. The layers have one size, any layouts
 * and no walls. One alone converts a grid to bits, for a caller with many questions. */
gp_status gp_grid_from_layers(const gp_grid *layers,
                              size_t layer_count,
                              void *storage,
                              size_t storage_len,
                              gp_grid *out_grid);

/* Builds, likewise, the grid for a large unit. A cell is open if, with the footprint's `anchor` on it,
 * each open cell of the footprint lies on an open cell of `grid`. Beyond the edge is blocked.
 * Neither grid may have walls. */
gp_status gp_grid_for_footprint(const gp_grid *grid,
                                const gp_grid *footprint,
                                const gp_cell *anchor,
                                void *storage,
                                size_t storage_len,
                                gp_grid *out_grid);

/* Gives 1 if `cell` is open, or else 0. */
gp_status gp_is_open(const gp_grid *grid, const gp_cell *cell, uint32_t *out_open);

/* Every step turned round, with GP_MOVES_BACKWARD toggled. Searching with it finds the cells that can
 * reach a start. */
gp_moves gp_moves_reversed(gp_moves moves);

/* Counts the cells of the last row that steps sideways and to the next row reach from the start.
 * The level can be beaten unless the count is 0. Scratch: GP_TOP_COUNT_SCRATCH. */
gp_status gp_reachable_top_count(const gp_grid *grid,
                                 uint32_t start_row,
                                 uint32_t start_col,
                                 void *scratch,
                                 size_t scratch_len,
                                 uint32_t *out_count);

/* Begins a top count whose start is in the first row to be fed. The stream keeps its state in the
 * scratch, so leave that alone between feeds. Scratch: GP_TOP_COUNT_SCRATCH. */
gp_status gp_top_stream_start(uint32_t cols,
                              uint32_t start_col,
                              void *scratch,
                              size_t scratch_len,
                              gp_top_stream *out_stream);

/* Takes the next rows, any number of them and as wide as the stream, and counts the reached cells
 * of the latest row so far. */
gp_status gp_top_stream_feed(gp_top_stream *stream, const gp_grid *rows, uint32_t *out_count);

/* Sets a bit for each reached cell of the latest row, in GP_MASK_BYTES(1, cols) of `out_mask`. There
 * are none before the first row. */
gp_status gp_top_stream_mask(const gp_top_stream *stream,
                             uint8_t *out_mask,
                             size_t mask_len);

/* Makes an independent stream in other scratch, so that a generator can try rows and go back.
 * Scratch: GP_TOP_COUNT_SCRATCH. */
gp_status gp_top_stream_copy(const gp_top_stream *stream,
                             void *scratch,
                             size_t scratch_len,
                             gp_top_stream *out_stream);

/* Counts the cells that `moves` reach from any of `starts`, the open starts included.
 * Scratch, for this call and the next three: GP_REACHABLE_SCRATCH. */
gp_status gp_reachable_count(const gp_grid *grid,
                             gp_moves moves,
                             const gp_cell *starts,
                             size_t start_count,
                             void *scratch,
                             size_t scratch_len,
                             size_t *out_count);

/* Lists those cells, in row-major order. */
gp_status gp_reachable_cells(const gp_grid *grid,
                             gp_moves moves,
                             const gp_cell *starts,
                             size_t start_count,
                             void *scratch,
                             size_t scratch_len,
                             gp_cell *out_cells,
                             size_t capacity,
                             size_t *out_count);

/* Counts those cells and sets a bit for each, in GP_MASK_BYTES of `out_mask`: lowest bit first,
 * (cols + 7) / 8 bytes a row. The mask is itself a grid, of GP_FORMAT_BITS_LSB. */
gp_status gp_reachable_mask(const gp_grid *grid,
                            gp_moves moves,
                            const gp_cell *starts,
                            size_t start_count,
                            void *scratch,
                            size_t scratch_len,
                            uint8_t *out_mask,
                            size_t mask_len,
                            size_t *out_count);

/* Gives 1 if `moves` lead from `start` to `goal`, or else 0. It stops as soon as it knows. */
gp_status gp_is_reachable(const gp_grid *grid,
                          gp_moves moves,
                          const gp_cell *start,
                          const gp_cell *goal,
                          void *scratch,
                          size_t scratch_len,
                          uint32_t *out_reachable);

/* Gives the reachable cell that is nearest to `goal` in a straight line, or the first in row-major order
 * of a tie. If the start reaches nothing, `out_found` is 0 and no cell is written. Under
 * GP_ENDS_OPEN it may be the blocked goal itself. Scratch: GP_SCRATCH. */
gp_status gp_closest_reachable(const gp_grid *grid,
                               gp_moves moves,
                               const gp_cell *start,
                               const gp_cell *goal,
                               void *scratch,
                               size_t scratch_len,
                               gp_cell *out_cell,
                               uint32_t *out_found);

/* Counts the paths from the start to the last cell of the last row, by steps to the next column or
 * the next row. GP_ERR_OVERFLOW only if the answer itself does not fit.
 * Scratch, for this call and the next: GP_COUNT_PATHS_SCRATCH. */
gp_status gp_count_paths(const gp_grid *grid,
                         uint32_t start_row,
                         uint32_t start_col,
                         void *scratch,
                         size_t scratch_len,
                         uint64_t *out_count);

/* That count modulo `modulus`, which may be anything but 0. */
gp_status gp_count_paths_mod(const gp_grid *grid,
                             uint32_t start_row,
                             uint32_t start_col,
                             uint32_t modulus,
                             void *scratch,
                             size_t scratch_len,
                             uint32_t *out_count);

/* That count at any size, in base 2^32, least significant limb first. Zero has no limbs.
 * Scratch, for this call and the next: GP_COUNT_PATHS_EXACT_SCRATCH. */
gp_status gp_count_paths_limbs(const gp_grid *grid,
                               uint32_t start_row,
                               uint32_t start_col,
                               void *scratch,
                               size_t scratch_len,
                               uint32_t *out_limbs,
                               size_t capacity,
                               size_t *out_len);

/* That count at any size, as decimal text with a NUL. `out_len` leaves the NUL out on success, and
 * takes it in when it reports the capacity needed. */
gp_status gp_count_paths_decimal(const gp_grid *grid,
                                 uint32_t start_row,
                                 uint32_t start_col,
                                 void *scratch,
                                 size_t scratch_len,
                                 char *out_text,
                                 size_t capacity,
                                 size_t *out_len);

/* Counts the regions. For this call and the next three, `moves` must have the opposite of each
 * direction, a step counts if it can be taken both ways, and the scratch is GP_REGIONS_SCRATCH. */
gp_status gp_region_count(const gp_grid *grid,
                          gp_moves moves,
                          void *scratch,
                          size_t scratch_len,
                          uint32_t *out_count);

/* Lists the regions, in row-major order of their first cells. */
gp_status gp_regions(const gp_grid *grid,
                     gp_moves moves,
                     void *scratch,
                     size_t scratch_len,
                     gp_region *out_regions,
                     size_t capacity,
                     uint32_t *out_count);

/* Counts the regions and writes rows * cols labels, in row-major order: 0 for a blocked cell, or
 * else its region's place in that list, from 1. */
gp_status gp_label_regions(const gp_grid *grid,
                           gp_moves moves,
                           void *scratch,
                           size_t scratch_len,
                           uint32_t *out_labels,
                           size_t capacity,
                           uint32_t *out_count);

/* The same in 16 bits. GP_ERR_OVERFLOW, for more than 65535 regions, shows midway and leaves the
 * labels partly written. */
gp_status gp_label_regions_u16(const gp_grid *grid,
                               gp_moves moves,
                               void *scratch,
                               size_t scratch_len,
                               uint16_t *out_labels,
                               size_t capacity,
                               uint32_t *out_count);

/* Writes rows * cols values, in row-major order: each cell's steps from the nearest of `starts`.
 * Every move is one step. Cells that are blocked, cut off or past `max_steps` get all bits set; a
 * `max_steps` of UINT32_MAX is no limit.
 * Scratch, for this call and the next four: GP_SEARCH_SCRATCH. */
gp_status gp_distances(const gp_grid *grid,
                       gp_moves moves,
                       const gp_cell *starts,
                       size_t start_count,
                       uint32_t max_steps,
                       void *scratch,
                       size_t scratch_len,
                       uint32_t *out_steps,
                       size_t capacity);

/* The same in 16 bits. GP_ERR_OVERFLOW, for a distance past 65534 that is within `max_steps`,
 * shows midway and leaves the steps partly written. */
gp_status gp_distances_u16(const gp_grid *grid,
                           gp_moves moves,
                           const gp_cell *starts,
                           size_t start_count,
                           uint32_t max_steps,
                           void *scratch,
                           size_t scratch_len,
                           uint16_t *out_steps,
                           size_t capacity);

/* The same in 8 bits, with GP_ERR_OVERFLOW likewise past 254. */
gp_status gp_distances_u8(const gp_grid *grid,
                          gp_moves moves,
                          const gp_cell *starts,
                          size_t start_count,
                          uint32_t max_steps,
                          void *scratch,
                          size_t scratch_len,
                          uint8_t *out_steps,
                          size_t capacity);

/* Gives the fewest steps from `start` to `goal`, or all bits set if `max_steps` will not do. Its
 * time is set by that limit, not by the grid. */
gp_status gp_distance_between(const gp_grid *grid,
                              gp_moves moves,
                              const gp_cell *start,
                              const gp_cell *goal,
                              uint32_t max_steps,
                              void *scratch,
                              size_t scratch_len,
                              uint32_t *out_steps);

/* Lists a route with the fewest steps, both ends included, the same one on every platform. It takes few
 * diagonals, and a straight line where that is clear. No route is a success with a count of 0. */
gp_status gp_shortest_path(const gp_grid *grid,
                           gp_moves moves,
                           const gp_cell *start,
                           const gp_cell *goal,
                           void *scratch,
                           size_t scratch_len,
                           gp_cell *out_cells,
                           size_t capacity,
                           size_t *out_count);

/* Gives the neighbour of `from` that is one step nearer to a start, by the `steps` that
 * gp_distances wrote under the same `moves`. `grid` may block more cells by now, such as other
 * units; under GP_ENDS_OPEN a blocked start can still be stepped to. With no such step open, at a
 * start or at an unreached cell it gives `from`, which may be `out_cell` too. It goes against the
 * moves: to chase by one-way moves or over one-way tiles, reverse them for both calls.
 * GP_ERR_BAD_ARGUMENT if `steps` is too short, or gives a reached cell no nearer neighbour. */
gp_status gp_next_step(const gp_grid *grid,
                       gp_moves moves,
                       const uint32_t *steps,
                       size_t steps_len,
                       const gp_cell *from,
                       gp_cell *out_cell);

/* The same, by 16-bit steps. */
gp_status gp_next_step_u16(const gp_grid *grid,
                           gp_moves moves,
                           const uint16_t *steps,
                           size_t steps_len,
                           const gp_cell *from,
                           gp_cell *out_cell);

/* The same, by 8-bit steps. */
gp_status gp_next_step_u8(const gp_grid *grid,
                          gp_moves moves,
                          const uint8_t *steps,
                          size_t steps_len,
                          const gp_cell *from,
                          gp_cell *out_cell);

/* Gives the target that is fewest steps from `start`, or the first in row-major order of a tie. The
 * targets are the open cells of a view of the same size, whose walls play no part. With none within
 * `max_steps`, the steps have all bits set and no cell is written.
 * Scratch, for this call and the next two: GP_SCRATCH. */
gp_status gp_nearest(const gp_grid *grid,
                     gp_moves moves,
                     const gp_cell *start,
                     const gp_grid *targets,
                     uint32_t max_steps,
                     void *scratch,
                     size_t scratch_len,
                     gp_cell *out_cell,
                     uint32_t *out_steps);

/* Lists the cells within `max_steps` of any of `starts`, nearer ones first, with each one's steps unless
 * `out_steps` is null. For n steps from one start, a capacity of 2n(n + 1) + 1 always does, or
 * 4n(n + 1) + 1 with diagonals. With less, the call takes two passes. */
gp_status gp_cells_within(const gp_grid *grid,
                          gp_moves moves,
                          const gp_cell *starts,
                          size_t start_count,
                          uint32_t max_steps,
                          void *scratch,
                          size_t scratch_len,
                          gp_cell *out_cells,
                          uint32_t *out_steps,
                          size_t capacity,
                          size_t *out_count);

/* Lists each cell whose blocking would leave no route, from `start` to `goal`, both included. A count of
 * 0 means that there is no route. Unless corners are ignored, a diagonal without both of the straight
 * moves beside it is a bad argument. */
gp_status gp_chokepoints(const gp_grid *grid,
                         gp_moves moves,
                         const gp_cell *start,
                         const gp_cell *goal,
                         void *scratch,
                         size_t scratch_len,
                         gp_cell *out_cells,
                         size_t capacity,
                         size_t *out_count);

/* GP_SCRATCH as a function. */
size_t gp_scratch(uint32_t rows, uint32_t cols);

/* GP_TOP_COUNT_SCRATCH as a function. */
size_t gp_top_count_scratch(uint32_t cols);

/* GP_REACHABLE_SCRATCH as a function. */
size_t gp_reachable_scratch(uint32_t rows, uint32_t cols);

/* GP_COUNT_PATHS_SCRATCH as a function. */
size_t gp_count_paths_scratch(uint32_t cols);

/* GP_COUNT_PATHS_EXACT_SCRATCH as a function. */
size_t gp_count_paths_exact_scratch(uint32_t rows, uint32_t cols);

/* GP_REGIONS_SCRATCH as a function. */
size_t gp_regions_scratch(uint32_t rows, uint32_t cols);

/* GP_SEARCH_SCRATCH as a function. */
size_t gp_search_scratch(uint32_t rows, uint32_t cols);

/* GP_MASK_BYTES as a function. */
size_t gp_mask_bytes(uint32_t rows, uint32_t cols);

/* The GP_CPU_ level in use: the best that the CPU has, unless another was set. */
uint32_t gp_cpu_level(void);

/* Makes the whole process use a level, to test it or to keep wide vectors off. Every level gives
 * the same answers. GP_ERR_BAD_ARGUMENT if this CPU does not have it. */
gp_status gp_set_cpu_level(uint32_t level);

#ifdef __cplusplus
}
#endif

/*
 * Sizes in bytes, as constant expressions. Each gives (size_t)-1 for a grid past the limits or a
 * size past size_t. They evaluate their arguments more than once; the functions of the same names
 * do not.
 */
#define GP_SCRATCH(rows, cols) \
    GP_SIZE_(rows, cols, GP_MAX_(GP_AREA_(rows, cols) + GP_MAX_(GP_SEARCH_(rows, cols), GP_WALLED_(rows, cols)), \
                                 GP_MAX_(GP_FLOOD_(rows, cols, 56, 100) + 320, GP_COUNT_(cols))))
#define GP_TOP_COUNT_SCRATCH(cols) \
    GP_SIZE_(1, cols, (GP_PER_(cols, 64) <= 1 ? GP_PER_(cols, 64) * 32 : GP_PER_(cols, 512) * 256) + 40)
#define GP_REACHABLE_SCRATCH(rows, cols) GP_SIZE_(rows, cols, GP_FLOOD_(rows, cols, 16, 76) + 104)
#define GP_COUNT_PATHS_SCRATCH(cols) GP_SIZE_(1, cols, GP_COUNT_(cols))
#define GP_COUNT_PATHS_EXACT_SCRATCH(rows, cols) \
    GP_SIZE_(rows, cols, (GP_MIN_(GP_U_(rows) + GP_U_(cols), GP_MIN_(rows, cols) * 25) / 48 + 1) \
                             * (GP_PER_(cols, 16) * 128 + 544) + 96)
#define GP_REGIONS_SCRATCH(rows, cols) GP_SIZE_(rows, cols, GP_FLOOD_(rows, cols, 25, 100) + 320)
#define GP_SEARCH_SCRATCH(rows, cols) GP_SIZE_(rows, cols, GP_SEARCH_(rows, cols))
#define GP_MASK_BYTES(rows, cols) GP_SIZE_(rows, cols, GP_U_(rows) * GP_PER_(cols, 8))

/* Parts of the macros above, not for use. */
#ifdef __cplusplus
#define GP_AS_(type, n) static_cast<type>(n)
#else
#define GP_AS_(type, n) ((type)(n))
#endif
#define GP_U_(n) GP_AS_(uint64_t, n)
#define GP_PER_(n, group) ((GP_U_(n) + ((group) - 1)) / (group))
#define GP_MIN_(a, b) (GP_U_(a) + 1 <= GP_U_(b) ? GP_U_(a) : GP_U_(b) + 0)
#define GP_MAX_(a, b) ((a) + 1 > (b) ? (a) + 0 : (b))
#define GP_FLOOD_(rows, cols, row, block) \
    (GP_PER_(cols, 64) * (GP_U_(rows) * (row) + GP_PER_(rows, 32) * (block)))
#define GP_COUNT_(cols) (GP_PER_(GP_U_(cols) + 4, 16) * 256)
#define GP_AREA_(rows, cols) (GP_U_(rows) * GP_U_(cols))
#define GP_WALLED_(rows, cols) (GP_AREA_(rows, cols) + (GP_U_(rows) + GP_U_(cols) - 2 * GP_MIN_(rows, cols)) * 4)
#define GP_CELLS_(rows, cols) GP_MAX_(GP_AREA_(rows, cols), GP_PER_(rows, 16) * GP_PER_(cols, 16) * 160)
#define GP_SEARCH_(rows, cols) \
    (GP_CELLS_(rows, cols) < 1664 ? GP_CELLS_(rows, cols) * 2 + 768 : GP_MAX_(GP_CELLS_(rows, cols), 4096))
#define GP_FITS_(side) (GP_U_(side) >> 24 == 0 || GP_U_(side) - 0x1000000 == 0)
#define GP_SIZE_(rows, cols, bytes) \
    (GP_FITS_(rows) && GP_FITS_(cols) \
             && GP_AREA_(rows, cols) >> 32 == 0 \
             && (bytes) <= GP_U_(GP_AS_(size_t, -1) - 1) \
         ? GP_AS_(size_t, bytes) : GP_AS_(size_t, -1))

#endif
