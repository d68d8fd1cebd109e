#include "client/screens/file_drop.h"

#include <string.h>

#include "client/userdata/typed_path.h"

bool file_drop_offer_key(UserData *user, Navigator *navigator, const char *typed, Error *error) {
    if (!userdata_offer_identity(user, typed, error)) {
        /* What is no path may be a part of a secret, which the error would repeat into the transcript. */
        if (strpbrk(typed, "/\\") == NULL && strstr(typed, ".key") == NULL && strstr(typed, KEY_FILE_LABEL) == NULL) {
            error_format(error, "That is neither a whole key nor a key's file.");
        }
        return false;
    }
    const bool was_typed = navigator_top(navigator) == SCREEN_KEY_FILE;
    navigator_open_above(navigator, navigator->depth - (was_typed ? 1 : 0), SCREEN_IMPORT);
    return true;
}

void file_drop_take(Session *session, const char *dropped) {
    Path path;
    Error error;
    bool taken = typed_path_read(dropped, SDL_getenv("HOME"), &path, &error);
    const char *ending = taken ? strrchr(path.text, '.') : NULL;
    if (ending != NULL && text_same(ending, ".flap")) {
        NamedReplay replay = {.name = "Replay"};
        taken = replay_file_load(path.text, &replay.replay, &error);
        if (taken) {
            session_watch(session, &replay);
        }
    } else if (taken) {
        taken = file_drop_offer_key(session->user, session->navigator, path.text, &error);
    }
    if (!taken) {
        notice_refuse(session->notice, error.text);
    }
}
