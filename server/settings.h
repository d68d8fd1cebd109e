/* Everything that an operator can set. */
#pragma once

#include "common/base/config/options.h"
#include "common/base/os/origin.h"
#include "server/fleet_settings.h"
#include "server/players/settings.h"

enum {
    DEFAULT_HTTP_PORT = 4758,
};

/* Where to serve HTTP. */
typedef struct {
    enum {
        HTTP_BY_DEFAULT,
        HTTP_AT_ADDRESS,
        HTTP_OFF
    } choice;
    Address address;
    bool has_ip; /* whether each half of the address was given */
    bool has_port;
} HttpSetting;

typedef enum {
    LOG_FORMAT_TEXT,
    LOG_FORMAT_JSON,
} LogFormat;

typedef enum {
    SEASONS_MANUAL,
    SEASONS_WEEKLY,
    SEASONS_MONTHLY,
    SEASONS_QUARTERLY,
    SEASONS_YEARLY,
} SeasonSchedule;

typedef struct {
    const char *config;
    Ip bind_ip;
    uint32_t port;    /* 0 takes any free one */
    uint32_t workers; /* each has a port of its own, from `port` up */
    HttpSetting http;
    HttpSetting public_http;  /* off by default */
    HttpSetting play_http;    /* by default at the game's own address and port number */
    const char *page;         /* the browser client's folder; empty for the one that was installed */
    Origin public_url;        /* its host is empty if none was given */
    IpRanges trusted_proxies; /* besides loopback */
    const char *data_dir;
    uint32_t keep_days;     /* 0 is for ever */
    uint32_t seasons;       /* a SeasonSchedule */
    int64_t backup_seconds; /* between two; 0 is never */
    uint32_t backup_keep;
    const char *backup_dir;             /* empty for "backups" in the data folder */
    const char *blocked_words_file;     /* may be empty */
    Endpoint public_address;            /* its host is empty if none was given, and its port 0 if it is `port` */
    uint32_t log_level;                 /* a LogLevel */
    uint32_t log_format;                /* a LogFormat */
    const char *key_file;               /* empty for server.key in the data folder */
    uint32_t role;                      /* a ServerRole */
    char node_name[NODE_NAME_CAPACITY]; /* empty for the one in the data folder */
    Endpoint node_address;              /* as `public_address`, for this one node */
    BaseUrl node_url;                   /* its host is empty if none was given */
    NatsSettings nats;
    GameSettings game;
} ServerSettings;

/* The one table of settings, with their defaults and bounds. */
extern const Option SERVER_OPTIONS[];
extern const size_t SERVER_OPTION_COUNT;

ServerSettings server_default_settings(void);

/* Checks the bounds that one setting puts on another. */
bool server_settings_agree(const ServerSettings *settings, Error *error);
