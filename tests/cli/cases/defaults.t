# A line of output is one value, whatever the value holds.
$ printf '%s\n' '/?q=a%0Aforged' '/?q=b' | qs get q
$'a\nforged'
b

$ qs get q '/?q=a%0Ab'; echo '/?q=c%0Ad' | qs get --raw q
a
b
c
d

# A cell stays text in a spreadsheet, and a quote in it swallows no rows.
$ printf '%s\n' 'q=%3D1%2B1&n=-5' 'q=%22open&n=%40SUM(1)' 'q=-date&n=%40ann' | qs get -k q -k n | tr '\t' '|'
$'=1+1'|-5
$'"open'|$'@SUM(1)'
-date|@ann

# On a terminal too, -o sh is safe in a POSIX shell.
$ script -qec "qs parse -o sh 'a=%01%27%3Btouch+made+%23'" /dev/null | tr -d '\r' > out.sh; dash -c '. ./out.sh' 2>/dev/null; test ! -e made && grep -c ^QS_a= out.sh
1

$ script -qec "qs unescape 'a%E2%80%AEb'" /dev/null | tr -d '\r'
$'a\xE2\x80\xAEb'

# Charset names mean what they mean to a browser, and a bad character harms no other.
$ qs unescape --charset latin1 'it%92s%80'; qs unescape --charset shift_jis '%7E%5C%87%40'; qs unescape --charset euc-kr '%8C%63'
it’s€
~\①
똠

$ qs unescape --charset gb2312 '%81%40'; qs unescape --charset x-sjis '%83z'
丂
ホ

$ qs unescape --charset euc-jp '%A9%A1%A4%A2%A4%A4'
%A9%A1あい

$ printf '%s\n' '%FE%FF%00a' '%FF%FEb%00' '%FE%FF%00c' | qs unescape --charset utf-16
a
b
c

# stringify
$ qs stringify 'https://a.example/s?k=1' page=2
https://a.example/s?k=1&page=2

$ qs stringify --arrays comma a=1 b=2 a=3
a=1,3&b=2

$ qs stringify --nested --arrays brackets --safe '[]' '{"items":[{"id":1,"n":2},{"id":3}]}'
items[][id]=1&items[][n]=2&items[][id]=3

$ qs parse --nested 'i[][p][amt]=5&i[][p][cur]=usd&i[][p][amt]=6'
{"i":[{"p":{"amt":"5","cur":"usd"}},{"p":{"amt":"6"}}]}

# A slip gets a message, not a result that looks right.
$ qs edit --drop a b '/p?a=1&b=2' 2>&1 >/dev/null | grep -c -e --drop
1

$ qs edit --keep a,b '/p?a=1&b=2&c=3&a,b=4'
/p?a=1&b=2&a,b=4

$ printf 'a=1\rb=2\r' | qs parse
! tr '
[3]

$ echo 'a=1' | bzip2 | qs parse
{"a":"1"}
