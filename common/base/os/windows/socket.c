#include "common/base/os/socket.h"

#include <stdlib.h>
#include <string.h>
#include <winsock2.h>
#include <ws2tcpip.h>

#include <mswsock.h>

#include "common/base/memory.h"
#include "common/base/os/windows/wide.h"

typedef struct {
    Socket socket;
    SOCKET handle;
} UdpSocket;

static SOCKADDR_IN to_winsock(Address address) {
    SOCKADDR_IN converted = {.sin_family = AF_INET, .sin_port = htons(address.port)};
    converted.sin_addr.s_addr = htonl(address.ip);
    return converted;
}

static Address from_winsock(SOCKADDR_IN address) {
    return (Address){.ip = ntohl(address.sin_addr.s_addr), .port = ntohs(address.sin_port)};
}

static void udp_send(Socket *socket, const Datagram *datagram, Micros now) {
    (void)now;
    const SOCKADDR_IN to = to_winsock(datagram->address);
    sendto(((UdpSocket *)socket)->handle, (const char *)datagram->data, (int)datagram->size, 0, (const SOCKADDR *)&to,
           sizeof to);
}

static bool udp_receive(Socket *socket, Datagram *datagram, Micros now) {
    (void)now;
    SOCKADDR_IN from = {0};
    int length = sizeof from;
    const int size = recvfrom(((UdpSocket *)socket)->handle, (char *)datagram->data, sizeof datagram->data, 0,
                              (SOCKADDR *)&from, &length);
    if (size == SOCKET_ERROR && WSAGetLastError() != WSAEMSGSIZE) {
        return false;
    }
    datagram->address = from_winsock(from);
    datagram->size = size == SOCKET_ERROR ? 0 : (size_t)size;
    return true;
}

static void udp_close(Socket *socket) {
    closesocket(((UdpSocket *)socket)->handle);
    free(socket);
}

static void set_option(SOCKET handle, int option, int value) {
    setsockopt(handle, SOL_SOCKET, option, (const char *)&value, sizeof value);
}

static size_t request_buffers(SOCKET handle, size_t wanted) {
    set_option(handle, SO_SNDBUF, (int)wanted);
    set_option(handle, SO_RCVBUF, (int)wanted);
    int granted = 0;
    getsockopt(handle, SOL_SOCKET, SO_RCVBUF, (char *)&granted, &(int){sizeof granted});
    return (size_t)granted;
}

/* Otherwise the news that one peer has gone, or cannot be reached, comes as a failure of the next receive. */
static void ignore_unreachable_peers(SOCKET handle) {
    static const DWORD REPORTS[] = {SIO_UDP_CONNRESET, _WSAIOW(IOC_VENDOR, 15) /* SIO_UDP_NETRESET */};
    for (size_t i = 0; i < COUNT_OF(REPORTS); i++) {
        WSAIoctl(handle, REPORTS[i], &(BOOL){FALSE}, sizeof(BOOL), NULL, 0, &(DWORD){0}, NULL, NULL);
    }
}

/* Access is what Windows denies when the port's holder has it exclusively, or the system has set it aside. */
static void explain_bind_failure(Address address, int code, Error *error) {
    if (code == WSAEADDRINUSE || code == WSAEACCES) {
        error_format(error, "UDP port %u is already in use. Stop the program that has it, or choose another port.",
                     address.port);
    } else {
        error_format(error, "Cannot listen on %s: %s.", address_format(address).text, cause_of((DWORD)code).text);
    }
}

static Socket *udp_open(Network *network, Address address, size_t buffer_bytes, Error *error) {
    (void)network;
    const SOCKET handle =
        WSASocketW(AF_INET, SOCK_DGRAM, IPPROTO_UDP, NULL, 0, WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
    if (handle == INVALID_SOCKET) {
        error_format(error, "Cannot open a UDP socket: %s.", cause_of((DWORD)WSAGetLastError()).text);
        return NULL;
    }
    set_option(handle, SO_EXCLUSIVEADDRUSE, TRUE); /* or another program could bind the port too, and take our mail */
    set_option(handle, SO_BROADCAST, TRUE);
    ignore_unreachable_peers(handle);
    SOCKADDR_IN local = to_winsock(address);
    if (ioctlsocket(handle, (long)FIONBIO, &(u_long){TRUE}) != 0 ||
        bind(handle, (SOCKADDR *)&local, sizeof local) != 0 ||
        getsockname(handle, (SOCKADDR *)&local, &(int){sizeof local}) != 0) {
        explain_bind_failure(address, WSAGetLastError(), error);
        closesocket(handle);
        return NULL;
    }
    UdpSocket *udp = memory_new(1, sizeof *udp);
    udp->handle = handle;
    udp->socket =
        (Socket){.send = udp_send, .receive = udp_receive, .close = udp_close, .address = from_winsock(local)};
    udp->socket.buffer_bytes = buffer_bytes > 0 ? request_buffers(handle, buffer_bytes) : 0;
    return &udp->socket;
}

Network network_udp(void) {
    return (Network){.open = udp_open};
}

bool endpoint_resolve(const Endpoint *endpoint, Address *address, Error *error) {
    address->port = endpoint->port;
    if (ip_parse(endpoint->host, &address->ip)) {
        return true;
    }
    const ADDRINFOW hints = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    ADDRINFOW *found = NULL;
    const int code = GetAddrInfoW(wide_from_text(endpoint->host).text, NULL, &hints, &found);
    if (code != 0) {
        return FAIL(error, "Cannot find an IPv4 address for %s: %s.", endpoint->host, cause_of((DWORD)code).text);
    }
    SOCKADDR_IN first;
    memcpy(&first, found->ai_addr, sizeof first);
    address->ip = from_winsock(first).ip;
    FreeAddrInfoW(found);
    return true;
}
