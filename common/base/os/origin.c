#include "common/base/os/origin.h"

#include <string.h>

static const char *scheme_of(bool secure) {
    return secure ? "https://" : "http://";
}

static uint16_t usual_port(bool secure) {
    return secure ? 443 : 80;
}

bool origin_parse(const char *text, Origin *origin, Error *error) {
    OriginText clean;
    const bool fits = text_trim(clean.text, sizeof clean.text, text);
    Origin parsed = {.secure = text_starts_with(clean.text, scheme_of(true))};
    if (!fits || !text_starts_with(clean.text, scheme_of(parsed.secure))) {
        return FAIL(error, "\"%.80s\" is not a web address such as https://race.example.org.", clean.text);
    }
    const char *host = clean.text + strlen(scheme_of(parsed.secure));
    const char *path = host + strcspn(host, "/?#");
    if (path[0] != '\0' && strcmp(path, "/") != 0) {
        return FAIL(error, "\"%.80s\" must end after its host or port.", clean.text);
    }
    if (!endpoint_parse_with_port(host, usual_port(parsed.secure), &parsed.endpoint, error)) {
        return false;
    }
    *origin = parsed;
    return true;
}

bool origin_has_usual_port(const Origin *origin) {
    return origin->endpoint.port == usual_port(origin->secure);
}

OriginText origin_format(const Origin *origin) {
    OriginText out;
    text_format(out.text, sizeof out.text, "%s%s", scheme_of(origin->secure), endpoint_format(&origin->endpoint).text);
    if (origin_has_usual_port(origin)) {
        *strrchr(out.text, ':') = '\0';
    }
    return out;
}

bool base_url_path_is_plain(const char *path) {
    const size_t plain = strspn(path, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~/");
    return path[0] == '\0' || (path[0] == '/' && path[plain] == '\0' && path[plain - 1] != '/');
}

bool base_url_parse(const char *text, BaseUrl *url, Error *error) {
    BaseUrl parsed = {0};
    char clean[sizeof(OriginText) + sizeof parsed.path];
    const bool fits = text_trim(clean, sizeof clean, text);
    char *host = strstr(clean, "://");
    char *path = host != NULL ? strchr(host + strlen("://"), '/') : NULL;
    if (path != NULL) {
        for (char *end = path + strlen(path); end > path && end[-1] == '/';) {
            *--end = '\0';
        }
        if (!fits || !text_copy(parsed.path, sizeof parsed.path, path) || !base_url_path_is_plain(path)) {
            return FAIL(error, "The path of \"%.80s\" may have up to %zu letters, digits and the marks - . _ ~ /.",
                        clean, sizeof parsed.path - 1);
        }
        *path = '\0';
    }
    if (!origin_parse(clean, &parsed.origin, error)) {
        return false;
    }
    *url = parsed;
    return true;
}
