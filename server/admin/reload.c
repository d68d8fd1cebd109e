#include "server/admin/reload.h"

#include <string.h>

static bool needs_restart(const Option *option) {
    const size_t game = offsetof(ServerSettings, game);
    const bool is_games = option->offset >= game && option->offset < game + sizeof(GameSettings);
    return !is_games && !text_starts_with(option->name, "log-") &&
           option->offset != offsetof(ServerSettings, blocked_words_file);
}

static const char *shown(const SettingText *value) {
    return value->text[0] != '\0' ? value->text : "(none)";
}

/* Returns whether there was anything to say. */
static bool report_setting(AdminCall *call, const Config *before, const Config *after, size_t row) {
    const Option *option = &SERVER_OPTIONS[row];
    const SettingText old = config_value(needs_restart(option) ? call->def.config : before, row);
    const SettingText new = config_value(after, row);
    if (strcmp(old.text, new.text) == 0) {
        return false;
    }
    if (option->offset == offsetof(ServerSettings, game.max_players)) {
        const uint32_t most = call->def.config->settings.game.max_players;
        const uint32_t was = before->settings.game.max_players;
        const uint32_t is = after->settings.game.max_players;
        admin_say(call, "max-players: %u -> %u\n", was < most ? was : most, is < most ? is : most);
    } else if (needs_restart(option)) {
        admin_say(call, "The new %s needs a restart.\n", option->name);
    } else if (option->offset != offsetof(ServerSettings, game.password)) {
        admin_say(call, "%s: %.400s -> %.400s\n", option->name, shown(&old), shown(&new));
    } else if (new.text[0] == '\0') {
        admin_say(call, "password: removed, so anyone can now come in\n");
    } else {
        admin_say(call, "password: %s, for those who come in from now on\n", old.text[0] == '\0' ? "set" : "changed");
    }
    return true;
}

static void apply(AdminCall *call, const ServerSettings *settings) {
    const GameSettings *first = &call->def.config->settings.game;
    GameSettings game = settings->game;
    if (memcmp(&game.address_limits.exempt, &first->address_limits.exempt, sizeof(IpRanges)) != 0 ||
        strcmp(game.name, first->name) != 0) {
        admin_say(call, "The web pages keep the old name and exempt list until a restart.\n");
    }
    if (game.address_limits.connections > first->address_limits.connections ||
        game.address_limits.per_minute[LIMIT_CONNECT] > first->address_limits.per_minute[LIMIT_CONNECT]) {
        admin_say(call, "The gateway keeps its old limits on one address's WebSockets until a restart.\n");
    }
    if (game.max_players > first->max_players) {
        game.max_players = first->max_players;
        admin_say(call, "Raising max-players past %u needs a restart.\n", game.max_players);
    }
    admin_ops_set_settings(server_borrow(call->def.server), &game);
    server_return(call->def.server);
    log_configure(call->def.log, (LogLevel)settings->log_level, settings->log_format == LOG_FORMAT_JSON);
}

/* Takes the words. The old ones are freed once the workers run again, as that takes a while for a long list. */
static void apply_blocked_words(AdminCall *call, BlockedWords words, const char *path) {
    ShardSet *shards = server_borrow(call->def.server);
    BlockedWords old = shards->blocked_words;
    shards->blocked_words = words;
    server_return(call->def.server);
    blocked_words_free(&old);
    const size_t blocked = words.folded.blocked.count + words.literal.blocked.count;
    const size_t exceptions = words.folded.exceptions.count + words.literal.exceptions.count;
    answer_put(&call->answer, "blocked_words", value_number((double)blocked));
    answer_put(&call->answer, "exceptions", value_number((double)exceptions));
    if (path[0] != '\0') {
        admin_say(call, "Read %.400s again. Blocked words: %zu. Exceptions: %zu.\n", path, blocked, exceptions);
    }
}

bool reload_settings(AdminCall *call, bool may_open, Error *error) {
    Config fresh;
    if (!config_load(&fresh, call->def.sources, error)) {
        return FAIL(error, "Nothing was changed. %s", error->text);
    }
    const Config *before = call->reloaded.values[0] != NULL ? &call->reloaded : call->def.config;
    if (before->settings.game.password[0] != '\0' && fresh.settings.game.password[0] == '\0' && !may_open) {
        config_free(&fresh);
        return FAIL(error, "Nothing was changed. The settings no longer have a password, so anyone could come in. If "
                           "you mean that, run: flaprace-server admin reload open");
    }
    BlockedWords words;
    if (!blocked_words_load(&words, fresh.settings.game.blocked_words, fresh.settings.blocked_words_file, error)) {
        config_free(&fresh);
        return FAIL(error, "Nothing was changed. %s", error->text);
    }
    bool changed = false;
    for (size_t row = 0; row < SERVER_OPTION_COUNT; row++) {
        changed = report_setting(call, before, &fresh, row) || changed;
    }
    apply(call, &fresh.settings);
    apply_blocked_words(call, words, fresh.settings.blocked_words_file);
    answer_put(&call->answer, "changed", value_bool(changed));
    config_free(&call->reloaded);
    call->reloaded = fresh;
    admin_say(call, "Reloaded.%s\n", changed ? "" : " No setting has changed.");
    return true;
}

bool reload_command(AdminCall *call, Error *error) {
    const bool may_open = call->word_count > 0;
    if (may_open && !text_same(call->words[0], "open")) {
        return FAIL(error, "Nothing was changed. reload takes \"open\" or nothing.");
    }
    return reload_settings(call, may_open, error);
}
