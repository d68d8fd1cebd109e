/* What an operator's tools read: /healthz, /readyz and /metrics. None asks the store anything, so all answer when it
 * cannot. */
#pragma once

#include "server/web/request.h"

bool monitoring_health(const Request *request, Response *response);

/* Whether to send new players here: as health, but it also fails during a drain, and until it has joined its fleet. */
bool monitoring_readiness(const Request *request, Response *response);

/* In Prometheus's text format. */
bool monitoring_metrics(const Request *request, Response *response);
