#include "client/session/company.h"

Company company_of(const PlayState *play, bool only_ready) {
    const char *names[2] = {"", ""};
    Company company = {0};
    for (uint32_t i = 0; i < play->seat_count; i++) {
        const SeatInfo *seat = &play->seats[i];
        if ((seat->status == SEAT_PRESENT || seat->status == SEAT_AWAY) && !seat->bot && i != play->room.own_seat &&
            (seat->ready || !only_ready) && company.count++ < 2) {
            names[company.count - 1] = seat->avatar.name;
        }
    }
    if (company.count > 2) {
        text_format(company.names, sizeof company.names, "%s, %s and %u more", names[0], names[1],
                    (unsigned)company.count - 2);
    } else {
        text_format(company.names, sizeof company.names, "%s%s%s", names[0], company.count > 1 ? " and " : "",
                    names[1]);
    }
    return company;
}

bool company_is_awaited(const PlayState *play) {
    return play->in_room && play->room.is_public && play->room.phase == PHASE_RACE && !play->entered &&
           play->seats[play->room.own_seat].ready;
}
