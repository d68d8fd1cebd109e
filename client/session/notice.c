#include "client/session/notice.h"

#include <ctype.h>

void notice_show(Notice *notice, const char *text) {
    error_format(&notice->words, "%s", text);
    notice->words.text[0] = (char)toupper((unsigned char)text[0]);
    notice->is_refusal = false;
    notice->time_left = SECONDS(4);
}

void notice_refuse(Notice *notice, const char *text) {
    notice_show(notice, text);
    notice->is_refusal = true;
    notice->time_left = SECONDS(7);
    announce(notice->announcer, (Announcement){.kind = ANNOUNCE_REFUSAL});
}
