/* The replays that are kept on this device: the best and the latest in each mode and rule set. */
#include "client/screens/screen.h"

#include "client/screens/boards/board_page.h"
#include "client/screens/boards/run_list.h"
#include "client/screens/clipboard.h"
#include "client/screens/controls.h"

enum {
    ID_BACK = 1,
    ID_FILES,
    ID_RUNS,
};

typedef struct {
    Session *session;
    const UserData *user;
    const Browser *browser;

    RunList list;
} Replays;

static bool load(const UserData *user, const RunLine *line, Replay *replay, Error *error) {
    return userdata_load_replay(user, line->mode, line->rules, (KeptReplay)line->run, replay, error);
}

static void enter(const GameParts *parts, void *state) {
    Replays *screen = state;
    screen->session = parts->session;
    screen->user = parts->user;
    screen->browser = parts->options->browser;
    RunList *list = &screen->list;
    *list = (RunList){.titles = {[KEPT_BEST] = "Best", [KEPT_LATEST] = "Latest"}, .saves = screen->browser != NULL};
    for (uint32_t kind = 0; kind < KEPT_KINDS; kind++) {
        run_list_lay_modes(list, kind);
        for (RunLine *line = list->lines[kind]; line < list->lines[kind] + list->counts[kind]; line++) {
            Replay replay;
            Error error;
            line->run = kind;
            line->playable = load(parts->user, line, &replay, &error);
            if (line->playable) {
                line->record = record_of(replay.score, replay.hundredths);
            } else if (error.text[0] != '\0') {
                text_copy(line->note, sizeof line->note, "cannot be read");
                notice_refuse(parts->notice, error.text);
            }
        }
        run_list_put_blanks_last(list, kind);
    }
    parts->ui->focus = navigator_take_focus(parts->navigator);
}

static void use_line(Notice *notice, const Replays *screen, const RunLine *line, RunUse use) {
    NamedReplay kept = {.player = userdata_player(screen->user)};
    Path path;
    Error error;
    text_copy(kept.name, sizeof kept.name, screen->user->preferences.avatar.name);
    if (!load(screen->user, line, &kept.replay, &error)) {
        notice_refuse(notice, error.text[0] != '\0' ? error.text : "That replay's file is gone.");
    } else if (use != RUN_USE_SAVE) {
        run_list_use(screen->session, &kept, use);
    } else if (replay_file_path(&path, screen->user->identity.folder.text, line->mode, line->rules,
                                (KeptReplay)line->run, &error)) {
        screen->browser->download(path.text);
    }
}

static void update_files(const ScreenContext *context, const Replays *screen, Area area) {
    const Browser *browser = screen->browser;
    Path folder;
    Error error;
    if (browser != NULL) {
        if (ui_icon_button(context->ui, ID_FILES, WIDGET_KEY, area, ART_ICON_FILM, "Open a file")) {
            browser->choose_file();
        }
    } else if (ui_icon_button(context->ui, ID_FILES, WIDGET_KEY, area, ART_ICON_COPY, "Copy the path") &&
               path_join(&folder, screen->user->identity.folder.text, REPLAY_FOLDER, &error)) {
        clipboard_copy(browser, context->notice, COPY_PATH, folder.text);
    }
}

static void update(const ScreenContext *context, void *state) {
    Replays *screen = state;
    const BoardPage page = board_page_fit(context->layout);
    const RunLine *line = NULL;
    const RunUse use = run_list_update(context, ID_RUNS, page.body, page.pager, &screen->list, &line);
    if (line != NULL) {
        use_line(context->notice, screen, line, use);
    }
    control_close(context, ID_BACK, page.back, "Back");
    update_files(context, screen, page.action);
}

static void draw(const ScreenContext *context, void *state) {
    const Replays *screen = state;
    const BoardPage page = board_page_fit(context->layout);
    ui_draw_panel(context->canvas, page.panel, "Your replays");
    run_list_draw(context, page.body, &screen->list);
    ui_draw_paragraph(
        context->canvas, page.note, (LabelStyle){.size = 18, .colour = COLOUR_MUTED, .align = ALIGN_CENTRE},
        screen->browser != NULL ? "Save a replay as a small file to send it, or open a friend's to watch it."
                                : "These are small files in one folder. Drop a friend's on this window to watch it.");
}

const Screen REPLAYS_SCREEN = {
    .name = "replays", .state_size = sizeof(Replays), .enter = enter, .update = update, .draw = draw};
