/* Edits, which keep every byte that they were not asked to change. */
#include "unit/examples.h"

const struct example editing_examples[] = {
    GIVES("edit --drop x", " /s?a=%7e&&b+#top \r\n/s?\n", " /s?a=%7e&&b+#top \r\n/s?\n"),
    GIVES("edit --drop x", "/s?a=%7e&&%78=1&b+#top", "/s?a=%7e&b+#top\n"),
    GIVES("edit --drop a", "/s?a=1#top\n#a=1\n#/r?a=1\na=1", "/s#top\n\n#/r\n\n"),
    GIVES("edit --add a=1", "/s#top\n/s?\n\n", "/s?a=1#top\n/s?a=1\na=1\n"),
    GIVES("edit --from fragment --add a=1", "/s\n/s#/r", "/s#a=1\n/s#/r?a=1\n"),
    GIVES("edit --from log --add a=1", "\"GET /s HTTP/1.1\" /r\nother",
          "\"GET /s?a=1 HTTP/1.1\" /r\nother\n"),
    REFUSES("edit --add a=1", "/s and more\n/t", "/s and more\n/t?a=1\n", "holds a blank"),
    REFUSES("edit --add a=1", "shop.example\nshop.example/", "shop.example/?a=1\n", "a host or a key"),
    REFUSES("edit --add a=1", "localhost:3000\nt=1:2", "t=1:2&a=1\n", "a host or a key"),
    REFUSES("edit --verbatim --set c=#fff", "/p?c=0&z=2\nc=0&z=2", "c=#fff&z=2\n",
            "would end the URL's query"),

    GIVES("edit --drop a*a", "a&aa&aba&aab", "a&aab\n"),
    GIVES("edit --keep *b*b* --keep ?", "b&abcb&%3F&c", "abcb&%3F\n"),
    GIVES("edit --keep a* --drop ab", "a&ab&b", "a\n"),
    GIVES("edit --charset latin1 --drop é", "%E9=1&%E8=2", "%E8=2\n"),

    GIVES("edit --set 'a=x y&'", "b&%61=1&c&a=2", "b&a=x%20y%26&c\n"),
    GIVES("edit --set a=1", "&a=1&&b", "&a=1&&b\n"),
    GIVES("edit --set *=1", "a=0", "a=0&*=1\n"),
    GIVES("edit --add a=2 --set a=1 --drop a", "a=0&b", "b&a=1&a=2\n"),
    GIVES("edit --sep &amp; --drop b --add d=4", "a=1&amp;b=2&amp;c=3", "a=1&amp;c=3&amp;d=4\n"),
    REFUSES("edit --sep && --add b=1", "a=2&\na=2&3", "a=2&3&&b=1\n", "ends like the start of --sep"),
    GIVES("edit --sep && --drop b", "b&&a=2&", "a=2&\n"),

    GIVES("edit --sort", "%C3%A9&b=2&%62=1&a", "a&b=2&%62=1&%C3%A9\n"),
    GIVES("edit --sort", "long_key_2&long_key_1&a%00&a", "a&a%00&long_key_1&long_key_2\n"),
    GIVES("edit --canonical", "b=2&&b=1+%7e*&a-&a&%c3%a9", "%C3%A9=&a=&a-=&b=1%20~%2A&b=2\n"),
    {0},
};
