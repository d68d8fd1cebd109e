/* flaprace-server verify. */
#pragma once

#include "server/store/data_folder.h"

/* Prints each fault and then a count, with a progress bar if stderr is a terminal. Any fault is a failure. */
bool verify_data(const DataFolder *data, Error *error);
