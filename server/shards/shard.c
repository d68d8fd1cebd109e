#include "server/shards/shard.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "server/shards/challenges.h"
#include "server/shards/commands.h"
#include "server/shards/evacuation.h"
#include "server/shards/player_data.h"
#include "server/shards/presence.h"
#include "server/shards/routing.h"
#include "server/shards/shared_address.h"
#include "server/shards/store_queries.h"
#include "server/shards/transfer.h"

#define PORT_WARNING_INTERVAL SECONDS(600)
#define LOGGED_STALL SECONDS(1)

uint32_t shard_capacity(const GameSettings *settings) {
    return settings->max_players < LISTENER_MAX_PLAYERS ? settings->max_players : LISTENER_MAX_PLAYERS;
}

static void connect_parts(Shard *shard, const ShardDef *def, Listener *listener, Entropy entropy) {
    shard->messenger = (Messenger){.listener = listener, .counters = &shard->counters, .log = def->log};
    shard->access = (AccessControl){.settings = &shard->settings,
                                    .moderation = def->moderation,
                                    .blocked_words = def->blocked_words,
                                    .time = &shard->time,
                                    .keys = &shard->keys,
                                    .limiter = shard->limiter};
    shard->saver = (Saver){def->store, def->replies, &shard->settings, &shard->counters, def->log};
    shard->rooms =
        (RoomList){.directory = def->directory, .worker = def->worker, .by_code = map_new(entropy_number(&entropy))};
    shard->roster = (Roster){&shard->messenger, def->directory, def->worker, map_new(entropy_number(&entropy)), NULL};
    shard->rooms.context = (RoomContext){.settings = &shard->settings,
                                         .time = &shard->time,
                                         .keys = &shard->keys,
                                         .saver = &shard->saver,
                                         .counters = &shard->counters,
                                         .log = def->log,
                                         .entropy = entropy};
}

Shard *shard_create(const ShardDef *def, Error *error) {
    Shard *shard = memory_new(1, sizeof *shard);
    *shard = (Shard){.settings = def->settings,
                     .keys = def->keys,
                     .log = def->log,
                     .directory = def->directory,
                     .limiter = shard_directory_limiter(def->directory),
                     .worker = def->worker};
    Entropy entropy = def->entropy;
    Listener *listener = listener_create(&(ListenerDef){.socket = def->socket,
                                                        .keys = def->keys,
                                                        .entropy = entropy_split(&entropy),
                                                        .version = PROTOCOL_VERSION,
                                                        .max_players = shard_capacity(&def->settings),
                                                        .server_name = shard->settings.name,
                                                        .download_url = shard->settings.download_url,
                                                        .limiter = shard->limiter},
                                         error);
    if (listener == NULL) {
        free(shard);
        return NULL;
    }
    connect_parts(shard, def, listener, entropy);
    return shard;
}

void shard_destroy(Shard *shard) {
    routing_free(shard);
    room_list_free(&shard->rooms);
    roster_free(&shard->roster);
    listener_flush(shard->messenger.listener);
    listener_destroy(shard->messenger.listener);
    free(shard);
}

static void welcome(Shard *shard, Player *player, bool is_new) {
    saving_queue_name(&shard->saver, player);
    Message message;
    message_init(&message, MESSAGE_WELCOME);
    message.welcome = (Welcome){.instance = shard_directory_instance(shard->directory),
                                .grace = settings_grace(&shard->settings),
                                .seated = player->room != NULL,
                                .visit = player->visit,
                                .page = shard->page};
    text_copy(message.welcome.server_name, sizeof message.welcome.server_name, shard->settings.name);
    player_send(player, &message);
    saving_send_receipts(player);
    if (player->room != NULL) {
        room_reintroduce(player);
    }
    routing_tell_nodes(shard, player);
    challenges_ask_for_news(shard, player);
    if (is_new && player->referral == REFERRAL_NONE && shard->settings.motd[0] != '\0') {
        player_notify(player, "%s", shard->settings.motd);
    }
}

/* False if their place is not here, in which case the connection has been ended. */
static bool take_in(Shard *shard, Connection *connection, const Arrival *arrival, const Hello *hello) {
    const bool no_room = arrival->verdict == ARRIVAL_FULL || arrival->verdict == ARRIVAL_OVERLOADED;
    if (no_room && routing_pass_on(shard, connection, hello)) {
        return false;
    }
    Error words;
    switch (arrival->verdict) {
    case ARRIVAL_HERE:
        break;
    case ARRIVAL_ELSEWHERE:
        transfer_to_worker(shard, connection, arrival->worker);
        return false;
    case ARRIVAL_FULL:
        error_format(&words, "The server is full: it takes %u players. Try again later.", shard->settings.max_players);
        messenger_dismiss(&shard->messenger, connection, REFUSAL_SERVER_FULL, words.text);
        return false;
    case ARRIVAL_OVERLOADED:
        messenger_dismiss(&shard->messenger, connection, REFUSAL_OVERLOADED,
                          "The server is too busy to take new players just now. Try again in a minute.");
        return false;
    }
    if (arrival->port_seems_shut && shard->time.now >= shard->next_port_warning) {
        shard->next_port_warning = shard->time.now + PORT_WARNING_INTERVAL;
        log_warning(shard->log, "a player who was sent on to UDP port %u came back; check that it is open to them",
                    shard_directory_port(shard->directory, arrival->worker));
    }
    return true;
}

static void greet(Shard *shard, const ListenerEvent *event) {
    Message message;
    Error error;
    if (!message_decode(event->payload.data, event->payload.size, &message) || message.type != MESSAGE_HELLO) {
        messenger_dismiss(&shard->messenger, event->connection, REFUSAL_BAD_MESSAGE,
                          "The handshake must carry a hello.");
        return;
    }
    const Ip ip = event->connection->address.ip;
    const bool returning = shard_directory_knows(shard->directory, &event->key);
    RefusalReason reason = REFUSAL_OTHER;
    if (!access_admits(&shard->access, &event->key, ip, returning, &message.hello, &reason, &error)) {
        messenger_dismiss(&shard->messenger, event->connection, reason, error.text);
        return;
    }
    const Player *known = roster_find(&shard->roster, &event->key);
    if (message.hello.background && known != NULL && known->connection != NULL) {
        messenger_dismiss(&shard->messenger, event->connection, REFUSAL_REPLACED,
                          "You are connected to this server from somewhere else.");
        return;
    }
    const Arrival arrival = shard_directory_arrive(shard->directory, shard->worker, &event->key, ip,
                                                   shard->settings.max_players, shard->time.now);
    if (!take_in(shard, event->connection, &arrival, &message.hello)) {
        return;
    }
    Player *player = roster_admit(&shard->roster, &event->key);
    player->was_sent = arrival.was_sent;
    player->referral = message.hello.referral;
    player->lost_node = message.hello.lost_node;
    player->lookup = 0;
    player->arrived_at = shard->time.now;
    player->connection = event->connection;
    player->ip = ip;
    player->avatar = message.hello.avatar;
    player->hidden = access_hides(&shard->access, &event->key);
    player->automatic = message.hello.automatic;
    player->has_stamp = false;
    event->connection->owner = player;
    log_debug(shard->log, "%s connected from %s", player->avatar.name, address_format(event->connection->address).text);
    player_data_note_address(shard, player);
    if (!arrival.first || !routing_take_arrival(shard, player)) {
        welcome(shard, player, arrival.first);
    } else if (player->connection == NULL) {
        roster_remove(&shard->roster, player);
    }
}

static void hear(Shard *shard, Player *player, Bytes payload) {
    switch (command_handle(shard, player, payload)) {
    case COMMAND_DONE:
        return;
    case COMMAND_SENT_ON:
        break;
    case COMMAND_GOODBYE:
        room_leave(player);
        listener_close(shard->messenger.listener, player->connection);
        break;
    case COMMAND_FLOOD:
        messenger_dismiss(&shard->messenger, player->connection, REFUSAL_TOO_FAST, "Your game sent too many requests.");
        break;
    case COMMAND_NONSENSE:
        messenger_dismiss(&shard->messenger, player->connection, REFUSAL_BAD_MESSAGE,
                          "Your game sent a message that makes no sense.");
        break;
    }
    roster_remove(&shard->roster, player);
}

static void hear_directory(Shard *shard) {
    for (Routed routed; routing_next(shard, &routed);) {
        if (routed.has_join) {
            command_serve_join(shard, routed.player, &routed.join);
        } else {
            welcome(shard, routed.player, true);
        }
        if (routed.player->connection == NULL) {
            roster_remove(&shard->roster, routed.player);
        }
    }
}

/* `player` is NULL if they have gone. */
static void hear_reply(Shard *shard, Player *player, const StoreReply *reply) {
    const RequestKind kind = reply->kind;
    if (kind == REQUEST_SAVE_RUN) {
        saving_deliver(&shard->saver, player, reply);
    } else if (kind == REQUEST_SAVE_RACE) {
        for (size_t i = 0; i < reply->race.count; i++) {
            const RaceEffect *effect = &reply->race.people[i];
            saving_deliver_race(roster_find(&shard->roster, &effect->key), reply->ticket, effect);
        }
    } else if (kind == REQUEST_CHALLENGERS) {
        challenges_hear_challengers(shard, &reply->challengers);
    } else if (player == NULL) {
        return;
    } else if (kind == REQUEST_RENAME) {
        saving_deliver_awards(player, &reply->awards);
    } else if (kind == REQUEST_CHALLENGE || kind == REQUEST_OWN_CHALLENGES || kind == REQUEST_SHARE) {
        challenges_answer(shard, player, reply);
    } else if (kind == REQUEST_REPORT || kind == REQUEST_EXPORT || kind == REQUEST_REMOVE_PLAYER) {
        player_data_answer(shard, player, reply);
    } else {
        queries_answer(player, reply);
    }
}

static void hear_store(Shard *shard) {
    for (StoreReply reply; queue_pop(shard->saver.replies, &reply); store_reply_free(&reply)) {
        hear_reply(shard, roster_find(&shard->roster, &reply.player), &reply);
    }
    if (shard->saver.store.health->condition != STORE_WELL && shard->time.now >= shard->next_delay_notice) {
        shard->next_delay_notice = shard->time.now + SECONDS(1);
        for (RosterCursor at = {0}; roster_next(&shard->roster, &at);) {
            saving_tell_of_delay(&shard->saver, at.player);
        }
    }
}

void shard_update(Shard *shard, Micros now, int64_t unix_seconds) {
    if (shard->time.now != 0 && now - shard->time.now >= LOGGED_STALL) {
        log_warning(shard->log, "the worker on port %u did not run for %.1f s; was the machine paused or starved?",
                    shard_directory_port(shard->directory, shard->worker),
                    (double)(now - shard->time.now) / SECONDS(1));
    }
    shard->time = (ShardTime){now, now * TICKS_PER_SECOND / SECONDS(1), unix_seconds};
    shard->evacuating = evacuation_is_on(shard);
    shard->access.closed = shard->rooms.context.draining && !shard->evacuating;

    /* Input is read before any timeline is stepped, so a late tick on this side costs no one a flap. */
    listener_begin(shard->messenger.listener, now);
    for (ListenerEvent event; listener_poll(shard->messenger.listener, &event);) {
        if (event.kind == LISTENER_OPENED) {
            greet(shard, &event);
        } else if (event.kind == LISTENER_MESSAGE) {
            hear(shard, event.owner, event.payload);
        } else {
            roster_lose_connection(&shard->roster, event.owner, now);
        }
    }
    hear_store(shard);
    hear_directory(shard);
    challenges_update(shard);
    roster_remove_away_since(&shard->roster, now - SECONDS(shard->settings.seat_seconds));
    if (now >= shard->next_address_check) {
        shard->next_address_check = now + shared_address_check(&shard->roster, shard->log);
    }
    const uint32_t seated = room_list_update(&shard->rooms);
    /* A shard with no rooms may be about to sleep, and must not leave names behind. */
    if (now >= shard->next_presence || shard->rooms.count == 0) {
        shard->next_presence = now + SECONDS(1);
        presence_publish(&shard->rooms);
    }
    if (shard->evacuating) {
        evacuation_update(shard);
    }
    shard_directory_report(shard->directory, shard->worker, seated, shard->overload.level == OVERLOAD_REFUSING, now);
    routing_update(shard);
    listener_flush(shard->messenger.listener);
}

bool shard_is_idle(const Shard *shard) {
    return shard->roster.players.count == 0 && listener_is_idle(shard->messenger.listener);
}

void shard_note_work(Shard *shard, Micros work) {
    static const char *const STATES[] = {
        [OVERLOAD_NONE] = "is no longer overloaded",
        [OVERLOAD_THINNING] = "is overloaded: it sends half the snapshots, and takes new players",
        [OVERLOAD_REFUSING] = "is overloaded: it sends half the snapshots, and takes no new players",
    };
    if (overload_note_work(&shard->overload, shard->time.now, work)) {
        shard->rooms.context.overloaded = shard->overload.level != OVERLOAD_NONE;
        log_warning(shard->log, "the worker on port %u, with %zu players, %s",
                    shard_directory_port(shard->directory, shard->worker), shard->roster.players.count,
                    STATES[shard->overload.level]);
    }
}

void shard_give_course(Shard *shard, const Setup *setup) {
    shard->rooms.ghost_course = setup != NULL ? (GivenCourse){.exists = true, .setup = *setup} : (GivenCourse){0};
}
