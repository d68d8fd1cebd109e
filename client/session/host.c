/* The game as a host: its server, the port on the router, and the invites that it hands out. */
#include "client/screens/scene.h"

bool game_open_hosting(Game *game) {
    if (game->hosting == NULL) {
        Error error;
        game->hosting = hosting_start(game->identity.folder.text, (Address){IP_ANY, DEFAULT_PORT},
                                      game->preferences.avatar.name, &error);
        if (game->hosting == NULL) {
            game_refuse(game, error.text);
            return false;
        }
        game->home.port = hosting_own_endpoint(game->hosting).port;
        game->forwarder = port_forwarder_create((PortForwarderDef){.port = game->home.port});
    }
    game_mind_hosting(game);
    return true;
}

void game_close_hosting(Game *game) {
    /* In this order, so that the players' farewell still finds its way out. */
    hosting_stop(game->hosting);
    port_forwarder_destroy(game->forwarder);
}

void game_mind_hosting(Game *game) {
    port_forwarder_want(game->forwarder, game->preferences.ask_router, game->now);
    game->home.mapping = port_forwarder_status(game->forwarder, game->now);
    const PlayState *play = game->online != NULL && game->online_is_hosted ? play_state(game->online) : NULL;
    const bool open = play != NULL && play->in_room && !play->room.is_public && !play->room.settings.locked;
    hosting_show_room(game->hosting, open ? play->room.code : (RoomCode){""});
}

Invitation game_invitation(Game *game) {
    if (!game->online_is_hosted) {
        return invitation_to_server(&game->state->server, game->state->room.code);
    }
    if (game->now >= game->interfaces_expire) {
        game->home.interfaces = interfaces_list();
        game->interfaces_expire = game->now + SECONDS(3);
    }
    return invitation_to_home(&game->home, game->state->room.code);
}

bool game_copy_invite(Game *game, const InviteText *invite) {
    const bool copied = window_copy_text(invite->text);
    game->invite_copy_due = false;
    game->copied_invite = copied ? *invite : (InviteText){""};
    if (!copied) {
        game_refuse(game, "The invite could not be copied, so read it out to your friends.");
    }
    return copied;
}

float game_draw_reach(Game *game, Point left, Reach reach) {
    static const Colour COLOURS[] = {
        [REACH_THIS_COMPUTER] = COLOUR_BAD, [REACH_THIS_NETWORK] = COLOUR_CAUTION, [REACH_INTERNET] = COLOUR_GOOD};
    return ui_draw_tag(game->canvas, left, COLOURS[reach], reach_label(reach));
}
