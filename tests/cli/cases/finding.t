# --from settles what auto would read otherwise.
$ qs parse --from query '{"a"=1' '/s?a=1'; qs parse --from url ' see https://a.example/?a=1#b=2 ' 'a=1'
{"{\"a\"":"1"}
{"/s?a":"1"}
{"a":"1"}
{}

$ qs parse --from log 'GET /?a=1 HTTP/1.1 GET /?a=2 HTTP/1.1' '/?a=1' 'x "POST https://a.example/?a=3 HTTP/2" 200'
{"a":"1"}
{}
{"a":"3"}

$ qs parse --from fragment '/#a=1' '/#/route' '/#route?a=1' '/#a=1?b' '/?a=1'
{"a":"1"}
{}
{"a":"1"}
{"a":"1?b"}
{}

$ qs parse '1,https://a.example/?a=1,2' 'GET /s?a=1' '[T](https://a.example/?a=1)'
{"a":"1"}
{"a":"1"}
{"a":"1"}

# The rules follow --sep and --eq.
$ qs parse --sep ';' --eq : 'next:/s?q;n:1' 'a.example/s?q:1'
{"next":"/s?q","n":"1"}
{"q":"1"}

# edit leaves alone what has no place for a query, and opens and closes one that has.
$ qs edit --from log --add a=1 'no request here' 'GET / HTTP/1.1'
no request here
GET /?a=1 HTTP/1.1

$ qs edit --from fragment --drop token '/cb?token=1#token=2'; qs edit --from url --add a=1 a.example
/cb?token=1
a.example?a=1

$ echo a=1 > some.log; qs get a some.log
! argument 1: note: this is read as a record; to read the file of that name, give: -f 'some.log'
[1]

$ qs get 'https://h.example/s?q=1' q
! the KEY looks like a URL
[1]
