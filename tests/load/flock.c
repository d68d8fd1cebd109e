#include "tests/load/flock.h"

#include <stdlib.h>
#include <string.h>

#include "client/play/regular.h"
#include "common/base/memory.h"

#define WAIT_FOR_ROOM_MATES SECONDS(10)

enum {
    SKILL_SPREAD = 10,
    /* Starting a client costs key pairs and a handshake. In batches, those already in keep their frame rate. */
    STARTS_PER_FRAME = 32,
};

typedef struct {
    Play *play;
    Impairment line;
    Regular regular;
    bool has_connected;
} Member;

struct Flock {
    FlockDef def;
    Network udp;
    Entropy entropy;
    Member *members;
    uint32_t started;
    uint32_t refusals;
    char last_complaint[sizeof(Error)];
};

Flock *flock_create(const FlockDef *def) {
    Flock *flock = memory_new(1, sizeof *flock);
    flock->def = *def;
    flock->udp = network_udp();
    flock->entropy = entropy_from_system();
    flock->members = memory_new(def->clients, sizeof *flock->members);
    return flock;
}

void flock_destroy(Flock *flock) {
    for (uint32_t i = 0; i < flock->started; i++) {
        play_destroy(flock->members[i].play);
    }
    free(flock->members);
    free(flock);
}

static void start_member(Flock *flock, uint32_t index) {
    const FlockDef *def = &flock->def;
    Member *member = &flock->members[index];
    member->line = impairment_new(&flock->udp, def->faults, entropy_number(&flock->entropy));
    const int32_t knack = (int32_t)(entropy_number(&flock->entropy) % (2 * SKILL_SPREAD + 1)) - SKILL_SPREAD;
    PlayDef play = {.network = def->impaired ? &member->line.network : &flock->udp,
                    .server = def->server,
                    .identity = keys_generate(&flock->entropy),
                    .profile.look.colour = (uint8_t)index,
                    .automatic = true,
                    .skill = (uint32_t)max_i32((int32_t)def->skill + knack, 0)};
    play.entropy = entropy_split(&flock->entropy);
    text_format(play.profile.name, sizeof play.profile.name, "Load %u", index + 1);
    member->play = play_create(&play, clock_now());

    const uint32_t left = def->clients - (index - index % def->room_size);
    member->regular = (Regular){.venue = index % def->room_size == 0 ? VENUE_NEW_ROOM : VENUE_ROOM,
                                .settings = def->settings,
                                .company = left < def->room_size ? left : def->room_size,
                                .patience = WAIT_FOR_ROOM_MATES};
}

/* A thousand clients tend to have the same complaint. */
static void complain(Flock *flock, uint32_t index, const char *words) {
    if (words[0] != '\0' && strcmp(words, flock->last_complaint) != 0) {
        text_copy(flock->last_complaint, sizeof flock->last_complaint, words);
        log_warning(flock->def.log, "client %u: %s", index + 1, words);
    }
}

static void update_member(Flock *flock, uint32_t index, Micros now) {
    Member *member = &flock->members[index];
    const PlayState *state = play_state(member->play);
    play_update(member->play, now);
    member->has_connected = member->has_connected || state->status == PLAY_ONLINE;
    for (PlayEvent event; play_next_event(member->play, &event);) {
        flock->refusals += event.kind == PLAY_EVENT_REFUSED ? 1 : 0;
        complain(flock, index, event.kind == PLAY_EVENT_STATUS ? state->problem : event.text);
    }
    const PlayState *host = play_state(flock->members[index - index % flock->def.room_size].play);
    if (host->status == PLAY_FAILED && !state->in_room) {
        member->regular.venue = VENUE_QUICK;
    }
    member->regular.code = host->room.code;
    if (member->regular.venue != VENUE_ROOM || host->in_room || state->in_room) {
        regular_update(&member->regular, member->play, now);
    }
}

bool flock_update(Flock *flock, Micros deadline) {
    for (uint32_t i = 0; i < STARTS_PER_FRAME && flock->started < flock->def.clients; i++) {
        start_member(flock, flock->started++);
    }
    bool any_left = flock->started < flock->def.clients;
    for (uint32_t i = 0; i < flock->started; i++) {
        const Micros now = clock_now();
        if (now >= deadline) {
            return true;
        }
        update_member(flock, i, now);
        any_left = any_left || play_state(flock->members[i].play)->status != PLAY_FAILED;
    }
    return any_left;
}

static void add_stats(PlayStats *sum, const PlayStats *stats) {
    sum->flaps += stats->flaps;
    sum->corrections += stats->corrections;
    sum->disconnects += stats->disconnects;
    sum->runs_saved += stats->runs_saved;
    sum->racing_time += stats->racing_time;
    sum->racing_snapshots += stats->racing_snapshots;
    sum->racing_bytes_up += stats->racing_bytes_up;
    sum->racing_bytes_down += stats->racing_bytes_down;
}

FlockTotals flock_totals(const Flock *flock) {
    FlockTotals totals = {.clients = flock->def.clients, .refusals = flock->refusals};
    uint64_t room_races = 0;
    for (uint32_t i = 0; i < flock->started; i++) {
        const PlayState *state = play_state(flock->members[i].play);
        totals.connected += flock->members[i].has_connected ? 1 : 0;
        totals.online += state->status == PLAY_ONLINE ? 1 : 0;
        add_stats(&totals.sum, &state->stats);
        room_races = i % flock->def.room_size == 0 ? 0 : room_races;
        if (state->stats.races_finished > room_races) {
            totals.races_finished += state->stats.races_finished - room_races;
            room_races = state->stats.races_finished;
        }
    }
    return totals;
}
