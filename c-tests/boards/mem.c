/* All that the archive asks of a C library, for the toolchains that come without one. */
#include <stddef.h>

void *memmove(void *to, const void *from, size_t len) {
    unsigned char *out = to;
    const unsigned char *in = from;
    if (out < in) {
        for (size_t at = 0; at < len; at++) out[at] = in[at];
    } else {
        while (len--) out[len] = in[len];
    }
    return to;
}

void *memcpy(void *to, const void *from, size_t len) { return memmove(to, from, len); }

void *memset(void *to, int byte, size_t len) {
    unsigned char *out = to;
    while (len--) *out++ = (unsigned char)byte;
    return to;
}

int memcmp(const void *left, const void *right, size_t len) {
    const unsigned char *a = left, *b = right;
    for (size_t at = 0; at < len; at++) {
        if (a[at] != b[at]) return a[at] - b[at];
    }
    return 0;
}
