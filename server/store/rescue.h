/* Writes back a data folder that was removed under a running server, from the database that is still open and the key
 * that is still in memory. */
#pragma once

#include "server/store/connections.h"
#include "server/store/data_folder.h"

typedef enum {
    RESCUE_FAILED,    /* and may be tried again */
    RESCUE_IN_PLACE,  /* the folder is whole again; any connections that were not in place must be opened anew */
    RESCUE_SET_ASIDE, /* another server or database has the folder now, so the copy is at `aside` */
    RESCUE_TOO_LATE,  /* the open file was itself written over */
} RescueOutcome;

/* `key` is the text of the key file. */
RescueOutcome rescue_folder(FolderClaim *claim, const char *key, Connections *connections, Path *aside, Error *error);
