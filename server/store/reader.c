#include "server/store/reader.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "server/store/outbox.h"
#include "server/store/pages.h"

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

static bool read_board(Reader *reader, const StoreRequest *request, Board *board) {
    database_begin(reader->database, ACCESS_READ);
    *board = pages_read(reader->database, &request->board.query, &request->player, request->board.now);
    Error cause;
    const bool read = database_end(reader->database, &cause);
    if (!read && !reader->failing) {
        log_warning(reader->log, "Cannot read the leaderboards: %s.", cause.text);
    }
    reader->failing = !read;
    return read;
}

static StoreReply answer(Reader *reader, const StoreRequest *request) {
    if (request->kind != REQUEST_BOARD) {
        return (StoreReply){.failed = true};
    }
    Board board;
    if (!pages_query_is_valid(&request->board.query) || !read_board(reader, request, &board)) {
        return (StoreReply){.failed = true, .board = {.query = request->board.query}};
    }
    return (StoreReply){.board = board};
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
