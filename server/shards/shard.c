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

uint32_t lobby_capacity(const LobbySettings *settings) {
    return settings->max_players < LISTENER_MAX_PLAYERS ? settings->max_players : LISTENER_MAX_PLAYERS;
}

Lobby *lobby_create(const LobbyDef *def, Error *error) {
    Lobby *lobby = memory_new(1, sizeof *lobby);
    Venue *venue = &lobby->venue;
    *venue = (Venue){.settings = def->settings,
                     .moderation = def->moderation,
                     .switchboard = def->switchboard,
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
                                                     .max_players = lobby_capacity(&def->settings),
                                                     .server_name = venue->settings.name,
                                                     .download_url = venue->settings.download_url,
                                                     .guard = switchboard_guard(def->switchboard)},
                                      error);
    if (venue->listener == NULL) {
        free(lobby);
        return NULL;
    }
    lobby->directory = directory_new(venue);
    lobby->players = map_new(entropy_number(&venue->entropy));
    return lobby;
}

void lobby_destroy(Lobby *lobby) {
    Venue *venue = &lobby->venue;
    directory_free(venue, &lobby->directory);
    for (size_t i = 0; i < lobby->players.capacity; i++) {
        Player *player = lobby->players.slots[i].value;
        if (player != NULL && player->connection != NULL) {
            connection_dismiss(venue, player->connection, REFUSAL_SHUTTING_DOWN, "The server has shut down.");
        }
        free(player);
    }
    listener_flush(venue->listener);
    listener_destroy(venue->listener);
    map_free(&lobby->players);
    free(lobby);
}

static Player *find_player(const Lobby *lobby, const PublicKey *key) {
    Player *player = map_get(&lobby->players, key_player_id(key));
    return player != NULL && key_equal(&player->key, key) ? player : NULL;
}

static void forget(Lobby *lobby, Player *player) {
    log_debug(lobby->venue.log, "%s left", player->profile.name);
    if (player->room != NULL) {
        room_unseat_player(&lobby->venue, player);
    }
    switchboard_leave(lobby->venue.switchboard, lobby->venue.worker, &player->key);
    map_remove(&lobby->players, key_player_id(&player->key));
    free(player);
}

static Player *take_off_away_list(Lobby *lobby, Player **link) {
    Player *player = *link;
    *link = player->next_away;
    guard_release(listener_guard(lobby->venue.listener), player->ip, HOLDING_KEPT_SEAT);
    return player;
}

/* Kept seats count towards the server's players but hold no connection, so they need a limit per address of their own.
 * The oldest on this worker gives way, and the list is newest first. False if the others are all on other workers. */
static bool make_way_for_kept_seat(Lobby *lobby, uint32_t ip) {
    if (guard_has_room(listener_guard(lobby->venue.listener), ip, HOLDING_KEPT_SEAT)) {
        return true;
    }
    Player **oldest = NULL;
    for (Player **link = &lobby->first_away; *link != NULL; link = &(*link)->next_away) {
        oldest = (*link)->ip == ip ? link : oldest;
    }
    if (oldest != NULL) {
        forget(lobby, take_off_away_list(lobby, oldest));
    }
    return oldest != NULL;
}

/* Any disconnect may be an accident or a forgery, so a seat outlives it. Only a sealed goodbye gives one up. */
static void lose_connection(Lobby *lobby, Player *player) {
    player->connection = NULL;
    if (player->room == NULL || !make_way_for_kept_seat(lobby, player->ip)) {
        forget(lobby, player);
        return;
    }
    guard_hold(listener_guard(lobby->venue.listener), player->ip, HOLDING_KEPT_SEAT);
    player->away_since = lobby->venue.now;
    player->next_away = lobby->first_away;
    lobby->first_away = player;
    room_refresh_player(player);
}

static void forget_those_long_away(Lobby *lobby) {
    for (Player **link = &lobby->first_away; *link != NULL;) {
        Player *player = *link;
        if (lobby->venue.now - player->away_since > SECONDS(lobby->venue.settings.seat_seconds)) {
            forget(lobby, take_off_away_list(lobby, link));
        } else {
            link = &player->next_away;
        }
    }
}

/* Ends their connection with these words, or else takes them off the list of those who are away. */
static void detach(Lobby *lobby, Player *player, RefusalReason reason, const char *words) {
    if (player->connection != NULL) {
        connection_dismiss(&lobby->venue, player->connection, reason, words);
        return;
    }
    Player **link = &lobby->first_away;
    while (*link != player) {
        link = &(*link)->next_away;
    }
    take_off_away_list(lobby, link);
}

void lobby_expel(Lobby *lobby, Player *player, RefusalReason reason, const char *words) {
    detach(lobby, player, reason, words);
    forget(lobby, player);
}

static void welcome(Lobby *lobby, Player *player) {
    Venue *venue = &lobby->venue;
    Message message;
    message_init(&message, MESSAGE_WELCOME);
    message.welcome = (Welcome){.instance = switchboard_instance(venue->switchboard),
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
static Player *admit(Lobby *lobby, const PublicKey *key) {
    Player *player = find_player(lobby, key);
    if (player != NULL) {
        /* One key is one player, so its newest connection takes the place of any other. */
        lobby->venue.counters.counts[COUNT_RESUMES]++;
        detach(lobby, player, REFUSAL_REPLACED, "You have connected to this server from somewhere else.");
        return player;
    }
    player = memory_new(1, sizeof *player);
    player->key = *key;
    map_put(&lobby->players, key_player_id(key), player);
    return player;
}

/* False if their place is not here, in which case the connection has been ended. */
static bool take_in(Lobby *lobby, Connection *connection, const Arrival *arrival) {
    Venue *venue = &lobby->venue;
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
    if (arrival->port_seems_shut && venue->now >= lobby->next_port_warning) {
        lobby->next_port_warning = venue->now + PORT_WARNING_INTERVAL;
        log_warning(venue->log, "a player who was sent on to UDP port %u came back; check that it is open to them",
                    switchboard_port(venue->switchboard, arrival->worker));
    }
    return true;
}

static void greet(Lobby *lobby, const ListenerEvent *event) {
    Venue *venue = &lobby->venue;
    Message message;
    Error error;
    if (message_decode(event->payload.data, event->payload.size, &message) != DECODE_OK ||
        message.type != MESSAGE_HELLO) {
        connection_dismiss(venue, event->connection, REFUSAL_BAD_MESSAGE, "The handshake must carry a hello.");
        return;
    }
    const uint32_t ip = connection_address(event->connection).ip;
    const bool returning = switchboard_knows(venue->switchboard, &event->key);
    RefusalReason reason = REFUSAL_OTHER;
    if (!door_admits(venue, &event->key, ip, returning, &message.hello, &reason, &error)) {
        connection_dismiss(venue, event->connection, reason, error.text);
        return;
    }
    const Arrival arrival =
        switchboard_arrive(venue->switchboard, venue->worker, &event->key, ip, venue->settings.max_players, venue->now);
    if (!take_in(lobby, event->connection, &arrival)) {
        return;
    }
    Player *player = admit(lobby, &event->key);
    player->was_sent = arrival.was_sent;
    player->connection = event->connection;
    player->ip = ip;
    player->profile = message.hello.profile;
    player->automatic = message.hello.automatic;
    player->has_stamp = false;
    connection_set_owner(event->connection, player);
    log_debug(venue->log, "%s connected from %s", player->profile.name,
              address_format(connection_address(event->connection)).text);
    saving_queue_name(venue, player);
    welcome(lobby, player);
    if (arrival.first && venue->settings.motd[0] != '\0') {
        player_notify(venue, player, "%s", venue->settings.motd);
    }
}

static void hear(Lobby *lobby, Player *player, Bytes payload) {
    Venue *venue = &lobby->venue;
    switch (command_handle(venue, &lobby->directory, player, payload)) {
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
    forget(lobby, player);
}

static void hear_store(Lobby *lobby) {
    Venue *venue = &lobby->venue;
    for (StoreReply reply; queue_pop(venue->replies, &reply); store_reply_free(&reply)) {
        Player *player = find_player(lobby, &reply.player);
        if (reply.kind == REQUEST_SAVE_RUN) {
            saving_deliver(venue, player, &reply);
        } else if (player != NULL) {
            queries_answer(venue, player, &reply);
        }
    }
    if (venue->store.health->condition != STORE_WELL && venue->now >= lobby->next_delay_notice) {
        lobby->next_delay_notice = venue->now + SECONDS(1);
        for (size_t i = 0; i < lobby->players.capacity; i++) {
            if (lobby->players.slots[i].value != NULL) {
                saving_tell_of_delay(venue, lobby->players.slots[i].value);
            }
        }
    }
}

void lobby_update(Lobby *lobby, Micros now, int64_t unix_seconds) {
    Venue *venue = &lobby->venue;
    if (venue->now != 0 && now - venue->now >= LOGGED_STALL) {
        log_warning(venue->log, "the worker on port %u did not run for %.1f s; was the machine paused or starved?",
                    switchboard_port(venue->switchboard, venue->worker), (double)(now - venue->now) / SECONDS(1));
    }
    venue->now = now;
    venue->tick = now * TICKS_PER_SECOND / SECONDS(1);
    venue->unix_seconds = unix_seconds;

    /* Input is read before any timeline is stepped, so a late tick on this side costs no one a flap. */
    listener_begin(venue->listener, now);
    for (ListenerEvent event; listener_poll(venue->listener, &event);) {
        if (event.kind == LISTENER_OPENED) {
            greet(lobby, &event);
        } else if (event.kind == LISTENER_MESSAGE) {
            hear(lobby, event.owner, event.payload);
        } else {
            lose_connection(lobby, event.owner);
        }
    }
    hear_store(lobby);
    forget_those_long_away(lobby);
    oversight_check_addresses(lobby);
    const uint32_t seated = directory_update(venue, &lobby->directory);
    listener_flush(venue->listener);
    switchboard_report(venue->switchboard, venue->worker, seated, venue->governor.strain == STRAIN_REFUSING, now);
}

void lobby_note_work(Lobby *lobby, Micros work) {
    static const char *const STATES[] = {
        [STRAIN_NONE] = "is no longer overloaded",
        [STRAIN_THINNING] = "is overloaded: it sends half the snapshots, and takes new players",
        [STRAIN_REFUSING] = "is overloaded: it sends half the snapshots, and takes no new players",
    };
    Venue *venue = &lobby->venue;
    if (governor_note_work(&venue->governor, venue->now, work)) {
        log_warning(venue->log, "the worker on port %u, with %zu players, %s",
                    switchboard_port(venue->switchboard, venue->worker), lobby->players.count,
                    STATES[venue->governor.strain]);
    }
}

void lobby_give_course(Lobby *lobby, const Setup *setup) {
    lobby->venue.has_given_course = setup != NULL;
    lobby->venue.given_course = setup != NULL ? *setup : (Setup){0};
}
