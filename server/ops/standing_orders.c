#include "server/ops/standing_orders.h"

#include "common/base/memory.h"
#include "server/store/order_book.h"

enum {
    ROOM_TO_READ = 1 << 20, /* well over what SQLite needs beside the database */
};

static void note_known(void *context, const PublicKey *key) {
    Door *door = context;
    map_put(&door->known, key_player_id(key), door);
}

static Door *read_door(const char *path, Access access, Error *error) {
    Entropy entropy = entropy_from_system();
    Door *door = memory_new(1, sizeof *door);
    door->known = map_new(entropy_number(&entropy));
    door->orders = order_book_read(path, access, clock_unix_seconds(), &door->order_count, error);
    bool read = door->orders != NULL;
    for (size_t i = 0; read && i < door->order_count; i++) {
        read = door->orders[i].kind != ORDER_KNOWN_ONLY || order_book_each_key(path, access, note_known, door, error);
    }
    if (!read) {
        door_free(door);
        return NULL;
    }
    return door;
}

Door *standing_orders_read(const DataFolder *data, Error *error) {
    return read_door(data->database.text, ACCESS_READ, error);
}

Door *standing_orders_read_ahead(const DataFolder *data) {
    Error ignored; /* the ordinary reading follows, and says what is wrong */
    return folder_free_bytes(data->folder.text) < ROOM_TO_READ
               ? read_door(data->database.text, ACCESS_READ_ALONE, &ignored)
               : NULL;
}

void standing_orders_enforce(Server *server, Door *door) {
    Door *old = oversight_set_door(server_borrow(server), door);
    server_return(server);
    door_free(old);
}
