#include "server/rooms/bots.h"

#include "common/base/memory.h"

enum {
    SKILL_SPREAD = 12,
};

static const char *const NAMES[] = {"Pip",    "Waffle", "Biscuit", "Noodle", "Pebble", "Sprout", "Mango",  "Pickle",
                                    "Button", "Clover", "Nugget",  "Tofu",   "Radish", "Mochi",  "Turnip", "Crumpet"};

static void add_bot(Venue *venue, Room *room, uint32_t skill) {
    Seat *seat = room_take_seat(room);
    if (seat == NULL) {
        return;
    }
    /* By seat, so that no two in a room share a name. */
    const size_t index = (size_t)(seat - room->seats);
    const char *name = NAMES[(index + (room->next_race >> 16U)) % COUNT_OF(NAMES)];
    Profile *profile = &seat->info.profile;
    text_copy(profile->name, sizeof profile->name, name);
    if (index >= COUNT_OF(NAMES)) {
        text_append(profile->name, sizeof profile->name, " %zu", index / COUNT_OF(NAMES) + 1);
    }
    entropy_fill(&venue->entropy, &profile->look, sizeof profile->look);
    seat->info.bot = true;
    seat->info.ready = true;
    seat->skill = skill;
}

void bots_top_up(Venue *venue, Room *room, uint32_t people) {
    uint32_t birds = people;
    for (Seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
        if (seat->info.bot && ++birds > venue->settings.quick_birds) {
            room_clear_seat(room, seat);
        }
    }
    for (Random random = {entropy_number(&venue->entropy)}; birds < venue->settings.quick_birds; birds++) {
        const int32_t skill = (int32_t)venue->settings.bot_skill + random_between(&random, -SKILL_SPREAD, SKILL_SPREAD);
        add_bot(venue, room, (uint32_t)clamp_i32(skill, 0, MAX_SKILL));
    }
}
