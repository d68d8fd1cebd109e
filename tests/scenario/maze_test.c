/* Maze through a whole server: the close, the boards, replays, ghosts and series. */
#include "tests/support/test.h"

#include "client/play/race/playback.h"
#include "common/sim/mode.h"
#include "tests/scenario/world.h"

TEST(a_maze_closes_after_its_winner_whose_run_tops_the_board_and_flies_again_as_a_ghost) {
    World *world = *state;
    Client *clients[] = {world_add(world, (ClientDef){.skill = MAX_SKILL, .faults = bad_link()}),
                         world_add(world, (ClientDef){.skill = 30, .faults = bad_link()})};
    world_begin_private_race(world, clients, 2, (RoomSettings){.mode = MODE_MAZE, .rules = RULES_CRUISE, .rounds = 2});
    const PlayState *winner = clients[0]->state;
    RUN_UNTIL(world, 80, winner->run.end != END_NONE);
    assert_int_equal(winner->run.end, END_FINISHED);
    const Run won = winner->run;
    RaceFrame frame;
    RUN_UNTIL(world, 5, (play_race_frame(clients[1]->play, &frame), frame.closes_at > 0));
    assert_int_equal(frame.closes_at, won.tick + 15 * TICKS_PER_SECOND);
    world_finish_race(world, clients, 2);
    for (uint32_t i = 0; i < 2; i++) {
        assert_int_equal(client_standing(clients[i])->place, i + 1);
        assert_int_equal(clients[i]->state->stats.corrections, 0);
        assert_stored_as_seen(world, clients[i]);
    }
    assert_int_equal(client_standing(clients[0])->points, 3);

    play_request_board(clients[1]->play, (BoardQuery){.mode = MODE_MAZE, .rules = RULES_CRUISE});
    RUN_UNTIL(world, 10, clients[1]->state->has_board);
    play_request_replay(clients[1]->play, clients[1]->state->board.rows[0].run);
    RUN_UNTIL(world, 20, clients[1]->state->replay != NULL);
    static Playback ghost;
    playback_start(&ghost, &clients[1]->state->replay->replay);
    playback_seek(&ghost, MAX_RUN_TICKS);
    assert_int_equal(run_hash(&ghost.run), run_hash(&won));

    RUN_UNTIL(world, 15, winner->course.seed != ghost.course.seed); /* the series goes on, in a new maze */
    assert_int_equal(winner->course.mode->id, MODE_MAZE);
}

RUN_TESTS(WORLD_CASE(a_maze_closes_after_its_winner_whose_run_tops_the_board_and_flies_again_as_a_ghost))
