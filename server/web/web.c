#include "server/web/web.h"

#include <microhttpd.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/os/tcp.h"
#include "server/web/routes.h"
#include "server/web/visitors.h"

enum {
    ROUND_MS = 400, /* the longest that the thread goes without looking at its clocks */
};

static const char *const EVERY_HEADER[][2] = {
    {"Content-Security-Policy", "default-src 'none'; style-src 'self'; img-src 'self'; font-src 'self'; "
                                "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "no-referrer"},
    {"Allow", "GET, HEAD"},
};

struct Web {
    WebDef def;
    struct MHD_Daemon *daemon;
    Thread *thread;
    atomic_bool stopping;
    HealthMonitor health;
    StoreClient store;
    Visitors visitors;
};

WebLimits web_default_limits(uint64_t open_files) {
    const bool has_plenty = open_files >= WEB_MAX_CONNECTIONS + WEB_SPARE_CONNECTIONS;
    const uint32_t spare = has_plenty ? WEB_SPARE_CONNECTIONS : (uint32_t)open_files / 8 + 1;
    return (WebLimits){.connections = has_plenty ? WEB_MAX_CONNECTIONS : (uint32_t)open_files - spare,
                       .spare_connections = spare,
                       .address_connections = 64,
                       .address_requests = {.per_minute = 3000, .burst = 1000},
                       .request_time = SECONDS(10),
                       .store_time = SECONDS(2)};
}

static void note_connection(void *context, struct MHD_Connection *connection, void **visitor,
                            enum MHD_ConnectionNotificationCode event) {
    Web *web = context;
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        const int descriptor = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
        *visitor = visitors_admit(&web->visitors, descriptor, clock_now());
    } else if (*visitor != NULL) {
        ((Visitor *)*visitor)->open = false;
    }
}

static const char *find_parameter(void *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, name);
}

/* Each proxy adds to the last such header, or adds one of its own, so only the end of them all can be believed. */
static enum MHD_Result gather_forwarding(void *context, enum MHD_ValueKind kind, const char *name, const char *value) {
    (void)kind;
    if (text_same(name, "X-Forwarded-For") && value != NULL) {
        text_append(context, WEB_MAX_REQUEST_BYTES, ",%s", value);
    }
    return MHD_YES;
}

static bool check_request(struct MHD_Connection *connection, const char *method, Response *response) {
    if (strcmp(method, MHD_HTTP_METHOD_GET) != 0 && strcmp(method, MHD_HTTP_METHOD_HEAD) != 0) {
        return REFUSE(response, HTTP_WRONG_METHOD, "This server is read-only: it takes GET and HEAD.");
    }
    const char *length = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, MHD_HTTP_HEADER_CONTENT_LENGTH);
    const char *coding = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, MHD_HTTP_HEADER_TRANSFER_ENCODING);
    return (coding == NULL && (length == NULL || strcmp(length, "0") == 0)) ||
           REFUSE(response, HTTP_TOO_LARGE, "A request cannot have a body.");
}

/* Takes the body of `response`. */
static enum MHD_Result send_response(struct MHD_Connection *connection, const Response *response) {
    struct MHD_Response *sent = MHD_create_response_from_buffer(response->size, response->body, MHD_RESPMEM_MUST_FREE);
    if (sent == NULL) {
        free(response->body);
        return MHD_NO;
    }
    for (size_t i = 0; i < COUNT_OF(EVERY_HEADER); i++) {
        MHD_add_response_header(sent, EVERY_HEADER[i][0], EVERY_HEADER[i][1]);
    }
    MHD_add_response_header(sent, "Content-Type", response->type);
    MHD_add_response_header(sent, "Cache-Control", response->cacheable ? "max-age=3600" : "no-cache");
    if (response->status == HTTP_TOO_FAST || response->status == HTTP_UNAVAILABLE) {
        MHD_add_response_header(sent, "Retry-After", "2");
    }
    if (response->file_name[0] != '\0') {
        char disposition[96];
        text_format(disposition, sizeof disposition, "attachment; filename=\"%s\"", response->file_name);
        MHD_add_response_header(sent, "Content-Disposition", disposition);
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
    Web *web = context;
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
    char hops[WEB_MAX_REQUEST_BYTES] = "";
    MHD_get_connection_values(connection, MHD_HEADER_KIND, gather_forwarding, hops);
    if (!visitors_take_turn(&web->visitors, visitor, hops, now)) {
        response.status = HTTP_TOO_FAST;
        error_format(&response.complaint, "Too many requests: one address may make %u a minute.",
                     web->def.limits.address_requests.per_minute);
    }
    routes_answer((Request){.path = path,
                            .parameter = find_parameter,
                            .connection = connection,
                            .server_name = web->def.server_name,
                            .now = web->def.unix_seconds(),
                            .data_dir = web->def.data_dir,
                            .log = web->def.log,
                            .boards_only = web->def.boards_only,
                            .report = health_take(&web->health, now),
                            .store = &web->store},
                  &response);
    return send_response(connection, &response);
}

static void run(void *context) {
    Web *web = context;
    while (!atomic_load(&web->stopping)) {
        if (MHD_run_wait(web->daemon, ROUND_MS) != MHD_YES) {
            clock_sleep_until(clock_now() + MILLISECONDS(ROUND_MS));
        }
        const Micros now = clock_now();
        visitors_sweep(&web->visitors, now);
        health_take(&web->health, now);
    }
}

Web *web_start(const WebDef *def, Error *error) {
    Address address = def->address;
    int listener = 0;
    if (!tcp_listen(&address, &listener, error)) {
        return NULL;
    }
    Web *web = memory_new(1, sizeof *web);
    web->def = *def;
    web->def.address = address;
    web->health = health_create(def->store, clock_now());
    web->store = store_client_create(def->store.queries, def->limits.store_time);
    web->visitors.limits = def->limits;
    atomic_init(&web->stopping, false);
    web->daemon =
        MHD_start_daemon(MHD_USE_AUTO, 0, NULL, NULL, answer, web,                                             //
                         MHD_OPTION_LISTEN_SOCKET, listener,                                                   //
                         MHD_OPTION_NOTIFY_CONNECTION, note_connection, web,                                   //
                         MHD_OPTION_CONNECTION_LIMIT, def->limits.connections + def->limits.spare_connections, //
                         MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)WEB_MAX_REQUEST_BYTES,                    //
                         MHD_OPTION_END);
    if (web->daemon == NULL) {
        error_format(error, "libmicrohttpd could not start on %s.", address_format(address).text);
        web_destroy(web);
        return NULL;
    }
    web->thread = thread_start(run, web);
    return web;
}

Address web_address(const Web *web) {
    return web->def.address;
}

void web_publish(Web *web, const ShardStats *stats, Micros now) {
    health_publish(&web->health, stats, now);
}

void web_stop(Web *web) {
    if (web != NULL) {
        atomic_store(&web->stopping, true);
        thread_join(web->thread);
        MHD_stop_daemon(web->daemon);
    }
}

void web_destroy(Web *web) {
    if (web != NULL) {
        store_client_destroy(&web->store);
        health_destroy(&web->health);
        free(web);
    }
}
