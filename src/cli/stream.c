#include "cli/stream.h"

#include "cli/input.h"
#include "cli/output.h"
#include "cli/settings.h"
#include "codec/base/ascii.h"

/* Leaves off an end whose meaning depends on what comes next. */
static struct qs_span settled_part(struct qs_span text)
{
    if (qs_ends_with(text, QS_LITERAL("\r")) || qs_ends_with(text, QS_LITERAL("%")))
        return qs_first(text, text.size - 1);
    if (text.size >= 2 && text.data[text.size - 2] == '%' && qs_hex_value(text.data[text.size - 1]) >= 0)
        return qs_first(text, text.size - 2);
    return text;
}

static struct qs_span without_crlf(const struct qs_kernels *kernels, struct qs_span text,
                                   struct qs_buffer *copy)
{
    if (!qs_holds_byte(text, '\r'))
        return text;
    if (!qs_reserve(copy, text.size))
        quit_out_of_memory();
    char *end = kernels->crlf_to_lf(text, copy->data);
    *end = '\0';
    return qs_between(copy->data, end);
}

void each_piece(const struct arguments *arguments, piece_handler *handle, const void *context)
{
    struct input input;
    struct qs_buffer copy = {0};
    char last = line_end(arguments);
    for (input_open(&input, reads_text_lines(arguments));; input_read(&input)) {
        struct qs_span piece = input.ended ? input_pending(&input) : settled_part(input_pending(&input));
        input.used += piece.size;
        if (piece.size > 0)
            last = piece.data[piece.size - 1];
        handle(context, reads_text_lines(arguments) ? without_crlf(arguments->kernels, piece, &copy) : piece,
               &output);
        if (input.ended && last != line_end(arguments) && !given(arguments, OPTION_WHOLE))
            qs_append_byte(&output, line_end(arguments));
        if (output.failed)
            quit_out_of_memory();
        if (input.ended)
            break;
    }
    input_close(&input);
    qs_buffer_free(&copy);
}
