#include "cli/reporter.h"

#include "cli/messages.h"
#include "cli/report.h"
#include "codec/text/quote.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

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
    [PROBLEM_IS_DIRECTORY] = {EXIT_FAILED, "this is a directory; -R reads the files under it"},
    [PROBLEM_SHRANK] = {EXIT_FAILED, "the file was truncated while it was read"},
    [PROBLEM_IS_OUTPUT] = {EXIT_FAILED, "the input is also the output, so it is not read"},
    [PROBLEM_GZIP_CUT_SHORT] = {EXIT_FAILED, "the gzip data ends too soon"},
    [PROBLEM_GZIP_DAMAGED] = {EXIT_FAILED, "the gzip data is damaged"},
    [PROBLEM_NOT_REGULAR] = {EXIT_REFUSED, "this is not a regular file"},
    [PROBLEM_HAS_REFUSALS] = {EXIT_REFUSED, "a record was refused"},
    [PROBLEM_HARD_LINKS] = {EXIT_REFUSED, "the file has other hard links, which would keep the old text"},
    [PROBLEM_BINARY] = {EXIT_REFUSED,
                        "the file holds NUL bytes, so it seems to be no text, and an edit could break it"},
    [PROBLEM_OPEN_FOR_WRITING] =
        {EXIT_REFUSED, "a process has the file open for writing, and would go on writing to the old one"},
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
    case PROBLEM_FOUND_BINARY:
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
    case PROBLEM_COMPRESSED_PART:
        note("%s: the text runs into data that is compressed with %s, and is read no further%s; give each "
             "part as a file of its own",
             name, problem.format, outcome);
        raise_status(EXIT_REFUSED);
        break;
    case PROBLEM_TAR:
        note("%s: the input is a tar archive%s; unpack it first, with: %s", name, outcome, problem.unpacker);
        raise_status(EXIT_REFUSED);
        break;
    case PROBLEM_NO_UNPACKER:
        note("%s: the input is compressed, and the program %s is needed to unpack it: %s", name,
             problem.format,
             problem.error == ENOENT ? "it is not installed, or not in PATH" : strerror(problem.error));
        raise_status(problem.error == ENOENT ? EXIT_REFUSED : EXIT_FAILED);
        break;
    case PROBLEM_UNPACKER_FAILED:
        if (problem.detail[0])
            note("%s: the %s data is damaged or cut short: %s", name, problem.format,
                 quoted(qs_string(problem.detail)));
        else
            note("%s: %s ended before it had unpacked the input", name, problem.format);
        raise_status(EXIT_FAILED);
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
    report_with_outcome(file, problem, problem.kind == PROBLEM_IS_DIRECTORY ? "" : "; it is left as it was");
}

static void report_problem_in_check(const char *file, struct problem problem)
{
    if (problem.kind == PROBLEM_FOUND_BINARY)
        note("%s: note: this is a binary file, so it is not checked", shown_name(file));
    report_problem(file, problem);
}

/* Such as "qs: 42% of 1.2 GB, file 3 of 10". A job in the background leaves the terminal alone. */
static void show_progress(const struct progress *progress)
{
    char text[96] = "";
    const pid_t foreground = progress ? tcgetpgrp(STDERR_FILENO) : -1;
    if (progress && (foreground < 0 || foreground == getpgrp())) {
        const double size = (double)progress->size;
        const int length =
            snprintf(text, sizeof text, "qs: %d%% of %.1f %s", (int)(100 * (double)progress->done / size),
                     size / (size < 1e9 ? 1e6 : 1e9), size < 1e9 ? "MB" : "GB");
        if (progress->file_count > 1)
            (void)snprintf(text + length, sizeof text - (size_t)length, ", file %zu of %zu",
                           progress->files_done + 1, progress->file_count);
    }
    show_status_line(text);
}

void report_unnamed_files(void)
{
    if (source_files > NAMED_SOURCE_FILES)
        note("note: %zu files of source code were passed over in all", source_files);
    source_files = 0;
}

const struct reporter stderr_reporter = {describe, count_refusals, report_problem, show_progress};
const struct reporter in_place_reporter = {describe, count_refusals, report_problem_in_place, show_progress};
const struct reporter check_reporter = {describe, count_refusals, report_problem_in_check, show_progress};
