/* Moving to another computer: the screen that exports and imports the player's identity, and the one that asks before
 * an import. Files that are dropped on the window come here too. */
#include "client/screens/scene.h"

#include <string.h>

#include "client/userdata/replay_file.h"
#include "client/userdata/typed_path.h"

enum {
    ID_BACK = 1,
    ID_EXPORT,
    ID_COPY,
    ID_PASTE,
    ID_TYPE,
    ID_IMPORT,
};

static const Area CARDS[] = {{124, 208, 504, 356}, {652, 208, 504, 356}};

typedef struct {
    Path file;
    bool exported;
} Move;

static PlayerTag tag_of(const KeyPair *keys) {
    return player_tag(key_player_id(&keys->public_key));
}

bool game_offer_identity(Game *game, const char *typed, Error *error) {
    KeyPair keys;
    if (!typed_path_read(typed, SDL_getenv("HOME"), &game->offered_identity, error) ||
        !keys_load(game->offered_identity.text, &keys, error)) {
        return false;
    }
    if (key_equal(&keys.public_key, &game->identity.keys.public_key)) {
        return FAIL(error, "That is who you are already.");
    }
    game->next = &IMPORT_SCENE;
    return true;
}

void game_take_file(Game *game, const char *dropped) {
    Path path;
    Error error;
    bool taken = typed_path_read(dropped, SDL_getenv("HOME"), &path, &error);
    const char *ending = taken ? strrchr(path.text, '.') : NULL;
    if (ending != NULL && text_same(ending, ".flap")) {
        NamedReplay replay = {.name = "Replay"};
        taken = replay_file_load(path.text, &replay.replay, &error);
        if (taken) {
            game_watch(game, &replay);
        }
    } else if (taken) {
        taken = game_offer_identity(game, path.text, &error);
    }
    if (!taken) {
        game_refuse(game, error.text);
    }
}

static void enter(Game *game, void *state) {
    Move *move = state;
    char name[32];
    KeyPair keys;
    Error ignored;
    text_format(name, sizeof name, "flaprace-%s.key", tag_of(&game->identity.keys).text + 1);
    move->exported = path_join(&move->file, game->identity.folder.text, name, &ignored) &&
                     keys_load(move->file.text, &keys, &ignored) &&
                     key_equal(&keys.public_key, &game->identity.keys.public_key);
}

static Area button_area(uint32_t card, uint32_t column) {
    return (Area){CARDS[card].x + 22 + (float)column * 236, 484, 224, 60};
}

static void update(Game *game, void *state) {
    Move *move = state;
    Ui *ui = &game->ui;
    Error error;
    if (ui_icon_button(ui, ID_EXPORT, WIDGET_BUTTON, button_area(0, 0), ART_ICON_KEY, "Export")) {
        move->exported = move->exported || identity_export(&game->identity, move->file.text, &error);
        (move->exported ? game_notify : game_refuse)(game, move->exported ? "Your key is in that file." : error.text);
    }
    if (move->exported && ui_icon_button(ui, ID_COPY, WIDGET_KEY, button_area(0, 1), ART_ICON_COPY, "Copy its path")) {
        game_copy_path(game, &move->file);
    }
    if (ui_icon_button(ui, ID_PASTE, WIDGET_BUTTON, button_area(1, 0), ART_ICON_COPY, "Paste path") ||
        input_pressed(ui->input, ACTION_PASTE)) {
        Field pasted = {0};
        field_edit(&pasted, ACTION_PASTE);
        if (!game_offer_identity(game, pasted.text, &error)) {
            game_refuse(game, error.text);
        }
    }
    if (ui_icon_button(ui, ID_TYPE, WIDGET_KEY, button_area(1, 1), ART_ICON_PENCIL, "Type path")) {
        game->next = &KEY_FILE_SCENE;
    }
    if (game_back(game, ID_BACK, (Area){124, 582, 200, 60}, "Back")) {
        game->next = &SETTINGS_SCENE;
    }
}

static void draw_card(Canvas *canvas, Area area, const char *title, const char *text) {
    sprite_draw_rounded(canvas, area, 20, COLOUR_PAPER_SHADE);
    label_draw(canvas, (Point){area.x + 24, area.y + 34}, (LabelStyle){.size = 25, .colour = COLOUR_INK}, title);
    label_draw_wrapped(canvas, (Point){area.x + 24, area.y + 72},
                       (LabelStyle){.size = 18, .colour = COLOUR_INK, .max_width = area.width - 48}, text);
    sprite_draw_rounded(canvas, (Area){area.x + 22, 346, area.width - 44, 122}, 14, COLOUR_PAPER);
}

static void draw(Game *game, void *state) {
    const Move *move = state;
    Canvas *canvas = game->canvas;
    const LabelStyle note = {.size = 18, .colour = COLOUR_MUTED};
    game_draw_backdrop(game);
    ui_draw_panel(canvas, (Area){90, 52, 1100, 616}, "Your identity");
    sprite_draw_rounded(canvas, (Area){124, 100, 1032, 92}, 20, COLOUR_SKY);
    game_draw_hovering(game, game->preferences.avatar.look, (Point){182, 152}, 0.8F);
    label_format(canvas, (Point){240, 131}, (LabelStyle){.size = 30, .colour = COLOUR_INK, .max_width = 890}, "%s %s",
                 game->preferences.avatar.name, tag_of(&game->identity.keys).text);
    label_draw(canvas, (Point){240, 166}, note,
               "You have no account. Your ranks, rating and history belong to a secret key on this computer.");
    draw_card(canvas, CARDS[0], "Take it with you",
              "Export the key, and carry the file to your other computer. Whoever has it can race as you.");
    label_draw(canvas, (Point){162, 366},
               (LabelStyle){.size = 18, .colour = move->exported ? COLOUR_GOOD : COLOUR_MUTED},
               move->exported ? "Exported to" : "It will be written to");
    label_draw_wrapped(canvas, (Point){162, 392}, (LabelStyle){.size = 16, .colour = COLOUR_INK, .max_width = 428},
                       move->file.text);
    draw_card(canvas, CARDS[1], "Bring one here",
              "Import a key that you exported elsewhere. You will be asked first, and the present one is kept.");
    sprite_draw_art(canvas, ART_ICON_KEY, (Point){904, 388}, 1.1F);
    label_draw(canvas, (Point){904, 440}, (LabelStyle){.size = 18, .colour = COLOUR_MUTED, .align = ALIGN_CENTRE},
               "Drop the file on this window");
}

const Scene IDENTITY_SCENE = {.name = "identity",
                              .state_size = sizeof(Move),
                              .takes_files = true,
                              .enter = enter,
                              .update = update,
                              .draw = draw};

static void enter_import(Game *game, void *state) {
    KeyPair keys;
    Error error;
    if (keys_load(game->offered_identity.text, &keys, &error)) {
        *(PlayerTag *)state = tag_of(&keys);
    } else {
        game_refuse(game, error.text);
        game->next = &IDENTITY_SCENE;
    }
}

static void update_import(Game *game, void *state) {
    (void)state;
    if (game_back(game, ID_BACK, (Area){300, 490, 330, 66}, "Stay as I am")) {
        game->next = &IDENTITY_SCENE;
    }
    if (ui_button(&game->ui, ID_IMPORT, WIDGET_BUTTON, (Area){650, 490, 330, 66}, "Import")) {
        Error error;
        if (identity_import(&game->identity, game->offered_identity.text, &error)) {
            game_drop_plays(game);
            game_notify(game, "The key is imported. Your name and your bird stay as they were here.");
        } else {
            game_refuse(game, error.text);
        }
        game->next = &IDENTITY_SCENE;
    }
}

static void draw_import(Game *game, void *state) {
    const PlayerTag *offered = state;
    const PlayerTag present = tag_of(&game->identity.keys);
    const LabelStyle large = {.size = 34, .colour = COLOUR_INK, .align = ALIGN_CENTRE};
    char text[256];
    text_format(text, sizeof text,
                "You will race with the ranks, rating and history of %s. Your present key stays in your data folder as "
                "identity-%s.key, and importing that brings you back.",
                offered->text, present.text + 1);
    game_draw_backdrop(game);
    ui_draw_panel(game->canvas, (Area){260, 146, 760, 448}, "Become this player?");
    sprite_draw_rounded(game->canvas, (Area){360, 212, 560, 100}, 50, COLOUR_SKY);
    label_draw(game->canvas, (Point){490, 262}, large, present.text);
    sprite_draw_art(game->canvas, ART_ARROW, (Point){STAGE_MIDDLE, 262}, 1.4F);
    label_draw(game->canvas, (Point){790, 262}, large, offered->text);
    label_draw_wrapped(game->canvas, (Point){STAGE_MIDDLE, 366},
                       (LabelStyle){22, COLOUR_INK, ALIGN_CENTRE, 670, COLOUR_NONE}, text);
}

const Scene IMPORT_SCENE = {.name = "import",
                            .state_size = sizeof(PlayerTag),
                            .enter = enter_import,
                            .update = update_import,
                            .draw = draw_import};
