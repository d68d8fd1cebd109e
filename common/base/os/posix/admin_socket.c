#include "common/base/os/admin_socket.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/un.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/os/file.h"

enum {
    CALLER_PATIENCE_SECONDS = 2,
    ANSWER_PATIENCE_SECONDS = 30,
    MAX_ANSWER = 4 << 20,
};

struct AdminSocket {
    Path path;
    uint64_t inode;
    int listener;
    int caller;
};

static void set_patience(int descriptor, time_t seconds) {
    const struct timeval patience = {.tv_sec = seconds};
    setsockopt(descriptor, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(descriptor, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
}

/* A socket's path holds only about a hundred bytes, so Linux reaches a longer one through its open folder. */
static int attach(const char *folder, const char *name, bool listening) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    int folder_descriptor = -1;
    if (!text_format(address.sun_path, sizeof address.sun_path, "%s/%s", folder, name)) {
#ifdef __linux__
        folder_descriptor = open(folder, O_RDONLY | O_CLOEXEC);
        text_format(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/%s", folder_descriptor, name);
#else
        errno = ENAMETOOLONG;
        return -1;
#endif
    }
    const int descriptor = socket(AF_UNIX, SOCK_STREAM, 0);
    const struct sockaddr *generic = (const struct sockaddr *)&address;
    /* Nobody can connect before listen(), so there is no moment at which others could. */
    const bool attached =
        descriptor >= 0 && (listening ? bind(descriptor, generic, sizeof address) == 0 &&
                                            chmod(address.sun_path, 0600) == 0 && listen(descriptor, 8) == 0
                                      : connect(descriptor, generic, sizeof address) == 0);
    const int cause = errno;
    if (folder_descriptor >= 0) {
        close(folder_descriptor);
    }
    if (!attached && descriptor >= 0) {
        close(descriptor);
    }
    errno = cause;
    return attached ? descriptor : -1;
}

/* To the end of the stream, which must come before the buffer's. */
static bool read_all(int descriptor, char *data, size_t capacity, size_t *size) {
    for (*size = 0; *size < capacity;) {
        const ssize_t count = read(descriptor, data + *size, capacity - *size);
        if (count == 0 || (count < 0 && errno != EINTR)) {
            return count == 0;
        }
        *size += count > 0 ? (size_t)count : 0;
    }
    return false;
}

static void write_all(int descriptor, const char *data, size_t size) {
    for (ssize_t count = 0; size > 0 && (count = send(descriptor, data, size, MSG_NOSIGNAL)) > 0;
         size -= (size_t)count) {
        data += count;
    }
}

AdminSocket *admin_socket_open(const char *folder, const char *name, Error *error) {
    Path path;
    if (!path_join(&path, folder, name, error)) {
        return NULL;
    }
    unlink(path.text);
    const int listener = attach(folder, name, true);
    if (listener < 0) {
        error_format(error, "Cannot make the socket %s: %s.", path.text, strerror(errno));
        return NULL;
    }
    AdminSocket *admin = memory_new(1, sizeof *admin);
    *admin = (AdminSocket){.path = path, .inode = file_stamp(path.text).inode, .listener = listener, .caller = -1};
    return admin;
}

void admin_socket_close(AdminSocket *admin) {
    if (admin == NULL) {
        return;
    }
    if (file_stamp(admin->path.text).inode == admin->inode) {
        unlink(admin->path.text);
    }
    close(admin->listener);
    free(admin);
}

bool admin_socket_receive(AdminSocket *admin, Micros timeout, char request[ADMIN_MAX_REQUEST], size_t *size) {
    struct pollfd waiting = {.fd = admin->listener, .events = POLLIN};
    if (poll(&waiting, 1, (int)(timeout / MILLISECONDS(1))) <= 0) {
        return false;
    }
    admin->caller = accept(admin->listener, NULL, NULL);
    if (admin->caller < 0) {
        /* With no descriptor left, the caller stays waiting and poll() would spin. */
        clock_sleep_until(clock_now() + timeout);
        return false;
    }
    set_patience(admin->caller, CALLER_PATIENCE_SECONDS);
    if (!read_all(admin->caller, request, ADMIN_MAX_REQUEST, size)) {
        close(admin->caller);
        return false;
    }
    return true;
}

void admin_socket_answer(AdminSocket *admin, const char *answer, size_t size) {
    write_all(admin->caller, answer, size);
    close(admin->caller);
}

char *admin_socket_call(const char *folder, const char *name, const char *request, size_t size, Error *error) {
    const int descriptor = attach(folder, name, false);
    if (descriptor < 0) {
        if (errno == EACCES) {
            error_format(error, "Only the server's own user may open %s/%s.", folder, name);
        } else {
            error_format(error, "No server is running on the data folder %s (%s).", folder, strerror(errno));
        }
        return NULL;
    }
    set_patience(descriptor, ANSWER_PATIENCE_SECONDS);
    write_all(descriptor, request, size);
    shutdown(descriptor, SHUT_WR);
    char *answer = memory_new(MAX_ANSWER + 1, 1);
    const bool answered = read_all(descriptor, answer, MAX_ANSWER, &size) && size > 0;
    close(descriptor);
    if (!answered) {
        error_format(error, "The server on %s did not answer.", folder);
        free(answer);
        return NULL;
    }
    return answer;
}
