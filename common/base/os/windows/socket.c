#include "common/base/os/socket.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/os/inet.h"

#include <mswsock.h>

#include "common/base/memory.h"
#include "common/base/os/windows/wide.h"

typedef struct {
    Socket socket;
    SOCKET handle;
    int family;
    LPFN_WSARECVMSG receive_message;
} UdpSocket;

/* This machine's IPv6 address that a datagram came to, or goes from. Windows would answer from a temporary one. */
typedef struct {
    WSACMSGHDR header;
    IN6_PKTINFO v6;
} LocalAddress;

static void udp_send(Socket *socket, const Datagram *datagram, Micros now) {
    (void)now;
    const UdpSocket *udp = (UdpSocket *)socket;
    InetAddress to;
    WSABUF buffer = {(ULONG)datagram->size, (char *)datagram->data};
    WSAMSG message = {&to.any, inet_from_address(datagram->address, udp->family, &to), &buffer, .dwBufferCount = 1};
    LocalAddress from = {.header = {WSA_CMSG_LEN(sizeof from.v6), IPPROTO_IPV6, IPV6_PKTINFO}};
    if (!ip_is_any(datagram->local)) {
        memcpy(&from.v6.ipi6_addr, datagram->local.bytes, sizeof(Ip));
        message.Control = (WSABUF){sizeof from, (char *)&from};
    }
    WSASendMsg(udp->handle, &message, 0, &(DWORD){0}, NULL, NULL);
}

static bool udp_receive(Socket *socket, Datagram *datagram, Micros now) {
    (void)now;
    const UdpSocket *udp = (UdpSocket *)socket;
    InetAddress from = {0};
    LocalAddress to = {0};
    WSABUF buffer = {sizeof datagram->data, (char *)datagram->data};
    WSAMSG message = {&from.any, sizeof from, &buffer, 1, {sizeof to, (char *)&to}, 0};
    DWORD size = 0;
    const bool whole = udp->receive_message(udp->handle, &message, &size, NULL, NULL) == 0;
    if (!whole && WSAGetLastError() != WSAEMSGSIZE) {
        return false;
    }
    datagram->address = inet_to_address(&from.any);
    datagram->size = whole ? size : 0;
    datagram->local = IP_ANY;
    datagram->stream = 0;
    if (to.header.cmsg_level == IPPROTO_IPV6 && !ip_is_v4(datagram->address.ip)) {
        memcpy(datagram->local.bytes, &to.v6.ipi6_addr, sizeof(Ip));
    }
    return true;
}

static void udp_wait(Socket *socket, Micros timeout) {
    WSAPoll(&(WSAPOLLFD){.fd = ((UdpSocket *)socket)->handle, .events = POLLRDNORM}, 1,
            (INT)(timeout / MILLISECONDS(1)));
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
static void explain_bind_failure(int type, Address address, int code, Error *error) {
    if (code == WSAEADDRINUSE || code == WSAEACCES) {
        error_format(error, "%s port %u is already in use.%s", type == SOCK_STREAM ? "TCP" : "UDP", address.port,
                     type == SOCK_STREAM ? "" : " Stop the program that has it, or choose another port.");
    } else {
        error_format(error, "Cannot listen on %s: %s.", address_format(address).text, cause_of((DWORD)code).text);
    }
}

static SOCKET open_handle(int family, int type) {
    return WSASocketW(family, type, 0, NULL, 0, WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
}

SocketHandle socket_open_bound(int type, Address *address, Error *error) {
    int family = ip_is_v4(address->ip) ? AF_INET : AF_INET6;
    SOCKET handle = open_handle(family, type);
    if (handle == INVALID_SOCKET && ip_is_any(address->ip)) {
        family = AF_INET;
        handle = open_handle(family, type);
    }
    if (handle == INVALID_SOCKET) {
        error_format(error, "Cannot open a socket: %s.", cause_of((DWORD)WSAGetLastError()).text);
        return INVALID_SOCKET;
    }
    set_option(handle, SO_EXCLUSIVEADDRUSE, TRUE); /* or another program could bind the port too */
    setsockopt(handle, IPPROTO_IPV6, IPV6_V6ONLY, (const char *)&(DWORD){FALSE}, sizeof(DWORD));
    InetAddress local;
    socklen_t length = inet_from_address(*address, family, &local);
    if (ioctlsocket(handle, (long)FIONBIO, &(u_long){TRUE}) != 0 || bind(handle, &local.any, length) != 0 ||
        (type == SOCK_STREAM && listen(handle, SOMAXCONN) != 0) || getsockname(handle, &local.any, &length) != 0) {
        explain_bind_failure(type, *address, WSAGetLastError(), error);
        closesocket(handle);
        return INVALID_SOCKET;
    }
    *address = inet_to_address(&local.any);
    return handle;
}

static Socket *udp_open(Network *network, Address address, size_t buffer_bytes, Error *error) {
    (void)network;
    const SOCKET handle = socket_open_bound(SOCK_DGRAM, &address, error);
    if (handle == INVALID_SOCKET) {
        return NULL;
    }
    set_option(handle, SO_BROADCAST, TRUE);
    ignore_unreachable_peers(handle);
    setsockopt(handle, IPPROTO_IPV6, IPV6_PKTINFO, (const char *)&(DWORD){TRUE}, sizeof(DWORD));
    LPFN_WSARECVMSG receive_message = NULL;
    if (WSAIoctl(handle, SIO_GET_EXTENSION_FUNCTION_POINTER, &(GUID)WSAID_WSARECVMSG, sizeof(GUID),
                 (void *)&receive_message, sizeof receive_message, &(DWORD){0}, NULL, NULL) != 0) {
        explain_bind_failure(SOCK_DGRAM, address, WSAGetLastError(), error);
        closesocket(handle);
        return NULL;
    }
    UdpSocket *udp = memory_new(1, sizeof *udp);
    udp->handle = handle;
    udp->family = ip_is_v4(address.ip) ? AF_INET : AF_INET6;
    udp->receive_message = receive_message;
    udp->socket =
        (Socket){.send = udp_send, .receive = udp_receive, .wait = udp_wait, .close = udp_close, .address = address};
    udp->socket.buffer_bytes = buffer_bytes > 0 ? request_buffers(handle, buffer_bytes) : 0;
    return &udp->socket;
}

Network network_udp(void) {
    return (Network){.open = udp_open};
}
