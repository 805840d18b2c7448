/* Percent coding, UTF-8, charsets and the quoted form. */
#include "unit/examples.h"

const struct example coding_examples[] = {
    /* The bytes on each side of the digits and the letters, and the ends of the range. */
    GIVES("escape --whole", "/09:@AZ[`az{\0\x7F\x80\xFF", "%2F09%3A%40AZ%5B%60az%7B%00%7F%80%FF"),
    GIVES("escape", "-_.~!*'() +%", "-_.~!*'()%20%2B%25\n"),
    GIVES("escape --rfc3986", "-_.~!*'() ", "-_.~%21%2A%27%28%29%20\n"),
    GIVES("escape --form", "-_.~!*'() +", "-_.%7E%21*%27%28%29+%2B\n"),
    GIVES("escape --plus --safe ' /'", "a /b", "a /b\n"),
    GIVES("escape", "\r\r\n\n\r", "%0D\n\n%0D\n"),
    GIVES("escape -0", "\xEF\xBB\xBF\r\n\0", "%EF%BB%BF%0D%0A\0"),

    GIVES("unescape", "%2f%2F%2541+", "//%41+\n"),
    GIVES("unescape", "%/0%:0%@0%G0%`0%g0%0g%\xB0\xB0%\x10\x10", "%/0%:0%@0%G0%`0%g0%0g%\xB0\xB0%\x10\x10\n"),
    GIVES("unescape", "%%41%4%41%4\n1%\n41", "%A%4A%4\n1%\n41\n"),
    GIVES("unescape --plus", "+%2B", " +\n"),
    GIVES("unescape --whole", "%00%FF\r\n", "\0\xFF\r\n"),
    REFUSES("unescape --invalid error", "%25&%41\n%4&1\nb", "%&A\nb\n", "line 2: a %"),
    REFUSES("unescape -0", "a%00\0b", "b\0", "holds a NUL"),

    /* The first and last character of each length, then what lies just outside them. */
    GIVES("unescape --invalid error", "%C2%80%DF%BF%E0%A0%80%EF%BF%BF",
          "\xC2\x80\xDF\xBF\xE0\xA0\x80\xEF\xBF\xBF\n"),
    GIVES("unescape --invalid error", "%F0%90%80%80%F4%8F%BF%BF", "\xF0\x90\x80\x80\xF4\x8F\xBF\xBF\n"),
    GIVES("unescape --invalid replace", "%C1%BF %E0%9F%BF %ED%A0%80",
          "\uFFFD\uFFFD \uFFFD\uFFFD\uFFFD \uFFFD\uFFFD\uFFFD\n"),
    GIVES("unescape --invalid replace", "%F0%8F %F4%90 %F5", "\uFFFD\uFFFD \uFFFD\uFFFD \uFFFD\n"),
    GIVES("unescape --invalid replace", "%F0%9F%98x%E2%82", "\uFFFDx\uFFFD\n"),
    REFUSES("unescape --invalid error", "%C3\n%A9\nok", "ok\n", "line 2: the decoded text is not UTF-8"),

    /* A name means what it does in the Encoding Standard. */
    GIVES("unescape --charset Latin_1", "it%92s%80%81", "it’s€\xC2\x81\n"),
    GIVES("escape --charset ascii", "€é", "%80%E9\n"),
    GIVES("unescape --charset tis-620", "%80%A1%DB", "€ก%DB\n"),
    GIVES("unescape --charset koi8-u", "%AE", "ў\n"),
    GIVES("unescape --charset x-user-defined", "a%80%FF", "a\uF780\uF7FF\n"),
    GIVES("unescape --charset x-sjis", "%7E%5C%87%40%95%5C%B1", "~\\①表ｱ\n"),
    GIVES("unescape --charset euc-jp", "%AD%A1%A1%C1%8E%B1%8F%B0%A1", "①～ｱ丂\n"),
    GIVES("unescape --charset euc-kr", "%8C%63", "똠\n"),
    GIVES("unescape --charset gb2312", "%81%40%80%81%30%81%30%94%39%FC%36", "丂€\xC2\x80😀\n"),
    GIVES("unescape --charset big5", "%A3%E1%A1%45%88%62%87%45", "€‧Ê\u0304\U00027267\n"),

    /* Of two sequences for a character, the one that a browser writes. */
    GIVES("escape --charset shift_jis", "表~\\髙ⅰ", "%95%5C~%5C%FB%FC%FA%40\n"),
    GIVES("escape --charset big5", "十═", "%A4Q%F9%F9\n"),
    GIVES("escape --charset gbk", "€中", "%80%D6%D0\n"),
    GIVES("escape --charset gb18030", "€ß\uE7C7\u1E3E😀", "%A2%E3%810%898%815%F47%815%F46%949%FC6\n"),
    GIVES("escape --charset utf-16", "a😀\n\uFEFF", "a%00%3D%D8%00%DE\n%FF%FE%FF%FE\n"),
    GIVES("escape --charset iso-2022-jp", "¥a\\あ", "%1B(J%5Ca%1B(B%5C%1B%24B%24%22%1B(B\n"),

    /* What would not read back is refused. */
    REFUSES("escape --charset latin1", "中\né", "%E9\n", "line 1:"),
    REFUSES("escape --charset shift_jis", "¥", "", "lacks"),
    REFUSES("escape --charset gbk", "😀", "", "lacks"),
    REFUSES("escape --charset iso-2022-jp", "\033(J", "", "lacks"),
    REFUSES("escape --charset latin1", "a\U000E0041", "", "lacks"),
    REFUSES("escape --charset euc-tw", "a\U000E0041\n中", "%C4%E3\n", "lacks"),
    REFUSES("escape --charset utf-8", "\xC3", "", "not UTF-8"),

    /* A bad character harms no other. */
    GIVES("unescape --charset shift_jis", "%95%5C%95\n%95%22", "表%95\n%95\"\n"),
    GIVES("unescape --charset euc-jp", "%A9%A1%A4%A2%8F%A1%A1%A4%A4", "%A9%A1あ%8F%A1%A1い\n"),
    GIVES("unescape --charset euc-jp --invalid replace", "%A9%A1%A4%A2", "\uFFFDあ\n"),
    GIVES("unescape --charset gbk", "%81%30a%84%31%A5%30%D6%D0", "%810a%84%31%A5%30中\n"),
    GIVES("unescape --charset utf-16be", "%D8%3D%00a%DE%00%00b%00", "%D8%3Da%DE%00b%00\n"),
    GIVES("unescape --charset iso-2022-jp", "%1B$B)!$%22", "%29%21あ\n"),
    GIVES("unescape --charset windows-1255", "%E0%FF%E1", "א%FFב\n"),
    GIVES("unescape --charset windows-1258", "a%EC", "a\u0301\n"),
    GIVES("unescape --charset euc-tw", "%A9%A1%C4%E3%C4a", "%A9%A1中%C4a\n"),
    GIVES("unescape --charset utf-32be", "%00%11%00%00%00%00%00a", "%00%11%00%00a\n"),
    REFUSES("unescape --charset shift_jis --invalid error", "%95", "", "not in the encoding"),

    /* Each record starts in the first state, even after a refusal. */
    REFUSES("escape --charset iso-2022-jp", "あ€\nあ\na", "%1B%24B%24%22%1B(B\na\n", "line 1:"),
    GIVES("unescape --charset iso-2022-jp", "%1B$B$%22\n%1B(J$%22", "あ\n$\"\n"),
    GIVES("unescape --charset utf-16", "%FE%FF%00a\nb%00\n%FF%FEc%00", "a\nb\nc\n"),
    GIVES("unescape --charset utf-32", "%00%00%FE%FF%00%00%00a\n%FF%FE%00%00b%00%00%00", "a\nb\n"),

    /* Other names are iconv's. */
    GIVES("unescape --charset ibm037", "%C1%25%4B", "A\n.\n"),
    GIVES("escape --charset ibm037", "A.", "%C1K\n"),

    GIVES("unescape --oneline", "%0A%0D%09%00%7F\\'\n\\'\n$'a'",
          "$'\\n\\r\\t\\x00\\x7F\\\\\\''\n\\'\n$'$\\'a\\''\n"),
    SHOWS("unescape", "é%09\n%1B[2J\n%C2%9B\n%FF", "é\t\n$'\\x1B[2J'\n$'\\xC2\\x9B'\n$'\\xFF'\n"),
    {0},
};
