#include "server/http/http_server.h"

#include <microhttpd.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/os/clock.h"
#include "common/base/os/tcp.h"
#include "common/base/os/thread.h"

enum {
    ROUND_MS = 400, /* the longest that the thread goes without looking at its clocks */
};

static const char *const EVERY_HEADER[][2] = {
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "no-referrer"},
    {"Allow", "GET, HEAD"},
};

static const char *const CACHE_CONTROLS[] = {
    [CACHE_AFTER_ASKING] = "no-cache",
    [CACHE_FOR_AN_HOUR] = "max-age=3600",
    [CACHE_FOR_GOOD] = "public, max-age=31536000, immutable",
};

struct HttpServer {
    HttpServerDef def;
    struct MHD_Daemon *daemon;
    Thread *thread;
    atomic_bool stopping;
    Visitors visitors;
    HttpStats unread_stats; /* if the caller wants none */
};

const char *http_header(void *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

const char *http_parameter(void *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, name);
}

static void note_connection(void *context, struct MHD_Connection *connection, void **slot,
                            enum MHD_ConnectionNotificationCode event) {
    HttpServer *server = context;
    const int descriptor = (int)MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    Visitor *visitor = *slot;
    server->def.stats->connections += event == MHD_CONNECTION_NOTIFY_STARTED ? 1 : -1;
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        *slot = visitors_admit(&server->visitors, descriptor, clock_now());
    } else if (visitor != NULL && visitor->descriptor == descriptor) { /* an upgraded one gave up its slot long ago */
        visitor->open = false;
    }
}

/* Each proxy adds to the last such header, or adds one of its own, so only the end of them all can be believed. */
static enum MHD_Result gather_forwarding(void *context, enum MHD_ValueKind kind, const char *name, const char *value) {
    (void)kind;
    if (text_same(name, "X-Forwarded-For") && value != NULL) {
        text_append(context, HTTP_MAX_REQUEST_BYTES, ",%s", value);
    }
    return MHD_YES;
}

static bool check_request(struct MHD_Connection *connection, const char *method, Response *response) {
    if (strcmp(method, MHD_HTTP_METHOD_GET) != 0 && strcmp(method, MHD_HTTP_METHOD_HEAD) != 0) {
        return REFUSE(response, HTTP_WRONG_METHOD, "This server is read-only: it takes GET and HEAD.");
    }
    const char *length = http_header(connection, MHD_HTTP_HEADER_CONTENT_LENGTH);
    const char *coding = http_header(connection, MHD_HTTP_HEADER_TRANSFER_ENCODING);
    return (coding == NULL && (length == NULL || strcmp(length, "0") == 0)) ||
           REFUSE(response, HTTP_TOO_LARGE, "A request cannot have a body.");
}

void http_upgrade_close(const HttpUpgrade *upgrade) {
    MHD_upgrade_action(upgrade->handle, MHD_UPGRADE_ACTION_CLOSE);
}

static void hand_over(void *context, struct MHD_Connection *connection, void *begun, const char *early,
                      size_t early_size, MHD_socket descriptor, struct MHD_UpgradeResponseHandle *handle) {
    (void)connection;
    (void)early;
    const HttpServer *server = context;
    Visitor *visitor = begun;
    visitor->open = false;
    const HttpUpgrade upgrade = {(int)descriptor, visitor->true_ip, visitor->route, handle};
    if (early_size > 0) { /* a client must wait for the answer before it sends frames */
        http_upgrade_close(&upgrade);
    } else {
        server->def.adopt(server->def.context, &upgrade);
    }
}

/* Takes the body of `response`. */
static struct MHD_Response *wrap_body(HttpServer *server, const Response *response) {
    if (response->status == HTTP_SWITCHING) {
        return MHD_create_response_for_upgrade(hand_over, server);
    }
    struct MHD_Response *sent = MHD_create_response_from_buffer(
        response->size, response->body, response->borrowed ? MHD_RESPMEM_PERSISTENT : MHD_RESPMEM_MUST_FREE);
    if (sent == NULL) {
        free(response->borrowed ? NULL : response->body);
        return NULL;
    }
    for (size_t i = 0; i < COUNT_OF(EVERY_HEADER); i++) {
        MHD_add_response_header(sent, EVERY_HEADER[i][0], EVERY_HEADER[i][1]);
    }
    MHD_add_response_header(sent, "Content-Type", response->type);
    MHD_add_response_header(sent, "Cache-Control", CACHE_CONTROLS[response->caching]);
    if (response->status == HTTP_TOO_FAST || response->status == HTTP_UNAVAILABLE) {
        MHD_add_response_header(sent, "Retry-After", "2");
    }
    return sent;
}

static enum MHD_Result send_response(HttpServer *server, struct MHD_Connection *connection, const Response *response) {
    struct MHD_Response *sent = wrap_body(server, response);
    if (sent == NULL) {
        return MHD_NO;
    }
    for (size_t i = 0; i < response->header_count; i++) {
        MHD_add_response_header(sent, response->headers[i].name, response->headers[i].value);
    }
    const enum MHD_Result result = MHD_queue_response(connection, response->status, sent);
    MHD_destroy_response(sent);
    return result;
}

/* The library calls this once with the headers and again at the request's end. An answer to the first call closes
 * the connection with the body unread, which is what a bad request deserves. */
static enum MHD_Result answer(void *context, struct MHD_Connection *connection, const char *path, const char *method,
                              const char *version, const char *upload, size_t *upload_size, void **begun) {
    (void)version;
    (void)upload;
    *upload_size = 0;
    HttpServer *server = context;
    Visitor *visitor = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    if (visitor == NULL) {
        return MHD_NO;
    }
    Response response = {.status = HTTP_OK};
    if (check_request(connection, method, &response) && *begun == NULL) {
        *begun = visitor;
        return MHD_YES;
    }
    const Micros now = clock_now();
    char hops[HTTP_MAX_REQUEST_BYTES] = "";
    MHD_get_connection_values(connection, MHD_HEADER_KIND, gather_forwarding, hops);
    if (!visitors_take_turn(&server->visitors, visitor, hops, now)) {
        response.status = HTTP_TOO_FAST;
        error_format(&response.complaint, "Too many requests: one address may make %u a minute.",
                     server->def.limits.address_requests.per_minute);
    }
    const char *scheme = http_header(connection, "X-Forwarded-Proto");
    const bool secure =
        http_limits_trust(&server->def.limits, visitor->ip) && scheme != NULL && text_starts_with(scheme, "https");
    server->def.answer(server->def.context, &(HttpRequest){path, visitor->true_ip, secure, now, connection}, &response);
    visitor->route = response.route;
    HttpStats *stats = server->def.stats;
    stats->responses[response.status / 100 - 1]++;
    stats->body_bytes += strcmp(method, MHD_HTTP_METHOD_HEAD) != 0 ? response.size : 0;
    stats->answer_time += clock_now() - now;
    return send_response(server, connection, &response);
}

static void run(void *context) {
    HttpServer *server = context;
    while (!atomic_load(&server->stopping)) {
        if (MHD_run_wait(server->daemon, ROUND_MS) != MHD_YES) {
            clock_sleep_until(clock_now() + MILLISECONDS(ROUND_MS));
        }
        const Micros now = clock_now();
        visitors_sweep(&server->visitors, now);
        server->def.tend(server->def.context, now);
    }
}

HttpServer *http_server_start(const HttpServerDef *def, Error *error) {
    Address address = def->address;
    int listener = 0;
    if (!tcp_listen(&address, &listener, error)) {
        return NULL;
    }
    HttpServer *server = memory_new(1, sizeof *server);
    server->def = *def;
    server->def.address = address;
    server->def.stats = def->stats != NULL ? def->stats : &server->unread_stats;
    server->visitors.limits = def->limits;
    const uint32_t connections = def->limits.connections + def->limits.spare_connections + def->upgrades;
    server->daemon =
        MHD_start_daemon(MHD_USE_AUTO | (def->upgrades > 0 ? MHD_ALLOW_UPGRADE : 0), 0, NULL, NULL, answer, server, //
                         MHD_OPTION_LISTEN_SOCKET, (MHD_socket)listener,                                            //
                         MHD_OPTION_NOTIFY_CONNECTION, note_connection, server,                                     //
                         MHD_OPTION_CONNECTION_LIMIT, connections,                                                  //
                         MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)HTTP_MAX_REQUEST_BYTES,                        //
                         MHD_OPTION_END);
    if (server->daemon == NULL) {
        error_format(error, "libmicrohttpd could not start on %s.", address_format(address).text);
        free(server);
        return NULL;
    }
    server->thread = thread_start(run, server);
    return server;
}

Address http_server_address(const HttpServer *server) {
    return server->def.address;
}

void http_server_stop(HttpServer *server) {
    atomic_store(&server->stopping, true);
    thread_join(server->thread);
}

void http_server_destroy(HttpServer *server) {
    MHD_stop_daemon(server->daemon);
    free(server);
}
