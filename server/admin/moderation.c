#include "server/admin/moderation.h"

#include <string.h>

#include "common/base/memory.h"
#include "server/admin/ban_terms.h"
#include "server/admin/node_calls.h"
#include "server/admin/player_lookup.h"
#include "server/shards/player_data.h"

#define LIST_PATIENCE SECONDS(2) /* less than the records service waits for a node */
#define LIST_POLL_INTERVAL MILLISECONDS(20)

typedef struct {
    char text[17];
} Fingerprint;

static uint64_t mix(uint64_t hash, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const uint8_t *)data)[i]) * UINT64_C(0x100000001B3); /* FNV-1a */
    }
    return hash;
}

/* By which a game node can tell that it has the same entries as the records service. */
static Fingerprint fingerprint(const ModerationList *list) {
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    for (size_t i = 0; i < list->count; i++) {
        const ModerationEntry *entry = &list->entries[i];
        uint8_t numbers[2 + 2 * sizeof(uint64_t)] = {(uint8_t)entry->kind, (uint8_t)entry->range.bits};
        bytes_put(numbers + 2, entry->subject, sizeof(uint64_t));
        bytes_put(numbers + 2 + sizeof(uint64_t), (uint64_t)entry->until, sizeof(uint64_t));
        hash = mix(hash, numbers, sizeof numbers);
        hash = mix(hash, &entry->range.ip, sizeof entry->range.ip);
        hash = mix(hash, entry->words, strlen(entry->words));
    }
    Fingerprint print;
    text_format(print.text, sizeof print.text, "%016llx", (unsigned long long)hash);
    return print;
}

static bool enforce(AdminCall *call, Error *error) {
    const uint64_t changes = server_store(call->def.server).health->moderation_changes;
    StoreReply reply;
    if (!admin_ask_store(call, (StoreRequest){.kind = REQUEST_MODERATION}, &reply, error)) {
        return FAIL(error, "That is stored, but not in force yet. %s", error->text);
    }
    call->moderation_changes = changes;
    const Fingerprint list = fingerprint(&reply.moderation);
    call->put_out = admin_ops_moderate(server_borrow(call->def.server), reply.moderation);
    server_return(call->def.server);
    call->put_out += nodes_count(call, WORDS("await-bans", list.text), "put_out");
    return true;
}

void moderation_follow_store(AdminCall *call) {
    Error error;
    if (server_store(call->def.server).health->moderation_changes != call->moderation_changes &&
        enforce(call, &error)) {
        log_info(call->def.log, "admin: the latest moderation is now in force. Players put out: %u.", call->put_out);
    }
}

bool moderation_await_bans(AdminCall *call, Error *error) {
    for (const Micros deadline = clock_now() + LIST_PATIENCE; clock_now() < deadline;
         clock_sleep_until(clock_now() + LIST_POLL_INTERVAL)) {
        ShardSet *shards = server_borrow(call->def.server);
        const bool has_come = text_same(fingerprint(&shards->moderation).text, call->words[0]);
        const uint32_t put_out = shards->put_out;
        shards->put_out = has_come ? 0 : put_out; /* or a ban that is given twice would count them twice */
        server_return(call->def.server);
        if (has_come) {
            answer_put(&call->answer, "put_out", value_number(put_out));
            return true;
        }
    }
    return FAIL(error, "The change has not reached this node yet. It will be in force there once it does.");
}

/* Only this thread changes the list, so it may read it once the shards are given back. */
static const ModerationList *list_in_force(const AdminCall *call) {
    const ModerationList *list = &server_borrow(call->def.server)->moderation;
    server_return(call->def.server);
    return list;
}

static bool is_in_force(const AdminCall *call, const ModerationEntry *wanted) {
    const ModerationList *list = list_in_force(call);
    for (const ModerationEntry *entry = list->entries; entry < list->entries + list->count; entry++) {
        if (entry->kind == wanted->kind && entry->subject == wanted->subject &&
            entry->range.bits == wanted->range.bits && ip_equal(entry->range.ip, wanted->range.ip)) {
            return moderation_is_in_force(entry, clock_unix_seconds());
        }
    }
    return false;
}

bool moderation_is_banned(const AdminCall *call, PlayerId player) {
    return is_in_force(call, &(ModerationEntry){.kind = MODERATION_BAN_PLAYER, .subject = player});
}

static bool change(AdminCall *call, RequestKind kind, const ModerationEntry *entry, Error *error) {
    StoreReply reply;
    return admin_ask_store(call, (StoreRequest){.kind = kind, .moderate = {*entry, clock_unix_seconds()}}, &reply,
                           error) &&
           (!reply.failed || FAIL(error, "There can be %d bans and other entries at most.", MAX_MODERATION_ENTRIES)) &&
           enforce(call, error);
}

static SubjectText describe(const ModerationEntry *entry) {
    SubjectText subject = {"-"};
    if (entry->kind == MODERATION_BAN_RANGE) {
        text_copy(subject.text, sizeof subject.text, ip_range_format(entry->range).text);
    } else if (entry->kind != MODERATION_KNOWN_ONLY) {
        subject = admin_format_id(entry->subject);
    }
    return subject;
}

static SubjectText describe_banned(const ModerationEntry *ban) {
    return ban->kind == MODERATION_BAN_RANGE ? describe(ban) : admin_describe_player(ban->subject);
}

/* False if they are neither here nor on any node. */
static bool expel(AdminCall *call, const PublicKey *key, RefusalReason reason, const char *words) {
    const bool here = admin_ops_kick(server_borrow(call->def.server), key_player_id(key), reason, words);
    server_return(call->def.server);
    const KeyText text = key_format(key);
    return here || nodes_count(call, WORDS("expel", text.text, reason == REFUSAL_DELETED ? "deleted" : "kicked", words),
                               "put_out") > 0;
}

bool moderation_expel(AdminCall *call, Error *error) {
    PublicKey key;
    char words[WIRE_TEXT_CAPACITY];
    if (!admin_find_player(call, &key, error) || !admin_join_words(call, 2, words, sizeof words, error)) {
        return false;
    }
    const bool here = expel(call, &key, text_same(call->words[1], "deleted") ? REFUSAL_DELETED : REFUSAL_KICKED, words);
    answer_put(&call->answer, "put_out", value_number(here ? 1 : 0));
    return true;
}

bool moderation_kick(AdminCall *call, Error *error) {
    PublicKey key;
    char reason[MODERATION_WORDS_CAPACITY];
    if (!admin_find_player(call, &key, error) || !admin_join_words(call, 1, reason, sizeof reason, error)) {
        return false;
    }
    char words[WIRE_TEXT_CAPACITY];
    text_format(words, sizeof words, "The server's operator has disconnected you%s%s", reason[0] != '\0' ? ": " : ".",
                reason);
    const bool here = expel(call, &key, REFUSAL_KICKED, words);
    if (here) {
        admin_say(call, "Disconnected %s, who can connect again.\n", admin_describe_player(key_player_id(&key)).text);
    }
    return here || FAIL(error, "That player is not on the server.");
}

static bool find_ban_subject(AdminCall *call, ModerationEntry *ban, Error *error) {
    const char *typed = call->words[0];
    IpRange range = {0};
    PlayerId player = 0;
    const bool is_range = strpbrk(typed, ".:") != NULL;
    if (!(is_range ? ip_range_parse(typed, &range, error) : admin_find_player_id(call, &player, error))) {
        return false;
    }
    *ban = (ModerationEntry){.kind = is_range ? MODERATION_BAN_RANGE : MODERATION_BAN_PLAYER,
                             .subject = player,
                             /* A subscriber has a whole /64 to choose from. */
                             .range = is_range && strchr(typed, '/') == NULL ? ip_subscriber(range.ip) : range};
    return true;
}

bool moderation_ban(AdminCall *call, Error *error) {
    ModerationEntry ban;
    char words[2 * MODERATION_WORDS_CAPACITY];
    BanTerms terms;
    if (!find_ban_subject(call, &ban, error) || !admin_join_words(call, 1, words, sizeof words, error) ||
        !ban_terms_parse(words, &terms, error)) {
        return false;
    }
    ban.until = terms.seconds > 0 ? clock_unix_seconds() + terms.seconds : 0;
    text_copy(ban.words, sizeof ban.words, terms.reason);
    const bool replaces = is_in_force(call, &ban);
    if (!change(call, REQUEST_MODERATE, &ban, error)) {
        return false;
    }
    admin_say(call, "Banned %s %s%s%s. Reason: %s. Players put out: %u.\n", describe_banned(&ban).text,
              ban.until != 0 ? "until " : "for ever", ban.until != 0 ? clock_format_utc(ban.until).text : "",
              replaces ? ", in place of an earlier ban" : "", ban.words[0] != '\0' ? ban.words : "none given",
              call->put_out);
    if (ban.kind == MODERATION_BAN_PLAYER) {
        admin_say(call, "A ban leaves their runs on the boards. To hide them: flaprace-server admin hide %s\n",
                  admin_format_id(ban.subject).text);
    }
    return true;
}

bool moderation_unban(AdminCall *call, Error *error) {
    ModerationEntry ban;
    if (!find_ban_subject(call, &ban, error) ||
        !(is_in_force(call, &ban) ||
          FAIL(error, "There is no ban on %s. \"admin bans\" lists them.", describe_banned(&ban).text)) ||
        !change(call, REQUEST_UNMODERATE, &ban, error)) {
        return false;
    }
    admin_say(call, "Lifted the ban on %s.\n", describe_banned(&ban).text);
    const ModerationList *list = list_in_force(call);
    for (const ModerationEntry *other = list->entries; other < list->entries + list->count; other++) {
        if (ban.kind == MODERATION_BAN_RANGE && other->kind == ban.kind &&
            moderation_is_in_force(other, clock_unix_seconds()) && ip_range_contains(other->range, ban.range.ip)) {
            admin_say(call, "The ban on %s still applies there.\n", describe(other).text);
        }
    }
    return true;
}

bool moderation_list(AdminCall *call, Error *error) {
    (void)error;
    static const char *const KINDS[MODERATION_KIND_COUNT] = {"ban", "ban", "rename", "known-only", "allow"};
    const ModerationList *list = list_in_force(call);
    static const Column COLUMNS[] = {{.heading = "order", .width = 10},
                                     {.heading = "of", .width = 18},
                                     {.heading = "until", .width = 20, .absent = "forever"},
                                     {.heading = "words", .absent = ""}};
    answer_table(&call->answer, "entries", COLUMNS, COUNT_OF(COLUMNS));
    for (const ModerationEntry *entry = list->entries; entry < list->entries + list->count; entry++) {
        if (moderation_is_in_force(entry, clock_unix_seconds())) {
            answer_row(&call->answer, (cJSON *[]){value_text(KINDS[entry->kind]), value_text(describe(entry).text),
                                                  value_time(entry->until), value_text(entry->words)});
        }
    }
    return true;
}

static bool free_name(AdminCall *call, const ModerationEntry *entry, Error *error) {
    const SubjectText who = admin_describe_player(entry->subject);
    if (!(is_in_force(call, entry) || FAIL(error, "No name has been given to %s.", who.text)) ||
        !change(call, REQUEST_UNMODERATE, entry, error)) {
        return false;
    }
    admin_say(call, "From their next connection, %s chooses their own name.\n", who.text);
    return true;
}

bool moderation_rename(AdminCall *call, Error *error) {
    StoreRequest request = {.kind = REQUEST_RENAME};
    char typed[MODERATION_WORDS_CAPACITY];
    if (!admin_find_player(call, &request.player, error) || !admin_join_words(call, 1, typed, sizeof typed, error)) {
        return false;
    }
    ModerationEntry entry = {.kind = MODERATION_NAME, .subject = key_player_id(&request.player)};
    if (call->word_count == 1) {
        return free_name(call, &entry, error);
    }
    if (!name_normalise(typed, request.name, error)) {
        return false;
    }
    text_copy(entry.words, sizeof entry.words, request.name);
    /* With no reply to wait for, since the next change is saved after it. */
    if (!(queue_push(server_store(call->def.server).saves, &request) ||
          FAIL(error, "Nothing was done: the store's queue is full.")) ||
        !change(call, REQUEST_MODERATE, &entry, error)) {
        return false;
    }
    admin_say(call, "Renamed %s to \"%s\", which they cannot change.\n", admin_describe_player(entry.subject).text,
              entry.words);
    return true;
}

bool moderation_known_only(AdminCall *call, Error *error) {
    const ModerationEntry entry = {.kind = MODERATION_KNOWN_ONLY};
    const bool was_on = is_in_force(call, &entry);
    bool on = false;
    if (!option_set(&(Option){.kind = OPTION_SWITCH}, call->words[0], &on, error) ||
        !change(call, on ? REQUEST_MODERATE : REQUEST_UNMODERATE, &entry, error)) {
        return false;
    }
    admin_say(call, "known-only is %s %s: %s.\n", on == was_on ? "still" : "now", on ? "on" : "off",
              on ? "only keys that have a stored run or are allowed come in, and those who are here stay"
                 : "new keys come in");
    return true;
}

bool moderation_allow(AdminCall *call, Error *error) {
    PublicKey key;
    if (!admin_find_player(call, &key, error) ||
        !change(call, REQUEST_MODERATE, &(ModerationEntry){.kind = MODERATION_ALLOW, .subject = key_player_id(&key)},
                error)) {
        return false;
    }
    admin_say(call, "Allowed %s under known-only, which is %s.\n", admin_describe_player(key_player_id(&key)).text,
              is_in_force(call, &(ModerationEntry){.kind = MODERATION_KNOWN_ONLY}) ? "on" : "off");
    return true;
}

bool moderation_remove_run(AdminCall *call, Error *error) {
    StoreRequest request = {.kind = REQUEST_REMOVE_RUN};
    StoreReply reply;
    if (!admin_read_number(call, "run", &request.run_id, error) || !admin_ask_store(call, request, &reply, error) ||
        !(!reply.missing || FAIL(error, "No such run is stored."))) {
        return false;
    }
    admin_say(call, "Removed run %llu, with its replay and its places on the boards.\n",
              (unsigned long long)request.run_id);
    return true;
}

bool moderation_remove_player(AdminCall *call, Error *error) {
    PublicKey key;
    StoreReply reply;
    if (!admin_find_player(call, &key, error)) {
        return false;
    }
    /* First, so that any run of theirs has begun by the time of the deletion, and goes with it. */
    const PlayerId player = key_player_id(&key);
    const bool here = expel(call, &key, REFUSAL_DELETED, DELETED_WORDS);
    const StoreRequest request = {
        .kind = REQUEST_REMOVE_PLAYER, .player_id = player, .removed_at = clock_unix_seconds()};
    if (!admin_ask_store(call, request, &reply, error) || !enforce(call, error) ||
        !(here || !reply.missing || FAIL(error, "No such player is stored."))) {
        return false;
    }
    admin_say(call, "Removed %s, with all their runs.%s %s\n", admin_describe_player(player).text,
              here ? " They have been disconnected." : "",
              moderation_is_banned(call, player) ? "They are still banned." : "They are not banned.");
    return true;
}
