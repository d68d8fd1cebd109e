/* The datagrams are laid out by hand, so that ENet's headers are checked against more than themselves. */
#include "common/net/transport/packet_filter.h"

#include "common/base/bytes.h"
#include "common/net/transport/channel.h"
#include "tests/support/test.h"

enum {
    ACKNOWLEDGE = 1,
    CONNECT = 2,
    PING = 5,
    RELIABLE = 6,
    FRAGMENT = 8,
    UNSEQUENCED = 9,
    UNRELIABLE_FRAGMENT = 12,
    HAS_TIME = 0x8000,
    COMPRESSED = 0x4000,
    NO_PEER = 0x0FFF,
};

static Datagram headed(uint32_t header) {
    Datagram datagram = {.size = (header & HAS_TIME) != 0 ? 4 : 2};
    bytes_put(datagram.data, header, 2);
    return datagram;
}

/* A command of `size` bytes that ends in its payload's length, then the payload. */
static Datagram with(Datagram datagram, uint8_t command, size_t size, size_t payload) {
    datagram.data[datagram.size] = command;
    bytes_put(datagram.data + datagram.size + size - 2, payload, 2);
    datagram.size += size + payload;
    return datagram;
}

static Datagram connect_of(uint32_t header, uint32_t channels) {
    Datagram datagram = with(headed(header | HAS_TIME), CONNECT, 48, 0);
    bytes_put(datagram.data + 20, channels, 4);
    bytes_put(datagram.data + 48, 0xC00C1E55, 4);
    return datagram;
}

static PacketKind kind_of(Datagram datagram) {
    return packet_filter_inspect(&datagram).kind;
}

TEST(a_connect_gives_up_its_cookie) {
    const Datagram datagram = connect_of(NO_PEER, CHANNEL_COUNT);
    assert_int_equal(packet_filter_inspect(&datagram).kind, PACKET_CONNECT);
    assert_int_equal(packet_filter_inspect(&datagram).cookie, 0xC00C1E55);
}

TEST(a_connect_comes_alone_from_no_peer_and_for_two_channels) {
    assert_int_equal(kind_of(connect_of(NO_PEER, 255)), PACKET_JUNK);
    assert_int_equal(kind_of(connect_of(0, CHANNEL_COUNT)), PACKET_JUNK);
    assert_int_equal(kind_of(with(connect_of(NO_PEER, CHANNEL_COUNT), CONNECT, 48, 0)), PACKET_JUNK);
    assert_int_equal(kind_of(with(headed(NO_PEER), PING, 4, 0)), PACKET_JUNK);
}

TEST(traffic_passes_only_when_it_ends_where_a_command_does) {
    Datagram datagram = with(with(with(headed(HAS_TIME), ACKNOWLEDGE, 8, 0), RELIABLE, 6, 30), UNSEQUENCED, 8, 20);
    for (datagram.size = 0; datagram.size < 90; datagram.size++) {
        const bool whole = datagram.size == 12 || datagram.size == 48 || datagram.size == 76;
        assert_int_equal(kind_of(datagram), whole ? PACKET_TRAFFIC : PACKET_JUNK);
    }
}

TEST(fragments_and_compression_are_kept_out) {
    const Datagram sound = with(headed(0), ACKNOWLEDGE, 8, 0);
    assert_int_equal(kind_of(sound), PACKET_TRAFFIC);
    assert_int_equal(kind_of(with(sound, FRAGMENT, 24, 0)), PACKET_JUNK);
    assert_int_equal(kind_of(with(sound, UNRELIABLE_FRAGMENT, 24, 0)), PACKET_JUNK);
    assert_int_equal(kind_of(with(headed(COMPRESSED), ACKNOWLEDGE, 8, 0)), PACKET_JUNK);
}

TEST(a_payload_is_no_smaller_than_a_seal_and_no_larger_than_the_links_limit) {
    assert_int_equal(kind_of(with(headed(0), RELIABLE, 6, SEAL_OVERHEAD - 1)), PACKET_JUNK);
    assert_int_equal(kind_of(with(headed(0), RELIABLE, 6, SEAL_OVERHEAD)), PACKET_TRAFFIC);
    assert_int_equal(kind_of(with(headed(0), RELIABLE, 6, LINK_MAX_PAYLOAD)), PACKET_TRAFFIC);
    assert_int_equal(kind_of(with(headed(0), RELIABLE, 6, LINK_MAX_PAYLOAD + 1)), PACKET_JUNK);
}

TEST(a_datagram_holds_no_more_commands_than_enet_would_send) {
    Datagram datagram = headed(HAS_TIME);
    for (size_t count = 1; count <= 33; count++) {
        datagram = with(datagram, PING, 4, 0);
        assert_int_equal(kind_of(datagram), count <= 32 ? PACKET_TRAFFIC : PACKET_JUNK);
    }
}

RUN_TESTS(CASE(a_connect_gives_up_its_cookie), CASE(a_connect_comes_alone_from_no_peer_and_for_two_channels),
          CASE(traffic_passes_only_when_it_ends_where_a_command_does), CASE(fragments_and_compression_are_kept_out),
          CASE(a_payload_is_no_smaller_than_a_seal_and_no_larger_than_the_links_limit),
          CASE(a_datagram_holds_no_more_commands_than_enet_would_send))
