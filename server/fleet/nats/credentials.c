#include "server/fleet/nats/credentials.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/os/file.h"

#define JWT_HEADING "NATS USER JWT-"
#define SEED_HEADING "USER NKEY SEED-"
#define SPACE " \t\r\n"

enum {
    MAX_FILE_SIZE = 64 << 10,
};

/* The word that follows a heading, for the caller to free. */
static char *read_part(const char *path, const char *heading, Error *error) {
    char *file = file_read_text(path, MAX_FILE_SIZE, error);
    if (file == NULL) {
        return NULL;
    }
    const char *start = strstr(file, heading);
    char *part = NULL;
    if (start != NULL) {
        start += strlen(heading);
        start += strspn(start, "-" SPACE);
        const size_t length = strcspn(start, SPACE);
        part = memcpy(memory_new(length + 1, 1), start, length);
    } else {
        error_format(error, "%s is not a .creds file, with a user's JWT and seed.", path);
    }
    free(file);
    return part;
}

static natsStatus complain(const Error *error, char **complaint) {
    *complaint = memcpy(memory_new(1, sizeof error->text), error->text, strlen(error->text));
    return NATS_ERR;
}

static natsStatus give_jwt(char **jwt, char **complaint, void *path) {
    Error error;
    *jwt = read_part(path, JWT_HEADING, &error);
    return *jwt != NULL ? NATS_OK : complain(&error, complaint);
}

static natsStatus sign(char **complaint, unsigned char **signature, int *size, const char *nonce, void *path) {
    Error error;
    char *seed = read_part(path, SEED_HEADING, &error);
    const natsStatus status = seed != NULL ? nats_Sign(seed, nonce, signature, size) : complain(&error, complaint);
    free(seed);
    return status;
}

bool credentials_use(natsOptions *options, const char *path, Error *error) {
    char *jwt = read_part(path, JWT_HEADING, error);
    char *seed = jwt != NULL ? read_part(path, SEED_HEADING, error) : NULL;
    const bool used = seed != NULL && (natsOptions_SetUserCredentialsCallbacks(options, give_jwt, (void *)path, sign,
                                                                               (void *)path) == NATS_OK ||
                                       FAIL(error, "libnats does not take them."));
    free(jwt);
    free(seed);
    return used || FAIL(error, "--nats-credentials: %s", error->text);
}
