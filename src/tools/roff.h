/* Writes roff to stdout from text that a person can read. What a user would type goes between
 * backquotes, or between .EX and .EE, and is escaped so that it can be copied from the page. */
#ifndef QS_ROFF_H
#define QS_ROFF_H

/* A line of the template: a request, a line of an example, or prose. */
void write_roff_line(const char *line);

/* Prose of any length, with `literal text` in bold. Outside the backquotes, roff's escapes work. */
void write_roff_prose(const char *text);

/* Literal text in bold, with no line end. */
void write_roff_bold(const char *text);

#endif
