# A URL is read whole.
$ qs parse 'https://a.example/?jql=a=1 AND b=2&page=2' 'https://a.example/?q=up{job="a", env="b"}' '/s?text=see https://b.example/&via=me' 'q=see https://b.example/&n=1'
{"jql":"a=1 AND b=2","page":"2"}
{"q":"up{job=\"a\", env=\"b\"}"}
{"text":"see https://b.example/","via":"me"}
{"q":"see https://b.example/","n":"1"}

$ printf '%s\n' 'first name=Ann&q=x' 'q=red shoes&n=1' 'a=1&note=two words b=2&c=3' 'user(name)=x&y=1' 'https://a.example/?$filter=n eq 1 or b=2&$top=5' | qs parse
{"first name":"Ann","q":"x"}
{"q":"red shoes","n":"1"}
{"a":"1","note":"two words b=2","c":"3"}
{"user(name)":"x","y":"1"}
{"$filter":"n eq 1 or b=2","$top":"5"}

$ printf '%s\n' 'Queries of the week' 'q=red shoes&n=1' 'https://a.example/?q=green cap&n=2' | qs get q
red shoes
green cap

$ qs edit --drop q 'https://a.example/?q=red shoes&id=1'; qs get v 'https://a.example/watch\?v\=abc'; qs 'mailto:a@a.example?cc=b+x@a.example'
https://a.example/?id=1
abc
{"cc":"b+x@a.example"}

$ qs parse --from cookie 'Cookie: s=123; s.sig=ab+cd/e='; qs parse 's=1; t=2'
{"s":"123","s.sig":"ab+cd/e="}
{"s":"1; t=2"}
! --from cookie

# Prose stays prose.
$ printf '%s\n' 'Meeting notes' 'https://a.example/?utm_id=7 is the page' | qs edit --drop-trackers; echo 'level=info fetching https://a.example/?q=1&utm_id=2 now' | qs edit --drop-trackers; echo 'exchange code=4f9a&state=7' | qs redact
Meeting notes
https://a.example/ is the page
level=info fetching https://a.example/?q=1 now
exchange code=REDACTED&state=7

# Commas do not make a table.
$ printf '%s\n' '10:00:00,123 INFO start' '10:00:01,456 INFO port=80' '10:00:02,789 INFO https://a.example/s?utm_term=a,b&x=1 password=ab,cd' > app.log; qs parse < app.log; qs edit --drop-trackers < app.log | qs redact | tail -n 1
{"utm_term":"a,b","x":"1"}
10:00:02,789 INFO https://a.example/s?x=1 password=REDACTED

$ printf '%s\n' /map/48.8,2.3 '/s?ids=1,2' '/s?ids=3,4' | qs get ids
1,2
3,4

# A table keeps its cells.
$ printf 'id,note,n\n1,"two\nlines",10\n2,see https://a.example/?utm_id=7,20\n3,password=ab\\,30\n' | qs edit --drop-trackers | qs redact | tail -n 2
2,see https://a.example/,20
3,password=REDACTED,30

# A value goes whole, or stays whole.
$ printf '%s\n' 'Some links' 'See https://a.example/p?utm_campaign=Brand|US now' "See https://a.example/p?id=1&utm_term=men's now" '[x](https://a.example/?utm_source={{ site.name }})' '(As told in' 'https://a.example/?utm_id=7).' '~~https://a.example/?utm_id=1~~' | qs edit --drop-trackers
Some links
See https://a.example/p now
See https://a.example/p?id=1 now
[x](https://a.example/)
(As told in
https://a.example/).
~~https://a.example/~~

$ echo '{"url":"https://a.example/?a=1&utm_campaign=spring sale"}' > one; qs parse < one; qs edit --drop-trackers < one
{"a":"1","utm_campaign":"spring sale"}
{"url":"https://a.example/?a=1"}

$ echo '<a href="/p?utm_id=caf&eacute;s&amp;q=d&eacute;j&agrave;&amp;token=p&auml;ss">' > one; qs get q < one; qs edit --drop-trackers < one | qs redact
déjà
<a href="/p?q=d&eacute;j&agrave;&amp;token=REDACTED">

$ printf '[site]\nurl=https://a.example/p?utm_source=x&utm_medium=y\n' | qs edit --drop-trackers
[site]
url=https://a.example/p

# One pair whose value is a URL, or a setting? It says so.
$ printf 'DEBUG=1\nDB=postgres://h/d?ssl=off\n' > env; { qs edit --replace ssl=on < env || true; } 2>&1 | grep -cE -e '--deep|ssl=on'
1

# A doubt about one URL does not hold up the others.
$ printf '%s\n' '/p?id=1&utm_id=x,1200' '/q?utm_id=y' > urls; qs edit --drop-trackers -i urls; echo $?; cat urls
3
/p?id=1&utm_id=x,1200
/q
! urls:1

# Copy as cURL.
$ printf '%s\n' "curl 'https://a.example/?f={\"a\":1}&page=2' \\" "  -H 'accept: */*' \\" "  --data-raw 'payload=%7B%7D'" | qs parse
{"f":"{\"a\":1}","page":"2"}
{"payload":"{}"}

$ echo 'curl ^"https://a.example/s?q=red^%^20shoes^&page=2^"' | qs parse
{"q":"red shoes","page":"2"}

# A template's expression is one value, whatever quotes it holds.
$ printf '%s\n' 'url = f"https://a.example/s?q={quote(q)}&utm_source={src}&n={n + 1}"' "u = f'https://a.example/?id={row[\"id\"]}&utm_id={row[\"c\"]}'" "u = f\"https://a.example/?id={row['id']}&utm_id={row['c']}\"" | qs edit --drop-trackers
url = f"https://a.example/s?q={quote(q)}&n={n + 1}"
u = f'https://a.example/?id={row["id"]}'
u = f"https://a.example/?id={row['id']}"

$ echo "u = f'https://a.example/?id={row[\"id\"]}&q={quote(q)}'" | qs parse
{"id":"{row[\"id\"]}","q":"{quote(q)}"}

$ printf '%s\n' '<a href="/p?id={{ id }}&utm_id={{ c | urlencode }}">x</a>' '<a href="/p?utm_id=<%= c %>&id=<%= id %>">x</a>' 'get(`https://a.example/?id=${id}&utm_id=${c}`);' | qs edit --drop-trackers
<a href="/p?id={{ id }}">x</a>
<a href="/p?id=<%= id %>">x</a>
get(`https://a.example/?id=${id}`);

# A URL after a later &key= is a value, and does not make the line prose.
$ qs 'q=a AND b=c<d&u=https://b.example/?c=2&p=3'; echo 'f[a]=fc g&id=2,/t?c=gd&jql=3 b"3,1&page=2' | qs parse
{"q":"a AND b=c<d","u":"https://b.example/?c=2","p":"3"}
{"f[a]":"fc g","id":"2,/t?c=gd","jql":"3 b\"3,1","page":"2"}

# A URL is found once, though two readers could claim it.
$ echo '<z href:="/?a=1">' | qs parse
{"a":"1"}

# A NUL is not a blank.
$ printf '"?z=\0"' | qs count -o csv
count,key
1,z

# The last line of a list of log lines gets a line end.
$ printf '"GET /s HTTP/1.1" /r\nother' | qs edit --from log --add a=1
"GET /s?a=1 HTTP/1.1" /r
other

# An expression in braces may hold blanks.
$ echo 'const u = `https://a.example/?id=${id}&utm_id=${a ? b : c}`;' > one; qs get utm_id < one; qs edit --drop-trackers < one
${a ? b : c}
const u = `https://a.example/?id=${id}`;

# The first key of a line may hold an apostrophe, or a list in its brackets.
$ printf '%s\n' "men's=1&b=2" 'fields[a,b]=1&c=2' | qs parse
{"men's":"1","b":"2"}
{"fields[a,b]":"1","c":"2"}
