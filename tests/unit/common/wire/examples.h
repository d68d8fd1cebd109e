/* Seeded messages of every type, for the property tests and as the fuzzers' seeds. */
#pragma once

#include "common/sim/random.h"
#include "common/wire/message.h"

typedef struct {
    Random random;
    bool largest; /* every choice is the one that takes the most bits */
} Dice;

/* False if there is no generator for the type. Every byte that is not a carried field is 0, so messages compare whole.
 */
bool example_message(Dice *dice, MessageType type, Message *message);

/* With `count` birds in any seats, however many bits they take. */
void example_spans(Dice *dice, uint32_t count, SpanList *list);
