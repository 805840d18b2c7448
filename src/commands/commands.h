/* Each command joins the stages that it needs. What it cannot do goes through cli/report.h. */
#ifndef QS_COMMANDS_H
#define QS_COMMANDS_H

#include "cli/arguments.h"

void run_escape(const struct arguments *arguments);
void run_unescape(const struct arguments *arguments);
void run_parse(const struct arguments *arguments);
void run_get(const struct arguments *arguments);
void run_stringify(const struct arguments *arguments);
void run_edit(const struct arguments *arguments);
void run_redact(const struct arguments *arguments);
void run_count(const struct arguments *arguments);
void run_grep(const struct arguments *arguments);
void run_explain(const struct arguments *arguments);
void run_diff(const struct arguments *arguments);
void run_listen(const struct arguments *arguments);

#endif
