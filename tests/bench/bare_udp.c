/* The benchmark's baseline: the least that a server can do to move 20 datagrams a second each way for a player,
 * with sendto() and recvfrom(). Both ends work 60 times a second, on a third of the players each time. Loopback only.
 *
 *   bare_udp server PLAYERS BYTES SECONDS         prints its port, then each second how many datagrams it has moved
 *   bare_udp players PLAYERS BYTES SECONDS PORT */
#include <fcntl.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#include "common/base/memory.h"
#include "common/base/os/socket.h"
#include "common/base/text/text.h"

enum {
    TICKS_PER_SECOND = 60,
    TURNS = 3,
    BUFFER_BYTES = 4 << 20,
};

typedef struct {
    uint64_t players;
    uint64_t bytes;
    uint64_t seconds;
    uint64_t port;
} Plan;

static struct sockaddr_in loopback(uint64_t port) {
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons((uint16_t)port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

static int open_socket(struct sockaddr_in *bound) {
    const int descriptor = socket(AF_INET, SOCK_DGRAM, 0);
    socklen_t length = sizeof *bound;
    *bound = loopback(0);
    if (descriptor < 0 || fcntl(descriptor, F_SETFL, O_NONBLOCK) != 0 ||
        bind(descriptor, (struct sockaddr *)bound, length) != 0 ||
        getsockname(descriptor, (struct sockaddr *)bound, &length) != 0) {
        perror("bare_udp: cannot open a socket");
        exit(1);
    }
    return descriptor;
}

static void wait_for_tick(Micros start, uint64_t tick) {
    clock_sleep_until(start + SECONDS(tick) / TICKS_PER_SECOND);
}

/* Each datagram from a player begins with that player's number. */
static void serve(const Plan *plan) {
    struct sockaddr_in from;
    const int descriptor = open_socket(&from);
    setsockopt(descriptor, SOL_SOCKET, SO_RCVBUF, &(int){BUFFER_BYTES}, sizeof(int));
    setsockopt(descriptor, SOL_SOCKET, SO_SNDBUF, &(int){BUFFER_BYTES}, sizeof(int));
    printf("%u\n", ntohs(from.sin_port));
    fflush(stdout);
    struct sockaddr_in *players = memory_new(plan->players, sizeof *players);
    uint32_t data[DATAGRAM_MAX_SIZE / sizeof(uint32_t)] = {0};
    unsigned long long moved = 0;
    const Micros start = clock_now();
    for (uint64_t tick = 1; tick <= plan->seconds * TICKS_PER_SECOND; wait_for_tick(start, tick++)) {
        for (socklen_t length = sizeof from;
             recvfrom(descriptor, data, sizeof data, 0, (struct sockaddr *)&from, &length) > 0; moved++) {
            if (data[0] < plan->players) {
                players[data[0]] = from;
            }
        }
        for (uint64_t i = tick % TURNS; i < plan->players; i += TURNS) {
            if (players[i].sin_port != 0) {
                moved +=
                    sendto(descriptor, data, plan->bytes, 0, (struct sockaddr *)&players[i], sizeof from) > 0 ? 1 : 0;
            }
        }
        if (tick % TICKS_PER_SECOND == 0) {
            printf("%llu\n", moved);
            fflush(stdout);
        }
    }
    free(players);
}

static void play(const Plan *plan) {
    struct sockaddr_in unused;
    int *descriptors = memory_new(plan->players, sizeof *descriptors);
    for (uint64_t i = 0; i < plan->players; i++) {
        descriptors[i] = open_socket(&unused);
    }
    const struct sockaddr_in server = loopback(plan->port);
    uint32_t data[DATAGRAM_MAX_SIZE / sizeof(uint32_t)] = {0};
    const Micros start = clock_now();
    for (uint64_t tick = 1; tick <= plan->seconds * TICKS_PER_SECOND; wait_for_tick(start, tick++)) {
        for (uint64_t i = tick % TURNS; i < plan->players; i += TURNS) {
            while (recv(descriptors[i], data, sizeof data, 0) > 0) {
            }
            data[0] = (uint32_t)i;
            sendto(descriptors[i], data, plan->bytes, 0, (const struct sockaddr *)&server, sizeof server);
        }
    }
    free(descriptors);
}

int main(int count, char **words) {
    const bool is_server = count == 5 && strcmp(words[1], "server") == 0;
    const bool is_players = count == 6 && strcmp(words[1], "players") == 0;
    Plan plan = {0};
    if (!(is_server || is_players) || !text_to_number(words[2], UINT16_MAX, &plan.players) || plan.players == 0 ||
        !text_to_number(words[3], DATAGRAM_MAX_SIZE, &plan.bytes) || !text_to_number(words[4], 3600, &plan.seconds) ||
        (is_players && !text_to_number(words[5], UINT16_MAX, &plan.port))) {
        fputs("Usage: bare_udp server PLAYERS BYTES SECONDS | bare_udp players PLAYERS BYTES SECONDS PORT\n", stderr);
        return 2;
    }
    (is_server ? serve : play)(&plan);
    return 0;
}
