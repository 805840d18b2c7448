/* Pairs to JSON, lines and shell assignments. */
#include "unit/examples.h"

const struct example formatting_examples[] = {
    GIVES("parse", "a=%22%5C%08%0C%1F%7F/", "{\"a\":\"\\\"\\\\\\b\\f\\u001f\x7F/\"}\n"),
    SHOWS("parse -o pairs", "a=%7F%C2%9B%C2%A0", "[[\"a\",\"\\u007f\\u009b\xC2\xA0\"]]\n"),
    GIVES("parse", "a=1&b=2&%61=3\na=4", "{\"a\":[\"1\",\"3\"],\"b\":\"2\"}\n{\"a\":\"4\"}\n"),
    GIVES("parse", "%FF=1&%25FF=2", "{\"%FF\":[\"1\",\"2\"]}\n"),
    GIVES("parse", "long_key_1=1&long_key_2=2", "{\"long_key_1\":\"1\",\"long_key_2\":\"2\"}\n"),
    GIVES("parse --dups array", "a=1", "{\"a\":[\"1\"]}\n"),
    GIVES("parse --dups first", "a=1&b=2&a=3", "{\"a\":\"1\",\"b\":\"2\"}\n"),
    GIVES("parse --dups last", "a=1&b=2&a=3", "{\"a\":\"3\",\"b\":\"2\"}\n"),
    GIVES("parse -o pretty", "\na=1&a=2", "{}\n{\n  \"a\": [\n    \"1\",\n    \"2\"\n  ]\n}\n"),

    GIVES("parse --nested", "a[1]=y&a[0]=x&a[]=z", "{\"a\":[\"x\",\"y\",\"z\"]}\n"),
    GIVES("parse --nested", "a[9]=x&a[]=y&a[01]=z", "{\"a\":{\"9\":\"x\",\"10\":\"y\",\"01\":\"z\"}}\n"),
    GIVES("parse --nested", "0=x", "{\"0\":\"x\"}\n"),
    GIVES("parse --nested", "a[b=1&[a]=2&a[b]c=3", "{\"a[b\":\"1\",\"[a]\":\"2\",\"a[b]c\":\"3\"}\n"),
    GIVES("parse --nested", "a[b]=1&a[c]d=2", "{\"a\":{\"b\":\"1\"},\"a[c]d\":\"2\"}\n"),
    GIVES("parse --nested", "a=1&a[b]=2", "{\"a\":{\"0\":\"1\",\"b\":\"2\"}}\n"),
    GIVES("parse --nested", "a[b]=2&a=1", "{\"a\":{\"b\":\"2\",\"0\":\"1\"}}\n"),
    GIVES("parse --nested", "a[][x]=1&a[][y]=2&a[][x]=3",
          "{\"a\":[{\"x\":\"1\",\"y\":\"2\"},{\"x\":\"3\"}]}\n"),
    GIVES("parse --nested", "a[][]=1&a[][]=2", "{\"a\":[[\"1\"],[\"2\"]]}\n"),
    GIVES("parse --nested --dups last", "a[]=1&a[]=2&b[c]=3&b[c]=4",
          "{\"a\":[\"1\",\"2\"],\"b\":{\"c\":\"4\"}}\n"),
    GIVES("parse --nested", "a[999999999]=x&a[]=y&a[1000000000]=z",
          "{\"a\":{\"999999999\":\"x\",\"1000000000\":[\"y\",\"z\"]}}\n"),

    GIVES("parse -o lines", "a=+1&%3D=%0A\n\n%23=$'", "a=$' 1'\n$'='=$'\\n'\n--\n--\n$'#'=$'$\\''\n"),
    GIVES("parse --from query -o lines", "{=1&[=2&%EF%BB%BF=3", "$'{'=1\n$'['=2\n$'\xEF\xBB\xBF'=3\n"),
    SHOWS("parse -o json --deep", "j=%5B%22%5Cu009b%7F%E2%80%AE%22%5D&u=%1B%3Fa%3D%25C2%259B",
          "{\"j\":[\"\\u009b\\u007f\\u202e\"],\"u\":{\"address\":\"\\u001b\",\"query\":{\"a\":\"\\u009b\"}}}"
          "\n"),
    GIVES("parse -o sh", "a=it's+$HOME%0A", "QS_a='it'\\''s $HOME\n'\n"),
    GIVES("parse -o sh", "a.b=1&a_b=2&a_b_2=3", "QS_a_b_3='1'\nQS_a_b='2'\nQS_a_b_2='3'\n"),
    GIVES("parse -o sh --prefix _", "=1&é=2", "_='1'\n___='2'\n"),
    REFUSES("parse -o sh", "a=1&b=%00\nc=2", "QS_c='2'\n", "holds a NUL"),
    {0},
};
