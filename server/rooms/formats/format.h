/* A format strings a private room's races together. It is one file that fills in a Format, a row in format.c, and
 * its words in common/model/party.c. It sees plain data only, and rooms never ask which one they have. */
#pragma once

#include "common/model/party.h"
#include "common/sim/random.h"

/* What a format plans the next round from. */
typedef struct {
    const RoomSettings *settings;
    uint32_t round; /* from 0 */
    Random random;
    uint32_t *modes_dealt; /* as bits. It is the format's own, and lasts as long as the room */
} Planning;

/* A round that has been flown. */
typedef struct {
    const Standing *standings; /* of the birds that started, by place */
    uint32_t count;
    SeatInfo *const *seats; /* by number; NULL where there is nobody */
    uint32_t seat_count;
} FlownRound;

typedef struct {
    /* Gives what the next round may be, and returns how many. The players vote if there are several. */
    uint32_t (*plan)(Planning *planning, RaceKind kinds[MAX_BALLOT]);

    /* How many rounds a new series has, as far as the settings say. */
    uint32_t (*length)(const RoomSettings *settings);

    /* Gives the seats what a round has earned them. `series` has counted it, and this may change its length. */
    void (*score)(const FlownRound *round, SeriesInfo *series);

    uint32_t interval_seconds; /* between rounds */
} Format;

enum {
    USUAL_INTERVAL_SECONDS = 10,
};

const Format *format_get(FormatId id);
