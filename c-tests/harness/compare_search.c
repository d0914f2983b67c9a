#include "compare.h"

/* One distance of `width` bytes, with its all-ones mark widened. */
static uint32_t distance_at(const void *steps, size_t width, size_t at) {
    if (width == 4) return ((const uint32_t *)steps)[at];
    uint32_t distance = width == 2 ? ((const uint16_t *)steps)[at] : ((const uint8_t *)steps)[at];
    return distance + 1 == 1u << 8 * width ? UNREACHED : distance;
}

static gp_status distances(const Trial *t, Scratch scratch, void *steps, size_t width) {
#define ARGUMENTS                                                                                \
    &t->grid, t->moves, t->starts, t->start_count, t->max_steps, scratch.at, scratch.len, steps, \
        map_area(&t->map)
    return width == 4   ? gp_distances(ARGUMENTS)
           : width == 2 ? gp_distances_u16(ARGUMENTS)
                        : gp_distances_u8(ARGUMENTS);
#undef ARGUMENTS
}

static gp_status next_step(const Trial *t, const void *steps, size_t width, gp_cell from,
                           gp_cell *next) {
#define ARGUMENTS &t->grid, t->moves, steps, map_area(&t->map), &from, next
    return width == 4   ? gp_next_step(ARGUMENTS)
           : width == 2 ? gp_next_step_u16(ARGUMENTS)
                        : gp_next_step_u8(ARGUMENTS);
#undef ARGUMENTS
}

static void walk_downhill(const Trial *trial, const void *steps, size_t width) {
    enum { LONGEST_WALK = 64 };
    gp_cell here = trial->goal, next;
    for (int walked = 0;
         walked < LONGEST_WALK && CHECK_OK(next_step(trial, steps, width, here, &next)); walked++) {
        uint32_t left = distance_at(steps, width, plain_index(&trial->map, here));
        if (left == 0 || left == UNREACHED) {
            CHECK(same_cell(next, here));
            return;
        }
        if (!CHECK(plain_can_step(&trial->map, trial->moves, next, here))) return;
        CHECK_EQUAL(distance_at(steps, width, plain_index(&trial->map, next)), left - 1);
        record(plain_index(&trial->map, here = next));
    }
}

void compare_distances(const Trial *trial, const uint32_t *steps) {
    size_t area = map_area(&trial->map);
    uint32_t farthest = 0;
    for (size_t at = 0; at < area; at++) {
        if (steps[at] != UNREACHED && steps[at] <= trial->max_steps && steps[at] > farthest)
            farthest = steps[at];
    }
    for (size_t width = 1; width <= 4; width *= 2) {
        Scratch scratch = trial_scratch(trial, gp_search_scratch);
        void *got = board_take(area * width);
        bool fits = farthest < UINT32_MAX >> (32 - 8 * width);
        if (CHECK_EQUAL(distances(trial, scratch, got, width), fits ? GP_OK : GP_ERR_OVERFLOW) &&
            fits) {
            size_t wrong = 0;
            for (size_t at = 0; at < area; at++) {
                uint32_t distance = distance_at(got, width, at);
                wrong += distance != (steps[at] <= trial->max_steps ? steps[at] : UNREACHED);
                record(distance);
            }
            CHECK_EQUAL(wrong, 0);
            walk_downhill(trial, got, width);
        }
        board_give_back(got);
        scratch_give_back(scratch);
    }
}

void check_route(const Trial *trial, const gp_cell *route, size_t len) {
    size_t illegal = 0;
    if (len) CHECK(same_cell(route[0], trial->starts[0]) && same_cell(route[len - 1], trial->goal));
    for (size_t at = 1; at < len; at++) {
        illegal += !plain_can_step(&trial->map, trial->moves, route[at - 1], route[at]);
        record(plain_index(&trial->map, route[at]));
    }
    CHECK_EQUAL(illegal, 0);
}

static void compare_shortest_path(const Trial *trial, size_t len, Scratch scratch) {
    gp_cell *route = board_take(len * sizeof *route);
    size_t count = SIZE_MAX;
    CHECK_OK(gp_shortest_path(&trial->grid, trial->moves, trial->starts, &trial->goal, scratch.at,
                              scratch.len, route, len, &count));
    if (CHECK_EQUAL(count, len)) check_route(trial, route, len);
    board_give_back(route);
}

void compare_route(const Trial *trial, const uint32_t *steps) {
    uint32_t steps_to_goal = steps[plain_index(&trial->map, trial->goal)], answer = 99;
    Scratch scratch = trial_scratch(trial, gp_reachable_scratch);
    CHECK_OK(gp_is_reachable(&trial->grid, trial->moves, trial->starts, &trial->goal, scratch.at,
                             scratch.len, &answer));
    CHECK_EQUAL(answer, steps_to_goal != UNREACHED);
    scratch_give_back(scratch);

    scratch = trial_scratch(trial, gp_search_scratch);
    const uint32_t limits[] = {trial->max_steps, steps_to_goal, steps_to_goal - 1};
    for (size_t at = 0; at < COUNT_OF(limits); at++) {
        CHECK_OK(gp_distance_between(&trial->grid, trial->moves, trial->starts, &trial->goal,
                                     limits[at], scratch.at, scratch.len, &answer));
        CHECK_EQUAL(answer, steps_to_goal <= limits[at] ? steps_to_goal : UNREACHED);
    }
    compare_shortest_path(trial, steps_to_goal == UNREACHED ? 0 : steps_to_goal + 1, scratch);
    scratch_give_back(scratch);
}
