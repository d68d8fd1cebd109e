/* One turn of a client: read, fly, send. */
#include <stdlib.h>

#include "client/play/play_state.h"
#include "common/base/memory.h"

#define INPUT_INTERVAL (SECONDS(TICKS_PER_UPDATE) / TICKS_PER_SECOND)
#define HEARTBEAT_INTERVAL SECONDS(1)
#define UNANSWERED_HEARTBEAT_INTERVAL MILLISECONDS(200)

Play *play_create(const PlayDef *def, Micros now) {
    Play *play = memory_new(1, sizeof *play);
    play->state.server = def->server;
    play->state.player = key_player_id(&def->identity.public_key);
    play->automatic = def->automatic;
    play->skill = def->skill;
    play->thrifty = def->thrifty;
    play->now = now;
    const char *replay_folder = def->replay_folder != NULL ? def->replay_folder : def->folder;
    text_copy(play->replay_folder.text, sizeof play->replay_folder.text, replay_folder != NULL ? replay_folder : "");
    uplink_open(&play->uplink, def, now);
    return play;
}

void play_destroy(Play *play) {
    if (play != NULL) {
        uplink_close(&play->uplink);
        racing_forget(play);
        ghosts_free(play);
        free(play);
    }
}

const PlayState *play_state(const Play *play) {
    return &play->state;
}

PlayEvent *play_emit(Play *play, PlayEventKind kind) {
    PlayEvent dropped;
    if (play->event_count == MAX_EVENTS) {
        play_next_event(play, &dropped);
    }
    PlayEvent *event = &play->events[(play->first_event + play->event_count++) % MAX_EVENTS];
    *event = (PlayEvent){.kind = kind};
    return event;
}

void play_notice(Play *play, const char *format, ...) {
    PlayEvent *event = play_emit(play, PLAY_EVENT_NOTICE);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(event->text, sizeof event->text, format, arguments);
    va_end(arguments);
    text_make_printable(event->text);
}

bool play_next_event(Play *play, PlayEvent *event) {
    if (play->event_count == 0) {
        return false;
    }
    *event = play->events[play->first_event];
    play->first_event = (play->first_event + 1) % MAX_EVENTS;
    play->event_count--;
    return true;
}

static void publish_status(Play *play) {
    PlayState *state = &play->state;
    if (state->status != play->uplink.status) {
        state->status = play->uplink.status;
        const bool well = state->status == PLAY_CONNECTING || state->status == PLAY_ONLINE;
        text_copy(state->problem, sizeof state->problem, well ? "" : play->uplink.problem.text);
        play_emit(play, PLAY_EVENT_STATUS);
    }
}

void play_trust_server(Play *play) {
    uplink_trust_offered_key(&play->uplink);
    publish_status(play);
}

static void hear(Play *play, const Message *message) {
    switch (message->type) {
    case MESSAGE_WELCOME:
        publish_status(play);
        seating_hear_welcome(play, &message->welcome);
        asking_repeat(play);
        break;
    case MESSAGE_REFUSAL:
        asking_hear_refusal(play, message->refusal.request);
        seating_hear_refusal(play, &message->refusal);
        break;
    case MESSAGE_ROOM:
        seating_hear_room(play, &message->room);
        break;
    case MESSAGE_SEATS:
        seating_hear_seats(play, &message->seats);
        break;
    case MESSAGE_EMOTED:
        seating_hear_emote(play, &message->emoted);
        break;
    case MESSAGE_SNAPSHOT:
        racing_hear_snapshot(play, &message->snapshot);
        break;
    case MESSAGE_LOG:
        racing_hear_log(play, &message->log);
        break;
    case MESSAGE_RESULTS:
        racing_hear_results(play, &message->results);
        break;
    case MESSAGE_SAVED:
        asking_hear_saved(play, &message->saved);
        break;
    case MESSAGE_BOARD:
        asking_hear_board(play, &message->board);
        ghosts_hear_board(play, &message->board);
        break;
    case MESSAGE_PROFILE:
        asking_hear_profile(play, &message->profile);
        break;
    case MESSAGE_NOTICE:
        play_notice(play, "%s", message->notice.text);
        break;
    case MESSAGE_DAY:
        play->state.day = message->day;
        break;
    case MESSAGE_REPLAY:
        ghosts_hear_replay(play, &message->replay);
        break;
    default:
        break;
    }
}

static bool is_flying(const Play *play) {
    return racing_owes_input(play) && play->racing.tick >= 0 && play->state.run.end == END_NONE;
}

static void send_input(Play *play, Micros frame_time) {
    Micros interval = play->uplink.awaiting_echo ? UNANSWERED_HEARTBEAT_INTERVAL : HEARTBEAT_INTERVAL;
    interval = racing_owes_input(play) ? INPUT_INTERVAL : interval;
    if (play->uplink.silence > SECONDS(play->grace) / TICKS_PER_SECOND + HEARTBEAT_INTERVAL) {
        interval = HEARTBEAT_INTERVAL; /* haste can save nothing now */
    }
    const Micros waited = play->now - play->input_sent_at;
    /* In the frame nearest to when it is due: with frames as long as the interval, one a hair early would skip it. */
    if (waited + frame_time / 2 < interval) {
        return;
    }
    /* Counted from when it was due, or frames that do not divide the interval would slow the rate. */
    play->input_sent_at = play->now - (waited < 2 * interval ? waited - interval : 0);
    Message message;
    message_init(&message, MESSAGE_INPUT);
    racing_write_input(play, &message.input);
    uplink_send_input(&play->uplink, &message);
    play->state.stats.racing_inputs += is_flying(play) && play->uplink.active != NULL ? 1 : 0;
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
    }
    racing_update(play);
    send_input(play, elapsed);
    uplink_end(&play->uplink, is_flying(play));
    publish_status(play);
    count_turn(play, elapsed, snapshots);
}
