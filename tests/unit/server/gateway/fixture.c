#include "tests/unit/server/gateway/fixture.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

Path page_write(Bench *bench, const char *name, const char *text) {
    const Path folder = bench_path(bench, "page");
    Path path;
    Error error;
    REQUIRE(folder_create(folder.text, &error) && path_join(&path, folder.text, name, &error) &&
            file_write(path.text, text, strlen(text), FILE_PUBLIC, &error));
    return folder;
}

int fixture_set_up(void **state) {
    Fixture *fixture = memory_new(1, sizeof *fixture);
    *state = fixture;
    REQUIRE(bench_set_up(&fixture->bench) == 0);
    page_write(fixture->bench, "index.html", PAGE_INDEX);
    page_write(fixture->bench, "game.js", "fly()");
    fixture->udp = network_udp_batched();
    fixture->data = bench_path(fixture->bench, "server");
    fixture->settings = server_default_settings();
    fixture->settings.bind_ip = IP_LOOPBACK;
    fixture->settings.port = 0;
    fixture->settings.play_http = (HttpSetting){.choice = HTTP_AT_ADDRESS, .has_port = true};
    fixture->settings.data_dir = fixture->data.text;
    return 0;
}

static void stop(Fixture *fixture) {
    while (fixture->play_count > 0) {
        play_destroy(fixture->plays[--fixture->play_count]);
    }
    if (fixture->server != NULL) {
        server_destroy(fixture->server);
        gateway_destroy(fixture->gateway);
    }
}

int fixture_tear_down(void **state) {
    Fixture *fixture = *state;
    stop(fixture);
    browser_close(&fixture->browser);
    bench_tear_down(&fixture->bench);
    free(fixture);
    return 0;
}

void fixture_start(Fixture *fixture) {
    stop(fixture);
    Error error;
    Gateway *gateway = fixture->gateway = gateway_create(&fixture->settings, &fixture->udp, NULL);
    fixture->server = server_create(&(ServerDef){.settings = fixture->settings,
                                                 .network = gateway_network(gateway),
                                                 .entropy = entropy_from_seed(1),
                                                 .threadless = true},
                                    &error);
    REQUIRE(fixture->server != NULL);
    gateway_read_page(gateway, bench_path(fixture->bench, "page").text, &error);
    REQUIRE(gateway_start(gateway, gateway_files_wanted(gateway), &error));
    server_set_page(fixture->server, gateway_page_address(gateway));
    fixture->stats = gateway_stats(gateway);
    fixture->browser.port = gateway_address(gateway).port;
}

void fixture_turn(Fixture *fixture, Micros skip) {
    clock_sleep_until(clock_now() + MILLISECONDS(1) / 4);
    fixture->skipped += skip;
    const Micros now = clock_now() + fixture->skipped;
    server_update(fixture->server, now, clock_unix_seconds());
    for (size_t i = 0; i < fixture->play_count; i++) {
        play_update(fixture->plays[i], now);
        for (PlayEvent event; play_next_event(fixture->plays[i], &event);) {
        }
    }
}

Play *fixture_play(Fixture *fixture, const char *headers, const char *password) {
    const size_t index = fixture->play_count++;
    REQUIRE(index < COUNT_OF(fixture->plays));
    Entropy entropy = entropy_from_seed(100 + index);
    GatewayClient *client = &fixture->clients[index];
    *client = gateway_client_new(fixture->browser.port, entropy_split(&entropy));
    client->headers = headers;
    PlayDef def = {
        .network = headers != NULL ? &client->network : &fixture->udp,
        .server = endpoint_of(headers != NULL ? gateway_address(fixture->gateway) : server_address(fixture->server)),
        .identity = keys_generate(&entropy),
        .password = password,
        .automatic = true,
        .skill = 10,
        .hasty = true};
    def.entropy = entropy;
    text_format(def.avatar.name, sizeof def.avatar.name, "Bird %zu", index);
    return fixture->plays[index] = play_create(&def, clock_now() + fixture->skipped);
}
