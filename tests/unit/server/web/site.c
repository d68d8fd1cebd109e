#include "tests/unit/server/web/site.h"

#include "common/base/memory.h"

const char *const AWKWARD_NAMES[] = {
    "<script>a()</script>", "</title><hr>", "\"><img onerror=a()>", "'; DROP TABLE runs", "&amp; %s %n \\", "שלום 12",
};
const uint32_t AWKWARD_NAME_COUNT = COUNT_OF(AWKWARD_NAMES);

static _Atomic int64_t calendar;

static int64_t read_calendar(void) {
    return calendar;
}

void site_set_time(int64_t unix_seconds) {
    calendar = unix_seconds;
}

WebLimits patient_limits(void) {
    WebLimits limits = web_default_limits(1024);
    limits.http.request_time = SECONDS(600);
    limits.store_time = SECONDS(600);
    return limits;
}

Site *site_open_with(StoreState state, WebLimits limits) {
    Site *site = memory_new(1, sizeof *site);
    site->store = fixture_create(state);
    site_set_time(MONDAY + DAY / 2);
    Error error;
    site->web = web_start(&(WebDef){.address = {IP_LOOPBACK, 0},
                                    .server_name = "<u>Roost</u>",
                                    .store = store_queues(site->store.store),
                                    .limits = limits,
                                    .unix_seconds = read_calendar},
                          &error);
    REQUIRE(site->web != NULL);
    /* There is no tick loop here. A report from the future never goes stale. */
    web_publish(site->web, &(ShardStats){0}, clock_now() + SECONDS(3600));
    site->browser.port = web_address(site->web).port;
    return site;
}

Site *site_open(void) {
    return site_open_with(STORE_THREADED, patient_limits());
}

void site_close(Site *site) {
    browser_close(&site->browser);
    web_stop(site->web);
    fixture_destroy(&site->store);
    web_destroy(site->web);
    free(site);
}

void site_save_awkward_names(Site *site) {
    for (uint32_t i = 0; i < AWKWARD_NAME_COUNT; i++) {
        StoreRequest run = run_by(&site->store, i, 100 - (int32_t)i);
        Error error;
        REQUIRE(name_normalise(AWKWARD_NAMES[i], run.run.name, &error));
        save(&site->store, run);
    }
}
