$ qs get q 'https://a.example/?q=a+b&q=c' 'qq=1&xq=2' '%71=d' 'q='
a b
d
.

$ qs get code 'https://a.example/cb?error=denied'
[1]

$ qs get --all a 'a=1&b=2&a=3'; qs get --last a 'a=1&a=3'; qs get -d none a 'b=1'
1
3
3
none

$ printf '%s\n' '/?a=1&b=x%09y' '/?c=3' '/?b=2' | qs get -k a -k b | tr '\t' '|'
1|$'x\ty'
|2

# Only what was asked for changes.
$ qs edit --drop 'a*' '%611&q=x%20y+z&p=%7e&flag'
q=x%20y+z&p=%7e&flag

$ qs edit --drop 'utm_*' --set page=2 'HTTPS://Shop.example:443/s?q=a+b&utm_id=7#a%2fb' '/s?page=1&x&page=3'
HTTPS://Shop.example:443/s?q=a+b&page=2#a%2fb
/s?page=2&x

$ qs edit --drop x '/p?x=1#f' '/p?a=1&&b' '/p?'
/p#f
/p?a=1&&b
/p?

$ qs edit --add 'q=a b' '/p#f' 'q=1' ''
/p?q=a%20b#f
q=1&q=a%20b
q=a%20b

$ qs edit --keep 'f[a]' --keep id 'f%5Ba%5D=1&fa=2&id=3'
f%5Ba%5D=1&id=3

$ qs edit --drop api_key '192.0.2.1 - - [01/Jan/2026:10:00:00 +0000] "GET /s?api%5Fkey=S&q=1 HTTP/1.1" 200 5 "-" "curl"'
192.0.2.1 - - [01/Jan/2026:10:00:00 +0000] "GET /s?q=1 HTTP/1.1" 200 5 "-" "curl"

$ qs edit --from fragment --add a=1 '/x#/route'
/x#/route?a=1

$ printf '/?a=1&b=2\r\n' | qs edit --drop b | od -An -c
   /   ?   a   =   1  \r  \n

$ qs edit --sort 'b=2&a=9&%61=1'; qs edit --canonical 'select-type=2&select&&a=x+y%7e'
a=9&%61=1&b=2
a=x%20y~&select=&select-type=2

# Text around a URL is never cut off.
$ qs edit --drop x 'https://a.example/?id=1&x=2 My title' '[T](https://a.example/?id=1&x=2)' 'a.example'
https://a.example/?id=1&x=2 My title
[T](https://a.example/?id=1)
a.example
! argument 1: the last pair holds a blank, where the URL may end, so it is left as it is
[3]

$ qs edit --add x=1 a.example
! argument 1: this could be a host or a key; give --from url or --from query
[3]

# With --default, every record gives a row.
$ qs get -k a -k b -d none c=1 b=2 | tr '\t' '|'
none|none
none|2

$ qs get -k a --last 'a=1&a=2'; qs get -k a b=1
2
[1]

# A key is never a pattern.
$ qs get 'a*' 'ab=1&a*=2'; qs get -- -k -k=3; qs get '' =4
2
3
4

# Operations apply in one order, however they are given.
$ qs edit --sort --add a=2 --set a=1 --drop a --keep a --keep z 'z=0&a=9&m=5'
a=1&a=2&z=0

$ qs edit --form --set 'q=a b~' q=1; qs edit --charset latin1 --drop é --add ü=1 '%E9=1&a=2'
q=a+b%7E
a=2&%FC=1

$ qs edit --sep ';' --drop b 'a=1;;b=2;c=3'
a=1;c=3
