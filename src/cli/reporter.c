#include "cli/reporter.h"

#include "cli/messages.h"
#include "cli/report.h"
#include "codec/text/quote.h"

enum { NAMED_SOURCE_FILES = 10 };

static size_t source_files; /* that were passed over */

/* A name is shown in full and as it is, so that an editor can open FILE:LINE, unless that could do harm. */
static const char *shown_name(const char *file)
{
    struct qs_span name = qs_string(file);
    return name.size == 0 || strpbrk(file, "\n\t") || qs_harms_terminal(name) ? quoted(name) : file;
}

static void describe(const struct diagnostic *diagnostic)
{
    struct place place = diagnostic->place;
    const char *label = diagnostic->note ? "note: " : "";
    const char *text = diagnostic->note ? diagnostic->note : diagnostic->wording;
    if (!text)
        text = status_message(diagnostic->status);
    if (place.number == 0)
        note("%s%s", label, text);
    else if (place.file)
        note("%s:%zu: %s%s", shown_name(place.file), place.number, label, text);
    else
        note("%s %zu: %s%s", place.is_operand ? "argument" : "line", place.number, label, text);
}

static const struct {
    enum exit_status status;
    const char *text;
} problems[] = {
    [PROBLEM_SHRANK] = {EXIT_FAILED, "the file was truncated while it was read"},
    [PROBLEM_IS_OUTPUT] = {EXIT_FAILED, "the input is also the output, so it is not read"},
    [PROBLEM_GZIP_CUT_SHORT] = {EXIT_FAILED, "the gzip data ends too soon"},
    [PROBLEM_GZIP_DAMAGED] = {EXIT_FAILED, "the gzip data is damaged"},
    [PROBLEM_NOT_REGULAR] = {EXIT_REFUSED, "this is not a regular file"},
    [PROBLEM_HAS_REFUSALS] = {EXIT_REFUSED, "a record was refused"},
    [PROBLEM_HARD_LINKS] = {EXIT_REFUSED, "the file has other hard links, which would keep the old text"},
    [PROBLEM_BINARY] = {EXIT_REFUSED,
                        "the file holds NUL bytes, so it seems to be no text, and an edit could break it"},
    [PROBLEM_CHANGED] = {EXIT_REFUSED, "the file changed while it was read"},
};

static void report_with_outcome(const char *file, struct problem problem, const char *outcome)
{
    if (problem.kind == PROBLEM_NO_MEMORY)
        quit_out_of_memory();
    if (problem.kind == PROBLEM_CANNOT_WRITE)
        quit_write_failed(problem.error);

    const char *name = file ? shown_name(file) : "stdin";
    switch (problem.kind) {
    case PROBLEM_SOURCE_CODE:
        if (source_files++ < NAMED_SOURCE_FILES)
            note("%s: note: this is source code, so it is passed over", name);
        break;
    case PROBLEM_CANNOT_READ:
        note("cannot read %s: %s", name, strerror(problem.error));
        raise_status(EXIT_FAILED);
        break;
    case PROBLEM_CANNOT_REPLACE:
        note("cannot replace %s: %s%s", name, strerror(problem.error), outcome);
        raise_status(EXIT_FAILED);
        break;
    case PROBLEM_CANNOT_SYNC:
        note("cannot sync the directory of %s: %s; the file is changed, but a crash could undo that", name,
             strerror(problem.error));
        raise_status(EXIT_FAILED);
        break;
    case PROBLEM_COMPRESSED:
        note("%s: the input is compressed with %s%s; unpack it first, with: %s", name, problem.format,
             outcome, problem.unpacker);
        raise_status(EXIT_REFUSED);
        break;
    case PROBLEM_UTF16:
        note("%s: the input is UTF-16%s; convert it first, with: iconv -f %s -t UTF-8", name, outcome,
             problem.format);
        raise_status(EXIT_REFUSED);
        break;
    default:
        note("%s: %s%s", name, problems[problem.kind].text, outcome);
        raise_status(problems[problem.kind].status);
    }
}

static void report_problem(const char *file, struct problem problem)
{
    report_with_outcome(file, problem, "");
}

static void report_problem_in_place(const char *file, struct problem problem)
{
    report_with_outcome(file, problem, "; it is left as it was");
}

void report_unnamed_files(void)
{
    if (source_files > NAMED_SOURCE_FILES)
        note("note: %zu files of source code were passed over in all", source_files);
    source_files = 0;
}

const struct reporter stderr_reporter = {describe, count_refusals, report_problem};
const struct reporter in_place_reporter = {describe, count_refusals, report_problem_in_place};
