/* expand_template NAME [--roff] < TEMPLATE: copies a template, and writes options or keys from our tables in
 * place of each line that is a @MARK@. NAME is the program's. With --roff, the other lines are marked
 * up as roff.h says. */
#include "tools/completions.h"
#include "tools/manual.h"
#include "tools/program_name.h"
#include "tools/roff.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_LINE = 512 };

static const struct {
    const char *mark;
    void (*write)(void);
} writers[] = {
    {"@TITLE@", write_manual_title},
    {"@FORMATS_TITLE@", write_formats_title},
    {"@SYNOPSIS@", write_manual_synopsis},
    {"@SHARED_OPTIONS@", write_manual_shared_options},
    {"@TRACKERS@", write_manual_trackers},
    {"@KEYS_SECRET_ANYWHERE@", write_manual_keys_secret_anywhere},
    {"@KEYS_SECRET_IN_QUERIES@", write_manual_keys_secret_in_queries},
    {"@SECRET_VARIABLE_ENDINGS@", write_manual_secret_variable_endings},
    {"@DESCRIBING_KEYS@", write_manual_describing_keys},
    {"@DESCRIBING_ENDINGS@", write_manual_describing_endings},
    {"@SHAPES@", write_manual_shapes},
    {"@FIELD_NAMES@", write_manual_field_names},
    {"@BASH_COMMANDS@", write_bash_commands},
    {"@BASH_OPTIONS@", write_bash_options},
    {"@BASH_CHOICES@", write_bash_choices},
    {"@BASH_FILE_OPTIONS@", write_bash_file_options},
    {"@ZSH_COMMANDS@", write_zsh_commands},
    {"@ZSH_OPTIONS@", write_zsh_options},
    {"@FISH_COMMANDS@", write_fish_commands},
    {"@FISH_OPTIONS@", write_fish_options},
    {"@FISH_FILES@", write_fish_files},
};

static bool expand_mark(const char *line)
{
    for (size_t i = 0; i < sizeof writers / sizeof *writers; i++) {
        if (strcmp(line, writers[i].mark) == 0) {
            writers[i].write();
            return true;
        }
    }
    for (enum command_id command = 0; command < COMMAND_TOTAL; command++) {
        char mark[LONGEST_LINE];
        (void)snprintf(mark, sizeof mark, "@OPTIONS %s@", command_table[command].name);
        if (strcmp(line, mark) == 0) {
            write_manual_options(command);
            return true;
        }
    }
    return false;
}

static int fail(const char *why, const char *line)
{
    (void)fprintf(stderr, "expand_template: %s%s\n", why, line);
    return EXIT_FAILURE;
}

int main(int argc, char **argv)
{
    if (argc < 2 || !set_program_name(argv[1]))
        return fail("the program's name must start with a letter or digit, and hold only those and _-.+", "");
    bool is_roff = argc > 2 && strcmp(argv[2], "--roff") == 0;
    for (char line[LONGEST_LINE]; fgets(line, sizeof line, stdin);) {
        char *end = strchr(line, '\n');
        if (!end)
            return fail("this line is too long, or has no end: ", line);
        *end = '\0';
        if (line[0] == '@') {
            if (!expand_mark(line))
                return fail("unknown mark ", line);
        } else if (is_roff) {
            write_roff_line(with_program_name(line));
        } else {
            puts(with_program_name(line));
        }
    }
    if (ferror(stdin) || ferror(stdout) || fclose(stdout) != 0)
        return fail("a read or write failed", "");
    return EXIT_SUCCESS;
}
