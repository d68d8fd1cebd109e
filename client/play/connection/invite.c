#include "client/play/connection/invite.h"

#include <ctype.h>
#include <string.h>
#include <utf8proc.h>

#include "common/base/memory.h"

#define SCHEME "flaprace://"

enum {
    MAX_PASTED_BYTES = 2048,
};

/* Punctuation, spaces and the like, which people and their editors put in and around a code. */
static bool is_decoration(int32_t codepoint) {
    return codepoint > 0 && (codepoint == '`' || codepoint == '<' || codepoint == '>' ||
                             strchr("PZ", utf8proc_category_string(codepoint)[0]) != NULL);
}

/* Returns the text after the character. A stray byte reads as -1. */
static const char *read_character(const char *text, int32_t *codepoint) {
    const utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)text, -1, codepoint);
    return text + (size > 0 ? size : 1);
}

bool invite_parse_code(const char *text, RoomCode *code, Error *error) {
    char clean[64];
    bool valid = text_trim(clean, sizeof clean, text);
    RoomCode found = {""};
    size_t length = 0;
    for (const char *at = clean; valid && *at != '\0';) {
        int32_t codepoint = 0;
        at = read_character(at, &codepoint);
        if (!is_decoration(codepoint)) {
            valid = length < ROOM_CODE_LENGTH && codepoint > 0 && codepoint < 0x80 && isalnum(codepoint) != 0;
            found.text[valid ? length++ : 0] = (char)(valid ? toupper(codepoint) : 0);
        }
    }
    if (!valid || length != ROOM_CODE_LENGTH) {
        return FAIL(error, "\"%.40s\" is not a room code, which has %d letters and digits.", clean, ROOM_CODE_LENGTH);
    }
    *code = found;
    return true;
}

/* The length of the word that `text` begins with, less any query and the punctuation that ends it. */
static size_t measure_word(const char *text) {
    size_t length = 0;
    int32_t codepoint = 0;
    for (const char *at = text; *at != '\0' && strchr(" \t\r\n?#", *at) == NULL;) {
        at = read_character(at, &codepoint);
        const bool closes_address = codepoint == ']' && text[0] == '[' && text + strcspn(text, "]") == at - 1;
        length = !is_decoration(codepoint) || closes_address ? (size_t)(at - text) : length;
    }
    return length;
}

static const char *skip_decoration(const char *text) {
    int32_t codepoint = 0;
    for (const char *next = NULL; *text != '\0'; text = next) {
        next = read_character(text, &codepoint);
        if (!is_decoration(codepoint) && strchr("\t\r\n", *text) == NULL) {
            break;
        }
    }
    return text;
}

/* Reads HOST[:PORT][/CODE] from the start of `text`, and ignores the sentence that may go on after the code. */
static bool parse_link(const char *text, Invite *invite, Error *error) {
    char link[sizeof(InviteText)];
    text += strspn(text, " ");
    const size_t length = measure_word(text);
    if (!text_format(link, sizeof link, "%.*s", (int)length, text)) {
        return FAIL(error, "That invite is too long to be one.");
    }
    char *slash = strchr(link, '/');
    if (slash != NULL) {
        *slash = '\0';
    }
    /* After a bare server the next word must be the code, whatever parts them, or a code could be lost. */
    char later[64];
    const char *rest = skip_decoration(text + length);
    text_format(later, sizeof later, "%.*s", (int)measure_word(rest), rest);
    invite->has_server = true;
    invite->has_code = slash != NULL || later[0] != '\0';
    return endpoint_parse(link, &invite->server, error) &&
           (!invite->has_code || invite_parse_code(slash != NULL ? slash + 1 : later, &invite->code, error));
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
    text_format(out.text, sizeof out.text, SCHEME "%s/%s", endpoint_format_short(server).text, code.text);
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
    Ip ip = IP_ANY;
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
