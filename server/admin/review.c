#include "server/admin/review.h"

#include "common/base/memory.h"
#include "common/sim/mode.h"
#include "server/store/fairness/signs.h"

enum {
    TOP_ROWS = 5, /* of each board */
    DAILY_DAYS = 7,
    MOST_RUNS = MODE_COUNT * RULES_COUNT * (PERIOD_COUNT + DAILY_DAYS) * TOP_ROWS,
};

typedef struct {
    BoardQuery board; /* on which it ranks highest */
    BoardRow row;
    Signs signs;
    bool reviewed;
} TopRun;

typedef struct {
    size_t count;
    TopRun runs[MOST_RUNS];
} TopRuns;

static void add_row(TopRuns *top, const BoardQuery *board, const BoardRow *row) {
    TopRun *run = top->runs;
    while (run < top->runs + top->count && run->row.run != row->run) {
        run++;
    }
    const bool is_new = run == top->runs + top->count;
    if (is_new || row->rank < run->row.rank) {
        *run = (TopRun){.board = *board, .row = *row};
    }
    top->count += is_new ? 1 : 0;
}

static bool add_boards(AdminCall *call, const Mode *mode, RulesId rules, TopRuns *top, Error *error) {
    for (uint32_t i = 0; i < (mode->daily ? DAILY_DAYS : PERIOD_COUNT); i++) {
        const BoardQuery query = {.mode = mode->id,
                                  .rules = rules,
                                  .period = mode->daily ? PERIOD_TODAY : (Period)i,
                                  .days_ago = mode->daily ? i : 0};
        const StoreRequest request = {.kind = REQUEST_BOARD, .board = {.query = query, .now = clock_unix_seconds()}};
        StoreReply reply;
        if (!admin_ask_store(call, request, &reply, error)) {
            return false;
        }
        for (uint32_t row = 0; row < reply.board.row_count && row < TOP_ROWS; row++) {
            add_row(top, &query, &reply.board.rows[row]);
        }
    }
    return true;
}

/* A run that has just been removed is left with no signs. */
static bool add_signs(AdminCall *call, TopRun *run, Error *error) {
    StoreReply reply;
    if (!admin_ask_store(call, (StoreRequest){.kind = REQUEST_REPLAY, .run_id = run->row.run}, &reply, error)) {
        return false;
    }
    run->reviewed = reply.replay.reviewed;
    signs_of_replay(reply.replay.bytes, reply.replay.size, &run->signs);
    store_reply_free(&reply);
    return true;
}

static bool gather(AdminCall *call, TopRuns *top, Error *error) {
    bool read = true;
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        for (RulesId rules = 0; read && rules < RULES_COUNT && !mode_get(mode)->solo; rules++) {
            read = add_boards(call, mode_get(mode), rules, top, error);
        }
    }
    for (size_t i = 0; read && i < top->count; i++) {
        read = add_signs(call, &top->runs[i], error);
    }
    return read;
}

static int compare_runs(const void *first, const void *second) {
    const TopRun *a = first;
    const TopRun *b = second;
    const int64_t heavier = (int64_t)signs_weight(&b->signs) - signs_weight(&a->signs);
    return heavier != 0 ? (heavier > 0) - (heavier < 0) : (a->row.run > b->row.run) - (a->row.run < b->row.run);
}

static void list_runs(Answer *answer, const TopRuns *top, bool with_reviewed) {
    static const Column COLUMNS[] = {
        {.heading = "run", .width = 7},
        {.heading = "mode", .width = 8},
        {.heading = "rules", .width = 7},
        {.heading = "board", .width = 6},
        {.heading = "rank", .width = 4},
        {.heading = "record", .width = 8},
        {.heading = "agreement", .width = 9, .unit = "%"},
        {.heading = "timing", .width = 6, .key = "timing_ms", .unit = " ms"},
        {.heading = "precision", .width = 9, .unit = "%"},
        {.heading = "presses", .width = 7},
        {.heading = "reviewed", .width = 8},
        {.key = "started_at"},
        {.heading = "tag", .width = 7},
        {.heading = "name"},
    };
    static const char *const BOARDS[PERIOD_COUNT] = {
        [PERIOD_ALL] = "all", [PERIOD_WEEK] = "week", [PERIOD_TODAY] = "day", [PERIOD_SEASON] = "season"};
    answer_table(answer, "runs", COLUMNS, COUNT_OF(COLUMNS));
    for (const TopRun *run = top->runs; run < top->runs + top->count; run++) {
        if (with_reviewed || !run->reviewed) {
            answer_row(answer,
                       (cJSON *[]){value_number((double)run->row.run), value_text(mode_get(run->board.mode)->name),
                                   value_text(rules_latest(run->board.rules)->name),
                                   value_text(BOARDS[run->board.period]), value_number(run->row.rank),
                                   value_text(record_format(run->row.record).text), value_number(run->signs.agreement),
                                   value_number(run->signs.timing_ms), value_number(run->signs.precision),
                                   value_number(run->signs.presses), value_bool(run->reviewed),
                                   value_time(run->row.started_at), value_text(player_tag(run->row.player).text),
                                   value_text(run->row.name)});
        }
    }
}

bool review_list(AdminCall *call, Error *error) {
    if (call->word_count > 0 && !text_same(call->words[0], "all")) {
        return FAIL(error, "Say \"review\", or \"review all\" to include the runs that you have looked at.");
    }
    TopRuns *top = memory_new(1, sizeof *top);
    const bool read = gather(call, top, error);
    if (read) {
        qsort(top->runs, top->count, sizeof top->runs[0], compare_runs);
        list_runs(&call->answer, top, call->word_count > 0);
        admin_say(call, "Signs prove nothing, and were checked only against bots. Watch a run before you act on it.\n");
    }
    free(top);
    return read;
}

bool review_mark(AdminCall *call, Error *error) {
    StoreRequest request = {.kind = REQUEST_MARK_REVIEWED};
    StoreReply reply;
    if (!admin_read_number(call, "run", &request.run_id, error) || !admin_ask_store(call, request, &reply, error)) {
        return false;
    }
    if (reply.missing) {
        return FAIL(error, "There is no run %llu.", (unsigned long long)request.run_id);
    }
    admin_say(call, "Run %llu is marked as looked at.\n", (unsigned long long)request.run_id);
    return true;
}
