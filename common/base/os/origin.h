/* A web site's origin: the scheme, host and port that its addresses begin with, as in https://race.example.org. */
#pragma once

#include "common/base/os/address.h"

typedef struct {
    bool secure;       /* https */
    Endpoint endpoint; /* its host is empty for no origin at all */
} Origin;

typedef struct {
    char text[sizeof "https://" + sizeof(AddressText)];
} OriginText;

/* Reads http://HOST[:PORT] or https://HOST[:PORT], in any letter case, with or without a last slash. */
bool origin_parse(const char *text, Origin *origin, Error *error);
/* With no last slash. */
OriginText origin_format(const Origin *origin);
/* Whether its port is the one that its scheme implies, and so is not written. */
bool origin_has_usual_port(const Origin *origin);
