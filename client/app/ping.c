#include "client/app/ping.h"

#include "client/app/report.h"
#include "client/play/connection/invite.h"
#include "client/play/connection/uplink.h"
#include "common/base/config/options.h"
#include "common/base/os/lookup.h"
#include "common/net/connect/knock.h"
#include "common/net/crypto/entropy.h"

#define LOOKUP_PATIENCE SECONDS(5)
#define KNOCK_INTERVAL MILLISECONDS(250)
#define POLL_INTERVAL (MILLISECONDS(1) / 10)

enum {
    MAX_KNOCKS = 12,
};

typedef struct {
    Socket *socket;
    AddressList server;
    uint32_t first_nonce; /* each knock has its own, so that a late answer is timed from the right one */
    uint32_t knocks;
    Micros sent_at[MAX_KNOCKS];
    Knock answer;
    Micros round_trip;
} Ping;

static const CommandLine COMMAND_LINE = {
    .program = "flaprace ping",
    .usage = "Usage: flaprace ping HOST[:PORT]\n\nPrints a server's name, protocol version and round trip. An invite "
             "will do for the address.\nExits 1 if the server does not answer, or speaks another version.",
    .max_operands = 1,
};

static bool read_server(const Operands *operands, Endpoint *server, Error *error) {
    if (operands->count == 0) {
        return FAIL(error, "Name the server, as HOST or HOST:PORT.");
    }
    Invite invite;
    if (invite_parse(operands->items[0], &invite, error) && invite.has_server) {
        *server = invite.server;
        return true;
    }
    return !invite.has_server && endpoint_parse(operands->items[0], server, error);
}

static bool find(const Endpoint *server, AddressList *address, Error *error) {
    Lookup *lookup = lookup_start(server);
    const Micros deadline = clock_now() + LOOKUP_PATIENCE;
    LookupState state = lookup_poll(lookup, address, error);
    while (state == LOOKUP_PENDING && clock_now() < deadline) {
        clock_sleep_until(clock_now() + MILLISECONDS(1));
        state = lookup_poll(lookup, address, error);
    }
    lookup_destroy(lookup);
    if (state == LOOKUP_PENDING) {
        return FAIL(error, "Looking up %s took too long. Check this machine's connection.", server->host);
    }
    return state == LOOKUP_FOUND;
}

static bool hear_answer(Ping *ping) {
    Datagram datagram;
    if (!ping->socket->receive(ping->socket, &datagram, clock_now())) {
        clock_sleep_until(clock_now() + POLL_INTERVAL);
        return false;
    }
    if (!knock_decode(&datagram, &ping->answer)) {
        return false;
    }
    const uint32_t knock = ping->answer.nonce - ping->first_nonce;
    if (ping->answer.kind == KNOCK_ASK || knock >= ping->knocks) {
        return false;
    }
    ping->round_trip = clock_now() - ping->sent_at[knock];
    return true;
}

static bool knock_until_answered(Ping *ping) {
    while (ping->knocks < MAX_KNOCKS) {
        const Knock ask = {.kind = KNOCK_ASK, .version = PROTOCOL_VERSION, .nonce = ping->first_nonce + ping->knocks};
        const Datagram datagram = knock_encode(&ask, ping->server.items[ping->knocks % ping->server.count]);
        const Micros now = clock_now();
        ping->sent_at[ping->knocks++] = now;
        ping->socket->send(ping->socket, &datagram, now);
        while (clock_now() < now + KNOCK_INTERVAL) {
            if (hear_answer(ping)) {
                return true;
            }
        }
    }
    return false;
}

static bool ping_server(const Endpoint *server, Error *error) {
    Entropy entropy = entropy_from_system();
    Ping ping = {.first_nonce = (uint32_t)entropy_number(&entropy)};
    if (!find(server, &ping.server, error)) {
        return false;
    }
    Network network = network_udp();
    ping.socket = network.open(&network, (Address){IP_ANY, 0}, 0, error);
    if (ping.socket == NULL) {
        return false;
    }
    const bool answered = knock_until_answered(&ping);
    ping.socket->close(ping.socket);
    if (!answered) {
        return FAIL(error, NO_ANSWER_FORMAT, endpoint_format(server).text, server->port);
    }
    if (ping.answer.kind == KNOCK_REFUSAL) {
        return FAIL(error, "%s", ping.answer.text);
    }
    printf("%s: protocol version %u, round trip %.1f ms, name %s\n", endpoint_format(server).text, ping.answer.version,
           (double)ping.round_trip / (double)MILLISECONDS(1), ping.answer.text);
    return true;
}

ExitCode ping_run(int count, char *const *arguments) {
    Operands operands;
    ExitCode exit_code = EXIT_OK;
    if (!options_parse(&COMMAND_LINE, count, arguments, NULL, &operands, &exit_code)) {
        return exit_code;
    }
    Endpoint server;
    Error error;
    if (!read_server(&operands, &server, &error)) {
        return options_complain(&COMMAND_LINE, &error);
    }
    return ping_server(&server, &error) ? EXIT_OK : report_failure(&error);
}
