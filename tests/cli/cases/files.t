# Files, and what they may hold. tests/faults has gzip, threads, and what can go wrong under -i.
$ echo a=1 > one; printf 'a=2' > two; echo a=3 | qs get a -f one two - one
1
2
3
1

$ echo a=1 > one; qs get a -f missing one
1
! missing
[4]

$ printf 'ok\n50%%\n' > one; qs unescape --invalid error -f one
ok
! one:2
[3]

# Without -f, an operand is never opened.
$ echo a=1 > one; qs get a one
! -f 
[1]

$ printf '/p?a=1&b=2\r\n/q?b=3' > urls; chmod 640 urls; ln -sf urls link; qs edit --drop b -i link; test -L link; stat -c %a urls; tr '\r\n' 'RN' < urls; echo
640
/p?a=1RN/q

$ echo '/p?a=1' > same; touch -d @1000 same; qs edit --drop b -i same; stat -c %Y same
1000

$ mkdir -p full; seq -f '/p?a=%.0f&b=1' 90000 > full/urls; (ulimit -f 100; trap '' XFSZ; qs edit --drop b -i full/urls); echo $?; ls -A full; grep -c b=1 full/urls
4
urls
90000
! cannot replace full/urls: File too large

$ echo a=1 > one; qs redact one; qs count a one; qs grep a one
! give: -f 'one'
! give: -f 'one'
! give: -f 'one'
[2]

$ echo a=1 > one; qs escape one; qs parse --from query one
one
{"one":""}

$ qs edit --drop a -i; qs redact -i one -; qs parse -j 0 a=1
! --in-place needs the names of files
! --in-place needs the names of files
! --jobs must be 1 or more
[2]

# A name cannot forge a message, or drive the terminal.
$ echo % > $'a\nb'; mkdir -p folder; qs unescape --invalid error -f $'a\nb' $'\e[2J' '' folder
! $'a\nb':1: a % is not
! cannot read $'\x1B[2J': No such file
! cannot read '': No such file
! folder: this is a directory; -R reads
[4]

# Lines are counted afresh in each file, and each may have a byte order mark.
$ printf '\xef\xbb\xbfa\n%%' > one; qs unescape --invalid error -f one one
a
a
! one:2:
! one:2:
[3]

$ printf 'a b' > one; qs escape -f one one; qs escape --whole -f one one; echo
a%20b
a%20b
a%20ba%20b

$ echo a=1 > one; echo a=2 > two; qs parse -o lines -f one /dev/null two
a=1
--
a=2

$ echo a=1 > one; echo a=2 > two; qs get a -f one two >> one; qs get a < two >> two; cat one two
a=1
2
a=2
! one: the input is also the output
! stdin: the input is also the output

# What cannot be read is refused by name, and the next file is read.
$ printf '\x04"M\x18' > l; printf 'PK\3\4' > z; echo 'BZh=1' > text; tar -cf t text; qs parse -f l z t text
{"BZh":"1"}
! l: the input is compressed with lz4; unpack it first, with: lz4 -dc
! z: the input is compressed with zip; unpack it first, with: unzip -p
! t: the input is a tar archive
[3]

$ for order in LE BE; do echo 'token=s3cret' | iconv -t UTF-16$order | qs redact; done
! iconv -f UTF-16LE
! iconv -f UTF-16BE
[3]

# To escape and unescape, stdin is data.
$ printf '\x1f\x8b\x08\n' | qs escape; printf 'BZh91AY&SY' | qs unescape
%1F%8B%08
BZh91AY&SY

# Folders.
$ mkdir -p d/sub d/.git; echo q=1 | zstd -q > d/a.zst; echo q=2 | xz > d/b.xz; echo q=3 | bzip2 > d/sub/c.bz2; echo q=4 > d/z; echo q=0 > d/.git/x; printf 'q=0\0' > d/bin; ln -sf z d/link; qs get q -R d; qs get q < d/a.zst
1
2
3
4
1

$ mkdir -p e; qs count -f e
! -R
[4]

$ mkdir -p logs; qs redact logs/
logs/
! give: -R 'logs/'

$ mkdir -p g; printf 'token=S\0' > g/a.png; echo token=S > g/b.py; qs redact --check -R g/ 2>&1 | grep -c 'g/a.png: note: .*binary'; qs redact -i --check g/b.py
1
! --check and --in-place contradict
[2]

$ mkdir -p h; echo '/p?a=1' > h/one; qs edit --drop a --check -R h > out; echo $?; qs edit --drop b --check h/one > out; cat h/one
1
/p?a=1

$ { echo '/?token=S'; seq -f '/?token=%.0f' 900 | gzip; } > mixed; qs redact < mixed > out; echo $?; cat out; qs count < mixed > out
3
/?token=REDACTED
! runs into data that is compressed with gzip
! runs into data that is compressed with gzip
[3]

$ { seq -f '/p?utm_id=%.0f' 2000; printf '\0'; } > late; cp late was; qs edit --drop-trackers -i late; echo $?; cmp late was; echo /p > thrice; qs edit --add a=1 -i thrice thrice ./thrice; cat thrice
3
/p?a=1
! NUL bytes

# --check names the file, line and key, never a value, and changes nothing.
$ mkdir -p f; printf 'ok\n/p?token=S&utm_id=1\n' > f/a; echo '{"token":"<TOKEN>"}' > f/b; qs redact --check -R f; echo $?; qs edit --drop-trackers --check -R f; qs redact -i -R f; qs redact --check -R f
f/a:2: token
1
f/a:2: utm_id

$ printf '%s\n' '{' '  "url": "/p?sig=S&a=1",' '  "password": "S"' '}' > a.json; cp a.json was; qs redact --check a.json; echo $?; cmp a.json was
a.json:2: sig
a.json:3: password
1

$ printf '%s\n' '/p?a=1' '/p?utm_id=1&a=1&gclid=2' > urls; cp urls was; qs edit --drop-trackers --check urls; echo $?; cmp urls was; qs edit --drop b --check urls
urls:2: utm_id
urls:2: gclid
1

# redact passes over source code only where it would change or judge the file.
$ mkdir -p code; echo 'token = next(it)' | tee code/a.py code/b.js > code/c.ini; qs redact -i -R code; cat code/*; qs redact --check code/a.py; qs redact -f code/a.py
token = next(it)
token = next(it)
token = REDACTED
token = REDACTED
! code/a.py
! code/b.js
! code/a.py

# A line that is too long to edit is passed on, even the first.
$ { printf '/p?x='; head -c 68000000 /dev/zero | tr '\0' y; printf '\n/q?x=1&a=2\n'; } > long; qs edit --drop x < long > out; echo $?; cmp <(head -n 1 long) <(head -n 1 out); tail -n +2 out; rm long out
3
/q?a=2
! line 1
