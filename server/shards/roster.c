#include "server/shards/roster.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "server/rooms/room.h"

bool roster_next(const Roster *roster, RosterCursor *cursor) {
    cursor->player = NULL;
    while (cursor->player == NULL && cursor->slot < roster->players.capacity) {
        cursor->player = roster->players.slots[cursor->slot++].value;
    }
    return cursor->player != NULL;
}

Player **roster_list(const Roster *roster) {
    Player **players = memory_new(roster->players.count + 1, sizeof(Player *));
    size_t count = 0;
    for (RosterCursor at = {0}; roster_next(roster, &at);) {
        players[count++] = at.player;
    }
    return players;
}

void roster_free(Roster *roster) {
    for (RosterCursor at = {0}; roster_next(roster, &at);) {
        if (at.player->connection != NULL) {
            messenger_dismiss(roster->messenger, at.player->connection, REFUSAL_SHUTTING_DOWN,
                              "The server has shut down.");
        }
        player_free(at.player);
    }
    map_free(&roster->players);
}

Player *roster_find(const Roster *roster, const PublicKey *key) {
    Player *player = map_get(&roster->players, key_player_id(key));
    return player != NULL && key_equal(&player->key, key) ? player : NULL;
}

void roster_remove(Roster *roster, Player *player) {
    log_debug(roster->messenger->log, "%s left", player->avatar.name);
    if (player->room != NULL) {
        room_unseat_player(player);
    }
    shard_directory_leave(roster->directory, roster->worker, &player->key);
    map_remove(&roster->players, key_player_id(&player->key));
    player_free(player);
}

static Player *take_off_away_list(Roster *roster, Player **link) {
    Player *player = *link;
    *link = player->next_away;
    limiter_release(shard_directory_limiter(roster->directory), player->ip, QUOTA_KEPT_SEAT);
    return player;
}

/* Kept seats count towards the server's players but hold no connection, so they need a limit per address of their own.
 * The oldest on this worker gives way, and the list is newest first. False if the others are all on other workers. */
static bool make_way_for_kept_seat(Roster *roster, Ip ip) {
    if (limiter_has_room(shard_directory_limiter(roster->directory), ip, QUOTA_KEPT_SEAT)) {
        return true;
    }
    Player **oldest = NULL;
    for (Player **link = &roster->first_away; *link != NULL; link = &(*link)->next_away) {
        oldest = ip_range_contains(ip_subscriber(ip), (*link)->ip) ? link : oldest;
    }
    if (oldest != NULL) {
        roster_remove(roster, take_off_away_list(roster, oldest));
    }
    return oldest != NULL;
}

void roster_lose_connection(Roster *roster, Player *player, Micros now) {
    player->connection = NULL;
    if (player->room == NULL || !make_way_for_kept_seat(roster, player->ip)) {
        roster_remove(roster, player);
        return;
    }
    limiter_hold(shard_directory_limiter(roster->directory), player->ip, QUOTA_KEPT_SEAT);
    player->away_since = now;
    player->next_away = roster->first_away;
    roster->first_away = player;
    room_refresh_player(player);
}

void roster_remove_away_since(Roster *roster, Micros since) {
    for (Player **link = &roster->first_away; *link != NULL;) {
        Player *player = *link;
        if (player->away_since < since) {
            roster_remove(roster, take_off_away_list(roster, link));
        } else {
            link = &player->next_away;
        }
    }
}

/* Ends their connection with these words, or else takes them off the list of those who are away. */
static void detach(Roster *roster, Player *player, RefusalReason reason, const char *words) {
    if (player->connection != NULL) {
        messenger_dismiss(roster->messenger, player->connection, reason, words);
        return;
    }
    Player **link = &roster->first_away;
    while (*link != player) {
        link = &(*link)->next_away;
    }
    take_off_away_list(roster, link);
}

void roster_expel(Roster *roster, Player *player, RefusalReason reason, const char *words) {
    detach(roster, player, reason, words);
    roster_remove(roster, player);
}

Player *roster_admit(Roster *roster, const PublicKey *key) {
    Player *player = roster_find(roster, key);
    if (player != NULL) {
        /* One key is one player, so its newest connection takes the place of any other. */
        roster->messenger->counters->counts[COUNT_RESUMES]++;
        detach(roster, player, REFUSAL_REPLACED, "You have connected to this server from somewhere else.");
        return player;
    }
    player = memory_new(1, sizeof *player);
    player->messenger = roster->messenger;
    player->key = *key;
    map_put(&roster->players, key_player_id(key), player);
    return player;
}
