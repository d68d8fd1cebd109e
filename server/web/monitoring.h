/* What an operator's tools read: /healthz and /metrics. Neither asks the store anything, so both answer when it
 * cannot. */
#pragma once

#include "server/web/request.h"

bool monitoring_health(const Request *request, Response *response);

/* In Prometheus's text format. */
bool monitoring_metrics(const Request *request, Response *response);
