/* The players whom a search has found. */
#include "server/web/page.h"
#include "server/web/page_parts.h"

static void add_found(Response *response, const SearchResults *found) {
    response_add(response, "<ul class=\"found\">\n");
    for (const FoundPlayer *player = found->players; player < found->players + found->count; player++) {
        response_add(response, "<li>");
        page_add_player(response, key_player_id(&player->key), player->name, player->look);
        response_add(response, "</li>\n");
    }
    response_add(response, "</ul>\n");
}

bool page_search(const Request *request, Response *response) {
    SearchQuery query;
    SearchResults found;
    if (!request_search(request, &query, response) || !store_client_search(request->store, &query, &found, response)) {
        return false;
    }
    page_begin(request, &(PageHead){.title = "Find a player", .searched = query.text, .brief = true}, response);
    page_add_lone_bird(response, found.count > 0 ? found.players[0].look : (Look){0});
    page_begin_sheet(response);
    response_add(response, "<h1>Find a player</h1>\n");
    if (query.text[0] != '\0') {
        response_add(response, "<p class=\"summary\">%s%s for “<bdi>", found.more ? "The first " : "",
                     found.count > 0 ? page_count(found.count, "player").text : "No player");
        response_escaped(response, query.text);
        response_add(response, "</bdi>”</p>\n");
    }
    if (found.count > 0) {
        add_found(response, &found);
    }
    if (found.count == 0 || found.more) {
        response_add(response, "<p class=\"lesson\">%s, or a tag such as #k7x2m9.</p>\n",
                     found.more ? "Type more of the name" : "Type the start of any word in a name");
    }
    free(found.players);
    page_add_way_home(response);
    page_end(request, response);
    return true;
}
