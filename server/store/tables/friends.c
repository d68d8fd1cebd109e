#include "server/store/tables/friends.h"

#include <string.h>

#include "common/base/bytes.h"
#include "common/base/map.h"

enum {
    ID_SIZE = 5,
    SCORE_SIZE = 3,
    ONE_WIN = MAX_HEAD_TO_HEAD + 1, /* a score is wins times this, plus losses */
};

/* As it is stored: the most recently raced first. */
typedef struct {
    size_t count;
    uint8_t ids[MAX_FRIENDS][ID_SIZE];
    uint8_t scores[MAX_FRIENDS][SCORE_SIZE];
} FriendList;

static void read_list(Database *database, int64_t player, FriendList *list) {
    sqlite3_stmt *row = database_query(database, "SELECT others, scores FROM friends WHERE player = ?1",
                                       SQL_VALUES(SQL_INTEGER(player)));
    *list = (FriendList){0};
    if (database_next(database, row)) {
        list->count = database_blob(row, 0, list->ids, sizeof list->ids) / ID_SIZE;
        database_blob(row, 1, list->scores, sizeof list->scores);
    }
}

size_t friends_read(Database *database, int64_t player, int64_t friends[MAX_FRIENDS]) {
    FriendList list;
    read_list(database, player, &list);
    for (size_t i = 0; i < list.count; i++) {
        friends[i] = (int64_t)bytes_get(list.ids[i], ID_SIZE);
    }
    return list.count;
}

static uint32_t count_with_earlier(Database *database, uint64_t wins, int64_t winner, int64_t loser) {
    const int64_t earlier = database_run(database, "SELECT wins FROM earlier_wins WHERE player = ?1 AND other = ?2",
                                         SQL_VALUES(SQL_INTEGER(winner), SQL_INTEGER(loser)));
    return (uint32_t)clamp_i32((int32_t)(wins + (uint64_t)earlier), 0, MAX_HEAD_TO_HEAD);
}

HeadToHead friends_head_to_head(Database *database, int64_t player, int64_t other) {
    FriendList list;
    read_list(database, player, &list);
    for (size_t i = 0; i < list.count; i++) {
        if ((int64_t)bytes_get(list.ids[i], ID_SIZE) == other) {
            const uint64_t score = bytes_get(list.scores[i], SCORE_SIZE);
            return (HeadToHead){count_with_earlier(database, score / ONE_WIN, player, other),
                                count_with_earlier(database, score % ONE_WIN, other, player)};
        }
    }
    return (HeadToHead){0};
}

static uint64_t score_after(uint64_t score, const PartyMember *own, const PartyMember *other) {
    const bool full = score / ONE_WIN == MAX_HEAD_TO_HEAD || score % ONE_WIN == MAX_HEAD_TO_HEAD;
    if (full || own->place == 0 || other->place == 0 || own->place == other->place) {
        return score;
    }
    if (own->place < other->place) {
        return own->led ? score + ONE_WIN : score;
    }
    return other->led ? score + 1 : score;
}

typedef struct {
    const PartyMember *members;
    size_t count;
    Map by_player;
    FriendList list; /* of them all, with no scores */
} Party;

/* The rest of the party goes first, in its own order, and then the earlier friends. */
static void befriend(Database *database, const Party *party, size_t own) {
    const PartyMember *members = party->members;
    FriendList earlier;
    FriendList list = {.count = party->count - 1};
    read_list(database, members[own].player, &earlier);
    memcpy(list.ids, party->list.ids, own * ID_SIZE);
    memcpy(list.ids + own, party->list.ids + own + 1, (list.count - own) * ID_SIZE);
    for (size_t i = 0; i < earlier.count; i++) {
        const PartyMember *met = map_get(&party->by_player, bytes_get(earlier.ids[i], ID_SIZE));
        if (met != NULL) {
            const size_t index = (size_t)(met - members);
            memcpy(list.scores[index > own ? index - 1 : index], earlier.scores[i], SCORE_SIZE);
        } else if (list.count < MAX_FRIENDS) {
            memcpy(list.ids[list.count], earlier.ids[i], ID_SIZE);
            memcpy(list.scores[list.count++], earlier.scores[i], SCORE_SIZE);
        }
    }
    for (size_t i = 0; i < party->count - 1; i++) {
        const uint64_t score = bytes_get(list.scores[i], SCORE_SIZE);
        bytes_put(list.scores[i], score_after(score, &members[own], &members[i < own ? i : i + 1]), SCORE_SIZE);
    }
    database_run(database, "INSERT INTO friends VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET others = ?2, scores = ?3",
                 SQL_VALUES(SQL_INTEGER(members[own].player), SQL_BLOB(list.ids, list.count * ID_SIZE),
                            SQL_BLOB(list.scores, list.count * SCORE_SIZE)));
}

void friends_meet(Database *database, const PartyMember *party, size_t count) {
    Party all = {.members = party, .count = count < MAX_FRIENDS ? count : MAX_FRIENDS, .by_player = map_new(0)};
    for (size_t i = 0; i < all.count; i++) {
        map_put(&all.by_player, (uint64_t)party[i].player, (void *)&party[i]);
        bytes_put(all.list.ids[i], (uint64_t)party[i].player, ID_SIZE);
    }
    for (size_t i = 0; all.count > 1 && i < all.count; i++) {
        befriend(database, &all, i);
    }
    map_free(&all.by_player);
}
