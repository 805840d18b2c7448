/* Lines and JSON to queries. */
#include "unit/examples.h"

const struct example stringifying_examples[] = {
    GIVES("stringify",
          "# note\n\n a = b = c # d \r\nflag\n -- \n--\ne=", "a=b%20%3D%20c%20%23%20d&flag\n\ne=\n"),
    GIVES("stringify -0", "# a = b\n\0", "%23%20a%20=%20b%0A\0"),
    GIVES("stringify", "$'a=\\x00' = $'\\'\\\\'", "a%3D%00='%5C\n"),
    GIVES("stringify", "a=$'b'c\nd=$'\\q'\ne=$'", "a=%24'b'c&d=%24'%5Cq'&e=%24'\n"),
    REFUSES("stringify", "a=1\n{\"b\":2}\n--\nc=3", "c=3\n", "line 2: this is JSON"),
    GIVES("stringify", " \n", ""),

    GIVES("stringify", "{\"a\":-0.10E+400,\"a\":false,\"b\":null,\"c\":[],\"d\":{}}",
          "a=-0.10E%2B400&a=false&b=\n"),
    GIVES("stringify", "{\"\\/\\b\":\"\\u0000\\u07FF\\uFFFF\\uDBFF\\uDFFF\"}",
          "%2F%08=%00%DF%BF%EF%BF%BF%F4%8F%BF%BF\n"),
    GIVES("stringify", "{}[] [[\"a\",[1,2]]]\n[{\"b\":1},{}]", "\n\na=1&a=2\nb=1\n\n"),
    GIVES("stringify --arrays brackets", "{\"a\":[1,2]}", "a%5B%5D=1&a%5B%5D=2\n"),
    GIVES("stringify --arrays comma", "{\"a\":[\"x,y\",null,2]}", "a=x%2Cy,,2\n"),
    GIVES("stringify --nested --arrays comma --verbatim", "{\"a\":[1,[2,3]]}", "a[0]=1&a[1]=2,3\n"),
    REFUSES("stringify", "{\"a\":[[1]]}", "", "key 'a': its value is nested"),
    REFUSES("stringify --nested", "{\"a\":{\"]\":1}}", "", "another shape"),
    REFUSES("stringify", "[[\"a\"]]", "", "[key, value] pair"),
    REFUSES("stringify", "{\"a\":\"\\uD800x\"}{\"b\":1}", "b=1\n", "surrogate pair (line 1, column 7)"),
    REFUSES("stringify", "{\"a\":\"\\uDC00\"}", "", "surrogate"),

    /* After a syntax error, reading goes on at the next line that starts a record. */
    REFUSES("stringify", "{\"a\":01}\n{\"b\":1}", "b=1\n", "number is not valid"),
    REFUSES("stringify", "{\"a\":1.}\n{\"b\":1}", "b=1\n", "number is not valid"),
    REFUSES("stringify", "{\"a\":NaN}\n{\"b\":1}", "b=1\n", "value (line 1, column 6)"),
    REFUSES("stringify", "{\"a\":1,}\n{\"b\":1}", "b=1\n", "expected a key"),
    REFUSES("stringify", "{\"a\":\"\\x\"}\n{\"b\":1}", "b=1\n", "no JSON escape"),
    REFUSES("stringify", "{\"a\":\"cut\n{\"b\":1}", "b=1\n", "not closed"),
    REFUSES("stringify", "{\"a\":\n{\"b\":1}\n{\"c\":2}", "b=1\nc=2\n", "line 1: expected ',' or '}'"),
    REFUSES("stringify", "[\n  {\"a\" 1},\n  {\"b\":1}\n]", "b=1\n", "line 2: expected ':'"),
    REFUSES("stringify", "[{\"a\":1},", "a=1\n", "ends too soon"),
    REFUSES("stringify", "{\"a\":1}\0", "a=1\n", "expected an object"),

    GIVES("stringify --url /s#top", "{}{\"a\":1}", "/s#top\n/s?a=1#top\n"),
    GIVES("stringify --url /s?b=%7e", "{}{\"a\":1}", "/s?b=%7e\n/s?b=%7e&a=1\n"),
    GIVES("stringify --sep ** --eq .", "a*=b.\nc=", "a%2A.b%2E**c.\n"),
    GIVES("stringify --form --sep +", "a=b c\nd=", "a=b%20c+d=\n"),
    REFUSES("stringify --verbatim", "a=b&c\n--\nd=e=f", "d=e=f\n", "holds its separator"),
    REFUSES("stringify --verbatim --sep ::", "a=b:\nc=d", "", "holds its separator"),
    REFUSES("stringify --verbatim", "a=$'\\n'", "", "line end"),
    {0},
};
