/* An invite that is accepted can be passed on, and one that is not gets an error that is fit to show. */
#include <stdlib.h>
#include <string.h>

#include "client/play/connection/invite.h"
#include "common/base/memory.h"
#include "tests/fuzz/fuzz.h"

bool fuzz_run(Bytes input) {
    char *pasted = fuzz_text(input);
    Invite invite;
    Error error;
    const bool accepted = invite_parse(pasted, &invite, &error);
    free(pasted);
    if (!accepted) {
        CHECK(error.text[0] != '\0' && is_printable(error.text));
        return false;
    }
    CHECK(invite.has_server || invite.has_code);
    CHECK(!invite.has_code || (strlen(invite.code.text) == ROOM_CODE_LENGTH && is_printable(invite.code.text)));
    if (invite.has_server && invite.has_code) {
        Invite again;
        CHECK(
            invite_parse(invite_format(&(InviteTarget){invite.server, invite.page}, invite.code).text, &again, &error));
        CHECK(strcmp(again.server.host, invite.server.host) == 0 && again.server.port == invite.server.port);
        CHECK(strcmp(again.code.text, invite.code.text) == 0);
    }
    return true;
}

void fuzz_seed(Seeds *seeds) {
    static const char *const INVITES[] = {
        "flaprace://race.example/ACD234",
        "Come to <FLAPRACE://192.0.2.7:5000/acd-234/>.",
        "\uFEFF\"acd 234\"\r\n",
        "race.example:1/ACD234",
        "flaprace://race.example",
        "https://race.example/r/acd234/",
        "<http://[2001:db8::1]:81/r/ACD234?a=1&udp=game.example:9|go>",
        "race.example/r/ACD234?udp=5000",
        "https://race.example/c/12?watch=1",
    };
    for (size_t i = 0; i < COUNT_OF(INVITES); i++) {
        seeds_add(seeds, fuzz_bytes(INVITES[i]));
    }
}
