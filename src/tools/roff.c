#include "tools/roff.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* mandoc's lint wants lines of 80 bytes at most. */
enum { LINE_WIDTH = 78, LONGEST_WORD = 256 };

/* NULL for a byte that roff leaves alone. The others it would make into typographer's marks. */
static const char *escape_for(char byte)
{
    static const char *const escapes[] = {
        ['\\'] = "\\e", ['-'] = "\\-", ['\''] = "\\(aq", ['`'] = "\\(ga", ['^'] = "\\(ha", ['~'] = "\\(ti",
    };
    return (unsigned char)byte < sizeof escapes / sizeof *escapes ? escapes[(unsigned char)byte] : NULL;
}

static void write_literal(const char *text)
{
    for (; *text; text++) {
        const unsigned char *bytes = (const unsigned char *)text;
        const char *escape = escape_for(*text);
        if (bytes[0] >> 4 == 0xE && bytes[1] &&
            bytes[2]) { /* three bytes of UTF-8, as the lines of a tree are */
            printf("\\[u%04X]", (bytes[0] & 0x0FU) << 12 | (bytes[1] & 0x3FU) << 6 | (bytes[2] & 0x3FU));
            text += 2;
        } else {
            printf("%s", escape ? escape : (char[]){*text, '\0'});
        }
    }
}

void write_roff_bold(const char *text)
{
    printf("\\fB");
    write_literal(text);
    printf("\\fR");
}

/* A line that starts with a dot or an apostrophe would be a request. */
static void start_line(const char *text)
{
    if (*text == '.' || *text == '\'')
        printf("\\&");
}

/* Takes a word off the front of `*text`, and returns its size as roff. */
static size_t take_word(const char **text, bool *is_literal, char word[LONGEST_WORD])
{
    size_t size = 0;
    for (; **text && **text != ' ' && size + sizeof "\\(aq" <= LONGEST_WORD; ++*text) {
        const char *escape = *is_literal ? escape_for(**text) : NULL;
        if (**text == '`') {
            *is_literal = !*is_literal;
            escape = *is_literal ? "\\fB" : "\\fR";
        }
        size += (size_t)snprintf(word + size, LONGEST_WORD - size, "%s",
                                 escape ? escape : (char[]){**text, '\0'});
    }
    *text += **text == ' ';
    word[size] = '\0';
    return size;
}

void write_roff_prose(const char *text)
{
    bool is_literal = false;
    for (size_t column = 0; *text;) {
        char word[LONGEST_WORD];
        size_t size = take_word(&text, &is_literal, word);
        if (column + 1 + size > LINE_WIDTH && column > 0) {
            putchar('\n');
            column = 0;
        }
        if (column == 0)
            start_line(word);
        column += (size_t)printf("%s%s", column > 0 ? " " : "", word);
        if (size > 0 && word[size - 1] == '.' && !is_literal)
            column = LINE_WIDTH; /* roff knows a sentence's end only at a line's end */
    }
    putchar('\n');
}

void write_roff_line(const char *line)
{
    static bool in_example;
    if (strcmp(line, ".EX") == 0 || strcmp(line, ".EE") == 0) {
        in_example = !in_example;
        puts(in_example ? ".PP\n.RS 4\n.EX" : ".EE\n.RE\n.nh"); /* groff's .EE turns hyphenation on */
    } else if (in_example) {
        start_line(line);
        write_literal(line);
        putchar('\n');
    } else if (line[0] == '.') {
        puts(line);
    } else if (line[0]) {
        write_roff_prose(line);
    }
}
