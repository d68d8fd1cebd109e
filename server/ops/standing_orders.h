/* Bringing the operator's stored orders into force. */
#pragma once

#include "server/server.h"
#include "server/store/data_folder.h"

Door *standing_orders_read(const DataFolder *data, Error *error);

/* On a full disk nothing can be read once the store has the database open, so call this before that. NULL unless the
 * disk is full and there was something to read. */
Door *standing_orders_read_ahead(const DataFolder *data);

/* Takes the door. */
void standing_orders_enforce(Server *server, Door *door);
