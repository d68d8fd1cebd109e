#include "server/admin/moderation.h"

#include <string.h>

#include "common/base/memory.h"
#include "server/admin/ban_terms.h"

typedef struct {
    char text[64];
} SubjectText;

static bool enforce(AdminCall *call, uint32_t *banned, Error *error) {
    const uint64_t changes = server_store(call->def.server).health->moderation_changes;
    StoreReply reply;
    if (!admin_ask_store(call, (StoreRequest){.kind = REQUEST_MODERATION}, &reply, error)) {
        return FAIL(error, "That is stored, but not in force yet. %s", error->text);
    }
    call->moderation_changes = changes;
    *banned = admin_ops_moderate(server_borrow(call->def.server), reply.moderation);
    server_return(call->def.server);
    return true;
}

void moderation_follow_store(AdminCall *call) {
    uint32_t banned = 0;
    Error error;
    if (server_store(call->def.server).health->moderation_changes != call->moderation_changes &&
        enforce(call, &banned, &error)) {
        log_info(call->def.log, "admin: changes that were queued are now in force. Players put out: %u.", banned);
    }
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

static bool change(AdminCall *call, RequestKind kind, const ModerationEntry *entry, uint32_t *banned, Error *error) {
    StoreReply reply;
    return admin_ask_store(call, (StoreRequest){.kind = kind, .moderate = {*entry, clock_unix_seconds()}}, &reply,
                           error) &&
           (!reply.failed || FAIL(error, "There can be %d bans and other entries at most.", MAX_MODERATION_ENTRIES)) &&
           enforce(call, banned, error);
}

static SubjectText describe(const ModerationEntry *entry) {
    SubjectText subject = {"-"};
    if (entry->kind == MODERATION_BAN_RANGE) {
        text_copy(subject.text, sizeof subject.text, ip_range_format(entry->range).text);
    } else if (entry->kind != MODERATION_KNOWN_ONLY) {
        text_format(subject.text, sizeof subject.text, "%016llx", (unsigned long long)entry->subject);
    }
    return subject;
}

static SubjectText describe_player(PlayerId player) {
    SubjectText subject;
    text_format(subject.text, sizeof subject.text, "player %016llx (%s)", (unsigned long long)player,
                player_tag(player).text);
    return subject;
}

static SubjectText describe_banned(const ModerationEntry *ban) {
    return ban->kind == MODERATION_BAN_RANGE ? describe(ban) : describe_player(ban->subject);
}

/* A whole key names anyone. An id or a tag must be that of someone who is here or has a stored run. */
static bool find_player(AdminCall *call, PublicKey *key, Error *error) {
    if (key_parse(call->words[0], key)) {
        return true;
    }
    StoreRequest request = {.kind = REQUEST_FIND_PLAYERS};
    StoreReply reply = {.found.count = 0};
    const bool valid = id_range_parse(call->words[0], &request.ids);
    if (valid && !admin_ask_store(call, request, &reply, error)) {
        return false;
    }
    uint32_t matches = reply.found.count;
    *key = reply.found.keys[0];
    size_t count = 0;
    PlayerView *players = admin_ops_players(server_borrow(call->def.server), &count);
    server_return(call->def.server);
    for (size_t i = 0; valid && i < count; i++) {
        const PlayerId id = key_player_id(&players[i].key);
        if (id >= request.ids.first && id <= request.ids.last && (matches == 0 || !key_equal(key, &players[i].key))) {
            *key = players[i].key;
            matches++;
        }
    }
    free(players);
    return matches == 1 ||
           FAIL(error, "%s player has the key, id or tag \"%.70s\". \"admin players\" gives whole keys.",
                matches == 0 ? "No" : "More than one", call->words[0]);
}

bool moderation_kick(AdminCall *call, Error *error) {
    PublicKey key;
    char reason[MODERATION_WORDS_CAPACITY];
    if (!find_player(call, &key, error) || !admin_join_words(call, 1, reason, sizeof reason, error)) {
        return false;
    }
    char words[WIRE_TEXT_CAPACITY];
    text_format(words, sizeof words, "The server's operator has disconnected you%s%s", reason[0] != '\0' ? ": " : ".",
                reason);
    const bool here = admin_ops_kick(server_borrow(call->def.server), key_player_id(&key), REFUSAL_KICKED, words);
    server_return(call->def.server);
    if (here) {
        admin_say(call, "Disconnected %s, who can connect again.\n", describe_player(key_player_id(&key)).text);
    }
    return here || FAIL(error, "That player is not on the server.");
}

static bool find_ban_subject(AdminCall *call, ModerationEntry *ban, Error *error) {
    const char *typed = call->words[0];
    IpRange range = {0};
    IdRange ids;
    PublicKey key = {{0}};
    const bool is_range = strpbrk(typed, ".:") != NULL;
    /* A bare id is taken as it is, so that a ban can be lifted from someone who has left no other trace. */
    const bool is_id = id_range_parse(typed, &ids) && ids.first == ids.last;
    if (!is_id && !(is_range ? ip_range_parse(typed, &range, error) : find_player(call, &key, error))) {
        return false;
    }
    const PlayerId player = is_id ? ids.first : key_player_id(&key);
    *ban = (ModerationEntry){.kind = is_range ? MODERATION_BAN_RANGE : MODERATION_BAN_PLAYER,
                             .subject = is_range ? 0 : player,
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
    uint32_t banned = 0;
    if (!change(call, REQUEST_MODERATE, &ban, &banned, error)) {
        return false;
    }
    admin_say(call, "Banned %s %s%s%s. Reason: %s. Players put out: %u.\n", describe_banned(&ban).text,
              ban.until != 0 ? "until " : "for ever", ban.until != 0 ? clock_format_utc(ban.until).text : "",
              replaces ? ", in place of an earlier ban" : "", ban.words[0] != '\0' ? ban.words : "none given", banned);
    return true;
}

bool moderation_unban(AdminCall *call, Error *error) {
    ModerationEntry ban;
    uint32_t banned = 0;
    if (!find_ban_subject(call, &ban, error) ||
        !(is_in_force(call, &ban) ||
          FAIL(error, "There is no ban on %s. \"admin bans\" lists them.", describe_banned(&ban).text)) ||
        !change(call, REQUEST_UNMODERATE, &ban, &banned, error)) {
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
    uint32_t banned = 0;
    const SubjectText who = describe_player(entry->subject);
    if (!(is_in_force(call, entry) || FAIL(error, "No name has been given to %s.", who.text)) ||
        !change(call, REQUEST_UNMODERATE, entry, &banned, error)) {
        return false;
    }
    admin_say(call, "From their next connection, %s chooses their own name.\n", who.text);
    return true;
}

bool moderation_rename(AdminCall *call, Error *error) {
    StoreRequest request = {.kind = REQUEST_RENAME};
    char typed[MODERATION_WORDS_CAPACITY];
    if (!find_player(call, &request.player, error) || !admin_join_words(call, 1, typed, sizeof typed, error)) {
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
    uint32_t banned = 0;
    if (!(queue_push(server_store(call->def.server).saves, &request) ||
          FAIL(error, "Nothing was done: the store's queue is full.")) ||
        !change(call, REQUEST_MODERATE, &entry, &banned, error)) {
        return false;
    }
    admin_say(call, "Renamed %s to \"%s\", which they cannot change.\n", describe_player(entry.subject).text,
              entry.words);
    return true;
}

bool moderation_known_only(AdminCall *call, Error *error) {
    const ModerationEntry entry = {.kind = MODERATION_KNOWN_ONLY};
    const bool was_on = is_in_force(call, &entry);
    bool on = false;
    uint32_t banned = 0;
    if (!option_set(&(Option){.kind = OPTION_SWITCH}, call->words[0], &on, error) ||
        !change(call, on ? REQUEST_MODERATE : REQUEST_UNMODERATE, &entry, &banned, error)) {
        return false;
    }
    admin_say(call, "known-only is %s %s: %s.\n", on == was_on ? "still" : "now", on ? "on" : "off",
              on ? "only keys that have a stored run or are allowed come in, and those who are here stay"
                 : "new keys come in");
    return true;
}

bool moderation_allow(AdminCall *call, Error *error) {
    PublicKey key;
    uint32_t banned = 0;
    if (!find_player(call, &key, error) ||
        !change(call, REQUEST_MODERATE, &(ModerationEntry){.kind = MODERATION_ALLOW, .subject = key_player_id(&key)},
                &banned, error)) {
        return false;
    }
    admin_say(call, "Allowed %s under known-only, which is %s.\n", describe_player(key_player_id(&key)).text,
              is_in_force(call, &(ModerationEntry){.kind = MODERATION_KNOWN_ONLY}) ? "on" : "off");
    return true;
}

bool moderation_remove_run(AdminCall *call, Error *error) {
    StoreRequest request = {.kind = REQUEST_REMOVE_RUN};
    StoreReply reply;
    if (!(text_to_number(call->words[0], INT64_MAX, &request.run_id) || FAIL(error, "A run is named by its number.")) ||
        !admin_ask_store(call, request, &reply, error) || !(!reply.missing || FAIL(error, "No such run is stored."))) {
        return false;
    }
    admin_say(call, "Removed run %llu, with its replay and its places on the boards.\n",
              (unsigned long long)request.run_id);
    return true;
}

bool moderation_remove_player(AdminCall *call, Error *error) {
    PublicKey key;
    StoreReply reply;
    if (!find_player(call, &key, error) ||
        !admin_ask_store(call, (StoreRequest){.kind = REQUEST_REMOVE_PLAYER, .player_id = key_player_id(&key)}, &reply,
                         error)) {
        return false;
    }
    if (!reply.missing) {
        admin_say(call, "Removed %s, with all their runs. They are not banned.\n",
                  describe_player(key_player_id(&key)).text);
    }
    return !reply.missing || FAIL(error, "No such player is stored.");
}
