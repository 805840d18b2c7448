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

    GIVES("escape --charset shift_jis", "表", "%95%5C\n"),
    REFUSES("escape --charset latin1", "€\né", "%E9\n", "line 1:"),
    GIVES("unescape --charset shift_jis", "%95%5C%95", "表%95\n"),
    REFUSES("unescape --charset shift_jis --invalid error", "%95", "", "not in the encoding"),
    /* Each record starts in the first shift state, even after a refusal. */
    REFUSES("escape --charset iso-2022-jp", "あ€\nあ\na", "%1B%24B%24%22%1B(B\na\n", "line 1:"),
    GIVES("unescape --charset iso-2022-jp", "%1B$B$%22\n%1B(J$%22", "あ\n$\"\n"),

    GIVES("unescape --oneline", "%0A%0D%09%00%7F\\'\n\\'\n$'a'",
          "$'\\n\\r\\t\\x00\\x7F\\\\\\''\n\\'\n$'$\\'a\\''\n"),
    SHOWS("unescape", "é%09\n%1B[2J\n%C2%9B\n%FF", "é\t\n$'\\x1B[2J'\n$'\\xC2\\x9B'\n$'\\xFF'\n"),
    {0},
};
