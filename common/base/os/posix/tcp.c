#include "common/base/os/tcp.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <string.h>
#include <unistd.h>

#include "common/base/os/inet.h"

bool tcp_connect(Address address, int *descriptor, Error *error) {
    const int family = ip_is_v4(address.ip) ? AF_INET : AF_INET6;
    InetAddress remote;
    const socklen_t length = inet_from_address(address, family, &remote);
    *descriptor = socket(family, SOCK_STREAM, 0);
    if (*descriptor >= 0 && fcntl(*descriptor, F_SETFL, O_NONBLOCK) == 0 &&
        fcntl(*descriptor, F_SETFD, FD_CLOEXEC) == 0 &&
        (connect(*descriptor, &remote.any, length) == 0 || errno == EINPROGRESS)) {
        return true;
    }
    error_format(error, "Cannot connect to %s: %s.", address_format(address).text, strerror(errno));
    if (*descriptor >= 0) {
        close(*descriptor);
    }
    return false;
}

void tcp_close(int descriptor) {
    close(descriptor);
}

void tcp_hang_up(int descriptor) {
    shutdown(descriptor, SHUT_RDWR);
}

void tcp_set_interactive(int descriptor, int buffer_bytes) {
    fcntl(descriptor, F_SETFL, O_NONBLOCK);
    setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(descriptor, SOL_SOCKET, SO_SNDBUF, &buffer_bytes, sizeof buffer_bytes);
}

/* macOS says ENOTCONN while a socket is still connecting. */
static bool is_worth_retrying(void) {
    return errno == EAGAIN || errno == EINTR || errno == ENOTCONN;
}

bool tcp_send(int descriptor, Bytes bytes, size_t *sent) {
    const ssize_t count = send(descriptor, bytes.data, bytes.size, MSG_NOSIGNAL);
    *sent = count > 0 ? (size_t)count : 0;
    return count >= 0 || is_worth_retrying();
}

bool tcp_receive(int descriptor, uint8_t *buffer, size_t capacity, size_t *received) {
    const ssize_t count = recv(descriptor, buffer, capacity, 0);
    *received = count > 0 ? (size_t)count : 0;
    return count > 0 || (count < 0 && is_worth_retrying());
}
