/* Makes decoded bytes fit for where they are going: converts them, deals with those that are not
 * text, and escapes them for JSON. Most fields need none of it, and never come here. */
#ifndef QS_MEND_H
#define QS_MEND_H

#include "codec/charset.h"
#include "codec/simd/kernels.h"
#include "codec/status.h"

enum qs_invalid { QS_INVALID_KEEP, QS_INVALID_REPLACE, QS_INVALID_ERROR };

struct qs_mending {
    const struct qs_charset *charset; /* to UTF-8, or NULL */
    enum qs_invalid invalid;
    bool json;
    bool terminal; /* JSON escapes DEL and the C1 controls too */
};

struct qs_mender {
    const struct qs_kernels *kernels;
    struct qs_mending rules;
    struct qs_set escapes;  /* bytes at which JSON may need an escape */
    struct qs_set suspects; /* UTF-8 with none of these needs no mending */
    struct qs_buffer converted;
    struct qs_buffer mended;
};

void qs_mender_init(struct qs_mender *mender, const struct qs_kernels *kernels, struct qs_mending rules);
void qs_mender_free(struct qs_mender *mender);

/* False if the rules leave every text as it is. */
static inline bool qs_mends_anything(struct qs_mending rules)
{
    return rules.charset || rules.invalid != QS_INVALID_KEEP || rules.json;
}

static inline bool qs_needs_mending(const struct qs_mender *mender, struct qs_span text)
{
    return qs_mends_anything(mender->rules) &&
           mender->kernels->skip_plain(text, &mender->suspects) < text.size;
}

/* Decoding took `shrinkage` bytes off `given`: two for each escape, so any more % than that are stray. */
static inline bool qs_refuses_stray_percent(const struct qs_mender *mender, struct qs_span given,
                                            size_t shrinkage)
{
    return mender->rules.invalid == QS_INVALID_ERROR && 2 * mender->kernels->count(given, '%') != shrinkage;
}

/* Replaces the padded `*text` with its mended form, which is good until the next call. */
enum qs_status qs_mend(struct qs_mender *mender, struct qs_span *text);

#endif
