#include "client/screens/clipboard.h"

#include "client/input/window.h"

static const struct {
    const char *copied;
    const char *refused;
} WORDS[] = {
    [COPY_PATH] = {"The path is ready to paste.", "The path could not be copied."},
    [COPY_INVITE] = {"The invite is ready to paste.",
                     "The invite could not be copied, so read it out to your friends."},
    [COPY_CHALLENGE] = {"The link is ready to paste.", "The link could not be copied."},
    [COPY_WEB_LINK] = {"The link is ready to paste into your browser.", "The link could not be copied."},
    [COPY_KEY] = {"Your key is ready to paste. Give it to nobody else.", "The key could not be copied."},
};

bool clipboard_copy(const Browser *browser, Notice *notice, CopyKind kind, const char *text) {
    const bool copied = browser != NULL ? browser->copy(text) : window_copy_text(text);
    if (notice != NULL && copied) {
        notice_show(notice, WORDS[kind].copied);
    } else if (notice != NULL) {
        notice_refuse(notice, WORDS[kind].refused);
    }
    return copied;
}
