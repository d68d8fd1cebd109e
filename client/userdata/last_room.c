#include "client/userdata/last_room.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/bytes.h"
#include "common/base/text/text.h"
#include "common/wire/message.h"

/* The file holds the time, the server as text that ends in a zero byte, and the Ticket message as it came. */
enum {
    TIME_SIZE = 4,
    MAX_FILE_SIZE = TIME_SIZE + sizeof(AddressText) + MESSAGE_MAX_SIZE,
};

static void parse(LastRoom *room, const uint8_t *bytes, size_t size) {
    const char *server = (const char *)bytes + TIME_SIZE;
    const size_t start = TIME_SIZE + strlen(server) + 1;
    Message message;
    if (start < size && message_decode(bytes + start, size - start, &message) && message.type == MESSAGE_TICKET &&
        (server[0] == '\0' || endpoint_parse(server, &room->server, &(Error){""}))) {
        room->seen = (int64_t)bytes_get(bytes, TIME_SIZE);
        room->ticket = message.ticket;
        text_make_printable(room->ticket.code.text);
    }
}

void last_room_load(LastRoom *room, const char *folder) {
    *room = (LastRoom){0};
    Error ignored;
    size_t size = 0;
    uint8_t *bytes = path_join(&room->path, folder, "last-room.ticket", &ignored)
                         ? file_read(room->path.text, MAX_FILE_SIZE, &size, &ignored)
                         : NULL;
    if (bytes != NULL && size > TIME_SIZE) {
        parse(room, bytes, size);
    }
    free(bytes);
}

bool last_room_save(const LastRoom *room, Error *error) {
    Message message;
    Packet packet;
    message_init(&message, MESSAGE_TICKET);
    message.ticket = room->ticket;
    message_encode(&message, &packet);
    uint8_t bytes[MAX_FILE_SIZE];
    char *server = (char *)bytes + TIME_SIZE;
    bytes_put(bytes, (uint64_t)room->seen, TIME_SIZE);
    text_copy(server, sizeof(AddressText), room->server.host[0] != '\0' ? endpoint_format(&room->server).text : "");
    const size_t start = TIME_SIZE + strlen(server) + 1;
    memcpy(bytes + start, packet.data, packet.size);
    return file_write(room->path.text, bytes, start + packet.size, FILE_PRIVATE, error);
}
