#include "codec/format/path.h"

void qs_path_reader_init(struct qs_path_reader *reader, const struct qs_kernels *kernels, bool dots)
{
    *reader = (struct qs_path_reader){.kernels = kernels, .dots = dots};
    qs_set_add_each(&reader->brackets, "[]");
    qs_set_add_each(&reader->openers, dots ? "[." : "[");
}

static size_t find_from(const struct qs_path_reader *reader, struct qs_span key, size_t from,
                        const struct qs_set *set)
{
    return from + reader->kernels->find(qs_skip(key, from), set);
}

bool qs_read_path(const struct qs_path_reader *reader, const char *text, struct qs_field key, size_t known,
                  struct qs_path *path)
{
    const struct qs_span bytes = qs_field_in(text, key);
    size_t at = known > 0 ? known : find_from(reader, bytes, 0, &reader->openers);
    if (at == 0 || at == bytes.size)
        return false;
    path->names[0] = (struct qs_field){key.offset, (uint32_t)at};
    path->count = known == 0;
    while (at < bytes.size) {
        if (!qs_set_has(&reader->openers, bytes.data[at]))
            return false;
        const bool is_dotted = bytes.data[at++] == '.';
        const size_t end = find_from(reader, bytes, at, is_dotted ? &reader->openers : &reader->brackets);
        if (is_dotted ? end == at : end == bytes.size || bytes.data[end] != ']')
            return false;
        path->names[qs_min(path->count++, QS_MAX_DEPTH)] =
            (struct qs_field){key.offset + (uint32_t)at, (uint32_t)(end - at)};
        at = end + !is_dotted;
    }
    return true;
}

bool qs_key_appends(const struct qs_path_reader *reader, struct qs_span key)
{
    struct qs_path path;
    return qs_holds(key, QS_LITERAL("[]")) &&
           qs_read_path(reader, key.data, (struct qs_field){0, (uint32_t)key.size}, 0, &path);
}
