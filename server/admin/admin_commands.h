/* What each admin command does. They run on the admin's thread, and borrow the lobby only for moments. */
#pragma once

#include "server/admin/admin.h"
#include "server/web/health.h"

typedef struct {
    char *text;
    size_t size;
    size_t capacity;
} Answer;

typedef struct {
    AdminDef def;
    DataFolder data;
    Micros started_at;
    HealthMonitor health;
    bool draining;
    Config reloaded;             /* as it was last read, once it has been read again */
    uint64_t moderation_changes; /* the store's count, as of the list that is in force */
    uint32_t ticket;             /* of its latest request to the store */
    const char *const *words;    /* after the command's name */
    size_t word_count;
    Answer answer;
} AdminCall;

/* `words` begins with the command's name. */
ExitCode admin_carry_out(AdminCall *call, const char *const *words, size_t count);

/* It must be asked several times a second, to see whether saves are moving. */
bool admin_check_health(AdminCall *call, Error *causes);

void admin_say(AdminCall *call, const char *format, ...) PRINTF_LIKE(2, 3);

/* The words from `first` on, as one printable text. False if that does not fit. */
bool admin_join_words(const AdminCall *call, size_t first, char *out, size_t capacity, Error *error);

/* reload.c */
bool reload_settings(AdminCall *call, Error *error);

/* moderation.c. The first is for several times a second: it enforces changes that the store made late. */
void moderation_follow_store(AdminCall *call);
bool moderation_kick(AdminCall *call, Error *error);
bool moderation_ban(AdminCall *call, Error *error);
bool moderation_unban(AdminCall *call, Error *error);
bool moderation_list(AdminCall *call, Error *error);
bool moderation_rename(AdminCall *call, Error *error);
bool moderation_known_only(AdminCall *call, Error *error);
bool moderation_allow(AdminCall *call, Error *error);
bool moderation_remove_run(AdminCall *call, Error *error);
bool moderation_remove_player(AdminCall *call, Error *error);
