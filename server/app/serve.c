#include "server/app/serve.h"

#include <stdlib.h>

#include "common/base/os/interfaces.h"
#include "common/base/os/process.h"
#include "server/admin/admin.h"
#include "server/app/watchdog.h"
#include "server/fleet/member.h"
#include "server/fleet/nats/nats_broker.h"
#include "server/gateway/gateway.h"
#include "server/web/web.h"

#define WATCHDOG_PATIENCE SECONDS(20)

enum {
    /* Open files that visitors must leave for the store, the admin commands and the listeners, besides one a worker. */
    RESERVED_FILES = 40,
    LEAST_WEB_FILES = 4,
    LEAST_GATEWAY_FILES = 8,
};

typedef struct {
    ServerSettings settings;
    Server *server;
    Broker *broker; /* these four are NULL unless it is part of a fleet */
    Member *member;
    Fleet *fleet;
    Console *console;
    NodeFigures report;    /* a game node's */
    Web *webs[SIDE_COUNT]; /* NULL where there is none */
    Gateway *gateway;
    Admin *admin;
    ServiceStats stats;
    Log *log;
} Service;

static bool is_refused(const Service *service, Error *reason) {
    return service->fleet != NULL && fleet_is_refused(service->fleet, reason);
}

static void report_to_service(Service *service, const ShardStats *stats) {
    NodeFigures *report = &service->report;
    report->players = stats->players;
    report->rooms = stats->rooms;
    report->outbox = server_store(service->server).health->waiting;
    report->races = stats->counters.counts[COUNT_RACES];
    report->draining = stats->draining;
    console_report(service->console, report);
}

static FleetFigures fleet_figures(const Service *service) {
    return service->console != NULL ? console_figures(service->console, clock_now()) : (FleetFigures){0};
}

static bool publish_or_stop(void *context) {
    Service *service = context;
    const ShardStats stats = server_stats(service->server);
    const FleetFigures fleet = fleet_figures(service);
    for (WebSide side = 0; side < SIDE_COUNT; side++) {
        if (service->webs[side] != NULL) {
            web_publish(service->webs[side], &stats, clock_now());
            web_publish_fleet(service->webs[side], &fleet);
        }
    }
    if (service->settings.role == ROLE_GAME) {
        report_to_service(service, &stats);
        gateway_follow_fleet(service->gateway, member_nodes(service->member));
    }
    return process_stop_requested() || admin_is_drained(service->admin) || is_refused(service, &(Error){""});
}

/* How many files each web side may have open, and how many the gateway. */
typedef struct {
    uint64_t web;
    uint64_t gateway;
} FileShares;

static uint64_t at_least(uint64_t least, uint64_t number) {
    return number > least ? number : least;
}

static FileShares share_open_files(const ServerSettings *settings, const Gateway *gateway, Log *log) {
    const uint64_t sides = settings->public_http.choice == HTTP_AT_ADDRESS ? SIDE_COUNT : 1;
    const uint64_t reserved = RESERVED_FILES + settings->workers;
    const FileShares full = {WEB_MAX_CONNECTIONS + HTTP_SPARE_CONNECTIONS,
                             settings->play_http.choice != HTTP_OFF ? gateway_files_wanted(gateway) : 0};
    const uint64_t shared = sides * full.web + full.gateway;
    const uint64_t wanted = reserved + shared;
    const uint64_t limit = process_raise_file_limit(wanted);
    if (limit >= wanted) {
        return full;
    }
    log_warning(log, "only %llu files may be open, so fewer web connections are taken; ulimit -n %llu would do",
                (unsigned long long)limit, (unsigned long long)wanted);
    const uint64_t left = limit > reserved ? limit - reserved : 0;
    return (FileShares){at_least(LEAST_WEB_FILES, full.web * left / shared),
                        at_least(LEAST_GATEWAY_FILES, full.gateway * left / shared)};
}

/* Several servers may share a machine, so only an address that was asked for has to be free. */
static bool start_web(Service *service, WebSide side, uint64_t open_files) {
    const ServerSettings *settings = &service->settings;
    Log *log = service->log;
    const bool is_public = side == SIDE_PUBLIC;
    const HttpSetting *http = is_public ? &settings->public_http : &settings->http;
    const bool asked = http->choice == HTTP_AT_ADDRESS;
    if (http->choice == HTTP_OFF || (is_public && !asked)) {
        return true;
    }
    WebDef def = {.address = asked ? http->address : (Address){IP_LOOPBACK, DEFAULT_HTTP_PORT},
                  .server_name = settings->game.name,
                  .data_dir = settings->data_dir,
                  .role = (ServerRole)settings->role,
                  .boards_only = is_public,
                  .store = server_store(service->server),
                  .log = log,
                  .gateway = gateway_stats(service->gateway),
                  .service = &service->stats,
                  .limits = web_default_limits(open_files),
                  .unix_seconds = clock_unix_seconds};
    def.limits.http.exempt = settings->game.address_limits.exempt;
    def.limits.http.proxies = settings->trusted_proxies;
    Error error;
    Web *web = service->webs[side] = web_start(&def, &error);
    if (web != NULL) {
        log_info(log, "%s on http://%s", is_public ? "public boards" : "web", address_format(web_address(web)).text);
    } else if (asked) {
        log_error(log, "%s Give --%s another address, or off.", error.text, is_public ? "public-http" : "http");
    } else {
        log_warning(log, "%s Going on without web pages or metrics; --http can name another address.", error.text);
    }
    return web != NULL || !asked;
}

/* The game goes on without it, for those who play on UDP. */
static void start_gateway(Gateway *gateway, const ServerSettings *settings, uint64_t open_files, Log *log) {
    if (settings->play_http.choice == HTTP_OFF) {
        return;
    }
    Error error;
    const bool asked = settings->page[0] != '\0';
    if (!(asked ? gateway_read_page(gateway, settings->page, &error)
                : gateway_read_installed_page(gateway, "../share/flaprace-server/page", &error))) {
        log_write(log, asked ? LOG_LEVEL_WARNING : LOG_LEVEL_INFO,
                  "no browser client to serve: ./dev web builds it, and --page names its folder. %s", error.text);
    }
    if (gateway_start(gateway, open_files, &error)) {
        log_info(log, "gateway on %s", address_format(gateway_address(gateway)).text);
    } else {
        log_warning(log, "%s Going on without browser players; --play-http can name another address.", error.text);
    }
}

/* The addresses of the page that the server can tell, the one that reaches furthest first. */
static void log_page_links(const GameAddress *game, Log *log) {
    const Address address = game->listening;
    Origin origin = {.endpoint =
                         endpoint_of((Address){ip_is_any(address.ip) ? IP_LOOPBACK : address.ip, address.port})};
    const Interfaces interfaces = interfaces_list();
    const Interface *local = ip_is_any(address.ip) ? interfaces_find(&interfaces, INTERFACE_LOCAL) : NULL;
    if (game->public_url.endpoint.host[0] != '\0') {
        origin = game->public_url;
        local = NULL;
    } else if (game->public_address.host[0] != '\0' && !ip_is_loopback(address.ip)) {
        origin.endpoint = game->public_address;
        local = NULL;
    }
    log_info(log, "play in a browser: %s/", origin_format(&origin).text);
    if (local != NULL) {
        origin.endpoint = endpoint_of((Address){local->ip, address.port});
        log_info(log, "or, from this machine's network: %s/", origin_format(&origin).text);
    }
}

static void link_to_game(const Service *service, const GameAddress *game) {
    for (WebSide side = 0; side < SIDE_COUNT; side++) {
        if (service->webs[side] != NULL) {
            web_set_game(service->webs[side], game);
        }
    }
}

static void announce_page(const Service *service) {
    const ServerSettings *settings = &service->settings;
    GameAddress game = {settings->public_url, settings->public_address, gateway_address(service->gateway)};
    if (game.public_address.port == 0 || settings->play_http.has_port) {
        game.public_address.port = game.listening.port;
    }
    link_to_game(service, &game);
    log_page_links(&game, service->log);
}

/* A records service has no game of its own, so only its settings can say where that is. */
static void link_to_fleet(const Service *service) {
    const ServerSettings *settings = &service->settings;
    GameAddress game = {.public_url = settings->public_url};
    Endpoint *endpoint = &game.public_url.endpoint;
    if (endpoint->host[0] == '\0') {
        *endpoint = settings->public_address;
        endpoint->port = endpoint->port != 0 ? endpoint->port : (uint16_t)settings->port;
    }
    if (endpoint->host[0] != '\0') {
        link_to_game(service, &game);
    } else {
        log_info(service->log, "the pages will not link to the game: that takes --public-address or --public-url");
    }
}

static Micros last_turn(void *context) {
    return server_last_turn(((Service *)context)->server);
}

/* Runs that were confirmed are on disk, and nothing else can be reached without the loop that is stuck. */
static void give_up(void *context) {
    Log *log = ((Service *)context)->log;
    log_error(log, "the tick loop has been stuck for %d s; exiting, to be restarted",
              (int)(WATCHDOG_PATIENCE / SECONDS(1)));
    log_flush(log);
    _Exit(EXIT_FAILED);
}

static void introduce(const Server *server, const ServerSettings *settings, Log *log) {
    const PublicKey key = server_key(server);
    log_info(log, "Flaprace %s, data in %s, public key %s", process_version(), settings->data_dir,
             key_format(&key).text);
    if (settings->role == ROLE_RECORDS) {
        log_info(log, "keeping the records of a fleet; players connect to its game nodes");
        return;
    }
    const Address address = server_address(server);
    if (settings->public_address.host[0] != '\0') {
        Endpoint endpoint = settings->public_address;
        endpoint.port = endpoint.port != 0 ? endpoint.port : address.port;
        log_info(log, "players join with: flaprace flaprace://%s", endpoint_format_short(&endpoint).text);
    }
    if (settings->workers > 1 && settings->port != 0) {
        log_info(log, "%u workers, on UDP ports %u to %u; players must be able to reach them all", settings->workers,
                 settings->port, settings->port + settings->workers - 1);
    }
    log_info(log, "listening on %s", address_format(address).text);
}

static void open_console(Service *service, const ServerSettings *settings) {
    service->console = console_create(service->fleet);
    fleet_add_part(service->fleet, PART_CONSOLE, console_part(service->console));
    NodeFigures *report = &service->report;
    text_copy(report->version, sizeof report->version, process_version());
    const Address listening = server_address(service->server);
    Endpoint endpoint = settings->node_address.host[0] != '\0' ? settings->node_address : endpoint_of(listening);
    endpoint.port = endpoint.port != 0 ? endpoint.port : listening.port;
    text_copy(report->address, sizeof report->address, endpoint_format(&endpoint).text);
}

static bool open_server(Service *service, Error *error) {
    const ServerSettings *settings = &service->settings;
    const ServerDef def = {.settings = *settings,
                           .network = gateway_network(service->gateway),
                           .entropy = entropy_from_system(),
                           .log = service->log,
                           .backs_up = true};
    if (settings->role == ROLE_WHOLE) {
        service->server = server_create(&def, error);
        return service->server != NULL;
    }
    service->broker = nats_broker_open(&settings->nats, service->log, error);
    service->member = service->broker != NULL ? member_create(&def, service->broker, error) : NULL;
    if (service->member != NULL) {
        service->server = member_server(service->member);
        service->fleet = member_fleet(service->member);
        open_console(service, settings);
    }
    return service->member != NULL;
}

/* Until a signal, a drain or the fleet's refusal. False after the last. */
static bool run(Service *service) {
    Watchdog *watchdog = watchdog_start(
        &(WatchdogDef){.patience = WATCHDOG_PATIENCE, .last_turn = last_turn, .on_stuck = give_up, .context = service});
    if (gateway_serves_page(service->gateway)) {
        announce_page(service);
    } else if (service->settings.role == ROLE_RECORDS) {
        link_to_fleet(service);
    }
    introduce(service->server, &service->settings, service->log);
    if (service->fleet != NULL) {
        fleet_start(service->fleet);
    }
    server_run(service->server, publish_or_stop, service);
    watchdog_stop(watchdog);
    if (service->fleet != NULL) {
        fleet_stop(service->fleet);
    }
    Error reason;
    if (is_refused(service, &reason)) {
        log_error(service->log, "%s", reason.text);
        return false;
    }
    return true;
}

/* Logs why it cannot. Either way, stop() undoes it. */
static bool start(Service *service, const Config *config, const ConfigSources *sources) {
    Error error;
    if (open_server(service, &error)) {
        service->admin = admin_start(&(AdminDef){.server = service->server,
                                                 .console = service->console,
                                                 .config = config,
                                                 .sources = sources,
                                                 .log = service->log},
                                     &error);
    }
    if (service->admin == NULL) {
        log_error(service->log, "%s", error.text);
        return false;
    }
    const FileShares files = share_open_files(&service->settings, service->gateway, service->log);
    if (!start_web(service, SIDE_OPERATOR, files.web) || !start_web(service, SIDE_PUBLIC, files.web)) {
        return false;
    }
    start_gateway(service->gateway, &service->settings, files.gateway, service->log);
    server_set_page(service->server, gateway_page_address(service->gateway));
    return true;
}

/* False if a restart will not find every run. */
static bool stop(Service *service) {
    admin_stop(service->admin);
    web_stop(service->webs[SIDE_OPERATOR]);
    web_stop(service->webs[SIDE_PUBLIC]);
    console_destroy(service->console);
    const bool kept = service->member != NULL ? member_destroy(service->member)
                                              : service->server == NULL || server_destroy(service->server);
    if (service->broker != NULL) {
        service->broker->close(service->broker);
    }
    gateway_destroy(service->gateway);
    web_destroy(service->webs[SIDE_OPERATOR]);
    web_destroy(service->webs[SIDE_PUBLIC]);
    return kept;
}

ExitCode serve(const Config *config, const ConfigSources *sources, Log *log) {
    process_catch_stop();
    process_catch_reload();
    Service service = {.settings = config->settings, .stats.started_at = clock_unix_seconds(), .log = log};
    if (service.settings.role == ROLE_RECORDS) {
        service.settings.play_http.choice = HTTP_OFF;
    }
    Network network = network_udp_batched();
    service.gateway = gateway_create(&service.settings, &network, log);
    if (!start(&service, config, sources)) {
        stop(&service);
        return EXIT_FAILED;
    }
    const bool accepted = run(&service);
    const uint64_t races = server_stats(service.server).counters.counts[COUNT_RACES] + fleet_figures(&service).races;
    const bool kept = stop(&service);
    log_info(log, "stopped after %llu races", (unsigned long long)races);
    return accepted && kept ? EXIT_OK : EXIT_FAILED;
}
