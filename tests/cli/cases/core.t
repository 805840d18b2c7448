# The four commands, with default options.
$ qs escape "key=It's the final countdown"
key%3DIt's%20the%20final%20countdown

$ qs unescape "key%3DIt's%20the%20final%20countdown"
key=It's the final countdown

$ qs parse 'foo=bar&abc=xyz&abc=123'
{"foo":"bar","abc":["xyz","123"]}

$ qs stringify '{"foo":"bar","baz":["qux","quux"],"corge":"i"}'
foo=bar&baz=qux&baz=quux&corge=i

$ qs stringify foo=bar baz=qux baz=quux corge=i
foo=bar&baz=qux&baz=quux&corge=i

$ qs parse -o lines 'foo=bar&abc=x+y&abc=123'
foo=bar
abc=x y
abc=123

# The line end is not data, and the locale plays no part.
$ echo 'p#a/s@ 1' | qs escape
p%23a%2Fs%40%201

$ LC_ALL=C qs escape 'ди é 😀'
%D0%B4%D0%B8%20%C3%A9%20%F0%9F%98%80

$ qs escape '' a ''
.
a
.

$ qs escape -- -5 --help -
-5
--help
-

$ echo 'a=1' | qs parse -
{"a":"1"}

$ printf '\xef\xbb\xbfa=1\r\n\r\nb=2' | qs parse
{"a":"1"}
{}
{"b":"2"}

$ echo 'a=1' | iconv -t UTF-16 | qs parse
! stdin: the input is UTF-16; convert it first, with: iconv
[3]

# A stray % stays, and harms nothing beside it.
$ qs unescape '100%' '日本%' '%2%2af%2a' 'a+b%5d' '%2520'
100%
日本%
%2*f*
a+b]
%20

$ qs unescape 'caf%E9%00' | od -An -tx1
 63 61 66 e9 00 0a

# JSON is always valid, and loses nothing.
$ qs parse 'q=mr%00smith&t=%22%5C%0A%1B' 'city=Z%FCrich&ok=%C3%BC' 'a=%ED%A0%80%C0%AF'
{"q":"mr\u0000smith","t":"\"\\\n\u001b"}
{"city":"Z%FCrich","ok":"ü"}
{"a":"%ED%A0%80%C0%AF"}

$ qs parse 'a=%C3&b=%A9' 'k%3dv' 'a=&b&&=c&d=e=f' 'zip=01220&__proto__=1' 'a=%26b%3D&%61=2'
{"a":"%C3","b":"%A9"}
{"k=v":""}
{"a":"","b":"","":"c","d":"e=f"}
{"zip":"01220","__proto__":"1"}
{"a":["&b=","2"]}

$ seq -f 'k%g=v' 5000 | paste -sd'&' | qs parse -o lines | wc -l
5000

# A query is found in what people paste.
$ qs parse 'https://a.example/p?x=1#y=2' '/p?x=1' '?x=1' 'a.example/p?x=1' '  https://a.example/?x=1 ' 'jdbc:mysql://h/db?x=1' '#x=1'
{"x":"1"}
{"x":"1"}
{"x":"1"}
{"x":"1"}
{"x":"1"}
{"x":"1"}
{"x":"1"}

$ qs parse 'https://a.example/p' 'a.example/p' 'https://a.example/#/r?x=1'
{}
{}
{}
! argument 3: note:

$ qs parse 'from=/s?rank=1' 'code=4/0A' 'q=is it ok?&p=2' 'color=#fff' 'u=https://a.example/?x=1'
{"from":"/s?rank=1"}
{"code":"4/0A"}
{"q":"is it ok?","p":"2"}
{"color":"#fff"}
{"u":"https://a.example/?x=1"}

$ qs parse 'GET /cb?code=4%2F0A HTTP/1.1' '192.0.2.1 - - [01/Jan/2026:10:00:00 +0000] "GET /s?q=red shoes HTTP/2.0" 200 5 "https://r.example/?q=other" "curl"'
{"code":"4/0A"}
{"q":"red shoes"}

$ qs parse '192.0.2.1 - - [01/Jan/2026:10:00:00 +0000] "GET /s HTTP/1.1" 200 5 "https://r.example/?q=other" "curl"' '192.0.2.1 - - [01/Jan/2026:10:00:00 +0000] "-" 400 0'
{}
{}

# Text is searched for URLs, even among lines that are alone.
$ printf '%s\n' 'a=1' '{"uri":"/s?q=shoes","status":200}' 'b=2' | qs parse
{"a":"1"}
{"q":"shoes"}
{"b":"2"}

$ qs parse '<a href="https://a.example/?id=1&x=2">T</a>'
{"id":"1","x":"2"}

# stringify keeps number text, order and every pair.
$ echo '{"id":12345678901234567890,"p":1.10,"2":true,"1":null,"e":[],"s":"a b&\u00e9\ud83d\ude00","id":0}' | qs stringify
id=12345678901234567890&p=1.10&2=true&1=&s=a%20b%26%C3%A9%F0%9F%98%80&id=0

$ printf '{\n  "a": 1\n}\n\n[{"b":2},{"c":3}]\n[["d","4"],["d","5"]]\n' | qs stringify
a=1
b=2
c=3
d=4&d=5

$ qs stringify 'q=a=b&c' flag 'e='
q=a%3Db%26c&flag&e=

$ printf '{"a":1}\n{"b":\n{"c":3}\n{"d":4}\n' | qs stringify
a=1
c=3
d=4
! qs: line 2:
[3]

$ qs stringify '{"filter":{"a":1}}'
! key 'filter': its value is nested, which needs --nested
[3]

$ printf '# search\r\nq = red shoes\r\n\r\npath=C:\\new\r\n' | qs stringify
q=red%20shoes&path=C%3A%5Cnew

$ qs parse -o lines 'a=x%0Ay&k%3D=+v&%23=%24%27' 'b=1'
a=$'x\ny'
$'k='=$' v'
$'#'=$'$\''
--
b=1

$ qs parse -o lines 'a=x%0Ay&k%3D=%20v%00%FF' '' 'b=1' | qs stringify
a=x%0Ay&k%3D=%20v%00%FF
.
b=1

# Failures have their own status.
$ qs frobnicate
! frobnicate
[2]

$ qs escape x > /dev/full
! cannot write to stdout
[4]

$ qs parse 0> /dev/null
! cannot read stdin
[4]
