#include "tests/home/street.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/os/interfaces.h"

#define X_SOCKETS "/tmp/.X11-unix"

enum {
    EXIT_SKIPPED = 77,
};

static bool tell_kernel(const char *path, const char *text) {
    const int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    const bool told = descriptor >= 0 && write(descriptor, text, strlen(text)) > 0;
    close(descriptor);
    return told;
}

static bool become_root(void) {
    char user[32];
    char group[32];
    text_format(user, sizeof user, "0 %u 1", geteuid());
    text_format(group, sizeof group, "0 %u 1", getegid());
    return unshare(CLONE_NEWUSER) == 0 && tell_kernel("/proc/self/setgroups", "deny") &&
           tell_kernel("/proc/self/uid_map", user) && tell_kernel("/proc/self/gid_map", group);
}

/* From another network namespace Xvfb takes every display for free, and would replace the desktop's socket. */
static bool hide_displays(void) {
    if (mkdir(X_SOCKETS, 0) == 0) {
        chmod(X_SOCKETS, S_ISVTX | S_IRWXU | S_IRWXG | S_IRWXO);
    }
    return mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) == 0 &&
           mount("displays", X_SOCKETS, "tmpfs", 0, NULL) == 0;
}

static void leave_the_real_network(Bench *bench) {
    const int own = CLONE_NEWNET | CLONE_NEWNS;
    if ((unshare(own) != 0 && !(become_root() && unshare(own) == 0)) || !hide_displays()) {
        fprintf(stderr, "Skipped: this system gives no namespaces (%s).\n", strerror(errno));
        bench_tear_down(&(void *){bench});
        exit(EXIT_SKIPPED);
    }
}

static void configure(Bench *bench, const Street *street, Place place, const char *commands) {
    char script[512];
    text_format(script, sizeof script, "ip link set lo up; %s", commands);
    char paths[2][64];
    text_format(paths[0], sizeof paths[0], "/proc/%d/fd/%d", getpid(), street->namespaces[PLACE_HOME]);
    text_format(paths[1], sizeof paths[1], "/proc/%d/fd/%d", getpid(), street->namespaces[PLACE_FRIEND]);
    street_go(street, place);
    Process *shell = START(bench, "sh", "-ec", script, "sh", paths[0], paths[1]);
    if (process_wait(shell) != 0) {
        test_fail(__FILE__, __LINE__, "%s", process_stderr(shell));
    }
}

Street street_build(Bench *bench) {
    leave_the_real_network(bench);
    Street street;
    for (Place place = 0; place < PLACE_COUNT; place++) {
        REQUIRE(unshare(CLONE_NEWNET) == 0);
        street.namespaces[place] = open("/proc/thread-self/ns/net", O_RDONLY | O_CLOEXEC);
        REQUIRE(street.namespaces[place] >= 0);
    }
    configure(bench, &street, PLACE_ROUTER,
              "ip link add lan type veth peer name eth0 netns $1; ip link add wan type veth peer name eth0 netns $2;"
              "ip address add " ROUTER_INNER_IP "/24 brd + dev lan; ip link set lan up;"
              "ip address add " ROUTER_OUTER_IP "/24 brd + dev wan; ip link set wan up");
    configure(bench, &street, PLACE_FRIEND, "ip address add 203.0.113.9/24 brd + dev eth0; ip link set eth0 up");
    configure(bench, &street, PLACE_HOME,
              "ip address add " HOME_IP "/24 brd + dev eth0; ip link set eth0 up;"
              "ip route add default via " ROUTER_INNER_IP);
    /* A link takes a moment to count as running. */
    AWAIT(interfaces_list().count > 0);
    return street;
}

void street_destroy(Street *street) {
    for (Place place = 0; place < PLACE_COUNT; place++) {
        close(street->namespaces[place]);
    }
}

void street_go(const Street *street, Place place) {
    REQUIRE(setns(street->namespaces[place], CLONE_NEWNET) == 0);
}
