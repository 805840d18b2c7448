/* Prepares decoded bytes for output: converts their charset, handles those that are not text, and
 * escapes them for JSON. Most fields need none of it, and never come here. */
#ifndef QS_REPAIR_H
#define QS_REPAIR_H

#include "codec/base/status.h"
#include "codec/simd/kernels.h"
#include "codec/text/charset.h"

struct qs_repair_rules {
    const struct qs_charset *charset; /* to UTF-8, or NULL */
    enum qs_invalid invalid;
    bool json;
    bool terminal; /* JSON escapes DEL, C1 and bidirectional controls too */
};

struct qs_repairer {
    const struct qs_kernels *kernels;
    struct qs_repair_rules rules;
    struct qs_set escapes;  /* bytes at which JSON may need an escape */
    struct qs_set suspects; /* UTF-8 with none of these needs no repair */
    struct qs_converter converter;
    struct qs_buffer repaired;
};

void qs_repairer_init(struct qs_repairer *repairer, const struct qs_kernels *kernels,
                      struct qs_repair_rules rules);
void qs_repairer_free(struct qs_repairer *repairer);

/* False if the rules leave every text as it is. */
static inline bool qs_repairs_anything(struct qs_repair_rules rules)
{
    return rules.charset || rules.invalid != QS_INVALID_KEEP || rules.json;
}

static inline bool qs_needs_repair(const struct qs_repairer *repairer, struct qs_span text)
{
    return qs_repairs_anything(repairer->rules) &&
           repairer->kernels->skip_plain(text, &repairer->suspects) < text.size;
}

/* Decoding took `shrinkage` bytes off `given`: two for each escape, so any more % than that are stray. */
static inline bool qs_refuses_stray_percent(const struct qs_repairer *repairer, struct qs_span given,
                                            size_t shrinkage)
{
    return repairer->rules.invalid == QS_INVALID_ERROR &&
           2 * repairer->kernels->count(given, '%') != shrinkage;
}

/* Replaces the padded `*text` with its repaired form, which is good until the next call. */
enum qs_status qs_repair(struct qs_repairer *repairer, struct qs_span *text);

#endif
