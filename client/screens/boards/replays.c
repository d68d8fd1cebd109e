/* The replays that are kept on this computer: the best and the latest in each mode and rule set. */
#include "client/screens/boards/run_list.h"
#include "client/screens/controls.h"
#include "client/screens/pictures.h"

enum {
    ID_BACK = 1,
    ID_COPY,
    ID_RUNS,
};

static bool load(const ScreenContext *context, const RunLine *line, Replay *replay, Error *error) {
    return userdata_load_replay(context->user, line->mode, line->rules, (KeptReplay)line->run, replay, error);
}

static void enter(ScreenContext *context, void *state) {
    RunList *list = state;
    *list = (RunList){.top = 142, .pitch = 53, .titles = {[KEPT_BEST] = "Best", [KEPT_LATEST] = "Latest"}};
    for (uint32_t kind = 0; kind < KEPT_KINDS; kind++) {
        run_list_lay_modes(list, kind);
        for (RunLine *line = list->lines[kind]; line < list->lines[kind] + list->counts[kind]; line++) {
            Replay replay;
            Error error;
            line->run = kind;
            line->playable = load(context, line, &replay, &error);
            if (line->playable) {
                line->record = record_of(replay.score, replay.hundredths);
            } else if (error.text[0] != '\0') {
                text_copy(line->note, sizeof line->note, "cannot be read");
                notice_refuse(context->notice, error.text);
            }
        }
    }
    context->ui->focus = navigator_take_focus(context->navigator);
}

static void update(ScreenContext *context, void *state) {
    const RunLine *line = NULL;
    const RunUse use = run_list_update(context, ID_RUNS, state, &line);
    if (line != NULL) {
        NamedReplay kept = {.player = userdata_player(context->user)};
        Error error;
        text_copy(kept.name, sizeof kept.name, context->user->preferences.avatar.name);
        if (load(context, line, &kept.replay, &error)) {
            run_list_use(context, &kept, use);
        } else {
            notice_refuse(context->notice, error.text[0] != '\0' ? error.text : "That replay's file is gone.");
        }
    }
    if (control_back(context, ID_BACK, (Area){124, 582, 200, 60}, "Back")) {
        navigator_back(context->navigator);
    }
    Path folder;
    Error error;
    if (ui_icon_button(context->ui, ID_COPY, WIDGET_KEY, (Area){906, 582, 250, 60}, ART_ICON_COPY, "Copy the path") &&
        path_join(&folder, context->user->identity.folder.text, REPLAY_FOLDER, &error)) {
        copy_path(context, &folder);
    }
}

static void draw(ScreenContext *context, void *state) {
    picture_backdrop(context);
    ui_draw_panel(context->canvas, (Area){90, 52, 1100, 616}, "Your replays");
    run_list_draw(context, state);
    label_draw_wrapped(context->canvas, (Point){615, 600},
                       (LabelStyle){18, COLOUR_MUTED, ALIGN_CENTRE, 420, COLOUR_NONE},
                       "These are small files in one folder. Drop a friend's on this window to watch it.");
}

const Screen REPLAYS_SCREEN = {
    .name = "replays", .state_size = sizeof(RunList), .enter = enter, .update = update, .draw = draw};
