# Titles, code and settings are not queries.
$ printf 'Title\n=====\n\ntext here\n' | qs edit --keep id
Title
=====
.
text here
! line 1: this word could be a title or a key
[3]

$ printf 'url\nhttps://a.example/?a=2\n' | qs edit --set r=1
url
https://a.example/?a=2&r=1
! line 1: this word could be a title or a key
[3]

$ echo flag | qs edit --from query --add a=1
flag&a=1

$ printf '#!/bin/sh\nutm_source=news\n' | qs edit --drop-trackers
#!/bin/sh
utm_source=news

$ printf '# Settings\n    utm_id=2\nAPI_URL=https://a.example/?utm_source=x\nnext=/a?utm_id=1\n' | qs edit --drop-trackers | tail -n +2
    utm_id=2
API_URL=https://a.example/
next=/a?utm_id=1

$ printf 'links:\n  - url: https://a.example/?q=1\n' | qs count | tr '\t' '|'
1|q

$ printf '%s\n' '//===- a.h -===//' '/// Is it sorted?' 'if (e?.code===1) f("a"+b?c=1:2)' | qs parse
! no query was found

# Tables as programs export them.
$ printf 'Page;Views;Rate\n/;9;0,5\n/s?q=a&utm_source=x;7;1,5\n' | qs edit --drop-trackers | tail -n 1
/s?q=a;7;1,5

$ printf 'Page,Note,Views\n/s?utm_source=x,"a\nb",7\n' | qs edit --drop-trackers
Page,Note,Views
/s,"a
b",7

$ printf '# Segment: country=US\n\nPage,Views\n/s?token=a,12\n' | qs redact | tail -n 1
/s?token=REDACTED,12

$ printf 'Page,Title,Views\n/s?q=a, Hi,7\n/s?q=y,c,8\n' | qs get q
a
y

$ printf 'Page|Views\n/s?q=a&utm_source=x|15\n' | qs edit --drop-trackers | tail -n 1
/s?q=a|15

$ printf 'url,views\n/s?q=red shoes&utm_source=x,5\n' | qs edit --drop-trackers | tail -n 1; printf '/s?q=red shoes&a=1\t5\n' | qs get q
/s?q=red shoes,5
red shoes

$ printf '# hosts: a,b\nDB_PASSWORD=S,T\n' | qs redact | tail -n 1
DB_PASSWORD=REDACTED

# Lines that end in CR are refused, whatever they hold.
$ for command in 'edit --drop q' redact count 'grep -v x'; do printf 'Page,Views\r/s?q=hat,1200\r' | qs $command; echo $?; done
3
3
3
3
! tr '
! tr '
! tr '
! tr '

# What ends a comment or an emphasis stays.
$ printf '%s\n' '<!-- https://a.example/?utm_id=x-->' '/* https://a.example/?utm_id=x*/' 'see _https://a.example/?utm_id=1_' | qs edit --drop-trackers
<!-- https://a.example/-->
/* https://a.example/*/
see _https://a.example/_

# Links with no scheme and no slash, and paths with marks outside ASCII.
$ printf '%s\n' 'Visit example.com?utm_id=x today' 'url(a.png?utm_id=x) n.length?utm_id=1:2' 'see https://ja.example/東京・大阪?utm_id=x ok' | qs edit --drop-trackers
Visit example.com today
url(a.png) n.length?utm_id=1:2
see https://ja.example/東京・大阪 ok

$ printf '<?xml version="1.0"?>\n<loc>\n  https://a.example/p?id=2\n</loc>\n' | qs edit --only 'https://*' --set r=1 | sed -n 3p
  https://a.example/p?id=2&amp;r=1

# An image may hold a URL, but an edit would break it.
$ printf '\211PNG\0\0 https://a.example/?utm_id=1 \n' > a.png; cp a.png b.png; qs edit --drop-trackers -i a.png; echo $?; cmp a.png b.png
3
! a.png: the file holds NUL bytes

# Slips.
$ echo q=1 > a.log; qs get -f a.log; qs grep -f a.log a.log; qs get -f q a.log
1
! get needs a KEY and then the files
! grep needs a KEY and then the files

$ qs get q --only /s 'https://a.example/s?q=1'
! --only matched no URL
[1]

# A bracket that closes nothing does not end a URL in quotes.
$ printf '%s\n' '{"u":"/?q=a)b#top"}' '{"u":"/?q=a)b=c?d"}' | qs get q
a)b
a)b=c?d

$ printf 'a=1\rb=2\r' | qs parse --from url
{}
! line 1: note: a CR alone is data
