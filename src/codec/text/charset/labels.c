#include "codec/text/charset/labels.h"

#include "codec/base/ascii.h"

/* The Encoding Standard's encodings. Labels that differ only in - and _ are listed once. */
static const struct encoding {
    enum qs_charset_scheme scheme;
    const char *iconv_name;
    const struct qs_correction *corrections;
    const char *labels;
} encodings[] = {
    {QS_SCHEME_UTF8, NULL, NULL, "utf-8 unicode-1-1-utf-8 unicode20utf8 x-unicode20utf8"},
    /* Browsers do not read these, and send UTF-8 for them. iconv has the others of their kind. */
    {QS_SCHEME_UTF8, NULL, NULL, "replacement hz-gb-2312"},
    {QS_SCHEME_UTF16LE, NULL, NULL, "utf-16le csunicode iso-10646-ucs-2 ucs-2 unicode unicodefeff utf-16"},
    {QS_SCHEME_UTF16BE, NULL, NULL, "utf-16be unicodefffe"},
    {QS_SCHEME_SINGLE_BYTE, "WINDOWS-1250", NULL, "windows-1250 cp1250 x-cp1250"},
    {QS_SCHEME_SINGLE_BYTE, "WINDOWS-1251", NULL, "windows-1251 cp1251 x-cp1251"},
    {QS_SCHEME_SINGLE_BYTE, "WINDOWS-1252", NULL,
     "windows-1252 ansi_x3.4-1968 ascii cp1252 cp819 csisolatin1 ibm819 iso-8859-1 iso_8859-1:1987 "
     "iso-ir-100 l1 latin1 us-ascii x-cp1252"},
    {QS_SCHEME_SINGLE_BYTE, "WINDOWS-1253", NULL, "windows-1253 cp1253 x-cp1253"},
    {QS_SCHEME_SINGLE_BYTE, "WINDOWS-1254", NULL,
     "windows-1254 cp1254 csisolatin5 iso-8859-9 iso_8859-9:1989 iso-ir-148 l5 latin5 x-cp1254"},
    {QS_SCHEME_SINGLE_BYTE, "WINDOWS-1255", qs_windows_1255_corrections, "windows-1255 cp1255 x-cp1255"},
    {QS_SCHEME_SINGLE_BYTE, "WINDOWS-1256", NULL, "windows-1256 cp1256 x-cp1256"},
    {QS_SCHEME_SINGLE_BYTE, "WINDOWS-1257", NULL, "windows-1257 cp1257 x-cp1257"},
    {QS_SCHEME_SINGLE_BYTE, "WINDOWS-1258", NULL, "windows-1258 cp1258 x-cp1258"},
    {QS_SCHEME_SINGLE_BYTE, "ISO-8859-11", qs_windows_874_corrections,
     "windows-874 dos-874 iso-8859-11 tis-620"},
    {QS_SCHEME_SINGLE_BYTE, "ISO-8859-2", NULL,
     "iso-8859-2 csisolatin2 iso_8859-2:1987 iso-ir-101 l2 latin2"},
    {QS_SCHEME_SINGLE_BYTE, "ISO-8859-3", NULL,
     "iso-8859-3 csisolatin3 iso_8859-3:1988 iso-ir-109 l3 latin3"},
    {QS_SCHEME_SINGLE_BYTE, "ISO-8859-4", NULL,
     "iso-8859-4 csisolatin4 iso_8859-4:1988 iso-ir-110 l4 latin4"},
    {QS_SCHEME_SINGLE_BYTE, "ISO-8859-5", NULL,
     "iso-8859-5 csisolatincyrillic cyrillic iso_8859-5:1988 iso-ir-144"},
    {QS_SCHEME_SINGLE_BYTE, "ISO-8859-6", NULL,
     "iso-8859-6 arabic asmo-708 csiso88596e csiso88596i csisolatinarabic ecma-114 iso_8859-6:1987 "
     "iso-8859-6-e iso-8859-6-i iso-ir-127"},
    {QS_SCHEME_SINGLE_BYTE, "ISO-8859-7", NULL,
     "iso-8859-7 csisolatingreek ecma-118 elot_928 greek greek8 iso_8859-7:1987 iso-ir-126 sun_eu_greek"},
    {QS_SCHEME_SINGLE_BYTE, "ISO-8859-8", NULL,
     "iso-8859-8 csiso88598e csiso88598i csisolatinhebrew hebrew iso_8859-8:1988 iso-8859-8-e "
     "iso-8859-8-i iso-ir-138 logical visual"},
    {QS_SCHEME_SINGLE_BYTE, "ISO-8859-10", NULL, "iso-8859-10 csisolatin6 iso-ir-157 l6 latin6"},
    {QS_SCHEME_SINGLE_BYTE, "ISO-8859-13", NULL, "iso-8859-13"},
    {QS_SCHEME_SINGLE_BYTE, "ISO-8859-14", NULL, "iso-8859-14"},
    {QS_SCHEME_SINGLE_BYTE, "ISO-8859-15", NULL, "iso-8859-15 csisolatin9 l9"},
    {QS_SCHEME_SINGLE_BYTE, "ISO-8859-16", NULL, "iso-8859-16"},
    {QS_SCHEME_SINGLE_BYTE, "CP866", NULL, "ibm866 866 cp866 csibm866"},
    {QS_SCHEME_SINGLE_BYTE, "KOI8-R", NULL, "koi8-r cskoi8r koi koi8"},
    {QS_SCHEME_SINGLE_BYTE, "KOI8-U", qs_koi8_u_corrections, "koi8-u koi8-ru"},
    {QS_SCHEME_SINGLE_BYTE, "MACINTOSH", qs_macintosh_corrections, "macintosh csmacintosh mac x-mac-roman"},
    {QS_SCHEME_SINGLE_BYTE, "MACCYRILLIC", qs_mac_cyrillic_corrections, "x-mac-cyrillic x-mac-ukrainian"},
    {QS_SCHEME_SINGLE_BYTE, "ISO-8859-1", qs_user_defined_corrections, "x-user-defined"},
    {QS_SCHEME_GBK, "GB18030", qs_gb18030_corrections,
     "gbk chinese csgb2312 csiso58gb231280 gb2312 gb_2312-80 iso-ir-58 x-gbk"},
    {QS_SCHEME_GB18030, "GB18030", qs_gb18030_corrections, "gb18030"},
    {QS_SCHEME_BIG5, "BIG5-HKSCS", qs_big5_corrections, "big5 big5-hkscs cn-big5 csbig5 x-x-big5"},
    {QS_SCHEME_EUC_JP, "CP932", qs_shift_jis_corrections, "euc-jp cseucpkdfmtjapanese x-euc-jp"},
    {QS_SCHEME_ISO_2022_JP, "CP932", qs_shift_jis_corrections, "iso-2022-jp csiso2022jp"},
    {QS_SCHEME_SHIFT_JIS, "CP932", qs_shift_jis_corrections,
     "shift_jis csshiftjis ms932 ms_kanji sjis windows-31j x-sjis"},
    {QS_SCHEME_EUC_KR, "CP949", NULL,
     "euc-kr cseuckr csksc56011987 iso-ir-149 korean ksc5601 ks_c_5601-1987 ks_c_5601-1989 windows-949"},
};

/* Compares `name` with the first of `labels`, whatever its case and wherever - and _ stand. */
static bool is_first_label(const char *labels, const char *name)
{
    for (;; labels++, name++) {
        labels += strspn(labels, "-_");
        name += strspn(name, "-_");
        if (*labels == ' ' || *labels == '\0')
            return *name == '\0';
        if (*labels != qs_to_lower(*name))
            return false;
    }
}

static bool is_among(const char *labels, const char *name)
{
    while (!is_first_label(labels, name)) {
        labels = strchr(labels, ' ');
        if (!labels)
            return false;
        labels++;
    }
    return true;
}

struct qs_definition qs_definition_of(const char *name)
{
    for (size_t i = 0; i < sizeof encodings / sizeof *encodings; i++) {
        const struct encoding *encoding = &encodings[i];
        if (is_among(encoding->labels, name))
            return (struct qs_definition){encoding->scheme, encoding->iconv_name, encoding->corrections,
                                          true};
    }
    return (struct qs_definition){.scheme = QS_SCHEME_ICONV, .iconv_name = name};
}
