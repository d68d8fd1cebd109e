/* The load tool's report, as text or as one line of JSON. */
#pragma once

#include "tests/load/trial.h"

void summary_write_text(const Flags *flags, const Trial *trial, FILE *out);
void summary_write_json(const Flags *flags, const Trial *trial, FILE *out);

/* The words that every form of the report uses. */
const char *finding_in_words(const Finding *finding);
extern const char TOOL_BEHIND_WORDS[];
