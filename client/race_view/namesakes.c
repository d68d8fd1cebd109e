#include "client/race_view/namesakes.h"

#include <string.h>

#include "common/base/text/text.h"
#include "common/model/key.h"
#include "common/model/name.h"

static bool same_person(const SeatInfo *a, const SeatInfo *b) {
    return a->status == b->status && a->player == b->player && a->bot == b->bot && a->team == b->team &&
           a->avatar.look.colour == b->avatar.look.colour && a->avatar.look.hat == b->avatar.look.hat &&
           strcmp(a->avatar.name, b->avatar.name) == 0;
}

static bool is_person(const SeatInfo *seat) {
    return seat->status != SEAT_EMPTY && !seat->bot;
}

static void tag_all(Namesakes *namesakes) {
    const SeatInfo *seats = namesakes->given;
    uint64_t likenesses[MAX_SEATS];
    for (uint32_t i = 0; i < MAX_SEATS; i++) {
        likenesses[i] = name_likeness(seats[i].avatar.name);
    }
    for (uint32_t i = 0; i < MAX_SEATS; i++) {
        /* A name with a # in it could pass for one that has been tagged. */
        bool doubtful = strchr(seats[i].avatar.name, '#') != NULL;
        for (uint32_t other = 0; other < MAX_SEATS && !doubtful; other++) {
            doubtful = likenesses[other] == likenesses[i] && is_person(&seats[other]) &&
                       seats[other].player != seats[i].player;
        }
        SeatInfo *shown = &namesakes->shown[i];
        *shown = seats[i];
        if (doubtful && is_person(shown)) {
            text_format(shown->avatar.name, sizeof shown->avatar.name, "%s %s", player_tag(shown->player).text,
                        seats[i].avatar.name);
        }
    }
}

const SeatInfo *namesakes_tag(Namesakes *namesakes, const SeatInfo seats[MAX_SEATS]) {
    for (uint32_t i = 0; i < MAX_SEATS; i++) {
        if (!same_person(&seats[i], &namesakes->given[i])) {
            memcpy(namesakes->given, seats, sizeof namesakes->given);
            tag_all(namesakes);
            break;
        }
    }
    return namesakes->shown;
}
