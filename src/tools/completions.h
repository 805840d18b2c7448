/* The tables in the shell completions, written to stdout. The logic around them is in the templates. */
#ifndef QS_COMPLETIONS_H
#define QS_COMPLETIONS_H

/* A line that prints the commands. */
void write_bash_commands(void);
/* Arms of a case on "COMMAND", which print its options. */
void write_bash_options(void);
/* Arms of a case on "COMMAND:OPTION" for the options that take an argument, which print any choices. */
void write_bash_choices(void);
/* Arms of a case on "COMMAND", which print a regular expression for the options that mean files. */
void write_bash_file_options(void);

/* Elements of an array for _describe. */
void write_zsh_commands(void);
/* Arms of a case on the command, which set `options_of_command` for _arguments, and
 * `file_options` to a pattern for the options that mean files. */
void write_zsh_options(void);

/* Calls of complete. */
void write_fish_commands(void);
void write_fish_options(void);
void write_fish_files(void);

#endif
