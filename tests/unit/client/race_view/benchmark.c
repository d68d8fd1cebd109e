/* Times the drawing of a 200-bird race, in the processor's time. docs/art.md has the method and the figures.
 * With a folder as its argument, it also saves a picture of each second there. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "common/sim/mode.h"
#include "tests/unit/client/race_view/allocations.h"
#include "tests/unit/client/race_view/staged_race.h"

#define FRAME_TIME (SECONDS(1) / 60 + 1)

enum {
    FRAMES = 20 * 60,
    IMAGES_PER_FRAME = 17, /* what the race scene allows at this rate */
};

static double processor_ms(void) {
    return (double)clock() * 1000 / CLOCKS_PER_SEC;
}

static int by_time(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void count_down(StagedRace *race) {
    const double start = processor_ms();
    int frames = 0;
    int unready = 0;
    for (; race->frame.tick < 0; frames++) {
        staged_race_fly(race, FRAME_TIME);
        staged_race_update(race, FRAME_TIME);
        unready += staged_race_draw(race, IMAGES_PER_FRAME) ? 0 : 1;
    }
    printf("  countdown: %llu images made in the first %d of %d frames, mean %.1f ms\n",
           (unsigned long long)race->canvas->rasterised, unready, frames, (processor_ms() - start) / frames);
}

static void save_picture(const StagedRace *race, const char *folder, int second) {
    char path[1024];
    text_format(path, sizeof path, "%s/%u-%02d.bmp", folder, (unsigned)race->def.seed, second);
    if (SDL_SaveBMP(SDL_GetWindowSurface(race->window), path) != 0) {
        fprintf(stderr, "cannot save %s: %s\n", path, SDL_GetError());
    }
}

static bool measure(StagedRace *race, const char *folder) {
    double times[FRAMES];
    uint64_t allocations = 0;
    uint32_t flying = 0;
    printf("%s, %s, seed %u:\n", race->course.mode->title, race->course.rules->title, (unsigned)race->def.seed);
    count_down(race);
    const uint64_t rasterised = race->canvas->rasterised;
    for (int frame = 0; frame < FRAMES; frame++) {
        staged_race_fly(race, FRAME_TIME);
        const uint64_t before = allocations_so_far();
        const double start = processor_ms();
        staged_race_update(race, FRAME_TIME);
        staged_race_draw(race, IMAGES_PER_FRAME);
        times[frame] = processor_ms() - start;
        allocations += allocations_so_far() - before;
        flying += race->frame.alive;
        if (folder != NULL && frame % 60 == 0) {
            save_picture(race, folder, frame / 60);
        }
    }
    qsort(times, FRAMES, sizeof times[0], by_time);
    printf("  race: %d frames, %u birds flying on average; median %.1f ms, 99th percentile %.1f ms, worst %.1f ms\n",
           FRAMES, flying / FRAMES, times[FRAMES / 2], times[FRAMES * 99 / 100], times[FRAMES - 1]);
    printf("  %llu allocations, %llu images rasterised\n", (unsigned long long)allocations,
           (unsigned long long)(race->canvas->rasterised - rasterised));
    return allocations == 0 && race->canvas->rasterised == rasterised;
}

int main(int argc, char **argv) {
    /* By day nobody falls. At dusk and at night the player crashes halfway, and rivals fall all along. */
    static const StagedRaceDef RACES[] = {{RULES_CLASSIC, 3, MAX_BIRDS, MAX_SKILL, MAX_RUN_TICKS, MODE_SURVIVAL, 0},
                                          {RULES_CLASSIC, 4, MAX_BIRDS, 30, FRAMES / 2, MODE_SURVIVAL, 0},
                                          {RULES_CRUISE, 5, MAX_BIRDS, 30, FRAMES / 2, MODE_SURVIVAL, 0},
                                          {RULES_CLASSIC, 6, MAX_BIRDS, 60, MAX_RUN_TICKS, MODE_SPRINT, 0},
                                          {RULES_CLASSIC, 7, MAX_BIRDS, 60, MAX_RUN_TICKS, MODE_FEAST, 0},
                                          {RULES_WILD, 37, MAX_BIRDS, MAX_SKILL, MAX_RUN_TICKS, MODE_SURVIVAL, 0},
                                          {RULES_WILD, 60, MAX_BIRDS, 60, MAX_RUN_TICKS, MODE_FEAST, 0},
                                          {RULES_WILD, 30, MAX_BIRDS, 60, MAX_RUN_TICKS, MODE_MAZE, 0},
                                          {RULES_CLASSIC, 8, 1, 60, MAX_RUN_TICKS, MODE_DAILY, 4}};
    bool clean = true;
    for (size_t i = 0; i < SDL_arraysize(RACES); i++) {
        Error error;
        StagedRace *race = staged_race_create(RACES[i], &error);
        if (race == NULL) {
            fprintf(stderr, "%s\n", error.text);
            return EXIT_FAILURE;
        }
        clean = measure(race, argc > 1 ? argv[1] : NULL) && clean;
        staged_race_destroy(race);
    }
    return clean ? EXIT_SUCCESS : EXIT_FAILURE;
}
