/* Counts the allocations of our own code, which the linker sends here, and of SDL and its add-ons. */
#pragma once

#include <stdint.h>

/* Before any other call to SDL. */
void allocations_watch_sdl(void);
uint64_t allocations_so_far(void);
