#include "client/screens/controls.h"

#include <string.h>

#include "client/input/window.h"
#include "client/ui/linked_text.h"
#include "client/userdata/typed_path.h"
#include "common/sim/mode.h"

#define SHORTEST_GUARD MILLISECONDS(800)
#define LONGEST_GUARD SECONDS(4)
#define FLAPS_OVER MILLISECONDS(700)

/* Steps past the modes that are only ever flown alone. */
static bool choose_mode(Ui *ui, WidgetId id, Area area, ModeId *mode) {
    ModeId offered[MODE_COUNT] = {*mode};
    uint32_t count = 0;
    uint32_t chosen = 0;
    for (uint32_t i = 0; i < MODE_COUNT; i++) {
        if (!mode_get((ModeId)i)->solo) {
            chosen = i == *mode ? count : chosen;
            offered[count++] = (ModeId)i;
        }
    }
    const bool changed = ui_choice(ui, id, area, mode_get(*mode)->title, &chosen, count);
    *mode = offered[chosen];
    return changed;
}

bool control_back(ScreenContext *context, WidgetId id, Area area, const char *text) {
    const bool back =
        ui_button(context->ui, id, WIDGET_CALM, area, text) || input_pressed(context->ui->input, ACTION_BACK);
    context->ui->used = context->ui->used || back;
    return back;
}

bool control_settings(ScreenContext *context, WidgetId id, Area area, RoomSettings *settings) {
    uint32_t rules = settings->rules;
    bool changed = choose_mode(context->ui, id, area_column(area, 0, 2, context->layout->gap), &settings->mode);
    changed = ui_choice(context->ui, id + 1, area_column(area, 1, 2, context->layout->gap),
                        rules_latest(settings->rules)->title, &rules, RULES_COUNT) ||
              changed;
    settings->rules = (RulesId)rules;
    return changed;
}

void control_page(ScreenContext *context, WidgetId id, Area area, uint32_t count, uint32_t page_size, uint32_t *page) {
    const uint32_t pages = count > page_size ? (count + page_size - 1) / page_size : 1;
    *page = SDL_min(*page, pages - 1);
    if (pages > 1) {
        char text[32];
        text_format(text, sizeof text, "%u of %u", (unsigned)*page + 1, (unsigned)pages);
        ui_choice(context->ui, id, area, text, page, pages);
    }
}

void control_guard_from_flaps(ScreenContext *context, bool *armed) {
    const bool calm = context->age > SHORTEST_GUARD && context->now - context->flapped_at > FLAPS_OVER;
    *armed = *armed || calm || context->age > LONGEST_GUARD;
    context->ui->disabled = !*armed;
}

bool copy_text(const ScreenContext *context, const char *text) {
    const Browser *browser = context->options->browser;
    return browser != NULL ? browser->copy(text) : window_copy_text(text);
}

void copy_path(ScreenContext *context, const Path *path) {
    if (copy_text(context, path->text)) {
        notice_show(context->notice, "The path is ready to paste.");
    } else {
        notice_refuse(context->notice, "The path could not be copied.");
    }
}

bool copy_invite_quietly(ScreenContext *context, const InviteText *invite) {
    const bool copied = copy_text(context, invite->text);
    context->room->invite_copy_due = false;
    context->room->copied_invite = copied ? *invite : (InviteText){""};
    return copied;
}

void copy_invite(ScreenContext *context, const InviteText *invite) {
    if (copy_invite_quietly(context, invite)) {
        notice_show(context->notice, "The invite is ready to paste.");
    } else {
        notice_refuse(context->notice, "The invite could not be copied, so read it out to your friends.");
    }
}

bool is_turned_away(const PlayState *play) {
    return play->status == PLAY_FAILED &&
           (play->dismissal == REFUSAL_PASSWORD || linked_text_split(play->problem).link[0] != '\0');
}

bool offer_identity(ScreenContext *context, const char *typed, Error *error) {
    if (!userdata_offer_identity(context->user, typed, error)) {
        /* What is no path may be a part of a secret, which the error would repeat into the transcript. */
        if (strpbrk(typed, "/\\") == NULL && strstr(typed, ".key") == NULL && strstr(typed, KEY_FILE_LABEL) == NULL) {
            error_format(error, "That is neither a whole key nor a key's file.");
        }
        return false;
    }
    const bool was_typed = navigator_top(context->navigator) == SCREEN_KEY_FILE;
    navigator_open_above(context->navigator, context->navigator->depth - (was_typed ? 1 : 0), SCREEN_IMPORT);
    return true;
}

void take_dropped_file(ScreenContext *context, const char *dropped) {
    Path path;
    Error error;
    bool taken = typed_path_read(dropped, SDL_getenv("HOME"), &path, &error);
    const char *ending = taken ? strrchr(path.text, '.') : NULL;
    if (ending != NULL && text_same(ending, ".flap")) {
        NamedReplay replay = {.name = "Replay"};
        taken = replay_file_load(path.text, &replay.replay, &error);
        if (taken) {
            session_watch(context->session, &replay);
        }
    } else if (taken) {
        taken = offer_identity(context, path.text, &error);
    }
    if (!taken) {
        notice_refuse(context->notice, error.text);
    }
}
