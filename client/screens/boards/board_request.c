#include "client/screens/boards/board_request.h"

static const struct {
    const char *button;
    ArtId icon;
} SOURCES[SOURCE_COUNT] = {
    [SOURCE_SERVER] = {"Show online", ART_ICON_SERVER},
    [SOURCE_HOSTED] = {"Show hosted", ART_ICON_HOST},
    [SOURCE_SOLO] = {"Show solo", ART_ICON_SOLO},
};

static Source source_after(const Game *game, Source source) {
    const bool exists[SOURCE_COUNT] = {game_knows_server(game), game->hosting != NULL, true};
    do {
        source = (source + 1) % SOURCE_COUNT;
    } while (!exists[source]);
    return source;
}

void inquiry_choose_source(Game *game) {
    game->browsing = (Browsing){.source = source_after(game, SOURCE_SOLO),
                                .may_go_solo = true,
                                .query = {.mode = game->def.settings.mode, .rules = game->def.settings.rules}};
}

void inquiry_ask(Game *game, Inquiry *inquiry) {
    const Source source = game->browsing.source;
    if (source != SOURCE_SOLO) {
        game_show_online(game, source == SOURCE_HOSTED);
    }
    *inquiry = (Inquiry){.ask = inquiry->ask, .asked = source != SOURCE_SOLO || game_show_solo(game)};
    if (inquiry->asked) {
        inquiry->ask(game);
    }
}

void inquiry_hear(Game *game, Inquiry *inquiry, const PlayEvent *event) {
    if (event->kind == PLAY_EVENT_REFUSED && inquiry->fetching != RUN_USE_NONE) {
        inquiry->fetching = RUN_USE_NONE;
        game_refuse(game, event->text);
    } else if (event->kind == PLAY_EVENT_REFUSED) {
        inquiry->reason = event->reason;
        text_copy(inquiry->refusal, sizeof inquiry->refusal, event->text);
    } else if (event->kind == PLAY_EVENT_REPLAY && game->state->replay != NULL) {
        run_list_use(game, game->state->replay, inquiry->fetching);
        inquiry->fetching = RUN_USE_NONE;
    }
}

void inquiry_restore_focus(Game *game, WidgetId *kept) {
    Ui *ui = &game->ui;
    if (*kept != 0 && (ui->focus == 0 || ui->focus == ui->widgets[0].id)) {
        ui->focus = *kept;
    }
    *kept = 0;
}

static bool is_refused(const Inquiry *inquiry) {
    return inquiry->refusal[0] != '\0' && inquiry->reason != REFUSAL_NOT_FOUND;
}

void inquiry_update(Game *game, Inquiry *inquiry, WidgetId id, bool may_switch) {
    Browsing *browsing = &game->browsing;
    const Source other = source_after(game, browsing->source);
    const PlayStatus status = browsing->source == SOURCE_SOLO ? PLAY_ONLINE : game->state->status;
    const bool silent =
        status == PLAY_FAILED || (status == PLAY_CONNECTING && game->now - game->online_since > SERVER_PATIENCE);
    bool again = false;
    if (may_switch && other != browsing->source &&
        ui_icon_button(&game->ui, id, WIDGET_BUTTON, (Area){906, 582, 250, 60}, SOURCES[other].icon,
                       SOURCES[other].button)) {
        browsing->source = other;
        browsing->may_go_solo = false;
        again = true;
    } else if (status == PLAY_KEY_CHANGED || (status == PLAY_FAILED && game_is_turned_away(game))) {
        game->next = &CONNECT_SCENE;
    } else if (silent && may_switch && browsing->may_go_solo) {
        game_notify(game, "The server did not answer, so these are your solo runs.");
        browsing->source = SOURCE_SOLO;
        again = true;
    } else if (status == PLAY_FAILED || is_refused(inquiry)) {
        again = ui_button(&game->ui, id + 1, WIDGET_PRIMARY, (Area){510, 480, 260, 64}, "Try again");
    }
    if (again) {
        inquiry_ask(game, inquiry);
    }
}

void inquiry_use_run(Game *game, Inquiry *inquiry, uint64_t run, RunUse use) {
    if (use != RUN_USE_NONE) {
        inquiry->fetching = use;
        play_request_replay(game->play, run);
    }
}

void inquiry_draw_absence(Game *game, const Inquiry *inquiry, bool answered, const char *nothing) {
    const char *text = "Solo runs cannot be read.";
    if (inquiry->asked) {
        text = is_refused(inquiry) ? inquiry->refusal : game->state->problem;
    }
    const bool trouble = text[0] != '\0';
    if (!trouble) {
        text = answered || inquiry->reason == REFUSAL_NOT_FOUND ? nothing : "Asking the server…";
    }
    sprite_draw_art(game->canvas, trouble ? ART_ICON_WARNING : ART_ICON_TROPHY, (Point){STAGE_MIDDLE, 310}, 2.4F);
    label_draw_wrapped(game->canvas, (Point){STAGE_MIDDLE, 406},
                       (LabelStyle){22, COLOUR_MUTED, ALIGN_CENTRE, 900, COLOUR_NONE}, text);
}
