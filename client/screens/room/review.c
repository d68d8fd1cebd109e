#include "client/screens/room/review.h"

#include "client/ui/scoring.h"
#include "common/model/party.h"

bool review_in_series(const Review *review) {
    return review->table->flown > 0;
}

/* The player's place out of `count`, in a race or in a series. */
static void announce_place(Review *review, uint32_t place, bool shared, uint32_t count, const char *what) {
    review->won = review->has_winner && place == 1 && !shared && count > 1;
    if (place == 0 || count == 1) {
        text_copy(review->title, sizeof review->title, "Results");
    } else if (!review->has_winner) {
        text_copy(review->title, sizeof review->title, "Nobody scored");
    } else if (place == 1) {
        text_format(review->title, sizeof review->title, "%s%s!", shared ? "A tie for first" : "You won",
                    shared ? "" : what);
    } else {
        text_format(review->title, sizeof review->title, "%s of %u%s%s", scoring_ordinal(place).text, (unsigned)count,
                    what[0] == '\0' ? "" : " in", what);
    }
}

static void announce_end(Review *review) {
    const SeriesTable *table = review->table;
    const SeriesRow *own = &table->rows[review->own_table_row];
    review->has_winner = table->rows[0].info.points > 0;
    if (table->team_count == 0 || !review->has_winner) {
        announce_place(review, own->place, table->count > 1 && table->rows[1].place == 1, table->count,
                       table->cup ? " the cup" : " the series");
    } else if (table->teams[1].place == 1) {
        text_copy(review->title, sizeof review->title, "The teams tie!");
    } else {
        review->won = table->teams[0].team == own->info.team;
        text_format(review->title, sizeof review->title, "%s team wins!",
                    review->won ? "Your" : party_team_name(table->teams[0].team));
    }
}

static void make_title(Review *review, const Results *results) {
    const SeriesTable *table = review->table;
    if (series_table_is_final(table)) {
        announce_end(review);
        return;
    }
    review->has_winner = results->count > 0 && results->standings[0].place > 0 && results->standings[0].score > 0;
    announce_place(review, review->own.place, results->count > 1 && results->standings[1].place == 1, results->count,
                   "");
    if (review_in_series(review) && table->cup && review->own.place > 0) {
        text_copy(review->title, sizeof review->title,
                  table->rows[review->own_table_row].info.knocked_out ? "Knocked out" : "You go through");
    }
    if (review_in_series(review)) {
        text_append(review->title, sizeof review->title, " · Round %u of %u", (unsigned)table->flown,
                    (unsigned)table->rounds);
    }
}

/* The server knows nothing of the ghost, and calls a lone bird the winner. */
static void judge_duel(Review *review, const NamedReplay *ghost) {
    const Record own = record_of(review->own.score, review->own.hundredths);
    const Record rival = record_of(ghost->replay.score, ghost->replay.hundredths);
    const uint32_t own_row = rival > own ? 1 : 0;
    SeriesRow *ghost_row = &review->duel[1 - own_row];
    review->duel[own_row] =
        (SeriesRow){own_row + 1, review->own.seat, {.player = review->own.player, .avatar = review->own.avatar}};
    *ghost_row = (SeriesRow){.place = own > rival ? 2 : 1, .info = {.player = ghost->player}};
    ghost_row->info.avatar.look = look_default(ghost->player);
    text_copy(ghost_row->info.avatar.name, sizeof ghost_row->info.avatar.name, ghost->name);
    review->duel_records[own_row] = own;
    review->duel_records[1 - own_row] = rival;
    review->own_row = own_row;
    review->won = own > rival;
    review->has_winner = own > 0 || rival > 0;
    const char *otherwise = own == rival ? "Level with the ghost" : "The ghost wins";
    text_copy(review->title, sizeof review->title, review->won ? "You beat the ghost!" : otherwise);
}

void review_make(Review *review, const PlayState *play, const SeriesTable *series, const GhostRace *ghost) {
    for (uint32_t i = 0; i < play->results.count; i++) {
        if (play->results.standings[i].player == play->player) {
            review->own = play->results.standings[i];
            review->own_row = i;
        }
    }

    review->table = series;
    const uint32_t own_table_row = series_table_find(review->table, play->room.own_seat);
    review->own_table_row = own_table_row < review->table->count ? own_table_row : 0;
    make_title(review, &play->results);
    review->is_duel = ghost->active;
    if (review->is_duel) {
        judge_duel(review, &ghost->replay);
    }
}
