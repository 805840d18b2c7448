/* qs: URL query strings in the shell. This file picks the command.
 *
 *   commands/         what each command does with a block of records, and the parts that they share
 *   listen/           the HTTP server, its connections and its timers
 *   tools/            writes the manual and the completions from our tables, at build time
 *   cli/              options and help, turned into typed settings; messages and the exit status
 *   pipeline/         the driver: files, gzip, blocks, threads, ordered output, in-place editing
 *   codec/            the core, with no I/O and a folder for each stage:
 *     count/ redact/ edit/      what is done with queries
 *     explain/                  everything in a URL as a tree, and how two of those differ
 *     output/ rows/ stringify/  pairs to JSON, lines or shell; to rows of TSV, CSV or JSON; and back
 *     inner/                    the pairs inside fragments and values
 *     find/ split/              where the queries of a text are, and their decoded pairs
 *     read/                     the records of each format, and their fields
 *     layers/                   the escapes of those formats, and views that map decoded bytes back
 *     percent/ text/            percent coding; UTF-8, charsets and quoting
 *     simd/                     the loops over every byte, and each instruction set's primitives for them
 *     base/                     spans, buffers, sets of bytes and hash tables
 *
 * Includes point down this list. A record's way is: read (pipeline/reader), take its fields (codec/read),
 * find its queries (codec/find), split and decode them (codec/split), act (commands/), write (pipeline/sink).
 */
#include "cli/conflicts.h"
#include "cli/guesses.h"
#include "cli/help.h"
#include "cli/report.h"
#include "cli/usage_errors.h"
#include "commands/commands.h"
#include "pipeline/write.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static void (*const runners[COMMAND_TOTAL])(const struct arguments *) = {
    [ESCAPE] = run_escape,       [UNESCAPE] = run_unescape, [PARSE] = run_parse,   [GET] = run_get,
    [STRINGIFY] = run_stringify, [EDIT] = run_edit,         [REDACT] = run_redact, [COUNT] = run_count,
    [GREP] = run_grep,           [EXPLAIN] = run_explain,   [DIFF] = run_diff,     [LISTEN] = run_listen,
};

static const struct qs_kernels *choose_kernels(void)
{
    const char *wanted = getenv("QS_SIMD");
    if (!wanted || !*wanted)
        return qs_kernels_at(0);
    const char *names[QS_MOST_PATHS + 1] = {NULL};
    const struct qs_kernels *kernels;
    for (size_t rank = 0; (kernels = qs_kernels_at(rank)); rank++) {
        if (strcmp(wanted, kernels->name) == 0)
            return kernels;
        names[rank] = kernels->name;
    }
    quit(EXIT_USAGE, "QS_SIMD is %s, but this machine runs only %s", quoted(qs_string(wanted)),
         listed(names));
}

/* COMMAND_TOTAL if there is none. */
static enum command_id find_command(const char *name)
{
    if (strcmp(name, "encode") == 0 || strcmp(name, "decode") == 0)
        return name[0] == 'e' ? ESCAPE : UNESCAPE;
    enum command_id id = 0;
    while (id < COMMAND_TOTAL && strcmp(name, command_table[id].name) != 0)
        id++;
    return id;
}

static enum command_id command_named(const char *name)
{
    enum command_id id = find_command(name);
    if (id == COMMAND_TOTAL)
        quit_wrong_command(name);
    return id;
}

static bool stdin_is_pipe_or_file(void)
{
    struct stat status;
    return fstat(STDIN_FILENO, &status) == 0 &&
           (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode) || S_ISREG(status.st_mode));
}

/* Whether the command line has no command, and something for parse to read. */
static bool implies_parse(int argc, char **argv)
{
    const char *operand;
    if ((argc > 1 && find_command(argv[1]) != COMMAND_TOTAL) ||
        !find_first_operand(PARSE, argc, argv, &operand))
        return false;
    if (!operand || strcmp(operand, "-") == 0)
        return stdin_is_pipe_or_file();
    return strpbrk(operand, "=?") || strstr(operand, "://");
}

static void run_command(enum command_id command, int count, char **words, struct qs_buffer *help)
{
    struct arguments arguments;
    read_arguments(&arguments, command, count, words);
    if (given(&arguments, OPTION_HELP)) {
        show_help(help, command);
    } else {
        arguments.kernels = choose_kernels();
        arguments.to_terminal = isatty(STDOUT_FILENO);
        check_conflicts(&arguments);
        check_operands(&arguments, find_command(words[0]) != command);
        runners[command](&arguments);
    }
    free_arguments(&arguments);
}

static bool asks_for_help(const char *word)
{
    return strcmp(word, "help") == 0 || strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

/* Some file systems report a full disk only when a file is closed. */
static void close_stdout(struct qs_span last_text)
{
    int error = write_all(STDOUT_FILENO, last_text);
    if (!error && close(STDOUT_FILENO) != 0 && errno != EBADF && errno != EINTR)
        error = errno;
    if (error)
        quit_write_failed(error);
}

int main(int argc, char **argv)
{
    struct qs_buffer help = {0};
    if (argc > 1 && find_command(argv[1]) == COMMAND_TOTAL)
        refuse_jq_filter(argc, argv);
    if (argc > 1 && strcmp(argv[1], "--version") == 0) {
        show_version(&help, choose_kernels()->name);
    } else if (argc > 1 && asks_for_help(argv[1])) {
        if (argc > 2 && !asks_for_help(argv[2]))
            show_help(&help, command_named(argv[2]));
        else
            show_overview(&help);
    } else if (argc > 0 && implies_parse(argc, argv)) {
        run_command(PARSE, argc, argv, &help);
    } else if (argc > 1) {
        run_command(command_named(argv[1]), argc - 1, argv + 1, &help);
    } else {
        show_overview(&help);
        (void)write_all(STDERR_FILENO, qs_contents(&help));
        help.size = 0;
        raise_status(EXIT_USAGE);
    }
    close_stdout(qs_contents(&help));
    qs_buffer_free(&help);
    return (int)final_status();
}
