#include "server/gateway/gateway.h"

#include <stdlib.h>

#include "common/base/map.h"
#include "common/base/memory.h"
#include "common/base/os/file.h"
#include "common/base/os/tcp.h"
#include "common/base/os/thread.h"
#include "common/net/connect/knock.h"
#include "common/wire/message.h"
#include "server/gateway/site.h"
#include "server/gateway/worker_socket.h"
#include "server/shards/directory/shard_directory.h"

enum {
    SOCKETS_PER_PLAYER = 2, /* a client that doubts its connection opens a second */
    SPARE_WEBSOCKETS = 64,  /* so that "the server is full" can be said in words */
    ARRIVALS_PER_WORKER = 1024,
    PORT_TRIES = 32,
    /* A browser opens up to six, and a room full of phones shares one address. */
    ADDRESS_HTTP_CONNECTIONS = 256,
};

typedef struct {
    Address address;
    Queue *arrivals;
} WorkerRoute;

struct Gateway {
    Network network;
    Network *udp;
    ServerSettings settings;
    Log *log;
    GameSite site;
    Monitor *site_monitor; /* for its `nodes` */
    NodeOrigins *nodes;
    uint32_t nodes_version;
    uint32_t worker_count;
    WorkerRoute workers[MAX_WORKERS];
    Queue *departures;
    Map streams; /* every WebStream, by its number */
    uint32_t last_number;
    uint32_t most_open;
    AddressLimits address_limits;
    Limiter *limiter;
    HttpServer *http;
    Socket *waker; /* an idle worker sleeps on its UDP socket, so a knock from this one is what wakes it */
    GatewayStats stats;
};

/* Where any port will do for the front, it must be one that the page can have too. */
static Socket *open_udp(const Gateway *gateway, Address address, size_t buffer_bytes, Error *error) {
    const bool may_choose = address.port == 0 && gateway->worker_count == 0;
    for (uint32_t tries = 1;; tries++) {
        Socket *udp = gateway->udp->open(gateway->udp, address, buffer_bytes, error);
        if (udp == NULL || !may_choose || tries == PORT_TRIES || tcp_is_free(udp->address)) {
            return udp;
        }
        udp->close(udp);
    }
}

static Socket *open_worker_socket(Network *network, Address address, size_t buffer_bytes, Error *error) {
    Gateway *gateway = (Gateway *)network;
    Socket *udp = open_udp(gateway, address, buffer_bytes, error);
    if (udp == NULL) {
        return NULL;
    }
    WorkerRoute *worker = &gateway->workers[gateway->worker_count++];
    *worker = (WorkerRoute){udp->address, queue_create(sizeof(WebStream *), ARRIVALS_PER_WORKER)};
    worker->address.ip = ip_is_any(udp->address.ip) ? IP_LOOPBACK : udp->address.ip;
    return worker_socket_create(&(WorkerSocketDef){
        .udp = udp, .arrivals = worker->arrivals, .departures = gateway->departures, .stats = &gateway->stats});
}

Gateway *gateway_create(const ServerSettings *settings, Network *udp, Log *log) {
    Gateway *gateway = memory_new(1, sizeof *gateway);
    gateway->network.open = open_worker_socket;
    gateway->udp = udp;
    gateway->settings = *settings;
    gateway->log = log;
    gateway->site.public_url = settings->public_url;
    gateway->site.public_host = gateway->settings.public_address.host;
    gateway->site_monitor = monitor_create();
    gateway->site.nodes = gateway->nodes = settings->role == ROLE_GAME ? memory_new(1, sizeof(NodeOrigins)) : NULL;
    gateway->site.server_name = gateway->settings.game.name;
    gateway->most_open = SOCKETS_PER_PLAYER * settings->game.max_players + SPARE_WEBSOCKETS;
    gateway->departures = queue_create(sizeof(WebStream *), (size_t)gateway_files_wanted(gateway));
    gateway->address_limits = settings->game.address_limits;
    gateway->address_limits.connections *= SOCKETS_PER_PLAYER;
    Entropy entropy = entropy_from_system();
    gateway->limiter = limiter_create(&gateway->address_limits, entropy_number(&entropy));
    return gateway;
}

Network *gateway_network(Gateway *gateway) {
    return &gateway->network;
}

bool gateway_read_page(Gateway *gateway, const char *folder, Error *error) {
    return page_files_read(&gateway->site.page, folder, error);
}

bool gateway_read_installed_page(Gateway *gateway, const char *from_program, Error *error) {
    Path program;
    Path folder;
    return path_program_folder(&program, error) && path_join(&folder, program.text, from_program, error) &&
           gateway_read_page(gateway, folder.text, error);
}

/* A Redirect names a worker by how far its port is from the last one's, so /ws/N is the one N ports from the front. */
static const WorkerRoute *find_worker(const Gateway *gateway, uint32_t route) {
    for (const WorkerRoute *worker = gateway->workers; worker < gateway->workers + gateway->worker_count; worker++) {
        if ((uint16_t)(worker->address.port - gateway->workers[0].address.port) == route) {
            return worker;
        }
    }
    return NULL;
}

/* The one that gives way to a newcomer when there is no free place. NULL if all are in use. */
static WebStream *oldest_unused(const Gateway *gateway) {
    WebStream *oldest = NULL;
    for (size_t i = 0; i < gateway->streams.capacity; i++) {
        WebStream *stream = gateway->streams.slots[i].value;
        if (stream != NULL && !stream->in_use && !stream->evicted &&
            (oldest == NULL || gateway->last_number - stream->number > gateway->last_number - oldest->number)) {
            oldest = stream;
        }
    }
    return oldest;
}

static bool is_full(const Gateway *gateway) {
    return gateway->stats.open >= gateway->most_open;
}

static bool has_room(Gateway *gateway, Ip ip, Response *response) {
    if (is_full(gateway) && oldest_unused(gateway) == NULL) {
        gateway->stats.drops[DROPPED_FULL]++;
        return REFUSE(response, HTTP_UNAVAILABLE, "This server takes no more than %u WebSockets.", gateway->most_open);
    }
    if (!limiter_has_room(gateway->limiter, ip, QUOTA_CONNECTION)) {
        gateway->stats.drops[DROPPED_ADDRESS_LIMIT]++;
        return REFUSE(response, HTTP_TOO_FAST, "One address may have %u WebSockets open.",
                      gateway->address_limits.connections);
    }
    return true;
}

static bool admit(Gateway *gateway, const HttpRequest *request, Response *response) {
    if (find_worker(gateway, response->route) == NULL) {
        return REFUSE(response, HTTP_NOT_FOUND, "This server has no worker %u.", response->route);
    }
    if (!limiter_spend(gateway->limiter, request->ip, LIMIT_CONNECT, request->now)) {
        gateway->stats.drops[DROPPED_ADDRESS_LIMIT]++;
        return REFUSE(response, HTTP_TOO_FAST, "One address may open %u WebSockets a minute.",
                      gateway->address_limits.per_minute[LIMIT_CONNECT]);
    }
    return has_room(gateway, request->ip, response);
}

static void answer(void *context, const HttpRequest *request, Response *response) {
    Gateway *gateway = context;
    const SiteRequest asked = {.path = request->path,
                               .secure = request->secure,
                               .host = http_header(request->connection, "Host"),
                               .origin = http_header(request->connection, "Origin"),
                               .upgrade = http_header(request->connection, "Upgrade"),
                               .websocket_version = http_header(request->connection, "Sec-WebSocket-Version"),
                               .websocket_key = http_header(request->connection, "Sec-WebSocket-Key")};
    monitor_lock(gateway->site_monitor);
    const bool answered = response->status == HTTP_OK && site_answer(&gateway->site, &asked, response);
    monitor_unlock(gateway->site_monitor);
    if (answered && (response->status != HTTP_SWITCHING || admit(gateway, request, response))) {
        gateway->stats.pages += response->status == HTTP_OK && !response->borrowed ? 1 : 0;
        return;
    }
    /* A browser shows nobody why a WebSocket failed, and this refusal may mean that a proxy is set up wrongly. */
    if (response->status == HTTP_FORBIDDEN && gateway->stats.drops[DROPPED_FOREIGN_PAGE]++ == 0) {
        log_warning(gateway->log, "%s", response->complaint.text);
    }
    site_complain(response);
}

static WebStream *hold(Gateway *gateway, const HttpUpgrade *upgrade) {
    do {
        gateway->last_number++;
    } while (gateway->last_number == 0 || map_get(&gateway->streams, gateway->last_number) != NULL);
    WebStream *stream = memory_new(1, sizeof *stream);
    stream->upgrade = *upgrade;
    stream->number = gateway->last_number;
    map_put(&gateway->streams, stream->number, stream);
    limiter_hold(gateway->limiter, upgrade->ip, QUOTA_CONNECTION);
    gateway->stats.open++;
    gateway->stats.opened++;
    return stream;
}

static void release(Gateway *gateway, WebStream *stream) {
    map_remove(&gateway->streams, stream->number);
    limiter_release(gateway->limiter, stream->upgrade.ip, QUOTA_CONNECTION);
    gateway->stats.open--;
    http_upgrade_close(&stream->upgrade);
    free(stream);
}

/* Several may have been admitted to the last place, while their answers were on their way. */
static void adopt(void *context, const HttpUpgrade *upgrade) {
    Gateway *gateway = context;
    const WorkerRoute *worker = find_worker(gateway, upgrade->route);
    if (!has_room(gateway, upgrade->ip, &(Response){0})) {
        http_upgrade_close(upgrade);
        return;
    }
    WebStream *unused = is_full(gateway) ? oldest_unused(gateway) : NULL;
    if (unused != NULL) {
        unused->evicted = true;
        gateway->stats.drops[DROPPED_FULL]++;
    }
    WebStream *stream = hold(gateway, upgrade);
    if (!queue_push(worker->arrivals, (void *)&stream)) {
        gateway->stats.drops[DROPPED_FULL]++;
        release(gateway, stream);
    } else if (queue_length(worker->arrivals) == 1) {
        const Datagram knock = knock_encode(&(Knock){.kind = KNOCK_ASK, .version = PROTOCOL_VERSION}, worker->address);
        gateway->waker->send(gateway->waker, &knock, 0);
    }
}

static void release_all(Gateway *gateway, Queue *streams) {
    for (WebStream *stream; queue_pop(streams, (void *)&stream);) {
        release(gateway, stream);
    }
}

static void tend(void *context, Micros now) {
    (void)now;
    release_all(context, ((Gateway *)context)->departures);
}

uint64_t gateway_files_wanted(const Gateway *gateway) {
    return (uint64_t)gateway->most_open + HTTP_MAX_CONNECTIONS + HTTP_SPARE_CONNECTIONS;
}

/* When files are short, the pages and the WebSockets each give up the same share. */
static HttpLimits share_files(Gateway *gateway, uint64_t open_files) {
    const uint64_t wanted = gateway_files_wanted(gateway);
    const uint64_t files = open_files < wanted ? open_files : wanted;
    gateway->most_open = (uint32_t)(gateway->most_open * files / wanted);
    HttpLimits limits = http_default_limits(HTTP_MAX_CONNECTIONS, files - gateway->most_open);
    limits.address_connections = ADDRESS_HTTP_CONNECTIONS;
    limits.request_time = SECONDS(60); /* a megabyte, on a poor mobile link */
    limits.exempt = gateway->address_limits.exempt;
    limits.proxies = gateway->settings.trusted_proxies;
    return limits;
}

bool gateway_start(Gateway *gateway, uint64_t open_files, Error *error) {
    const HttpSetting *asked = &gateway->settings.play_http;
    const Address front = gateway->workers[0].address;
    Network udp = network_udp();
    gateway->waker = udp.open(&udp, (Address){front.ip, 0}, 0, error);
    if (gateway->waker == NULL) {
        gateway->stats.failed = true;
        return false;
    }
    const HttpLimits limits = share_files(gateway, open_files);
    gateway->http =
        http_server_start(&(HttpServerDef){.address = {asked->has_ip ? asked->address.ip : gateway->settings.bind_ip,
                                                       asked->has_port ? asked->address.port : front.port},
                                           .limits = limits,
                                           .stats = &gateway->stats.http,
                                           .upgrades = gateway->most_open,
                                           .answer = answer,
                                           .adopt = adopt,
                                           .tend = tend,
                                           .context = gateway},
                          error);
    gateway->stats.failed = gateway->http == NULL;
    gateway->stats.most_open = gateway->http != NULL ? gateway->most_open : 0;
    return gateway->http != NULL;
}

void gateway_destroy(Gateway *gateway) {
    if (gateway->http != NULL) {
        http_server_stop(gateway->http);
    }
    for (uint32_t i = 0; i < gateway->worker_count; i++) {
        release_all(gateway, gateway->workers[i].arrivals);
        queue_destroy(gateway->workers[i].arrivals);
    }
    release_all(gateway, gateway->departures);
    queue_destroy(gateway->departures);
    map_free(&gateway->streams);
    if (gateway->http != NULL) {
        http_server_destroy(gateway->http);
    }
    if (gateway->waker != NULL) {
        gateway->waker->close(gateway->waker);
    }
    limiter_destroy(gateway->limiter);
    page_files_free(&gateway->site.page);
    monitor_destroy(gateway->site_monitor);
    free(gateway->nodes);
    free(gateway);
}

void gateway_follow_fleet(Gateway *gateway, NodeDirectory *fleet) {
    const uint32_t version = node_directory_version(fleet);
    if (version != gateway->nodes_version) {
        gateway->nodes_version = version;
        BaseUrl *urls = memory_new(MAX_FLEET_NODES, sizeof *urls);
        const uint32_t count = node_directory_urls(fleet, urls);
        monitor_lock(gateway->site_monitor);
        node_origins_set(gateway->nodes, urls, count);
        monitor_unlock(gateway->site_monitor);
        free(urls);
    }
}

Address gateway_address(const Gateway *gateway) {
    return gateway->http != NULL ? http_server_address(gateway->http) : (Address){0};
}

bool gateway_serves_page(const Gateway *gateway) {
    return gateway->http != NULL && gateway->site.page.index != NULL;
}

PageAddress gateway_page_address(const Gateway *gateway) {
    const ServerSettings *settings = &gateway->settings;
    const Address address = gateway_address(gateway);
    const uint16_t game_port = gateway->workers[0].address.port;
    /* A page at another address than the game's, as on loopback for a proxy, is found only by its public URL. */
    const bool can_be_found = settings->public_url.endpoint.host[0] != '\0' || ip_is_any(address.ip) ||
                              ip_equal(address.ip, settings->bind_ip);
    if (!gateway_serves_page(gateway) || !can_be_found) {
        return (PageAddress){0};
    }
    PageAddress page = {true, settings->public_url, address.port != game_port ? address.port : 0,
                        settings->public_address};
    page.game.port = page.game.port != 0 ? page.game.port : game_port;
    return page;
}

const GatewayStats *gateway_stats(const Gateway *gateway) {
    return &gateway->stats;
}
