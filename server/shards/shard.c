#include "server/shards/shard.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "server/players/access_control.h"
#include "server/players/store_queries.h"
#include "server/race/saving.h"
#include "server/shards/commands.h"
#include "server/shards/shard_state.h"
#include "server/shards/transfer.h"

#define PORT_WARNING_INTERVAL SECONDS(600)
#define LOGGED_STALL SECONDS(1)

uint32_t shard_capacity(const GameSettings *settings) {
    return settings->max_players < LISTENER_MAX_PLAYERS ? settings->max_players : LISTENER_MAX_PLAYERS;
}

Shard *shard_create(const ShardDef *def, Error *error) {
    Shard *shard = memory_new(1, sizeof *shard);
    Venue *venue = &shard->venue;
    *venue = (Venue){.settings = def->settings,
                     .moderation = def->moderation,
                     .directory = def->directory,
                     .worker = def->worker,
                     .keys = def->keys,
                     .entropy = def->entropy,
                     .log = def->log,
                     .store = def->store,
                     .replies = def->replies};
    const Entropy listener_entropy = entropy_split(&venue->entropy);
    venue->listener = listener_create(&(ListenerDef){.socket = def->socket,
                                                     .keys = def->keys,
                                                     .entropy = listener_entropy,
                                                     .oldest_version = OLDEST_PROTOCOL_VERSION,
                                                     .newest_version = PROTOCOL_VERSION,
                                                     .max_players = shard_capacity(&def->settings),
                                                     .server_name = venue->settings.name,
                                                     .download_url = venue->settings.download_url,
                                                     .limiter = shard_directory_limiter(def->directory)},
                                      error);
    if (venue->listener == NULL) {
        free(shard);
        return NULL;
    }
    shard->directory = directory_new(venue);
    shard->players = map_new(entropy_number(&venue->entropy));
    return shard;
}

void shard_destroy(Shard *shard) {
    Venue *venue = &shard->venue;
    directory_free(venue, &shard->directory);
    for (size_t i = 0; i < shard->players.capacity; i++) {
        Player *player = shard->players.slots[i].value;
        if (player != NULL && player->connection != NULL) {
            connection_dismiss(venue, player->connection, REFUSAL_SHUTTING_DOWN, "The server has shut down.");
        }
        free(player);
    }
    listener_flush(venue->listener);
    listener_destroy(venue->listener);
    map_free(&shard->players);
    free(shard);
}

static Player *find_player(const Shard *shard, const PublicKey *key) {
    Player *player = map_get(&shard->players, key_player_id(key));
    return player != NULL && key_equal(&player->key, key) ? player : NULL;
}

static void forget(Shard *shard, Player *player) {
    log_debug(shard->venue.log, "%s left", player->avatar.name);
    if (player->room != NULL) {
        room_unseat_player(&shard->venue, player);
    }
    shard_directory_leave(shard->venue.directory, shard->venue.worker, &player->key);
    map_remove(&shard->players, key_player_id(&player->key));
    free(player);
}

static Player *take_off_away_list(Shard *shard, Player **link) {
    Player *player = *link;
    *link = player->next_away;
    limiter_release(listener_limiter(shard->venue.listener), player->ip, QUOTA_KEPT_SEAT);
    return player;
}

/* Kept seats count towards the server's players but hold no connection, so they need a limit per address of their own.
 * The oldest on this worker gives way, and the list is newest first. False if the others are all on other workers. */
static bool make_way_for_kept_seat(Shard *shard, uint32_t ip) {
    if (limiter_has_room(listener_limiter(shard->venue.listener), ip, QUOTA_KEPT_SEAT)) {
        return true;
    }
    Player **oldest = NULL;
    for (Player **link = &shard->first_away; *link != NULL; link = &(*link)->next_away) {
        oldest = (*link)->ip == ip ? link : oldest;
    }
    if (oldest != NULL) {
        forget(shard, take_off_away_list(shard, oldest));
    }
    return oldest != NULL;
}

/* Any disconnect may be an accident or a forgery, so a seat outlives it. Only a sealed goodbye gives one up. */
static void lose_connection(Shard *shard, Player *player) {
    player->connection = NULL;
    if (player->room == NULL || !make_way_for_kept_seat(shard, player->ip)) {
        forget(shard, player);
        return;
    }
    limiter_hold(listener_limiter(shard->venue.listener), player->ip, QUOTA_KEPT_SEAT);
    player->away_since = shard->venue.now;
    player->next_away = shard->first_away;
    shard->first_away = player;
    room_refresh_player(player);
}

static void forget_those_long_away(Shard *shard) {
    for (Player **link = &shard->first_away; *link != NULL;) {
        Player *player = *link;
        if (shard->venue.now - player->away_since > SECONDS(shard->venue.settings.seat_seconds)) {
            forget(shard, take_off_away_list(shard, link));
        } else {
            link = &player->next_away;
        }
    }
}

/* Ends their connection with these words, or else takes them off the list of those who are away. */
static void detach(Shard *shard, Player *player, RefusalReason reason, const char *words) {
    if (player->connection != NULL) {
        connection_dismiss(&shard->venue, player->connection, reason, words);
        return;
    }
    Player **link = &shard->first_away;
    while (*link != player) {
        link = &(*link)->next_away;
    }
    take_off_away_list(shard, link);
}

void shard_expel(Shard *shard, Player *player, RefusalReason reason, const char *words) {
    detach(shard, player, reason, words);
    forget(shard, player);
}

static void welcome(Shard *shard, Player *player) {
    Venue *venue = &shard->venue;
    Message message;
    message_init(&message, MESSAGE_WELCOME);
    message.welcome = (Welcome){.instance = shard_directory_instance(venue->directory),
                                .grace = (Tick)(venue->settings.grace_ms * TICKS_PER_SECOND / 1000),
                                .seated = player->room != NULL,
                                .visit = player->visit};
    text_copy(message.welcome.server_name, sizeof message.welcome.server_name, venue->settings.name);
    player_send(venue, player, &message);
    saving_send_receipt(venue, player);
    if (player->room != NULL) {
        room_reintroduce(player);
    }
}

/* The player with this key, made anew if need be. */
static Player *admit(Shard *shard, const PublicKey *key) {
    Player *player = find_player(shard, key);
    if (player != NULL) {
        /* One key is one player, so its newest connection takes the place of any other. */
        shard->venue.counters.counts[COUNT_RESUMES]++;
        detach(shard, player, REFUSAL_REPLACED, "You have connected to this server from somewhere else.");
        return player;
    }
    player = memory_new(1, sizeof *player);
    player->key = *key;
    map_put(&shard->players, key_player_id(key), player);
    return player;
}

/* False if their place is not here, in which case the connection has been ended. */
static bool take_in(Shard *shard, Connection *connection, const Arrival *arrival) {
    Venue *venue = &shard->venue;
    Error words;
    switch (arrival->verdict) {
    case ARRIVAL_HERE:
        break;
    case ARRIVAL_ELSEWHERE:
        transfer_connection(venue, connection, arrival->worker);
        return false;
    case ARRIVAL_FULL:
        error_format(&words, "The server is full: it takes %u players. Try again later.", venue->settings.max_players);
        connection_dismiss(venue, connection, REFUSAL_SERVER_FULL, words.text);
        return false;
    case ARRIVAL_OVERLOADED:
        connection_dismiss(venue, connection, REFUSAL_OVERLOADED,
                           "The server is too busy to take new players just now. Try again in a minute.");
        return false;
    }
    if (arrival->port_seems_shut && venue->now >= shard->next_port_warning) {
        shard->next_port_warning = venue->now + PORT_WARNING_INTERVAL;
        log_warning(venue->log, "a player who was sent on to UDP port %u came back; check that it is open to them",
                    shard_directory_port(venue->directory, arrival->worker));
    }
    return true;
}

static void greet(Shard *shard, const ListenerEvent *event) {
    Venue *venue = &shard->venue;
    Message message;
    Error error;
    if (message_decode(event->payload.data, event->payload.size, &message) != DECODE_OK ||
        message.type != MESSAGE_HELLO) {
        connection_dismiss(venue, event->connection, REFUSAL_BAD_MESSAGE, "The handshake must carry a hello.");
        return;
    }
    const uint32_t ip = connection_address(event->connection).ip;
    const bool returning = shard_directory_knows(venue->directory, &event->key);
    RefusalReason reason = REFUSAL_OTHER;
    if (!access_admits(venue, &event->key, ip, returning, &message.hello, &reason, &error)) {
        connection_dismiss(venue, event->connection, reason, error.text);
        return;
    }
    const Arrival arrival = shard_directory_arrive(venue->directory, venue->worker, &event->key, ip,
                                                   venue->settings.max_players, venue->now);
    if (!take_in(shard, event->connection, &arrival)) {
        return;
    }
    Player *player = admit(shard, &event->key);
    player->was_sent = arrival.was_sent;
    player->connection = event->connection;
    player->ip = ip;
    player->avatar = message.hello.avatar;
    player->automatic = message.hello.automatic;
    player->has_stamp = false;
    connection_set_owner(event->connection, player);
    log_debug(venue->log, "%s connected from %s", player->avatar.name,
              address_format(connection_address(event->connection)).text);
    saving_queue_name(venue, player);
    welcome(shard, player);
    if (arrival.first && venue->settings.motd[0] != '\0') {
        player_notify(venue, player, "%s", venue->settings.motd);
    }
}

static void hear(Shard *shard, Player *player, Bytes payload) {
    Venue *venue = &shard->venue;
    switch (command_handle(venue, &shard->directory, player, payload)) {
    case COMMAND_DONE:
        return;
    case COMMAND_SENT_ON:
        break;
    case COMMAND_GOODBYE:
        listener_close(venue->listener, player->connection);
        break;
    case COMMAND_FLOOD:
        connection_dismiss(venue, player->connection, REFUSAL_TOO_FAST, "Your game sent too many requests.");
        break;
    case COMMAND_NONSENSE:
        connection_dismiss(venue, player->connection, REFUSAL_BAD_MESSAGE,
                           "Your game sent a message that makes no sense.");
        break;
    }
    forget(shard, player);
}

static void hear_store(Shard *shard) {
    Venue *venue = &shard->venue;
    for (StoreReply reply; queue_pop(venue->replies, &reply); store_reply_free(&reply)) {
        Player *player = find_player(shard, &reply.player);
        if (reply.kind == REQUEST_SAVE_RUN) {
            saving_deliver(venue, player, &reply);
        } else if (player != NULL) {
            queries_answer(venue, player, &reply);
        }
    }
    if (venue->store.health->condition != STORE_WELL && venue->now >= shard->next_delay_notice) {
        shard->next_delay_notice = venue->now + SECONDS(1);
        for (size_t i = 0; i < shard->players.capacity; i++) {
            if (shard->players.slots[i].value != NULL) {
                saving_tell_of_delay(venue, shard->players.slots[i].value);
            }
        }
    }
}

void shard_update(Shard *shard, Micros now, int64_t unix_seconds) {
    Venue *venue = &shard->venue;
    if (venue->now != 0 && now - venue->now >= LOGGED_STALL) {
        log_warning(venue->log, "the worker on port %u did not run for %.1f s; was the machine paused or starved?",
                    shard_directory_port(venue->directory, venue->worker), (double)(now - venue->now) / SECONDS(1));
    }
    venue->now = now;
    venue->tick = now * TICKS_PER_SECOND / SECONDS(1);
    venue->unix_seconds = unix_seconds;

    /* Input is read before any timeline is stepped, so a late tick on this side costs no one a flap. */
    listener_begin(venue->listener, now);
    for (ListenerEvent event; listener_poll(venue->listener, &event);) {
        if (event.kind == LISTENER_OPENED) {
            greet(shard, &event);
        } else if (event.kind == LISTENER_MESSAGE) {
            hear(shard, event.owner, event.payload);
        } else {
            lose_connection(shard, event.owner);
        }
    }
    hear_store(shard);
    forget_those_long_away(shard);
    admin_ops_check_addresses(shard);
    const uint32_t seated = directory_update(venue, &shard->directory);
    listener_flush(venue->listener);
    shard_directory_report(venue->directory, venue->worker, seated, venue->overload.overload_level == OVERLOAD_REFUSING,
                           now);
}

void shard_note_work(Shard *shard, Micros work) {
    static const char *const STATES[] = {
        [OVERLOAD_NONE] = "is no longer overloaded",
        [OVERLOAD_THINNING] = "is overloaded: it sends half the snapshots, and takes new players",
        [OVERLOAD_REFUSING] = "is overloaded: it sends half the snapshots, and takes no new players",
    };
    Venue *venue = &shard->venue;
    if (overload_note_work(&venue->overload, venue->now, work)) {
        log_warning(venue->log, "the worker on port %u, with %zu players, %s",
                    shard_directory_port(venue->directory, venue->worker), shard->players.count,
                    STATES[venue->overload.overload_level]);
    }
}

void shard_give_course(Shard *shard, const Setup *setup) {
    shard->venue.has_given_course = setup != NULL;
    shard->venue.given_course = setup != NULL ? *setup : (Setup){0};
}
