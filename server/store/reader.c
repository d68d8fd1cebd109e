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

static void run_query(const Reader *reader, Database *database, const StoreRequest *request, StoreReply *reply) {
    const PublicKey *asker = &request->player;
    switch (request->kind) {
    case REQUEST_BOARD:
        reply->failed = !pages_query_is_valid(&request->board.query);
        reply->board = reply->failed ? (Board){.query = request->board.query}
                                     : pages_read(database, &request->board.query, asker, request->board.now,
                                                  &request->board.start);
        break;
    case REQUEST_REPLAY:
        reply->missing = !runs_read_replay(database, request->run_id, &reply->replay);
        break;
    case REQUEST_PROFILE:
        reply->missing =
            !profiles_read(database, request->profile.player, asker, request->profile.now, &reply->profile);
        break;
    case REQUEST_MODERATION:
        reply->moderation = moderation_read(database);
        break;
    case REQUEST_FIND_PLAYERS:
        reply->found.count = players_find_keys(database, request->ids, reply->found.keys, COUNT_OF(reply->found.keys));
        break;
    case REQUEST_SEARCH:
        reply->search = search_players(database, &request->search);
        break;
    case REQUEST_ACTIVITY:
        reply->activity = activity_read(database, request->player_id);
        break;
    case REQUEST_CHALLENGE:
        reply->missing = !challenges_read(database, request->run_id, asker, &reply->challenge);
        break;
    case REQUEST_OWN_CHALLENGES:
        reply->own_challenges = challenges_list(database, asker);
        break;
    case REQUEST_CHALLENGERS:
        reply->challengers = challenges_find_untold(database);
        break;
    case REQUEST_SEASONS:
        reply->seasons = seasons_list(database, players_find_by_id(database, request->player_id));
        break;
    case REQUEST_REPORTS:
        reply->reports = reports_list(database, request->player_id);
        break;
    case REQUEST_DETAILS:
        reply->details = details_read(database, asker, request->latest_runs, reader->addresses);
        break;
    case REQUEST_EXPORT:
        reply->export = export_read(database, asker, request->run_id, reader->addresses);
        break;
    default:
        reply->failed = true;
    }
}

static StoreReply answer(Reader *reader, Database *database, const StoreRequest *request) {
    if (!request_is_query(request->kind)) {
        store_request_free(request);
        return replier_refusal();
    }
    StoreReply reply = {.kind = request->kind};
    if (request->kind == REQUEST_NOTE_ADDRESS) {
        recent_addresses_note(reader->addresses, key_player_id(&request->player), request->address);
        return reply;
    }
    database_begin(database, ACCESS_READ);
    run_query(reader, database, request, &reply);
    Error cause;
    const bool read = database_end(database, &cause);
    if (!read && !reader->failing) {
        log_warning(reader->log, "Cannot read the leaderboards: %s.", cause.text);
    }
    reader->failing = !read;
    reply.failed = reply.failed || !read;
    reply.missing = reply.missing && read;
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
