#include "fuzz/stringifying.h"

#include "codec/stringify/reader.h"
#include "fuzz/stages.h"
#include "support/model.h"

enum { MOST_PIECES = 16 };

/* Appends the queries, and for each refused record its status and line. */
static void read_piece(struct qs_reader *reader, struct qs_span text, bool is_last, struct qs_buffer *out)
{
    struct qs_buffer copy = {0};
    qs_append(&copy, text);
    qs_append_byte(&copy, '\0');
    copy.size--;
    REQUIRE(qs_reader_feed(reader, (struct qs_piece){qs_padded_contents(&copy), .is_last = is_last}) ==
            QS_OK);
    for (enum qs_status status; (status = qs_reader_next(reader)) != QS_NEED_INPUT;) {
        if (status == QS_OK)
            continue;
        qs_pending_flush(reader->pending, out);
        qs_append_byte(out, (char)status);
        qs_append_number(out, reader->refusal.line);
    }
    qs_pending_flush(reader->pending, out);
    qs_buffer_free(&copy);
}

static void stringify(struct input input, const struct qs_input_rules *rules, size_t piece_size,
                      struct qs_buffer *out)
{
    static struct qs_stringify_rules writing;
    if (!writing.line_end)
        writing = (struct qs_stringify_rules){
            usual_splitting.syntax, qs_encoding_for(QS_STYLE_NODE, false, "", &usual_splitting.syntax),
            .line_end = '\n'};
    struct qs_pending_pairs pending;
    struct qs_reader reader;
    qs_pending_init(&pending, input.kernels, writing);
    qs_reader_init(&reader, &pending, rules);
    for (; input.text.size > piece_size; input.text = qs_skip(input.text, piece_size))
        read_piece(&reader, qs_first(input.text, piece_size), false, out);
    read_piece(&reader, input.text, true, out);
    qs_reader_free(&reader);
    qs_pending_free(&pending);
}

static void require_pieces_agree(struct input input, enum qs_input_format format)
{
    struct qs_input_rules rules = {.format = choose(&input, 4) ? format : QS_INPUT_AUTO};
    rules.arrays = rules.repeats = (enum qs_arrays)choose(&input, QS_ARRAYS_COMMA + 1);
    rules.nested = choose(&input, 2);
    rules.dots = rules.nested && choose(&input, 2);
    const size_t piece_size = 1 + input.text.size / MOST_PIECES + choose(&input, 100);

    struct qs_buffer whole = {0};
    stringify(input, &rules, SIZE_MAX, &whole);
    for (size_t rank = qs_kernels_at(1) ? 1 : 0; (input.kernels = qs_kernels_at(rank)); rank++) {
        struct qs_buffer in_pieces = {0};
        stringify(input, &rules, piece_size, &in_pieces);
        require_equal_texts(qs_contents(&whole), qs_contents(&in_pieces));
        qs_buffer_free(&in_pieces);
    }
    qs_buffer_free(&whole);
}

static void require_round_trip(struct input input, enum qs_input_format format)
{
    const bool is_json = format == QS_INPUT_JSON;
    struct qs_buffer wanted = {0};
    struct qs_buffer parsed = {0};
    struct qs_buffer got = {0};
    model_rewrite(&wanted, input.text, is_json);
    const struct qs_format_rules rules = {.format = is_json ? QS_FORMAT_PAIRS : QS_FORMAT_LINES,
                                          .line_end = '\n'};
    parse_lines(input, usual_splitting, rules, &parsed);
    input.text = qs_skip(qs_contents(&parsed), qs_min(qs_record_separator(&rules).size, parsed.size));
    stringify(input, &(struct qs_input_rules){.format = format}, SIZE_MAX, &got);
    /* As lines, a sole record with no pairs is no text at all, which reads as no record. */
    if (input.text.size > 0 || wanted.size > 1)
        require_equal_texts(qs_contents(&wanted), qs_contents(&got));
    qs_buffer_free(&wanted);
    qs_buffer_free(&parsed);
    qs_buffer_free(&got);
}

void check_stringify(struct input input, enum qs_input_format format)
{
    if (choose(&input, 4) == 1)
        require_round_trip(without_byte_order_mark(input), format);
    else
        require_pieces_agree(input, format);
}
