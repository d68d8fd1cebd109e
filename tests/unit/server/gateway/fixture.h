/* A server with a gateway and a tiny page, on loopback. The test turns the server, on a clock that it can put forward.
 */
#pragma once

#include "client/play/play.h"
#include "common/net/websocket/gateway_client.h"
#include "server/gateway/gateway.h"
#include "server/server.h"
#include "tests/support/process.h"
#include "tests/support/test.h"
#include "tests/unit/server/web/browser.h"

#define PAGE_INDEX "<title>{{title}}</title>{{origin}}{ {{other}}<script src=\"{{static}}/game.js\">"

typedef struct {
    void *bench;
    ServerSettings settings; /* for the test to change before fixture_start() */
    Path data;
    Network udp;
    Gateway *gateway;
    Server *server;
    const GatewayStats *stats;
    Browser browser;
    Micros skipped;
    size_t play_count;
    Play *plays[8];
    GatewayClient clients[8];
} Fixture;

int fixture_set_up(void **state);
int fixture_tear_down(void **state);
#define FIXTURE_CASE(name) cmocka_unit_test_setup_teardown(name, fixture_set_up, fixture_tear_down)

/* Writes one file into the bench's folder "page", and returns that folder. */
Path page_write(Bench *bench, const char *name, const char *text);

/* Starts it, or starts it afresh. */
void fixture_start(Fixture *fixture);
/* Puts the clock forward by `skip`, and gives the server and each player a turn. */
void fixture_turn(Fixture *fixture, Micros skip);
#define TURN_UNTIL(fixture, skip, condition)                                                             \
    for (const Micros deadline = clock_now() + SECONDS(60); !(condition); fixture_turn(fixture, skip)) { \
        REQUIRE(clock_now() < deadline);                                                                 \
    }

/* A player on a WebSocket whose request has those further headers; on UDP if they are NULL. */
Play *fixture_play(Fixture *fixture, const char *headers, const char *password);
