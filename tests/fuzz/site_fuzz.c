/* No request to the gateway puts markup into the page or a line into a header, and a refusal is fit to show. The
 * input's lines are the path, Host, Origin, Upgrade, and a WebSocket's version and key. */
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "server/gateway/site.h"
#include "tests/fuzz/fuzz.h"

static const GameSite SITE = {.page = {.index = "{{title}} {{origin}} {{static}} {{",
                                       .hash = "0123456789abcdef",
                                       .count = 1,
                                       .files = {{"game.js", "text/javascript", true, "fly", 3}}},
                              .server_name = "<'Perch'>"};

bool fuzz_run(Bytes input) {
    char *text = fuzz_text(input);
    const char *lines[6] = {NULL};
    char *rest = text;
    for (size_t i = 0; i < COUNT_OF(lines) && rest != NULL; i++) {
        lines[i] = rest;
        rest = strchr(rest, '\n');
        if (rest != NULL) {
            *rest++ = '\0';
        }
    }
    const SiteRequest request = {lines[0], input.size % 2 == 0, lines[1], lines[2], lines[3], lines[4], lines[5]};
    Response response = {.status = HTTP_OK};
    const bool answered = site_answer(&SITE, &request, &response);
    free(text);
    CHECK(answered == (response.status < HTTP_BAD_REQUEST));
    CHECK(answered || (response.complaint.text[0] != '\0' && is_printable(response.complaint.text)));
    for (size_t i = 0; i < response.header_count; i++) {
        const char *value = response.headers[i].value;
        CHECK(is_printable(value) && strlen(value) + 1 < sizeof response.headers[i].value &&
              strchr(value, '*') == NULL);
    }
    for (size_t i = 0; i < response.size; i++) {
        CHECK(strchr("<>\"'", response.body[i]) == NULL);
    }
    free(response.borrowed ? NULL : response.body);
    return answered;
}

void fuzz_seed(Seeds *seeds) {
    static const char *const REQUESTS[] = {
        "/\nrace.example",
        "/r/acd234/\n[2001:db8::1]:4757",
        "/c/12\nrace.example",
        "/static/0123456789abcdef/game.js\n192.0.2.7:80",
        "/ws/1\nrace.example\nhttps://race.example\nWebSocket\n13\ndGhlIHNhbXBsZSBub25jZQ==",
    };
    for (size_t i = 0; i < COUNT_OF(REQUESTS); i++) {
        seeds_add(seeds, fuzz_bytes(REQUESTS[i]));
    }
}
