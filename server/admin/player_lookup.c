#include "server/admin/player_lookup.h"

bool admin_find_player(AdminCall *call, PublicKey *key, Error *error) {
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
           FAIL(error, "%s player has the key, id or tag \"%.70s\". \"admin find NAME\" gives whole keys.",
                matches == 0 ? "No" : "More than one", call->words[0]);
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
