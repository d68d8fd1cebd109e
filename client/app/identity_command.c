#include "client/app/identity_command.h"

#include <string.h>

#include "client/app/data_dir_option.h"
#include "client/app/report.h"
#include "client/userdata/identity.h"
#include "common/base/config/options.h"
#include "common/base/memory.h"

static const Option OPTIONS[] = {
    DATA_DIR_OPTION(0),
};

static const CommandLine COMMAND_LINE = {
    .program = "flaprace",
    .usage =
        "Usage: flaprace identity               print your tag and public key\n"
        "       flaprace identity export FILE   write your secret key to a new file\n"
        "       flaprace identity import FILE   become the player in that file; your old key is kept beside the new",
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .max_operands = 2,
};

static bool carry_out(Identity *identity, const Operands *operands, Error *error) {
    if (identity->copy > 1) {
        return FAIL(error, "The game is running from this data folder. Close it first.");
    }
    if (operands->count > 0 &&
        !(strcmp(operands->items[0], "export") == 0 ? identity_export(identity, operands->items[1], error)
                                                    : identity_import(identity, operands->items[1], error))) {
        return false;
    }
    const PublicKey *key = &identity->keys.public_key;
    printf("%s %s\n", player_tag(key_player_id(key)).text, key_format(key).text);
    return true;
}

ExitCode identity_command(int count, char *const *arguments) {
    const char *data_dir = NULL;
    Operands operands;
    ExitCode exit_code = EXIT_OK;
    if (!options_parse(&COMMAND_LINE, count, arguments, (void *)&data_dir, &operands, &exit_code)) {
        return exit_code;
    }
    if (operands.count == 1 ||
        (operands.count == 2 && strcmp(operands.items[0], "export") != 0 && strcmp(operands.items[0], "import") != 0)) {
        return options_complain(&COMMAND_LINE, &(Error){"identity takes \"export FILE\", \"import FILE\" or nothing."});
    }
    Entropy entropy = entropy_from_system();
    Identity identity;
    Error error;
    const bool done = identity_open(&identity, data_dir, &entropy, &error) && carry_out(&identity, &operands, &error);
    identity_close(&identity);
    return done ? EXIT_OK : report_failure(&error);
}
