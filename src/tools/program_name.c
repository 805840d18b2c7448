#include "tools/program_name.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char *program_name = "qs";

bool set_program_name(const char *name)
{
    for (const char *at = name; *at; at++)
        if (!isalnum((unsigned char)*at) && (at == name || !strchr("_-.+", *at)))
            return false;
    program_name = name;
    return *name != '\0';
}

/* Not in a path such as man/qs.1.in or .qs-XXXXXX, nor the "qs:" that starts a message. Those are the same
 * under any name. */
static bool is_name_at(const char *text, const char *at)
{
    if (strncmp(at, "qs", 2) != 0 || (at > text && (isalnum((unsigned char)at[-1]) || strchr("/.", at[-1]))))
        return false;
    return !isalnum((unsigned char)at[2]) && at[2] != ':';
}

const char *with_program_name(const char *text)
{
    static char *result;
    free(result);
    result = malloc(strlen(text) * strlen(program_name) + 1);
    if (!result)
        abort();
    char *end = result;
    for (const char *at = text; *at;) {
        if (!is_name_at(text, at)) {
            *end++ = *at++;
            continue;
        }
        bool is_in_identifier = at > text && at[-1] == '_';
        for (const char *byte = program_name; *byte; byte++)
            *end++ = (char)(is_in_identifier && !isalnum((unsigned char)*byte) ? '_' : *byte);
        at += 2;
    }
    *end = '\0';
    return result;
}
