/* What the archive needs from Windows and Apple's systems besides mem.c. These are linked, never run. */
#include <stddef.h>

#ifdef _MSC_VER
void __chkstk(void) { __builtin_trap(); }
#endif

void bzero(void *to, size_t len) { __builtin_memset(to, 0, len); }
void __bzero(void *to, size_t len) { bzero(to, len); }
