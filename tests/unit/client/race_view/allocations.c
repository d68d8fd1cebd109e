#include "tests/unit/client/race_view/allocations.h"

#include <SDL.h>
#include <stdlib.h>

/* Apple's linker cannot wrap a function, so there only SDL's allocations are counted. */
#ifdef __APPLE__
#define REAL(name) __asm__("_" name)
#else
#define REAL(name) __asm__("__real_" name)
#endif

void *real_malloc(size_t size) REAL("malloc");
void *real_calloc(size_t count, size_t size) REAL("calloc");
void *real_realloc(void *memory, size_t size) REAL("realloc");
void *counted_malloc(size_t size) __asm__("__wrap_malloc");
void *counted_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void *counted_realloc(void *memory, size_t size) __asm__("__wrap_realloc");

/* An allocator is handed no pointer to keep this behind. */
static uint64_t *tally(void) {
    static _Thread_local uint64_t count;
    return &count;
}

void *counted_malloc(size_t size) {
    ++*tally();
    return real_malloc(size);
}

void *counted_calloc(size_t count, size_t size) {
    ++*tally();
    return real_calloc(count, size);
}

void *counted_realloc(void *memory, size_t size) {
    ++*tally();
    return real_realloc(memory, size);
}

void allocations_watch_sdl(void) {
    SDL_SetMemoryFunctions(counted_malloc, counted_calloc, counted_realloc, free);
}

uint64_t allocations_so_far(void) {
    return *tally();
}
