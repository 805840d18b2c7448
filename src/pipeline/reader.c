#include "pipeline/reader.h"

#include "pipeline/signature.h"
#include "pipeline/source_code.h"
#include "pipeline/worker.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

enum { WIDE_PIPE = 256 << 10, LONG_INPUT = 1 << 20, CACHE_LINE = 64 };

void reader_init(struct reader *reader, const struct pipeline *pipeline, const char *file)
{
    *reader = (struct reader){.pipeline = pipeline, .file = file, .descriptor = -1};
}

void reader_close(struct reader *reader)
{
    if (reader->file && reader->descriptor >= 0)
        (void)close(reader->descriptor);
    reader->descriptor = -1;
    free(reader->gzip);
    reader->gzip = NULL;
    qs_buffer_free(&reader->compressed);
}

static void fail(struct chunk *chunk, enum problem_kind kind, int error)
{
    chunk->problem = (struct problem){.kind = kind, .error = error};
    chunk->is_last = true;
}

/* On some CPUs the kernel copies five times as slowly to the address that malloc gives, so it is aligned. */
static void empty_chunk(const struct pipeline *pipeline, struct chunk *chunk)
{
    struct qs_buffer storage = chunk->storage;
    if (!qs_reserve(&storage, CHUNK_HEADROOM + CACHE_LINE + LONGEST_SIGNATURE + pipeline->block_size))
        fail_for_memory(pipeline);
    char *data = storage.data + CHUNK_HEADROOM + -(uintptr_t)storage.data % CACHE_LINE;
    *chunk = (struct chunk){storage, data, .byte_order_mark = QS_LITERAL("")};
}

static bool wait_for_input(const struct reader *reader, int milliseconds)
{
    return poll(&(struct pollfd){.fd = reader->descriptor, .events = POLLIN}, 1, milliseconds) > 0;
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
    ssize_t size;
    while ((size = read(reader->descriptor, at, room)) < 0) {
        if (errno == EAGAIN) {
            wait_for_input(reader, -1);
        } else if (errno != EINTR) {
            fail(chunk, PROBLEM_CANNOT_READ, errno);
            return 0;
        }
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

static void read_gzip(struct reader *reader, struct chunk *chunk)
{
    size_t block_size = reader->pipeline->block_size;
    char *start = chunk->data + chunk->size;
    for (char *at = start; !chunk->is_last;) {
        enum gzip_status status = gzip_inflate(reader->gzip, &reader->uninflated, &at, start + block_size);
        chunk->size = (size_t)(at - chunk->data);
        if (status == GZIP_DAMAGED)
            fail(chunk, PROBLEM_GZIP_DAMAGED, 0);
        if (status == GZIP_DAMAGED || status == GZIP_OUTPUT_FULL ||
            (at > start && !wait_for_input(reader, 0)))
            return;
        char *room = reader->compressed.data;
        reader->uninflated = (struct qs_span){room, read_some(reader, room, block_size, chunk)};
        if (chunk->is_last && !chunk->problem.kind && status != GZIP_MAY_END)
            fail(chunk, PROBLEM_GZIP_CUT_SHORT, 0);
    }
}

/* Appends at most a block. */
static void read_more(struct reader *reader, struct chunk *chunk)
{
    if (reader->gzip)
        read_gzip(reader, chunk);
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
    /* Without O_NONBLOCK, a FIFO would wait for a writer before it could be refused. */
    reader->descriptor =
        reader->file ? open(reader->file, O_RDONLY | O_NOCTTY | (in_place ? O_NONBLOCK : 0)) : STDIN_FILENO;
    if (reader->descriptor < 0 || fstat(reader->descriptor, &reader->status) != 0)
        fail(chunk, PROBLEM_CANNOT_READ, errno);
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
        kinds &= SIGNATURE_GZIP | SIGNATURE_OTHER_COMPRESSION;
    if (pipeline->command->takes_binary_stdin && !reader->file)
        kinds &= SIGNATURE_UTF8_MARK | SIGNATURE_UTF16_MARK;

    const struct signature *signature = NULL;
    for (bool needs_more = true; !signature && needs_more && !chunk->is_last;) {
        read_more(reader, chunk);
        signature = find_signature((struct qs_span){chunk->data, chunk->size}, kinds, &needs_more);
    }
    return signature;
}

/* Hands what has been read to the inflater. */
static void start_gzip(struct reader *reader, struct chunk *chunk)
{
    reader->gzip = gzip_new();
    if (!reader->gzip || !qs_reserve(&reader->compressed, LONGEST_SIGNATURE + reader->pipeline->block_size))
        fail_for_memory(reader->pipeline);
    qs_append(&reader->compressed, (struct qs_span){chunk->data, chunk->size});
    reader->uninflated = qs_contents(&reader->compressed);
    empty_chunk(reader->pipeline, chunk);
}

static void read_first_chunk(struct reader *reader, struct chunk *chunk)
{
    open_input(reader, chunk);
    const struct signature *signature = read_signature(reader, chunk);
    if (CAN_INFLATE && signature && signature->kind == SIGNATURE_GZIP && !reader->pipeline->in_place) {
        start_gzip(reader, chunk);
        signature = read_signature(reader, chunk);
    }
    reader->is_seekable = S_ISREG(reader->status.st_mode) && !reader->gzip;
    if (signature && signature->kind == SIGNATURE_UTF8_MARK) {
        chunk->byte_order_mark = signature->pattern;
        chunk->data += signature->pattern.size;
        chunk->size -= signature->pattern.size;
    } else if (signature) {
        chunk->problem = (struct problem){signature->unpacker ? PROBLEM_COMPRESSED : PROBLEM_UTF16,
                                          .format = signature->format, .unpacker = signature->unpacker};
        chunk->size = 0;
        chunk->is_last = true;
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
}

/* The end of a file is always read in order, so that a file that has grown is read to its new end. */
off_t skip_chunk(struct reader *reader)
{
    off_t size = (off_t)reader->pipeline->block_size;
    if (!reader->is_seekable || reader->status.st_size - reader->offset < size)
        return -1;
    reader->has_skipped = true;
    reader->offset += size;
    return reader->offset - size;
}

void read_chunk_at(const struct reader *reader, off_t offset, struct chunk *chunk)
{
    size_t full = reader->pipeline->block_size;
    empty_chunk(reader->pipeline, chunk);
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
