#include "codec/edit/query_writer.h"

void qs_start_query(struct qs_query_writer *writer, const struct qs_edit_site *site,
                    enum qs_placement placement, struct qs_buffer *out)
{
    const struct qs_match *match = site->match;
    const char *opener = match->query.data - match->opener_size;
    writer->placement = placement;
    writer->match = match;
    writer->out = out;
    writer->view = site->query_view;
    writer->query = site->splitter->queries[site->number];
    writer->old = qs_raw_part(match->view, qs_between(opener, qs_end(match->query)));
    writer->opener = match->opener_size > 0 ? qs_raw_part(match->view, qs_between(opener, match->query.data))
                                            : (struct qs_span){&match->opener, match->opener != 0};
    if (match->carrier == QS_COLUMN && writer->old.size == 0 && writer->old.data[0] == '-')
        writer->old.size = 1;
    writer->first_sep = SIZE_MAX;
    writer->count = 0;
    writer->has_new_text = false;
}

/* For a pair that had none before it: as the query spells its first one, or else as its format does. */
static void write_new_sep(struct qs_query_writer *writer)
{
    const struct qs_span sep = writer->syntax->sep;
    if (writer->first_sep == SIZE_MAX)
        writer->first_sep = writer->match->view ? qs_find(writer->query, sep) : writer->query.size;
    if (writer->first_sep < writer->query.size)
        qs_append(writer->out,
                  qs_raw_part(writer->view, qs_first(qs_skip(writer->query, writer->first_sep), sep.size)));
    else
        qs_append_in_view(writer->out, writer->match->view, sep);
}

static void write_new(struct qs_query_writer *writer, struct qs_span text)
{
    writer->has_new_text = true;
    if (writer->match->view)
        qs_append_in_view(writer->out, writer->match->view, text);
    else
        qs_append_padded(writer->out, text);
}

/* With && for a sep, a=& may be the last pair, but a=&&&b would read back as other pairs. */
static bool last_runs_into_sep(const struct qs_query_writer *writer)
{
    struct qs_span pair_and_sep = qs_skip(qs_contents(writer->out), writer->last_start);
    struct qs_span sep = writer->syntax->sep;
    return !writer->match->view && !writer->out->failed &&
           qs_find(pair_and_sep, sep) != pair_and_sep.size - sep.size;
}

/* Writes the opener before the first entry, and a separator before each other. */
static void write_lead(struct qs_query_writer *writer, const struct qs_entry *entry)
{
    const size_t sep_size = writer->syntax->sep.size;
    struct qs_span lead = writer->opener;
    if (writer->count++ > 0) {
        if (entry->is_new || entry->text.data == writer->query.data) {
            write_new_sep(writer);
            return;
        }
        lead = qs_raw_part(writer->view, (struct qs_span){entry->text.data - sep_size, sep_size});
    }
    if (lead.size == 1)
        qs_append_byte(writer->out, lead.data[0]);
    else
        qs_append(writer->out, lead);
}

enum qs_status qs_write_entry(struct qs_query_writer *writer, const struct qs_entry *entry,
                              struct qs_patches *patches)
{
    write_lead(writer, entry);
    if (QS_RARELY(writer->syntax->sep.size > 1) && writer->count > 1 && last_runs_into_sep(writer))
        return QS_PAIR_RUNS_INTO_SEP;
    writer->last_start = writer->out->size;

    struct qs_span text = entry->text;
    if (entry->new_key) {
        write_new(writer, entry->new_key->encoded[writer->placement]);
        text = qs_skip(text, qs_find(text, writer->syntax->eq));
    }
    if (QS_RARELY(entry->new_value)) {
        qs_append(writer->out, qs_raw_part(writer->view, qs_first(text, qs_find(text, writer->syntax->eq))));
        text = entry->new_value->encoded[writer->placement];
    }
    if (entry->is_new || entry->new_value)
        write_new(writer, text);
    else if (patches)
        qs_splice(patches, qs_raw_part(writer->view, text), writer->out);
    else
        qs_append_padded(writer->out, qs_raw_part(writer->view, text));
    return QS_OK;
}

struct qs_span qs_end_query(struct qs_query_writer *writer)
{
    if (writer->count == 0 && writer->match->carrier == QS_COLUMN && writer->match->opener_size == 0)
        qs_append_byte(writer->out, '-');
    /* An empty link would keep the query of the page that it is on. */
    if (writer->count == 0 && writer->match->carrier == QS_TEXT && *writer->match->start == '?' &&
        writer->match->view && writer->match->view->scheme == QS_ENTITIES &&
        writer->match->start + 1 == writer->match->query.data)
        qs_append(writer->out, writer->opener);
    return writer->old;
}
