#include "server/gateway/site.h"

#include <ctype.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/model/challenge.h"
#include "common/model/page_address.h"
#include "common/model/room.h"
#include "common/net/websocket/opening.h"

#define STATIC_PATH "/static/"
#define WEBSOCKET_PATH "/ws/"

static bool refuse_unknown(Response *response) {
    return REFUSE(response, HTTP_NOT_FOUND, "There is nothing at this address. The game is at /.");
}

/* The site as the visitor addressed it. */
static bool read_host(const SiteRequest *request, Origin *origin, Response *response) {
    OriginText text;
    return (request->host != NULL &&
            text_format(text.text, sizeof text.text, "%s://%s", request->secure ? "https" : "http", request->host) &&
            origin_parse(text.text, origin, &response->complaint)) ||
           REFUSE(response, HTTP_BAD_REQUEST, "The request needs a Host header, as HOST or HOST:PORT.");
}

/* Safari before 15.4 does not count a WebSocket as 'self'. A script's own policy holds for it as a Web Worker. */
static void add_policy(const Origin *addressed, const NodeOrigins *nodes, Response *response) {
    char others[MAX_POLICY_SOURCES] = "";
    if (nodes != NULL) {
        node_origins_write_sources(nodes, addressed, others);
    }
    const OriginText origin = origin_format(addressed);
    response_header(response, "Content-Security-Policy",
                    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' ws%s%s; "
                    "worker-src 'self'; style-src 'self'; font-src 'self'; manifest-src 'self'; "
                    "img-src 'self' data: blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
                    origin.text + strlen("http"), others);
}

static bool serve_index(const GameSite *site, const Origin *addressed, const char *title, Response *response) {
    if (site->page.index == NULL) {
        return REFUSE(response, HTTP_NOT_FOUND,
                      "This Flaprace server does not have the browser client, so join it from the desktop game.\n"
                      "For its operator: ./dev web builds the client, and --page or FLAPRACE_PAGE names its folder.");
    }
    char files[sizeof STATIC_PATH + sizeof site->page.hash];
    text_format(files, sizeof files, STATIC_PATH "%s", site->page.hash);
    const OriginText origin = origin_format(site->public_url.endpoint.host[0] != '\0' ? &site->public_url : addressed);
    const char *const fields[][2] = {{"{{static}}", files}, {"{{origin}}", origin.text}, {"{{title}}", title}};
    for (const char *at = site->page.index; *at != '\0';) {
        size_t field = 0;
        while (field < COUNT_OF(fields) && !text_starts_with(at, fields[field][0])) {
            field++;
        }
        if (field < COUNT_OF(fields)) {
            response_escaped(response, fields[field][1]);
            at += strlen(fields[field][0]);
        } else {
            const size_t plain = 1 + strcspn(at + 1, "{");
            response_bytes(response, at, plain);
            at += plain;
        }
    }
    response->type = "text/html; charset=utf-8";
    add_policy(addressed, site->nodes, response);
    return true;
}

/* A chat program may take the sentence's last mark for a part of the link. */
static bool ends_link(const char *rest) {
    return rest[strspn(rest, "/.,;:!)] ")] == '\0';
}

/* Any code gets the page, since to say whether its room exists would let a guesser past the limit on wrong codes. */
static bool serve_room(const GameSite *site, const Origin *addressed, const char *rest, Response *response) {
    RoomCode code = {""};
    size_t length = 0;
    for (; length < ROOM_CODE_LENGTH && (unsigned char)rest[length] < 0x80 && isalnum(rest[length]) != 0; length++) {
        code.text[length] = (char)toupper(rest[length]);
    }
    if (length < ROOM_CODE_LENGTH || !ends_link(rest + length)) {
        return REFUSE(response, HTTP_NOT_FOUND,
                      "This link is not a whole invite, which ends in a room code of %d letters and digits.",
                      ROOM_CODE_LENGTH);
    }
    char title[64];
    text_format(title, sizeof title, "Race me in room %s", code.text);
    return serve_index(site, addressed, title, response);
}

/* Any number gets the page, and the game then says whether there is such a run. */
static bool serve_challenge(const GameSite *site, const Origin *addressed, const char *rest, Response *response) {
    const size_t length = strspn(rest, "0123456789");
    char digits[24];
    uint64_t run = 0;
    if (!text_format(digits, sizeof digits, "%.*s", (int)length, rest) || !text_to_number(digits, MAX_RUN_ID, &run) ||
        run == 0 || !ends_link(rest + length)) {
        return REFUSE(response, HTTP_NOT_FOUND,
                      "This link is not a whole challenge, which ends in the number of a run.");
    }
    return serve_index(site, addressed, "A challenge: can you beat this run?", response);
}

static bool serve_file(const GameSite *site, const Origin *addressed, const char *rest, Response *response) {
    const size_t length = strlen(site->page.hash);
    const bool is_current = strncmp(rest, site->page.hash, length) == 0 && rest[length] == '/';
    const PageFile *file = is_current ? page_files_find(&site->page, rest + length + 1) : NULL;
    if (file == NULL) {
        return REFUSE(response, HTTP_NOT_FOUND, "There is no such file. If the server was upgraded, reload the page.");
    }
    response->type = file->type;
    response->caching = CACHE_FOR_GOOD;
    response->body = file->data;
    response->size = file->size;
    response->borrowed = true;
    if (file->gzipped) {
        response_header(response, "Content-Encoding", "gzip");
    }
    add_policy(addressed, NULL, response);
    return true;
}

static bool is_this_machine(const char *host) {
    Ip ip;
    return text_same(host, "localhost") || (ip_parse(host, &ip) && ip_is_loopback(ip));
}

static bool is_fleet_host(const GameSite *site, const Origin *addressed, const char *host) {
    return (site->public_host != NULL && text_same(host, site->public_host)) ||
           node_origins_have_host(site->nodes, host) ||
           (is_this_machine(host) && is_this_machine(addressed->endpoint.host));
}

/* Keeps other sites' pages out, though not one that points its own name at this server: only a password does that.
 * Ports are not compared, since proxies often leave them out of Host. */
static bool is_own_page(const GameSite *site, const Origin *addressed, const char *page) {
    Origin origin;
    return origin_parse(page, &origin, &(Error){""}) &&
           (text_same(origin.endpoint.host, addressed->endpoint.host) ||
            text_same(origin.endpoint.host, site->public_url.endpoint.host) ||
            (site->nodes != NULL && is_fleet_host(site, addressed, origin.endpoint.host)));
}

static bool accept_websocket(const GameSite *site, const Origin *addressed, const SiteRequest *request,
                             Response *response) {
    uint64_t route = 0;
    OpeningText answer;
    if (!text_to_number(request->path + strlen(WEBSOCKET_PATH), UINT16_MAX, &route)) {
        return refuse_unknown(response);
    }
    if (request->upgrade == NULL || !text_same(request->upgrade, "websocket") || request->websocket_version == NULL ||
        !text_same(request->websocket_version, "13") || request->websocket_key == NULL ||
        !opening_answer(request->websocket_key, &answer)) {
        response_header(response, "Sec-WebSocket-Version", "13");
        return REFUSE(response, HTTP_BAD_REQUEST,
                      "This address takes only a WebSocket, of version 13. A proxy must pass the Upgrade header on.");
    }
    if (request->origin != NULL && !is_own_page(site, addressed, request->origin)) {
        return REFUSE(response, HTTP_FORBIDDEN,
                      "A page at %.100s may not open a WebSocket to %.100s. Behind a proxy, pass the Host header on or "
                      "set --public-url.",
                      request->origin, addressed->endpoint.host);
    }
    response->status = HTTP_SWITCHING;
    response->route = (uint32_t)route;
    response_header(response, "Upgrade", "websocket");
    response_header(response, "Sec-WebSocket-Accept", "%s", answer.text);
    return true;
}

bool site_answer(const GameSite *site, const SiteRequest *request, Response *response) {
    const char *path = request->path;
    Origin addressed;
    if (!read_host(request, &addressed, response)) {
        return false;
    }
    if (text_same(path, "/")) {
        return serve_index(site, &addressed, site->server_name, response);
    }
    if (text_starts_with(path, ROOM_PATH)) {
        return serve_room(site, &addressed, path + strlen(ROOM_PATH), response);
    }
    if (text_starts_with(path, CHALLENGE_PATH)) {
        return serve_challenge(site, &addressed, path + strlen(CHALLENGE_PATH), response);
    }
    if (text_starts_with(path, STATIC_PATH)) {
        return serve_file(site, &addressed, path + strlen(STATIC_PATH), response);
    }
    return text_starts_with(path, WEBSOCKET_PATH) ? accept_websocket(site, &addressed, request, response)
                                                  : refuse_unknown(response);
}

void site_complain(Response *response) {
    response->type = "text/plain; charset=utf-8";
    response_add(response, "%s\n", response->complaint.text);
}
