# A log entry gives its request's query, once.
$ echo '{"request":"GET /s?q=hat HTTP/1.1","request_uri":"/s?q=hat","args":"q=hat","status":"200","http_referer":"https://r.example/?q=cap"}' > log; qs get q < log; qs get --from referer q < log; qs edit --drop q < log
hat
cap
{"request":"GET /s HTTP/1.1","request_uri":"/s","args":"","status":"200","http_referer":"https://r.example/"}

$ printf '%s\n' '{"method":"GET","uri":"/app.js?1548117000"}' '{"method":"GET","uri":"/","referer":"https://r.example/?q=1"}' '{"httpRequest":{"httpMethod":"GET","uri":"/s","args":"q=hat"}}' 'at=info method=GET path="/s?q=a b" status=200' | qs parse
{"1548117000":""}
{}
{"q":"hat"}
{"q":"a b"}

# Other JSON gives every query.
$ echo '{"url":"https://a.example/?x=1","status":"done","image":"https://b.example/?y=2"}' | qs parse
{"x":"1"}
{"y":"2"}

$ echo 'May  9 06:54:42 lb haproxy[41]: 192.0.2.7:28364 [09/May/2026:06:54:42.377] fe be/s1 1/0/2/3/6 404 639 - - ---- 6/1/0/0/0 0/0 "GET /s?q=#22x#22&page=2 HTTP/1.1"' | qs parse --field client --field time --field status
{"client":"192.0.2.7","time":"2026-05-09T06:54:42","status":"404","query":{"q":"\"x\"","page":"2"}}

$ printf '#Version: 1.0\n#Fields: date time x-edge-location cs-method cs-uri-stem cs-uri-query\n2027-01-02\t10:00:00\tLHR5\tGET\t/s\tq=Paris%%252C%%2520TX\n' | qs get q
Paris, TX

# A header governs only the rows that fit it.
$ printf '%s\n' '#Fields: date time cs-method cs-uri-stem cs-uri-query' '2027-01-02 10:00:00 GET /s q=1' '192.0.2.1 - - [02/Jan/2027:10:00:00 +0000] "GET /s?q=2 HTTP/1.1" 200 5' | qs get q
1
2

# Fields by name.
$ echo '{"ts":1798884300.5,"request":{"method":"GET","uri":"/s?q=hat&a=1&q=2","headers":{"User-Agent":["curl"]}},"status":200,"app.link":"/t?z=1"}' > log; qs get --field .request.headers.User-Agent --field hour --field keys -o json < log; qs parse --from .app.link < log
{".request.headers.User-Agent":"curl","hour":"2027-01-02T10","keys":"a,q"}
{"z":"1"}

$ printf 'Page,From,Views\n/s?q=hat,/t?q=cap,12\n' > pages.csv; qs get --from .From --field .Views -k q -o csv < pages.csv; qs edit --from .From --drop q < pages.csv
.Views,q
12,cap
Page,From,Views
/s?q=hat,/t,12

$ printf '{"method":"GET","uri":"/s?q=%s","status":%s}\n' a 200 b 404 c 500 b 403 > log; qs count q --where 'status=4*' -o csv < log; qs get q --where 'status!=4*' < log
count,q
2,b
a
c

$ echo '/s?q=1' | qs get --field .nope -k q -o csv
.nope,q
,1
! .nope

# Each request of a JSON document is an entry.
$ echo '[{"method":"GET","url":"/a?q=1","referer":"/r?q=0"},{"method":"POST","url":"/b?q=2"}]' | qs parse --field method
{"method":"GET","query":{"q":"1"}}
{"method":"POST","query":{"q":"2"}}

$ printf '%s\n' '{"requests": [' '  {"method": "GET", "url": "/a?q=1&n=1", "status": 200},' '  {"method": "POST", "url": "/b?q=2", "status": 404}' ']}' > doc; qs get q --where status=404 < doc; qs edit --drop q --set n=2 < doc
2
{"requests": [
  {"method": "GET", "url": "/a?n=2", "status": 200},
  {"method": "POST", "url": "/b?n=2", "status": 404}
]}

# CloudFront escapes a % again, but never an & or =.
$ printf '#Fields: date x-edge-location cs-method cs-uri-query\n2027-01-02\tLHR5\tGET\tq=a%%26b%%3Dc&n=%%2520\n' | qs parse
{"q":"a&b=c","n":" "}

# A value with no quotes is not cut inside a word.
$ echo '{"method":"GET","url":"/","query":az:"' | qs parse
{"az:":""}

# A URL inside an entry's value has the entry's facts, with a named field beside them too.
$ echo '{"method":"GET","url":"/a","status":200,"note":"see /s?q=1 now"}' | qs get q --from text --field status --field .method
1	200	GET

# The facts of a record outlast a value in it that has an entry and no query.
$ printf '{"id":"a7","x":"{\\"method\\":\\"GET\\",\\"url\\":\\"/a\\"}","y":"\\t%0900d /s?q=1"}\n' 0 | qs get q --from text --field .id
1	a7
