#include "common/base/os/tcp.h"

#include "common/base/os/inet.h"

/* A SOCKET is as wide as a pointer, but only its low 32 bits count, so it can be kept in an int. */

void tcp_close(int descriptor) {
    closesocket((SOCKET)descriptor);
}

void tcp_hang_up(int descriptor) {
    shutdown((SOCKET)descriptor, SD_BOTH);
}

void tcp_set_interactive(int descriptor, int buffer_bytes) {
    ioctlsocket((SOCKET)descriptor, (long)FIONBIO, &(u_long){TRUE});
    setsockopt((SOCKET)descriptor, IPPROTO_TCP, TCP_NODELAY, (const char *)&(DWORD){TRUE}, sizeof(DWORD));
    setsockopt((SOCKET)descriptor, SOL_SOCKET, SO_SNDBUF, (const char *)&buffer_bytes, sizeof buffer_bytes);
}

bool tcp_send(int descriptor, Bytes bytes, size_t *sent) {
    const int count = send((SOCKET)descriptor, (const char *)bytes.data, (int)bytes.size, 0);
    *sent = count > 0 ? (size_t)count : 0;
    return count >= 0 || WSAGetLastError() == WSAEWOULDBLOCK;
}

bool tcp_receive(int descriptor, uint8_t *buffer, size_t capacity, size_t *received) {
    const int count = recv((SOCKET)descriptor, (char *)buffer, (int)capacity, 0);
    *received = count > 0 ? (size_t)count : 0;
    return count > 0 || (count < 0 && WSAGetLastError() == WSAEWOULDBLOCK);
}
