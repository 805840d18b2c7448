# An operation that names its keys acts on every query of a log line. The others act on its request.
$ echo 'x "GET /?b=1&a=&gclid=1 HTTP/1.1" "https://r/?b=1&a=&gclid=1"' > log; for edit in --drop=b --drop-trackers --rename=b=c --replace=b=2 '--drop=b --from=log' --keep=b --drop-empty --sort --default=c=1; do qs edit $edit < log; done
x "GET /?a=&gclid=1 HTTP/1.1" "https://r/?a=&gclid=1"
x "GET /?b=1&a= HTTP/1.1" "https://r/?b=1&a="
x "GET /?c=1&a=&gclid=1 HTTP/1.1" "https://r/?c=1&a=&gclid=1"
x "GET /?b=2&a=&gclid=1 HTTP/1.1" "https://r/?b=2&a=&gclid=1"
x "GET /?a=&gclid=1 HTTP/1.1" "https://r/?b=1&a=&gclid=1"
x "GET /?b=1 HTTP/1.1" "https://r/?b=1&a=&gclid=1"
x "GET /?b=1&gclid=1 HTTP/1.1" "https://r/?b=1&a=&gclid=1"
x "GET /?a=&b=1&gclid=1 HTTP/1.1" "https://r/?b=1&a=&gclid=1"
x "GET /?b=1&a=&gclid=1&c=1 HTTP/1.1" "https://r/?b=1&a=&gclid=1"

# In text they must be told which URLs. A document keeps a refused line, and a list does not.
$ printf '%s\n' 'No query here' 'see /p?b=1&a=2' | qs edit --sort; printf '%s\n' '/p?b=1&a=2' 'see /p?b=1&a=2' | qs edit --sort
No query here
see /p?b=1&a=2
/p?a=2&b=1
! line 2: this edit could change every URL in the text; choose with --only
! line 2: this edit could change every URL in the text; choose with --only
[3]

$ for which in --only=/p --from=text --from=csv; do echo 'see /p?b=1&a=2' | qs edit --sort $which; done
see /p?a=2&b=1
see /p?a=2&b=1
see /p?a=2&b=1

# Escapes, the byte order mark and line ends stay. Only a list gets a last line end.
$ printf '\357\273\277a b\r\n"\\/p?a=\\u00e9\\u0026x=1&#38;b=2"\n/p?x=1' | qs edit --drop x | cmp - <(printf '\357\273\277a b\r\n"\\/p?a=\\u00e9&#38;b=2"\n/p'); printf '/p?x=1' | qs edit --drop x
/p

# A new pair is escaped strictly, and joined as the URL or its surroundings ask.
$ printf '%s\n' '{"u":"/p?a=1\u0026b=2"}' '<a href="/p?a=1&b=2">' '<a href="/p?a=1">' '<loc>https://h/p?a=1</loc>' '<https://h/p?a=1>' '[t](/p#top)' | qs edit --only '*' --add "n=(it's)"
{"u":"/p?a=1\u0026b=2\u0026n=%28it%27s%29"}
<a href="/p?a=1&b=2&n=%28it%27s%29">
<a href="/p?a=1&amp;n=%28it%27s%29">
<loc>https://h/p?a=1&amp;n=%28it%27s%29</loc>
<https://h/p?a=1&n=%28it%27s%29>
[t](/p?n=%28it%27s%29#top)

$ echo '{"u":"/p?a=1"}' | qs edit --verbatim --replace 'a="'
{"u":"/p?a=1"}
! line 1: a new key or value holds a character that is not escaped
[3]

$ printf '%s\n' '#Fields: date cs-uri-query n' '1 - 2' '1 a=1 2' > w3c; qs edit --set b=2 < w3c | tail -n 2; qs edit --drop a < w3c | tail -n 1
1 b=2 2
1 a=1&b=2 2
1 - 2

# A mark that nothing opened is part of the last value, and goes with it.
$ for tail in '|y' "'y" '[y]' '\y' '~~y' '**y' ',y' '~y'; do echo "see /p?a=1&x=2$tail now"; done | qs edit --drop x | uniq -c | tr -s ' '
 8 see /p?a=1 now

# The text after a URL stays.
$ printf '%s\n' 'see /p?a=1&x=2中文 now' 'curl http://h/p?a=1&x=2&&echo ok' | qs edit --drop x
see /p?a=1中文 now
curl http://h/p?a=1&&echo ok

# Where the end is in doubt, the URL is left whole.
$ for tail in ',k=y' ';https://h'; do echo "see /p?a=1&x=2$tail now"; done | qs edit --drop x
see /p?a=1&x=2,k=y now
see /p?a=1&x=2;https://h now
! line 1: the last pair of a URL holds a , or ;
! line 2: the last pair of a URL holds a , or ;
[3]

$ echo 'see "/p?x=2|y" [t](/p?x=2|y) /p?x=2|y&a=1 /p?x=中文 /p?x=2|y' > doc; qs edit --drop x < doc; qs get x < doc | tail -n 1
see "/p" [t](/p) /p?a=1 /p /p
2|y

$ echo 'x "GET /a?b=1 failed"' | qs edit --drop b
x "GET /a failed"

# A line that is alone is ambiguous only if the edit disturbs its last pair.
$ for edit in --drop=b --sort --add=d=1 --drop=c --rename=c=d; do echo '/p?c=1&b=2,3' | qs edit $edit; done
/p?c=1&b=2,3
/p?c=1&b=2,3
/p?c=1&b=2,3
/p?b=2,3
/p?d=1&b=2,3
! line 1: the last pair holds a comma, where the URL may end
! line 1: the last pair holds a comma, where the URL may end
! line 1: the last pair holds a comma, where the URL may end

$ qs edit --drop b '/p?a=1&b=2,3' 'a=1&b=2 3' '/p?a=1&b=2 3'
/p?a=1
a=1
/p?a=1&b=2 3
! argument 3: the last pair holds a blank
[3]

# --deep writes in the value's own encoding, decodes three times at most, and adds nothing inside.
$ qs edit --deep --drop x '/?u=%2f%3fx%3d1%26a%3d%7e' '/?u=%252F%253Fa%253D1%2526x%253D1' '/?u=%25253Fx%25253D1' '/?u=%2525253Fx%2525253D1' '/#x=1&a=2' '/#x'
/?u=%2f%3fa%3d%7e
/?u=%252F%253Fa%253D1
/?u=
/?u=%2525253Fx%2525253D1
/#a=2
/#x

$ qs edit --deep --replace 'a=x y' --set s=1 '/?u=%2F%3Fa%3D1'; qs edit --drop x '/?u=%2F%3Fx%3D1#x=1'
/?u=%2F%3Fa%3Dx%2520y&s=1
/?u=%2F%3Fx%3D1#x=1

# The operations are done in one order, whichever they are given in.
$ qs edit --sort --add a=9 --default d=1 --default s=0 --set s=1 --replace s=no --replace n=2 --drop-empty --drop x --keep 'n,x,e,z' --rename o=n 'z=1&o=1&x=1&e=&y=1'
a=9&d=1&n=2&s=1&z=1

$ qs edit --rename a=b --rename b=a 'a=1&b=2&%61'; qs edit --set a=1 --set a=2 a=0; qs edit --drop-empty 'a&b=&c=0'
b=1&a=2&b
a=2
c=0

$ qs edit --drop-trackers "$(printf '%s=1&' utm_x GCLID gbraid wbraid dclid fbclid msclkid twclid ttclid yclid igshid mc_cid mc_eid _hsenc _hsmi mkt_tok ref id source)utm=1"
ref=1&id=1&source=1&utm=1

$ qs edit --rename a a=1; qs edit --rename a= a=1; qs edit --deep --verbatim a=1
! --rename takes OLD=NEW
! has no new key
! --deep and --verbatim contradict each other
[2]

# Markdown's emphasis is no part of the URL.
$ echo 'see _https://h/?x=1_ and **https://h/?x=1** and https://h/?x=1_' | qs edit --drop x
see _https://h/_ and **https://h/** and https://h/

# A script does not decode &amp;.
$ echo '<script>f("https://h/?q=1")</script>' | qs edit --only '*' --set s=1
<script>f("https://h/?q=1&s=1")</script>

$ echo 'x "GET /s HTTP/1.1" 200' | qs edit --verbatim --set 'b="x y'
x "GET /s HTTP/1.1" 200
! line 1: a new key or value holds a character that is not escaped
[3]

# A template's expression goes with its pair. One that would be cut, or a statement, leaves the URL as it is.
$ printf '%s\n' '<a href="/s?q=1&utm_source={{ c }}">' '<a href="/s?q=1&utm_source={{ c | default: "x" }}">' '<a href="/s?q=1{% if a %}&utm_source=b{% endif %}">' | qs edit --drop-trackers 2>&1
<a href="/s?q=1">
<a href="/s?q=1&utm_source={{ c | default: "x" }}">
qs: line 2: a pair holds part of a template, such as {% endif %}, so its URL is left as it is
<a href="/s?q=1{% if a %}&utm_source=b{% endif %}">
qs: line 3: a pair holds part of a template, such as {% endif %}, so its URL is left as it is
[3]

# Where a script adds to a URL, its last pair stays last.
$ printf '%s\n' '<script>go("/p?id=4&utm_source="+from)</script>' '<script>go({u:"/p?utm_source=a&id=" + id})</script>' | qs edit --drop-trackers 2>&1
<script>go("/p?id=4&utm_source="+from)</script>
qs: line 1: a script adds to the end of a URL with +, so it is left as it is
<script>go({u:"/p?id=" + id})</script>
[3]

# A link that is only a query keeps its ?, since an empty one would keep the query of its page.
$ printf '%s\n' '<a href="?page=1">' | qs edit --drop page
<a href="?">
