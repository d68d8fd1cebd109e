#include "client/gfx/assets.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

enum {
    MAX_ART_BYTES = 256 * 1024,
};

static const char *const ART_FILES[ART_COUNT] = {
    [ART_BIRD_BODY] = "bird/body.svg",
    [ART_BIRD_EYE] = "bird/eye.svg",
    [ART_BIRD_EYE_DEAD] = "bird/eye_dead.svg",
    [ART_BIRD_WING_UP] = "bird/wing_up.svg",
    [ART_BIRD_WING_LEVEL] = "bird/wing_level.svg",
    [ART_BIRD_WING_DOWN] = "bird/wing_down.svg",
    [ART_HAT_CREST] = "hats/crest.svg",
    [ART_HAT_CAP] = "hats/cap.svg",
    [ART_HAT_TOP_HAT] = "hats/top_hat.svg",
    [ART_HAT_PARTY] = "hats/party.svg",
    [ART_HAT_VIKING] = "hats/viking.svg",
    [ART_HAT_BOBBLE] = "hats/bobble.svg",
    [ART_HAT_WIZARD] = "hats/wizard.svg",
    [ART_HAT_DAISY] = "hats/daisy.svg",
    [ART_HAT_AVIATOR] = "hats/aviator.svg",
    [ART_HAT_CHEF] = "hats/chef.svg",
    [ART_HAT_EXPLORER] = "hats/explorer.svg",
    [ART_HAT_PIRATE] = "hats/pirate.svg",
    [ART_HAT_HALO] = "hats/halo.svg",
    [ART_HAT_LAUREL] = "hats/laurel.svg",
    [ART_TRAIL_SPARKS] = "trails/sparks.svg",
    [ART_TRAIL_LEAVES] = "trails/leaves.svg",
    [ART_TRAIL_STARS] = "trails/stars.svg",
    [ART_TRAIL_HEARTS] = "trails/hearts.svg",
    [ART_TRAIL_BUBBLES] = "trails/bubbles.svg",
    [ART_TRAIL_RAINBOWS] = "trails/rainbows.svg",
    [ART_MEDAL] = "awards/medal.svg",
    [ART_TIER] = "awards/tier.svg",
    [ART_EGG] = "awards/egg.svg",
    [ART_PIPE] = "world/pipe.svg",
    [ART_PIPE_CAP] = "world/pipe_cap.svg",
    [ART_SKY] = "world/sky.svg",
    [ART_SUN] = "world/sun.svg",
    [ART_CLOUD] = "world/cloud.svg",
    [ART_HILLS] = "world/hills.svg",
    [ART_TOWN] = "world/town.svg",
    [ART_BUSHES] = "world/bushes.svg",
    [ART_GROUND] = "world/ground.svg",
    [ART_THORNS] = "world/thorns.svg",
    [ART_SKY_DUSK] = "world/sky_dusk.svg",
    [ART_SKY_NIGHT] = "world/sky_night.svg",
    [ART_MOON] = "world/moon.svg",
    [ART_TOWN_LIGHTS] = "world/town_lights.svg",
    [ART_MEADOW] = "world/meadow.svg",
    [ART_SKY_CAVE] = "world/sky_cave.svg",
    [ART_CAVE_ROOF] = "world/cave_roof.svg",
    [ART_CAVE_FLOOR] = "world/cave_floor.svg",
    [ART_CAVE_ROCKS] = "world/cave_rocks.svg",
    [ART_GROUND_CAVE] = "world/ground_cave.svg",
    [ART_SKY_SNOW] = "world/sky_snow.svg",
    [ART_PEAKS] = "world/peaks.svg",
    [ART_PINES] = "world/pines.svg",
    [ART_DRIFTS] = "world/drifts.svg",
    [ART_GROUND_SNOW] = "world/ground_snow.svg",
    [ART_MIST] = "world/mist.svg",
    [ART_STAIRS] = "wild/stairs.svg",
    [ART_STAIRS_CAP] = "wild/stairs_cap.svg",
    [ART_SLALOM] = "wild/slalom.svg",
    [ART_SLALOM_CAP] = "wild/slalom_cap.svg",
    [ART_TUNNEL] = "wild/tunnel.svg",
    [ART_TUNNEL_CAP] = "wild/tunnel_cap.svg",
    [ART_TUNNEL_BACK] = "wild/tunnel_back.svg",
    [ART_LANTERN] = "wild/lantern.svg",
    [ART_GATE] = "wild/gate.svg",
    [ART_GATE_CAP] = "wild/gate_cap.svg",
    [ART_JAWS] = "wild/jaws.svg",
    [ART_JAW_LOWER] = "wild/jaw_lower.svg",
    [ART_JAW_UPPER] = "wild/jaw_upper.svg",
    [ART_FORK] = "wild/fork.svg",
    [ART_FORK_CAP] = "wild/fork_cap.svg",
    [ART_UPDRAFT] = "wild/updraft.svg",
    [ART_UPDRAFT_CAP] = "wild/updraft_cap.svg",
    [ART_DOWNDRAFT] = "wild/downdraft.svg",
    [ART_DOWNDRAFT_CAP] = "wild/downdraft_cap.svg",
    [ART_TAILWIND] = "wild/tailwind.svg",
    [ART_TAILWIND_CAP] = "wild/tailwind_cap.svg",
    [ART_LEAF] = "wild/leaf.svg",
    [ART_SIGN_STAIRS] = "wild/sign_stairs.svg",
    [ART_SIGN_SLALOM] = "wild/sign_slalom.svg",
    [ART_SIGN_TUNNEL] = "wild/sign_tunnel.svg",
    [ART_SIGN_GATES] = "wild/sign_gates.svg",
    [ART_SIGN_JAWS] = "wild/sign_jaws.svg",
    [ART_SIGN_FORK] = "wild/sign_fork.svg",
    [ART_SIGN_UPDRAFT] = "wild/sign_updraft.svg",
    [ART_SIGN_DOWNDRAFT] = "wild/sign_downdraft.svg",
    [ART_SIGN_TAILWIND] = "wild/sign_tailwind.svg",
    [ART_FEATHER] = "effects/feather.svg",
    [ART_PUFF] = "effects/puff.svg",
    [ART_SPARK] = "effects/spark.svg",
    [ART_BURST] = "effects/burst.svg",
    [ART_FALL] = "marks/fall.svg",
    [ART_FLAG] = "marks/flag.svg",
    [ART_YOU] = "marks/you.svg",
    [ART_PAUSE] = "marks/pause.svg",
    [ART_LEAVE] = "marks/leave.svg",
    [ART_TAP] = "marks/tap.svg",
    [ART_GO] = "digits/go.svg",
    [ART_DISC] = "marks/disc.svg",
    [ART_TICK] = "marks/tick.svg",
    [ART_CROWN] = "marks/crown.svg",
    [ART_ARROW] = "marks/arrow.svg",
    [ART_PIP] = "marks/pip.svg",
    [ART_STAR] = "marks/star.svg",
    [ART_RESTART] = "marks/restart.svg",
    [ART_GHOST_ICON] = "ghost/icon.svg",
    [ART_RING_BACK] = "sprint/ring_back.svg",
    [ART_RING_FRONT] = "sprint/ring_front.svg",
    [ART_RING_TAKEN] = "sprint/ring_taken.svg",
    [ART_RING_MISSED] = "sprint/ring_missed.svg",
    [ART_CHEQUER] = "sprint/chequer.svg",
    [ART_FINISH] = "sprint/finish.svg",
    [ART_CHEVRON] = "sprint/chevron.svg",
    [ART_PELLET] = "feast/pellet.svg",
    [ART_HEDGE_POST_EDGE] = "maze/post_edge.svg",
    [ART_HEDGE_POST_SIDE] = "maze/post_side.svg",
    [ART_HEDGE_POST_TOP] = "maze/post_top.svg",
    [ART_HEDGE_ROW_EDGE] = "maze/row_edge.svg",
    [ART_HEDGE_ROW_SIDE] = "maze/row_side.svg",
    [ART_HEDGE_ROW_TOP] = "maze/row_top.svg",
    [ART_HEDGE_COLUMN_EDGE] = "maze/column_edge.svg",
    [ART_HEDGE_COLUMN_SIDE] = "maze/column_side.svg",
    [ART_HEDGE_COLUMN_TOP] = "maze/column_top.svg",
    [ART_BLOSSOM] = "maze/blossom.svg",
    [ART_MAZE_PELLET] = "maze/pellet.svg",
    [ART_LAWN] = "maze/lawn.svg",
    [ART_PAVING] = "maze/paving.svg",
    [ART_PEN] = "maze/pen.svg",
    [ART_PEN_GATE] = "maze/gate.svg",
    [ART_POINTER] = "maze/pointer.svg",
    [ART_SWIPE] = "marks/swipe.svg",
    [ART_EMOTE_HELLO] = "ui/emote_hello.svg",
    [ART_EMOTE_WELL_FLOWN] = "ui/emote_well_flown.svg",
    [ART_EMOTE_LAUGH] = "ui/emote_laugh.svg",
    [ART_EMOTE_OOPS] = "ui/emote_oops.svg",
    [ART_EMOTE_HURRY] = "ui/emote_hurry.svg",
    [ART_EMOTE_LOVE] = "ui/emote_love.svg",
    [ART_LOGO] = "ui/logo.svg",
    [ART_ICON_PLAY] = "ui/play.svg",
    [ART_ICON_FRIENDS] = "ui/friends.svg",
    [ART_ICON_JOIN] = "ui/join.svg",
    [ART_ICON_HOST] = "ui/host.svg",
    [ART_ICON_SOLO] = "ui/solo.svg",
    [ART_ICON_PRACTICE] = "ui/practice.svg",
    [ART_ICON_TROPHY] = "ui/trophy.svg",
    [ART_ICON_SETTINGS] = "ui/settings.svg",
    [ART_ICON_QUIT] = "ui/quit.svg",
    [ART_ICON_SERVER] = "ui/server.svg",
    [ART_ICON_WATCH] = "ui/watch.svg",
    [ART_ICON_GHOST] = "ui/ghost.svg",
    [ART_ICON_CARD] = "ui/card.svg",
    [ART_ICON_KEY] = "ui/key.svg",
    [ART_ICON_FILM] = "ui/film.svg",
    [ART_ICON_PENCIL] = "ui/pencil.svg",
    [ART_ICON_DICE] = "ui/dice.svg",
    [ART_ICON_COPY] = "ui/copy.svg",
    [ART_ICON_LOCKED] = "ui/locked.svg",
    [ART_ICON_UNLOCKED] = "ui/unlocked.svg",
    [ART_ICON_CROSS] = "ui/cross.svg",
    [ART_ICON_ROBOT] = "ui/robot.svg",
    [ART_ICON_FLAG] = "ui/flag.svg",
    [ART_ICON_AGAIN] = "ui/again.svg",
    [ART_ICON_BACK] = "ui/back.svg",
    [ART_ICON_SPEECH] = "ui/speech.svg",
    [ART_ICON_MUTED] = "ui/muted.svg",
    [ART_ICON_WARNING] = "ui/warning.svg",
    [ART_ICON_SURVIVAL] = "ui/survival.svg",
    [ART_ICON_SPRINT] = "ui/sprint.svg",
    [ART_ICON_FEAST] = "ui/feast.svg",
    [ART_ICON_DAILY] = "ui/daily.svg",
    [ART_ICON_MAZE] = "ui/maze.svg",
    [ART_DIGIT_0] = "digits/0.svg",
    "digits/1.svg",
    "digits/2.svg",
    "digits/3.svg",
    "digits/4.svg",
    "digits/5.svg",
    "digits/6.svg",
    "digits/7.svg",
    "digits/8.svg",
    "digits/9.svg",
};

const char *const PLUMAGE_KEYS[3] = {"#ffee8c", "#ffd23f", "#f59e1b"};

static bool holds(const char *folder, const char *file, Path *path) {
    Error ignored;
    return path_join(path, folder, file, &ignored) && file_exists(path->text);
}

static bool find_folder(Path *folder, Error *error) {
    static const char *const BESIDE_PROGRAM[] = {"../share/flaprace", "assets"};
    const char *sample = ART_FILES[ART_BIRD_BODY];
    Path program;
    Path file;
    if (!path_program_folder(&program, error)) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(BESIDE_PROGRAM); i++) {
        if (holds(program.text, BESIDE_PROGRAM[i], folder) && holds(folder->text, sample, &file)) {
            return true;
        }
    }
    if (holds(FLAPRACE_SOURCE_ASSETS, sample, &file)) {
        return path_join(folder, FLAPRACE_SOURCE_ASSETS, "", error);
    }
#ifdef _WIN32
    return FAIL(error, "the game's art is not in %s\\assets. Extract the whole zip, and start it there.", program.text);
#else
    return FAIL(error, "the game's art is in neither %s/../share/flaprace nor %s/assets", program.text, program.text);
#endif
}

static bool load_art(Art *art, const char *path, Error *error) {
    static const char VIEW_BOX[] = "viewBox=\"0 0 ";
    size_t size = 0;
    art->shapes = file_read(path, MAX_ART_BYTES, &size, error);
    if (art->shapes == NULL) {
        return false;
    }
    char *at = strstr(art->shapes, VIEW_BOX);
    if (at != NULL) {
        art->width = strtof(at + strlen(VIEW_BOX), &at);
        art->height = strtof(at, &at);
        at = strchr(at, '>');
    }
    char *end = at == NULL ? NULL : strstr(at, "</svg>");
    if (end == NULL || !(art->width > 0 && art->height > 0)) {
        return FAIL(error, "%s is not a whole SVG file with a viewBox that starts at 0 0", path);
    }
    *end = '\0';
    memmove(art->shapes, at + 1, (size_t)(end - at));
    for (size_t i = 0; i < COUNT_OF(PLUMAGE_KEYS); i++) {
        art->has_plumage = art->has_plumage || strstr(art->shapes, PLUMAGE_KEYS[i]) != NULL;
    }
    return true;
}

static bool load_clips(Assets *assets, Error *error) {
    Path path;
    size_t size = 0;
    char *text = path_join(&path, assets->folder.text, "clips.txt", error)
                     ? file_read(path.text, MAX_ART_BYTES, &size, error)
                     : NULL;
    bool loaded = text != NULL && clips_parse(&assets->clips, text, error);
    free(text);
    for (size_t i = 0; loaded && i < assets->clips.drawing_count; i++) {
        char file[CLIP_WORD_CAPACITY + sizeof ".svg"];
        text_format(file, sizeof file, "%s.svg", assets->clips.drawings[i]);
        loaded = path_join(&path, assets->folder.text, file, error) &&
                 load_art(&assets->art[ART_OF_CLIPS + i], path.text, error);
    }
    return loaded;
}

bool assets_load(Assets *assets, Error *error) {
    *assets = (Assets){0};
    if (!find_folder(&assets->folder, error)) {
        return false;
    }
    for (size_t i = ART_NONE + 1; i < ART_COUNT; i++) {
        Path path;
        if (!path_join(&path, assets->folder.text, ART_FILES[i], error) ||
            !load_art(&assets->art[i], path.text, error)) {
            assets_free(assets);
            return false;
        }
    }
    if (!load_clips(assets, error)) {
        assets_free(assets);
        return false;
    }
    return true;
}

void assets_free(Assets *assets) {
    for (size_t i = 0; i < ART_LIMIT; i++) {
        free(assets->art[i].shapes);
        assets->art[i].shapes = NULL;
    }
}
