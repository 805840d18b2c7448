#include "codec/find/match.h"

#include "codec/read/formats.h"

enum { MOST_DECODINGS = 3 };

/* A fragment, or the escape of a pasted URL, needs one of these. Most URLs have none. */
static const struct qs_sparse_set rare_marks = {QS_MEMBER('#'), QS_MEMBER(';'), QS_MEMBER('\\')};

static struct qs_text unpasted(struct qs_layers *layers, const struct qs_find_rules *rules,
                               struct qs_text text)
{
    return qs_is_usual_syntax(rules->syntax) ? qs_decode_pasted(layers, text) : text;
}

void qs_read_url(struct qs_layers *layers, const struct qs_find_rules *rules, struct qs_text url,
                 struct qs_match *match)
{
    const struct qs_kernels *kernels = rules->kernels;
    const bool is_plain = kernels->find_sparse(url.span, &rare_marks) == url.span.size;
    if (QS_RARELY(!is_plain))
        url = unpasted(layers, rules, url);
    if (QS_RARELY(qs_starts_in_any_case(url.span, QS_LITERAL("mailto:"))) && !rules->is_verbatim)
        url = qs_decode(layers, url, QS_MAILTO);
    const struct qs_span before_hash =
        qs_first(url.span, is_plain ? url.span.size : qs_find_byte(url.span, '#'));
    qs_set_url(match, url.span, url.span.data + kernels->find_byte(before_hash, '?'), qs_end(before_hash));
    match->view = url.view;
}

void qs_read_query(struct qs_layers *layers, const struct qs_find_rules *rules, struct qs_text query,
                   struct qs_match *match)
{
    if (rules->kernels->find_sparse(query.span, &rare_marks) < query.span.size)
        query = unpasted(layers, rules, query);
    qs_set_query(match, query.span);
    match->view = query.view;
}

void qs_set_fragment(struct qs_match *match, struct qs_span url, const struct qs_syntax *syntax)
{
    const char *opener = url.data + qs_find_byte(url, '#');
    const struct qs_span fragment = qs_rest(url, opener + (opener < qs_end(url)));
    const struct qs_span route = qs_first(fragment, qs_find_byte(fragment, '?'));
    const bool is_route =
        qs_starts_with(fragment, QS_LITERAL("/")) ||
        (route.size < fragment.size && !qs_holds(route, syntax->eq) && !qs_holds(route, syntax->sep));
    qs_set_url(match, url, is_route ? qs_end(route) : opener, qs_end(url));
    match->opener = is_route ? '?' : '#';
}

void qs_read_alone(struct qs_layers *layers, const struct qs_find_rules *rules, struct qs_text text,
                   struct qs_match *match)
{
    if (qs_starts_with(text.span, QS_LITERAL("#"))) {
        qs_read_query(layers, rules, text, match);
        qs_set_fragment(match, match->query, &rules->syntax);
    } else if (qs_has_address(text.span, &rules->syntax)) {
        qs_read_url(layers, rules, text, match);
    } else {
        qs_read_query(layers, rules, text, match);
    }
}

static bool holds_inner_pairs(struct qs_span value)
{
    return qs_holds_query(value) || qs_find_pair_after(value, '#') < value.size;
}

/* Whether decoding could bring out a ? or a #, or a key after one that is there. */
static bool may_encode_url(struct qs_span value)
{
    const struct qs_span first = qs_skip(value, qs_find_byte(value, '%'));
    for (struct qs_span rest = first; rest.size > 2;
         rest = qs_skip(rest, 1 + qs_find_byte(qs_skip(rest, 1), '%'))) {
        const int byte = 16 * qs_hex_value(rest.data[1]) + qs_hex_value(rest.data[2]);
        if (byte == '?' || byte == '#' || byte == '%')
            return true;
    }
    return first.size > 0 && qs_holds_any(value, QS_LITERAL("?#"));
}

bool qs_open_inner_url(struct qs_layers *layers, struct qs_text *value)
{
    while (!holds_inner_pairs(value->span)) {
        if (qs_percent_depth(value->view) >= MOST_DECODINGS || !may_encode_url(value->span))
            return false;
        *value = qs_decode(layers, *value, QS_PERCENT);
    }
    return true;
}
