/* Modes, rule sets and bots' levels by name, in any letter case and with stray spaces. Each fits an OPTION_CUSTOM row.
 */
#pragma once

#include "common/base/error.h"

/* `field` is a ModeId. */
bool choice_parse_mode(const char *text, void *field, Error *error);

/* `field` is a RulesId. */
bool choice_parse_rules(const char *text, void *field, Error *error);

/* `field` is a BotLevel. */
bool choice_parse_bot_level(const char *text, void *field, Error *error);
