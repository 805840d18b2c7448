/* The linker's --wrap sends the program's calls of read, write and isatty here. */
#include "support/driver.h"

#include "cli/conflicts.h"
#include "cli/report.h"
#include "commands/commands.h"
#include "pipeline/signature.h"
#include "pipeline/write.h"
#include "support/wrap.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(at, size)
#define ASAN_UNPOISON_MEMORY_REGION(at, size)
#endif

enum { MOST_WORDS = 32 };

struct run {
    struct call call;
    struct outcome outcome;
    bool poisons;
};

/* NULL between calls, when the test's own I/O must go through. */
static struct run *running;

/* No result may depend on the padding, so it gets misleading bytes, and others at each read. Under
 * AddressSanitizer, to touch what lies beyond it is an error. */
static void fill_padding(char *unused, size_t size)
{
    static const char misleading_bytes[] = "41%4&a=\"\x80\xBF\n[0]?#/+\r\n\\";
    static size_t turn;
    size_t padding = qs_min(size, QS_PADDING);
    turn++;
    for (size_t i = 0; i < padding; i++)
        unused[i] = misleading_bytes[(turn + i) % (sizeof misleading_bytes - 1)];
    if (running->poisons)
        ASAN_POISON_MEMORY_REGION(unused + padding, size - padding);
}

WRAP(ssize_t, read, (int descriptor, char *at, size_t room))
{
    if (!running || running->call.from_file || descriptor != STDIN_FILENO)
        return __real_read(descriptor, at, room);
    struct call *call = &running->call;
    size_t size = qs_min(call->input.size, call->read_size ? qs_min(call->read_size, room) : room);
    ASAN_UNPOISON_MEMORY_REGION(at, room);
    fill_padding(qs_put(at, qs_first(call->input, size)), room - size);
    call->input = qs_skip(call->input, size);
    return (ssize_t)size;
}

/* Notes are left out because their place among the refusals depends on how the input is read. */
WRAP(ssize_t, write, (int descriptor, const char *at, size_t size))
{
    struct qs_span text = {at, size};
    if (!running || descriptor > STDERR_FILENO)
        return __real_write(descriptor, at, size);
    if (descriptor == STDOUT_FILENO)
        qs_append(&running->outcome.output, text);
    else if (running->call.keeps_notes || !qs_holds(text, QS_LITERAL(": note: ")))
        qs_append(&running->outcome.messages, text);
    return (ssize_t)size;
}

WRAP(int, isatty, (int descriptor))
{
    return !running && __real_isatty(descriptor);
}

/* A call that ends the process would take its reason with it. */
__attribute__((destructor)) static void show_last_messages(void)
{
    if (running)
        (void)__real_write(STDERR_FILENO, running->outcome.messages.data, running->outcome.messages.size);
}

/* Cuts `text` in place. */
static int cut_words(char *text, char **words)
{
    int count = 0;
    while (count < MOST_WORDS && *(text += strspn(text, " "))) {
        bool is_quoted = *text == '\'';
        words[count++] = text += is_quoted;
        text += strcspn(text, is_quoted ? "'" : " ");
        if (*text)
            *text++ = '\0';
    }
    return count;
}

static enum command_id command_named(const char *name)
{
    for (enum command_id id = 0; name && id < LISTEN; id++)
        if (strcmp(name, command_table[id].name) == 0)
            return id;
    abort();
}

static void run_words(struct call call, int count, char **words)
{
    static void (*const runners[])(const struct arguments *) = {
        [ESCAPE] = run_escape, [UNESCAPE] = run_unescape,   [PARSE] = run_parse,
        [GET] = run_get,       [STRINGIFY] = run_stringify, [EDIT] = run_edit,
        [REDACT] = run_redact, [COUNT] = run_count,         [GREP] = run_grep,
    };
    struct arguments arguments;
    optind = 0; /* makes getopt start afresh */
    read_arguments(&arguments, command_named(words[0]), count, words);
    arguments.kernels = call.kernels ? call.kernels : qs_kernels_at(0);
    arguments.to_terminal = call.to_terminal;
    arguments.block_size = call.block_size;
    arguments.jobs = call.jobs ? call.jobs : 1;
    check_conflicts(&arguments);
    runners[arguments.command](&arguments);
    free_arguments(&arguments);
}

static bool stdin_is_null;

void put_on_stdin(struct qs_span text)
{
    FILE *file = tmpfile();
    if (!file || write_all(fileno(file), text) != 0 || lseek(fileno(file), 0, SEEK_SET) != 0 ||
        dup2(fileno(file), STDIN_FILENO) < 0 || fclose(file) != 0)
        abort();
    stdin_is_null = false;
}

/* To the program, /dev/null is like a pipe that is always ready. The stand-in for read gives its bytes. */
static void prepare_stdin(struct call call)
{
    if (call.from_file)
        put_on_stdin(call.input);
    else if (!stdin_is_null && !freopen("/dev/null", "r", stdin))
        abort();
    stdin_is_null = !call.from_file;
}

struct outcome run_call(struct call call)
{
    char *text = strdup(call.words);
    char *words[MOST_WORDS + 2] = {NULL};
    int count = cut_words(text, words);
    if (call.last_word)
        words[count++] = (char *)call.last_word;
    if (!call.input.data)
        call.input = QS_LITERAL("");

    prepare_stdin(call);
    /* Only a read takes poison away, so there is none where a buffer may be filled to its end or by
     * unpacking. */
    const bool is_packed = find_signature(call.input, SIGNATURE_UNPACKED, &(bool){false});
    struct run run = {call, .poisons = !call.block_size && !is_packed};
    running = &run;
    run_words(call, count, words);
    run.outcome.status = (int)final_status();
    running = NULL;

    free(text);
    return run.outcome;
}

void free_outcome(struct outcome *outcome)
{
    qs_buffer_free(&outcome->output);
    qs_buffer_free(&outcome->messages);
}
