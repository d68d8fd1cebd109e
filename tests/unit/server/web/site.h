/* The real web side on loopback, over a store in a temporary folder. Its calendar stands at noon on MONDAY. */
#pragma once

#include "server/web/web.h"
#include "tests/unit/server/store/fixture.h"
#include "tests/unit/server/web/browser.h"

typedef struct {
    Fixture store;
    Web *web;
    Browser browser;
} Site;

/* Limits that no slow machine trips by accident. */
WebLimits patient_limits(void);

Site *site_open_with(StoreState state, WebLimits limits);
Site *site_open(void);
void site_close(Site *site);

/* Until the next site opens. */
void site_set_time(int64_t unix_seconds);

/* Player N has the Nth name, and is ranked N + 1. */
extern const char *const AWKWARD_NAMES[];
extern const uint32_t AWKWARD_NAME_COUNT;
void site_save_awkward_names(Site *site);
