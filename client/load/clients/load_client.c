#include "client/load/clients/load_client.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/sim/autopilot.h"

#define WAIT_FOR_ROOM_MATES SECONDS(10)
#define ROOM_OVERDUE SECONDS(10)
#define RECEIPT_OVERDUE SECONDS(2)
#define IMPAIRED_RECEIPT_OVERDUE SECONDS(10)
#define USUAL_ABSENCE SECONDS(1)
#define CONNECTION_OVERDUE SECONDS(2)

enum {
    SKILL_SPREAD = 10,
};

static bool by_chance(LoadClient *client, uint32_t percent) {
    return random_between(&client->random, 0, 99) < (int32_t)percent;
}

/* From half of the mean to one and a half times it. */
static Micros around(Random *random, Micros mean) {
    return mean * random_between(random, 500, 1500) / 1000;
}

/* At that time if the stages want it then, and otherwise when they next do. */
static void plan_arrival(LoadClient *client, const GroupContext *context, Micros earliest) {
    const Stay stay = stages_next_stay(&context->stages, client->number - 1, earliest - context->began);
    client->changes_at = stay.begins == NEVER ? NEVER : context->began + stay.begins;
    client->wanted_until = stay.ends == NEVER ? NEVER : context->began + stay.ends;
}

void load_client_init(LoadClient *client, const GroupContext *context, uint32_t index, const Role *role, Party *party,
                      const Route *route, Tally *tally) {
    *client = (LoadClient){.role = *role,
                           .server = &route->server,
                           .meter = meter_new(route->network, tally),
                           .tally = tally,
                           .number = index + 1,
                           .party = party,
                           .probe = role->probe ? memory_new(1, sizeof(Probe)) : NULL,
                           .random = random_for(context->plan->seed, index)};
    plan_arrival(client, context, context->began);
    /* A ramp may bring it in just as the run ends. Those who are due at the start have had the whole run. */
    const bool comes_later = client->changes_at > context->began && client->changes_at != NEVER;
    client->expected_by = client->changes_at + (comes_later ? CONNECTION_OVERDUE : 0);
}

void load_client_free(LoadClient *client) {
    play_destroy(client->play);
    free(client->probe);
}

static Play *start_game(LoadClient *client, const GroupContext *context, Micros now) {
    const Plan *plan = context->plan;
    Entropy entropy = entropy_from_seed(random_next(&client->random));
    if (!client->rejoins) {
        client->identity = keys_generate(&entropy);
    }
    client->line = impairment_new(&client->meter.network, client->role.impaired ? plan->faults : (Faults){0},
                                  entropy_number(&entropy));
    const int32_t spread = min_i32(SKILL_SPREAD, MAX_SKILL - (int32_t)plan->skill);
    const int32_t skill = (int32_t)plan->skill + random_between(&client->random, -spread, spread);
    const OriginText page = origin_format(&(Origin){.endpoint = *client->server});
    PlayDef def = {.network =
                       client->role.impaired || client->vanishes ? &client->line.network : &client->meter.network,
                   .server = *client->server,
                   .identity = client->identity,
                   .entropy = entropy,
                   .password = plan->password,
                   .avatar.look.colour = (uint8_t)client->number,
                   .automatic = true,
                   .skill = (uint32_t)max_i32(skill, 0),
                   .hasty = true,
                   .ignores_rivals = client->probe == NULL,
                   .page = client->role.transport == TRANSPORT_WEBSOCKET ? page.text : NULL};
    text_format(def.avatar.name, sizeof def.avatar.name, "Load %u", client->number);
    return play_create(&def, now);
}

void load_client_arrive(LoadClient *client, const GroupContext *context, Micros now) {
    const Plan *plan = context->plan;
    client->tally->totals[TOTAL_REJOINED] += client->rejoins ? 1 : 0;
    /* From when it was due, or a slow start would hide some of the wait. */
    client->observer = (Observer){.memory = context->races,
                                  .saved_run = client->rejoins ? client->observer.saved_run : 0,
                                  .join = {true, client->changes_at},
                                  .held_up = now - client->changes_at};
    if (client->probe != NULL) {
        *client->probe = (Probe){0};
    }
    client->auto_player = (AutoPlayer){.settings = client->role.settings,
                                       .company = client->has_connected ? 0 : client->role.party_size,
                                       .patience = WAIT_FOR_ROOM_MATES};
    client->vanishes = plan->stay_seconds > 0 && by_chance(client, plan->vanish_percent);
    client->changes_at = plan->stay_seconds > 0 ? now + around(&client->random, SECONDS(plan->stay_seconds)) : NEVER;
    client->changes_at = client->changes_at < client->wanted_until ? client->changes_at : client->wanted_until;
    client->next_board_at = plan->board_queries > 0 ? now + SECONDS(60) / plan->board_queries *
                                                                random_between(&client->random, 0, 1000) / 1000
                                                    : NEVER;
    client->play = start_game(client, context, now);
}

static void set_seated(LoadClient *client, bool seated) {
    client->party->seated = client->party->seated - (client->seated ? 1 : 0) + (seated ? 1 : 0);
    client->seated = seated;
}

static void stop_founding(LoadClient *client) {
    if (client->party->founder == client) {
        client->party->founder = NULL;
    }
}

static uint32_t count_unsaved(const LoadClient *client, Micros now) {
    return observer_count_unsaved(&client->observer,
                                  now - (client->role.impaired ? IMPAIRED_RECEIPT_OVERDUE : RECEIPT_OVERDUE));
}

static bool is_roomless(const LoadClient *client, Micros now) {
    const PlayState *state = play_state(client->play);
    const Observer *observer = &client->observer;
    const bool long_waiting = observer->join.open && now - observer->join.since > ROOM_OVERDUE;
    return state->status == PLAY_ONLINE && !state->in_room && (observer->refused_room || long_waiting);
}

/* Or a run that ramps down would end with nobody missing, however the server had done. */
static void count_unserved(const LoadClient *client, Micros now) {
    const PlayStatus status = play_state(client->play)->status;
    const bool just_came = status == PLAY_CONNECTING && now - client->observer.join.since < CONNECTION_OVERDUE;
    client->tally->totals[TOTAL_LEFT_MISSING] += status == PLAY_ONLINE || just_came ? 0 : 1;
    client->tally->totals[TOTAL_LEFT_ROOMLESS] += is_roomless(client, now) ? 1 : 0;
}

static void depart(LoadClient *client, const GroupContext *context, Micros now) {
    if (now >= client->wanted_until) {
        count_unserved(client, now);
    }
    client->tally->totals[client->vanishes ? TOTAL_VANISHED : TOTAL_LEFT]++;
    client->tally->totals[TOTAL_RUNS_UNSAVED] += count_unsaved(client, now);
    if (client->vanishes) {
        client->line.faults.ways[WAY_UP].loss_percent = 100;
    }
    play_destroy(client->play);
    client->play = NULL;
    set_seated(client, false);
    stop_founding(client);
    client->rejoins = by_chance(client, context->plan->rejoin_percent);
    plan_arrival(client, context, now + around(&client->random, USUAL_ABSENCE));
}

static void tell_party(LoadClient *client, const PlayState *state) {
    Party *party = client->party;
    const bool in_room = state->in_room && state->status != PLAY_FAILED;
    if (in_room && party->seated == 0) {
        party->code = state->room.code;
    }
    if (in_room != client->seated) {
        set_seated(client, in_room && strcmp(party->code.text, state->room.code.text) == 0);
    }
    if (!state->joining || state->status == PLAY_FAILED) {
        stop_founding(client);
    }
}

static void keep_company(LoadClient *client, const PlayState *state, Micros now) {
    Party *party = client->party;
    tell_party(client, state);
    const bool awaits_founder = !state->in_room && party->seated == 0 && party->founder != NULL;
    if (awaits_founder || state->status == PLAY_FAILED) {
        return;
    }
    const RoomChoice private_room = party->seated > 0 ? ROOM_BY_CODE : ROOM_NEW;
    client->auto_player.room = client->role.quick ? ROOM_BY_QUICK_PLAY : private_room;
    client->auto_player.code = party->code;
    const bool was_joining = state->joining;
    auto_player_update(&client->auto_player, client->play, now);
    if (state->joining && !was_joining && client->auto_player.room == ROOM_NEW) {
        party->founder = client;
    }
}

static void look_at_board(LoadClient *client, const Plan *plan, Micros now) {
    /* Drawn apart from its other random numbers, whose order must not depend on how quickly the server answers. */
    Random random = random_for(client->random.state, (uint64_t)client->next_board_at);
    const BoardQuery query = {.mode = client->role.settings.mode,
                              .rules = client->role.settings.rules,
                              .period = (Period)random_between(&random, PERIOD_ALL, PERIOD_TODAY),
                              .scope = (BoardScope)random_between(&random, 0, SCOPE_COUNT - 1)};
    play_request_board(client->play, query);
    client->observer.board = (Wait){true, now};
    client->next_board_at = now + around(&random, SECONDS(60) / plan->board_queries);
}

/* A thousand clients tend to have the same complaint. */
static void complain(const LoadClient *client, GroupContext *context, const char *words) {
    if (words[0] != '\0' && strncmp(words, context->last_complaint, sizeof context->last_complaint - 1) != 0) {
        text_copy(context->last_complaint, sizeof context->last_complaint, words);
        log_warning(context->log, "client %u: %s", client->number, words);
    }
}

void load_client_turn(LoadClient *client, GroupContext *context, Micros now) {
    const PlayState *state = play_state(client->play);
    play_update(client->play, now);
    client->has_connected = client->has_connected || state->status == PLAY_ONLINE;
    for (PlayEvent event; play_next_event(client->play, &event);) {
        observer_event(&client->observer, state, &event, now, client->tally);
        complain(client, context, event.kind == PLAY_EVENT_STATUS ? state->problem : event.text);
    }
    observer_turn(&client->observer, state, client->tally);
    if (client->probe != NULL) {
        probe_observe(client->probe, state, now, client->tally);
    }
    keep_company(client, state, now);
    if (now >= client->next_board_at && state->status == PLAY_ONLINE && state->in_room &&
        !client->observer.board.open) {
        look_at_board(client, context->plan, now);
    }
    if (now >= client->changes_at) {
        depart(client, context, now);
    }
}

void load_client_count_head(const LoadClient *client, Micros now) {
    uint64_t *heads = client->tally->heads;
    const bool is_overdue = !client->has_connected && now >= client->expected_by;
    heads[HEADS_CLIENTS]++;
    heads[HEADS_CONNECTED] += client->has_connected ? 1 : 0;
    if (client->play == NULL) {
        heads[HEADS_MISSING] += is_overdue && now >= client->changes_at ? 1 : 0;
        return;
    }
    const PlayState *state = play_state(client->play);
    const bool online = state->status == PLAY_ONLINE;
    const bool on_its_way = state->status == PLAY_CONNECTING && !is_overdue;
    heads[HEADS_PRESENT]++;
    heads[HEADS_ONLINE] += online ? 1 : 0;
    heads[HEADS_MISSING] += online || on_its_way ? 0 : 1;
    heads[HEADS_ROOMLESS] += is_roomless(client, now) ? 1 : 0;
    heads[HEADS_UNSAVED_RUNS] += count_unsaved(client, now);
    heads[HEADS_JOINING] += client->observer.join.open ? 1 : 0;
    heads[HEADS_SEATED] += online && state->in_room ? 1 : 0;
    heads[HEADS_RACING] += online && state->entered && state->run.tick > 0 && state->run.end == END_NONE ? 1 : 0;
}

bool load_client_is_lost(const LoadClient *client) {
    return client->play != NULL && client->changes_at == NEVER && play_state(client->play)->status == PLAY_FAILED;
}
