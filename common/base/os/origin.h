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

/* What the addresses of a site begin with, where a proxy may have put it under a path: https://race.example.org/n/2. */
typedef struct {
    Origin origin;
    char path[64]; /* empty, or from a slash and with no last one */
} BaseUrl;

/* Reads http://HOST[:PORT] or https://HOST[:PORT], in any letter case, with or without a last slash. */
bool origin_parse(const char *text, Origin *origin, Error *error);
/* With no last slash. */
OriginText origin_format(const Origin *origin);
/* Whether its port is the one that its scheme implies, and so is not written. */
bool origin_has_usual_port(const Origin *origin);

/* Reads an origin and any path after it, of letters, digits and the marks - . _ ~ and /. */
bool base_url_parse(const char *text, BaseUrl *url, Error *error);
/* Whether a path that came from elsewhere is one that base_url_parse() could have given. */
bool base_url_path_is_plain(const char *path);
