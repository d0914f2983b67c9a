// The entry points through which the Rust side drives any native contender.
#include "contender.hpp"

extern "C" uint64_t contender_run(Contender *contender, const Query *queries, size_t count, void *output) {
    uint64_t number = 0;
    for (size_t i = 0; i < count; i++) number = contender->run(queries[i], output);
    return number;
}

extern "C" uint64_t contender_finish(Contender *contender, uint64_t number, void *output) {
    return contender->finish(number, output);
}

extern "C" void contender_delete(Contender *contender) { delete contender; }
