#include "tests/support/test.h"

#include <stdlib.h>

#include "client/gfx/assets.h"
#include "common/base/memory.h"

static const char SAMPLE[] = "\xEF\xBB\xBF# saved on Windows\r\n\r\n"
                             "frames bird loop 100 body+up body+down\r\n"
                             "frames\tbird.rise.eat  once 100 body+open body+shut # a remark\r\n"
                             "frames spook once 1 spook\r\n"
                             "frames spook.frozen.left once 1 ice\r\n"
                             "tilt bird.rise loop 100 0 10\r\n"
                             "offset bird once 100 0,0 4,-8";

static Clips *sample(void) {
    Clips *clips = memory_new(1, sizeof *clips);
    Error error;
    REQUIRE(clips_parse(clips, SAMPLE, &error));
    return clips;
}

static const char *picked(const Clips *clips, ClipLayer layer, Act act) {
    const Clip *clip = clips_pick(clips, layer, act);
    return clip == NULL ? "none" : clip->name;
}

TEST(a_missing_clip_falls_back_to_the_shorter_name) {
    Clips *clips = sample();
    assert_string_equal(picked(clips, LAYER_FRAMES, (Act){"bird", "rise", "eat", "left"}), "bird.rise.eat");
    assert_string_equal(picked(clips, LAYER_FRAMES, (Act){"bird", "fall", "eat", NULL}), "bird");
    assert_string_equal(picked(clips, LAYER_FRAMES, (Act){"spook", "frozen", NULL, "left"}), "spook.frozen.left");
    assert_string_equal(picked(clips, LAYER_FRAMES, (Act){"spook", "frozen", NULL, "right"}), "spook");
    assert_string_equal(picked(clips, LAYER_FRAMES, (Act){.actor = "birdie"}), "none");
    free(clips);
}

TEST(each_layer_picks_for_itself) {
    Clips *clips = sample();
    const Act act = {"bird", "rise", "eat", NULL};
    assert_string_equal(picked(clips, LAYER_TILT, act), "bird.rise");
    assert_string_equal(picked(clips, LAYER_OFFSET, act), "bird");
    assert_between(clip_sample(clips_pick(clips, LAYER_TILT, (Act){.actor = "spook"}), 1).value.x, 0, 0);
    free(clips);
}

TEST(frames_step_and_values_blend) {
    Clips *clips = sample();
    const Clip *beat = &clips->clips[0];
    assert_string_equal(clips->drawings[clip_sample(beat, 0.15F).drawings[1]], "down");
    assert_string_equal(clips->drawings[clip_sample(beat, 0.25F).drawings[1]], "up");
    assert_string_equal(clips->drawings[clip_sample(&clips->clips[1], 60).drawings[1]], "shut");
    assert_between(clip_sample(&clips->clips[4], 0.175F).value.x, 2.49, 2.51);
    assert_between(clip_sample(&clips->clips[5], 0.05F).value.y, -4.01, -3.99);
    assert_between(clip_sample(&clips->clips[5], 9).value.y, -8, -8);
    free(clips);
}

TEST(a_bad_line_is_named_with_its_fault) {
    static const char *const CASES[][2] = {
        {"\nwings bird loop 1 a", "line 2: the layer"},
        {"tilt bird", "loop or once"},
        {"tilt bird loop 0 1", "milliseconds"},
        {"tilt bird loop 5", "1 to 16 keys"},
        {"tilt bird loop 5 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17", "1 to 16 keys"},
        {"tilt bird loop 5 1 nan", "key 2"},
        {"offset bird loop 5 1", "key 1 is not like 0,7"},
        {"frames bird loop 5 a+b+c+d", "3 drawings"},
        {"tilt bird loop 5 1\ntilt bird loop 5 1", "line 2: the name must be new"},
    };
    Clips *clips = sample();
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Error error;
        assert_false(clips_parse(clips, CASES[i][0], &error));
        assert_contains(error.text, CASES[i][1]);
    }
    free(clips);
}

TEST(no_clip_moves_a_bird_that_can_hit_something) {
    static const char *const STATUSES[] = {"glide", "rise", "fall"};
    Assets *assets = memory_new(1, sizeof *assets);
    Error error;
    REQUIRE(assets_load(assets, &error));
    for (size_t i = 0; i < COUNT_OF(STATUSES); i++) {
        for (ClipLayer layer = LAYER_TILT; layer <= LAYER_OFFSET; layer++) {
            const Clip *clip = clips_pick(&assets->clips, layer, (Act){.actor = "bird", .status = STATUSES[i]});
            REQUIRE(clip != NULL);
            for (uint32_t key = 0; key < clip->key_count; key++) {
                assert_true(clip->keys[key].value.x == 0 && clip->keys[key].value.y == 0);
            }
        }
    }
    assets_free(assets);
    free(assets);
}

RUN_TESTS(CASE(a_missing_clip_falls_back_to_the_shorter_name), CASE(each_layer_picks_for_itself),
          CASE(frames_step_and_values_blend), CASE(a_bad_line_is_named_with_its_fault),
          CASE(no_clip_moves_a_bird_that_can_hit_something))
