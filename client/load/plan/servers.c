#include "client/load/plan/servers.h"

#include <string.h>

#include "client/load/plan/list.h"

static bool add(Servers *servers, const char *text, uint16_t usual_port, Error *error) {
    if (servers->count == MAX_SERVERS) {
        return FAIL(error, "There can be %d servers at most.", MAX_SERVERS);
    }
    return endpoint_parse_with_port(text, usual_port, &servers->items[servers->count++], error);
}

static bool add_game_address(char *text, void *servers, Error *error) {
    return add(servers, text, DEFAULT_PORT, error);
}

static bool add_metrics_address(char *text, void *servers, Error *error) {
    if (text_starts_with(text, "https://")) {
        return FAIL(error, "Metrics are read over plain HTTP. Give the server's own --http address.");
    }
    char *host = text + (text_starts_with(text, "http://") ? strlen("http://") : 0);
    char *path = host + strcspn(host, "/");
    if (strlen(path) > 1 && !text_same(path, "/metrics")) {
        return FAIL(error, "A server's metrics are at /metrics, and not at %.60s.", path);
    }
    *path = '\0';
    return add(servers, host, DEFAULT_PORT + 1, error);
}

bool servers_parse(const char *text, void *field, Error *error) {
    ((Servers *)field)->count = 0;
    return list_parse(text, add_game_address, field, error);
}

bool servers_parse_metrics(const char *text, void *field, Error *error) {
    ((Servers *)field)->count = 0;
    return list_parse(text, add_metrics_address, field, error);
}

bool servers_resolve(Servers *servers, Error *error) {
    for (uint32_t i = 0; i < servers->count; i++) {
        AddressList found;
        if (!endpoint_resolve(&servers->items[i], &found, error)) {
            return false;
        }
        servers->items[i] = endpoint_of(address_list_pick(&found));
    }
    return true;
}

bool servers_check_distinct(const Servers *servers, Error *error) {
    for (const Endpoint *each = servers->items; each < servers->items + servers->count; each++) {
        for (const Endpoint *earlier = servers->items; earlier < each; earlier++) {
            if (endpoint_equal(earlier, each)) {
                return FAIL(error, "%s is named twice, so its metrics would count twice.", endpoint_format(each).text);
            }
        }
    }
    return true;
}
