#include "client/screens/room/room_settings.h"

#include "client/screens/controls.h"
#include "client/screens/pictures.h"
#include "client/screens/room/playlist_editor.h"
#include "client/session/party_words.h"
#include "common/sim/mode.h"

/* From the first id. */
enum {
    ID_FORMAT,
    ID_MODE, /* or the playlist */
    ID_RULES,
    ID_ROUNDS,
    ID_TEAMS,
    ID_PAUSE,
    ID_LOCK,
    ID_BOT_LEVEL,
    ID_ADD_BOT,
};

enum {
    ROW_FORMAT,
    ROW_RACE,
    ROW_SERIES,
    ROW_SWITCHES,
    ROW_BOTS,
    ROW_COUNT,
};

enum {
    FIRST_PLAYLIST_LENGTH = 3,
    CONTROLS_WIDTH = 420, /* beside the notes, in an area that is wide */
    NOTE_HEIGHT = 110,
};

/* Takes the host's controls off the area, and leaves the rest for the notes. */
static Area cut_controls(const Layout *layout, Area *area) {
    const float gap = layout->gap;
    const float height = ROW_COUNT * (CONTROL_SIZE + gap) - gap;
    if (area->width > 1.5F * CONTROLS_WIDTH) {
        return area_centred(area_cut(area, SIDE_LEFT, CONTROLS_WIDTH, 2 * gap), CONTROLS_WIDTH, height);
    }
    return area_cut(area, SIDE_TOP, height, gap);
}

static void choose_format(Ui *ui, WidgetId id, Area row, RoomSettings *settings) {
    uint32_t format = settings->format;
    char text[WIDGET_TEXT_CAPACITY];
    text_format(text, sizeof text, "Format: %s", format_info(settings->format)->title);
    if (ui_choice(ui, id + ID_FORMAT, row, text, &format, FORMAT_COUNT)) {
        settings->format = (FormatId)format;
        const bool needs_list = format_info(settings->format)->uses_playlist && settings->playlist_length == 0;
        while (needs_list && settings->playlist_length < FIRST_PLAYLIST_LENGTH) {
            playlist_extend(settings);
        }
    }
}

/* What the format has no use for is greyed and not hidden, so that nothing moves under the host's finger. True if the
 * host asks to edit the playlist. */
static bool choose_race(const ScreenContext *context, WidgetId id, Area row, RoomSettings *settings) {
    const FormatInfo *format = format_info(settings->format);
    if (format->uses_mode) {
        control_settings(context, id + ID_MODE, row, settings);
        return false;
    }
    context->ui->disabled = !format->uses_playlist;
    const bool edit = ui_icon_button(context->ui, id + ID_MODE, WIDGET_KEY, row,
                                     format->uses_playlist ? ART_ICON_PENCIL : ART_ICON_DICE,
                                     format->uses_playlist ? "Edit the playlist" : "Any mode, any rules");
    context->ui->disabled = false;
    return edit;
}

static void choose_series(const ScreenContext *context, WidgetId id, Area row, RoomSettings *settings) {
    Ui *ui = context->ui;
    const FormatInfo *format = format_info(settings->format);
    const PartyText rounds = party_rounds_words(format->uses_playlist ? settings->playlist_length : settings->rounds);
    uint32_t more_rounds = SDL_max(settings->rounds, 1) - 1;
    ui->disabled = !format->uses_rounds;
    if (ui_choice(ui, id + ID_ROUNDS, area_column(row, 0, 2, context->layout->gap),
                  format->eliminates ? "To a final" : rounds.text, &more_rounds, MAX_ROUNDS)) {
        settings->rounds = more_rounds + 1;
    }
    uint32_t more_teams = SDL_max(party_teams(settings), 1) - 1;
    char teams[16] = "No teams";
    if (more_teams > 0) {
        text_format(teams, sizeof teams, "%u teams", (unsigned)settings->teams);
    }
    ui->disabled = format->eliminates;
    if (ui_choice(ui, id + ID_TEAMS, area_column(row, 1, 2, context->layout->gap), teams, &more_teams, MAX_TEAMS)) {
        settings->teams = more_teams + 1;
    }
    ui->disabled = false;
}

static void choose_switches(const ScreenContext *context, WidgetId id, Area row, RoomSettings *settings) {
    const float gap = context->layout->gap;
    if (ui_icon_button(context->ui, id + ID_PAUSE, WIDGET_KEY, area_column(row, 0, 2, gap),
                       settings->paused ? ART_PAUSE : ART_NONE, settings->paused ? "Paused" : "No pause")) {
        settings->paused = !settings->paused;
    }
    if (ui_icon_button(context->ui, id + ID_LOCK, WIDGET_KEY, area_column(row, 1, 2, gap),
                       settings->locked ? ART_ICON_LOCKED : ART_ICON_UNLOCKED, settings->locked ? "Locked" : "Open")) {
        settings->locked = !settings->locked;
    }
}

static void offer_bots(const ScreenContext *context, Play *play, WidgetId id, Area row, uint32_t *bot_level) {
    const float gap = context->layout->gap;
    char level[32];
    text_format(level, sizeof level, "%s bot", bot_level_title((BotLevel)*bot_level));
    ui_choice(context->ui, id + ID_BOT_LEVEL, area_column(row, 0, 2, gap), level, bot_level, BOT_LEVEL_COUNT);
    if (ui_icon_button(context->ui, id + ID_ADD_BOT, WIDGET_KEY, area_column(row, 1, 2, gap), ART_ICON_ROBOT,
                       "Add one")) {
        play_add_bot(play, (BotLevel)*bot_level);
    }
}

bool room_settings_update(const ScreenContext *context, Play *play, WidgetId id, Area area, RoomSettings *settings,
                          uint32_t *bot_level) {
    if (!room_info_is_host(&play_state(play)->room)) {
        return false;
    }
    const float gap = context->layout->gap;
    const Area controls = cut_controls(context->layout, &area);
    choose_format(context->ui, id, area_row(controls, ROW_FORMAT, ROW_COUNT, gap), settings);
    const bool edit = choose_race(context, id, area_row(controls, ROW_RACE, ROW_COUNT, gap), settings);
    choose_series(context, id, area_row(controls, ROW_SERIES, ROW_COUNT, gap), settings);
    choose_switches(context, id, area_row(controls, ROW_SWITCHES, ROW_COUNT, gap), settings);
    offer_bots(context, play, id, area_row(controls, ROW_BOTS, ROW_COUNT, gap), bot_level);
    return edit;
}

static void draw_format_note(Canvas *canvas, const RoomSettings *settings, Area area) {
    const FormatInfo *format = format_info(settings->format);
    char text[512];
    text_copy(text, sizeof text, format->title);
    if (format->uses_rounds) {
        text_append(text, sizeof text, " · %s", party_rounds_words(settings->rounds).text);
    }
    if (party_teams(settings) > 0) {
        text_append(text, sizeof text, " · %u teams", (unsigned)settings->teams);
    }
    text_append(text, sizeof text, ". %s", format->lesson);
    for (uint32_t i = 0; format->uses_playlist && i < settings->playlist_length; i++) {
        text_append(text, sizeof text, " %s (%s)%s", mode_get(settings->playlist[i].mode)->title,
                    rules_latest(settings->playlist[i].rules)->title, i + 1 < settings->playlist_length ? "," : ".");
    }
    if (settings->paused) {
        text_append(text, sizeof text, " Each race waits for the host.");
    }
    picture_note(canvas, area, ART_ICON_TROPHY, text);
}

static void draw_race_note(Canvas *canvas, const SeriesInfo *series, Area area) {
    char text[256];
    text_format(text, sizeof text, "%s: %s. %s", series->ballot_size > 0 ? "Leading the vote" : "Next",
                party_kind_words(series->next).text, mode_get(series->next.mode)->lesson);
    picture_note(canvas, area, picture_mode_icon(series->next.mode), text);
}

void room_settings_draw(const ScreenContext *context, const RoomInfo *room, Area area) {
    if (room_info_is_host(room)) {
        cut_controls(context->layout, &area);
    }
    if (!room->is_public && area.height >= 2 * NOTE_HEIGHT) {
        draw_format_note(context->canvas, &room->settings, area_row(area, 0, 2, context->layout->gap));
        draw_race_note(context->canvas, &room->series, area_row(area, 1, 2, context->layout->gap));
    } else if (room->settings.format != FORMAT_ONE_MODE) {
        draw_format_note(context->canvas, &room->settings, area);
    } else {
        draw_race_note(context->canvas, &room->series, area);
    }
}

bool room_settings_summarise(Ui *ui, const RoomInfo *room, WidgetId id, Area area) {
    return ui_icon_button(ui, id, WIDGET_KEY, area,
                          room_info_is_host(room) ? ART_ICON_SETTINGS : picture_mode_icon(room->series.next.mode),
                          party_summary(room).text);
}
