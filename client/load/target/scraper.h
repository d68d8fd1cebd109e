/* Reads the servers' /metrics once a second, on a thread of its own, so that a silent server holds up nothing else. */
#pragma once

#include "client/load/measure/server_metrics.h"
#include "client/load/plan/servers.h"

typedef struct Scraper Scraper;

/* The list may be empty, and holds IP addresses. Fails unless each server answers a first time. */
Scraper *scraper_start(const Servers *servers, Error *error);

/* Reads them a last time, and frees the scraper. */
ServerMetrics scraper_finish(Scraper *scraper);
