# Each URL in the text is a record.
$ printf '%s\n' 'a=1' '{"uri":"/s?q=shoes\u0026n=2","from":"https:\/\/r.example\/?x=1"}' 'b=2' | qs parse
{"a":"1"}
{"q":"shoes","n":"2"}
{"x":"1"}
{"b":"2"}

$ qs parse '<a href="list.php?id=1&amp;x=2">T</a> <a href="?page=2">' 'https://a.example/?a=1&amp;b=2&#38;c=3' 'first name=Ann'
{"id":"1","x":"2"}
{"page":"2"}
{"a":"1","b":"2","c":"3"}
{"first name":"Ann"}

$ qs parse --from url 'https://a.example/?a=1&amp;b=2'
{"a":"1","amp;b":"2"}

$ printf '%s\n' '# Why?' '' 'Intro' '---' 'Is x=1? See https://a.example/w?t=Go_(game)&b=1.' 'posted user=ann&n=2 twice' | qs parse
{"t":"Go_(game)","b":"1"}
{"user":"ann","n":"2"}

$ printf '%s\n' 'at=info method=GET path="/s?q=a b&x=1" status=200' 'Started GET "/s?q=2" for 192.0.2.1' 'user=bob action=login' | qs parse
{"q":"a b","x":"1"}
{"q":"2"}

# Request lines as servers really write them.
$ printf '%s\n' '192.0.2.1 - GET /?q=fake HTTP/1.1 [02/Jan/2027:10:00:00 +0000] "GET /?q=real HTTP/1.1" 200 5' 'lb[7]: 0/0 "GET /s?q=cut' '192.0.2.1 - - [02/Jan/2027:10:00:00 +0000] "M-SEARCH /?q=\"caf\xc3\xa9\" HTTP/1.1" 400 0' | qs get q
real
cut
"café"

$ echo '192.0.2.1 - - [02/Jan/2027:10:00:00 +0000] "GET /s?q=mine HTTP/1.1" 200 5 "https://r.example/?q=theirs" "x"' > log; for how in auto referer text; do qs get --from $how q < log; done
mine
theirs
mine
theirs

$ printf '%s\n' '#Software: IIS' '#Fields: date cs-method cs-uri-stem cs-uri-query cs-version' '2027-01-02 GET /a q=1 HTTP/1.1' '2027-01-02 GET /b - HTTP/1.1' '#Fields: cs-uri-query date' 'q=2 2027-01-02' > iis; qs parse < iis; qs edit --drop q < iis | tail -n 1
{"q":"1"}
{}
{"q":"2"}
- 2027-01-02

# edit removes the pair and not one byte more.
$ printf '%s\n' '[docs](/p?id=1&utm_source=x).' 'url=https://a.example/?id=1&utm_id=7 status=403' '见https://a.example/?utm_id=x，好。https://b.example/?a=1&utm_id=y这是正文' '2027-01-02,q=1&utm_id=S,200' | qs edit --drop 'utm_*'
[docs](/p?id=1).
url=https://a.example/?id=1 status=403
见https://a.example/，好。https://b.example/?a=1这是正文
2027-01-02,q=1,200

$ echo 'user=bob action=login' | qs edit --drop user
user=bob action=login

$ echo '[![b](https://a.example/b.svg?utm_id=1)](https://a.example/?utm_id=2&amp;v=3#x) [https://c.example/x](https://c.example/x?utm_id=3)' | qs edit --drop 'utm_*'
[![b](https://a.example/b.svg)](https://a.example/?v=3#x) [https://c.example/x](https://c.example/x)

$ echo '192.0.2.1 - - [02/Jan/2027:10:00:00 +0000] "GET /s?t=1&q=1 HTTP/1.1" 200 5 "https://r.example/?t=2" "x"' | qs edit --drop t --add n=1
192.0.2.1 - - [02/Jan/2027:10:00:00 +0000] "GET /s?q=1&n=1 HTTP/1.1" 200 5 "https://r.example/" "x"

$ printf 'Page,Views\n/p?id=1&utm_id=x,1200\n"/p?ids=1,2&utm_id=a,b",7\n' | qs edit --drop 'utm_*'
Page,Views
/p?id=1,1200
"/p?ids=1,2",7

$ printf '%s\n' '<a' 'href="/p?utm_id=1&a=1&utm_term=Spring Sale">Home</a>' '<p>/p?utm_id=x&nbsp;and</p>' '[t](/p?id=1&utm_id=618大促),[b](/q&b=1)' | qs edit --drop 'utm_*'
<a
href="/p?a=1">Home</a>
<p>/p&nbsp;and</p>
[t](/p?id=1),[b](/q&b=1)

$ printf '%s\n' '<https://a.example/?utm_id=x|Read this>' "f('see /p?utm_id=x',3)" '{url=https://a.example/p?utm_id=x,status=200} ok' | qs edit --drop 'utm_*'
<https://a.example/|Read this>
f('see /p',3)
{url=https://a.example/p,status=200} ok

$ printf '%s\n' 'Thanks, Ann' 'Well, see /p?ids=1,2&utm_id=a,b' | qs edit --drop 'utm_*'
Thanks, Ann
Well, see /p?ids=1,2

# A title above a list changes nothing else; code is not a list.
$ printf '%s\n' 'Pages of the week' '/s?q=hi!' '/about' '_=169' | qs parse
{"q":"hi!"}
{}
{"_":"169"}

$ printf '%s\n' '#!/usr/bin/env node' 'done' '=====' 's.split(/(?=[A-Z])/)' | qs parse
! --from query

# Two cells, or one value? It leaves the line, and says so.
$ echo '/p?id=1&utm_id=x,1200' | qs edit --drop 'utm_*'
/p?id=1&utm_id=x,1200
! --from csv
[3]

$ for how in csv url; do echo '/p?id=1&utm_id=x,1200' | qs edit --from $how --drop 'utm_*'; done; qs edit --drop ids '/p?a=1&ids=1,2'
/p?id=1,1200
/p?id=1
/p?a=1

$ qs edit --drop x 'https://a.example/?id=1&x=2 My title' '[T](https://a.example/?id=1&x=2)'
https://a.example/?id=1&x=2 My title
[T](https://a.example/?id=1)
! argument 1
[3]

# Adding to URLs in text needs to be told which.
$ echo '<a href="https://shop.example/a?x=1">' | qs edit --set s=mail
<a href="https://shop.example/a?x=1">
! --only
[3]

$ printf '%s\n' '<a href="https://shop.example/a?x=1">A</a> <a href="https://other.example/">' '' 'Or https://shop.example/b.' | qs edit --only 'https://shop.example/*' --set "s=it's"
<a href="https://shop.example/a?x=1&amp;s=it%27s">A</a> <a href="https://other.example/">
.
Or https://shop.example/b?s=it%27s.

$ printf '\357\273\277# T\r\n[a](/p?x=1)' > doc; qs edit --drop y < doc | cmp - doc

$ qs edit --ignore-case --drop token '/p?Token=1&a=2'
/p?a=2

$ qs edit --deep --drop 'utm_*' '/go?u=https%3A%2F%2Fb.example%2F%3Futm_id%3D1%26a%3D2' '/p?a=1?utm_id=2' '/#/r?utm_id=3&b=4'
/go?u=https%3A%2F%2Fb.example%2F%3Fa%3D2
/p?a=1
/#/r?b=4
