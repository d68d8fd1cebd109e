/* The admin commands about players. An order goes to the database first and is then read back, so what is in force is
 * always what a restart would find. */
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/process.h"
#include "server/ops/admin_commands.h"
#include "server/ops/standing_orders.h"
#include "server/rooms/oversight.h"
#include "server/store/order_book.h"

#define STORE_PATIENCE SECONDS(20)

enum {
    ID_DIGITS = 2 * sizeof(PlayerId),
};

typedef struct {
    const char *typed;
    PublicKey key;
    uint32_t matches;
} Search;

static bool enforce(AdminCall *call, Error *error) {
    Door *door = standing_orders_read(&call->data, error);
    if (door != NULL) {
        standing_orders_enforce(call->def.server, door);
    }
    return door != NULL;
}

static void consider(void *context, const PublicKey *key) {
    Search *search = context;
    const PlayerTag tag = player_tag(key_player_id(key));
    const bool by_id = strlen(search->typed) == ID_DIGITS && text_starts_with(key_format(key).text, search->typed);
    const bool named = by_id || text_same(search->typed, tag.text) || text_same(search->typed, tag.text + 1);
    if (named && (search->matches == 0 || !key_equal(key, &search->key))) {
        search->key = *key;
        search->matches++;
    }
}

/* A whole key names anyone. An id or a tag must be that of someone who is here or has a stored run. */
static bool find_player(AdminCall *call, PublicKey *key, Error *error) {
    if (key_parse(call->words[0], key)) {
        return true;
    }
    Search search = {.typed = call->words[0]};
    size_t count = 0;
    PlayerView *players = oversight_players(server_borrow(call->def.server), &count);
    server_return(call->def.server);
    for (size_t i = 0; i < count; i++) {
        consider(&search, &players[i].key);
    }
    free(players);
    if (!order_book_each_key(call->data.database.text, ACCESS_READ, consider, &search, error)) {
        return false;
    }
    *key = search.key;
    return search.matches == 1 ||
           FAIL(error, "%s player has the key, id or tag \"%.70s\". \"admin players\" gives whole keys.",
                search.matches == 0 ? "No" : "More than one", search.typed);
}

static bool give(AdminCall *call, const Order *order, Error *error) {
    return order_book_give(call->data.database.text, order, clock_unix_seconds(), error) && enforce(call, error);
}

static bool lift(AdminCall *call, const Order *order, Error *error) {
    bool found = false;
    return order_book_lift(call->data.database.text, order->kind, order->subject, &found, error) &&
           (found || FAIL(error, "There is no such order to lift. \"admin bans\" lists them.")) && enforce(call, error);
}

static bool done(AdminCall *call, bool succeeded) {
    if (succeeded) {
        admin_say(call, "Done.\n");
    }
    return succeeded;
}

bool moderation_kick(AdminCall *call, Error *error) {
    PublicKey key;
    char reason[ORDER_WORDS_CAPACITY];
    if (!find_player(call, &key, error) || !admin_join_words(call, 1, reason, sizeof reason, error)) {
        return false;
    }
    char words[WIRE_TEXT_CAPACITY];
    text_format(words, sizeof words, "The server's operator has disconnected you%s%s", reason[0] != '\0' ? ": " : ".",
                reason);
    const bool here = oversight_kick(server_borrow(call->def.server), key_player_id(&key), words);
    server_return(call->def.server);
    return done(call, here || FAIL(error, "That player is not on the server."));
}

static bool find_ban_subject(AdminCall *call, Order *order, Error *error) {
    const char *typed = call->words[0];
    IpRange range = {0};
    PublicKey key = {{0}};
    const bool is_range = strchr(typed, '.') != NULL;
    /* A bare id is taken as it is, so that a ban can be lifted from someone who has left no other trace. */
    const bool is_id = strlen(typed) == ID_DIGITS && strspn(typed, "0123456789abcdefABCDEF") == ID_DIGITS;
    if (!is_id && !(is_range ? ip_range_parse(typed, &range, error) : find_player(call, &key, error))) {
        return false;
    }
    const PlayerId player = is_id ? strtoull(typed, NULL, 16) : key_player_id(&key);
    *order = (Order){.kind = is_range ? ORDER_BAN_RANGE : ORDER_BAN_PLAYER,
                     .subject = is_range ? order_pack_range(range) : player};
    return true;
}

static bool parse_duration(const char *text, int64_t *seconds, Error *error) {
    static const char UNITS[] = "smhdw";
    static const int64_t LENGTHS[] = {1, 60, 3600, 86400, 604800};
    char *unit = NULL;
    const long long count = strtoll(text, &unit, 10);
    const char *found = unit[0] != '\0' && unit[1] == '\0' ? strchr(UNITS, unit[0] | 0x20) : NULL;
    if (found == NULL || count < 1 || count > 100000) {
        return FAIL(error, "\"%.20s\" is not a time. Write it as 90s, 30m, 12h, 7d or 2w.", text);
    }
    *seconds = count * LENGTHS[found - UNITS];
    return true;
}

bool moderation_ban(AdminCall *call, Error *error) {
    Order order;
    int64_t seconds = 0;
    const bool timed = call->word_count > 1 && call->words[1][0] >= '0' && call->words[1][0] <= '9';
    if (!find_ban_subject(call, &order, error) || (timed && !parse_duration(call->words[1], &seconds, error)) ||
        !admin_join_words(call, timed ? 2 : 1, order.words, sizeof order.words, error)) {
        return false;
    }
    order.until = timed ? clock_unix_seconds() + seconds : 0;
    return done(call, give(call, &order, error));
}

bool moderation_unban(AdminCall *call, Error *error) {
    Order order;
    return done(call, find_ban_subject(call, &order, error) && lift(call, &order, error));
}

bool moderation_list(AdminCall *call, Error *error) {
    static const char *const KINDS[ORDER_KIND_COUNT] = {"ban", "ban", "rename", "known-only", "allow"};
    size_t count = 0;
    Order *orders = order_book_read(call->data.database.text, ACCESS_READ, clock_unix_seconds(), &count, error);
    if (orders == NULL) {
        return false;
    }
    admin_say(call, "%-10s  %-18s  %-20s  %s\n", "order", "of", "until", "words");
    for (const Order *order = orders; order < orders + count; order++) {
        char subject[32] = "-";
        const IpRange range = order_range(order);
        if (order->kind == ORDER_BAN_RANGE) {
            text_format(subject, sizeof subject, "%s/%d", endpoint_of((Address){range.ip, 0}).host,
                        __builtin_popcount(range.mask));
        } else if (order->kind != ORDER_KNOWN_ONLY) {
            text_format(subject, sizeof subject, "%016llx", (unsigned long long)order->subject);
        }
        admin_say(call, "%-10s  %-18s  %-20s  %s\n", KINDS[order->kind], subject,
                  order->until != 0 ? clock_format_utc(order->until).text : "lifted", order->words);
    }
    free(orders);
    return true;
}

/* The reply queue outlives the store, so a reply that comes after this has given up does no harm. */
static bool ask_store(AdminCall *call, StoreRequest request, bool *missing, Error *error) {
    request.replies = server_operator_replies(call->def.server);
    request.ticket = ++call->ticket;
    if (!queue_push(server_store(call->def.server).saves, &request)) {
        return FAIL(error, "The store's queue is full.");
    }
    for (const Micros deadline = clock_now() + STORE_PATIENCE; clock_now() < deadline && !process_stop_requested();
         queue_wait(request.replies, SECONDS(1))) {
        for (StoreReply reply; queue_pop(request.replies, &reply);) {
            if (reply.ticket == request.ticket) {
                *missing = reply.missing;
                return true;
            }
        }
    }
    return FAIL(error, "The store cannot write just now. It will do that when it can, unless the server stops first.");
}

bool moderation_rename(AdminCall *call, Error *error) {
    StoreRequest request = {.kind = REQUEST_RENAME};
    char typed[ORDER_WORDS_CAPACITY];
    if (!find_player(call, &request.player, error) || !admin_join_words(call, 1, typed, sizeof typed, error)) {
        return false;
    }
    Order order = {.kind = ORDER_NAME, .subject = key_player_id(&request.player)};
    if (call->word_count == 1) {
        return done(call, lift(call, &order, error));
    }
    bool missing = false;
    return done(call, name_normalise(typed, request.name, error) &&
                          text_copy(order.words, sizeof order.words, request.name) && give(call, &order, error) &&
                          ask_store(call, request, &missing, error));
}

bool moderation_known_only(AdminCall *call, Error *error) {
    const Order order = {.kind = ORDER_KNOWN_ONLY};
    bool on = false;
    return done(call, option_set(&(Option){.kind = OPTION_SWITCH}, call->words[0], &on, error) &&
                          (on ? give : lift)(call, &order, error));
}

bool moderation_allow(AdminCall *call, Error *error) {
    PublicKey key;
    return done(call, find_player(call, &key, error) &&
                          give(call, &(Order){.kind = ORDER_ALLOW, .subject = key_player_id(&key)}, error));
}

static bool remove_stored(AdminCall *call, StoreRequest request, const char *what, Error *error) {
    bool missing = false;
    return done(call,
                ask_store(call, request, &missing, error) && (!missing || FAIL(error, "No such %s is stored.", what)));
}

bool moderation_remove_run(AdminCall *call, Error *error) {
    StoreRequest request = {.kind = REQUEST_REMOVE_RUN};
    return (text_to_number(call->words[0], INT64_MAX, &request.run_id) ||
            FAIL(error, "A run is named by its number.")) &&
           remove_stored(call, request, "run", error);
}

bool moderation_remove_player(AdminCall *call, Error *error) {
    PublicKey key;
    return find_player(call, &key, error) &&
           remove_stored(call, (StoreRequest){.kind = REQUEST_REMOVE_PLAYER, .player_id = key_player_id(&key)},
                         "player", error);
}
