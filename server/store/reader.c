#include "server/store/reader.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "server/store/moderation/details.h"
#include "server/store/moderation/export.h"
#include "server/store/moderation/reports.h"
#include "server/store/queries/activity.h"
#include "server/store/queries/pages.h"
#include "server/store/queries/profiles.h"
#include "server/store/queries/search.h"
#include "server/store/replier.h"
#include "server/store/tables/challenges.h"
#include "server/store/tables/moderation.h"
#include "server/store/tables/players.h"
#include "server/store/tables/runs.h"
#include "server/store/tables/seasons.h"

enum {
    QUERIES_PER_STEP = 32,
};

struct Reader {
    Queue *queries;
    RecentAddresses *addresses;
    Log *log;
    Replier *replier;
    bool failing; /* so that an outage is one line in the log */
};

Reader *reader_create(Queue *queries, RecentAddresses *addresses, Log *log) {
    Reader *reader = memory_new(1, sizeof *reader);
    *reader = (Reader){.queries = queries, .addresses = addresses, .log = log, .replier = replier_create(log)};
    return reader;
}

void reader_destroy(Reader *reader) {
    replier_destroy(reader->replier);
    free(reader);
}

static void read_board(Database *database, const StoreRequest *request, StoreReply *reply) {
    reply->board = (Board){.query = request->board.query};
    reply->failed = !pages_query_is_valid(&request->board.query);
    if (!reply->failed) {
        reply->board =
            pages_read(database, &request->board.query, &request->player, request->board.now, &request->board.start);
    }
}

static void read_replay(Database *database, const StoreRequest *request, StoreReply *reply) {
    reply->missing = !runs_read_replay(database, request->run_id, &reply->replay);
}

static void read_profile(Database *database, const StoreRequest *request, StoreReply *reply) {
    reply->missing =
        !profiles_read(database, request->profile.player, &request->player, request->profile.now, &reply->profile);
}

static void read_moderation(Database *database, const StoreRequest *request, StoreReply *reply) {
    (void)request;
    reply->moderation = moderation_read(database);
}

static void find_players(Database *database, const StoreRequest *request, StoreReply *reply) {
    reply->found.count = players_find_keys(database, request->ids, reply->found.keys, COUNT_OF(reply->found.keys));
}

static void read_activity(Database *database, const StoreRequest *request, StoreReply *reply) {
    reply->activity = activity_read(database, request->player_id);
}

static void search(Database *database, const StoreRequest *request, StoreReply *reply) {
    reply->search = search_players(database, &request->search);
}

static void read_challenge(Database *database, const StoreRequest *request, StoreReply *reply) {
    reply->missing = !challenges_read(database, request->run_id, &request->player, &reply->challenge);
}

static void read_own_challenges(Database *database, const StoreRequest *request, StoreReply *reply) {
    reply->own_challenges = challenges_list(database, &request->player);
}

static void find_challengers(Database *database, const StoreRequest *request, StoreReply *reply) {
    (void)request;
    reply->challengers = challenges_find_untold(database);
}

static void read_seasons(Database *database, const StoreRequest *request, StoreReply *reply) {
    reply->seasons = seasons_list(database, players_find_by_id(database, request->player_id));
}

static void list_reports(Database *database, const StoreRequest *request, StoreReply *reply) {
    reply->reports = reports_list(database, request->player_id);
}

static void (*const QUERIES[REQUEST_KIND_COUNT])(Database *, const StoreRequest *, StoreReply *) = {
    [REQUEST_BOARD] = read_board,
    [REQUEST_REPLAY] = read_replay,
    [REQUEST_PROFILE] = read_profile,
    [REQUEST_MODERATION] = read_moderation,
    [REQUEST_FIND_PLAYERS] = find_players,
    [REQUEST_SEARCH] = search,
    [REQUEST_ACTIVITY] = read_activity,
    [REQUEST_CHALLENGE] = read_challenge,
    [REQUEST_OWN_CHALLENGES] = read_own_challenges,
    [REQUEST_CHALLENGERS] = find_challengers,
    [REQUEST_SEASONS] = read_seasons,
    [REQUEST_REPORTS] = list_reports,
};

/* The queries that need more than the database. False for any other. */
static bool answer_with_addresses(const Reader *reader, Database *database, const StoreRequest *request,
                                  StoreReply *reply) {
    const PlayerId player = key_player_id(&request->player);
    if (request->kind == REQUEST_DETAILS) {
        reply->details = details_read(database, &request->player, request->latest_runs);
        reply->details.addresses = recent_addresses_of(reader->addresses, player);
    } else if (request->kind == REQUEST_EXPORT) {
        const PlayerAddresses addresses = recent_addresses_of(reader->addresses, player);
        reply->export = export_read(database, &request->player, request->run_id, &addresses);
    } else {
        return false;
    }
    return true;
}

static StoreReply answer(Reader *reader, Database *database, const StoreRequest *request) {
    if ((uint32_t)request->kind >= REQUEST_KIND_COUNT || request->kind < REQUEST_BOARD) {
        store_request_free(request);
        return replier_refusal();
    }
    StoreReply reply = {.kind = request->kind};
    if (request->kind == REQUEST_NOTE_ADDRESS) {
        recent_addresses_note(reader->addresses, key_player_id(&request->player), request->address);
        return reply;
    }
    database_begin(database, ACCESS_READ);
    if (!answer_with_addresses(reader, database, request, &reply)) {
        QUERIES[request->kind](database, request, &reply);
    }
    Error cause;
    const bool read = database_end(database, &cause);
    if (!read && !reader->failing) {
        log_warning(reader->log, "Cannot read the leaderboards: %s.", cause.text);
    }
    reader->failing = !read;
    if (!read) {
        reply.failed = true;
        reply.missing = false;
    }
    if (!read && reply.kind == REQUEST_REPLAY) {
        store_reply_free(&reply);
        reply.replay = (StoredReplay){.run = request->run_id};
    }
    return reply;
}

Progress reader_step(Reader *reader, Database *database) {
    const bool delivered = replier_flush(reader->replier);
    size_t answered = 0;
    StoreRequest request;
    for (; answered < QUERIES_PER_STEP && queue_pop(reader->queries, &request); answered++) {
        replier_send(reader->replier, &request, answer(reader, database, &request));
    }
    if (answered > 0) {
        return PROGRESS_MADE;
    }
    return delivered ? PROGRESS_IDLE : PROGRESS_HOLDING;
}
