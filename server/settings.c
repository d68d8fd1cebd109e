#include "server/settings.h"

#include <string.h>

#include "common/base/duration.h"
#include "common/base/memory.h"
#include "common/net/connect/listener.h"
#include "common/sim/autopilot.h"
#include "common/wire/message.h"
#include "server/shards/directory/shard_directory.h"

enum {
    MAX_SERVER_PLAYERS = MAX_WORKERS * LISTENER_MAX_PLAYERS,
    MAX_KEEP_DAYS = 36500,
};

static bool parse_bind(const char *text, void *field, Error *error) {
    Endpoint endpoint;
    AddressList found;
    if (!endpoint_parse_with_port(text, 0, &endpoint, error) ||
        !(endpoint.port == 0 || FAIL(error, "\"%.60s\" has a port, which is set apart.", text)) ||
        !endpoint_resolve(&endpoint, &found, error)) {
        return false;
    }
    *(Ip *)field = address_list_pick(&found).ip;
    return true;
}

/* With no look-up, so that a mistyped "off" is not taken for a name. */
static bool parse_number(const char *text, Ip *ip) {
    Endpoint endpoint;
    return endpoint_parse(text_same(text, "localhost") ? "127.0.0.1" : text, &endpoint, &(Error){""}) &&
           ip_parse(endpoint.host, ip);
}

/* Takes ADDR:PORT, either half alone, or the address as a browser shows it. */
static bool parse_http(const char *text, void *field, Error *error) {
    char clean[HOST_CAPACITY];
    text_trim(clean, sizeof clean, text);
    HttpSetting *http = field;
    *http = (HttpSetting){.choice = text_same(clean, "off") ? HTTP_OFF : HTTP_AT_ADDRESS,
                          .address = {IP_LOOPBACK, DEFAULT_HTTP_PORT}};
    if (clean[0] == '\0') {
        http->choice = HTTP_BY_DEFAULT;
        return true;
    }
    char *host = clean + (text_starts_with(clean, "http://") ? strlen("http://") : 0);
    char *slash = strchr(host, '/');
    if (slash != NULL && slash[1] == '\0') {
        *slash = '\0';
    }
    char *colon = strrchr(host, ':');
    colon = colon != NULL && strchr(colon, ']') == NULL ? colon : NULL;
    uint64_t port = DEFAULT_HTTP_PORT;
    if (colon != NULL) {
        *colon = '\0';
    }
    const bool port_valid = text_to_number(colon != NULL ? colon + 1 : host, UINT16_MAX, &port);
    const bool port_alone = port_valid && (colon == NULL || colon == host);
    http->address.port = (uint16_t)(port_valid ? port : DEFAULT_HTTP_PORT);
    http->has_ip = !port_alone;
    http->has_port = port_valid;
    return http->choice == HTTP_OFF || port_alone ||
           ((port_valid || colon == NULL) && parse_number(host, &http->address.ip)) ||
           FAIL(error, "\"%.60s\" is neither an address and a port, such as 127.0.0.1:4758, nor off.", text);
}

static bool parse_public_address(const char *text, void *field, Error *error) {
    Endpoint *endpoint = field;
    *endpoint = (Endpoint){0};
    text += text_starts_with(text, "flaprace://") ? strlen("flaprace://") : 0;
    return text[0] == '\0' || endpoint_parse_with_port(text, 0, endpoint, error);
}

static bool parse_node_url(const char *text, void *field, Error *error) {
    *(BaseUrl *)field = (BaseUrl){0};
    return text[0] == '\0' || base_url_parse(text, field, error);
}

static bool parse_public_url(const char *text, void *field, Error *error) {
    *(Origin *)field = (Origin){0};
    return text[0] == '\0' || origin_parse(text, field, error);
}

/* The text is never repeated in the error: it may be the password. */
static bool parse_words(const char *text, char *field, size_t capacity, Error *error) {
    if (!text_copy(field, capacity, text)) {
        return FAIL(error, "It can be %zu bytes long at most.", capacity - 1);
    }
    text_make_printable(field);
    return strcmp(field, text) == 0 || FAIL(error, "It must be UTF-8 text with no control characters.");
}

static bool parse_motd(const char *text, void *field, Error *error) {
    return parse_words(text, field, sizeof((GameSettings){0}.motd), error);
}

static bool parse_password(const char *text, void *field, Error *error) {
    return parse_words(text, field, sizeof((GameSettings){0}.password), error);
}

static bool parse_blocked_words(const char *text, void *field, Error *error) {
    return parse_words(text, field, sizeof((GameSettings){0}.blocked_words), error);
}

static bool parse_keep_days(const char *text, void *field, Error *error) {
    uint64_t days = 0;
    const bool valid = text_same(text, "never") || (text_to_number(text, MAX_KEEP_DAYS, &days) && days > 0);
    *(uint32_t *)field = (uint32_t)days;
    return valid || FAIL(error, "\"%.60s\" is neither a whole number from 1 to %d nor never.", text, MAX_KEEP_DAYS);
}

static bool parse_backup_interval(const char *text, void *field, Error *error) {
    int64_t *seconds = field;
    *seconds = 0;
    return text_same(text, "never") || text_same(text, "off") ||
           (duration_parse(text, seconds) && *seconds <= INT64_C(365) * SECONDS_PER_DAY) ||
           FAIL(error, "\"%.60s\" is neither a time of up to a year, such as 6h or 1d, nor never.", text);
}

static bool parse_download_url(const char *text, void *field, Error *error) {
    const bool is_link =
        (text_starts_with(text, "https://") || text_starts_with(text, "http://")) && strchr(text, ' ') == NULL;
    return (text[0] == '\0' || is_link ||
            FAIL(error, "It must be a link that begins with https:// or http://, with no spaces.")) &&
           parse_words(text, field, sizeof((GameSettings){0}.download_url), error);
}

static const char *const LOG_LEVELS[] = {"debug", "info", "warning", "error", NULL};
static const char *const SEASON_SCHEDULES[] = {"manual", "weekly", "monthly", "quarterly", "yearly", NULL};
static const char *const ROLES[] = {"whole", "records", "game", NULL};
static const char *const LOG_FORMATS[] = {"text", "json", NULL};

#define FIELD(member) offsetof(ServerSettings, member)
#define NUMBER(flag, member, default_text, least, most, text)                                         \
    {                                                                                                 \
        .name = (flag), .value = "N", .help = (text), .offset = FIELD(member), .kind = OPTION_NUMBER, \
        .initial = (default_text), .min = (least), .max = (most)                                      \
    }
#define CUSTOM(flag, value_name, member, default_text, parser, text)                                           \
    {                                                                                                          \
        .name = (flag), .value = (value_name), .help = (text), .offset = FIELD(member), .kind = OPTION_CUSTOM, \
        .initial = (default_text), .parse = (parser)                                                           \
    }
#define PATH(flag, value_name, member, default_text, text)                                                   \
    {                                                                                                        \
        .name = (flag), .value = (value_name), .help = (text), .offset = FIELD(member), .kind = OPTION_TEXT, \
        .initial = (default_text)                                                                            \
    }
#define CHOICE(flag, value_name, member, default_text, values, text)                                           \
    {                                                                                                          \
        .name = (flag), .value = (value_name), .help = (text), .offset = FIELD(member), .kind = OPTION_CHOICE, \
        .initial = (default_text), .choices = (values)                                                         \
    }

const Option SERVER_OPTIONS[] = {
    PATH("config", "FILE", config, NULL, "an INI file of these settings"),
    CUSTOM("bind", "HOST", bind_ip, "::", parse_bind, "the address or name to listen on; :: is all, of both families"),
    NUMBER("port", port, "4757", 0, UINT16_MAX, "the UDP port; 0 takes any free one"),
    NUMBER("workers", workers, "1", 1, MAX_WORKERS, "threads that run rooms, each on the next UDP port"),
    CUSTOM("http", "ADDR:PORT", http, NULL, parse_http,
           "where the web pages and metrics are served, or off (default: 127.0.0.1:4758)"),
    CUSTOM("public-http", "ADDR:PORT", public_http, "off", parse_http,
           "where the boards alone are served too, without health or metrics"),
    CUSTOM("play-http", "ADDR:PORT", play_http, NULL, parse_http,
           "where browsers play, or off (default: TCP at the game's own address and port)"),
    PATH("page", "DIR", page, "", "the browser client's folder (default: the one installed with the server)"),
    CUSTOM("public-url", "URL", public_url, "", parse_public_url,
           "where browsers reach it through a proxy, for invites, as https://race.example.org"),
    CUSTOM("trusted-proxies", "RANGES", trusted_proxies, "none", ip_ranges_parse,
           "proxies, besides loopback, whose X-Forwarded-For is believed"),
    PATH("data-dir", "DIR", data_dir, "flaprace-data", "where the database and the key are kept"),
    PATH("key-file", "FILE", key_file, "", "the server's key, from make-key (default: server.key, in the data folder)"),
    CHOICE("role", "ROLE", role, "whole", ROLES, "whole, or its part in a fleet: records or game"),
    CUSTOM("nats", "URL[,URL...]", nats.urls, "", option_parse_nats_urls,
           "the fleet's NATS brokers, as nats://HOST:4222"),
    PATH("nats-credentials", "FILE", nats.credentials, "", "a .creds file for them"),
    PATH("nats-ca", "FILE", nats.ca, "", "the authority that signed their TLS certificates"),
    PATH("nats-cert", "FILE", nats.cert, "", "a TLS certificate to show them"),
    PATH("nats-key", "FILE", nats.key, "", "that certificate's key"),
    CUSTOM("node-name", "NAME", node_name, "", option_parse_node_name,
           "a game node's name (default: one that it keeps in the data folder)"),
    CUSTOM("node-address", "HOST[:PORT]", node_address, "", parse_public_address,
           "where players reach this one node (default: the fleet's host, at this node's port)"),
    CUSTOM("node-url", "URL", node_url, "", parse_node_url,
           "where browsers reach it, as https://race.example.org/n/2 (default: HTTP at its address)"),
    CUSTOM("backup-every", "TIME", backup_seconds, "1d", parse_backup_interval,
           "how often to back up, as 6h or 1d, or never"),
    NUMBER("backup-keep", backup_keep, "7", 1, 1000, "how many of those backups are kept"),
    PATH("backup-dir", "DIR", backup_dir, "", "where they are kept (default: backups, in the data folder)"),
    CUSTOM("keep-days", "N", keep_days, "never", parse_keep_days, "prune runs older than this, unless they are bests"),
    CHOICE("seasons", "WHEN", seasons, "manual", SEASON_SCHEDULES,
           "when seasons start: manual, weekly, monthly, quarterly or yearly"),
    CUSTOM("name", "NAME", game.name, "Flaprace", option_parse_name, "the server's name, which players see"),
    CUSTOM("public-address", "HOST[:PORT]", public_address, "", parse_public_address,
           "where players reach it, for the join link in the log"),
    CUSTOM("motd", "TEXT", game.motd, "", parse_motd, "a message for each player who connects"),
    CUSTOM("download-url", "URL", game.download_url, "", parse_download_url,
           "where players whose game is too old get a new one"),
    CUSTOM("password", "TEXT", game.password, "", parse_password, "what players must give to come in"),
    CUSTOM("blocked-words", "A,B,C", game.blocked_words, "", parse_blocked_words, "words that no name may hold"),
    PATH("blocked-words-file", "FILE", blocked_words_file, "", "more of them, one a line; !WORD is an exception"),
    CHOICE("log-level", "LEVEL", log_level, "info", LOG_LEVELS, "debug, info, warning or error"),
    CHOICE("log-format", "FORMAT", log_format, "text", LOG_FORMATS, "text or json"),
    NUMBER("max-players", game.max_players, "1000", 1, MAX_SERVER_PLAYERS,
           "players at one time, up to 4000 for each worker"),
    NUMBER("max-rooms", game.max_rooms, "4000", 1, MAX_SERVER_PLAYERS, "rooms at one time"),
    NUMBER("room-size", game.room_size, "200", 1, MAX_BIRDS, "players in a private room"),
    NUMBER("quick-size", game.quick_size, "16", 1, MAX_BIRDS, "players in a public room"),
    NUMBER("quick-birds", game.quick_birds, "6", 0, MAX_BIRDS, "bots top a public race up to this many birds"),
    NUMBER("bot-skill", game.bot_skill, "45", 0, MAX_SKILL, "those bots' average skill, from 0 to 100"),
    NUMBER("grace-ms", game.grace_ms, "2000", 250, MAX_GRACE_TICKS * 1000 / TICKS_PER_SECOND,
           "how late input may be and still count"),
    NUMBER("seat-seconds", game.seat_seconds, "60", 1, 3600, "how long a seat is kept after its connection is lost"),
    {.name = "rank-automatic",
     .help = "put autopilots' runs on the leaderboards",
     .offset = FIELD(game.rank_automatic),
     .kind = OPTION_SWITCH,
     .initial = "false"},
    NUMBER("address-connections", game.address_limits.connections, "128", 1, LINK_MAX_PEERS,
           "connections at one time from one address"),
    NUMBER("address-half-open", game.address_limits.half_open, "32", 1, LINK_MAX_PEERS,
           "of those, how many may be in the handshake"),
    NUMBER("address-connects", game.address_limits.per_minute[LIMIT_CONNECT], "600", 1, 1000000,
           "attempts to connect a minute from one address"),
    NUMBER("address-rooms", game.address_limits.per_minute[LIMIT_NEW_ROOM], "120", 1, 1000000,
           "new private rooms a minute from one address"),
    NUMBER("address-wrong-codes", game.address_limits.per_minute[LIMIT_WRONG_CODE], "60", 1, 1000000,
           "wrong room codes and passwords a minute from one address"),
    NUMBER("address-reports", game.address_limits.per_minute[LIMIT_REPORT], "20", 1, 1000000,
           "reports of names and runs a minute from one address"),
    CUSTOM("exempt", "RANGES", game.address_limits.exempt, "127.0.0.0/8, ::1", ip_ranges_parse,
           "addresses free of the address limits, or none"),
};

const size_t SERVER_OPTION_COUNT = COUNT_OF(SERVER_OPTIONS);

ServerSettings server_default_settings(void) {
    ServerSettings settings = {0};
    options_set_defaults(&(CommandLine){.options = SERVER_OPTIONS, .option_count = SERVER_OPTION_COUNT}, &settings);
    return settings;
}

bool server_settings_agree(const ServerSettings *settings, Error *error) {
    const uint32_t players = settings->game.max_players;
    if (settings->role != ROLE_RECORDS && players > settings->workers * LISTENER_MAX_PLAYERS) {
        return FAIL(error, "max-players is %u, and one worker holds %d. Set workers to %u or more.", players,
                    LISTENER_MAX_PLAYERS, (players + LISTENER_MAX_PLAYERS - 1) / LISTENER_MAX_PLAYERS);
    }
    return settings->port + settings->workers <= UINT16_MAX + 1 ||
           FAIL(error, "%u workers need as many ports from %u up, but ports end at %d.", settings->workers,
                settings->port, UINT16_MAX);
}
