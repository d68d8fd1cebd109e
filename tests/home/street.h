/* Three network namespaces in a row, with no way out to the machine's own network:
 *
 *     home 192.168.77.20 --- 192.168.77.1 router 203.0.113.7 --- 203.0.113.9 friend
 *
 * The router passes nothing on by itself. */
#pragma once

#include "tests/support/process.h"
#include "tests/support/test.h"

#define HOME_IP "192.168.77.20"
#define ROUTER_INNER_IP "192.168.77.1"
#define ROUTER_OUTER_IP "203.0.113.7"

typedef enum {
    PLACE_HOME,
    PLACE_ROUTER,
    PLACE_FRIEND,
    PLACE_COUNT,
} Place;

typedef struct {
    int namespaces[PLACE_COUNT];
} Street;

/* Leaves the caller at home. Where namespaces cannot be had, it ends the program with 77, for "skipped". */
Street street_build(Bench *bench);
void street_destroy(Street *street);

/* Moves the calling thread, and so the sockets, threads and programs that it makes from now on. */
void street_go(const Street *street, Place place);
