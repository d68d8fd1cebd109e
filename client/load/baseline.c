#include "client/load/baseline.h"

#include <cjson/cJSON.h>
#include <stdlib.h>

#include "common/base/os/file.h"

#define MAX_FIGURE 1e15

enum {
    MAX_REPORT_BYTES = 4 * 1024 * 1024,
};

static void read_figures(const cJSON *object, Figures *figures) {
    for (Figure *figure = figures->rows; figure < figures->rows + figures->count; figure++) {
        const double value = cJSON_GetNumberValue(cJSON_GetObjectItem(object, figure->key));
        figure->measured = value >= 0 && value < MAX_FIGURE;
        figure->value = figure->measured ? value : 0;
        figure->value = figure_rounded(figure);
    }
}

static void read_report(const cJSON *report, Baseline *baseline) {
    baseline->summary = summary_create_empty();
    const cJSON *slices = cJSON_GetObjectItem(report, "slices");
    for (uint32_t slice = 0; slice < SLICE_COUNT; slice++) {
        read_figures(slice == SLICE_ALL ? report : cJSON_GetObjectItem(slices, slice_name(slice)),
                     &baseline->summary->slices[slice]);
    }
    const char *command = cJSON_GetStringValue(cJSON_GetObjectItem(report, "command"));
    text_copy(baseline->description, sizeof baseline->description, command != NULL ? command : "");
    text_make_printable(baseline->description);
}

bool baseline_read(const char *path, Baseline *baseline, Error *error) {
    char *text = file_read_text(path, MAX_REPORT_BYTES, error);
    if (text == NULL) {
        return false;
    }
    cJSON *report = cJSON_ParseWithOpts(text, NULL, true);
    const bool valid =
        cJSON_IsNumber(cJSON_GetObjectItem(report, "clients")) && cJSON_IsBool(cJSON_GetObjectItem(report, "passed"));
    if (valid) {
        read_report(report, baseline);
    } else {
        error_format(error, "%s is %s. A baseline is what one run prints with --json.", path,
                     text[0] == '\0' ? "empty" : "not a report");
    }
    cJSON_Delete(report);
    free(text);
    return valid;
}

Change baseline_compare(const Baseline *baseline, const Figure *now) {
    const Figure *before = figures_find(&baseline->summary->slices[SLICE_ALL], now->key);
    const double difference = figure_rounded(now) - before->value;
    return (Change){before,
                    {.measured = before->measured && now->measured && (before->value > 0 || difference == 0),
                     .value = before->value > 0 ? 100 * difference / before->value : 0,
                     .decimals = 1}};
}
