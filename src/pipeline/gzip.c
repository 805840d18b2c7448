#include "pipeline/gzip.h"

#include <dlfcn.h>
#include <isa-l/igzip_lib.h>
#include <pthread.h>
#include <stdlib.h>

enum gzip_part { BETWEEN_MEMBERS, IN_HEADER, IN_BODY };

struct gzip {
    enum gzip_part part;
    struct isal_gzip_header header;
    struct inflate_state state;
};

#ifdef __APPLE__
#define ISAL_LIBRARY "libisal.2.dylib"
#else
#define ISAL_LIBRARY "libisal.so.2"
#endif

/* To link the library would make every call of qs start more slowly. */
static struct {
    __typeof__(isal_inflate_init) *inflate_init;
    __typeof__(isal_inflate_reset) *inflate_reset;
    __typeof__(isal_gzip_header_init) *gzip_header_init;
    __typeof__(isal_read_gzip_header) *read_gzip_header;
    __typeof__(isal_inflate) *inflate;
    bool is_loaded;
} isal;

/* ISO C has no cast from an object pointer to a function pointer. */
static bool find_function(void *library, const char *name, void *function)
{
    void *address = dlsym(library, name);
    memcpy(function, &address, sizeof address);
    return address;
}

static void load_isal(void)
{
    void *library = dlopen(ISAL_LIBRARY, RTLD_NOW);
#define FIND(name) find_function(library, "isal_" #name, (void *)&isal.name)
    isal.is_loaded = library && FIND(inflate_init) && FIND(inflate_reset) && FIND(gzip_header_init) &&
                     FIND(read_gzip_header) && FIND(inflate);
}

bool can_inflate(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_isal);
    return isal.is_loaded;
}

struct gzip *gzip_new(void)
{
    struct gzip *gzip = calloc(1, sizeof *gzip);
    if (gzip)
        isal.inflate_init(&gzip->state);
    return gzip;
}

/* Enters the body of the next member, or else returns false and says why. isal_inflate can read a header
 * too, but not one that comes in several pieces. */
static bool read_header(struct gzip *gzip, enum gzip_status *why)
{
    struct inflate_state *state = &gzip->state;
    if (gzip->part == BETWEEN_MEMBERS) {
        /* Tapes and some archivers pad a stream with zeros. */
        for (; state->avail_in > 0 && *state->next_in == 0; state->avail_in--)
            state->next_in++;
        if (state->avail_in == 0 || *state->next_in != 0x1F) {
            *why = state->avail_in == 0 ? GZIP_MAY_END : GZIP_DAMAGED;
            return false;
        }
        isal.inflate_reset(state);
        isal.gzip_header_init(&gzip->header);
        gzip->part = IN_HEADER;
    }
    int status = isal.read_gzip_header(state, &gzip->header);
    if (status != ISAL_DECOMP_OK) {
        *why = status == ISAL_END_INPUT ? GZIP_NEEDS_INPUT : GZIP_DAMAGED;
        return false;
    }
    state->crc_flag = ISAL_GZIP_NO_HDR_VER;
    gzip->part = IN_BODY;
    return true;
}

static enum gzip_status inflate_members(struct gzip *gzip)
{
    struct inflate_state *state = &gzip->state;
    for (;;) {
        enum gzip_status why;
        if (gzip->part != IN_BODY && !read_header(gzip, &why))
            return why;
        if (isal.inflate(state) != ISAL_DECOMP_OK)
            return GZIP_DAMAGED;
        if (state->block_state == ISAL_BLOCK_FINISH)
            gzip->part = BETWEEN_MEMBERS;
        else if (state->avail_out == 0)
            return GZIP_OUTPUT_FULL;
        else if (state->avail_in == 0)
            return GZIP_NEEDS_INPUT;
    }
}

enum gzip_status gzip_inflate(struct gzip *gzip, struct qs_span *input, char **at, const char *end)
{
    struct inflate_state *state = &gzip->state;
    state->next_in = (uint8_t *)input->data;
    state->avail_in = (uint32_t)input->size;
    state->next_out = (uint8_t *)*at;
    state->avail_out = (uint32_t)(end - *at);
    enum gzip_status status = inflate_members(gzip);
    *input = qs_skip(*input, input->size - state->avail_in);
    *at = (char *)state->next_out;
    return status;
}
