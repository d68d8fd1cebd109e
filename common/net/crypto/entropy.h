/* Unpredictable bytes, from a seed that is passed in: the system's in a program, and a fixed one in a test. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t key[32];
} Entropy;

Entropy entropy_from_system(void);
Entropy entropy_from_seed(uint64_t seed);

/* A new generator that tells nothing about this one. */
Entropy entropy_split(Entropy *entropy);

void entropy_fill(Entropy *entropy, void *out, size_t size);
uint64_t entropy_number(Entropy *entropy);
