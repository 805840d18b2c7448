$ qs escape --rfc3986 "!()*'~ "
%21%28%29%2A%27~%20

$ qs escape --form "a b~*!"; qs escape --plus 'a b+'; qs escape --safe / '/a b/c?'
a+b%7E*%21
a+b%2B
/a%20b/c%3F

$ qs unescape --plus 'a+b%2B'; qs parse --no-plus 't=12:00+01:00'
a b+
{"t":"12:00+01:00"}

$ printf "$(printf '\\x%02x' {0..255})\r\n%%41%.0s" {1..1200} > blob; qs escape --whole < blob | qs unescape --whole | cmp - blob

$ printf 'a\nb\0c\0' | qs escape -0 | tr '\0' '|'; echo
a%0Ab|c|

$ qs unescape -0 'a%00b'
! the result holds a NUL, which would end it early under -0; --oneline quotes it
[3]

$ qs unescape --oneline 'a%0Ab%1B' 'back%5Cslash'
$'a\nb\x1B'
back\slash

$ qs parse --charset shift_jis 'a=%83z'; qs unescape --charset latin1 'caf%E9'; qs stringify --charset gbk 'w=中文'
{"a":"ホ"}
café
w=%D6%D0%CE%C4

$ qs escape --charset latin1 '中'
! the text is not UTF-8, or has a character that the --charset lacks
[3]

$ qs parse --invalid replace 'a=%E2%82x%FF'
{"a":"�x�"}

$ qs unescape --invalid error 'ok' '50%' '%FF'
ok
! argument 2: a % is not followed by two hex digits
! argument 3: the decoded text is not UTF-8; name its encoding with --charset
[3]

$ qs parse --sep '; ' --no-plus 'sid=ab/c+d==; theme=dark'; qs parse --sep ', ' --eq '=>' 'a=>1,, b==>2'
{"sid":"ab/c+d==","theme":"dark"}
{"a":"1,","b=":"2"}

$ qs stringify --sep . --eq : 'v=1.2' 'w=3'
v:1%2E2.w:3

$ qs parse --verbatim 'a=%20+'; qs stringify --verbatim 'a=%20/'
{"a":"%20+"}
a=%20/

$ qs stringify --verbatim 'a=x&admin=1'
! a key or value holds its separator, and --verbatim cannot escape it
[3]

$ qs parse --max-keys 2 'a=1&a=2&b=3'
{"a":["1","2"]}

$ for how in array first last; do qs parse --dups $how 'a=1&b=2&a=3'; done
{"a":["1","3"],"b":["2"]}
{"a":"1","b":"2"}
{"a":"3","b":"2"}

$ qs parse -o pairs 'a=1&b&a=3'; qs parse -o pretty 'a=1&a=2&b=3' ''
[["a","1"],["b",""],["a","3"]]
{
  "a": [
    "1",
    "2"
  ],
  "b": "3"
}
{}

$ qs parse --from fragment 'https://a.example/?x=1#token=T' 'https://a.example/#/r?y=2'; qs parse --from query '?a=1#b'
{"token":"T"}
{"y":"2"}
{"?a":"1#b"}

$ qs parse -o sh "PATH=/x&v=it's+\$(id)&a-b=1&a_b=2&v=3"
QS_PATH='/x'
QS_v='it'\''s $(id)'
QS_a_b_2='1'
QS_a_b='2'
QS_v_2='3'

$ qs parse -o sh SIMD=x; qs parse -o sh --prefix F_ SIMD=x
QS_SIMD_2='x'
F_SIMD='x'

$ sh -c 'eval "$(qs parse -o sh --prefix F_ "x%3Bid=%27%60id%60%27")"; echo "$F_x_id"'
'`id`'

$ qs parse --nested 'f[b][0]=a&f[b][1]=b&t%5B%5D=1' 'a[1]=x&a[0]=y' 'a[999999999]=x' 'a=1&a[b]=2' 'a[b=1&[c]=2' 'i[][n]=a&i[][q]=1&i[][n]=b'
{"f":{"b":["a","b"]},"t":["1"]}
{"a":["y","x"]}
{"a":{"999999999":"x"}}
{"a":{"0":"1","b":"2"}}
{"a[b":"1","[c]":"2"}
{"i":[{"n":"a","q":"1"},{"n":"b"}]}

$ qs parse --nested "a$(printf '[b]%.0s' $(seq 5000))=1"
! the record nests past the limit of 64 levels
[3]

$ qs stringify --nested --safe '[]' '{"f":{"b":["a"]},"i":[{"n":1},{"n":2}]}'
f[b][0]=a&i[0][n]=1&i[1][n]=2

$ for how in brackets index comma; do qs stringify --arrays $how '{"a":["x,y",2]}'; done
a%5B%5D=x%2Cy&a%5B%5D=2
a%5B0%5D=x%2Cy&a%5B1%5D=2
a=x%2Cy,2

$ qs stringify --url 'https://a.example/s?k=1#top' 'q=a b'; qs stringify -u 'https://a.example/s' q=1
https://a.example/s?k=1&q=a%20b#top
https://a.example/s?q=1

$ qs unescape --charset iso646-us a%E9; qs unescape --charset iso646-us --invalid replace a%E9
a%E9
a�

# In JSON, keys that are written alike are one key.
$ qs parse '%FF=1&%25FF=2'
{"%FF":["1","2"]}

$ qs parse --dups last -o lines 'a=1&b=2&a=3'; qs parse --dups first -o pairs 'a=1&a=3'
a=3
b=2
[["a","1"]]

$ qs parse --nested --dups last 'a[b]=1&a[b]=2&c[]=1&c[]=2' 'a[01]=x&b[1234567890]=y&b[]=z' 'a[b]c=1'
{"a":{"b":"2"},"c":["1","2"]}
{"a":{"01":"x"},"b":{"1234567890":"y","0":"z"}}
{"a[b]c":"1"}

# The record's own object is the first of the 64 levels.
$ for n in 63 64; do qs parse --nested "a$(printf '[b]%.0s' $(seq $n))=1" | tr -cd '{' | wc -c; done
64
0
! limit of 64 levels
[3]

$ qs parse -o lines '%7Ba=1&%5Bb=2&%EF%BB%BFc=3&d=x+' | tr -d '\357\273\277'
$'{a'=1
$'[b'=2
$'c'=3
d=$'x '
