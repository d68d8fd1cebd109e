#include "server/ops/serve.h"

#include "common/base/process.h"
#include "server/ops/web/web.h"

static const Micros PUBLISH_INTERVAL = MILLISECONDS(200);

typedef struct {
    Server *server;
    Web *web; /* NULL if there is none */
    Micros publish_at;
} Service;

/* Runs on the tick thread, between ticks. */
static bool publish_or_stop(void *context) {
    Service *service = context;
    const Micros now = clock_now();
    if (service->web != NULL && now >= service->publish_at) {
        const LobbyStats stats = server_stats(service->server);
        web_publish(service->web, &stats, now);
        service->publish_at = now + PUBLISH_INTERVAL;
    }
    return process_stop_requested();
}

/* Several servers may share a machine, so only an address that was asked for has to be free. */
static bool start_web(Service *service, const ServerSettings *settings, Log *log) {
    if (settings->http.choice == HTTP_OFF) {
        return true;
    }
    const bool asked = settings->http.choice == HTTP_AT_ADDRESS;
    WebDef def = {.address = asked ? settings->http.address : (Address){IP_LOOPBACK, DEFAULT_HTTP_PORT},
                  .server_name = settings->lobby.name,
                  .store = server_store(service->server),
                  .limits = web_default_limits(),
                  .unix_seconds = clock_unix_seconds};
    def.limits.exempt = settings->lobby.address_limits.exempt;
    Error error;
    service->web = web_start(&def, &error);
    if (service->web != NULL) {
        log_info(log, "web on http://%s", address_format(web_address(service->web)).text);
    } else if (asked) {
        log_error(log, "%s Give --http another address, or off.", error.text);
    } else {
        log_warning(log, "%s Going on without web pages or metrics; --http can name another address.", error.text);
    }
    return service->web != NULL || !asked;
}

ExitCode serve(const ServerSettings *settings, Log *log) {
    process_catch_stop();
    Network network = network_udp();
    Error error;
    Server *server = server_create(
        &(ServerDef){.settings = *settings, .network = &network, .entropy = entropy_from_system(), .log = log}, &error);
    if (server == NULL) {
        log_error(log, "%s", error.text);
        return EXIT_FAILED;
    }
    const PublicKey key = server_key(server);
    log_info(log, "Flaprace %s, data in %s, public key %s", process_version(), settings->data_dir,
             key_format(&key).text);
    Service service = {.server = server};
    if (!start_web(&service, settings, log)) {
        server_destroy(server);
        return EXIT_FAILED;
    }
    log_info(log, "listening on %s", address_format(server_address(server)).text);
    server_run(server, publish_or_stop, &service);
    const LobbyStats stats = server_stats(server);
    web_stop(service.web);
    server_destroy(server);
    web_destroy(service.web);
    log_info(log, "stopped after %llu races", (unsigned long long)stats.counters.counts[COUNT_RACES]);
    return EXIT_OK;
}
