/* The operator's part of a fleet. Game nodes report their figures to the records service, and the service has nodes run
 * admin commands. To this part a command and its answer are only bytes. Any thread may call any of it. */
#pragma once

#include "common/base/os/admin_socket.h"
#include "server/fleet/broker/fleet.h"
#include "server/fleet/console/fleet_figures.h"
#include "server/fleet/console/node_figures.h"

#define NODE_SILENT_AFTER SECONDS(3)
#define NODE_FORGOTTEN_AFTER SECONDS(3600)

enum {
    CONSOLE_MAX_NODES = 1024,      /* the reports of any more are passed over */
    CONSOLE_MAX_ANSWER = 32 << 20, /* bytes; a player's row has about 200 */
};

/* These numbers are in the envelope. */
typedef enum {
    CONSOLE_REPORT,  /* a NodeFigures */
    CONSOLE_LEAVING, /* nothing */
    CONSOLE_COMMAND, /* its number, then the command */
    CONSOLE_ANSWER,  /* that number, the answer's size and this piece's offset, then the piece */
} ConsoleKind;

typedef struct Console Console;

/* The caller adds its part to the fleet. Destroy it once the fleet has stopped: a node then says that it is leaving. */
Console *console_create(Fleet *fleet);
FleetPart console_part(Console *console);
void console_destroy(Console *console);

FleetFigures console_figures(Console *console, Micros now);

/* The rest of these are for a game node. */

const char *console_node_name(const Console *console);

/* At least once a second. */
void console_report(Console *console, const NodeFigures *report);

typedef struct {
    uint64_t number;
    size_t size;
    char text[ADMIN_MAX_REQUEST + 1];
} ConsoleCommand;

bool console_receive_command(Console *console, Micros timeout, ConsoleCommand *command);
void console_answer(Console *console, const ConsoleCommand *command, Bytes answer);

/* And these for the records service. */

typedef struct {
    char name[NODE_NAME_CAPACITY];
    NodeState state;
    Micros heard_at;
    NodeFigures report; /* its latest */
} NodeView;

/* Copies, in the order of their names, for the caller to free. */
NodeView *console_nodes(Console *console, Micros now, size_t *count);

/* Until it reports again. */
void console_forget(Console *console, const char *name);

/* Answers to any earlier command are dropped from now on. */
void console_send_command(Console *console, const NodeView *nodes, size_t count, Bytes command);

/* That node's answer, with a NUL after it, for the caller to free. NULL if it has not all come within `timeout`. */
char *console_await_answer(Console *console, const char *name, Micros timeout);
