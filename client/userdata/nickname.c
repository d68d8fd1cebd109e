#include "client/userdata/nickname.h"

#include "common/base/memory.h"

static const char *const MANNERS[] = {"Plucky", "Jolly",  "Nimble", "Breezy", "Dapper", "Zippy", "Merry",  "Brave",
                                      "Fluffy", "Snappy", "Lucky",  "Perky",  "Bouncy", "Cosy",  "Daring", "Giddy",
                                      "Peppy",  "Gentle", "Speedy", "Chirpy", "Mighty", "Dandy", "Spry"};
static const char *const BIRDS[] = {"Finch",  "Wren",   "Robin",   "Puffin", "Lark",  "Heron",  "Kiwi",   "Toucan",
                                    "Magpie", "Plover", "Dove",    "Owl",    "Pipit", "Linnet", "Oriole", "Kestrel",
                                    "Egret",  "Parrot", "Sparrow", "Quail",  "Tern",  "Jay",    "Ibis",   "Duck",
                                    "Goose",  "Siskin", "Canary",  "Falcon", "Raven"};

void nickname_make(uint64_t number, char name[NAME_CAPACITY]) {
    text_format(name, NAME_CAPACITY, "%s %s", MANNERS[number % COUNT_OF(MANNERS)], BIRDS[number % COUNT_OF(BIRDS)]);
}
