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
! cannot read folder: Is a directory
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
$ printf 'BZh91AY&SY' > b; printf '\xfd7zXZ\0' > x; printf '(\xb5/\xfd' > z; echo 'BZh=1' > text; qs parse -f b x z text
{"BZh":"1"}
! b: the input is compressed with bzip2; unpack it first, with: bzip2 -dc
! x: the input is compressed with xz; unpack it first, with: xz -dc
! z: the input is compressed with zstd; unpack it first, with: zstd -dc
[3]

$ for order in LE BE; do echo 'token=s3cret' | iconv -t UTF-16$order | qs redact; done
! iconv -f UTF-16LE
! iconv -f UTF-16BE
[3]

# To escape and unescape, stdin is data.
$ printf '\x1f\x8b\x08\n' | qs escape; printf 'BZh91AY&SY' | qs unescape
%1F%8B%08
BZh91AY&SY
