#include "server/fleet_settings.h"

#include <string.h>

#include "common/base/os/address.h"

enum {
    DEFAULT_NATS_PORT = 4222,
};

bool node_name_is_valid(const char *name) {
    const size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_");
    return length > 0 && length < NODE_NAME_CAPACITY && name[length] == '\0';
}

bool option_parse_node_name(const char *text, void *field, Error *error) {
    char *name = field;
    return (text_trim(name, NODE_NAME_CAPACITY, text) && (name[0] == '\0' || node_name_is_valid(name))) ||
           FAIL(error, "A node's name is up to %d letters, digits, dots, dashes and underscores.",
                NODE_NAME_CAPACITY - 1);
}

/* Takes [nats:// or tls://][USER:PASSWORD@ or TOKEN@]HOST[:PORT][/], and writes it out in full. */
static bool add_url(NatsUrls *urls, char *url) {
    const bool tls = text_starts_with(url, "tls://");
    url += tls ? strlen("tls://") : text_starts_with(url, "nats://") ? strlen("nats://") : 0;
    char *at = strrchr(url, '@');
    char *host = at != NULL ? at + 1 : url;
    char *slash = strchr(host, '/');
    if (slash != NULL && slash[1] == '\0') {
        *slash = '\0';
    }
    Endpoint endpoint;
    if (strstr(url, "://") != NULL || !endpoint_parse_with_port(host, DEFAULT_NATS_PORT, &endpoint, &(Error){""})) {
        return false;
    }
    const bool is_v6 = strchr(endpoint.host, ':') != NULL;
    urls->tls = urls->tls || tls;
    text_format(urls->each[urls->count++], NATS_URL_CAPACITY, "%s://%.*s%s%s%s:%u", tls ? "tls" : "nats",
                (int)(host - url), url, is_v6 ? "[" : "", endpoint.host, is_v6 ? "]" : "", endpoint.port);
    return true;
}

/* The text is never repeated in the error: it may hold a password. */
bool option_parse_nats_urls(const char *text, void *field, Error *error) {
    NatsUrls *urls = field;
    *urls = (NatsUrls){0};
    for (size_t length = 0; *(text += strspn(text, ", \t")) != '\0'; text += length) {
        length = strcspn(text, ", \t");
        char url[NATS_URL_CAPACITY - sizeof "nats://:65535"];
        text_format(url, sizeof url, "%.*s", (int)length, text);
        if (urls->count == MAX_NATS_URLS || length >= sizeof url) {
            return FAIL(error, "It takes up to %d addresses, of up to %zu bytes each.", MAX_NATS_URLS, sizeof url - 1);
        }
        if (!add_url(urls, url)) {
            return FAIL(error, "Address %zu is not like nats://HOST:4222 or tls://USER:PASSWORD@HOST:4222.",
                        urls->count + 1);
        }
    }
    return true;
}

bool nats_settings_agree(const NatsSettings *nats, ServerRole role, Error *error) {
    if ((nats->urls.count > 0) != (role != ROLE_WHOLE)) {
        return role == ROLE_WHOLE ? FAIL(error, "--nats needs --role records or --role game.")
                                  : FAIL(error, "--role needs --nats, with the address of the fleet's broker.");
    }
    return (nats->cert[0] == '\0') == (nats->key[0] == '\0') ||
           FAIL(error, "--nats-cert and --nats-key go together. Give both, or neither.");
}
