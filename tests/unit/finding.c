/* Finding the query in a record, and splitting it. */
#include "unit/examples.h"

const struct example finding_examples[] = {
    GIVES("get -d - a", "https://h/?a=1#a=2\n /s?a=3 \n/s#?a=4\njdbc:mysql://h/d?a=5", "1\n3\n-\n5\n"),
    GIVES("get -d - a", "shop.example/s?a=1\nshop.example/a\n?a=2\na", "1\n-\n2\n\n"),
    GIVES("get a", "a=4/0A\na=/s?a=1\na=http://h/#top", "4/0A\n/s?a=1\nhttp://h/#top\n"),
    GIVES("get a", "#a=1\n#/route?a=2\n#route?a=3\n#a=4?a=5", "1\n2\n3\n4?a=5\n"),
    GIVES("get a", "::1 - \"GET /?a=1 HTTP/1.1\" 200 \"/?a=0\"\nPOST /?a=2 HTTP/2", "1\n2\n"),
    GIVES("get -d - --from log a", "/?a=1\nget /?a=2 HTTP/1.1\nGET /?a=3 HTTP/1.10", "-\n-\n-\n"),
    GIVES("get --from query ?a", "?a=1#2", "1#2\n"),
    GIVES("get -d - --from url a", "a=1\nb=1?a=2", "-\n2\n"),
    GIVES("get --from fragment a", "/s?a=1#a=2", "2\n"),
    GIVES("get -d - q", "shop.example/dp/ref=7?q=1#top\nlocalhost:80/a=b?q=2\nk.io/name=why?&q=3\na/b=c?q=4",
          "1\n2\n3\n-\n"),
    GIVES("get -d - --from log a", "\"GET /?a=1\" 400 \"Foo HTTP/1.1\"\n\"x\" \"GET /?a=\\\" 2 HTTP/1.1\"",
          "1\n\" 2\n"),
    GIVES("get --eq : a", "jdbc:mysql://h/d?a:1\na:2/3", "1\n2/3\n"),
    GIVES("get --eq - a", "my-app://h/?a-1", "1\n"),
    GIVES("get a", "{\"url\":\"/?a=1\"}\na=2", "1\n2\n"),
    GIVES("get a", "<a href=\"/s?a=1\">\na=2", "1\n2\n"),
    GIVES("get a", "see https://h/?a=1\na=2", "1\n2\n"),
    GIVES("get a", "/s?a=1\t200\na=2", "1\n2\n"),

    GIVES("parse --from query -o pairs", "&&a&=&=b&c==&&\n&\n",
          "[[\"a\",\"\"],[\"\",\"\"],[\"\",\"b\"],[\"c\",\"=\"]]\n[]\n"),
    GIVES("parse", "a%3Db=c%26d+%2B", "{\"a=b\":\"c&d +\"}\n"),
    REFUSES("parse --charset shift_jis --invalid error", "a=%95\nb=%95%5C", "{\"b\":\"表\"}\n", "line 1:"),
    GIVES("parse --verbatim", "a%20=b+", "{\"a%20\":\"b+\"}\n"),
    GIVES("parse --max-keys 2", "&&a&b&c\nd", "{\"a\":\"\",\"b\":\"\"}\n{\"d\":\"\"}\n"),
    /* A long separator is found leftmost first, may cut an eq short, and cannot span records. */
    GIVES("parse --sep ::", "a=1:::b=2", "{\"a\":\"1\",\":b\":\"2\"}\n"),
    GIVES("parse --sep :: --eq =:", "a=::b=:1", "{\"a=\":\"\",\"b\":\"1\"}\n"),
    GIVES("parse --sep ';\n'", "a=1;\nb=2", "{\"a\":\"1;\"}\n{\"b\":\"2\"}\n"),
    /* Nor can a character span fields. */
    GIVES("parse", "%C3=%A9", "{\"%C3\":\"%A9\"}\n"),
    GIVES("parse --sep \xA9",
          "a=%C3\xA9"
          "b",
          "{\"a\":\"%C3\",\"b\":\"\"}\n"),

    /* Most records are skipped before they are decoded, but not one whose key is escaped. */
    GIVES("get key", "%6Bey=1\nx&k%65y=2\nkeys=3&ke=4\nx=key&key=5", "1\n2\n5\n"),
    GIVES("get 'a b'", "x&a+b=1\na%20b=2\na%2Bb=3", "1\n2\n"),
    GIVES("get a%b", "a%25b=1\nx&a%25b=2&a%b=3", "1\n2\n"),
    GIVES("get utm_source", "utm_sourcf=1&utm_sourc%65=2", "2\n"),
    GIVES("get --last -k b -k a", "a=1&a=%09\nc\nb=3", "\t$'\\t'\n3\t\n"),
    {0},
};
