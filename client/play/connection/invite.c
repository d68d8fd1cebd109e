#include "client/play/connection/invite.h"

#include <string.h>

#include "common/base/memory.h"

#define SCHEME "flaprace://"
#define LETTERS_AND_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

enum {
    MAX_PASTED_BYTES = 2048,
};

/* The length of a mark that people and their editors put in and around a code, or 0. */
static size_t decoration_at(const char *text) {
    static const char *const MARKS[] = {"\u00A0", "\u2011", "–", "—", "‘", "’", "“", "”", "„", "«", "»"};
    for (size_t i = 0; i < COUNT_OF(MARKS); i++) {
        if (text_starts_with(text, MARKS[i])) {
            return strlen(MARKS[i]);
        }
    }
    return strchr(" -\"'`<>().,!*_", *text) != NULL ? 1 : 0;
}

bool invite_parse_code(const char *text, RoomCode *code, Error *error) {
    char clean[64];
    bool valid = text_trim(clean, sizeof clean, text);
    RoomCode found = {""};
    size_t length = 0;
    for (const char *at = clean; valid && *at != '\0';) {
        const size_t decoration = decoration_at(at);
        if (decoration == 0) {
            valid = length < ROOM_CODE_LENGTH && strchr(LETTERS_AND_DIGITS, *at) != NULL;
            found.text[valid ? length++ : 0] = (char)(*at >= 'a' ? *at - 'a' + 'A' : *at);
        }
        at += decoration > 0 ? decoration : 1;
    }
    if (!valid || length != ROOM_CODE_LENGTH) {
        return FAIL(error, "\"%.40s\" is not a room code, which has %d letters and digits.", clean, ROOM_CODE_LENGTH);
    }
    *code = found;
    return true;
}

/* Reads HOST[:PORT][/CODE] from the start of `text`, and ignores the sentence that may go on after it. */
static bool parse_link(const char *text, Invite *invite, Error *error) {
    char link[sizeof(InviteText)];
    text += strspn(text, " ");
    size_t length = strspn(text, LETTERS_AND_DIGITS ".-_:/[]");
    while (length > 0 && (strchr(".:/_-", text[length - 1]) != NULL || (text[length - 1] == ']' && text[0] != '['))) {
        length--;
    }
    if (!text_format(link, sizeof link, "%.*s", (int)length, text)) {
        return FAIL(error, "That invite is too long to be one.");
    }
    char *slash = strchr(link, '/');
    if (slash != NULL) {
        *slash = '\0';
    }
    invite->has_server = true;
    invite->has_code = slash != NULL;
    return endpoint_parse(link, &invite->server, error) &&
           (slash == NULL || invite_parse_code(slash + 1, &invite->code, error));
}

bool invite_parse(const char *text, Invite *invite, Error *error) {
    *invite = (Invite){0};
    char clean[MAX_PASTED_BYTES];
    if (!text_trim(clean, sizeof clean, text)) {
        return FAIL(error, "That is too long to be an invite or a room code.");
    }
    for (const char *at = clean; *at != '\0'; at++) {
        if (text_starts_with(at, SCHEME)) {
            return parse_link(at + strlen(SCHEME), invite, error);
        }
    }
    if (strstr(clean, "://") != NULL) {
        return FAIL(error, "\"%.80s\" is not an invite, which looks like " SCHEME "HOST/CODE.", clean);
    }
    if (strchr(clean, '/') != NULL) {
        return parse_link(clean, invite, error);
    }
    invite->has_code = true;
    return invite_parse_code(clean, &invite->code, error);
}

InviteText invite_format(const Endpoint *server, RoomCode code) {
    InviteText out;
    text_format(out.text, sizeof out.text, SCHEME "%s/%s",
                server->port == DEFAULT_PORT ? server->host : endpoint_format(server).text, code.text);
    return out;
}

static bool is_in_domain(const char *host, const char *domain) {
    for (const char *dot = strchr(host, '.'); dot != NULL; dot = strchr(dot + 1, '.')) {
        if (text_same(dot + 1, domain)) {
            return true;
        }
    }
    return text_same(host, domain);
}

static Reach reach_of_name(const char *name) {
    static const char *const HOME_DOMAINS[] = {"local",     "localdomain", "lan",       "home",
                                               "home.arpa", "internal",    "fritz.box", "ts.net"};
    char host[HOST_CAPACITY];
    const size_t length = strlen(name);
    text_format(host, sizeof host, "%.*s", (int)(length > 0 && name[length - 1] == '.' ? length - 1 : length), name);
    if (is_in_domain(host, "localhost") || text_starts_with(host, "localhost.")) {
        return REACH_THIS_COMPUTER;
    }
    for (size_t i = 0; i < COUNT_OF(HOME_DOMAINS); i++) {
        if (is_in_domain(host, HOME_DOMAINS[i])) {
            return REACH_THIS_NETWORK;
        }
    }
    return strchr(host, '.') == NULL ? REACH_THIS_NETWORK : REACH_INTERNET;
}

Reach invite_reach(const Endpoint *server) {
    uint32_t ip = 0;
    if (!ip_parse(server->host, &ip)) {
        return reach_of_name(server->host);
    }
    if (ip_is_private(ip)) {
        return REACH_THIS_NETWORK;
    }
    return ip_scope(ip) == SCOPE_INTERNET ? REACH_INTERNET : REACH_THIS_COMPUTER;
}

const char *reach_label(Reach reach) {
    static const char *const LABELS[] = {[REACH_THIS_COMPUTER] = "this computer only",
                                         [REACH_THIS_NETWORK] = "this network only",
                                         [REACH_INTERNET] = "internet"};
    return LABELS[reach];
}
