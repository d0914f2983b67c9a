/* Rust's copies of these functions do not set errno, so this fails if the archive brings them. */
#define main run_job
#include "job.c"
#undef main

#include <errno.h>
#include <math.h>

static int is_domain_error(double result) {
    int found = isnan(result) && errno == EDOM;
    errno = 0;
    return found;
}

int main(void) {
    volatile double minus_one = -1, zero = 0;
    return run_job() || !is_domain_error(sqrt(minus_one)) || !is_domain_error(fmod(minus_one, zero));
}
