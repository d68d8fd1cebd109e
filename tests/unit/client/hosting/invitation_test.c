/* What the lobby offers to send to friends, and the link in a server's refusal. */
#include "client/hosting/api/invitation.h"
#include "client/ui/linked_text.h"
#include "common/base/memory.h"
#include "tests/support/test.h"

static const RoomCode CODE = {"4P3XDH"};
static const Interface WIFI = {INTERFACE_LOCAL, {IPV4_BYTES(192, 168, 1, 20)}, 24};

enum {
    ROUTER_PORT = 4857,
};

TEST(a_servers_invite_is_labelled_and_is_never_a_loopback_one) {
    static const struct {
        Endpoint server;
        const char *label;
    } CASES[] = {
        {{"127.0.0.1", DEFAULT_PORT}, NULL},
        {{"127.8.0.3", 5000}, NULL},
        {{"0.0.0.0", 5000}, NULL},
        {{"LocalHost", DEFAULT_PORT}, NULL},
        {{"game.localhost.", DEFAULT_PORT}, NULL},
        {{"192.168.1.20", DEFAULT_PORT}, "this network only"},
        {{"172.31.255.1", DEFAULT_PORT}, "this network only"},
        {{"100.127.0.1", DEFAULT_PORT}, "this network only"},
        {{"169.254.3.4", DEFAULT_PORT}, "this network only"},
        {{"attic", DEFAULT_PORT}, "this network only"},
        {{"attic.local", DEFAULT_PORT}, "this network only"},
        {{"172.32.0.1", DEFAULT_PORT}, "internet"},
        {{"100.128.0.1", DEFAULT_PORT}, "internet"},
        {{"local.example", DEFAULT_PORT}, "internet"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const Invitation invitation = invitation_to_server(&(InviteTarget){.server = CASES[i].server}, CODE);
        assert_int_equal(invitation.count, CASES[i].label == NULL ? 0 : 1);
        if (CASES[i].label != NULL) {
            assert_string_equal(reach_label(invitation_reach(&invitation)), CASES[i].label);
        }
    }
}

TEST(an_open_port_puts_the_routers_address_first_and_keeps_the_others) {
    const Home home = {DEFAULT_PORT,
                       {3, .items = {{INTERFACE_VIRTUAL, {IPV4_BYTES(172, 17, 0, 1)}, 16},
                                     {INTERFACE_TUNNEL, {IPV4_BYTES(25, 1, 2, 3)}, 8},
                                     WIFI}},
                       .mapping = {MAPPING_OPEN, {{IPV4_BYTES(203, 0, 113, 7)}, ROUTER_PORT}, .inner_ip = WIFI.ip}};
    const Invitation invitation = invitation_to_home(&home, CODE);
    assert_int_equal(invitation.count, 3);
    assert_string_equal(invitation.offers[0].invite.text, "flaprace://203.0.113.7:4857/4P3XDH");
    assert_int_equal(invitation.offers[0].reach, REACH_INTERNET);
    assert_string_equal(invitation.offers[1].invite.text, "flaprace://192.168.1.20/4P3XDH");
    assert_int_equal(invitation.offers[1].reach, REACH_THIS_NETWORK);
    assert_string_equal(invitation.offers[2].invite.text, "flaprace://25.1.2.3/4P3XDH");
    assert_int_equal(invitation.offers[2].reach, REACH_THIS_NETWORK);
}

TEST(every_failure_keeps_to_this_network_and_names_the_ways_out) {
    for (MappingState failure = MAPPING_OFF; failure < MAPPING_STATE_COUNT; failure++) {
        if (failure == MAPPING_OPEN) {
            continue;
        }
        const Home home = {DEFAULT_PORT,
                           {1, .items = {WIFI}},
                           .mapping = {.state = failure, .outer.ip = {IPV4_BYTES(203, 0, 113, 7)}}};
        const Invitation invitation = invitation_to_home(&home, CODE);
        assert_int_equal(invitation.count, 1);
        assert_int_equal(invitation_reach(&invitation), REACH_THIS_NETWORK);
        assert_int_equal(invitation.pending, failure == MAPPING_ASKING);
        assert_contains(invitation.summary, "router");
        assert_contains(invitation.explanation, "router");
        if (!invitation.pending) {
            assert_contains(invitation.advice, "forward the port, use a mesh VPN, or host on a server");
        }
    }
}

TEST(forwarding_by_hand_is_spelled_out_for_the_router_that_must_do_it) {
    static const struct {
        MappingStatus mapping;
        const char *words;
    } CASES[] = {
        {{.state = MAPPING_NO_ROUTER},
         "UDP port 4758 to 192.168.1.20. Then send flaprace://YOUR-PUBLIC-IP:4758/4P3XDH"},
        {{.state = MAPPING_REFUSED, .outer = {{IPV4_BYTES(203, 0, 113, 7)}, 0}},
         "Then send flaprace://203.0.113.7:4758/4P3XDH"},
        {{.state = MAPPING_BEHIND_ROUTER, .outer = {{IPV4_BYTES(10, 0, 0, 5)}, ROUTER_PORT}},
         "outer router, forward UDP port 4857 to 10.0.0.5."},
        {{.state = MAPPING_BEHIND_ROUTER, .outer = {{IPV4_BYTES(10, 0, 0, 5)}, 0}},
         "to 10.0.0.5, and on yours to 192.168.1.20."},
        {{.state = MAPPING_BEHIND_CARRIER, .outer = {{IPV4_BYTES(100, 64, 0, 5)}, 0}}, "only once your provider"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const Invitation invitation =
            invitation_to_home(&(Home){4758, {1, .items = {WIFI}}, .mapping = CASES[i].mapping}, CODE);
        assert_contains(invitation.forwarding, CASES[i].words);
    }
}

TEST(a_game_with_the_page_has_web_links_wherever_tcp_reaches_it) {
    Home home = {DEFAULT_PORT,
                 {1, .items = {WIFI}},
                 {MAPPING_OPEN, {{IPV4_BYTES(203, 0, 113, 7)}, DEFAULT_PORT}, WIFI.ip, ROUTER_PORT},
                 true};
    Invitation invitation = invitation_to_home(&home, CODE);
    assert_string_equal(invitation.offers[0].invite.text, "http://203.0.113.7:4857/r/4P3XDH?udp=4757");
    assert_string_equal(invitation.offers[1].invite.text, "http://192.168.1.20:4757/r/4P3XDH");
    assert_contains(invitation.forwarding, "UDP and TCP port 4757, through the firewall");

    home.mapping.outer_tcp_port = 0;
    invitation = invitation_to_home(&home, CODE);
    assert_string_equal(invitation.offers[0].invite.text, "flaprace://203.0.113.7/4P3XDH");
    assert_contains(invitation.advice, "need the desktop game");
    assert_contains(invitation.forwarding, "forward TCP port 4757");

    home.mapping = (MappingStatus){.state = MAPPING_NO_ROUTER};
    invitation = invitation_to_home(&home, CODE);
    assert_contains(invitation.forwarding,
                    "UDP and TCP port 4757 to 192.168.1.20. Then send http://YOUR-PUBLIC-IP:4757/r/4P3XDH");
}

TEST(a_computer_with_a_public_address_needs_no_router_and_one_with_none_has_no_invite) {
    Home home = {DEFAULT_PORT,
                 {1, .items = {{INTERFACE_LOCAL, {IPV4_BYTES(203, 0, 113, 9)}, 24}}},
                 .mapping = {.state = MAPPING_ASKING}};
    const Invitation direct = invitation_to_home(&home, CODE);
    assert_int_equal(invitation_reach(&direct), REACH_INTERNET);
    assert_false(direct.pending);
    home.interfaces.items[0].kind = INTERFACE_VIRTUAL;
    const Invitation alone = invitation_to_home(&home, CODE);
    assert_int_equal(alone.count, 0);
    assert_contains(alone.summary, "no network");
}

TEST(a_link_is_taken_whole_from_a_servers_words) {
    static const char *const CASES[][3] = {
        {"Upgrade your game.", "Upgrade your game.", ""},
        {"", "", ""},
        {"Upgrade: https://birds.example/a.zip?v=2#top", "Upgrade: ", "https://birds.example/a.zip?v=2#top"},
        {"See HTTP://birds.example/rules. Bye", "See HTTP://birds.example/rules. Bye", "HTTP://birds.example/rules"},
        {"Run file:///bin/sh now", "Run file:///bin/sh now", ""},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const LinkedText split = linked_text_split(CASES[i][0]);
        assert_string_equal(split.words, CASES[i][1]);
        assert_string_equal(split.link, CASES[i][2]);
    }
}

RUN_TESTS(CASE(a_servers_invite_is_labelled_and_is_never_a_loopback_one),
          CASE(an_open_port_puts_the_routers_address_first_and_keeps_the_others),
          CASE(every_failure_keeps_to_this_network_and_names_the_ways_out),
          CASE(forwarding_by_hand_is_spelled_out_for_the_router_that_must_do_it),
          CASE(a_game_with_the_page_has_web_links_wherever_tcp_reaches_it),
          CASE(a_computer_with_a_public_address_needs_no_router_and_one_with_none_has_no_invite),
          CASE(a_link_is_taken_whole_from_a_servers_words))
