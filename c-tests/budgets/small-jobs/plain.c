#include "plain.h"

/* With these inlined, the side, the layout and the moves are constants in each search. */
#define INLINE __attribute__((always_inline)) static inline

typedef struct {
    const void *cells;
    CellLayout layout;
    uint32_t side;
} Screen;

Steps plain_steps;
uint16_t plain_route[MAX_AREA];
static uint16_t queue[MAX_AREA], stacks[3][MAX_AREA];
/* All false between searches. */
static bool is_seen[MAX_AREA];

INLINE bool is_open(Screen screen, uint32_t cell) {
    const uint16_t *entries = screen.cells;
    const uint8_t *bytes = screen.cells;
    switch (screen.layout) {
    case SCREEN_ENTRIES: return !is_solid[entries[cell] % TILE_IDS];
    case BYTES: return bytes[cell];
    default: return bytes[cell / 8] >> cell % 8 & 1;
    }
}

INLINE bool is_pickup(Screen screen, uint32_t cell) {
    const uint16_t *entries = screen.cells;
    const uint8_t *bytes = screen.cells;
    switch (screen.layout) {
    case SCREEN_ENTRIES: return entries[cell] % TILE_IDS == PICKUP;
    case BYTES: return bytes[cell] == PICKUP;
    default: return is_open(screen, screen.side * screen.side + cell);
    }
}

INLINE void clear_steps(uint32_t side) {
#ifdef __wasm__
    __builtin_memset(&plain_steps, 0xFF, side * side * sizeof(uint16_t));
#else
    /* newlib-nano's memset goes a byte at a time. */
    for (uint32_t *word = plain_steps.words; word != plain_steps.words + side * side / 2; word += 8)
        word[0] = word[1] = word[2] = word[3] = word[4] = word[5] = word[6] = word[7] = UINT32_MAX;
#endif
}

/* Runs VISIT(rows down, columns right) for each step from `cell` to an open cell that is WANTED. */
#define EACH_STEP(WANTED, VISIT)                                                              \
    do {                                                                                      \
        const bool has_right = cell % side != side - 1, has_left = cell % side != 0;          \
        const bool has_down = cell < side * (side - 1), has_up = cell >= side;                \
        if (!eight) {                                                                         \
            if (has_right && WANTED(cell + 1) && is_open(screen, cell + 1)) VISIT(0, 1);      \
            if (has_left && WANTED(cell - 1) && is_open(screen, cell - 1)) VISIT(0, -1);      \
            if (has_down && WANTED(cell + side) && is_open(screen, cell + side)) VISIT(1, 0); \
            if (has_up && WANTED(cell - side) && is_open(screen, cell - side)) VISIT(-1, 0);  \
            break;                                                                            \
        }                                                                                     \
        const bool right = has_right && is_open(screen, cell + 1);                            \
        const bool left = has_left && is_open(screen, cell - 1);                              \
        if (right && WANTED(cell + 1)) VISIT(0, 1);                                           \
        if (left && WANTED(cell - 1)) VISIT(0, -1);                                           \
        if (has_down && is_open(screen, cell + side)) EACH_STEP_TO_ROW(WANTED, VISIT, 1);     \
        if (has_up && is_open(screen, cell - side)) EACH_STEP_TO_ROW(WANTED, VISIT, -1);      \
    } while (0)

#define EACH_STEP_TO_ROW(WANTED, VISIT, down)                                           \
    do {                                                                                \
        const uint32_t beside = cell + down * side;                                     \
        if (WANTED(beside)) VISIT(down, 0);                                             \
        if (right && WANTED(beside + 1) && is_open(screen, beside + 1)) VISIT(down, 1); \
        if (left && WANTED(beside - 1) && is_open(screen, beside - 1)) VISIT(down, -1); \
    } while (0)

#define NEIGHBOUR(down, right) (cell + (down)*side + (right))
#define IS_FARTHER(next) (plain_steps.of[next] > onward)

INLINE uint32_t breadth_first(Screen screen, bool eight, uint32_t limit, uint32_t start) {
    const uint32_t side = screen.side;
    uint16_t *tail = queue;
    clear_steps(side);
    plain_steps.of[start] = 0;
    *tail++ = (uint16_t)start;
    for (const uint16_t *head = queue; head != tail; head++) {
        const uint32_t cell = *head, onward = plain_steps.of[cell] + 1u;
        if (limit != UNREACHED && onward > limit) break;
#define ENQUEUE(down, right)                                    \
    (plain_steps.of[NEIGHBOUR(down, right)] = (uint16_t)onward, \
     *tail++ = (uint16_t)NEIGHBOUR(down, right))
        EACH_STEP(IS_FARTHER, ENQUEUE);
    }
    return 0;
}

INLINE void flood(const uint8_t *walls, uint32_t side, const gp_cell *starts, size_t start_count) {
    uint16_t *tail = queue;
    clear_steps(side);
    for (; start_count; start_count--, starts++)
        plain_steps.of[ *tail++ = (uint16_t)(starts->row * side + starts->col)] = 0;
    for (const uint16_t *head = queue; head != tail; head++) {
        const uint32_t cell = *head, onward = plain_steps.of[cell] + 1u, barred = walls[cell];
        if (!(barred & EAST) && IS_FARTHER(cell + 1)) ENQUEUE(0, 1);
        if (!(barred & WEST) && IS_FARTHER(cell - 1)) ENQUEUE(0, -1);
        if (!(barred & SOUTH) && IS_FARTHER(cell + side)) ENQUEUE(1, 0);
        if (!(barred & NORTH) && IS_FARTHER(cell - side)) ENQUEUE(-1, 0);
    }
}

void plain_flood(const uint8_t *walls, uint32_t side, const gp_cell *starts, size_t start_count) {
    side == 16 ? flood(walls, 16, starts, start_count) : flood(walls, 32, starts, start_count);
}

/* Goes a level at a time, as far as it must, and then undoes only what it touched. */
INLINE uint32_t nearby(Screen screen, bool eight, bool seeks_pickup, uint32_t start) {
    const uint32_t side = screen.side;
    uint16_t *head = plain_route, *tail = head, *noted = plain_steps.of;
    uint32_t steps = 0, pickup = UNREACHED;
    is_seen[ *tail++ = (uint16_t)start] = true;
    for (; head != tail; steps++) {
        const uint16_t *end = tail;
        for (const uint16_t *at = head; at != end; at++) {
            if (!seeks_pickup) *noted++ = (uint16_t)steps;
            if (seeks_pickup && is_pickup(screen, *at) && *at < pickup) pickup = *at;
        }
        if (seeks_pickup ? pickup != UNREACHED : steps == WITHIN_STEPS) break;
        for (; head != end; head++) {
            const uint32_t cell = *head;
#define IS_UNSEEN(next) (!is_seen[next])
#define SEE(down, right) \
    (is_seen[NEIGHBOUR(down, right)] = true, *tail++ = (uint16_t)NEIGHBOUR(down, right))
            EACH_STEP(IS_UNSEEN, SEE);
        }
    }
    for (head = plain_route; head != tail; head++) is_seen[*head] = false;
    if (!seeks_pickup) return (uint32_t)(tail - plain_route);
    plain_route[0] = (uint16_t)pickup;
    return pickup == UNREACHED ? UINT32_MAX : steps;
}

INLINE uint32_t walk_back(Screen screen, bool eight, uint32_t goal) {
    const uint32_t side = screen.side, len = plain_steps.of[goal] + 1u;
    uint32_t cell = goal;
    for (uint32_t steps = len - 1; plain_route[steps] = (uint16_t)cell, steps--;) {
#define IS_NEARER(next) (plain_steps.of[next] == steps)
#define STEP_BACK(down, right)         \
    do {                               \
        cell = NEIGHBOUR(down, right); \
        goto stepped;                  \
    } while (0)
        EACH_STEP(IS_NEARER, STEP_BACK);
    stepped:;
    }
    return len;
}

INLINE int32_t chebyshev(int32_t rows, int32_t cols) {
    rows = rows < 0 ? -rows : rows;
    cols = cols < 0 ? -cols : cols;
    return rows > cols ? rows : cols;
}

/* How much a step adds to f, for a goal that is `rows` and `cols` away before it. */
INLINE int32_t rise(bool eight, int32_t rows, int32_t cols, int32_t down, int32_t right) {
    if (eight) return 1 + chebyshev(rows - down, cols - right) - chebyshev(rows, cols);
    return rows * down + cols * right > 0 ? 0 : 2;
}

/* A step adds 0, 1 or 2 to f, so three stacks are a whole priority queue, and they break ties
 * toward the newest cell. */
INLINE uint32_t a_star(Screen screen, bool eight, uint32_t start, uint32_t goal) {
    const uint32_t side = screen.side;
    uint16_t *bottoms[3] = {stacks[0], stacks[1], stacks[2]};
    uint16_t *now = stacks[0], *soon = stacks[1], *later = stacks[2];
    clear_steps(side);
    plain_steps.of[start] = 0;
    *now++ = (uint16_t)start;
    while (now != bottoms[0] || soon != bottoms[1] || later != bottoms[2]) {
        while (now != bottoms[0]) {
            const uint32_t cell = *--now, onward = plain_steps.of[cell] + 1u;
            if (cell == goal) return walk_back(screen, eight, goal);
            const int32_t rows = (int32_t)(goal / side - cell / side);
            const int32_t cols = (int32_t)(goal % side - cell % side);
#define PUSH(down, right)                                             \
    do {                                                              \
        const uint16_t next = (uint16_t)NEIGHBOUR(down, right);       \
        const int32_t added = rise(eight, rows, cols, down, right);   \
        plain_steps.of[NEIGHBOUR(down, right)] = (uint16_t)onward;    \
        *(added == 0 ? now++ : added == 1 ? soon++ : later++) = next; \
    } while (0)
            EACH_STEP(IS_FARTHER, PUSH);
        }
        uint16_t *emptied = now;
        now = soon, soon = later, later = emptied;
        bottoms[0] = bottoms[1], bottoms[1] = bottoms[2], bottoms[2] = emptied;
    }
    return 0;
}

INLINE uint32_t search(Job job, Screen screen, uint32_t start, uint32_t goal) {
    bool eight = goes_eight_ways(job);
    if (job >= WITHIN_FOUR) return nearby(screen, eight, job >= NEAREST_FOUR, start);
    if (job >= ROUTE_FOUR) return a_star(screen, eight, start, goal);
    return breadth_first(screen, eight, job == RANGE ? RANGE_STEPS : UNREACHED, start);
}

#define EACH_SIDE(X, job, layout) X(job, layout, 32) X(job, layout, 64)
#define EACH_LAYOUT(X, job) \
    EACH_SIDE(X, job, SCREEN_ENTRIES) EACH_SIDE(X, job, BYTES) EACH_SIDE(X, job, BITS)
#define EACH_SEARCH(X)              \
    EACH_LAYOUT(X, DISTANCES_FOUR)  \
    EACH_LAYOUT(X, DISTANCES_EIGHT) \
    EACH_LAYOUT(X, RANGE)           \
    EACH_LAYOUT(X, ROUTE_FOUR)      \
    EACH_LAYOUT(X, ROUTE_EIGHT)     \
    EACH_LAYOUT(X, WITHIN_FOUR)     \
    EACH_LAYOUT(X, WITHIN_EIGHT)    \
    EACH_LAYOUT(X, NEAREST_FOUR)    \
    EACH_LAYOUT(X, NEAREST_EIGHT)

#define DEFINE(job, layout, side)                                                               \
    static uint32_t job##_##layout##_##side(const void *cells, uint32_t start, uint32_t goal) { \
        return search(job, (Screen){cells, layout, side}, start, goal);                         \
    }
EACH_SEARCH(DEFINE)

PlainSearch *plain_search(Job job, CellLayout layout, uint32_t side) {
#define LIST(job, layout, side) [job][layout][side / 64] = job##_##layout##_##side,
    static PlainSearch *const searches[JOBS][CELL_LAYOUTS][2] = {EACH_SEARCH(LIST)};
    return searches[job][layout][side / 64];
}
