#include "fuzz/input.h"

#include "codec/text/quote.h"

#include <stdio.h>
#include <stdlib.h>

enum { HEADER_SIZE = sizeof(uint32_t) };

/* No result may depend on the padding, so it holds bytes that would change one. It starts with no hex
 * digit, as the kernels ask. */
static void fill_padding(char *padding, size_t variant)
{
    static const char misleading[32] = "%41&a=\"\x80\xBF\n[0]?#/+\r\n\\u0026amp;:/";
    for (size_t at = 0; at < QS_PADDING; at += sizeof misleading)
        memcpy(padding + at, misleading, sizeof misleading);
    padding[0] = "%&=\"\n?;/"[variant % 8];
}

struct input read_input(const uint8_t *data, size_t size)
{
    static char *copy;
    uint8_t header[HEADER_SIZE] = {0};
    const size_t header_size = qs_min(size, HEADER_SIZE);
    memcpy(header, data, header_size);
    const struct qs_span text = {(const char *)data + header_size, size - header_size};

    free(copy);
    copy = malloc(text.size + QS_PADDING);
    fill_padding(qs_put(copy, text), size);
    struct input input = {.text = {copy, text.size}, .kernels = qs_kernels_at(0)};
    for (size_t i = HEADER_SIZE; i-- > 0;)
        input.choices = input.choices << 8 | header[i];
    return input;
}

uint32_t choose(struct input *input, size_t count)
{
    const uint32_t choice = input->choices % (uint32_t)count;
    input->choices /= (uint32_t)count;
    return choice;
}

bool runs_part(const char *name)
{
    const char *part = getenv("FUZZ_PART");
    return !part || !*part || strcmp(part, name) == 0;
}

struct input surrounded(struct input input, const char *before, const char *after)
{
    static char *copy;
    const size_t size = strlen(before) + input.text.size + strlen(after);
    char *text = malloc(size + QS_PADDING);
    fill_padding(qs_put(qs_put(qs_put(text, qs_string(before)), input.text), qs_string(after)), 0);
    text[size] = '\0';
    free(copy);
    copy = text;
    input.text = (struct qs_span){text, size};
    return input;
}

void fail_requirement(const char *file, int line, const char *condition)
{
    (void)fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, condition);
    abort();
}

void require_equal_texts(struct qs_span wanted, struct qs_span got)
{
    if (qs_equal(wanted, got))
        return;
    struct qs_buffer message = {0};
    qs_append(&message, QS_LITERAL("wanted "));
    qs_append_quoted(&message, wanted, true);
    qs_append(&message, QS_LITERAL("\ngot    "));
    qs_append_quoted(&message, got, true);
    (void)fprintf(stderr, "%.*s\n", (int)message.size, message.data);
    abort();
}

static void require_from_rank(size_t rank, job_function *job, struct input input, struct qs_buffer *wanted)
{
    for (; (input.kernels = qs_kernels_at(rank)); rank++) {
        struct qs_buffer got = {0};
        job(input, &got);
        require_equal_texts(qs_contents(wanted), qs_contents(&got));
        qs_buffer_free(&got);
    }
    qs_buffer_free(wanted);
}

void require_result(job_function *job, struct input input, struct qs_buffer *wanted)
{
    require_from_rank(0, job, input, wanted);
}

void require_paths_agree(job_function *job, struct input input)
{
    struct qs_buffer wanted = {0};
    input.kernels = qs_kernels_at(0);
    job(input, &wanted);
    require_from_rank(1, job, input, &wanted);
}
