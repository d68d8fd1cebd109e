/* The settings that make a server part of a fleet. */
#pragma once

#include "common/base/error.h"

enum {
    NODE_NAME_CAPACITY = 64,
    MAX_NATS_URLS = 8,
    NATS_URL_CAPACITY = 512,
};

typedef enum {
    ROLE_WHOLE, /* rooms and store in one process, with no broker */
    ROLE_RECORDS,
    ROLE_GAME,
} ServerRole;

typedef struct {
    char each[MAX_NATS_URLS][NATS_URL_CAPACITY]; /* they may hold passwords */
    size_t count;
    bool tls; /* one of them begins with tls:// */
} NatsUrls;

/* The paths are empty if they were not given. */
typedef struct {
    NatsUrls urls;
    const char *credentials;
    const char *ca;
    const char *cert;
    const char *key;
} NatsSettings;

/* Letters, digits, dots, dashes and underscores. */
bool node_name_is_valid(const char *name);

/* For OPTION_CUSTOM: into a name of NODE_NAME_CAPACITY, and into NatsUrls. */
bool option_parse_node_name(const char *text, void *field, Error *error);
bool option_parse_nats_urls(const char *text, void *field, Error *error);

bool nats_settings_agree(const NatsSettings *nats, ServerRole role, Error *error);
