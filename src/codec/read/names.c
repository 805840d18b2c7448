#include "codec/read/names.h"

#include "codec/base/ascii.h"

/* The rows are in the order of their roles. */
/* clang-format off */
const struct qs_listed_name qs_names[] = {
    {"", QS_NO_ROLE},
    {"request", QS_ROLE_REQUEST}, {"requestline", QS_ROLE_REQUEST}, {"httprequestline", QS_ROLE_REQUEST},
    {"requesturi", QS_ROLE_TARGET}, {"requesturl", QS_ROLE_TARGET},
    {"originalrequesturiwithargs", QS_ROLE_TARGET}, {"clientrequesturi", QS_ROLE_TARGET},
    {"urloriginal", QS_ROLE_TARGET}, {"urlfull", QS_ROLE_TARGET}, {"httptarget", QS_ROLE_TARGET},
    {"httpurl", QS_ROLE_TARGET}, {"url", QS_ROLE_TARGET}, {"fullurl", QS_ROLE_TARGET},
    {"originalurl", QS_ROLE_TARGET}, {"requrl", QS_ROLE_TARGET}, {"csuri", QS_ROLE_TARGET},
    {"uri", QS_ROLE_PATH}, {"path", QS_ROLE_PATH}, {"rawpath", QS_ROLE_PATH}, {"requestpath", QS_ROLE_PATH},
    {"uripath", QS_ROLE_PATH}, {"urlpath", QS_ROLE_PATH}, {"csuristem", QS_ROLE_PATH},
    {"clientrequestpath", QS_ROLE_PATH}, {"resourcepath", QS_ROLE_PATH},
    {"referer", QS_ROLE_REFERER}, {"referrer", QS_ROLE_REFERER}, {"httpreferer", QS_ROLE_REFERER},
    {"httpreferrer", QS_ROLE_REFERER}, {"csreferer", QS_ROLE_REFERER}, {"csreferrer", QS_ROLE_REFERER},
    {"clientrequestreferer", QS_ROLE_REFERER}, {"requestreferer", QS_ROLE_REFERER},
    {"link", QS_ROLE_LINK}, {"location", QS_ROLE_LINK}, {"redirecturl", QS_ROLE_LINK},
    {"redirecturi", QS_ROLE_LINK}, {"endpoint", QS_ROLE_LINK}, {"permalink", QS_ROLE_LINK},
    {"href", QS_ROLE_HREF}, {"src", QS_ROLE_HREF}, {"action", QS_ROLE_HREF},
    {"args", QS_ROLE_QUERY}, {"csuriquery", QS_ROLE_QUERY}, {"rawquerystring", QS_ROLE_QUERY},
    {"querystring", QS_ROLE_QUERY}, {"requestquery", QS_ROLE_QUERY}, {"clientrequestquery", QS_ROLE_QUERY},
    {"rawquery", QS_ROLE_QUERY}, {"uriquery", QS_ROLE_QUERY}, {"urlquery", QS_ROLE_QUERY},
    {"query", QS_ROLE_QUERY},
    {"method", QS_ROLE_METHOD}, {"requestmethod", QS_ROLE_METHOD}, {"httpmethod", QS_ROLE_METHOD},
    {"csmethod", QS_ROLE_METHOD}, {"clientrequestmethod", QS_ROLE_METHOD}, {"verb", QS_ROLE_METHOD},
    {"status", QS_ROLE_STATUS}, {"statuscode", QS_ROLE_STATUS}, {"scstatus", QS_ROLE_STATUS},
    {"httpstatus", QS_ROLE_STATUS}, {"httpstatuscode", QS_ROLE_STATUS}, {"responsestatus", QS_ROLE_STATUS},
    {"responsecode", QS_ROLE_STATUS}, {"responsecodesent", QS_ROLE_STATUS},
    {"edgeresponsestatus", QS_ROLE_STATUS}, {"downstreamstatus", QS_ROLE_STATUS},
    {"elbstatuscode", QS_ROLE_STATUS},
    {"remoteip", QS_ROLE_CLIENT}, {"remoteaddr", QS_ROLE_CLIENT}, {"remoteaddress", QS_ROLE_CLIENT},
    {"cip", QS_ROLE_CLIENT}, {"sourceip", QS_ROLE_CLIENT}, {"sourceaddress", QS_ROLE_CLIENT},
    {"peeraddress", QS_ROLE_CLIENT}, {"downstreamremoteaddress", QS_ROLE_CLIENT},
    {"clientip", QS_ROLE_CLIENT}, {"clientaddress", QS_ROLE_CLIENT}, {"clientaddr", QS_ROLE_CLIENT},
    {"clienthost", QS_ROLE_CLIENT}, {"httpclientip", QS_ROLE_CLIENT}, {"remotehost", QS_ROLE_CLIENT},
    {"client", QS_ROLE_CLIENT},
    {"fwd", QS_ROLE_FORWARDED}, {"xforwardedfor", QS_ROLE_FORWARDED},
    {"httpxforwardedfor", QS_ROLE_FORWARDED}, {"forwardedfor", QS_ROLE_FORWARDED},
    {"xrealip", QS_ROLE_FORWARDED},
    {"starteddatetime", QS_ROLE_TIME}, {"timestamp", QS_ROLE_TIME}, {"timeiso8601", QS_ROLE_TIME},
    {"timelocal", QS_ROLE_TIME}, {"edgestarttimestamp", QS_ROLE_TIME}, {"requesttimeepoch", QS_ROLE_TIME},
    {"startutc", QS_ROLE_TIME}, {"starttime", QS_ROLE_TIME}, {"time", QS_ROLE_TIME}, {"ts", QS_ROLE_TIME},
    {"datetime", QS_ROLE_TIME}, {"requesttime", QS_ROLE_TIME}, {"timeunixnano", QS_ROLE_TIME},
    {"realtimetimestamp", QS_ROLE_TIME},
    {"date", QS_ROLE_DATE},
    {"xhostheader", QS_ROLE_HOST}, {"host", QS_ROLE_HOST}, {"httphost", QS_ROLE_HOST},
    {"cshost", QS_ROLE_HOST}, {"requesthost", QS_ROLE_HOST}, {"clientrequesthost", QS_ROLE_HOST},
    {"originalhost", QS_ROLE_HOST}, {"authority", QS_ROLE_HOST}, {"urldomain", QS_ROLE_HOST},
    {"domainname", QS_ROLE_HOST},
    {"log", QS_ROLE_MESSAGE}, {"message", QS_ROLE_MESSAGE}, {"textpayload", QS_ROLE_MESSAGE},
    {"msg", QS_ROLE_MESSAGE},
    {"xedgelocation", QS_ROLE_CLOUDFRONT}, {"xedgeresulttype", QS_ROLE_CLOUDFRONT},
    {"xedgerequestid", QS_ROLE_CLOUDFRONT}, {"xedgeresponseresulttype", QS_ROLE_CLOUDFRONT},
    {"xedgedetailedresulttype", QS_ROLE_CLOUDFRONT},
    {"headers", QS_ROLE_HEADERS}, {"header", QS_ROLE_HEADERS}, {"requestheaders", QS_ROLE_HEADERS},
    {"attributes", QS_ROLE_ATTRIBUTES},
    {"response", QS_ROLE_RESPONSE}, {"res", QS_ROLE_RESPONSE}, {"resp", QS_ROLE_RESPONSE},
    {"respheaders", QS_ROLE_RESPONSE}, {"responseheaders", QS_ROLE_RESPONSE}, {"upstream", QS_ROLE_RESPONSE},
    {"err", QS_ROLE_RESPONSE}, {"error", QS_ROLE_RESPONSE}, {"initiator", QS_ROLE_RESPONSE},
    {"file", QS_ROLE_RESPONSE},
    {"params", QS_ROLE_PARAMETERS},
    {"name", QS_ROLE_NAME}, {"key", QS_ROLE_NAME}, {"paramname", QS_ROLE_NAME}, {"parameterkey", QS_ROLE_NAME},
    {"value", QS_ROLE_VALUE}, {"values", QS_ROLE_VALUE}, {"parametervalue", QS_ROLE_VALUE},
    {"ip", QS_ROLE_PARTIAL}, {"address", QS_ROLE_PARTIAL}, {"original", QS_ROLE_PARTIAL},
    {"full", QS_ROLE_PARTIAL}, {"code", QS_ROLE_PARTIAL}, {"domain", QS_ROLE_PARTIAL},
};
/* clang-format on */

enum { ROWS = sizeof qs_names / sizeof *qs_names, LONGEST = sizeof qs_names->name - 1 };

/* The row of the two names joined, if its role is not before `lowest`. */
static qs_name_row look_up(struct qs_span first, struct qs_span second, enum qs_role lowest)
{
    char plain[LONGEST + 1] = {0};
    size_t size = 0;
    for (size_t i = 0; i < first.size + second.size; i++) {
        const char byte = (char)(i < first.size ? first.data[i] : second.data[i - first.size]);
        if (!qs_is_alphanumeric(byte))
            continue;
        if (size == LONGEST)
            return 0;
        plain[size++] = qs_to_lower(byte);
    }
    for (size_t row = ROWS - 1; qs_names[row].role >= lowest; row--)
        if (qs_load_word(plain) == qs_load_word(qs_names[row].name) && strcmp(plain, qs_names[row].name) == 0)
            return (qs_name_row)row;
    return 0;
}

static struct qs_span last_part(struct qs_span name)
{
    const char *dot = memrchr(name.data, '.', name.size);
    return dot ? qs_rest(name, dot + 1) : name;
}

qs_name_row qs_look_up_member(struct qs_span container, struct qs_span name)
{
    return look_up(last_part(container), name, QS_ROLE_REQUEST);
}

qs_name_row qs_look_up_role(struct qs_span name, enum qs_role lowest)
{
    const struct qs_span last = last_part(name);
    const qs_name_row joined =
        last.size < name.size ? look_up(last_part(qs_between(name.data, last.data - 1)), last, lowest) : 0;
    return joined ? joined : look_up(qs_first(last, 0), last, lowest);
}

qs_name_row qs_look_up_name(void *unused, struct qs_span name)
{
    (void)unused;
    return qs_look_up_role(name, QS_ROLE_REQUEST);
}
