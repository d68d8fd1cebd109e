/* One admin command as it is being carried out: what it may use, its words, and its answer so far. Commands run on the
 * admin's thread, and borrow the shards only for moments. */
#pragma once

#include "server/admin/answer.h"
#include "server/config.h"
#include "server/fleet/console/console.h"
#include "server/server.h"
#include "server/store/data_folder.h"
#include "server/web/health.h"

typedef struct {
    Server *server;
    Console *console;     /* NULL unless it is part of a fleet */
    const Config *config; /* as the server was started */
    const ConfigSources *sources;
    Log *log;
} AdminDef;

typedef struct {
    bool on;
    bool over;       /* so the server is exiting */
    Micros deadline; /* 0 for none */
    Micros raced_at; /* when a race was last seen to be on */
} Drain;

typedef struct {
    AdminDef def;
    DataFolder data;
    Micros started_at;
    HealthMonitor health;
    Drain drain;
    Config reloaded;             /* as it was last read, once it has been read again */
    uint64_t moderation_changes; /* the store's count, as of the list that is in force */
    uint32_t put_out;            /* the players whom that list put out */
    uint32_t ticket;             /* of its latest request to the store */
    const char *const *words;    /* after the command's name */
    size_t word_count;
    bool relayed;      /* to this game node, by the records service */
    cJSON *unanswered; /* the names of the nodes that this call has missed; NULL until it asks any */
    Answer answer;
} AdminCall;

static inline ServerRole admin_role(const AdminCall *call) {
    return (ServerRole)call->def.config->settings.role;
}

/* A sentence of the answer. server/admin/answer.h has the rest: fields, tables, and data for --json. */
#define admin_say(call, ...) answer_say(&(call)->answer, __VA_ARGS__)

/* The words from `first` on, as one printable text. False if that does not fit. */
bool admin_join_words(const AdminCall *call, size_t first, char *out, size_t capacity, Error *error);

/* The first word, as the number of a run or another `thing`. */
bool admin_read_number(const AdminCall *call, const char *thing, uint64_t *number, Error *error);

/* Waits a few seconds for the reply, which the caller frees. A change that outlasts them stays queued. */
bool admin_ask_store(AdminCall *call, StoreRequest request, StoreReply *reply, Error *error);
