#include "server/rooms/bots.h"

#include "common/base/memory.h"

enum {
    SKILL_SPREAD = 12,
};

static const char *const NAMES[] = {"Pip",    "Waffle", "Biscuit", "Noodle", "Pebble", "Sprout", "Mango",  "Pickle",
                                    "Button", "Clover", "Nugget",  "Tofu",   "Radish", "Mochi",  "Turnip", "Crumpet"};

static BotLevel nearest_level(uint32_t skill) {
    BotLevel level = BOT_EASY;
    while (level + 1 < BOT_LEVEL_COUNT && 2 * skill > bot_level_skill(level) + bot_level_skill(level + 1)) {
        level++;
    }
    return level;
}

static uint32_t count_bots(const Room *room) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < room->seat_count; i++) {
        count += room->seats[i].info.bot ? 1 : 0;
    }
    return count;
}

static bool add_bot(Room *room, uint32_t skill) {
    Seat *seat = room_take_seat(room);
    if (seat == NULL) {
        return false;
    }
    /* By seat, so that no two in a room share a name. */
    const size_t index = (size_t)(seat - room->seats);
    const char *name = NAMES[(index + room->serial) % COUNT_OF(NAMES)];
    Avatar *avatar = &seat->info.avatar;
    text_copy(avatar->name, sizeof avatar->name, name);
    if (index >= COUNT_OF(NAMES)) {
        text_append(avatar->name, sizeof avatar->name, " %zu", index / COUNT_OF(NAMES) + 1);
    }
    uint8_t dice[2];
    entropy_fill(&room->context->entropy, dice, sizeof dice);
    avatar->look = (Look){.colour = dice[0], .hat = dice[1] % FREE_HATS};
    seat->info.bot = true;
    seat->info.ready = true;
    seat->info.level = nearest_level(skill);
    seat->skill = skill;
    return true;
}

bool bots_add(Room *room, BotLevel level) {
    return room->people + count_bots(room) < room_capacity(room) && add_bot(room, bot_level_skill(level));
}

void bots_make_way(Room *room, uint32_t most) {
    uint32_t kept = 0;
    for (Seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
        if (seat->info.bot && ++kept > most) {
            room_clear_seat(room, seat);
        }
    }
}

void bots_top_up(Room *room, uint32_t people) {
    const GameSettings *settings = room->context->settings;
    const uint32_t wanted = people < settings->quick_birds ? settings->quick_birds - people : 0;
    bots_make_way(room, wanted);
    Random random = {entropy_number(&room->context->entropy)};
    for (uint32_t bots = count_bots(room); bots < wanted; bots++) {
        const int32_t skill = (int32_t)settings->bot_skill + random_between(&random, -SKILL_SPREAD, SKILL_SPREAD);
        add_bot(room, (uint32_t)clamp_i32(skill, 0, MAX_SKILL));
    }
}
