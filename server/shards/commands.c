#include "server/shards/commands.h"

#include <string.h>

#include "server/race/snapshots.h"
#include "server/rooms/absence.h"
#include "server/rooms/bots.h"
#include "server/rooms/room_broadcast.h"
#include "server/rooms/series.h"
#include "server/rooms/teams.h"
#include "server/shards/challenges.h"
#include "server/shards/player_data.h"
#include "server/shards/presence.h"
#include "server/shards/routing.h"
#include "server/shards/store_queries.h"
#include "server/shards/transfer.h"

/* More than fingers can manage. Each command can make the server write to a whole room. */
static const Rate COMMAND_RATE = {.per_minute = 600, .burst = 60};
static const Rate LOG_REQUEST_RATE = {.per_minute = 600, .burst = 20};

static const Rate PLAYER_EMOTE_RATE = {.per_minute = 30, .burst = 4};
static const Rate ROOM_EMOTE_RATE = {.per_minute = 240, .burst = 16};

typedef struct {
    Shard *shard;
    Player *player;
    Message *message;
} Command;

static void refuse(const Command *command, RefusalReason reason, const char *words) {
    player_refuse(command->player, command->message->type, reason, "%s", words);
}

static void change_avatar(const Command *command) {
    Error error;
    if (!access_check_name(&command->shard->access, &command->player->key, &command->message->avatar, &error)) {
        refuse(command, REFUSAL_BAD_NAME, error.text);
        return;
    }
    const Avatar before = command->player->avatar;
    const Avatar *after = &command->message->avatar;
    command->player->avatar = *after;
    if (strcmp(before.name, after->name) != 0 || memcmp(&before.look, &after->look, sizeof(Look)) != 0) {
        saving_queue_name(&command->shard->saver, command->player);
    }
    if (command->player->room != NULL) {
        room_refresh_player(command->player);
    }
}

void command_serve_join(Shard *shard, Player *player, const Join *join) {
    if (join->kind == JOIN_CHALLENGE) {
        challenges_join(shard, player, join->challenge);
    } else if (!transfer_for_join(shard, player, join)) {
        matchmaking_join(&shard->rooms, player, join);
    }
}

static void join(const Command *command) {
    Player *player = command->player;
    const Join *join = &command->message->join;
    player->visit = join->visit;
    if (matchmaking_stay(player, join)) {
        return;
    }
    room_leave(player);
    if (!routing_take_join(command->shard, player, join)) {
        command_serve_join(command->shard, player, join);
    }
}

static bool is_seated(const Command *command) {
    if (command->player->room == NULL) {
        refuse(command, REFUSAL_OUT_OF_TURN, "You are not in a room.");
    }
    return command->player->room != NULL;
}

static void mark_ready(const Command *command) {
    /* A mark for a race that has begun crossed its countdown on the way: no fault of the client's. */
    if (is_seated(command) && command->message->ready.race == command->player->room->next_race) {
        room_set_ready(command->player, command->message->ready.ready);
    }
}

static void choose(const Command *command) {
    const Choose *choose = &command->message->choose;
    if (!is_seated(command) || command->player->room->is_public) {
        return;
    }
    if (choose->choice == SEAT_CHOICE_SIT_OUT) {
        absence_sit_out(command->player, choose->value != 0);
    } else if (choose->choice == SEAT_CHOICE_TEAM) {
        teams_switch(command->player, choose->value);
    } else if (choose->race == command->player->room->next_race) {
        series_vote(command->player, choose->value);
    }
}

static bool is_host(const Command *command) {
    if (!is_seated(command)) {
        return false;
    }
    if (command->player->room->host_seat != command->player->seat) {
        refuse(command, REFUSAL_NOT_HOST, "Only the room's host can do that.");
        return false;
    }
    return true;
}

static bool is_between_races(const Command *command) {
    if (command->player->room->phase != PHASE_LOBBY) {
        refuse(command, REFUSAL_OUT_OF_TURN, "That must wait until the race is over.");
        return false;
    }
    return true;
}

static void change_settings(const Command *command) {
    const RoomSettings settings = command->message->settings;
    if (is_host(command) && is_between_races(command) &&
        room_accepts_settings(&command->shard->rooms.context, command->player, MESSAGE_SETTINGS, settings)) {
        series_set_settings(command->player->room, settings);
    }
}

static bool is_in_flight(const Command *command, const Seat *seat) {
    return seat->entrant != NULL && seat->entrant->timeline.run.end == END_NONE &&
           race_clock(command->player->room->race, command->shard->time.tick) > 0;
}

static void kick(const Command *command) {
    if (!is_host(command)) {
        return;
    }
    Room *room = command->player->room;
    const Kick *target = &command->message->kick;
    Seat *seat = target->seat < room->seat_count ? &room->seats[target->seat] : NULL;
    if (seat == NULL || seat->info.player != target->player) {
        return;
    }
    if ((seat->info.bot || seat->info.status == SEAT_LEFT) && is_between_races(command)) {
        room_clear_seat(room, seat);
    } else if (seat->player != NULL && seat->player != command->player) {
        /* It would end their run where it stands, and hand the host their rating. */
        if (is_in_flight(command, seat)) {
            refuse(command, REFUSAL_OUT_OF_TURN, "That must wait until their run is over.");
        } else {
            room_kick(seat->player);
        }
    }
}

static void add_bot(const Command *command) {
    if (is_host(command) && is_between_races(command) && !bots_add(command->player->room, command->message->add_bot)) {
        refuse(command, REFUSAL_ROOM_FULL, "The room is full.");
    }
}

static void emote(const Command *command) {
    Shard *shard = command->shard;
    Player *player = command->player;
    if (!is_seated(command)) {
        return;
    }
    if (allowance_take(&player->emotes, PLAYER_EMOTE_RATE, shard->time.now) &&
        allowance_take(&player->room->emotes, ROOM_EMOTE_RATE, shard->time.now)) {
        room_broadcast_emote(player, command->message->emote);
    } else {
        shard->counters.counts[COUNT_EMOTES_DROPPED]++;
    }
}

static void take_flight(Shard *shard, const Player *player, const InputMessage *input) {
    uint64_t *counts = shard->counters.counts;
    const Room *room = player->room;
    if (room == NULL || room->race == NULL || room->race->id != input->race) {
        counts[COUNT_INPUT_OTHER_RACE]++;
        return;
    }
    Entrant *entrant = room_seat_of(player)->entrant;
    if (entrant == NULL) {
        counts[COUNT_INPUT_NO_BIRD]++;
        return;
    }
    const InputVerdict verdict = timeline_confirm(&entrant->timeline, input, race_clock(room->race, shard->time.tick));
    counts[COUNT_INPUT_TOO_EARLY] += verdict == INPUT_TOO_EARLY ? 1 : 0;
    counts[COUNT_INPUT_TOO_LATE] += verdict == INPUT_TOO_LATE ? 1 : 0;
}

static void take_input(const Command *command) {
    Shard *shard = command->shard;
    Player *player = command->player;
    const InputMessage *input = &command->message->input;
    /* In a race the snapshots carry the echo, and one of its own is an extra that a busy server spares itself. */
    const bool racing = player->room != NULL && player->room->phase == PHASE_RACE;
    const bool answers =
        !racing || (input->wants_echo && !shard->rooms.context.overloaded && player->echoed_at != shard->time.now);
    player_hear_stamp(player, input->stamp, shard->time.now);
    player->loses_snapshots = input->loses_snapshots;
    player->knows_race = input->has_race;
    player->known_race = input->race;
    if (input->has_flight) {
        take_flight(shard, player, input);
    }
    if (answers) {
        player->echoed_at = shard->time.now;
        Message heartbeat;
        message_init(&heartbeat, MESSAGE_HEARTBEAT);
        heartbeat.heartbeat = player_echo(player, shard->time.now);
        player_send(player, &heartbeat);
    }
}

static void request_log(const Command *command) {
    const LogRequest *request = &command->message->log_request;
    const ShardTime *time = &command->shard->time;
    const Room *room = command->player->room;
    if (!allowance_take(&command->player->log_requests, LOG_REQUEST_RATE, time->now)) {
        command->shard->counters.counts[COUNT_LOG_REQUESTS_DROPPED]++;
    } else if (room != NULL && room->race != NULL && room->race->id == request->race) {
        const Tick clock = room->phase == PHASE_RACE ? race_clock(room->race, time->tick) : MAX_RUN_TICKS;
        snapshots_send_log(room->race, clock, command->player, request);
    }
}

static void tell_presence(const Command *command) {
    presence_tell(&command->shard->rooms, command->player);
}

static void query(const Command *command) {
    queries_ask(command->shard, command->player, command->message);
}

static void ask_of_challenges(const Command *command) {
    challenges_ask(command->shard, command->player, command->message);
}

static void ask_of_player_data(const Command *command) {
    player_data_ask(command->shard, command->player, command->message);
}

static void (*const HANDLERS[MESSAGE_TYPE_LIMIT])(const Command *command) = {
    [MESSAGE_PRESENCE_REQUEST] = tell_presence,
    [MESSAGE_AVATAR] = change_avatar,
    [MESSAGE_JOIN] = join,
    [MESSAGE_READY] = mark_ready,
    [MESSAGE_SETTINGS] = change_settings,
    [MESSAGE_INPUT] = take_input,
    [MESSAGE_LOG_REQUEST] = request_log,
    [MESSAGE_BOARD_REQUEST] = query,
    [MESSAGE_REPLAY_REQUEST] = query,
    [MESSAGE_PROFILE_REQUEST] = query,
    [MESSAGE_KICK] = kick,
    [MESSAGE_EMOTE] = emote,
    [MESSAGE_ADD_BOT] = add_bot,
    [MESSAGE_CHALLENGE_REQUEST] = ask_of_challenges,
    [MESSAGE_OWN_CHALLENGES_REQUEST] = ask_of_challenges,
    [MESSAGE_SHARE] = ask_of_challenges,
    [MESSAGE_CHOOSE] = choose,
    [MESSAGE_REPORT] = ask_of_player_data,
    [MESSAGE_EXPORT_REQUEST] = ask_of_player_data,
    [MESSAGE_DELETE_REQUEST] = ask_of_player_data,
};

CommandResult command_handle(Shard *shard, Player *player, Bytes payload) {
    Message message;
    if (!message_decode(payload.data, payload.size, &message)) {
        return COMMAND_NONSENSE;
    }
    if (message.type == MESSAGE_GOODBYE) {
        return COMMAND_GOODBYE;
    }
    if (HANDLERS[message.type] == NULL) {
        return COMMAND_NONSENSE;
    }
    if (message_is_reliable(message.type) && !allowance_take(&player->commands, COMMAND_RATE, shard->time.now)) {
        return COMMAND_FLOOD;
    }
    if (!player->deleting || message.type == MESSAGE_INPUT) {
        HANDLERS[message.type](&(Command){shard, player, &message});
    }
    return player->connection != NULL ? COMMAND_DONE : COMMAND_SENT_ON;
}
