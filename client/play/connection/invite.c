#include "client/play/connection/invite.h"

#include <ctype.h>
#include <string.h>
#include <utf8proc.h>

#include "common/base/memory.h"
#include "common/model/challenge.h"
#include "common/model/page_address.h"

#define SCHEME "flaprace://"
#define UDP_PARAMETER "udp="
#define WATCH_PARAMETER "watch=1"
#define WHITE_SPACE " \t\r\n"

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

/* A link's own code; or if that is NULL the next word after it, whatever parts them, or a code could be lost. */
static bool take_code(const char *code, const char *after, Invite *invite, Error *error) {
    char later[64];
    after = skip_decoration(after);
    text_format(later, sizeof later, "%.*s", (int)measure_word(after), after);
    invite->has_code = code != NULL || later[0] != '\0';
    return !invite->has_code || invite_parse_code(code != NULL ? code : later, &invite->code, error);
}

bool invite_parse_run(const char *text, uint64_t *run, Error *error) {
    char word[64];
    text_format(word, sizeof word, "%.*s", (int)measure_word(text), text);
    return (text_to_number(word, MAX_RUN_ID, run) && *run != 0) ||
           FAIL(error, "That link is not a whole challenge, which ends in " CHALLENGE_PATH " and the number of a run.");
}

/* What follows `start`, if one of the parameters of the link that `text` begins with starts so; or NULL. */
static const char *find_parameter(const char *text, const char *start) {
    const char *end = text + strcspn(text, WHITE_SPACE "#");
    for (const char *at = text + 1; at < end; at++) {
        if (strchr("?&;", at[-1]) != NULL && text_starts_with(at, start)) {
            return at + strlen(start);
        }
    }
    return NULL;
}

/* Whether `path` is what follows the host that `text` begins with. */
static bool leads_to(const char *text, const char *path) {
    return text_starts_with(text + strcspn(text, WHITE_SPACE "/"), path);
}

/* From HOST/c/RUN at the start of `link`. */
static bool take_challenge(const char *link, Invite *invite, Error *error) {
    invite->watch = find_parameter(link, WATCH_PARAMETER) != NULL;
    return invite_parse_run(strchr(link, '/') + strlen(CHALLENGE_PATH), &invite->challenge, error);
}

/* Chat programs put a link's label after a | or before a ](. */
static void copy_without_label(char link[MAX_PASTED_BYTES], const char *text) {
    text_copy(link, MAX_PASTED_BYTES, text);
    char *label = strstr(link, "](");
    link[strcspn(link, "|>\"")] = '\0';
    if (label != NULL) {
        *label = '\0';
    }
}

/* Reads HOST[:PORT][/CODE or /c/RUN] from the start of `text`, and ignores the sentence that may go on after the code.
 */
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
    invite->has_server = true;
    char bare[MAX_PASTED_BYTES];
    copy_without_label(bare, text);
    return endpoint_parse(link, &invite->server, error) &&
           (leads_to(bare, CHALLENGE_PATH) ? take_challenge(bare, invite, error)
                                           : take_code(slash != NULL ? slash + 1 : NULL, text + length, invite, error));
}

static Endpoint implied_server(const Origin *page) {
    Endpoint server = page->endpoint;
    server.port = origin_has_usual_port(page) ? DEFAULT_PORT : server.port;
    return server;
}

/* Reads udp=PORT or udp=HOST[:PORT], if the link that `text` begins with has either among its parameters. */
static bool parse_udp_parameter(const char *text, Endpoint *server, Error *error) {
    const char *at = find_parameter(text, UDP_PARAMETER);
    if (at == NULL) {
        return true;
    }
    AddressText value;
    text_format(value.text, sizeof value.text, "%.*s", (int)strcspn(at, "&"), at);
    value.text[measure_word(value.text)] = '\0';
    uint64_t port = 0;
    if (text_to_number(value.text, UINT16_MAX, &port) && port != 0) {
        server->port = (uint16_t)port;
        return true;
    }
    return endpoint_parse(value.text, server, error);
}

/* Reads HOST[:PORT][/r/CODE or /c/RUN] from the start of `text`. */
static bool parse_web_link(const char *scheme, const char *text, Invite *invite, Error *error) {
    char link[MAX_PASTED_BYTES];
    copy_without_label(link, text);
    const bool is_challenge = leads_to(link, CHALLENGE_PATH);
    char word[sizeof(InviteText)];
    if (!text_format(word, sizeof word, "%s%.*s", scheme, (int)measure_word(link), link)) {
        return FAIL(error, "That invite is too long to be one.");
    }
    char *path = word + strlen(scheme) + strcspn(word + strlen(scheme), "/");
    const bool has_path = path[0] != '\0';
    if (has_path && !is_challenge && !text_starts_with(path, ROOM_PATH)) {
        return FAIL(error, "\"%.80s\" is not an invite, which looks like " SCHEME "HOST/CODE or %sHOST/r/CODE.", word,
                    scheme);
    }
    path[0] = '\0';
    invite->has_server = true;
    if (!origin_parse(word, &invite->page, error)) {
        return false;
    }
    invite->server = implied_server(&invite->page);
    const char *code = has_path ? path + strlen(ROOM_PATH) : NULL;
    return (is_challenge ? take_challenge(link, invite, error)
                         : take_code(code, link + strcspn(link, WHITE_SPACE), invite, error)) &&
           parse_udp_parameter(link, &invite->server, error);
}

/* Other sites have paths that begin with /c/ too, so only a number makes a challenge of one. */
static bool leads_to_game(const char *text) {
    return leads_to(text, ROOM_PATH) ||
           (leads_to(text, CHALLENGE_PATH) && isdigit((unsigned char)strchr(text, '/')[strlen(CHALLENGE_PATH)]) != 0);
}

static const char *web_scheme_at(const char *text) {
    if (text_starts_with(text, "https://")) {
        return "https://";
    }
    return text_starts_with(text, "http://") ? "http://" : NULL;
}

bool invite_parse(const char *text, Invite *invite, Error *error) {
    *invite = (Invite){0};
    char clean[MAX_PASTED_BYTES];
    if (!text_trim(clean, sizeof clean, text)) {
        return FAIL(error, "That is too long to be an invite or a room code.");
    }
    /* A message may have other web links than the invite. */
    const char *web_link = NULL;
    for (const char *at = clean; *at != '\0'; at++) {
        if (text_starts_with(at, SCHEME)) {
            return parse_link(at + strlen(SCHEME), invite, error);
        }
        const char *scheme = web_scheme_at(at);
        if (scheme != NULL && leads_to_game(at + strlen(scheme))) {
            return parse_web_link(scheme, at + strlen(scheme), invite, error);
        }
        web_link = web_link == NULL && scheme != NULL ? at : web_link;
    }
    if (web_link != NULL) {
        const char *scheme = web_scheme_at(web_link);
        return parse_web_link(scheme, web_link + strlen(scheme), invite, error);
    }
    if (strstr(clean, "://") != NULL) {
        return FAIL(error, "\"%.80s\" is not an invite, which looks like " SCHEME "HOST/CODE or http://HOST/r/CODE.",
                    clean);
    }
    if (leads_to_game(clean)) {
        return parse_web_link("http://", clean, invite, error);
    }
    if (strchr(clean, '/') != NULL) {
        return parse_link(clean, invite, error);
    }
    invite->has_code = true;
    return invite_parse_code(clean, &invite->code, error);
}

static InviteText format_link(const InviteTarget *target, const char *web_path, const char *own_path,
                              const char *name) {
    InviteText out;
    const Endpoint *server = &target->server;
    if (target->page.endpoint.host[0] == '\0') {
        text_format(out.text, sizeof out.text, SCHEME "%s%s%s", endpoint_format_short(server).text, own_path, name);
        return out;
    }
    text_format(out.text, sizeof out.text, "%s%s%s", origin_format(&target->page).text, web_path, name);
    const Endpoint implied = implied_server(&target->page);
    if (!text_same(server->host, implied.host)) {
        text_append(out.text, sizeof out.text, "?" UDP_PARAMETER "%s", endpoint_format(server).text);
    } else if (server->port != implied.port) {
        text_append(out.text, sizeof out.text, "?" UDP_PARAMETER "%u", server->port);
    }
    return out;
}

InviteText invite_format(const InviteTarget *target, RoomCode code) {
    return format_link(target, ROOM_PATH, "/", code.text);
}

InviteText invite_format_challenge(const InviteTarget *target, uint64_t run) {
    char number[24];
    text_format(number, sizeof number, "%llu", (unsigned long long)run);
    return format_link(target, CHALLENGE_PATH, CHALLENGE_PATH, number);
}

/* A server's word is shown, copied and opened, so it must be a host and a port and nothing more. */
static bool read_stated(const Endpoint *stated, Endpoint *endpoint) {
    return endpoint_parse(endpoint_format(stated).text, endpoint, &(Error){""});
}

InviteTarget invite_target(const Endpoint *server, const Origin *own_page, const PageAddress *stated) {
    const bool in_browser = own_page->endpoint.host[0] != '\0';
    InviteTarget target = {*server, *own_page};
    if (read_stated(&stated->public_url.endpoint, &target.page.endpoint)) {
        target.page.secure = stated->public_url.secure;
        if (!in_browser && text_same(server->host, target.page.endpoint.host)) {
            return target;
        }
    } else if (!in_browser) {
        if (stated->served) {
            target.page.endpoint = *server;
            target.page.endpoint.port = stated->port != 0 ? stated->port : server->port;
        }
        return target;
    } else if (!own_page->secure && !origin_has_usual_port(own_page) && stated->port == 0) {
        /* With no sign of a proxy, the page's port is the game's too, whatever number a router has given them. */
        target.server = own_page->endpoint;
        return target;
    }
    /* This client has not come by the way that a desktop would, so that is for the server to say. */
    if (!read_stated(&stated->game, &target.server)) {
        target.server = target.page.endpoint;
        target.server.port = stated->game.port != 0 ? stated->game.port : DEFAULT_PORT;
    }
    return target;
}

const Endpoint *invite_target_host(const InviteTarget *target) {
    return target->page.endpoint.host[0] != '\0' ? &target->page.endpoint : &target->server;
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
