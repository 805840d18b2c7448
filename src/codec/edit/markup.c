#include "codec/edit/markup.h"

#include "codec/find/url_start.h"

#include <strings.h>

enum { NEARBY = 512 };

/* A name and then a blank or a >, so not <https://a.example> or <ann@a.example>. */
static bool starts_tag(struct qs_span text)
{
    size_t size = qs_starts_with(text, QS_LITERAL("/"));
    if (size >= text.size || !qs_is_letter(text.data[size]))
        return false;
    while (size < text.size &&
           (qs_is_alphanumeric(text.data[size]) || qs_holds_byte(QS_LITERAL(":_-"), text.data[size])))
        size++;
    return size < text.size && (qs_is_blank(text.data[size]) || text.data[size] == '>' ||
                                qs_starts_with(qs_skip(text, size), QS_LITERAL("/>")));
}

bool qs_is_in_markup(struct qs_span line, const struct qs_match *match, bool is_in_xml)
{
    struct qs_opening opening;
    qs_read_opening(line, match->start, &opening);
    if (opening.is_attribute)
        return true;
    const size_t room = qs_min((size_t)(match->start - line.data), NEARBY);
    const char *open = memrchr(match->start - room, '<', room);
    if (!open)
        return is_in_xml;
    if (!starts_tag(qs_between(open + 1, match->start)))
        return false;
    if (!qs_holds_byte(qs_between(open, match->start), '>'))
        return true;
    /* Entities mean nothing in these two. */
    if (strncasecmp(open, "<script", strlen("<script")) == 0 ||
        strncasecmp(open, "<style", strlen("<style")) == 0)
        return false;
    struct qs_span after = qs_between(match->end, qs_end(line));
    return qs_holds(qs_first(after, qs_min(after.size, NEARBY)), QS_LITERAL("</"));
}
