# The kinds of record, in their order: a W3C row, a log line, a record that is alone, and text.
$ printf '%s\n' '#Fields: cs-uri-query note' 'q=1 "GET /?q=2 HTTP/1.1"' '#Remark: /?q=3' '- /?q=4' | qs get -d - q
1
-

$ printf '%s\n' '{"request":"GET /?q=1 HTTP/1.1","from":"/?q=2"}' 'x "GET /?q=3 HTTP/1.1" "/?q=4"' | qs get q
1
3

# What earlier lines say is forgotten with each file.
$ printf 'Page,Views\n/p?q=1,2\n' > table; printf '#Fields: a cs-uri-query\nx q=5\n' > w3c; echo '/p?q=3,4' > list; qs get q -f table list w3c list
1
3,4
5
3,4

# With another --sep or --eq, nothing is text and there are no escapes.
$ echo 'a b=1;c=x&amp;d=/p?e=2' | qs parse --sep ';'; qs parse --from text --sep ';' a=1
{"a b":"1","c":"x&amp","d":"/p?e=2"}
! --from text finds only queries with & and =
[2]

$ echo 'user=bob action=login' | qs parse
! note: no query was found in the lines that hold =; if each line is one, give --from query

# A request line: its method, blanks in its target, and a protocol that is missing or cut off.
$ printf '%s\n' 'x "VERSION_CONTROL /?q=1 HTTP/1.1"' 'x GET /a b?q=2 3 HTTP/2 y' 'x "GET /?q=4" 400' 'x "GET http://h/?q=5 HT' 'GET /?q=no HTTP/1.1 "GET /?q=6 HTTP/1.1"' | qs get q
1
2 3
4
5
6

$ printf '::1 - - [02/Jan/2027:10:00:00 +0000] "%s" 400 0 "https://r.example/?q=1"\n' - '\x16\x03' > log; qs parse < log; qs edit --drop q < log | cut -d '"' -f 4
{}
{}
https://r.example/
https://r.example/

$ printf '%s\n' 'x "GET /?q=0 HTTP/1.1" 200 "/?q=0" "https://r.example/?q=1" "https://r.example/?q=0"' 'x "GET /?q=0 HTTP/1.1" 200 "-"' '#Fields: cs-uri-query cs(Referer)' 'q=0 https://r.example/?q=2' | qs get --from referer -d - q
1
-
2

# Each of these is text, and has no query or only the one in its URL.
$ for line in $'a=1\tb' 'a="/p?q=1"' 'a=1 b=2' 'a=1 /p?q=2' '#!a=1' '/*a=1' '// a=1' '[a=1' '--=1' {\",\`,\<,\>,\{,\},\(,\,,\;,\|}; do [ ${#line} -gt 1 ] || line="x${line}y=1"; printf 'z=0\n%s\n' "$line" | qs parse | tail -n +2; done
{"q":"1"}
{"q":"2"}

# Each of these is alone.
$ printf '%s\n' 'a=1 b' '/a?q=1 2' 'a=it'\''s' '_=1' '#=1' 'a[b]=1' 'a=1 http://h' 'x y=1' | qs parse
{"a":"1 b"}
{"q":"1 2"}
{"a":"it's"}
{"_":"1"}
{"":"1"}
{"a[b]":"1"}
{"a":"1 http://h"}
{"x y":"1"}

# In a document, a line is alone only if it is wholly one URL or query.
$ printf '%s\n' 'Some words' '' 'word' 'q=1!' '/p?q=2.' 'q=3 x' '/p?q=4. x' '/p?q=5。好' | qs parse
{"q":"1!"}
{"q":"2."}
{"q":"4"}
{"q":"5"}

$ qs parse 'a=1 b=2' 'x /p?q=1' '{a=1}'
{"a":"1 b=2"}
{"q":"1"}

# A table has as many delimiters in its first line with a query as in the line before.
$ for head in 'a,b' 'a;b' 'a,b,c' 'a, b' '"a,b"' 'sep=,'; do printf '%s\n\n/p?q=1,2;3\n' "$head" | qs get q; done
1
1,2
1,2;3
1,2;3
1,2;3
1

$ printf '%s\n' '/p?q=1,2' '"/p?q=3,4",5' '6,/p?q=7.' | qs get --from csv q
1
3,4
7.

# Escapes count as what they stand for.
$ for ampersand in '\u0026' '\x26' '\&' '&amp;' '&#38;' '&#x26;' '\\u0026' '&amp;amp;' '\u0026amp;' '&amp;#38;' '&#38;amp;'; do echo "see /p?a=1${ampersand}b=2 now"; done | qs parse | uniq -c | tr -s ' '
 11 {"a":"1","b":"2"}

$ printf '%s\n' 'see \/p\u003fa\u003d\u00e9\ud83d\ude00&b=\xc3\xa9&c=x\_y&d=\%41&e=&#233;&apos;x' 'see \\\/p?a=1\\\/2' | qs parse
{"a":"é😀","b":"é","c":"x_y","d":"\\A","e":"é'x"}
{"a":"1/2"}

$ for stop in '\n' '\r' '\t' '\u000a' '&lt;' '&gt;' '&quot;' '\"' '\\\"' '&nbsp;' '&#32;'; do echo "see /p?a=1${stop}x"; done | qs parse | uniq -c | tr -s ' '
 11 {"a":"1"}

$ printf '%s\n' '/p?a=\u0041' '/p?a=\u0041&amp;b=2' | qs get a; qs get --from query a 'a=\u0041&amp;b=2'
\u0041
A
\u0041

# Where a URL starts.
$ echo 'see x-y://h?a=1 www.h?a=2 /p?a=3 ./p?a=4 ../p?a=5 name/p?a=6 "p?a=7" [t](?a=8) name?a=no' | qs get --field address -k a | tr '\t' ' '
x-y://h 1
www.h 2
/p 3
./p 4
../p 5
name/p 6
p 7
 8

$ echo 'see https://h/?word /p?word /p?word&a=1 https://h/? and "/my files/p?a=2"' | qs parse
{"word":""}
{"word":"","a":"1"}
{"a":"2"}

# In prose, a query with no address needs two pairs.
$ printf '%s\n' 'A log' 'body a=1&b=2 one=1 if(x=y&z==1) https://h/#c=3&d=4' | qs parse
{"a":"1","b":"2"}

# The stops that always end a URL.
$ printf '%s\n' $'see /p?a=1\x01x&b=2' 'see /p?a=1"x&b' "see '/p?a=1',x&b" 'see [t](/p?a=1)x&b' 'see 7,/p?a=1,x&b' 'see 7;/p?a=1;x&b' 'see 7|/p?a=1|x&b' 'see /p?a=1#x&b=2' | qs parse | uniq -c | tr -s ' '
 8 {"a":"1"}

$ printf '%s\n' 'see [t](/p?a=f(1))' 'see /p?a=[1]{2},3;4|5' 'see 7,/p?a=1;2|3,4' | qs get a
f(1)
[1]{2},3;4|5
1;2|3

# An apostrophe inside a word closes nothing.
$ echo "see '/p?a=men's&b=2' now" | qs parse
{"a":"men's","b":"2"}

# The stops that are passed over where the query plainly goes on.
$ for stop in '<' '>' '`' '&nbsp;' '。' $'\xc2\xa0' ')' ']' '}'; do echo "see /p?a=1${stop}x"; done | qs parse | uniq -c | tr -s ' '
 9 {"a":"1"}

$ for stop in '<' '>' '`' '。' ')' ']' '}'; do echo "see /p?a=1${stop}x&b=2"; done | qs get a
1<x
1>x
1`x
1。x
1)x
1]x
1}x

$ printf '%s\n' 'see "/p?a=1 x&b=2 failed"' 'see "/p?a=1\"x&b=2"' 'see /p?a=1 x&b=2' 'see /p?a=1)x=y&b' 'see /p?a=1)x?&b' | qs parse
{"a":"1 x","b":"2"}
{"a":"1\"x","b":"2"}
{"a":"1 x","b":"2"}
{"a":"1"}
{"a":"1"}

$ echo "<a href=\"/p?a=1 (x\"> <img SRC='p?a=2 > y'> <form action = \"?a=3).\"> <a title=\"/p?a=4 z\">" | qs get a
1 (x
2 > y
3).
4

# Final punctuation belongs to the sentence, unless something closed the URL.
$ printf '%s\n' "see /p?a=1.,;:!? x" 'see "/p?a=2."' 'see (/p?a=3!)' 'see 7,/p?a=4?,8' | qs get a
1
2.
3!
4?

# A last ' or * is data, unless one is open.
$ printf '%s\n' "see /p?a=kids' x" 'see /p?a=hat* x' "see 'at /p?a=1' x" 'see *at /p?a=2* x' | qs get a
kids'
hat*
1
2

# --only takes addresses, and with it a URL needs no query.
$ echo 'see https://a.example/x?q=1 https://b.example/y www.c.example/z "/w" [t](v.md) and/or' > doc; qs get --only '*' --field address < doc; qs get --only '*/x' --only '*/y' -d - q < doc; qs get --only '*/X' --ignore-case Q < doc; qs get --only '*q=1' q < doc
https://a.example/x
https://b.example/y
www.c.example/z
/w
v.md
1
-
1
! --only matched no URL
[1]

# Between quotes, a bracket that closes nothing is data, unless words follow.
$ printf '%s\n' '{"u":"https://h/?q=%3A)"}' '{"u":"/?q=a)b"}' '{"m":"/?q=1) failed"}' | qs get q
:)
a)b
1

# SQL, YAML and CSV double a quote to escape it.
$ echo "INSERT ('https://h/?q=it''s&x=1');" | qs edit --drop x; printf '%s\n' 'n,json' '1,"{""u"":""/?q=1&x=2""}"' | qs edit --drop x
INSERT ('https://h/?q=it''s');
n,json
1,"{""u"":""/?q=1""}"

# The first key of a YAML file is no query.
$ printf 'links:\n  - url: https://h/?q=1\n' | qs parse
{"q":"1"}

# A list loses no path for a blank in it.
$ printf '/a?q=1\n/my file?q=2\n' | qs get q
1
2

# Two URLs on a line may be one, so neither reading is edited.
$ echo 'https://a.example/?utm_id=1 or https://b.example/?q=1&p=2' | qs edit --drop-trackers 2> error; echo $?; cat error
https://a.example/?utm_id=1 or https://b.example/?q=1&p=2
3
qs: line 1: the line may hold two URLs, so it is left as it is; give --from text if it does, or else --from url or query

# curl encodes this value itself.
$ echo "curl https://a.example/ --data-urlencode 'q=a+b 5%41&c'" | qs parse
{"q":"a+b 5%41&c"}

$ echo 'u = `https://h/?id=${id}&utm_id=${a ? b : c}`;' | qs edit --drop-trackers
u = `https://h/?id=${id}`;
