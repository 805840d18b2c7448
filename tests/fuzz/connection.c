/* One connection to `qs listen`. The first bytes choose the options and where the reads end, and the
 * rest are what the client sends. Every code path, and every split, must give the same transcript. */
#include "fuzz/target.h"
#include "listen/exchange.h"

#include <stdlib.h>

struct choices {
    uint8_t shape, flags, split;
};

enum {
    ENVELOPE = 1,
    NESTED = 2,
    TERMINAL = 4,
    ONE_PATH = 8,
    COUNTED = 16,
    FEW_KEYS = 32,
    SMALL_LIMITS = 64,
    HEADERS = 128
};

static void require(bool condition)
{
    if (!condition)
        abort();
}

static const char *status_message(enum qs_status status)
{
    return status == QS_STRAY_PERCENT ? "a stray %" : "another refusal";
}

static struct recorder_config recorder_config_for(struct choices choices, const struct qs_kernels *kernels)
{
    static const char texts[3][4 + QS_PADDING] = {"&", "=", "QS_"};
    enum qs_format format = choices.shape % 5;
    bool is_object = format == QS_FORMAT_JSON || format == QS_FORMAT_PRETTY;
    bool terminal = choices.flags & TERMINAL;
    return (struct recorder_config){
        .kernels = kernels,
        .splitting.syntax = {qs_string(texts[0]), qs_string(texts[1])},
        .splitting.decoding = {.percent = true, .plus = true},
        .splitting.repair = {NULL, choices.shape / 5 % 3, qs_is_json_format(format), terminal},
        .splitting.max_keys = choices.flags & FEW_KEYS ? 3 : 0,
        .formatting.format = format,
        .formatting.dups = choices.shape / 15 % 2 ? QS_DUPS_LAST : QS_DUPS_GROUP,
        .formatting.nested = is_object && (choices.flags & NESTED),
        .formatting.terminal = terminal,
        .formatting.colour = terminal,
        .formatting.line_end = '\n',
        .formatting.prefix = qs_string(texts[2]),
        .envelope = qs_is_json_format(format) && (choices.flags & ENVELOPE),
        .shows_headers = choices.flags & HEADERS,
        .status_message = status_message,
    };
}

/* Each read gets memory of its own, so that a look past it, or back at it, is caught. */
static void read_in_pieces(struct exchange *exchange, struct qs_span input, size_t piece_size)
{
    while (input.size > 0) {
        size_t size = qs_min(input.size, piece_size);
        char *piece = malloc(size);
        require(piece);
        exchange_read(exchange, qs_between(piece, qs_put(piece, qs_first(input, size))));
        free(piece);
        input = qs_skip(input, size);
    }
}

/* Each record has its 200, and nothing follows a reply that closes the connection. */
static void check_replies(struct qs_span codes, size_t record_count)
{
    for (size_t i = 0; i < codes.size; i++) {
        enum reply reply = (enum reply)(codes.data[i] / 2);
        record_count -= reply == REPLY_RECORDED;
        require(codes.data[i] == reply_code(reply, false) || i == codes.size - 1);
    }
    require(record_count == 0);
}

static struct qs_buffer transcript_of(struct choices choices, const struct qs_kernels *kernels,
                                      struct qs_span input, size_t piece_size)
{
    struct recorder_config recorder_config = recorder_config_for(choices, kernels);
    struct service service;
    service_init(&service, &recorder_config, qs_string(choices.flags & ONE_PATH ? "/a" : ""),
                 choices.flags & COUNTED ? 2 : 0);
    if (choices.flags & SMALL_LIMITS)
        service.budget = (struct memory_budget){.max_head = 150, .max_body = 20};
    size_t records_wanted = service.records_left;

    struct exchange exchange;
    exchange_init(&exchange, &service);
    read_in_pieces(&exchange, input, piece_size);
    exchange_end(&exchange, (struct decision){REPLY_TIMEOUT, "the input ended"});
    check_replies(qs_contents(&exchange.unsent), records_wanted - service.records_left);

    struct qs_buffer transcript = {0};
    qs_append(&transcript, qs_contents(&exchange.unsent));
    qs_append(&transcript, qs_contents(&service.records));
    qs_append(&transcript, qs_contents(&service.notes.text));
    exchange_free(&exchange);
    require(service.budget.requests == 0 && service.budget.backlog == service.records.size);
    service_free(&service);
    return transcript;
}

static void require_same(const struct qs_buffer *expected, struct qs_buffer transcript)
{
    require(qs_equal(qs_contents(expected), qs_contents(&transcript)));
    qs_buffer_free(&transcript);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < sizeof(struct choices))
        return 0;
    struct choices choices = {data[0], data[1], data[2]};
    struct qs_span input = qs_skip((struct qs_span){(const char *)data, size}, sizeof choices);

    size_t last = 0;
    while (qs_kernels_at(last + 1))
        last++;
    const struct qs_kernels *portable = qs_kernels_at(last);
    struct qs_buffer expected = transcript_of(choices, portable, input, SIZE_MAX);
    for (size_t rank = 0; rank < last; rank++)
        require_same(&expected, transcript_of(choices, qs_kernels_at(rank), input, SIZE_MAX));
    require_same(&expected, transcript_of(choices, portable, input, 1));
    require_same(&expected, transcript_of(choices, portable, input, 2 + (size_t)choices.split));
    qs_buffer_free(&expected);
    return 0;
}
