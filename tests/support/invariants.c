#include "support/invariants.h"

#include "codec/text/quote.h"
#include "support/json_check.h"
#include "support/model.h"

#include <stdio.h>
#include <stdlib.h>

#define CHOOSE(list, choice) ((list)[(choice) % (sizeof(list) / sizeof *(list))])

/* In the quoted form, so that it can be pasted into bash. */
static void show(const char *name, struct qs_span text)
{
    struct qs_buffer quoted = {0};
    qs_append_quoted(&quoted, text, true);
    (void)fprintf(stderr, "  %-9s %.*s\n", name, (int)quoted.size, quoted.data);
    qs_buffer_free(&quoted);
}

static _Noreturn void fail(struct call call, struct qs_span wanted, struct qs_span got)
{
    (void)fprintf(stderr, "qs %s\n  on the %s path, with a read size of %zu%s\n", call.words,
                  (call.kernels ? call.kernels : qs_kernels_at(0))->name, call.read_size,
                  call.to_terminal ? ", to a terminal" : "");
    if (call.block_size)
        (void)fprintf(stderr, "  in blocks of %zu\n", call.block_size);
    if (call.last_word)
        show("last word", qs_string(call.last_word));
    show("input", call.input);
    show("wanted", wanted);
    show("got", got);
    abort();
}

static void require_equal(struct call call, const struct qs_buffer *wanted, const struct qs_buffer *got)
{
    if (!qs_equal(qs_contents(wanted), qs_contents(got)))
        fail(call, qs_contents(wanted), qs_contents(got));
}

/* The output, the messages and the status, as one text. */
static struct qs_buffer transcript_of(struct call call)
{
    struct outcome outcome = run_call(call);
    qs_append(&outcome.output, qs_contents(&outcome.messages));
    qs_append_byte(&outcome.output, (char)('0' + outcome.status));
    qs_buffer_free(&outcome.messages);
    return outcome.output;
}

static struct qs_buffer output_of(struct call call)
{
    struct outcome outcome = run_call(call);
    qs_buffer_free(&outcome.messages);
    return outcome.output;
}

/* What nests too deep is refused only if it is read, and a filter may skip it. */
static bool nests_too_deep(const struct qs_buffer *transcript)
{
    return qs_holds(qs_contents(transcript), QS_LITERAL("nests past the limit"));
}

/* In broken text, a mask may join two records. redact reads those again only if they are in one block. */
static bool has_joined_records(struct call call)
{
    if (!qs_starts_with(qs_string(call.words), QS_LITERAL("redact")))
        return false;
    struct qs_buffer once = output_of(call);
    struct qs_buffer twice = output_of((struct call){.words = call.words, .input = qs_contents(&once)});
    const bool hides_more = !qs_equal(qs_contents(&once), qs_contents(&twice));
    qs_buffer_free(&once);
    qs_buffer_free(&twice);
    return hides_more;
}

static void require_same_outcome(struct call call, struct qs_buffer *wanted, struct qs_buffer *got)
{
    if (!qs_equal(qs_contents(wanted), qs_contents(got)) && !nests_too_deep(wanted) && !nests_too_deep(got) &&
        !has_joined_records(call))
        require_equal(call, wanted, got);
}

/* Frees `wanted`. */
static void require_on_each_path(struct call call, struct qs_buffer (*run)(struct call),
                                 struct qs_buffer wanted)
{
    for (size_t rank = 0; (call.kernels = qs_kernels_at(rank)); rank++) {
        struct qs_buffer got = run(call);
        require_same_outcome(call, &wanted, &got);
        qs_buffer_free(&got);
    }
    qs_buffer_free(&wanted);
}

void require_agreement(struct call call, size_t read_size)
{
    struct call portable = call;
    for (size_t rank = 0; qs_kernels_at(rank); rank++)
        portable.kernels = qs_kernels_at(rank);
    call.read_size = read_size;
    require_on_each_path(call, transcript_of, transcript_of(portable));
}

void require_same_in_blocks(struct call call)
{
    struct qs_buffer wanted = transcript_of((struct call){.words = call.words, .input = call.input});
    struct qs_buffer got = transcript_of(call);
    require_same_outcome(call, &wanted, &got);
    qs_buffer_free(&wanted);
    qs_buffer_free(&got);
}

static const struct style {
    const char *escape, *unescape;
    const char *marks;
    bool plus;
} styles[] = {
    {"escape --whole", "unescape --whole", MODEL_MARKS, false},
    {"escape --whole --rfc3986", "unescape --whole", "-_.~", false},
    {"escape --whole --form", "unescape --whole --plus", "-_.*", true},
    {"escape --whole --plus --safe /\n\x7F", "unescape --whole --plus", MODEL_MARKS "/\n\x7F", true},
};

void require_model_coding(struct qs_span text, uint32_t choice)
{
    struct style style = CHOOSE(styles, choice);
    struct qs_buffer escaped = {0};
    struct qs_buffer unescaped = {0};
    model_escape(&escaped, text, style.marks, style.plus);
    model_unescape(&unescaped, text, style.plus);
    require_on_each_path((struct call){.words = style.escape, .input = text}, output_of, escaped);
    require_on_each_path((struct call){.words = style.unescape, .input = text}, output_of, unescaped);
}

/* Requires that the second command turns the output of the first into `wanted`, and frees that. */
static void require_pipeline(const char *first, const char *second, struct qs_span input,
                             struct qs_buffer wanted)
{
    struct qs_buffer between = output_of((struct call){.words = first, .input = input});
    /* As lines, a sole record with no pairs is no text at all, which reads as no record. */
    if (between.size == 0 && qs_equal(qs_contents(&wanted), QS_LITERAL("\n")))
        wanted.size = 0;
    require_on_each_path((struct call){.words = second, .input = qs_contents(&between)}, output_of, wanted);
    qs_buffer_free(&between);
}

void require_model_utf8(struct qs_span text)
{
    struct qs_buffer wanted = {0};
    if (model_is_utf8(text))
        qs_append(&wanted, text);
    require_pipeline("escape --whole", "unescape --whole --invalid error", text, wanted);
}

void require_unescape_undoes_escape(struct qs_span text, uint32_t choice)
{
    struct qs_buffer wanted = {0};
    qs_append(&wanted, text);
    require_pipeline(CHOOSE(styles, choice).escape, CHOOSE(styles, choice).unescape, text, wanted);
}

/* The words are good until this is next called. */
static struct call call_with_syntax(const char *command, struct model_syntax syntax, struct qs_span input)
{
    static char words[128];
    (void)snprintf(words, sizeof words, "%s --from query --sep '%s' --eq '%s' %s", command, syntax.sep,
                   syntax.eq, syntax.plus ? "" : "--no-plus");
    return (struct call){.words = words, .input = input};
}

void require_model_pairs(struct qs_span input, uint32_t choice)
{
    struct qs_buffer wanted = {0};
    model_parse(&wanted, input, CHOOSE(model_syntaxes, choice));
    require_on_each_path(call_with_syntax("parse -o pairs", CHOOSE(model_syntaxes, choice), input), output_of,
                         wanted);
}

void require_model_values(struct qs_span input, uint32_t choice)
{
    static const char *const keys[] = {"a", "b", "key", "", "A", " ", "\xC3\xA9", "%", "a%", "+", "&"};
    struct call call = call_with_syntax("get --all --raw", CHOOSE(model_syntaxes, choice), input);
    call.last_word = CHOOSE(keys, choice);
    struct qs_buffer wanted = {0};
    model_get(&wanted, input, CHOOSE(model_syntaxes, choice), qs_string(call.last_word));
    require_on_each_path(call, output_of, wanted);
}

/* A blank also keeps a record from the fast paths, so this holds those to the full rules. */
void require_blanks_change_nothing(struct qs_span input, uint32_t choice)
{
    static const char *const commands[] = {
        "parse -0",        "parse -0 --sep ; --eq :", "parse -0 --eq -",
        "parse -0 --eq /", "parse -0 --eq ?",         "parse -0 --sep &amp; --eq =>"};
    struct qs_span record = qs_first(input, qs_find_byte(input, '\0'));
    struct qs_buffer text = {0};
    qs_append_byte(&text, ' ');
    qs_append(&text, record);
    qs_append_byte(&text, '\0');
    struct call call = {.words = CHOOSE(commands, choice), .input = qs_contents(&text)};
    struct qs_buffer wanted = transcript_of(call);
    call.input = qs_skip(call.input, 1);
    require_on_each_path(call, transcript_of, wanted);
    qs_buffer_free(&text);
}

void require_model_order(struct qs_span input)
{
    struct qs_buffer wanted = {0};
    model_sort(&wanted, input);
    require_on_each_path((struct call){.words = "edit --from query --sort", .input = input}, output_of,
                         wanted);
}

void require_model_filter(struct qs_span input, const char *pattern, bool keep)
{
    const char *words = keep ? "edit --from query --keep" : "edit --from query --drop";
    struct qs_buffer wanted = {0};
    model_filter(&wanted, input, qs_string(pattern), keep);
    require_on_each_path((struct call){.words = words, .input = input, .last_word = pattern}, output_of,
                         wanted);
}

void require_stringify_undoes_lines(struct qs_span input)
{
    struct qs_buffer wanted = {0};
    model_rewrite(&wanted, input, false);
    require_pipeline("parse --from query -o lines", "stringify", input, wanted);
}

void require_stringify_undoes_pairs(struct qs_span input)
{
    struct qs_buffer wanted = {0};
    model_rewrite(&wanted, input, true);
    require_pipeline("parse --from query -o pairs", "stringify", input, wanted);
}

/* Returns how many strings the call wrote, keys aside, or SIZE_MAX if it refused a record. */
static size_t require_valid_json(struct call call)
{
    struct outcome outcome = run_call(call);
    size_t strings = 0;
    if (!is_json_with_distinct_keys(qs_contents(&outcome.output), &strings))
        fail(call, QS_LITERAL("valid JSON"), qs_contents(&outcome.output));
    free_outcome(&outcome);
    return outcome.status == 0 ? strings : SIZE_MAX;
}

void require_whole_json(struct qs_span input, uint32_t choice)
{
    static const char *const commands[] = {
        "parse --nested",
        "parse --nested -o pretty",
        "parse",
        "parse -o pretty",
        "parse --dups array",
        "parse --invalid replace",
        "parse --charset shift_jis",
    };
    struct call call = {.words = CHOOSE(commands, choice), .input = input, .last_word = "--from=query"};
    size_t values = require_valid_json(call);
    size_t fields = require_valid_json((struct call){.words = "parse --from query -o pairs", .input = input});
    if (values != SIZE_MAX && 2 * values != fields)
        fail(call, QS_LITERAL("a value for each pair"), QS_LITERAL("more or fewer"));
}

void require_idle_edit(struct qs_span input, uint32_t choice)
{
    static const char *const commands[] = {
        "edit -0",
        "edit -0 --keep *",
        "edit -0 --keep * --from url",
        "edit -0 --keep * --from fragment",
        "edit -0 --keep * --from log",
        "edit -0 --keep * --sep &amp; --eq =>",
        "edit -0 --keep * --charset latin1",
        "edit -0 --verbatim --drop a&b",
    };
    struct call call = {.words = CHOOSE(commands, choice),
                        .input = qs_first(input, qs_find_byte(input, '\0'))};
    struct outcome outcome = run_call(call);
    struct qs_buffer wanted = {0};
    const struct qs_span output = qs_contents(&outcome.output);
    if (outcome.status == 0 || output.size > 0)
        qs_append(&wanted, call.input);
    if (output.size > call.input.size) /* a list gets a last line end, and a document does not */
        qs_append_byte(&wanted, '\0');
    free_outcome(&outcome);
    require_on_each_path(call, output_of, wanted);
}
