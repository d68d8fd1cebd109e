#include "client/load/load_client.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/sim/autopilot.h"

#define WAIT_FOR_ROOM_MATES SECONDS(10)
#define ROOM_OVERDUE SECONDS(10)
#define RECEIPT_OVERDUE SECONDS(2)
#define IMPAIRED_RECEIPT_OVERDUE SECONDS(10)
#define USUAL_ABSENCE SECONDS(1)
#define NEVER INT64_MAX

enum {
    SKILL_SPREAD = 10,
};

static bool by_chance(Member *member, uint32_t percent) {
    return random_between(&member->random, 0, 99) < (int32_t)percent;
}

/* From half of the mean to one and a half times it. */
static Micros around(Random *random, Micros mean) {
    return mean * random_between(random, 500, 1500) / 1000;
}

void member_init(Member *member, const Plan *plan, uint32_t index, const Role *role, Party *party, Micros began) {
    *member = (Member){.changes_at = began + role->starts_after,
                       .role = *role,
                       .number = index + 1,
                       .party = party,
                       .probe = role->probe ? memory_new(1, sizeof(Probe)) : NULL,
                       .random = random_for(plan->seed, index)};
}

void member_free(Member *member) {
    play_destroy(member->play);
    free(member->probe);
}

static Play *start_game(Member *member, const Commons *commons, Micros now) {
    const Plan *plan = commons->plan;
    Entropy entropy = entropy_from_seed(random_next(&member->random));
    if (!member->rejoins) {
        member->identity = keys_generate(&entropy);
    }
    member->line =
        impairment_new(commons->network, member->role.impaired ? plan->faults : (Faults){0}, entropy_number(&entropy));
    const int32_t spread = min_i32(SKILL_SPREAD, MAX_SKILL - (int32_t)plan->skill);
    const int32_t skill = (int32_t)plan->skill + random_between(&member->random, -spread, spread);
    PlayDef def = {.network = member->role.impaired || member->vanishes ? &member->line.network : commons->network,
                   .server = commons->server,
                   .identity = member->identity,
                   .entropy = entropy,
                   .password = plan->password,
                   .profile.look.colour = (uint8_t)member->number,
                   .automatic = true,
                   .skill = (uint32_t)max_i32(skill, 0),
                   .thrifty = true};
    text_format(def.profile.name, sizeof def.profile.name, "Load %u", member->number);
    return play_create(&def, now);
}

void member_arrive(Member *member, Commons *commons, Micros now) {
    const Plan *plan = commons->plan;

    commons->tally.totals[TOTAL_REJOINED] += member->rejoins ? 1 : 0;
    /* From when it was due, or a slow start would hide some of the wait. */
    member->witness = (Witness){.memory = commons->races,
                                .saved_run = member->rejoins ? member->witness.saved_run : 0,
                                .join = {true, member->changes_at},
                                .held_up = now - member->changes_at};
    if (member->probe != NULL) {
        *member->probe = (Probe){0};
    }
    member->regular = (Regular){.settings = member->role.settings,
                                .company = member->has_connected ? 0 : member->role.party_size,
                                .patience = WAIT_FOR_ROOM_MATES};
    member->vanishes = plan->stay_seconds > 0 && by_chance(member, plan->vanish_percent);
    member->changes_at = plan->stay_seconds > 0 ? now + around(&member->random, SECONDS(plan->stay_seconds)) : NEVER;
    member->next_board_at = plan->board_queries > 0 ? now + SECONDS(60) / plan->board_queries *
                                                                random_between(&member->random, 0, 1000) / 1000
                                                    : NEVER;
    member->play = start_game(member, commons, now);
}

static void set_seated(Member *member, bool seated) {
    member->party->seated = member->party->seated - (member->seated ? 1 : 0) + (seated ? 1 : 0);
    member->seated = seated;
}

static void stop_founding(Member *member) {
    if (member->party->founder == member) {
        member->party->founder = NULL;
    }
}

static uint32_t count_unsaved(const Member *member, Micros now) {
    return witness_count_unsaved(&member->witness,
                                 now - (member->role.impaired ? IMPAIRED_RECEIPT_OVERDUE : RECEIPT_OVERDUE));
}

static void depart(Member *member, Commons *commons, Micros now) {
    commons->tally.totals[member->vanishes ? TOTAL_VANISHED : TOTAL_LEFT]++;
    commons->tally.totals[TOTAL_RUNS_UNSAVED] += count_unsaved(member, now);
    if (member->vanishes) {
        member->line.faults.ways[WAY_UP].loss_percent = 100;
    }
    play_destroy(member->play);
    member->play = NULL;
    set_seated(member, false);
    stop_founding(member);
    member->rejoins = by_chance(member, commons->plan->rejoin_percent);
    member->changes_at = now + around(&member->random, USUAL_ABSENCE);
}

static void tell_party(Member *member, const PlayState *state) {
    Party *party = member->party;
    const bool in_room = state->in_room && state->status != PLAY_FAILED;
    if (in_room && party->seated == 0) {
        party->code = state->room.code;
    }
    if (in_room != member->seated) {
        set_seated(member, in_room && strcmp(party->code.text, state->room.code.text) == 0);
    }
    if (!state->joining || state->status == PLAY_FAILED) {
        stop_founding(member);
    }
}

static void keep_company(Member *member, const PlayState *state, Micros now) {
    Party *party = member->party;
    tell_party(member, state);
    const bool awaits_founder = !state->in_room && party->seated == 0 && party->founder != NULL;
    if (awaits_founder || state->status == PLAY_FAILED) {
        return;
    }
    const RegularVenue private_venue = party->seated > 0 ? VENUE_ROOM : VENUE_NEW_ROOM;
    member->regular.venue = member->role.quick ? VENUE_QUICK : private_venue;
    member->regular.code = party->code;
    const bool was_joining = state->joining;
    regular_update(&member->regular, member->play, now);
    if (state->joining && !was_joining && member->regular.venue == VENUE_NEW_ROOM) {
        party->founder = member;
    }
}

static void look_at_board(Member *member, const Plan *plan, Micros now) {
    /* Drawn apart from its other dice, whose order must not depend on how quickly the server answers. */
    Random random = random_for(member->random.state, (uint64_t)member->next_board_at);
    const BoardQuery query = {.mode = member->role.settings.mode,
                              .rules = member->role.settings.rules,
                              .period = (Period)random_between(&random, 0, PERIOD_COUNT - 1),
                              .scope = (BoardScope)random_between(&random, 0, SCOPE_COUNT - 1)};
    play_request_board(member->play, query);
    member->witness.board = (Wait){true, now};
    member->next_board_at = now + around(&random, SECONDS(60) / plan->board_queries);
}

/* A thousand clients tend to have the same complaint. */
static void complain(const Member *member, Commons *commons, const char *words) {
    if (words[0] != '\0' && strncmp(words, commons->last_complaint, sizeof commons->last_complaint - 1) != 0) {
        text_copy(commons->last_complaint, sizeof commons->last_complaint, words);
        log_warning(commons->log, "client %u: %s", member->number, words);
    }
}

void member_turn(Member *member, Commons *commons, Micros now) {
    const PlayState *state = play_state(member->play);
    play_update(member->play, now);
    if (!member->has_connected && state->status == PLAY_ONLINE) {
        member->has_connected = true;
        commons->tally.totals[TOTAL_CONNECTED]++;
    }
    for (PlayEvent event; play_next_event(member->play, &event);) {
        witness_event(&member->witness, state, &event, now, &commons->tally);
        complain(member, commons, event.kind == PLAY_EVENT_STATUS ? state->problem : event.text);
    }
    witness_turn(&member->witness, state, &commons->tally);
    if (member->probe != NULL) {
        probe_observe(member->probe, state, now, &commons->tally);
    }
    keep_company(member, state, now);
    if (now >= member->next_board_at && state->status == PLAY_ONLINE && state->in_room && !member->witness.board.open) {
        look_at_board(member, commons->plan, now);
    }
    if (now >= member->changes_at) {
        depart(member, commons, now);
    }
}

void member_count_head(const Member *member, Micros now, Tally *tally) {
    uint64_t *heads = tally->heads;
    heads[HEADS_CLIENTS]++;
    if (member->play == NULL) {
        heads[HEADS_MISSING] += !member->has_connected && now >= member->changes_at ? 1 : 0;
        return;
    }
    const PlayState *state = play_state(member->play);
    const bool online = state->status == PLAY_ONLINE;
    const bool on_its_way = state->status == PLAY_CONNECTING && member->has_connected;
    heads[HEADS_ONLINE] += online ? 1 : 0;
    heads[HEADS_MISSING] += online || on_its_way ? 0 : 1;
    const Witness *witness = &member->witness;
    const bool long_waiting = witness->join.open && now - witness->join.since > ROOM_OVERDUE;
    heads[HEADS_ROOMLESS] += online && !state->in_room && (witness->refused_room || long_waiting) ? 1 : 0;
    heads[HEADS_UNSAVED_RUNS] += count_unsaved(member, now);
    heads[HEADS_JOINING] += witness->join.open ? 1 : 0;
    heads[HEADS_SEATED] += online && state->in_room ? 1 : 0;
    heads[HEADS_RACING] += online && state->entered && state->run.tick > 0 && state->run.end == END_NONE ? 1 : 0;
}

bool member_is_lost(const Member *member) {
    return member->play != NULL && member->changes_at == NEVER && play_state(member->play)->status == PLAY_FAILED;
}
