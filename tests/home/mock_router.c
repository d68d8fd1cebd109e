#include "tests/home/mock_router.h"

#include <arpa/inet.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/os/socket.h"
#include "common/base/os/thread.h"
#include "tests/support/test.h"

#define DEVICE "urn:schemas-upnp-org:device:InternetGatewayDevice:1"
#define SERVICE "urn:schemas-upnp-org:service:WANIPConnection:1"
#define HTTP_PORT 5000

enum {
    SSDP_PORT = 1900,
    ERROR_NOT_AUTHORISED = 606,
    ERROR_NO_SUCH_ENTRY = 714,
    ERROR_CONFLICT = 718,
    ERROR_ONLY_PERMANENT = 725,
};

static const char DESCRIPTION[] =
    "<?xml version=\"1.0\"?><root><device><deviceType>" DEVICE "</deviceType><serviceList>"
    "<service><serviceType>urn:schemas-upnp-org:service:WANCommonInterfaceConfig:1</serviceType>"
    "<controlURL>/common</controlURL></service>"
    "<service><serviceType>" SERVICE "</serviceType><controlURL>/control</controlURL></service>"
    "</serviceList></device></root>";

typedef struct {
    char text[4096];
} Text;

struct MockRouter {
    Monitor *monitor; /* guards `state` */
    MockState state;
    Thread *thread;
    atomic_bool stopping;
    int ssdp;
    int http;
    Socket *relay; /* at the outer port of `relayed`, or NULL */
    MockForward *relayed;
    Address visitor;
};

static int open_port(int type, uint16_t port) {
    const int descriptor = socket(AF_INET, type | SOCK_CLOEXEC, 0);
    const struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(port)};
    REQUIRE(descriptor >= 0 && setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
            bind(descriptor, (const struct sockaddr *)&address, sizeof address) == 0);
    return descriptor;
}

static void answer_search(MockRouter *router) {
    Text text = {""};
    struct sockaddr_in from;
    socklen_t length = sizeof from;
    if (recvfrom(router->ssdp, text.text, sizeof text.text - 1, 0, (struct sockaddr *)&from, &length) > 0 &&
        text_starts_with(text.text, "M-SEARCH")) {
        router->state.searches++;
        text_format(text.text, sizeof text.text,
                    "HTTP/1.1 200 OK\r\nST: " DEVICE "\r\nUSN: uuid:mock::" DEVICE
                    "\r\nLOCATION: http://%s:%d/root.xml\r\n\r\n",
                    router->state.temper == TEMPER_MISLEADING ? ROUTER_OUTER_IP : ROUTER_INNER_IP, HTTP_PORT);
        sendto(router->ssdp, text.text, strlen(text.text), 0, (struct sockaddr *)&from, length);
    }
}

static Text argument(const char *request, const char *name) {
    Text value;
    text_format(value.text, sizeof value.text, "<%s>", name);
    const char *found = strstr(request, value.text);
    const char *start = found == NULL ? "" : found + strlen(value.text);
    text_format(value.text, sizeof value.text, "%.*s", (int)strcspn(start, "<"), start);
    return value;
}

static uint32_t number(const char *request, const char *name) {
    return (uint32_t)strtoul(argument(request, name).text, NULL, 10);
}

static bool is_about_tcp(const char *request) {
    return strcmp(argument(request, "NewProtocol").text, "TCP") == 0;
}

static MockForward *find_forward(MockRouter *router, uint32_t outer_port, bool tcp) {
    for (size_t i = 0; i < MAX_FORWARDS; i++) {
        if (router->state.forwards[i].outer_port == outer_port && router->state.forwards[i].tcp == tcp) {
            return &router->state.forwards[i];
        }
    }
    return NULL;
}

static void relay_for(MockRouter *router, MockForward *forward) {
    if (router->relay != NULL) {
        router->relay->close(router->relay);
    }
    Network udp = network_udp();
    Error ignored;
    router->relayed = forward;
    router->relay = forward == NULL ? NULL : udp.open(&udp, (Address){IP_ANY, forward->outer_port}, 0, &ignored);
}

/* This and the next return UPnP's error code, or 0. */
static int add_forward(MockRouter *router, const char *request) {
    MockForward wanted = {.outer_port = (uint16_t)number(request, "NewExternalPort"),
                          .inner.port = (uint16_t)number(request, "NewInternalPort"),
                          .lease_seconds = number(request, "NewLeaseDuration"),
                          .tcp = is_about_tcp(request)};
    text_copy(wanted.name, sizeof wanted.name, argument(request, "NewPortMappingDescription").text);
    const Temper temper = router->state.temper;
    MockForward *old = find_forward(router, wanted.outer_port, wanted.tcp);
    MockForward *row = old != NULL ? old : find_forward(router, 0, false);
    if (temper == TEMPER_REFUSING || row == NULL ||
        (wanted.tcp ? temper == TEMPER_NO_TCP : strcmp(argument(request, "NewProtocol").text, "UDP") != 0) ||
        !ip_parse(argument(request, "NewInternalClient").text, &wanted.inner.ip)) {
        return ERROR_NOT_AUTHORISED;
    }
    if (temper == TEMPER_NO_LEASES && wanted.lease_seconds != 0) {
        return ERROR_ONLY_PERMANENT;
    }
    if (temper == TEMPER_NO_RENEWALS && old != NULL) {
        return ERROR_CONFLICT;
    }
    if (temper != TEMPER_FORGETFUL) {
        *row = wanted; /* even over another computer's, as careless routers do */
        router->state.additions++;
        if (!wanted.tcp) {
            relay_for(router, row);
        }
    }
    return 0;
}

static int take_call(MockRouter *router, const char *request, Text *results) {
    if (strstr(request, "#AddPortMapping") != NULL) {
        return add_forward(router, request);
    }
    if (strstr(request, "#GetExternalIPAddress") != NULL || strstr(request, "#GetStatusInfo") != NULL) {
        text_format(results->text, sizeof results->text,
                    "<NewConnectionStatus>Connected</NewConnectionStatus><NewUptime>9</NewUptime>"
                    "<NewExternalIPAddress>%s</NewExternalIPAddress>",
                    router->state.outer_ip != NULL ? router->state.outer_ip : ROUTER_OUTER_IP);
        return 0;
    }
    MockForward *forward = find_forward(router, number(request, "NewExternalPort"), is_about_tcp(request));
    if (forward == NULL) {
        return ERROR_NO_SUCH_ENTRY;
    }
    if (strstr(request, "#DeletePortMapping") != NULL) {
        if (!forward->tcp) {
            relay_for(router, NULL);
        }
        *forward = (MockForward){0};
    } else {
        text_format(results->text, sizeof results->text,
                    "<NewInternalPort>%u</NewInternalPort><NewInternalClient>%s</NewInternalClient>"
                    "<NewEnabled>1</NewEnabled><NewPortMappingDescription>%s</NewPortMappingDescription>",
                    forward->inner.port, ip_format(forward->inner.ip).text, forward->name);
    }
    return 0;
}

static Text answer_request(MockRouter *router, const char *request) {
    Text body = {""};
    int failure = 0;
    if (text_starts_with(request, "GET ")) {
        text_copy(body.text, sizeof body.text, DESCRIPTION);
    } else if (router->state.temper == TEMPER_BABBLING) {
        return (Text){"\x1B[2J%n<<<"};
    } else {
        Text results = {""};
        failure = take_call(router, request, &results);
        if (failure != 0) {
            text_format(results.text, sizeof results.text, "<errorCode>%d</errorCode>", failure);
        }
        text_format(body.text, sizeof body.text, "<s:Envelope><s:Body>%s</s:Body></s:Envelope>", results.text);
    }
    Text answer;
    text_format(answer.text, sizeof answer.text, "HTTP/1.1 %s\r\nContent-Length: %zu\r\nConnection: close\r\n\r\n%s",
                failure == 0 ? "200 OK" : "500 Internal Server Error", strlen(body.text), body.text);
    return answer;
}

static void serve(MockRouter *router) {
    const int connection = accept4(router->http, NULL, NULL, SOCK_CLOEXEC);
    router->state.connections++;
    Text request = {""};
    size_t size = 0;
    while (strstr(request.text, text_starts_with(request.text, "GET ") ? "\r\n\r\n" : "</s:Envelope>\r\n") == NULL) {
        const ssize_t more = recv(connection, request.text + size, sizeof request.text - 1 - size, 0);
        if (more <= 0) {
            break;
        }
        size += (size_t)more;
    }
    const Text answer = answer_request(router, request.text);
    send(connection, answer.text, strlen(answer.text), MSG_NOSIGNAL);
    close(connection);
}

static void relay(MockRouter *router) {
    Datagram datagram;
    while (router->relay != NULL && router->relay->receive(router->relay, &datagram, 0)) {
        const bool outward = address_equal(datagram.address, router->relayed->inner);
        router->visitor = outward ? router->visitor : datagram.address;
        datagram.address = outward ? router->visitor : router->relayed->inner;
        router->relay->send(router->relay, &datagram, 0);
    }
}

static void run(void *context) {
    MockRouter *router = context;
    struct pollfd ports[] = {{.fd = router->ssdp, .events = POLLIN},
                             {.fd = router->state.temper == TEMPER_HANGING ? -1 : router->http, .events = POLLIN}};
    while (!router->stopping) {
        poll(ports, COUNT_OF(ports), 5);
        monitor_lock(router->monitor);
        if (ports[0].revents != 0) {
            answer_search(router);
        }
        if (ports[1].revents != 0) {
            serve(router);
        }
        relay(router);
        monitor_unlock(router->monitor);
    }
}

MockRouter *mock_router_start(const Street *street, const MockState *state) {
    street_go(street, PLACE_ROUTER);
    MockRouter *router = memory_new(1, sizeof *router);
    router->monitor = monitor_create();
    router->state = *state;
    router->ssdp = open_port(SOCK_DGRAM, SSDP_PORT);
    router->http = open_port(SOCK_STREAM, HTTP_PORT);
    const struct ip_mreq group = {{inet_addr("239.255.255.250")}, {inet_addr(ROUTER_INNER_IP)}};
    REQUIRE(setsockopt(router->ssdp, IPPROTO_IP, IP_ADD_MEMBERSHIP, &group, sizeof group) == 0);
    REQUIRE(listen(router->http, SOMAXCONN) == 0);
    router->thread = thread_start(run, router);
    street_go(street, PLACE_HOME);
    return router;
}

void mock_router_stop(MockRouter *router) {
    if (router == NULL) {
        return;
    }
    router->stopping = true;
    thread_join(router->thread);
    relay_for(router, NULL);
    close(router->ssdp);
    close(router->http);
    monitor_destroy(router->monitor);
    free(router);
}

MockState mock_router_state(MockRouter *router) {
    monitor_lock(router->monitor);
    const MockState state = router->state;
    monitor_unlock(router->monitor);
    return state;
}

uint32_t mock_router_count_forwards(MockRouter *router) {
    const MockState state = mock_router_state(router);
    uint32_t count = 0;
    for (size_t i = 0; i < MAX_FORWARDS; i++) {
        count += state.forwards[i].outer_port != 0 ? 1 : 0;
    }
    return count;
}
