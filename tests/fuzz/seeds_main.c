/* Runs a target's seeds and, given a folder, writes them there. */
#include <stdio.h>

#include "tests/fuzz/fuzz.h"

int main(int argc, char **argv) {
    Seeds seeds = {.folder = argc > 1 ? argv[1] : NULL};
    fuzz_seed(&seeds);
    printf("%u seeds got all the way in.\n", seeds.count);
    return seeds.count > 0 ? EXIT_OK : EXIT_FAILED;
}
