# Operands, and when stdin is read instead.
$ echo stdin | qs escape -- -; echo stdin | qs escape - -; echo a=1 | qs get a -
-
-
-
1

$ POSIXLY_CORRECT=1 qs escape 'a b' --plus
a+b

$ for command in escape unescape parse edit; do qs $command < /dev/null; done

# Only the CR of a CRLF is dropped, and only the first byte order mark.
$ printf '\xef\xbb\xbfa\rb\r\r\n\xef\xbb\xbf\nc\r' | qs escape
a%0Db%0D
%EF%BB%BF
c%0D

$ printf 'a\rb\r' | qs escape
a%0Db%0D
! line 1: note: a CR alone is data

$ printf '\xfe\xff\0a' | qs escape
! the input is UTF-16
[3]

# Under -0 and --whole, those bytes are data.
$ printf '\xef\xbb\xbfa\r\n' | qs escape --whole; echo; printf '\xff\xfea' | qs escape --whole; echo
%EF%BB%BFa%0D%0A
%FF%FEa

$ printf '\xef\xbb\xbfa\r\n\0' | qs escape -0 | tr '\0' '\n'
%EF%BB%BFa%0D%0A

$ printf 'a=x\ny\0a=2' | qs parse -0 | tr '\0' '\n'
{"a":"x\ny"}
{"a":"2"}

$ qs unescape --whole a%20 b; echo
a b

# A result comes out while the input is still open.
$ for command in escape unescape parse 'get a' edit; do coproc qs $command; echo a=1 >&"${COPROC[1]}"; head -n 1 <&"${COPROC[0]}"; eval "exec ${COPROC[1]}>&-"; wait; done
a%3D1
a=1
{"a":"1"}
1
a=1

# A closed pipe ends qs by SIGPIPE, even where that signal is ignored.
$ seq 300000 > long; qs escape < long | head -n 1
1
[141]

$ seq 300000 > long; trap '' PIPE; qs parse < long | head -n 1
{"1":""}
[141]

# Ten refusals are described, and the rest are counted.
$ printf '%%\n%.0s' {1..25} | qs unescape --invalid error 2>&1 | tail -n 2
qs: line 10: a % is not followed by two hex digits
qs: 15 more records were refused, 25 in all
[3]

$ printf '%%\n%.0s' {1..11} | qs unescape --invalid error 2>&1 | tail -n 1
qs: 1 more record was refused, 11 in all
[3]

# The highest status wins.
$ qs get --invalid error a a=% b=1
! argument 1: a % is not followed
[3]

$ qs unescape --invalid error % a > /dev/full
! argument 1:
! cannot write to stdout
[4]

# Refusals that the other files do not show.
$ qs parse --charset iso646-us --invalid error a=%E9
! argument 1: the decoded text is not in the encoding that --charset names
[3]

$ qs parse -o sh 'a=1&b=%00' c=2
QS_c='2'
! argument 1: a value holds a NUL, which no shell variable can
[3]

$ qs get -0 a a=%00; qs get -0 --oneline a a=%00 | tr '\0' '\n'
$'\x00'
! argument 1: the result holds a NUL

$ { head -c 67108865 /dev/zero; printf '\na=1\n'; } | qs parse
{"a":"1"}
! line 1: the record is over the limit of 64 MiB
[3]

# Options may follow a lone dash, with any C library.
$ echo a=1 | qs parse - -o lines
a=1
