/* The layouts of the messages about what is stored: receipts, boards, challenges, profiles and replays. */
#include "common/wire/fields.h"

void stream_look(Stream *stream, Look *look) {
    STREAM_BITS(stream, look->colour, 8);
    STREAM_BITS(stream, look->hat, 8);
    STREAM_BITS(stream, look->trail, 8);
}

static void stream_head_to_head(Stream *stream, HeadToHead *record) {
    STREAM_NUMBER(stream, record->wins, 2, MAX_HEAD_TO_HEAD);
    STREAM_NUMBER(stream, record->losses, 2, MAX_HEAD_TO_HEAD);
}

static void stream_awards(Stream *stream, Awards *awards) {
    STREAM_BITS(stream, awards->achievements, ACHIEVEMENT_COUNT);
    for (uint32_t mode = 0; mode < MODE_COUNT; mode++) {
        STREAM_ENUM(stream, awards->medals[mode], MEDAL_COUNT);
    }
    STREAM_COUNT(stream, awards->streak.last_day);
    STREAM_COUNT(stream, awards->streak.days);
}

void stream_progress(Stream *stream, PlayerProgress *progress) {
    RatingChange *change = &progress->change;
    stream_awards(stream, &progress->awards);
    STREAM_BITS(stream, change->race, 32);
    STREAM_COUNT(stream, change->before.points);
    STREAM_COUNT(stream, change->before.races);
    STREAM_COUNT(stream, change->after.points);
    STREAM_COUNT(stream, change->after.races);
}

void stream_board_query(Stream *stream, BoardQuery *query) {
    STREAM_ENUM(stream, query->mode, MODE_COUNT);
    STREAM_ENUM(stream, query->rules, RULES_COUNT);
    STREAM_ENUM(stream, query->period, PERIOD_COUNT);
    STREAM_ENUM(stream, query->scope, SCOPE_COUNT);
    STREAM_NUMBER(stream, query->days_ago, 0, BOARD_MAX_DAYS_AGO);
    STREAM_NUMBER(stream, query->season, 0, MAX_SEASONS);
}

static void stream_season(Stream *stream, Season *season) {
    STREAM_NUMBER(stream, season->number, 0, MAX_SEASONS);
    STREAM_TEXT(stream, season->name);
}

void stream_id(Stream *stream, uint64_t *id) {
    STREAM_BITS(stream, *id, 64);
}

void stream_replay_page(Stream *stream, ReplayPage *page) {
    STREAM_BITS(stream, page->run, 64);
    STREAM_BITS(stream, page->player, 64);
    STREAM_TEXT(stream, page->name);
    STREAM_NUMBER(stream, page->total, 10, REPLAY_MAX_SIZE);
    STREAM_NUMBER(stream, page->offset, 10, page->total);
    STREAM_NUMBER(stream, page->size, 10, min_i32(REPLAY_PAGE_SIZE, (int32_t)(page->total - page->offset)));
    stream_bytes(stream, page->bytes, page->size);
}

void stream_saved(Stream *stream, Receipt *receipt) {
    STREAM_BITS(stream, receipt->race, 32);
    STREAM_FLAG(stream, receipt->ranked);
    STREAM_FLAG(stream, receipt->copied);
    STREAM_FLAG(stream, receipt->personal_best);
    STREAM_COUNT(stream, receipt->best);
    STREAM_COUNT(stream, receipt->rank);
    STREAM_BITS(stream, receipt->run, 64);
}

static void stream_board_rows(Stream *stream, Board *board) {
    STREAM_COUNT(stream, board->players);
    STREAM_COUNT(stream, board->own_rank);
    STREAM_COUNT(stream, board->own_record);
    STREAM_NUMBER(stream, board->row_count, 0, BOARD_PAGE_ROWS);
    for (uint32_t i = 0; i < board->row_count; i++) {
        BoardRow *row = &board->rows[i];
        STREAM_COUNT(stream, row->rank);
        STREAM_COUNT(stream, row->record);
        STREAM_BITS(stream, row->player, 64);
        STREAM_BITS(stream, row->run, 64);
        STREAM_TEXT(stream, row->name);
    }
}

void stream_board(Stream *stream, Board *board) {
    stream_board_query(stream, &board->query);
    stream_board_rows(stream, board);
    for (uint32_t i = 0; i < board->row_count; i++) {
        stream_head_to_head(stream, &board->rows[i].head_to_head);
    }
    STREAM_NUMBER(stream, board->season_count, 0, MAX_SEASONS);
    stream_season(stream, &board->season);
    STREAM_COUNT(stream, board->own_rating.points);
    STREAM_COUNT(stream, board->own_rating.races);
}

void stream_challenge(Stream *stream, Challenge *challenge) {
    STREAM_BITS(stream, challenge->run, 64);
    STREAM_BITS(stream, challenge->player, 64);
    STREAM_TEXT(stream, challenge->name);
    stream_setup(stream, &challenge->setup);
    STREAM_COUNT(stream, challenge->record);
    stream_board_rows(stream, &challenge->board);
}

void stream_own_challenges(Stream *stream, ChallengeList *list) {
    STREAM_NUMBER(stream, list->count, 0, CHALLENGE_LIST_ROWS);
    for (ChallengeSummary *row = list->rows; row < list->rows + list->count; row++) {
        STREAM_BITS(stream, row->run, 64);
        STREAM_ENUM(stream, row->mode, MODE_COUNT);
        STREAM_ENUM(stream, row->rules, RULES_COUNT);
        STREAM_COUNT(stream, row->record);
        STREAM_COUNT(stream, row->players);
        STREAM_COUNT(stream, row->beaten_by);
        STREAM_TEXT(stream, row->rival);
        STREAM_COUNT(stream, row->rival_record);
        STREAM_FLAG(stream, row->is_news);
    }
}

static void stream_bests(Stream *stream, PlayerProfile *profile) {
    for (uint32_t mode = 0; mode < MODE_COUNT; mode++) {
        for (ProfileBest *best = profile->bests[mode]; best < profile->bests[mode] + RULES_COUNT; best++) {
            STREAM_COUNT(stream, best->rank);
            STREAM_COUNT(stream, best->record);
            STREAM_BITS(stream, best->run, 64);
        }
    }
}

void stream_profile(Stream *stream, PlayerProfile *profile) {
    STREAM_BITS(stream, profile->player, 64);
    STREAM_TEXT(stream, profile->name);
    STREAM_COUNT(stream, profile->rating);
    STREAM_COUNT(stream, profile->rating_doubt);
    STREAM_COUNT(stream, profile->rated_races);
    STREAM_COUNT(stream, profile->races);
    STREAM_COUNT(stream, profile->wins);
    stream_look(stream, &profile->look);
    stream_awards(stream, &profile->awards);
    stream_head_to_head(stream, &profile->head_to_head);
    stream_bests(stream, profile);
    stream_season(stream, &profile->season);
    STREAM_NUMBER(stream, profile->recent_count, 0, PROFILE_RECENT_RACES);
    for (ProfileRace *race = profile->recent; race < profile->recent + profile->recent_count; race++) {
        STREAM_ENUM(stream, race->mode, MODE_COUNT);
        STREAM_ENUM(stream, race->rules, RULES_COUNT);
        STREAM_COUNT(stream, race->record);
        STREAM_NUMBER(stream, race->place, 3, MAX_BIRDS);
        STREAM_NUMBER(stream, race->birds, 3, MAX_BIRDS);
        STREAM_BITS(stream, race->run, 64);
        STREAM_BITS(stream, race->started_at, 64);
    }
}

void stream_report(Stream *stream, Report *report) {
    STREAM_ENUM(stream, report->reason, REPORT_REASON_COUNT);
    STREAM_BITS(stream, report->player, 64);
    STREAM_BITS(stream, report->run, 64);
}

void stream_export(Stream *stream, ExportPage *page) {
    STREAM_BITS(stream, page->part, 64);
    STREAM_FLAG(stream, page->ends_part);
    STREAM_BITS(stream, page->next_part, 64);
    STREAM_NUMBER(stream, page->size, 10, EXPORT_PAGE_SIZE);
    stream_bytes(stream, page->bytes, page->size);
}
