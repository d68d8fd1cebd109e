/* The replays that are kept on this computer: the best and the latest in each mode and rule set. */
#include "client/screens/boards/run_list.h"

#include "client/userdata/replay_file.h"

enum {
    ID_BACK = 1,
    ID_COPY,
    ID_RUNS,
};

/* False, with no words, if there is no such file. */
static bool load(const Game *game, const RunLine *line, Replay *replay, Error *error) {
    Path path;
    error->text[0] = '\0';
    return replay_file_path(&path, game->identity.folder.text, line->mode, line->rules, (KeptReplay)line->run, error) &&
           file_exists(path.text) && replay_file_load(path.text, replay, error);
}

static void enter(Game *game, void *state) {
    RunList *list = state;
    *list = (RunList){.top = 142, .pitch = 53, .titles = {[KEPT_BEST] = "Best", [KEPT_LATEST] = "Latest"}};
    for (uint32_t kind = 0; kind < KEPT_KINDS; kind++) {
        run_list_lay_modes(list, kind);
        for (RunLine *line = list->lines[kind]; line < list->lines[kind] + list->counts[kind]; line++) {
            Replay replay;
            Error error;
            line->run = kind;
            line->playable = load(game, line, &replay, &error);
            if (line->playable) {
                line->record = record_of(replay.score, replay.hundredths);
            } else if (error.text[0] != '\0') {
                text_copy(line->note, sizeof line->note, "cannot be read");
                game_refuse(game, error.text);
            }
        }
    }
    game->ui.focus = game->browsing.run_focus;
}

static void leave(Game *game, void *state) {
    (void)state;
    game->browsing.run_focus = game->ui.focus;
}

static void update(Game *game, void *state) {
    const RunLine *line = NULL;
    const RunUse use = run_list_update(game, ID_RUNS, state, &line);
    if (line != NULL) {
        NamedReplay kept = {.player = key_player_id(&game->identity.keys.public_key)};
        Error error;
        text_copy(kept.name, sizeof kept.name, game->preferences.avatar.name);
        if (load(game, line, &kept.replay, &error)) {
            run_list_use(game, &kept, use);
        } else {
            game_refuse(game, error.text[0] != '\0' ? error.text : "That replay's file is gone.");
        }
    }
    if (game_back(game, ID_BACK, (Area){124, 582, 200, 60}, "Back")) {
        game->next = &MENU_SCENE;
    }
    Path folder;
    Error error;
    if (ui_icon_button(&game->ui, ID_COPY, WIDGET_KEY, (Area){906, 582, 250, 60}, ART_ICON_COPY, "Copy the path") &&
        path_join(&folder, game->identity.folder.text, REPLAY_FOLDER, &error)) {
        game_copy_path(game, &folder);
    }
}

static void draw(Game *game, void *state) {
    game_draw_backdrop(game);
    ui_draw_panel(game->canvas, (Area){90, 52, 1100, 616}, "Your replays");
    run_list_draw(game, state);
    label_draw_wrapped(game->canvas, (Point){615, 600}, (LabelStyle){18, COLOUR_MUTED, ALIGN_CENTRE, 420, COLOUR_NONE},
                       "These are small files in one folder. Drop a friend's on this window to watch it.");
}

const Scene REPLAYS_SCENE = {.name = "replays",
                             .state_size = sizeof(RunList),
                             .takes_files = true,
                             .enter = enter,
                             .update = update,
                             .draw = draw,
                             .leave = leave};
