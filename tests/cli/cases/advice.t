# A file in place of the KEY. A key that is found may have a file's name.
$ echo '/?q=1' > a.log; qs count a.log < /dev/null; qs get a.log < a.log; qs grep a.log < a.log
! note: the operand was read as the KEY; to read the file of that name, give: -f 'a.log'
! give: KEY -f 'a.log'
! give: KEY -f 'a.log'
[1]

$ echo '/?q=1' > q; qs count q < q; qs count -f q; rm q
1	1
1	q

# --where takes patterns, and fields.
$ for test in status=4xx 'status!=400-499' 'status=4*'; do echo '::1 - - [02/Jan/2027:10:00:00 +0000] "GET /s?q=hat HTTP/1.1" 404 5' | qs get q --where "$test"; done
hat
hat
! note: only * is special in a pattern, as in: --where 'status=4*'
! note: only * is special in a pattern, as in: --where 'status!=4*'

$ for test in 'status>=400' 'status<500' '.ms>=9' q=hat; do qs count --where "$test" a=1; done
! --where cannot compare with < or >; give a pattern, as in: --where 'status=4*'
! --where cannot compare
! --where cannot compare
! For a pair of the query, give: qs grep KEY=VALUE
[2]

$ qs count --field referer a=1; qs count --where 'referrer=*b*' a=1
! to read the referrers, give: --from referer --field url
! to read the referrers, give: --from referer --where url=PATTERN
[2]

$ echo '::1 - - [02/Jan/2027:10:00:00 +0000] "GET /s?q=hat HTTP/1.1" 404 5 "https://b.example/" "curl"' | qs count --from referer --field url --where 'url=*b.ex*'
1	https://b.example/

# Files with no command.
$ qs -f a.env; qs -R docs
! did you mean: qs parse -f FILE
! did you mean: qs parse -R DIRECTORY
[2]

# A password in an address, unless it only stands for one.
$ qs explain 'https://ann:pw@a.example/?db=pg://bo:pw@h/x&b=pg://bo:REDACTED@h/x&c=http://h:80/@x'
https://ann:pw@a.example/ (secret password)
├─ db = pg://bo:pw@h/x (secret password)
├─ b = pg://bo:REDACTED@h/x
└─ c = http://h:80/@x

# A header without the column of --url is refused once, with rows or without.
$ echo a=1 | qs stringify --url .x; printf 'url,a\n/p,1\n/q,2\n' | qs stringify --url .ulr
! line 1: this is read as a header, and lacks the column that --url names; for a path, start that with ./
! line 1: this is read as a header, and lacks the column
[3]

$ echo url,a | qs stringify --url .url; printf 'a,"u""l"\n1,/p\n' | qs stringify --url '.u"l'; echo a=1 | qs stringify --url ./.x
/p?a=1
./.x?a=1

# The note does not deny the lone words that were printed.
$ printf 'Title\n\n=head1 NAME\n' | qs parse
{"Title":""}
{}
! note: no query was found in the lines that hold =

# edit too says that a field is in no record.
$ echo 'x /go?a=1' | qs edit --from .u --drop a; echo '{"u":"/go?a=1"}' | qs edit --from .u --drop a
x /go?a=1
{"u":"/go"}
! note: no record has the field '.u'

$ echo 'x /go?a=1' > a.txt; qs edit --from .u --drop a -i a.txt; qs edit --from .u --drop a --check a.txt; cat a.txt
x /go?a=1
! note: no record has the field '.u'
! note: no record has the field '.u'
