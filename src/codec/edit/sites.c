#include "codec/edit/sites.h"

#include "codec/edit/trackers.h"
#include "codec/read/url.h"

enum { MOST_WRAPPERS = 16, LONGEST_SEARCHED_ADDRESS = 2048 };

static const struct qs_tracker_row tracker_rows[] = QS_TRACKER_ROWS;
enum { TRACKER_ROWS = sizeof tracker_rows / sizeof *tracker_rows };

/* The lists are as qs_is_one_of takes them. A path has no / at its end. */
static const struct wrapper {
    const char *sites, *paths, *keys;
} wrappers[] = {
    {"safelinks.protection.outlook.com,safelinks.protection.office365.us", NULL, "url "},
    {"google.*", "/url ", "q url "},
    {"facebook.com,messenger.com", "/l.php ", "u "},
    {"l.instagram.com", NULL, "u "},
    {"youtube.com", "/redirect ", "q "},
    {"linkedin.com", "/redir/redirect /safety/go ", "url "},
    {"duckduckgo.com", "/l ", "uddg "},
    {"slack-redir.net", "/link ", "url "},
    {"out.reddit.com", NULL, "url "},
    {"steamcommunity.com", "/linkfilter ", "url u "},
};

static bool ends_in_any_case(struct qs_span text, struct qs_span suffix)
{
    return text.size >= suffix.size && qs_starts_in_any_case(qs_skip(text, text.size - suffix.size), suffix);
}

/* Takes .com, .de or .co.uk off a host. The result is empty if it has none of those. */
static struct qs_span without_country(struct qs_span host)
{
    const bool has_country = host.size > 3 && host.data[host.size - 3] == '.';
    host.size -= has_country ? 3 : 0;
    if (ends_in_any_case(host, QS_LITERAL(".com")))
        return qs_first(host, host.size - 4);
    return qs_first(host, has_country ? host.size - (ends_in_any_case(host, QS_LITERAL(".co")) ? 3 : 0) : 0);
}

static bool is_on_site(struct qs_span host, const char *sites)
{
    for (struct qs_span rest = qs_string(sites); rest.size > 0;) {
        struct qs_span site = qs_take_pattern(&rest);
        const bool has_countries = qs_ends_with(site, QS_LITERAL(".*"));
        const struct qs_span name = has_countries ? without_country(host) : host;
        site.size -= has_countries ? 2 : 0;
        if (ends_in_any_case(name, site) &&
            (name.size == site.size || name.data[name.size - site.size - 1] == '.'))
            return true;
    }
    return false;
}

static struct qs_span address_of(struct qs_span url)
{
    url.size = qs_find_byte(url, '?');
    return qs_first(url, qs_find_byte(url, '#'));
}

bool qs_list_trackers(struct qs_key_list *trackers)
{
    for (size_t row = 0; row < TRACKER_ROWS; row++) {
        struct qs_span keys = qs_string(tracker_rows[row].keys);
        while (keys.size > 0)
            qs_key_list_add(trackers,
                            qs_pattern_with_case(qs_pattern_with_stars(qs_take_pattern(&keys)), true), row);
    }
    return qs_key_list_finish(trackers);
}

static void add_needle(struct qs_key_list *needles, struct qs_span text)
{
    qs_key_list_add(needles, qs_pattern_with_case(qs_pattern_exact(text), true), 0);
}

/* The filter would take the end of each key, which is often that of a word, as in pk_medium. The bytes around
 * a _ are rarer; and a site's name is rarer than a key as short as si. */
void qs_filter_for_trackers(struct qs_key_filter *filter, const struct qs_key_list *trackers)
{
    struct qs_key_list needles = {0};
    for (size_t i = 0; i < trackers->count; i++) {
        const struct qs_listed_key *item = &trackers->items[i];
        const struct qs_span key = qs_first(item->pattern.text, item->pattern.prefix_size);
        if (key.size >= QS_WINDOW) {
            add_needle(&needles,
                       qs_first(key, qs_min(qs_min(qs_find_byte(qs_skip(key, 1), '_'), QS_WINDOW) + QS_WINDOW,
                                            key.size)));
        } else if (tracker_rows[item->number].sites[0]) {
            for (struct qs_span sites = qs_string(tracker_rows[item->number].sites); sites.size > 0;)
                add_needle(&needles, qs_take_pattern(&sites));
        } else {
            qs_key_list_add(&needles, item->pattern, 0);
        }
    }
    qs_key_filter_add_list(filter, &needles);
    filter->passes_all |= needles.storage.failed;
    qs_key_list_free(&needles);
}

static bool holds_word(struct qs_span text, const char *words)
{
    for (struct qs_span rest = qs_string(words); rest.size > 0;) {
        const struct qs_span word = qs_take_pattern(&rest);
        for (size_t at = 0; at < text.size; at++)
            if (qs_starts_in_any_case(qs_skip(text, at), word))
                return true;
    }
    return false;
}

/* It may be asked for each pair, so it looks only at the start of a long URL. */
bool qs_row_tracks_at(size_t row, struct qs_span url)
{
    const struct qs_tracker_row *tracker = &tracker_rows[row];
    url.size = qs_min(url.size, LONGEST_SEARCHED_ADDRESS);
    return (!tracker->sites[0] || is_on_site(qs_split_address(address_of(url)).host, tracker->sites)) &&
           !holds_word(url, tracker->kept_at);
}

static bool ends_in_key(struct qs_span text, struct qs_span key)
{
    return ends_in_any_case(text, key) &&
           (text.size == key.size || qs_holds_byte(QS_LITERAL("?&;#"), text.data[text.size - key.size - 1]));
}

/* Proofpoint's wrapper holds a URL as it is, and a checksum after that. */
bool qs_is_signed(struct qs_span url)
{
    for (size_t eq = 0; (eq += qs_find_byte(qs_skip(url, eq), '=')) < url.size; eq++) {
        const struct qs_span before = qs_first(url, eq);
        if (eq > 0 && qs_holds_byte(QS_LITERAL("gce"), (char)(url.data[eq - 1] | 0x20)) &&
            (ends_in_key(before, QS_LITERAL("sig")) || ends_in_key(before, QS_LITERAL("hmac")) ||
             ends_in_any_case(before, QS_LITERAL("signature"))))
            return true;
    }
    return qs_starts_in_any_case(qs_skip(url, qs_scheme_size(url)), QS_LITERAL("urldefense."));
}

static const struct wrapper *wrapper_at(struct qs_span url)
{
    struct qs_address address = qs_split_address(address_of(url));
    address.path.size -= qs_ends_with(address.path, QS_LITERAL("/"));
    for (size_t i = 0; address.host.size > 0 && i < sizeof wrappers / sizeof *wrappers; i++)
        if ((!wrappers[i].paths || qs_is_one_of(address.path, wrappers[i].paths)) &&
            is_on_site(address.host, wrappers[i].sites))
            return &wrappers[i];
    return NULL;
}

static bool is_web_url(struct qs_span text)
{
    return (qs_starts_in_any_case(text, QS_LITERAL("http://")) ||
            qs_starts_in_any_case(text, QS_LITERAL("https://"))) &&
           qs_scheme_size(text) < text.size;
}

/* A + stays, since a wrapper writes a blank of its target as %2520. */
static bool unwrap_once(struct qs_opener *opener, struct qs_span *url, struct qs_span *key)
{
    const struct wrapper *wrapper = wrapper_at(*url);
    if (!wrapper)
        return false;
    const struct qs_written_pairs pairs = qs_list_pairs(opener, qs_url_query(*url), false);
    for (size_t i = 0; i < pairs.count; i++) {
        if (!qs_is_one_of(pairs.items[i].key, wrapper->keys))
            continue;
        const struct qs_span target = qs_decode_once(opener, pairs.items[i].value, false).span;
        if (is_web_url(target)) {
            *url = target;
            *key = key->size > 0 ? *key : pairs.items[i].key;
            return true;
        }
    }
    return false;
}

bool qs_unwrap(struct qs_opener *opener, struct qs_span *url, struct qs_span *key)
{
    size_t count = 0;
    key->size = 0;
    while (count < MOST_WRAPPERS && unwrap_once(opener, url, key))
        count++;
    return count > 0;
}

static bool could_end_text(struct qs_span rest, bool is_in_host)
{
    const char byte = rest.data[0];
    return qs_holds_byte(QS_LITERAL("'()*,;$!"), byte) || (!is_in_host && (byte == '[' || byte == ']')) ||
           qs_starts_with(rest, QS_LITERAL("~~")) || (rest.size == 1 && (byte == '.' || byte == ':'));
}

void qs_append_target(struct qs_buffer *out, struct qs_span target, bool in_text)
{
    const char *path = qs_split_address(address_of(target)).path.data;
    char *at = qs_reserve(out, 3 * target.size);
    if (!at)
        return;
    for (; target.size > 0; target = qs_skip(target, 1)) {
        const char byte = target.data[0];
        if ((uint8_t)byte <= ' ' || (uint8_t)byte >= 0x7F || qs_holds_byte(QS_LITERAL("\"<>\\^`{|}"), byte) ||
            (in_text && could_end_text(target, target.data < path))) {
            *at++ = '%';
            at = qs_put_hex(at, byte);
        } else {
            *at++ = byte;
        }
    }
    qs_commit(out, at);
}
