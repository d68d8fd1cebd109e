/* What the plain UDP socket shares with the batched one. */
#pragma once

#include <netinet/in.h>

#include "common/base/os/socket.h"

typedef struct {
    Socket socket;
    int descriptor;
} UdpSocket;

static inline struct sockaddr_in to_system(Address address) {
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(address.port), .sin_addr.s_addr = htonl(address.ip)};
}

static inline Address from_system(const struct sockaddr_in *address) {
    return (Address){.ip = ntohl(address->sin_addr.s_addr), .port = ntohs(address->sin_port)};
}
