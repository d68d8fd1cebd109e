/* `flaprace-server export`: prints a board as CSV. */
#pragma once

#include "common/base/config/options.h"
#include "server/store/data_folder.h"

/* `operands` begins with the command's name. The words that follow name the board, in any order. */
ExitCode export_board(const DataFolder *data, const Operands *operands, Error *error);
