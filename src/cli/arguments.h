/* The command line, read against the option table. Every span in it is padded, and ends in a NUL. */
#ifndef QS_ARGUMENTS_H
#define QS_ARGUMENTS_H

#include "cli/options.h"
#include "codec/base/buffer.h"
#include "codec/simd/kernels.h"

struct option_use {
    enum option_id option;
    struct qs_span text;
    int choice;
    size_t operands_before;
};

struct arguments {
    enum command_id command;
    const struct qs_kernels *kernels;
    bool to_terminal;
    size_t jobs;       /* 0 for one thread for each CPU */
    size_t block_size; /* 0 for the default; tests make it tiny */

    bool is_given[OPTION_TOTAL];
    struct qs_span texts[OPTION_TOTAL]; /* the last use's argument, or the preset, or empty */
    int choices[OPTION_TOTAL];          /* the place of that text among the option's choices */
    struct option_use *uses;            /* all of them, in order */
    size_t use_count;

    struct qs_span key;       /* of get, count or grep; its data is NULL if there is none */
    struct qs_span *operands; /* the records; none means stdin */
    size_t operand_count;

    struct qs_buffer storage[3];
};

/* `words` starts with the command's name. A mistake ends the program. */
void read_arguments(struct arguments *arguments, enum command_id command, int count, char **words);
void free_arguments(struct arguments *arguments);

/* Looks ahead in `words`, which are as above and end in NULL. `*operand` is NULL if there is none. Returns
 * false if an option that is not the command's comes first; the words cannot be read after that. */
bool find_first_operand(enum command_id command, int count, char **words, const char **operand);

static inline bool given(const struct arguments *arguments, enum option_id option)
{
    return arguments->is_given[option];
}

/* False if the records are the lines of stdin or of files. */
static inline bool has_record_operands(const struct arguments *arguments)
{
    return arguments->operand_count > 0 && !given(arguments, OPTION_FILES) &&
           !given(arguments, OPTION_IN_PLACE);
}

/* Whether an operand is the name of a file, and unlikely to be a query. */
bool names_regular_file(struct qs_span operand);

/* These two check the option's text. One that is not given, and has no preset, is 0. */
size_t whole_number(const struct arguments *arguments, enum option_id option, size_t most);
uint64_t milliseconds(const struct arguments *arguments, enum option_id option);

#endif
