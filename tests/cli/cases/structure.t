# parse --deep: a value that holds a query, or is JSON, becomes that.
$ qs parse --deep '/login?next=https%3A%2F%2Fb.example%2Fcb%3Fs%3D%257B%2522id%2522%253A12345678901234567890%257D%23top&n=%7Bx'
{"next":{"address":"https://b.example/cb","query":{"s":{"id":12345678901234567890}},"fragment":"top"},"n":"{x"}

$ qs parse --deep 'a=why%3F&b=%2Fp%3Fx&c=%3Fx%3D1%26x%3D2%23&d=7&e=%22s%22&f=true'
{"a":"why?","b":"/p?x","c":{"address":"","query":{"x":["1","2"]},"fragment":""},"d":"7","e":"\"s\"","f":"true"}

$ qs parse --deep --from query 'a=?b=?c=?d=?e=?f=?g=?h=?i=?j=1' | sed 's/{"address":"","query"://g'
{"a":{"b":{"c":{"d":{"e":{"f":{"g":{"h":{"i":"?j=1"}}}}}}}}}}}}}}}}}

# An escape that the end of an inner query cuts short stays as it is, whatever follows.
$ qs parse --deep --from query "a=%3Fk%3D%254&b=$(printf '%080d' 0)" | cut -d , -f 1,2
{"a":{"address":"","query":{"k":"%4"}}

# JSON goes on one line, keeps its numbers, and has its strings escaped as any others are.
$ qs parse --deep --from query 'j=+[1.50,%0A-0E%2B1,null,{+"\u0041\/"+:+"\u001b\ud83d\ude00%FF"},[],{}]%0D'
{"j":[1.50,-0E+1,null,{"A/":"\u001b😀%FF"},[],{}]}

# What is not strict JSON stays text.
$ qs parse --deep --from query 'j=[1,]&j=[,1]&j=[01]&j=[1]x&j=[1}&j={1:2}&j={"a"}&j=[tru]&j=[1+2]&j=["%0A"]&j=["\ud800"]&j=[]%00&j=['
{"j":["[1,]","[,1]","[01]","[1]x","[1}","{1:2}","{\"a\"}","[tru]","[1 2]","[\"\n\"]","[\"\\ud800\"]","[]\u0000","["]}

$ for n in 64 65; do qs parse --deep "j=$(printf "%${n}s" | tr ' ' '[')$(printf "%${n}s" | tr ' ' ']')" | cut -c 1-8; done
{"j":[[[
{"j":"[[

$ qs parse --deep -o pretty --from query 'u=/p?a=1%26a=2&j={"k":[1,"\"]",{}]}'
{
  "u": {
    "address": "/p",
    "query": {
      "a": [
        "1",
        "2"
      ]
    }
  },
  "j": {
    "k": [
      1,
      "\"]",
      {}
    ]
  }
}

# The other options apply at every level. Bytes are converted once, after their last decoding.
$ qs parse --deep --nested --dups last --from query 'u[v]=/p?a[b]=1%26a[b]=2'; qs parse --deep -o pairs --from query 'u=/p?a=1'
{"u":{"v":{"address":"/p","query":{"a":{"b":"2"}}}}}
[["u",{"address":"/p","query":[["a","1"]]}]]

$ qs parse --deep --charset latin1 --from query '%E9=/%E9?a=%E9%25E9&j=["%E9\u00e9"]'
{"é":{"address":"/é","query":{"a":"éé"}},"j":["éé"]}

$ qs parse --deep --invalid error --from query 'u=/p?a=%25FF' 'a=%FF' 'a=%'
{"u":"/p?a=%FF"}
! not UTF-8
! %
[3]

# parse --arrays comma: raw commas make an array, and %2C is data.
$ qs parse --arrays comma 'a=x%2Cy,2&b=3&c=,&d=&e%2C,=%2C'
{"a":["x,y","2"],"b":"3","c":["",""],"d":"","e,,":","}

$ for dups in group array first last; do qs parse --arrays comma --dups $dups 'a=1,2&b=3&a=4,5&c=6,7'; done
{"a":["1","2","4","5"],"b":"3","c":["6","7"]}
{"a":["1","2","4","5"],"b":["3"],"c":["6","7"]}
{"a":["1","2"],"b":"3","c":["6","7"]}
{"a":["4","5"],"b":"3","c":["6","7"]}

$ qs parse --arrays comma --nested 'a[]=1,2&a[]=3&b[][c]=4,5&d=6,7&d=8,9'; qs parse --arrays comma -o pairs a=1,2
{"a":[["1","2"],"3"],"b":[{"c":["4","5"]}],"d":["6","7","8","9"]}
[["a",["1","2"]]]

$ qs stringify --nested --arrays comma '{"a":{"b":["x,y","\""]},"c":[["1","2"],["3","4"]]}' | qs parse --nested --arrays comma
{"a":{"b":["x,y","\""]},"c":[["1","2"],["3","4"]]}

# parse --dots
$ qs parse --dots 'f.size=9&f.tags[]=a&f[n]=1&g[0].h=2&g.1.h=3&i[j.k]=4&l[].m=5&l[].n=6'
{"f":{"size":"9","tags":["a"],"n":"1"},"g":[{"h":"2"},{"h":"3"}],"i":{"j.k":"4"},"l":[{"m":"5","n":"6"}]}

$ qs parse --dots 'a.b=1&a..b=2&a.=3&.a=4&a.[b]=5&a[b]c=6'; qs parse --nested 'a.b=1&a[b].c=2'
{"a":{"b":"1"},"a..b":"2","a.":"3",".a":"4","a.[b]":"5","a[b]c":"6"}
{"a.b":"1","a[b].c":"2"}

# After [], names go on with the last element until they meet something that is there, as in Rack.
$ qs parse --nested 'i[][p][amt]=5&i[][p][cur]=usd&i[][p][amt]=6' 'i[][t][]=1&i[][t][]=2&i[][n]=3' 'i[][l][][n]=1&i[][l][][n]=2'
{"i":[{"p":{"amt":"5","cur":"usd"}},{"p":{"amt":"6"}}]}
{"i":[{"t":["1","2"],"n":"3"}]}
{"i":[{"l":[{"n":"1"},{"n":"2"}]}]}

$ qs parse --nested 'i[][p]=1&i[][p][q]=2' 'i[][p]=1&i[][p][]=2' 'i[][]=1&i[][p]=2' 'i[]=1&i[][p]=2'
{"i":[{"p":"1"},{"p":{"q":"2"}}]}
{"i":[{"p":"1"},{"p":["2"]}]}
{"i":[["1"],{"p":"2"}]}
{"i":["1",{"p":"2"}]}

# Contradictions are found before any input is read.
$ for options in '--deep -o sh' '--arrays comma -o lines' '--arrays comma --sep ,' '--dots -o pairs' '--dots --dups array'; do qs parse $options <&-; done
! --deep needs -o json, pretty or pairs
! --arrays comma needs -o json, pretty or pairs
! --arrays comma and a --sep that starts with a comma contradict each other
! --dots needs -o json or -o pretty
! --dups array and --dots contradict each other
[2]
