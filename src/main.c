/* qs: URL query strings in the shell. This file picks the command.
 *
 *   commands/         one file for each command: the glue from records to the codec
 *   tools/            writes the manual's options and the completions at build time
 *   cli/              options and help; reading records; stdout; messages and the exit status
 *   listen/           the HTTP server, its connections and its timers
 *   codec/format/      pairs to JSON, lines or shell assignments
 *   codec/stringify/  JSON or lines to queries
 *   codec/            the core, with no I/O: find a query, split and decode it, repair its text, edit it
 *   codec/simd/       the loops over every byte, and each instruction set's primitives for them
 *   codec/base/       spans, buffers and sets of bytes
 *
 * Includes point down this list. A record's way is: read (cli/records), find the query
 * (codec/locate), split and decode (codec/splitter), shape (codec/format), write (cli/output). */
#include "cli/conflicts.h"
#include "cli/help.h"
#include "cli/output.h"
#include "cli/usage_errors.h"
#include "commands/commands.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void (*const runners[COMMAND_TOTAL])(const struct arguments *) = {
    [ESCAPE] = run_escape,       [UNESCAPE] = run_unescape, [PARSE] = run_parse,   [GET] = run_get,
    [STRINGIFY] = run_stringify, [EDIT] = run_edit,         [REDACT] = run_redact, [COUNT] = run_count,
    [GREP] = run_grep,           [LISTEN] = run_listen,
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

static enum command_id command_named(const char *name)
{
    for (enum command_id id = 0; id < COMMAND_TOTAL; id++)
        if (strcmp(name, command_table[id].name) == 0)
            return id;
    quit_wrong_command(name);
}

static void run_command(int count, char **words)
{
    struct arguments arguments;
    read_arguments(&arguments, command_named(words[0]), count, words);
    if (given(&arguments, OPTION_HELP)) {
        show_help(arguments.command);
    } else {
        arguments.kernels = choose_kernels();
        arguments.to_terminal = isatty(STDOUT_FILENO);
        check_conflicts(&arguments);
        runners[arguments.command](&arguments);
    }
    free_arguments(&arguments);
}

static bool asks_for_help(const char *word)
{
    return strcmp(word, "help") == 0 || strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        show_overview();
        (void)fwrite(output.data, 1, output.size, stderr);
        return EXIT_USAGE;
    }
    if (strcmp(argv[1], "--version") == 0)
        show_version(choose_kernels()->name);
    else if (!asks_for_help(argv[1]))
        run_command(argc - 1, argv + 1);
    else if (argc > 2 && !asks_for_help(argv[2]))
        show_help(command_named(argv[2]));
    else
        show_overview();
    output_close();
    return (int)final_status();
}
