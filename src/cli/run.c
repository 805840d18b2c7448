#include "cli/run.h"

#include "cli/report.h"
#include "cli/reporter.h"

#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

/* Users of jq and grep will give the names of files. Only the first operand is looked up, since xargs may
 * give thousands. */
static void check_record_operands(const struct arguments *arguments)
{
    enum command_id command = arguments->command;
    if (arguments->operand_count == 0) {
        if (command == COUNT && arguments->key.data && isatty(STDIN_FILENO) &&
            names_regular_file(arguments->key))
            quit(EXIT_USAGE, "this is read as the KEY; to read the file of that name, give: -f %s",
                 quoted(arguments->key));
        return;
    }
    /* To these two, a file's name is as good a text as any, and --from says that the user knows. */
    bool is_mistake = command == REDACT || command == COUNT || command == GREP;
    if (!is_mistake && (command == ESCAPE || command == UNESCAPE || given(arguments, OPTION_FROM)))
        return;
    struct qs_span first = arguments->operands[0];
    struct stat status;
    /* /usr is as good a URL as any, so a directory is no error. */
    if (is_mistake && first.data[0] != '/' && stat(first.data, &status) == 0 && S_ISDIR(status.st_mode))
        note(
            "argument 1: note: this is read as a record; to read the files under that directory, give: -R %s",
            quoted(first));
    if (!names_regular_file(first))
        return;
    if (is_mistake)
        quit(EXIT_USAGE, "an operand is read as a record; to read the file of that name, give: -f %s",
             quoted(first));
    note("argument 1: note: this is read as a record; to read the file of that name, give: -f %s",
         quoted(first));
}

static bool reads_stdin(const struct pipeline *pipeline)
{
    for (size_t i = 0; pipeline->operands_are_files && i < pipeline->operand_count; i++)
        if (qs_equal(pipeline->operands[i], QS_LITERAL("-")))
            return true;
    return false;
}

static enum framing framing_of(const struct arguments *arguments)
{
    if (given(arguments, OPTION_WHOLE))
        return FRAMING_WHOLE;
    return given(arguments, OPTION_NULL) ? FRAMING_NUL : FRAMING_LINES;
}

/* What goes into a pipe may come out on the terminal. */
static bool may_reach_terminal(const struct arguments *arguments)
{
    struct stat status;
    return arguments->to_terminal || (fstat(STDOUT_FILENO, &status) == 0 && S_ISFIFO(status.st_mode));
}

static void report_totals(const struct arguments *arguments, struct totals totals)
{
    report_unnamed_files();
    if (totals.was_interrupted) {
        note("interrupted, so the result is partial");
        (void)final_status();
        quit_by_signal(SIGINT);
    }
    if (given(arguments, OPTION_CHECK) && totals.changes > 0)
        raise_status(EXIT_NOT_FOUND);
    if (given(arguments, OPTION_IN_PLACE) && isatty(STDERR_FILENO))
        note("changed %zu value%s in %zu file%s", totals.changes, totals.changes == 1 ? "" : "s",
             totals.changed_files, totals.changed_files == 1 ? "" : "s");
}

/* A key may have a file's name by chance, so this waits until it has found nothing. */
static void note_file_as_key(const struct arguments *arguments)
{
    const enum exit_status status = final_status();
    raise_status(status);
    if (status == EXIT_NOT_FOUND && names_regular_file(arguments->key))
        note("note: the operand was read as the KEY; to read the file of that name, give: %s-f %s",
             arguments->command == COUNT ? "" : "KEY ", quoted(arguments->key));
}

void run_on_input(const struct arguments *arguments, const struct command *command)
{
    static const struct qs_span standard_input = {"-", 1};
    bool has_operands = arguments->operand_count > 0;
    bool in_place = given(arguments, OPTION_IN_PLACE);
    bool checks = given(arguments, OPTION_CHECK);
    bool names_files = in_place || given(arguments, OPTION_FILES);
    struct pipeline pipeline = {
        .command = command,
        .reporter = in_place ? &in_place_reporter
                    : checks ? &check_reporter
                             : &stderr_reporter,
        .kernels = arguments->kernels,
        .operands = has_operands ? arguments->operands : &standard_input,
        .operand_count = has_operands ? arguments->operand_count : 1,
        .operands_are_files = names_files || !has_operands,
        .in_place = in_place,
        .skips_source_code = command->skips_source_code && (in_place || checks),
        .is_recursive = given(arguments, OPTION_RECURSIVE),
        .framing = framing_of(arguments),
        .jobs = arguments->jobs,
        .block_size = arguments->block_size ? arguments->block_size : DEFAULT_BLOCK_SIZE,
        .record_limit = QS_MAX_RECORD,
    };
    if (!names_files)
        check_record_operands(arguments);
    if (reads_stdin(&pipeline) && in_place)
        quit(EXIT_USAGE, "--in-place needs the names of files, and cannot change stdin");
    if (reads_stdin(&pipeline) && isatty(STDIN_FILENO))
        note("reading from the terminal; Ctrl-D ends the input");
    pipeline.shows_progress = pipeline.operands_are_files && isatty(STDERR_FILENO);
    pipeline.shares_terminal = pipeline.shows_progress && may_reach_terminal(arguments);
    report_totals(arguments, run_pipeline(&pipeline));
    if (!has_operands && arguments->key.data &&
        (arguments->command == COUNT || qs_holds_any(arguments->key, QS_LITERAL("./"))))
        note_file_as_key(arguments);
}
