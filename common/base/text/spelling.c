#include "common/base/text/spelling.h"

#include <string.h>

enum {
    MAX_LETTERS = 40, /* the rest of a longer word is ignored */
};

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static size_t distance_between(const char *a, const char *b) {
    const size_t a_length = least(strlen(a), MAX_LETTERS);
    const size_t b_length = least(strlen(b), MAX_LETTERS);
    size_t cost[MAX_LETTERS + 1][MAX_LETTERS + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] =
                least(least(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[a_length][b_length];
}

void spelling_offer(Spelling *spelling, const char *word) {
    const size_t distance = distance_between(spelling->typed, word);
    if (spelling->nearest == NULL || distance < spelling->distance) {
        spelling->nearest = word;
        spelling->distance = distance;
    }
}
