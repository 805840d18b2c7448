#include "pipeline/reader.h"

#include "pipeline/source_code.h"
#include "pipeline/stop.h"
#include "pipeline/worker.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

enum { WIDE_PIPE = 256 << 10, LONG_INPUT = 1 << 20, CACHE_LINE = 64 };

void reader_init(struct reader *reader, const struct pipeline *pipeline, const struct listed_file *listed)
{
    *reader = (struct reader){pipeline, listed, listed->name, .descriptor = -1};
}

void reader_close(struct reader *reader)
{
    if (reader->file && reader->descriptor >= 0)
        (void)close(reader->descriptor);
    reader->descriptor = -1;
    free(reader->gzip);
    reader->gzip = NULL;
    if (reader->unpacker)
        unpacker_abandon(reader->unpacker);
    free(reader->unpacker);
    reader->unpacker = NULL;
    qs_buffer_free(&reader->compressed);
}

static void fail(struct chunk *chunk, enum problem_kind kind, int error)
{
    chunk->problem = (struct problem){.kind = kind, .error = error};
    chunk->is_last = true;
}

void refuse_signature(struct chunk *chunk, enum problem_kind kind, const struct signature *signature)
{
    fail(chunk, kind, 0);
    if (!signature)
        return;
    chunk->problem.format = signature->format;
    chunk->problem.unpacker = signature->unpacker;
}

/* The first chunk may be longer than a block, by what was needed to look for a signature. */
static size_t largest_chunk(const struct pipeline *pipeline)
{
    return TAR_SIGNATURE_OFFSET + LONGEST_SIGNATURE + pipeline->block_size;
}

/* On some CPUs the kernel copies five times as slowly to the address that malloc gives, so it is aligned. */
static void empty_chunk(const struct pipeline *pipeline, struct chunk *chunk)
{
    struct qs_buffer storage = chunk->storage;
    if (!qs_reserve(&storage, CHUNK_HEADROOM + CACHE_LINE + largest_chunk(pipeline)))
        fail_for_memory(pipeline);
    char *data = storage.data + CHUNK_HEADROOM + -(uintptr_t)storage.data % CACHE_LINE;
    *chunk = (struct chunk){storage, data, .byte_order_mark = QS_LITERAL("")};
}

static bool wait_for_input(const struct reader *reader, int milliseconds)
{
    struct pollfd waits[] = {{reader->descriptor, POLLIN, 0}, {stop_descriptor(), POLLIN, 0}};
    return poll(waits, 2, milliseconds) > 0;
}

/* A pipe that holds less than a block makes its two ends take turns. The system limits each user's pipe
 * memory, so only a long input asks for more. */
static void widen_pipes(struct reader *reader, size_t size)
{
    if (reader->piped >= LONG_INPUT || (reader->piped += size) < LONG_INPUT)
        return;
#ifdef F_SETPIPE_SZ
    const int descriptors[] = {reader->descriptor, STDOUT_FILENO};
    for (size_t i = 0; i < 2; i++)
        if (fcntl(descriptors[i], F_GETPIPE_SZ) < WIDE_PIPE)
            (void)fcntl(descriptors[i], F_SETPIPE_SZ, WIDE_PIPE);
#endif
}

/* Returns 0 at the end of the input and after an error, and marks `chunk` as the last. */
static size_t read_some(struct reader *reader, char *at, size_t room, struct chunk *chunk)
{
    ssize_t size = -1;
    /* A stop could not wake a thread that waits in read. */
    for (bool waits = stop_descriptor() >= 0 && !S_ISREG(reader->status.st_mode); size < 0;) {
        if (waits)
            wait_for_input(reader, -1);
        if (is_stop_requested()) {
            fail(chunk, PROBLEM_STOPPED, 0);
            return 0;
        }
        size = read(reader->descriptor, at, room);
        if (size < 0 && errno != EAGAIN && errno != EINTR) {
            fail(chunk, PROBLEM_CANNOT_READ, errno);
            return 0;
        }
        waits |= size < 0 && errno == EAGAIN;
    }
    chunk->is_last = size == 0;
    reader->offset += size;
    widen_pipes(reader, (size_t)size);
    return (size_t)size;
}

/* A read takes at most half of a pipe, so that a second thread finds input too. */
static void read_plain(struct reader *reader, struct chunk *chunk)
{
    const bool is_regular = S_ISREG(reader->status.st_mode);
    const size_t full =
        chunk->size + qs_min(reader->pipeline->block_size, is_regular ? SIZE_MAX : WIDE_PIPE / 2);
    do
        chunk->size += read_some(reader, chunk->data + chunk->size, full - chunk->size, chunk);
    while (is_regular && chunk->size < full && !chunk->is_last);
}

static void read_compressed(struct reader *reader, struct chunk *chunk)
{
    char *room = reader->compressed.data;
    reader->unread = (struct qs_span){room, read_some(reader, room, reader->pipeline->block_size, chunk)};
}

static void read_gzip(struct reader *reader, struct chunk *chunk)
{
    size_t block_size = reader->pipeline->block_size;
    char *start = chunk->data + chunk->size;
    for (char *at = start; !chunk->is_last;) {
        enum gzip_status status = gzip_inflate(reader->gzip, &reader->unread, &at, start + block_size);
        chunk->size = (size_t)(at - chunk->data);
        if (status == GZIP_DAMAGED)
            fail(chunk, PROBLEM_GZIP_DAMAGED, 0);
        if (status == GZIP_DAMAGED || status == GZIP_OUTPUT_FULL ||
            (at > start && !wait_for_input(reader, 0)))
            return;
        read_compressed(reader, chunk);
        if (chunk->is_last && !chunk->problem.kind && status != GZIP_MAY_END)
            fail(chunk, PROBLEM_GZIP_CUT_SHORT, 0);
    }
}

static void read_from_unpacker(struct reader *reader, struct chunk *chunk)
{
    char *at = chunk->data + chunk->size;
    const char *end = at + reader->pipeline->block_size;
    const char *enough = S_ISREG(reader->status.st_mode) ? end : at + 1;
    enum unpacker_status status;
    while ((status = unpacker_run(reader->unpacker, &reader->unread, reader->descriptor, &at, enough, end)) ==
           UNPACKER_NEEDS_INPUT) {
        read_compressed(reader, chunk);
        if (chunk->problem.kind)
            break;
        if (chunk->is_last)
            unpacker_end_input(reader->unpacker);
    }
    chunk->size = (size_t)(at - chunk->data);
    chunk->is_last = chunk->problem.kind || status == UNPACKER_ENDED;
    if (status == UNPACKER_ENDED && !unpacker_finish(reader->unpacker, chunk->problem.detail)) {
        chunk->problem.kind = PROBLEM_UNPACKER_FAILED;
        chunk->problem.format = reader->compression->format;
    }
}

/* Appends at most a block. */
static void read_more(struct reader *reader, struct chunk *chunk)
{
    if (is_stop_requested())
        fail(chunk, PROBLEM_STOPPED, 0);
    else if (reader->gzip)
        read_gzip(reader, chunk);
    else if (reader->unpacker)
        read_from_unpacker(reader, chunk);
    else
        read_plain(reader, chunk);
}

/* Reading the file that stdout appends to would never end. */
static bool is_output(const struct reader *reader)
{
    struct stat output;
    return S_ISREG(reader->status.st_mode) && reader->descriptor != STDOUT_FILENO &&
           fstat(STDOUT_FILENO, &output) == 0 && output.st_dev == reader->status.st_dev &&
           output.st_ino == reader->status.st_ino;
}

static void open_input(struct reader *reader, struct chunk *chunk)
{
    bool in_place = reader->pipeline->in_place;
    if (reader->listed->error) {
        fail(chunk, PROBLEM_CANNOT_READ, reader->listed->error);
        return;
    }
    /* Without O_NONBLOCK, a FIFO would wait for a writer before it could be refused. */
    reader->descriptor =
        reader->file ? open(reader->file, O_RDONLY | O_NOCTTY | O_CLOEXEC | (in_place ? O_NONBLOCK : 0))
                     : STDIN_FILENO;
    if (reader->descriptor < 0 || fstat(reader->descriptor, &reader->status) != 0)
        fail(chunk, is_stop_requested() ? PROBLEM_STOPPED : PROBLEM_CANNOT_READ, errno);
    else if (S_ISDIR(reader->status.st_mode))
        fail(chunk, PROBLEM_IS_DIRECTORY, 0);
    else if (reader->pipeline->skips_source_code && reader->file && names_source_code(reader->file))
        fail(chunk, PROBLEM_SOURCE_CODE, 0);
    else if (in_place && !S_ISREG(reader->status.st_mode))
        fail(chunk, PROBLEM_NOT_REGULAR, 0);
    else if (!in_place && is_output(reader))
        fail(chunk, PROBLEM_IS_OUTPUT, 0);
    else if (!reader->file && S_ISREG(reader->status.st_mode))
        reader->offset = lseek(STDIN_FILENO, 0, SEEK_CUR);
}

/* Reads until the start of the input is known to have a signature or none. */
static const struct signature *read_signature(struct reader *reader, struct chunk *chunk)
{
    const struct pipeline *pipeline = reader->pipeline;
    unsigned kinds = ~0U;
    if (pipeline->framing != FRAMING_LINES)
        kinds &= SIGNATURE_COMPRESSED;
    if (pipeline->command->takes_binary_stdin && !reader->file)
        kinds &= SIGNATURE_UTF8_MARK | SIGNATURE_UTF16_MARK;

    const struct signature *signature = NULL;
    for (bool needs_more = true; !signature && needs_more && !chunk->is_last;) {
        read_more(reader, chunk);
        signature = find_signature((struct qs_span){chunk->data, chunk->size}, kinds, &needs_more);
    }
    return signature;
}

/* Hands on what has been read. */
static void start_unpacking(struct reader *reader, struct chunk *chunk, const struct signature *signature)
{
    const struct pipeline *pipeline = reader->pipeline;
    if (!qs_reserve(&reader->compressed, largest_chunk(pipeline)))
        fail_for_memory(pipeline);
    qs_append(&reader->compressed, (struct qs_span){chunk->data, chunk->size});
    reader->unread = qs_contents(&reader->compressed);
    reader->compression = signature;
    empty_chunk(pipeline, chunk);
    if (signature->kind == SIGNATURE_GZIP && can_inflate()) {
        reader->gzip = gzip_new();
        if (!reader->gzip)
            fail_for_memory(pipeline);
        return;
    }
    reader->unpacker = allocate(pipeline, sizeof *reader->unpacker);
    const int error = unpacker_start(reader->unpacker, signature->format);
    if (error) {
        refuse_signature(chunk, PROBLEM_NO_UNPACKER, signature);
        chunk->problem.error = error;
    }
}

/* PROBLEM_NONE if the input is to be read. UTF-16 is text, and so is never passed over in silence. */
static enum problem_kind judge_start(const struct reader *reader, const struct chunk *chunk,
                                     const struct signature *signature)
{
    const unsigned kind = signature ? signature->kind : 0;
    if (kind & (SIGNATURE_UTF16_MARK | SIGNATURE_UNMARKED_UTF16))
        return PROBLEM_UTF16;
    if (kind & SIGNATURE_UNPACKED)
        return PROBLEM_COMPRESSED;
    if (kind & (SIGNATURE_OTHER_COMPRESSION | SIGNATURE_TAR))
        return reader->listed->was_found ? PROBLEM_FOUND_BINARY
               : kind == SIGNATURE_TAR   ? PROBLEM_TAR
                                         : PROBLEM_COMPRESSED;
    return reader->listed->was_found && record_end(reader->pipeline) != '\0' &&
                   memchr(chunk->data, '\0', chunk->size)
               ? PROBLEM_FOUND_BINARY
               : PROBLEM_NONE;
}

static void read_first_chunk(struct reader *reader, struct chunk *chunk)
{
    open_input(reader, chunk);
    const struct signature *signature = read_signature(reader, chunk);
    if (signature && signature->kind & SIGNATURE_UNPACKED && !reader->pipeline->in_place) {
        start_unpacking(reader, chunk, signature);
        signature = read_signature(reader, chunk);
    }
    reader->is_seekable = S_ISREG(reader->status.st_mode) && !reader->compression;
    const enum problem_kind refusal = judge_start(reader, chunk, signature);
    if (refusal) {
        chunk->size = 0;
        refuse_signature(chunk, refusal, signature);
    } else if (signature) {
        chunk->byte_order_mark = signature->pattern;
        chunk->data += signature->pattern.size;
        chunk->size -= signature->pattern.size;
    }
}

void read_next_chunk(struct reader *reader, struct chunk *chunk)
{
    empty_chunk(reader->pipeline, chunk);
    if (!reader->is_started)
        read_first_chunk(reader, chunk);
    else if (reader->has_skipped && lseek(reader->descriptor, reader->offset, SEEK_SET) < 0)
        fail(chunk, PROBLEM_CANNOT_READ, errno);
    else
        read_more(reader, chunk);
    reader->is_started = true;
    reader->has_skipped = false;
    chunk->position = reader->offset;
}

/* The end of a file is always read in order, so that a file that has grown is read to its new end. */
off_t skip_chunk(struct reader *reader)
{
    off_t size = (off_t)reader->pipeline->block_size;
    if (!reader->is_seekable || is_stop_requested() || reader->status.st_size - reader->offset < size)
        return -1;
    reader->has_skipped = true;
    reader->offset += size;
    return reader->offset - size;
}

void read_chunk_at(const struct reader *reader, off_t offset, struct chunk *chunk)
{
    size_t full = reader->pipeline->block_size;
    empty_chunk(reader->pipeline, chunk);
    chunk->position = offset + (off_t)full;
    while (chunk->size < full && !chunk->problem.kind) {
        ssize_t size = pread(reader->descriptor, chunk->data + chunk->size, full - chunk->size,
                             offset + (off_t)chunk->size);
        if (size > 0)
            chunk->size += (size_t)size;
        else if (size == 0)
            fail(chunk, PROBLEM_SHRANK, 0);
        else if (errno != EINTR)
            fail(chunk, PROBLEM_CANNOT_READ, errno);
    }
}
