#include "client/play/play.h"

#include <stdlib.h>

#include "client/play/challenge_client.h"
#include "client/play/connection/invite.h"
#include "client/play/data_client.h"
#include "client/play/race/standings.h"
#include "client/play/room_client.h"
#include "client/play/store_queries.h"
#include "common/base/memory.h"

/* Between inputs. */
#define NEWS_INTERVAL MILLISECONDS(30)
#define FLIGHT_INTERVAL (SECONDS(TICKS_PER_HEARTBEAT) / TICKS_PER_SECOND)
#define LOSSY_FLIGHT_INTERVAL MILLISECONDS(50)
#define IDLE_INTERVAL SECONDS(1)
#define UNANSWERED_IDLE_INTERVAL MILLISECONDS(80) /* so that a run of losses around an outage is no disconnect */

struct Play {
    PlayState state;
    PlayEvents events;
    Uplink uplink;
    Racing racing;
    RoomClient room;
    StoreQueries queries;
    ChallengeClient challenges;
    DataClient data;
    Origin own_page;
    Micros now;
    Micros input_sent_at;
};

Play *play_create(const PlayDef *def, Micros now) {
    Play *play = memory_new(1, sizeof *play);
    PlayState *state = &play->state;
    Uplink *uplink = &play->uplink;
    state->server = def->server;
    if (def->page != NULL) {
        origin_parse(def->page, &play->own_page, &(Error){""});
    }
    state->invite_target = invite_target(&def->server, &play->own_page, &(PageAddress){0});
    state->player = key_player_id(&def->identity.public_key);
    play->now = now;
    *uplink = (Uplink){.hello = {.avatar = def->avatar, .automatic = def->automatic},
                       .network = def->network,
                       .route = {.server = def->server, .by_websocket = def->page != NULL},
                       .identity = def->identity,
                       .entropy = def->entropy,
                       .trust = def->trust};
    text_copy(uplink->hello.password, sizeof uplink->hello.password, def->password != NULL ? def->password : "");
    uplink_open(uplink, now);
    play->racing = (Racing){
        state, &play->events, uplink, .skill = def->skill, .hasty = def->hasty, .ignores_rivals = def->ignores_rivals};
    play->room = (RoomClient){state, &play->events, uplink, .racing = &play->racing};
    play->queries = (StoreQueries){state, &play->events, uplink, .ghosts = &play->racing.ghosts};
    play->challenges = (ChallengeClient){state, &play->events, .uplink = uplink};
    play->data = (DataClient){state, &play->events, .uplink = uplink};
    return play;
}

const PlayState *play_state(const Play *play) {
    return &play->state;
}

uint32_t play_count_people(const Play *play) {
    uint32_t people = 0;
    for (uint32_t i = 0; i < play->state.seat_count; i++) {
        people += play->state.seats[i].status == SEAT_PRESENT && !play->state.seats[i].bot ? 1 : 0;
    }
    return people;
}

static void publish_status(Play *play) {
    PlayState *state = &play->state;
    if (play->uplink.key_is_new) {
        play->uplink.key_is_new = false;
        state->server_key = play->uplink.trust.key;
        events_add(&play->events, PLAY_EVENT_SERVER_KEY);
    }
    if (state->status != play->uplink.status) {
        state->status = play->uplink.status;
        events_add(&play->events, PLAY_EVENT_STATUS);
    }
    const bool well = state->status == PLAY_CONNECTING || state->status == PLAY_ONLINE;
    text_copy(state->problem, sizeof state->problem, well ? "" : play->uplink.problem.text);
}

void play_trust_server(Play *play) {
    uplink_trust_offered_key(&play->uplink);
    publish_status(play);
}

void play_set_background(Play *play, bool background) {
    play->uplink.hello.background = background && !play->state.in_room && !play->state.joining;
}

static void hear_presence(PlayState *state, const Presence *presence) {
    state->has_presence = true;
    state->presence = *presence;
    for (uint32_t i = 0; i < presence->count; i++) {
        text_make_printable(state->presence.racers[i].name);
    }
}

static void hear(Play *play, const Message *message) {
    switch (message->type) {
    case MESSAGE_WELCOME:
        play->racing.grace = message->welcome.grace;
        /* The ports that a node states are its own, so the one that the player's link leads to knows that link best. */
        if (!play->room.welcomed_before || !route_is_to_node(&play->uplink.route.reached)) {
            play->state.invite_target = invite_target(&play->state.server, &play->own_page, &message->welcome.page);
        }
        publish_status(play);
        break;
    case MESSAGE_PRESENCE:
        hear_presence(&play->state, &message->presence);
        break;
    case MESSAGE_SNAPSHOT:
        if (racing_hear_snapshot(&play->racing, &message->snapshot)) {
            store_queries_begin_race(&play->queries);
        }
        break;
    case MESSAGE_LOG:
        racing_hear_log(&play->racing, &message->log);
        break;
    case MESSAGE_RESULTS:
        racing_hear_results(&play->racing, &message->results);
        break;
    case MESSAGE_NOTICE:
        events_add_notice(&play->events, "%s", message->notice.text);
        break;
    default:
        break;
    }
}

static bool is_flying(const Play *play) {
    return racing_owes_input(&play->racing) && play->racing.tick >= 0 && play->state.run.end == END_NONE;
}

static Micros input_interval(const Play *play) {
    const Uplink *uplink = &play->uplink;
    if (uplink->silence > SECONDS(play->racing.grace) / TICKS_PER_SECOND + IDLE_INTERVAL) {
        return IDLE_INTERVAL; /* haste can save nothing now */
    }
    if (play->racing.has_news) {
        return NEWS_INTERVAL;
    }
    if (racing_owes_input(&play->racing) && play->racing.tick >= 0) {
        return uplink_echo_is_overdue(uplink) || uplink->loses_input ? LOSSY_FLIGHT_INTERVAL : FLIGHT_INTERVAL;
    }
    return uplink_echo_is_overdue(uplink) ? UNANSWERED_IDLE_INTERVAL : IDLE_INTERVAL;
}

static void send_input(Play *play) {
    play->input_sent_at = play->now;
    Message message;
    message_init(&message, MESSAGE_INPUT);
    racing_write_input(&play->racing, &message.input);
    uplink_send_input(&play->uplink, &message);
    play->state.stats.racing_inputs += is_flying(play) && play->uplink.active != NULL ? 1 : 0;
}

/* Before leaving a race, so that the run is stored as far as it was seen. */
static void send_last_input(Play *play) {
    if (is_flying(play)) {
        send_input(play);
    }
}

static void count_turn(Play *play, Micros elapsed, uint32_t snapshots) {
    PlayStats *stats = &play->state.stats;
    const Traffic traffic = uplink_traffic(&play->uplink);
    if (is_flying(play)) {
        stats->racing_time += elapsed;
        stats->racing_snapshots += snapshots;
        stats->racing_bytes_up += traffic.bytes_sent - stats->bytes_up;
        stats->racing_bytes_down += traffic.bytes_received - stats->bytes_down;
    }
    stats->bytes_up = traffic.bytes_sent;
    stats->bytes_down = traffic.bytes_received;
    stats->round_trip = play->uplink.round_trip;
    stats->loss = uplink_loss(&play->uplink);
    stats->disconnects = play->uplink.disconnects;
}

void play_update(Play *play, Micros now) {
    const Micros elapsed = now > play->now ? now - play->now : 0;
    play->now += elapsed;
    uplink_begin(&play->uplink, play->now);
    uint32_t snapshots = 0;
    for (Message message; uplink_receive(&play->uplink, &message);) {
        snapshots += message.type == MESSAGE_SNAPSHOT ? 1 : 0;
        hear(play, &message);
        room_client_hear(&play->room, &message);
        store_queries_hear(&play->queries, &message);
        challenge_client_hear(&play->challenges, &message);
        data_client_hear(&play->data, &message);
    }
    data_client_update(&play->data, play->now);
    racing_update(&play->racing);
    /* In the frame nearest to when it is due. */
    if (play->now - play->input_sent_at + elapsed / 2 >= input_interval(play)) {
        send_input(play);
    }
    uplink_end(&play->uplink, is_flying(play));
    publish_status(play);
    count_turn(play, elapsed, snapshots);
}

void play_destroy(Play *play) {
    if (play != NULL) {
        send_last_input(play);
        uplink_close(&play->uplink);
        racing_free(&play->racing);
        store_queries_free(&play->queries);
        challenge_client_free(&play->challenges);
        data_client_free(&play->data);
        free(play);
    }
}

Micros play_next_input_at(const Play *play) {
    const Micros news_at = play->now + racing_time_to_news(&play->racing);
    const Micros due_at = play->input_sent_at + input_interval(play);
    return news_at < due_at ? news_at : due_at;
}

bool play_next_event(Play *play, PlayEvent *event) {
    return events_next(&play->events, event);
}

static void join(Play *play, Join request) {
    send_last_input(play);
    play->uplink.node_dials = 0;
    room_client_join(&play->room, request);
}

void play_quick(Play *play, RoomSettings settings) {
    join(play, (Join){.kind = JOIN_QUICK, .settings = settings});
}

void play_quick_at_once(Play *play, RoomSettings settings) {
    join(play, (Join){.kind = JOIN_QUICK, .at_once = true, .settings = settings});
}

void play_return_to_room(Play *play, const RoomTicket *ticket) {
    join(play, (Join){.kind = JOIN_BY_CODE, .ticket = *ticket, .code = ticket->code});
}

void play_request_presence(Play *play) {
    uplink_send(&play->uplink, &(Message){.type = MESSAGE_PRESENCE_REQUEST});
}

void play_create_room(Play *play, RoomSettings settings) {
    join(play, (Join){.kind = JOIN_NEW_ROOM, .settings = settings});
}

void play_join_room(Play *play, RoomCode code) {
    join(play, (Join){.kind = JOIN_BY_CODE, .code = code});
}

void play_leave_room(Play *play) {
    join(play, (Join){.kind = JOIN_NOTHING});
}

void play_set_ready(Play *play, bool ready) {
    room_client_set_ready(&play->room, ready);
}

void play_choose(Play *play, SeatChoice choice, uint32_t value) {
    if (choice == SEAT_CHOICE_SIT_OUT && value != 0) {
        play_set_ready(play, false);
    }
    uplink_send(
        &play->uplink,
        &(Message){MESSAGE_CHOOSE, .choose = {.race = play->state.room.next_race, .choice = choice, .value = value}});
}

void play_set_settings(Play *play, RoomSettings settings) {
    uplink_send(&play->uplink, &(Message){MESSAGE_SETTINGS, .settings = settings});
}

void play_add_bot(Play *play, BotLevel level) {
    uplink_send(&play->uplink, &(Message){MESSAGE_ADD_BOT, .add_bot = level});
}

void play_kick(Play *play, uint32_t seat) {
    if (seat < play->state.seat_count) {
        uplink_send(&play->uplink,
                    &(Message){MESSAGE_KICK, .kick = {.seat = seat, .player = play->state.seats[seat].player}});
    }
}

void play_emote(Play *play, Emote emote) {
    uplink_send(&play->uplink, &(Message){MESSAGE_EMOTE, .emote = emote});
}

void play_set_avatar(Play *play, const Avatar *avatar) {
    play->uplink.former_avatar = play->uplink.hello.avatar;
    play->uplink.hello.avatar = *avatar;
    uplink_send(&play->uplink, &(Message){MESSAGE_AVATAR, .avatar = *avatar});
}

void play_request_board(Play *play, BoardQuery query) {
    store_queries_ask_board(&play->queries, query);
}

void play_request_profile(Play *play, PlayerId player) {
    store_queries_ask_profile(&play->queries, player);
}

void play_request_replay(Play *play, uint64_t run) {
    store_queries_ask_replay(&play->queries, run);
}

void play_request_challenge(Play *play, uint64_t run) {
    challenge_client_ask(&play->challenges, run);
}

void play_request_own_challenges(Play *play) {
    challenge_client_ask_own(&play->challenges);
}

void play_share(Play *play, uint64_t run, Bytes replay) {
    challenge_client_share(&play->challenges, run, replay);
}

void play_challenge(Play *play, uint64_t run) {
    join(play, (Join){.kind = JOIN_CHALLENGE, .challenge = run});
    ghosts_free(&play->racing.ghosts);
}

void play_report(Play *play, Report report) {
    data_client_report(&play->data, report);
}

void play_export_data(Play *play) {
    data_client_export(&play->data);
}

void play_delete_data(Play *play) {
    data_client_delete(&play->data);
}

void play_add_ghost(Play *play, const NamedReplay *replay) {
    ghosts_add(&play->racing.ghosts, replay);
}

void play_press(Play *play, Press press, Micros when) {
    racing_press(&play->racing, press, when);
}

void play_race_frame(const Play *play, RaceFrame *frame) {
    standings_frame(&play->racing, frame);
}

bool play_race_replay(const Play *play, const Standing *standing, Replay *replay) {
    return racing_replay(&play->racing, standing, replay);
}
