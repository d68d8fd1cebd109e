/* What the screens say about players and their runs: tags, a series' table, and whether a run was saved. */
#include <stdlib.h>

#include "client/race_view/namesakes.h"
#include "client/session/series_table.h"
#include "client/ui/scoring.h"
#include "common/base/memory.h"
#include "tests/support/test.h"

static void seat(PlayState *play, const char *name, PlayerId player, uint32_t points) {
    SeatInfo *info = &play->seats[play->seat_count++];
    *info = (SeatInfo){.status = SEAT_PRESENT, .bot = player == 0, .player = player, .points = points};
    text_copy(info->avatar.name, sizeof info->avatar.name, name);
}

TEST(a_race_tags_only_people_who_could_be_confused) {
    PlayState *play = memory_new(1, sizeof *play);
    Namesakes *namesakes = memory_new(1, sizeof *namesakes);
    seat(play, "Ada", UINT64_MAX / 3, 0);
    seat(play, "Tofu", UINT64_MAX / 5, 0);
    seat(play, "Tofu", 0, 0);
    assert_string_equal(namesakes_tag(namesakes, play->seats)[0].avatar.name, "Ada");
    seat(play, "ÁDА", UINT64_MAX / 7, 0);
    seat(play, "#k7x2m9 Bo", UINT64_MAX / 11, 0);
    const SeatInfo *shown = namesakes_tag(namesakes, play->seats);
    const bool tagged[] = {true, false, false, true, true};
    for (size_t i = 0; i < COUNT_OF(tagged); i++) {
        assert_int_equal(text_starts_with(shown[i].avatar.name, player_tag(shown[i].player).text), tagged[i]);
        assert_contains(shown[i].avatar.name, play->seats[i].avatar.name);
    }
    free(namesakes);
    free(play);
}

TEST(equal_points_share_a_place_in_the_series) {
    PlayState *play = memory_new(1, sizeof *play);
    SeriesTable table;
    play->room = (RoomInfo){.series = {.rounds = 3, .flown = 2}, .own_seat = 2};
    seat(play, "Last", 1, 2);
    seat(play, "Level", 2, 5);
    seat(play, "Own", 3, 5);
    seat(play, "First", 0, 9);
    series_table_make(&table, play);
    const uint32_t expected[][2] = {{3, 1}, {2, 2}, {1, 2}, {0, 4}};
    assert_int_equal(table.count, COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_int_equal(table.rows[i].seat, expected[i][0]);
        assert_int_equal(table.rows[i].place, expected[i][1]);
    }
    assert_false(series_table_is_final(&table));
    play->room.series.flown = 3;
    series_table_make(&table, play);
    assert_true(series_table_is_final(&table));
    free(play);
}

TEST(a_paged_list_opens_on_the_leaders_and_the_own_row_and_shows_every_row_once) {
    const uint32_t ninth_of_ten[] = {0, 1, 8, 2, 3, 4, 5, 6, 7, 9};
    for (uint32_t i = 0; i < COUNT_OF(ninth_of_ten); i++) {
        assert_int_equal(series_table_paged(i, 8, 3), ninth_of_ten[i]);
        assert_int_equal(series_table_paged(i, 1, 3), i);
    }
}

TEST(a_run_is_called_saved_only_on_the_servers_word) {
    PlayState *play = memory_new(1, sizeof *play);
    play->receipt.ranked = true; /* of an earlier race */
    assert_string_equal(scoring_fate(play, false, 0, "").headline, "Saving…");
    assert_string_equal(scoring_fate(play, false, SECONDS(4), "").headline, "Not saved yet");
    assert_string_equal(scoring_fate(play, false, 0, "The disk is full.").detail, "The disk is full.");
    play->room.unkept = true;
    assert_string_equal(scoring_fate(play, false, 0, "").headline, "Unranked");
    play->room.unkept = false;
    play->has_receipt = true;
    assert_string_equal(scoring_fate(play, false, 0, "The disk is full.").headline, "Saved");
    play->receipt = (Receipt){.copied = true};
    assert_string_equal(scoring_fate(play, false, 0, "").headline, "Saved, but unranked");
    assert_contains(scoring_fate(play, false, 0, "").detail, "same flaps");
    free(play);
}

TEST(scores_carry_their_units_and_places_their_endings) {
    assert_string_equal(scoring_format(MODE_SPRINT, record_of(30, 4105)).text, "41.05 s");
    assert_string_equal(scoring_format(MODE_SPRINT, record_of(1, 0)).text, "1 pipe");
    assert_string_equal(scoring_format(MODE_FEAST, record_of(1280, 0)).text, "1280 pts");
    assert_string_equal(scoring_ordinal(112).text, "112th");
    assert_string_equal(scoring_ordinal(23).text, "23rd");
}

RUN_TESTS(CASE(a_paged_list_opens_on_the_leaders_and_the_own_row_and_shows_every_row_once),
          CASE(a_race_tags_only_people_who_could_be_confused), CASE(equal_points_share_a_place_in_the_series),
          CASE(a_run_is_called_saved_only_on_the_servers_word), CASE(scores_carry_their_units_and_places_their_endings))
