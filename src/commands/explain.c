#include "cli/environment.h"
#include "cli/report.h"
#include "cli/settings.h"
#include "codec/edit/sites.h"
#include "codec/explain/outline.h"
#include "codec/read/times.h"
#include "codec/read/url.h"
#include "codec/redact/secret_keys.h"
#include "codec/redact/shapes.h"
#include "commands/commands.h"
#include "commands/inflate.h"
#include "commands/query_reader.h"
#include "commands/screen.h"

enum { INDENT = 3, NARROWEST_TEXT = 12 };

static const struct {
    enum qs_mark mark;
    bool is_fault;
    const char *words;
} remarks[] = {
    {QS_IS_BASE64, false, "base64"},
    {QS_IS_DEFLATED, false, "deflated"},
    {QS_IS_JWT, false, "JWT, not verified"},
    {QS_IS_JSON, false, "JSON"},
    {QS_IS_ENCODED_TWICE, true, "encoded twice"},
    {QS_HAS_PLUS_IN_BASE64, true, "a + in base64 reads as a space"},
    {QS_HAS_ENTITY, true, "&amp; for &"},
    {QS_HAS_SECOND_QUESTION, true, "a second ?"},
    {QS_HAS_STRAY_PERCENT, true, "a stray %"},
    {QS_IS_NOT_UTF8, true, "not UTF-8"},
    {QS_IS_REPEATED, true, "repeated key"},
    {QS_IS_OVER_LIMIT, true, "unpacks past the limit of 1 MiB"},
    {QS_IS_NOT_UNPACKED, true, "could not be unpacked"},
};

struct explain_config {
    struct query_config queries;
    struct screen screen; /* off a terminal, it has no end */
    struct qs_key_list trackers;
    struct qs_key_table secrets;
};

struct explainer {
    struct query_reader reader;
    const struct explain_config *config;
    struct qs_outline outline;
    struct qs_buffer *out;

    /* Of the node that is being written. */
    struct qs_buffer margin; /* the lines of the tree that pass it */
    size_t margin_width;
    size_t column;
    size_t remark_count;
    struct qs_buffer word;
};

static void start_explainer(void *worker, const void *config)
{
    struct explainer *explainer = worker;
    explainer->config = config;
    const struct query_config *queries = &explainer->config->queries;
    query_reader_init(&explainer->reader, queries);
    qs_outline_init(&explainer->outline, queries->finding.kernels, &queries->splitting, inflate_raw);
}

static void stop_explainer(void *worker)
{
    struct explainer *explainer = worker;
    query_reader_free(&explainer->reader);
    qs_outline_free(&explainer->outline);
    qs_buffer_free(&explainer->margin);
    qs_buffer_free(&explainer->word);
}

static void append_styled(const struct explainer *explainer, const char *style, struct qs_span text)
{
    const bool has_style = style && text.size > 0;
    if (has_style)
        set_style(explainer->config->screen, style, explainer->out);
    qs_append(explainer->out, text);
    if (has_style)
        set_style(explainer->config->screen, PLAIN, explainer->out);
}

static size_t last_column(const struct explainer *explainer)
{
    const size_t least = explainer->margin_width + INDENT + NARROWEST_TEXT;
    return explainer->config->screen.columns > least ? explainer->config->screen.columns : least;
}

static void break_line(struct explainer *explainer)
{
    qs_append_byte(explainer->out, '\n');
    append_styled(explainer, DIM, qs_contents(&explainer->margin));
    append_repeated(explainer->out, " ", INDENT);
    explainer->column = explainer->margin_width + INDENT;
}

/* Nothing is cut: what does not fit goes on under its node. */
static void write_wrapped(struct explainer *explainer, const char *style, struct qs_span text)
{
    if (explainer->config->screen.columns == SIZE_MAX) {
        qs_append(explainer->out, text);
        return;
    }
    while (text.size > 0) {
        size_t width = last_column(explainer) - explainer->column;
        const struct qs_span part = fit(text, &width);
        append_styled(explainer, style, part);
        explainer->column += width;
        text = qs_skip(text, part.size);
        if (text.size > 0)
            break_line(explainer);
    }
}

static void write_readable(struct explainer *explainer, const char *style, struct qs_span text)
{
    explainer->word.size = 0;
    qs_append_readable(&explainer->word, text);
    write_wrapped(explainer, style, qs_contents(&explainer->word));
}

static bool holds_xml(const struct qs_node *node)
{
    return node->marks & QS_IS_BASE64 && qs_starts_with(node->text, QS_LITERAL("<"));
}

/* XML gets a line for each tag that follows another. */
static void write_text(struct explainer *explainer, const struct qs_node *node)
{
    struct qs_span text = node->text;
    if (!holds_xml(node)) {
        write_readable(explainer, node->role == QS_ROOT_ROLE ? BOLD : NULL, text);
        return;
    }
    for (size_t end = 0; text.size > 0; text = qs_skip(text, qs_min(end + 1, text.size))) {
        for (end = 0; end < text.size && text.data[end] != '\n' &&
                      !qs_starts_with(qs_skip(text, end), QS_LITERAL("><"));)
            end++;
        struct qs_span line = qs_first(text, end + (qs_byte_at(text, end) == '>'));
        line.size -= qs_ends_with(line, QS_LITERAL("\r"));
        if (qs_trim(line).size > 0) {
            break_line(explainer);
            write_readable(explainer, NULL, qs_trim(line));
        }
    }
}

static void write_remark(struct explainer *explainer, const char *style, struct qs_span words)
{
    const bool is_first = explainer->remark_count++ == 0;
    write_wrapped(explainer, DIM, qs_first(QS_LITERAL(","), !is_first));
    if (explainer->column + words.size + strlen(" ()") > last_column(explainer))
        break_line(explainer);
    else
        write_wrapped(explainer, NULL, QS_LITERAL(" "));
    write_wrapped(explainer, DIM, qs_first(QS_LITERAL("("), is_first));
    write_wrapped(explainer, style, words);
}

/* Seconds or milliseconds. Any number could be one, so unless its key says so, it must be from 2017 to 2039.
 */
static bool is_epoch_time(const struct qs_node *node)
{
    const struct qs_span text = node->text;
    if ((text.size != 10 && text.size != 13) || qs_count_digits(text) < text.size)
        return false;
    const struct qs_span key_end = qs_skip(node->key, node->key.size - qs_min(node->key.size, 2));
    return qs_is_one_of(node->key, "exp iat nbf auth_time expires time timestamp ts ") ||
           (memcmp(text.data, "15", 2) >= 0 && memcmp(text.data, "22", 2) < 0 &&
            !qs_is_one_of(key_end, "id "));
}

static bool is_secret(const struct explain_config *config, const struct qs_node *node)
{
    struct qs_span secret;
    if (node->value.size == 0 || node->marks & QS_IS_JWT || node->role == QS_ROOT_ROLE ||
        qs_is_placeholder(node->value, qs_string(option_table[OPTION_MASK].preset)))
        return false;
    return qs_is_hidden(&config->secrets, qs_secrecy_of(&config->secrets, node->key),
                        node->role == QS_PAIR_ROLE) ||
           qs_match_shape(node->value, &secret);
}

static bool holds_password(struct qs_span address)
{
    const size_t start = qs_scheme_size(address);
    const struct qs_span password = qs_url_password(qs_skip(address, start));
    return start > 0 && password.size > 0 &&
           !qs_is_placeholder(password, qs_string(option_table[OPTION_MASK].preset));
}

static void write_remarks(struct explainer *explainer, const struct qs_node *node, struct qs_span address)
{
    char time[QS_ISO_TIME_ROOM];
    explainer->remark_count = 0;
    for (size_t i = 0; i < sizeof remarks / sizeof *remarks; i++)
        if (node->marks & remarks[i].mark)
            write_remark(explainer, remarks[i].is_fault ? RED : DIM, qs_string(remarks[i].words));
    const char *time_end = is_epoch_time(node) ? qs_put_iso_time(time, node->text) : time;
    if (time_end > time)
        write_remark(explainer, GREEN, qs_between(time, time_end));
    if (node->role == QS_PAIR_ROLE && qs_is_tracker(&explainer->config->trackers, node->key, address))
        write_remark(explainer, YELLOW, QS_LITERAL("tracker"));
    if (is_secret(explainer->config, node))
        write_remark(explainer, YELLOW, QS_LITERAL("secret"));
    else if (holds_password(node->text))
        write_remark(explainer, YELLOW, QS_LITERAL("secret password"));
    write_wrapped(explainer, DIM, qs_first(QS_LITERAL(")"), explainer->remark_count > 0));
}

static void write_line(struct explainer *explainer, const struct qs_node *node, struct qs_span address)
{
    const bool is_xml = holds_xml(node);
    const bool has_empty_value = node->form == QS_TEXT_NODE && qs_has_value(node);
    if (node->role == QS_ROOT_ROLE) {
        if (node->text.size == 0 || is_xml)
            write_wrapped(explainer, DIM, node->form == QS_URL_NODE ? QS_LITERAL("?") : QS_LITERAL("token"));
    } else {
        write_readable(explainer, CYAN, node->key);
        if (!is_xml && (node->text.size > 0 || has_empty_value))
            write_wrapped(explainer, DIM, qs_first(QS_LITERAL(" = "), node->text.size > 0 ? 3 : 2));
    }
    if (!is_xml)
        write_text(explainer, node);
    write_remarks(explainer, node, address);
    if (is_xml)
        write_text(explainer, node);
    qs_append_byte(explainer->out, '\n');
}

/* A JWT's signature tells a reader nothing. It is the last of its node. */
static void write_inside(struct explainer *explainer, const struct qs_node *parent, struct qs_span address)
{
    const struct qs_node *const nodes = explainer->outline.nodes;
    const struct qs_node *const end = nodes + parent->end - ((parent->marks & QS_IS_JWT) != 0);
    const size_t margin_size = explainer->margin.size;
    address = parent->role == QS_FRAGMENT_ROLE ? address : parent->text;
    explainer->margin_width += INDENT;
    for (const struct qs_node *node = parent + 1; node < end; node = nodes + node->end) {
        const bool is_last = nodes + node->end == end;
        append_styled(explainer, DIM, qs_contents(&explainer->margin));
        append_styled(explainer, DIM, is_last ? QS_LITERAL("└─ ") : QS_LITERAL("├─ "));
        qs_append(&explainer->margin, is_last ? QS_LITERAL("   ") : QS_LITERAL("│  "));
        explainer->column = explainer->margin_width;
        write_line(explainer, node, address);
        write_inside(explainer, node, address);
        explainer->margin.size = margin_size;
    }
    explainer->margin_width -= INDENT;
}

static void explain_match(struct explainer *explainer, const struct qs_match *match)
{
    if (!qs_make_outline(&explainer->outline, match, true)) {
        explainer->out->failed = true;
        return;
    }
    /* The finder has undone that. In HTML it is no fault. */
    struct qs_node *root = explainer->outline.nodes;
    if (match->carrier == QS_ALONE && qs_holds(qs_raw_part(match->view, match->query), QS_LITERAL("&amp;")))
        root->marks |= QS_HAS_ENTITY;
    qs_append_byte(explainer->out, '\n');
    explainer->column = 0;
    write_line(explainer, root, root->text);
    write_inside(explainer, root, root->text);
    explainer->out->failed |= explainer->margin.failed || explainer->word.failed;
}

static void explain_block(void *worker, const struct block *block, struct result *result)
{
    struct explainer *explainer = worker;
    struct query_reader *reader = &explainer->reader;
    explainer->out = &result->output;
    for (start_block(reader, block, result); next_batch(reader);) {
        for (size_t i = 0; i < reader->match_count; i++) {
            const struct qs_match *match = &reader->matches[i];
            if (match->status != QS_OK)
                refuse_match(reader, i, match->status, result->output.size);
            else if (match->start < match->end)
                explain_match(explainer, match);
        }
    }
}

void run_explain(const struct arguments *arguments)
{
    struct explain_config config = {.screen.columns = SIZE_MAX};
    if (arguments->to_terminal)
        config.screen = measure_screen(arguments);
    configure_queries(&config.queries, arguments, splitting_of(arguments));
    qs_key_table_init(&config.secrets);
    if (!qs_list_trackers(&config.trackers) || !qs_key_table_finish(&config.secrets))
        quit_out_of_memory();
    run_on_queries(arguments, (struct command){
                                  .config = &config,
                                  .worker_size = sizeof(struct explainer),
                                  .separator = QS_LITERAL("\n"),
                                  .start = start_explainer,
                                  .process = explain_block,
                                  .stop = stop_explainer,
                                  .merge = merge_readers,
                                  .finish = finish_reader,
                              });
    qs_key_list_free(&config.trackers);
    qs_key_table_free(&config.secrets);
    free_query_config(&config.queries);
}
