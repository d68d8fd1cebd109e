/* What one step of the writer or the reader came to, which tells its thread how long to rest. */
#pragma once

typedef enum {
    PROGRESS_IDLE,    /* there was nothing to do */
    PROGRESS_MADE,    /* there may be more */
    PROGRESS_HOLDING, /* all is done but replies whose queues are full */
    PROGRESS_BLOCKED, /* the database would not take the batch, which is kept */
} Progress;
