/* A record: the one number that a leaderboard orders runs by, in every mode. Higher is better. It is the score,
 * except that timed finishes stand above all scores, the quickest highest. */
#pragma once

#include "common/sim/run.h"

typedef int32_t Record;

enum {
    INSTANT_FINISH = 2000000, /* the record of a finish that took no time */
};

/* The record of a finish in so many seconds, as a constant. */
#define RECORD_OF_SECONDS(seconds) (INSTANT_FINISH - 100 * (seconds))

Record record_of(int32_t score, int32_t hundredths);

/* The time it stands for, or 0 if it is a score. */
int32_t record_hundredths(Record record);

typedef struct {
    char text[16];
} RecordText;

/* As "17" or "41.05 s". */
RecordText record_format(Record record);
