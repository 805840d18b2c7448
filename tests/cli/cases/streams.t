$ { echo a=1 | gzip; echo a=2 | gzip; } > both.gz; qs get a -f both.gz; qs get a < both.gz
1
2
1
2

$ seq -f 'a=%.0f&end=1' 200000 | gzip > all.gz; head -c 300000 all.gz | qs parse > some; echo $?; test -s some && grep -vc '"end":"1"}$' some
4
0
! stdin: the gzip data ends too soon
[1]

$ echo a | gzip > a.gz; qs escape --whole < a.gz | qs unescape --whole | cmp - a.gz

# Any number of threads gives the same output, messages and status.
$ seq -f 'a=%.0f' 400000 | sed '0~50000s/$/%/' > many; for j in 1 2 7; do qs parse --invalid error -j $j < many 2>err | cksum; echo $?; cksum < err; cat many | qs parse --invalid error -j $j 2>err | cksum; cksum < err; done | sort -u | wc -l
3

# A record comes out while the input is still open.
$ mkfifo seen; { echo 'a=1'; cat seen; } | qs parse -j 4 | { read -r line; echo "$line"; : > seen; }; rm seen
{"a":"1"}
