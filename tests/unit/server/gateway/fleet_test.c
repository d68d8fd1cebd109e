/* Which other sites a fleet's page may reach, and which may reach a node. */
#include <stdlib.h>

#include "common/base/memory.h"
#include "server/gateway/site.h"
#include "tests/support/test.h"

static NodeOrigins nodes;
static const GameSite SITE = {.page.index = "page", .server_name = "", .public_host = "race.example", .nodes = &nodes};

static void set_nodes(const char *const *texts, uint32_t count) {
    BaseUrl urls[8];
    for (uint32_t i = 0; i < count; i++) {
        REQUIRE(base_url_parse(texts[i], &urls[i], &(Error){""}));
    }
    node_origins_set(&nodes, urls, count);
}

static void assert_policy(const char *host, bool secure, const char *sources) {
    Response response = {.status = HTTP_OK};
    assert_true(site_answer(&SITE, &(SiteRequest){.path = "/", .secure = secure, .host = host}, &response));
    assert_contains(response.headers[0].value, sources);
    assert_contains(response.headers[0].value, "frame-ancestors 'none'");
    free(response.body);
}

static bool admits(const char *host, const char *page) {
    const SiteRequest request = {"/ws/0", false, host, page, "websocket", "13", "dGhlIHNhbXBsZSBub25jZQ=="};
    return site_answer(&SITE, &request, &(Response){0});
}

TEST(a_node_url_is_taken_as_people_type_it) {
    BaseUrl url;
    Error error;
    assert_true(base_url_parse(" HTTPS://Race.Example:443/n/2// ", &url, &error));
    assert_string_equal(origin_format(&url.origin).text, "https://race.example");
    assert_string_equal(url.path, "/n/2");
    assert_true(base_url_parse("http://[2001:db8::1]:4757/", &url, &error));
    assert_string_equal(url.path, "");
    assert_false(base_url_parse("https://race.example/n/2?x=1", &url, &error));
    assert_contains(error.text, "The path of");
    assert_false(base_url_parse("race.example/n/2", &url, &error));
    assert_contains(error.text, "is not a web address");
}

TEST(the_policy_names_each_other_nodes_origin_once_and_nothing_more) {
    set_nodes((const char *[]){"https://race.example/n/1", "https://race.example/n/2"}, 2);
    assert_policy("race.example", true, "connect-src 'self' wss://race.example;");
    set_nodes((const char *[]){"http://a.example:4757", "http://b.example:4757/x", "http://b.example:4757/y",
                               "http://[2001:db8::1]:5000"},
              4);
    assert_policy("a.example:4757", false, "connect-src 'self' ws://a.example:4757 ws://b.example:4757 ws://*:5000;");
    node_origins_set(&nodes, &(BaseUrl){.origin.endpoint.port = 4760}, 1);
    assert_policy("attic:4757", false, "connect-src 'self' ws://attic:4757 ws://attic:4760;");
}

TEST(more_origins_than_a_header_holds_leave_the_rest_of_the_policy_whole) {
    BaseUrl *urls = memory_new(MAX_FLEET_NODES, sizeof *urls);
    for (uint32_t i = 0; i < MAX_FLEET_NODES; i++) {
        urls[i].origin.endpoint = (Endpoint){"node.example", (uint16_t)(5000 + i)};
    }
    node_origins_set(&nodes, urls, MAX_FLEET_NODES);
    free(urls);
    assert_policy("race.example", false, "connect-src 'self' ws://race.example ws: wss:;");
}

TEST(only_the_fleets_own_pages_may_open_a_websocket_even_from_a_node_that_has_gone) {
    set_nodes((const char *[]){"http://gone.example:4757", "http://b.example:4757"}, 2);
    set_nodes((const char *[]){"http://b.example:4757"}, 1);
    assert_true(admits("b.example:4757", "http://gone.example:4757"));
    assert_true(admits("b.example:4757", "http://race.example:4757"));
    assert_true(admits("127.0.0.1:4760", "http://localhost:4757"));
    assert_false(admits("b.example:4757", "http://localhost:4757"));
    assert_false(admits("b.example:4757", "http://elsewhere.example"));
}

RUN_TESTS(cmocka_unit_test(a_node_url_is_taken_as_people_type_it),
          cmocka_unit_test(the_policy_names_each_other_nodes_origin_once_and_nothing_more),
          cmocka_unit_test(more_origins_than_a_header_holds_leave_the_rest_of_the_policy_whole),
          cmocka_unit_test(only_the_fleets_own_pages_may_open_a_websocket_even_from_a_node_that_has_gone))
