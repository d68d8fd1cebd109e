#include "client/play/connection/invite.h"

#include <string.h>

#include "common/base/memory.h"
#include "tests/support/test.h"

static Invite parse(const char *text) {
    Invite invite;
    Error error;
    if (!invite_parse(text, &invite, &error)) {
        test_fail(__FILE__, __LINE__, "%s: %s", text, error.text);
    }
    return invite;
}

TEST(a_code_reads_the_same_however_it_is_typed) {
    static const char *const TYPED[] = {"BCD234",     "bcd234",       " bcd 234\r\n", "BCD-234",
                                        "BCD–234",    "\"BCD234\"",   "“BCD234”",     "`bcd234`",
                                        "**BCD234**", "BCD\u00A0234", "BCD234!",      "\uFEFFBCD234"};
    for (size_t i = 0; i < COUNT_OF(TYPED); i++) {
        const Invite invite = parse(TYPED[i]);
        assert_true(invite.has_code && !invite.has_server);
        assert_string_equal(invite.code.text, "BCD234");
    }
}

TEST(a_link_reads_the_same_however_it_is_pasted) {
    static const char *const PASTED[] = {
        "flaprace://perch.example:5000/BCD234",
        "FLAPRACE://Perch.Example:5000/bcd234/\n",
        "perch.example:5000/BCD234",
        "flaprace://perch.example:5000/ BCD234",
        "flaprace://perch.example:5000 /BCD234",
        "flaprace://perch.example:5000\nBCD234",
        "flaprace://perch.example:5000, BCD234",
        "flaprace://perch.example:5000: BCD234",
        "flaprace://perch.example:5000/ – BCD234",
        "flaprace://perch.example:5000/#BCD234",
        "<flaprace://perch.example:5000/BCD234>",
        "[flaprace://perch.example:5000/BCD234]",
        "_flaprace://perch.example:5000/BCD234_",
        "“flaprace://perch.example:5000/BCD234”",
        "Room BCD234: flaprace://perch.example:5000/BCD234",
        "Come to flaprace://perch.example:5000/BCD234. We start at 8!",
        "flaprace://perch.example:5000/BCD234: be quick",
        "flaprace://perch.example:5000/BCD234?from=chat",
    };
    for (size_t i = 0; i < COUNT_OF(PASTED); i++) {
        const Invite invite = parse(PASTED[i]);
        assert_true(invite.has_code && invite.has_server);
        assert_string_equal(endpoint_format(&invite.server).text, "perch.example:5000");
        assert_string_equal(invite.code.text, "BCD234");
    }
}

TEST(a_web_link_reads_the_same_however_it_is_pasted) {
    static const char *const PASTED[] = {
        "http://perch.example:5000/r/BCD234",
        "HTTP://Perch.Example:5000/R/bcd234/\r\n",
        "perch.example:5000/r/BCD234",
        "perch.example/r/BCD234?udp=5000",
        "https://perch.example/r/BCD234?udp=5000",
        "https://perch.example:443/r/BCD234/?fbclid=x1&amp;udp=5000&b=2#top",
        "https://cdn.example/r/BCD234?udp=perch.example:5000",
        "(https://perch.example/r/BCD234?udp=5000).",
        "<https://perch.example/r/BCD234?udp=5000|race me>",
        "[http://perch.example:5000/r/BCD234](http://perch.example:5000/r/BCD234)",
        "“http://perch.example:5000/r/BCD234”",
        "Get it at https://birds.example/get, then http://perch.example:5000/r/BCD234. Not ?udp=1",
        "Room BCD234: http://perch.example:5000/r/BCD234 (internet)",
        "http://perch.example:5000/ BCD234",
        "http://perch.example:5000 BCD234",
        "https://perch.example/?udp=5000 - BCD234",
    };
    for (size_t i = 0; i < COUNT_OF(PASTED); i++) {
        const Invite invite = parse(PASTED[i]);
        assert_true(invite.has_code && invite.has_server);
        assert_string_equal(endpoint_format(&invite.server).text, "perch.example:5000");
        assert_string_equal(invite.code.text, "BCD234");
    }
}

TEST(a_challenges_link_reads_the_same_however_it_is_pasted) {
    static const char *const PASTED[] = {
        "http://perch.example:5000/c/4096",
        " HTTP://Perch.Example:5000/C/4096/\r\n",
        "perch.example:5000/c/4096",
        "flaprace://perch.example:5000/c/4096",
        "Beat this: flaprace://perch.example:5000/c/4096! 17 pipes",
        "<flaprace://perch.example:5000/c/4096|beat it>",
        "(https://perch.example/c/4096?fbclid=1&amp;udp=5000).",
        "[http://perch.example:5000/c/4096](http://perch.example:5000/c/4096)",
        "“http://perch.example:5000/c/4096”",
        "See https://video.example/c/birds and then http://perch.example:5000/c/4096, not ?watch=1",
    };
    for (size_t i = 0; i < COUNT_OF(PASTED); i++) {
        const Invite invite = parse(PASTED[i]);
        assert_true(invite.has_server && !invite.has_code && !invite.watch);
        assert_string_equal(endpoint_format(&invite.server).text, "perch.example:5000");
        assert_int_equal(invite.challenge, 4096);
    }
    assert_true(parse("https://perch.example/c/1?udp=9&watch=1").watch && parse("flaprace://perch/c/1?watch=1").watch);
    const InviteTarget target = {{"race.example", 9}, {true, {"race.example", 443}}};
    assert_string_equal(invite_format_challenge(&target, 12).text, "https://race.example/c/12?udp=9");
}

TEST(an_invite_leads_both_a_browser_and_the_desktop_game_to_the_server) {
    static const Origin PUBLIC = {true, {"race.example", 443}};
    static const Origin NO_URL = {0};
    const struct {
        Endpoint reached;
        const char *own_page;
        PageAddress stated;
        const char *link;
        const char *udp;
    } cases[] = {
        {{"attic", 4757}, "", {0}, "flaprace://attic/BCD234", "attic:4757"},
        {{"attic", 4757}, "", {true, NO_URL, 0, {"", 4757}}, "http://attic:4757/r/BCD234", "attic:4757"},
        {{"::1", 5000}, "", {true, NO_URL, 0, {"", 4757}}, "http://[::1]:5000/r/BCD234", "[::1]:5000"},
        {{"attic", 80}, "", {true, NO_URL, 0, {"", 80}}, "http://attic/r/BCD234?udp=80", "attic:80"},
        {{"attic", 4757}, "", {true, NO_URL, 80, {"", 4757}}, "http://attic/r/BCD234", "attic:4757"},
        {{"attic", 4757}, "", {true, NO_URL, 81, {"", 4757}}, "http://attic:81/r/BCD234?udp=4757", "attic:4757"},
        {{"127.0.0.1", 4757}, "", {true, PUBLIC, 0, {"", 4757}}, "https://race.example/r/BCD234", "race.example:4757"},
        {{"race.example", 9},
         "",
         {true, PUBLIC, 0, {"", 4757}},
         "https://race.example/r/BCD234?udp=9",
         "race.example:9"},
        {{"race.example", 443},
         "https://race.example",
         {true, PUBLIC, 0, {"", 9}},
         "https://race.example/r/BCD234?udp=9",
         "race.example:9"},
        {{"race.example", 443},
         "https://race.example",
         {true, PUBLIC, 0, {"game.example", 9}},
         "https://race.example/r/BCD234?udp=game.example:9",
         "game.example:9"},
        {{"attic", 5000},
         "http://attic:5000",
         {true, NO_URL, 0, {"", 4757}},
         "http://attic:5000/r/BCD234",
         "attic:5000"},
        {{"attic", 81}, "http://attic:81", {true, NO_URL, 81, {"", 9}}, "http://attic:81/r/BCD234?udp=9", "attic:9"},
        {{"attic", 443}, "https://attic", {0}, "https://attic/r/BCD234", "attic:4757"},
        {{"attic", 4757},
         "",
         {true, {true, {"x/\x1B[2J", 443}}, 0, {"", 1}},
         "http://attic:4757/r/BCD234",
         "attic:4757"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Origin own_page = {0};
        origin_parse(cases[i].own_page, &own_page, &(Error){""});
        const InviteTarget target = invite_target(&cases[i].reached, &own_page, &cases[i].stated);
        const InviteText link = invite_format(&target, (RoomCode){"BCD234"});
        assert_string_equal(link.text, cases[i].link);
        const Invite invite = parse(link.text);
        const AddressText udp = endpoint_format(&invite.server);
        assert_string_equal(udp.text, cases[i].udp);
    }
}

TEST(a_link_may_name_only_a_server) {
    const Invite invite = parse("flaprace://perch.example/");
    assert_true(invite.has_server && !invite.has_code);
    assert_int_equal(invite.server.port, DEFAULT_PORT);
}

TEST(a_bad_invite_is_refused_with_its_cause) {
    char endless[4096] = "";
    memset(endless, 'a', sizeof endless - 1);
    const char *const mistakes[][2] = {
        {"", "not a room code"},
        {"BCD23", "6 letters"},
        {"BCD2345", "6 letters"},
        {"BCD23é", "6 letters"},
        {"flaprace://perch.example/BCD", "6 letters"},
        {"flaprace:///BCD234", "no host"},
        {"flaprace://perch.example:0/BCD234", "not a port"},
        {"flaprace://vögel.example/BCD234", "xn--"},
        {"flaprace://perch.example/ BCD", "6 letters"},
        {"flaprace://perch.example/%20BCD234", "6 letters"},
        {"flaprace://perch.example/?code=BCD234", "6 letters"},
        {"https://perch.example/BCD234", "flaprace://HOST/CODE"},
        {"https://perch.example/r/BCD", "6 letters"},
        {"https://perch.example/r/BCD234?udp=70000", "not a host name"},
        {"https://user@perch.example/r/BCD234", "not a host name"},
        {"ftp://perch.example/r/BCD234", "http://HOST/r/CODE"},
        {"https://perch.example/c/", "not a whole challenge"},
        {"https://perch.example/c/12x", "not a whole challenge"},
        {"flaprace://perch.example/c/0", "not a whole challenge"},
        {"flaprace://perch.example/c/99999999999999999999", "not a whole challenge"},
        {endless, "too long"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        Invite invite;
        Error error;
        assert_false(invite_parse(mistakes[i][0], &invite, &error));
        assert_contains(error.text, mistakes[i][1]);
    }
}

TEST(an_invite_leaves_out_only_the_default_port) {
    const RoomCode code = {"BCD234"};
    assert_string_equal(invite_format(&(InviteTarget){.server = {"perch.example", DEFAULT_PORT}}, code).text,
                        "flaprace://perch.example/BCD234");
    assert_string_equal(invite_format(&(InviteTarget){.server = {"perch.example", 5000}}, code).text,
                        "flaprace://perch.example:5000/BCD234");
}

TEST(an_ipv6_invite_reads_back) {
    for (uint32_t port = DEFAULT_PORT; port <= DEFAULT_PORT + 1; port++) {
        const Endpoint server = {"2001:db8::1", (uint16_t)port};
        const Invite invite = parse(invite_format(&(InviteTarget){.server = server}, (RoomCode){"BCD234"}).text);
        assert_true(invite.has_code && endpoint_equal(&invite.server, &server));
    }
    assert_string_equal(parse("[flaprace://[::1]]").server.host, "::1");
}

RUN_TESTS(CASE(a_code_reads_the_same_however_it_is_typed), CASE(a_link_reads_the_same_however_it_is_pasted),
          CASE(a_web_link_reads_the_same_however_it_is_pasted),
          CASE(a_challenges_link_reads_the_same_however_it_is_pasted),
          CASE(an_invite_leads_both_a_browser_and_the_desktop_game_to_the_server), CASE(a_link_may_name_only_a_server),
          CASE(a_bad_invite_is_refused_with_its_cause), CASE(an_invite_leaves_out_only_the_default_port),
          CASE(an_ipv6_invite_reads_back))
