#define main run_job
#include "job.c"
#undef main

int neighbour_catches_panic(void);

int main(void) {
    return run_job() || !neighbour_catches_panic();
}
