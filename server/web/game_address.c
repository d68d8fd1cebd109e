#include "server/web/game_address.h"

static bool names_loopback(const Endpoint *endpoint) {
    Ip ip;
    return text_same(endpoint->host, "localhost") || (ip_parse(endpoint->host, &ip) && ip_is_loopback(ip));
}

static OriginText plain_origin(Endpoint endpoint) {
    return origin_format(&(Origin){.endpoint = endpoint});
}

OriginText game_address_for(const GameAddress *game, const Visit *visit) {
    if (game->public_url.endpoint.host[0] != '\0') {
        return origin_format(&game->public_url);
    }
    const Ip ip = game->listening.ip;
    if (game->public_address.host[0] != '\0' && !ip_is_loopback(ip)) {
        return plain_origin(game->public_address);
    }
    /* A proxy may put its own way to these pages in place of the name that the visitor used. */
    Endpoint asked = {0};
    const bool named = visit->host != NULL && endpoint_parse(visit->host, &asked, &(Error){""}) &&
                       !(visit->proxied && names_loopback(&asked));
    if (ip_is_loopback(ip) ? !named || !names_loopback(&asked) : ip_is_any(ip) && !named) {
        return (OriginText){""};
    }
    asked.port = game->listening.port;
    const bool shares_name = named && (ip_is_any(ip) || ip_equal(ip, visit->pages_ip));
    return plain_origin(shares_name ? asked : endpoint_of(game->listening));
}
