/* Where Windows behaves as no other system does, and common/base must hide it. */
#include <stdlib.h>
#include <string.h>

#include "common/base/os/socket.h"
#include "common/base/os/thread.h"
#include "common/base/os/windows/wide.h"
#include "tests/unit/common/base/folders.h"

#define LONGEST_WAIT SECONDS(30)

static Socket *open_socket(uint16_t port, Error *error) {
    Network network = network_udp();
    return network.open(&network, (Address){IP_LOOPBACK, port}, 0, error);
}

static void send_byte(Socket *from, Address to, uint8_t byte) {
    from->send(from, &(Datagram){.address = to, .size = 1, .data = {byte}}, 0);
}

static Datagram await_datagram(Socket *socket) {
    Datagram datagram;
    for (const Micros deadline = clock_now() + LONGEST_WAIT; !socket->receive(socket, &datagram, 0);) {
        REQUIRE(clock_now() < deadline);
        clock_sleep_until(clock_now() + MILLISECONDS(1));
    }
    return datagram;
}

TEST(a_socket_hears_others_after_writing_to_a_peer_that_has_gone) {
    Error error;
    Socket *server = open_socket(0, &error);
    Socket *gone = open_socket(0, &error);
    Socket *other = open_socket(0, &error);
    REQUIRE(server != NULL && gone != NULL && other != NULL);
    const Address nobody = gone->address;
    gone->close(gone);
    send_byte(server, nobody, 1);
    send_byte(other, server->address, 2);
    Datagram datagram = await_datagram(server);
    assert_int_equal(datagram.address.port, other->address.port);
    assert_int_equal(datagram.size, 1);
    assert_int_equal(datagram.data[0], 2);
    assert_false(server->receive(server, &datagram, 0));
    server->close(server);
    other->close(other);
}

TEST(a_port_has_one_holder) {
    Error error;
    Socket *first = open_socket(0, &error);
    REQUIRE(first != NULL);
    assert_null(open_socket(first->address.port, &error));
    assert_contains(error.text, "already in use");
    first->close(first);
}

typedef struct {
    Monitor *monitor;
    uint8_t found;
} Invocation;

static void use_a_deep_stack(void *context) {
    Invocation *invocation = context;
    volatile uint8_t deep[6 << 20];
    deep[0] = 7;
    monitor_lock(invocation->monitor);
    invocation->found = deep[0];
    monitor_notify(invocation->monitor);
    monitor_unlock(invocation->monitor);
}

TEST(a_thread_has_as_deep_a_stack_as_on_linux) {
    Invocation invocation = {.monitor = monitor_create()};
    monitor_lock(invocation.monitor);
    Thread *thread = thread_start(use_a_deep_stack, &invocation);
    for (const Micros deadline = clock_now() + LONGEST_WAIT; invocation.found == 0 && clock_now() < deadline;) {
        monitor_wait(invocation.monitor, LONGEST_WAIT);
    }
    assert_int_equal(invocation.found, 7);
    monitor_unlock(invocation.monitor);
    thread_join(thread);
    monitor_destroy(invocation.monitor);
}

TEST(the_data_folder_is_named_in_utf8_whatever_the_code_page) {
    Path path;
    Error error;
    SetEnvironmentVariableW(L"LOCALAPPDATA", L"C:\\Zoë 鳥");
    assert_true(path_user_data(&path, &error));
    assert_string_equal(path.text, "C:\\Zoë 鳥\\flaprace");
    SetEnvironmentVariableW(L"LOCALAPPDATA", NULL);
    assert_false(path_user_data(&path, &error));
    assert_contains(error.text, "--data-dir");
}

TEST(line_endings_and_control_z_in_a_file_are_left_alone) {
    static const char BYTES[] = "a\r\nb\n\x1A!";
    const Path folder = new_folder();
    const Path path = inside(&folder, "鳥.flap");
    Error error;
    size_t size = 0;
    assert_true(file_write(path.text, BYTES, strlen(BYTES), FILE_PRIVATE, &error));
    char *data = file_read(path.text, 100, &size, &error);
    REQUIRE(data != NULL);
    assert_string_equal(data, BYTES);
    assert_int_equal(file_stamp(path.text).size, strlen(BYTES));
    free(data);
    folder_remove(folder.text);
}

TEST(dates_go_on_past_2038) {
    assert_string_equal(clock_format_utc(INT64_C(4102444800)).text, "2100-01-01T00:00:00Z");
}

RUN_TESTS(CASE(a_socket_hears_others_after_writing_to_a_peer_that_has_gone), CASE(a_port_has_one_holder),
          CASE(a_thread_has_as_deep_a_stack_as_on_linux), CASE(the_data_folder_is_named_in_utf8_whatever_the_code_page),
          CASE(line_endings_and_control_z_in_a_file_are_left_alone), CASE(dates_go_on_past_2038))
