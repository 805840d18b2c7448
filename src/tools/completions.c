#include "tools/completions.h"

#include "cli/options.h"
#include "tools/program_name.h"

#include <stdio.h>
#include <string.h>

/* For a place between single quotes. Each of `special` gets a backslash, and ' becomes `apostrophe`. */
static void write_quoted(const char *text, const char *special, const char *apostrophe)
{
    for (; *text; text++) {
        if (*text == '\'')
            printf("%s", apostrophe);
        else
            printf("%s%c", strchr(special, *text) ? "\\" : "", *text);
    }
}

static void write_choices(const struct option_info *option)
{
    for (size_t i = 0; option->choices && option->choices[i]; i++)
        printf("%s%s", i > 0 ? " " : "", option->choices[i]);
}

static bool means_files(enum option_id id)
{
    return id == OPTION_FILES || id == OPTION_IN_PLACE;
}

static bool takes_files(enum command_id command)
{
    return command_takes(command, OPTION_FILES);
}

/* A pattern for the words that make the operands files, such as --files|-[ar]*[f].* which also matches
 * -rf. A letter can mean something else to another command. The last two arguments are the pattern
 * language's "zero or more" and "any text". */
static void write_file_options(enum command_id command, const char *repeat, const char *any_text)
{
    char flags[OPTION_TOTAL + 1] = {0};
    char file_flags[OPTION_TOTAL + 1] = {0};
    for (enum option_id id = 0; id < OPTION_TOTAL; id++) {
        const struct option_info *option = &option_table[id];
        if (!command_takes(command, id) || option->argument)
            continue;
        char *letters = means_files(id) ? file_flags : flags;
        letters[strlen(letters)] = option->letter;
        if (means_files(id))
            printf("--%s|", option->name);
    }
    printf("-[%s]%s[%s]%s", flags, repeat, file_flags, any_text);
}

void write_bash_commands(void)
{
    printf("    echo");
    for (enum command_id command = 0; command < COMMAND_TOTAL; command++)
        printf(" %s", command_table[command].name);
    putchar('\n');
}

void write_bash_options(void)
{
    for (enum command_id command = 0; command < COMMAND_TOTAL; command++) {
        printf("    %s) echo", command_table[command].name);
        for (enum option_id id = 0; id < OPTION_TOTAL; id++)
            if (command_takes(command, id))
                printf(" --%s", option_table[id].name);
        puts(" ;;");
    }
}

void write_bash_choices(void)
{
    for (enum option_id id = 0; id < OPTION_TOTAL; id++) {
        const struct option_info *option = &option_table[id];
        if (!option->argument)
            continue;
        const char *before = "    ";
        for (enum command_id command = 0; command < COMMAND_TOTAL; command++) {
            if (!command_takes(command, id))
                continue;
            printf("%s%s:--%s", before, command_table[command].name, option->name);
            if (option->letter)
                printf(" | %s:-%c", command_table[command].name, option->letter);
            before = " | ";
        }
        printf(")%s", option->choices ? " echo " : "");
        write_choices(option);
        puts(" ;;");
    }
}

void write_bash_file_options(void)
{
    for (enum command_id command = 0; command < COMMAND_TOTAL; command++) {
        if (!takes_files(command))
            continue;
        printf("    %s) echo '^(", command_table[command].name);
        write_file_options(command, "*", ".*");
        puts(")$' ;;");
    }
}

void write_zsh_commands(void)
{
    for (enum command_id command = 0; command < COMMAND_TOTAL; command++) {
        printf("    '%s:", command_table[command].name);
        write_quoted(command_table[command].summary, "\\", "'\\''");
        puts("'");
    }
}

/* Such as '(-o --output)'{-o+,--output=}'[the format]:FORMAT:(json pretty)'. */
static void write_zsh_option(const struct option_info *option)
{
    printf("      ");
    if (option->repeats)
        printf("'*'");
    else if (option->letter)
        printf("'(-%c --%s)'", option->letter, option->name);
    if (option->letter)
        printf("{-%c%s,", option->letter, option->argument ? "+" : "");
    printf("--%s%s%s'[", option->name, option->argument ? "=" : "", option->letter ? "}" : "");
    write_quoted(option->help, "\\[]", "'\\''");
    putchar(']');
    if (option->argument) {
        printf(":%s:%s", option->argument, option->choices ? "(" : " ");
        write_choices(option);
    }
    puts(option->choices ? ")'" : "'");
}

void write_zsh_options(void)
{
    for (enum command_id command = 0; command < COMMAND_TOTAL; command++) {
        printf("  %s)\n", command_table[command].name);
        if (takes_files(command)) {
            printf("    file_options='(");
            write_file_options(command, "#", "*");
            puts(")'");
        }
        puts("    options_of_command=(");
        for (enum option_id id = 0; id < OPTION_TOTAL; id++)
            if (command_takes(command, id))
                write_zsh_option(&option_table[id]);
        puts("    ) ;;");
    }
}

static void end_fish_call(const char *description)
{
    printf(" -d '");
    write_quoted(description, "\\", "\\'");
    puts("'");
}

void write_fish_commands(void)
{
    for (enum command_id command = 0; command < COMMAND_TOTAL; command++) {
        printf("%s -a %s", with_program_name("complete -c qs -n __qs_wants_command"),
               command_table[command].name);
        end_fish_call(command_table[command].summary);
    }
}

void write_fish_options(void)
{
    for (enum option_id id = 0; id < OPTION_TOTAL; id++) {
        const struct option_info *option = &option_table[id];
        printf("%s", with_program_name("complete -c qs -n '__qs_command_is"));
        for (enum command_id command = 0; command < COMMAND_TOTAL; command++)
            if (command_takes(command, id))
                printf(" %s", command_table[command].name);
        printf("' -l %s%s", option->name, option->argument ? " -x" : "");
        if (option->letter)
            printf(" -s %c", option->letter);
        if (option->choices) {
            printf(" -a '");
            write_choices(option);
            putchar('\'');
        }
        end_fish_call(option->help);
    }
}

void write_fish_files(void)
{
    for (enum command_id command = 0; command < COMMAND_TOTAL; command++) {
        if (!takes_files(command))
            continue;
        printf("%s %s \"", with_program_name("complete -c qs -F -n '__qs_wants_file"),
               command_table[command].name);
        write_file_options(command, "*", ".*");
        puts("\"'");
    }
}
