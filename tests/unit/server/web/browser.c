#include "tests/unit/server/web/browser.h"

#include <errno.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/os/address.h"
#include "common/base/os/clock.h"
#include "tests/support/test.h"

enum {
    MAX_ANSWER_BYTES = 1 << 18,
    PATIENCE_SECONDS = 60,
};

void browser_close(Browser *browser) {
    free(browser->head);
    cJSON_Delete(browser->json);
    *browser = (Browser){.port = browser->port, .from_ip = browser->from_ip};
}

int browser_connect(const Browser *browser) {
    const int descriptor = socket(AF_INET, SOCK_STREAM, 0);
    const struct timeval patience = {.tv_sec = PATIENCE_SECONDS};
    REQUIRE(setsockopt(descriptor, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) == 0);
    struct sockaddr_in address = {.sin_family = AF_INET};
    address.sin_addr.s_addr = htonl(browser->from_ip != 0 ? browser->from_ip : UINT32_C(0x7F000001));
    REQUIRE(bind(descriptor, (struct sockaddr *)&address, sizeof address) == 0);
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    address.sin_port = htons(browser->port);
    REQUIRE(connect(descriptor, (struct sockaddr *)&address, sizeof address) == 0);
    return descriptor;
}

bool browser_send(int socket, const char *text) {
    return send(socket, text, strlen(text), MSG_NOSIGNAL) == (ssize_t)strlen(text);
}

int browser_read(Browser *browser, int socket) {
    browser_close(browser);
    char *answer = browser->head = memory_new(MAX_ANSWER_BYTES + 1, 1);
    size_t size = 0;
    for (ssize_t got = 1; got > 0; size += got > 0 ? (size_t)got : 0) {
        got = recv(socket, answer + size, MAX_ANSWER_BYTES - size, 0);
        REQUIRE(got >= 0 || errno == ECONNRESET);
    }
    close(socket);
    char *gap = strstr(answer, "\r\n\r\n");
    browser->body = gap != NULL ? gap + 4 : answer + size;
    browser->size = size - (size_t)(browser->body - answer);
    if (gap != NULL) {
        gap[2] = '\0';
        browser->status = (int)strtol(answer + strlen("HTTP/1.1 "), NULL, 10);
        browser->json = cJSON_Parse(browser->body);
    }
    return browser->status;
}

int browser_exchange(Browser *browser, const char *request) {
    const int socket = browser_connect(browser);
    browser_send(socket, request);
    return browser_read(browser, socket);
}

int browser_get(Browser *browser, const char *path_format, ...) {
    char request[1024] = "GET ";
    va_list arguments;
    va_start(arguments, path_format);
    text_vformat(request + 4, sizeof request - 4, path_format, arguments);
    va_end(arguments);
    REQUIRE(text_append(request, sizeof request, " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n"));
    return browser_exchange(browser, request);
}

void browser_await(Browser *browser, const char *path, int status) {
    const Micros deadline = clock_now() + SECONDS(PATIENCE_SECONDS);
    while (browser_get(browser, "%s", path) != status) {
        REQUIRE(clock_now() < deadline);
        clock_sleep_until(clock_now() + MILLISECONDS(20));
    }
}

const cJSON *browser_json(const Browser *browser, const char *path) {
    const cJSON *item = browser->json;
    for (const char *step = path; *step != '\0'; step += strspn(step, ".")) {
        char name[32];
        text_format(name, sizeof name, "%.*s", (int)strcspn(step, "."), step);
        step += strlen(name);
        item = cJSON_IsArray(item) ? cJSON_GetArrayItem(item, (int)strtol(name, NULL, 10))
                                   : cJSON_GetObjectItemCaseSensitive(item, name);
    }
    if (item == NULL) {
        test_fail(__FILE__, __LINE__, "no %s in %s", path, browser->body);
    }
    return item;
}

const char *browser_text(const Browser *browser, const char *path) {
    const cJSON *item = browser_json(browser, path);
    REQUIRE(cJSON_IsString(item));
    return item->valuestring;
}

int browser_number(const Browser *browser, const char *path) {
    const cJSON *item = browser_json(browser, path);
    REQUIRE(cJSON_IsNumber(item));
    return item->valueint;
}
