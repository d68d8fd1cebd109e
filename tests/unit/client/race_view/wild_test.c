/* The picture of Wild's courses. With SAVE_PICTURES set to a folder, it also saves each set piece there. */
#include "client/gfx/pipes.h"
#include "client/race_view/scene/piece_sign.h"
#include "common/sim/mode.h"
#include "common/sim/set_pieces.h"
#include "tests/support/test.h"
#include "tests/unit/client/race_view/staged_race.h"

#define STEP (SECONDS(1) / TICKS_PER_SECOND + 1)
#define BLANK 0xFF00FFU

enum {
    ALL_PIECES_PIPES = 54,  /* by when every kind has come */
    EDGE = WORLD_UNIT / 25, /* what rounding and the overlap of columns may add or take */
};

static StagedRace *stage(ModeId mode, uint64_t seed, uint32_t birds) {
    Error error;
    StagedRace *race = staged_race_create((StagedRaceDef){RULES_WILD, seed, birds, 85, MAX_RUN_TICKS, mode, 0}, &error);
    REQUIRE(race != NULL);
    return race;
}

static void advance(StagedRace *race) {
    staged_race_fly(race, STEP);
    staged_race_update(race, STEP);
}

/* Asked of the simulation, for a bird of that size. */
static bool is_wall(const Course *course, Length x, Length y, Length size, Tick tick) {
    Rules rules = *course->rules;
    rules.bird_width = rules.bird_height = size;
    const Bird bird = bird_at(&rules, x, y);
    const int32_t index = course_pipes_passed(course, x);
    const Pipe ahead = course_pipe(course, index);
    const Pipe behind = course_pipe(course, index - 1);
    return pipe_hits(&ahead, &rules, &bird, tick) || pipe_hits(&behind, &rules, &bird, tick);
}

static bool is_deep_in_wall(const Course *course, Length x, Length y, Tick tick) {
    bool deep = true;
    for (int corner = 0; corner < 4; corner++) {
        deep = deep &&
               is_wall(course, x + (corner % 2 == 0 ? -EDGE : EDGE), y + (corner < 2 ? -EDGE : EDGE), EDGE / 4, tick);
    }
    return deep;
}

TEST(what_is_drawn_of_a_set_piece_is_what_hits) {
    StagedRace *race = stage(MODE_SURVIVAL, 1, 1);
    const Course *course = &race->course;
    for (int32_t index = 0; index < ALL_PIECES_PIPES; index++) {
        const Pipe pipe = course_pipe(course, index);
        if (pipe.piece == PIECE_NONE) {
            continue;
        }
        Camera camera = camera_at(course->rules, (double)pipe.x / WORLD_UNIT);
        camera.tick = index * 37;
        canvas_fill(race->canvas, race->canvas->layout.whole, BLANK << 8U | 0xFFU);
        pipes_draw(race->canvas, &camera, course, 0);
        SDL_RenderPresent(race->renderer);
        for (Length x = pipe.x - 2 * WORLD_UNIT; x < pipe.x + 2 * WORLD_UNIT; x += WORLD_UNIT / 13) {
            for (Length y = course->rules->ground + EDGE; y < course->rules->top; y += WORLD_UNIT / 13) {
                const Point at = camera_point(&camera, (double)x / WORLD_UNIT, (float)y / WORLD_UNIT);
                const bool drawn = staged_race_pixel(race, at) != BLANK;
                assert_true(drawn ? is_wall(course, x, y, 2 * EDGE, index * 37)
                                  : !is_deep_in_wall(course, x, y, index * 37));
            }
        }
    }
    staged_race_destroy(race);
}

static bool seems_to_hit(const RaceScene *scene, const BirdFrame *rival, float y) {
    const Course *course = scene->sight.course;
    const Length x = (Length)(rival->pose.x * WORLD_UNIT);
    return is_wall(course, x, (Length)(y * WORLD_UNIT), course->rules->bird_height * 3 / 4, (Tick)scene->camera.tick);
}

static uint64_t seed_that_starts_with(PieceId first, PieceId second) {
    uint64_t seed = 0;
    while (set_piece_from(seed, 2).kind != first || set_piece_from(seed, 6).kind != second) {
        seed++;
    }
    return seed;
}

TEST(a_rival_drawn_in_the_past_never_seems_to_pass_through_a_moving_pipe) {
    StagedRace *race = stage(MODE_SPRINT, seed_that_starts_with(PIECE_GATES, PIECE_JAWS), 40);
    const RaceScene *scene = &race->view.scene;
    uint32_t spared = 0;
    while (race->frame.own->run.end == END_NONE) {
        advance(race);
        for (const BirdFrame *bird = race->frame.birds; bird < race->frame.birds + race->frame.bird_count; bird++) {
            if (bird->pose.state == BIRD_FLYING && bird->run.passed > 0) {
                const float y =
                    scene->camera.ground +
                    (WORLD_GROUND_Y + scene->camera.shake.y - race_bird_point(scene, bird).y) / scene->camera.unit;
                assert_false(seems_to_hit(scene, bird, y));
                spared += seems_to_hit(scene, bird, bird->pose.y) ? 1 : 0;
            }
        }
    }
    assert_true(spared > 0);
    staged_race_destroy(race);
}

typedef struct {
    uint32_t count;
    PieceId kind;
    float x;
} Heard;

static void hear(void *listener, const Announcement *announcement) {
    Heard *heard = listener;
    if (announcement->kind == ANNOUNCE_PIECE) {
        *heard = (Heard){heard->count + 1, (PieceId)announcement->value, announcement->x};
    }
}

static void save_picture(StagedRace *race, PieceId kind) {
    const char *folder = SDL_getenv("SAVE_PICTURES");
    char path[1024];
    if (folder != NULL) {
        text_format(path, sizeof path, "%s/%s-%s.bmp", folder, set_piece_name(kind),
                    race->canvas->layout.upright ? "upright" : "wide");
        assert_int_equal(SDL_SaveBMP(SDL_GetWindowSurface(race->window), path), 0);
    }
}

static void fly_every_piece(int width, int height) {
    StagedRace *race = stage(MODE_SURVIVAL, 3, 6);
    Heard heard = {0};
    announcer_add(&race->announcer, hear, &heard);
    staged_race_resize(race, width, height);
    do {
        race->canvas->scenery_limit = race->canvas->made_this_frame + 1;
    } while (!staged_race_draw(race, 10000));
    const uint64_t rasterised = race->canvas->rasterised;
    for (uint32_t number = 1; number < PIECE_COUNT; number++) {
        const SetPiece piece = set_piece_from(race->course.seed, race->frame.own->run.passed);
        const Length mouth = course_pipe(&race->course, piece.first).x - WORLD_UNIT;
        while (race->frame.own->run.bird.x < mouth) {
            advance(race);
            REQUIRE(race->frame.own->run.end == END_NONE);
        }
        assert_true(heard.count == number && heard.kind == piece.kind);
        assert_true(heard.x * WORLD_UNIT < (float)(mouth - 6 * WORLD_UNIT));
        assert_int_equal(piece_sign_due(&race->sight).piece, piece.kind);
        staged_race_draw(race, 10);
        save_picture(race, piece.kind);
        while (race->frame.own->run.passed < piece.first + piece.count) {
            advance(race);
            REQUIRE(race->frame.own->run.end == END_NONE);
        }
        staged_race_draw(race, 10);
    }
    assert_int_equal(race->canvas->rasterised, rasterised);
    staged_race_destroy(race);
}

TEST(every_piece_is_announced_once_and_in_time_and_no_piece_or_scenery_is_made_in_flight) {
    fly_every_piece(1280, 720);
    fly_every_piece(360, 640);
}

RUN_TESTS(CASE(what_is_drawn_of_a_set_piece_is_what_hits),
          CASE(a_rival_drawn_in_the_past_never_seems_to_pass_through_a_moving_pipe),
          CASE(every_piece_is_announced_once_and_in_time_and_no_piece_or_scenery_is_made_in_flight))
