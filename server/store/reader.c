#include "server/store/reader.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "server/store/cards.h"
#include "server/store/outbox.h"
#include "server/store/pages.h"
#include "server/store/runs.h"

enum {
    QUERIES_PER_STEP = 32,
};

struct Reader {
    Database *database;
    Queue *queries;
    Log *log;
    Outbox *outbox;
    bool failing; /* so that an outage is one line in the log */
};

Reader *reader_create(Database *database, Queue *queries, Log *log) {
    Reader *reader = memory_new(1, sizeof *reader);
    *reader = (Reader){.database = database, .queries = queries, .log = log, .outbox = outbox_create(log)};
    return reader;
}

void reader_destroy(Reader *reader) {
    outbox_destroy(reader->outbox);
    free(reader);
}

static void read_board(Database *database, const StoreRequest *request, StoreReply *reply) {
    reply->board = (Board){.query = request->board.query};
    reply->failed = !pages_query_is_valid(&request->board.query);
    if (!reply->failed) {
        reply->board = pages_read(database, &request->board.query, &request->player, request->board.now,
                                  (int64_t)request->board.after_run);
    }
}

static void read_replay(Database *database, const StoreRequest *request, StoreReply *reply) {
    reply->missing = !runs_read_replay(database, request->run_id, &reply->replay);
}

static void read_card(Database *database, const StoreRequest *request, StoreReply *reply) {
    reply->missing = !cards_read(database, request->card.player, request->card.now, &reply->card);
}

static void (*const QUERIES[REQUEST_KIND_COUNT])(Database *, const StoreRequest *, StoreReply *) = {
    [REQUEST_BOARD] = read_board,
    [REQUEST_REPLAY] = read_replay,
    [REQUEST_CARD] = read_card,
};

static StoreReply answer(Reader *reader, const StoreRequest *request) {
    if ((uint32_t)request->kind >= REQUEST_KIND_COUNT || QUERIES[request->kind] == NULL) {
        store_request_free(request);
        return outbox_refusal();
    }
    StoreReply reply = {.kind = request->kind};
    database_begin(reader->database, ACCESS_READ);
    QUERIES[request->kind](reader->database, request, &reply);
    Error cause;
    const bool read = database_end(reader->database, &cause);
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

Progress reader_step(Reader *reader) {
    const bool delivered = outbox_flush(reader->outbox);
    size_t answered = 0;
    StoreRequest request;
    for (; answered < QUERIES_PER_STEP && queue_pop(reader->queries, &request); answered++) {
        outbox_send(reader->outbox, &request, answer(reader, &request));
    }
    if (answered > 0) {
        return PROGRESS_MADE;
    }
    return delivered ? PROGRESS_IDLE : PROGRESS_HOLDING;
}
