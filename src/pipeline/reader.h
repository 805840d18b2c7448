/* Reads one input in chunks, which end anywhere. It unpacks what is compressed, and refuses what it cannot
 * read. */
#ifndef QS_READER_H
#define QS_READER_H

#include "pipeline/file_list.h"
#include "pipeline/gzip.h"
#include "pipeline/signature.h"
#include "pipeline/unpacker.h"

#include <sys/stat.h>

/* The room before a chunk, for the start of its first line. */
enum { CHUNK_HEADROOM = 16 << 10 };

struct chunk {
    struct qs_buffer storage;
    char *data; /* padded */
    size_t size;
    struct qs_span byte_order_mark;
    off_t position; /* how far the file had been read after it */
    bool is_last;
    struct problem problem; /* the input is unreadable after this chunk */
};

struct reader {
    const struct pipeline *pipeline;
    const struct listed_file *listed;
    const char *file; /* NULL for stdin */
    int descriptor;   /* -1 unless it is open */
    struct stat status;
    bool is_started;

    /* In a plain regular file, `offset` is where the next chunk starts. */
    bool is_seekable;
    bool has_skipped;
    off_t offset;
    size_t piped; /* bytes from a pipe, counted until it is widened */

    /* For compressed input, with one of the two that unpack it. */
    const struct signature *compression;
    struct gzip *gzip;
    struct unpacker *unpacker;
    struct qs_buffer compressed;
    struct qs_span unread; /* of that */
};

/* The input is opened by the first read. */
void reader_init(struct reader *reader, const struct pipeline *pipeline, const struct listed_file *listed);
void reader_close(struct reader *reader);

/* Reads the next chunk. From a pipe, that is whatever has come. One thread at a time. */
void read_next_chunk(struct reader *reader, struct chunk *chunk);

/* Makes `chunk` the last, because what comes after it has this signature, which may be NULL. */
void refuse_signature(struct chunk *chunk, enum problem_kind kind, const struct signature *signature);

/* Passes over the next chunk, if any thread can read that later with read_chunk_at. Returns its offset, or
 * else -1. */
off_t skip_chunk(struct reader *reader);
void read_chunk_at(const struct reader *reader, off_t offset, struct chunk *chunk);

#endif
