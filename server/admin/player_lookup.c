#include "server/admin/player_lookup.h"

#include "server/admin/node_calls.h"

typedef struct {
    uint32_t count; /* two stands for any more */
    PublicKey keys[2];
} Matches;

static void add_match(Matches *matches, const PublicKey *key) {
    if (matches->count == 0 || (matches->count == 1 && !key_equal(key, &matches->keys[0]))) {
        matches->keys[matches->count++] = *key;
    }
}

static void match_here(const AdminCall *call, IdRange ids, Matches *matches) {
    size_t count = 0;
    PlayerView *players = admin_ops_players(server_borrow(call->def.server), &count);
    server_return(call->def.server);
    for (size_t i = 0; i < count; i++) {
        const PlayerId id = key_player_id(&players[i].key);
        if (id >= ids.first && id <= ids.last) {
            add_match(matches, &players[i].key);
        }
    }
    free(players);
}

bool admin_identify_command(AdminCall *call, Error *error) {
    IdRange ids;
    Matches matches = {0};
    if (!id_range_parse(call->words[0], &ids)) {
        return FAIL(error, "That is neither an id nor a tag.");
    }
    match_here(call, ids, &matches);
    cJSON *keys = cJSON_CreateArray();
    for (uint32_t i = 0; i < matches.count; i++) {
        cJSON_AddItemToArray(keys, value_text(key_format(&matches.keys[i]).text));
    }
    answer_put(&call->answer, "keys", keys);
    return true;
}

static void match_on_nodes(AdminCall *call, Matches *matches) {
    cJSON *answers = nodes_gather(call, WORDS("identify", call->words[0]));
    const cJSON *answer = NULL;
    cJSON_ArrayForEach(answer, answers) {
        const cJSON *text = NULL;
        cJSON_ArrayForEach(text, cJSON_GetObjectItemCaseSensitive(answer, "keys")) {
            PublicKey key;
            if (cJSON_IsString(text) && key_parse(text->valuestring, &key)) {
                add_match(matches, &key);
            }
        }
    }
    cJSON_Delete(answers);
}

bool admin_find_player(AdminCall *call, PublicKey *key, Error *error) {
    if (key_parse(call->words[0], key)) {
        return true;
    }
    StoreRequest request = {.kind = REQUEST_FIND_PLAYERS};
    Matches matches = {0};
    if (id_range_parse(call->words[0], &request.ids)) {
        StoreReply reply;
        if (!admin_ask_store(call, request, &reply, error)) {
            return false;
        }
        matches = (Matches){reply.found.count, {reply.found.keys[0], reply.found.keys[1]}};
        match_here(call, request.ids, &matches);
        match_on_nodes(call, &matches);
    }
    *key = matches.keys[0];
    return matches.count == 1 ||
           FAIL(error, "%s player has the key, id or tag \"%.70s\". \"admin find NAME\" gives whole keys.",
                matches.count == 0 ? "No" : "More than one", call->words[0]);
}

bool admin_find_player_id(AdminCall *call, PlayerId *player, Error *error) {
    IdRange ids;
    PublicKey key = {{0}};
    const bool is_id = id_range_parse(call->words[0], &ids) && ids.first == ids.last;
    const bool found = is_id || admin_find_player(call, &key, error);
    *player = is_id ? ids.first : key_player_id(&key);
    return found;
}

SubjectText admin_format_id(PlayerId player) {
    SubjectText id;
    text_format(id.text, sizeof id.text, "%016llx", (unsigned long long)player);
    return id;
}

SubjectText admin_describe_player(PlayerId player) {
    SubjectText subject;
    text_format(subject.text, sizeof subject.text, "player %016llx (%s)", (unsigned long long)player,
                player_tag(player).text);
    return subject;
}
