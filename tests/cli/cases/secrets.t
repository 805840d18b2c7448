# The whole value, wherever it stands.
$ echo '{"Cookie":{"a":"S","b":[1,"S"]},"X-Api-Key":90817263,"has_password":true,"token":null,"n":1}' | qs redact
{"Cookie":{"a":"REDACTED","b":["REDACTED","REDACTED"]},"X-Api-Key":"REDACTED","has_password":true,"token":null,"n":1}

$ printf '%s\n' 'headers:' '  Authorization:' '  - Basic S3' '  Set-Cookie:' '  - a=S3;' '    b=S3' '  Host:' '  - a.example' | qs redact > out; grep -c S3 out; tail -n 2 out
0
  Host:
  - a.example

$ echo '{"h":{"Authorization":["S"]},"l":[{"value":"S","type":"text","key":"token"},["X-Api-Key","S"],{"key":"q","value":"hat"}]}' | jq . | qs redact | jq -c .
{"h":{"Authorization":["REDACTED"]},"l":[{"value":"REDACTED","type":"text","key":"token"},["X-Api-Key","REDACTED"],{"key":"q","value":"hat"}]}

$ printf '%s\n' '* [HTTP/2] [1] [x-api-key: S]' "Adding (b'authorization', b'S') to the table" "curl -u ann:S -b 'app=S' --password S https://a.example/" '<password>S</password><input name="token" value="S"><b>x</b>' | qs redact
* [HTTP/2] [1] [x-api-key: REDACTED]
Adding (b'authorization', b'REDACTED') to the table
curl -u ann:REDACTED -b 'REDACTED' --password REDACTED https://a.example/
<password>REDACTED</password><input name="token" value="REDACTED"><b>x</b>

$ printf 'user,password,n\nann,S,1\nbob,"S,""T",2\n' | qs redact | tr -d '"'
user,password,n
ann,REDACTED,1
bob,REDACTED,2

# Keys.
$ qs redact '/p?passkey=S&torrent_pass=S&_csrf=S&_xsrf=S&consumer_key=S&app_key=S&user[otp]=S&cvv=S&connect.sid=S&page=2' '{"cs(Cookie)":"a=S","http_cookie":"a=S"}' 'POSTGRES_PW=S' 'Authentication: S'
/p?passkey=REDACTED&torrent_pass=REDACTED&_csrf=REDACTED&_xsrf=REDACTED&consumer_key=REDACTED&app_key=REDACTED&user[otp]=REDACTED&cvv=REDACTED&connect.sid=REDACTED&page=2
{"cs(Cookie)":"REDACTED","http_cookie":"REDACTED"}
POSTGRES_PW=REDACTED
Authentication: REDACTED

# Shapes.
$ b() { printf %s "$1" | base64 -w0 | tr +/ -_ | tr -d =; }; r=$(seq -s '' 10 27); qs redact "/in?t=$(b '{"alg":"HS256"}').$(b '{"sub":"ann"}').$r&n=1" "clone https://ghp_$r@a.example/r" "POST https://hooks.slack.com/services/T01/B01/${r:12} ok" 'Basic authentication failed for commit 3f786850e387550fdab836ed7e6dc881de23001b'
/in?t=REDACTED&n=1
clone https://REDACTED@a.example/r
POST https://hooks.slack.com/services/T01/B01/REDACTED ok
Basic authentication failed for commit 3f786850e387550fdab836ed7e6dc881de23001b

# Placeholders stay.
$ printf '%s\n' 'DB_PASSWORD=${DB_PASSWORD}' '{"token":"{{token}}","api_key":"<API_KEY>","password":"[FILTERED]","Authorization":"Bearer <<TOKEN>>"}' | qs redact
DB_PASSWORD=${DB_PASSWORD}
{"token":"{{token}}","api_key":"<API_KEY>","password":"[FILTERED]","Authorization":"Bearer <<TOKEN>>"}

$ qs redact 'DB_PASSWORD=${PW:-hunter2}' 'Cookie: a=${A}; sid=hunter2' '{"required":["password","email"],"/oauth/token":{"post":"x"}}' | sed 's/.*REDACTED.*/hidden/'
hidden
hidden
{"required":["password","email"],"/oauth/token":{"post":"x"}}

$ echo 'token = next(it)' > a.py; qs redact -i a.py; cat a.py
token = next(it)
! a.py

# The text around a secret stays.
$ printf '%s\n' '<td>"token": "abc...</td><td>next</td>' '<p title="password=ab\" id="z">x</p>' | qs redact; printf '1\tCookie: a=b\t200\n' | qs redact | tr '\t' '|'
<td>"token": "REDACTED</td><td>next</td>
<p title="password=REDACTED" id="z">x</p>
1|Cookie: REDACTED|200

$ echo 'token=password: token=' | qs redact > once; qs redact < once | cmp - once

# A template's placeholder stays in a query too.
$ printf '%s\n' 'see https://a.example/?token={{token}}&key=${KEY}&sig=S' 'token: ${{ secrets.TOKEN }}' | qs redact
see https://a.example/?token={{token}}&key=${KEY}&sig=REDACTED
token: ${{ secrets.TOKEN }}

# A piece of a HAR file, with no indentation.
$ printf '%s\n' '"cookies": [' '{"name": "app", "value": "S"}]' | qs redact
"cookies": [
{"name": "app", "value": "REDACTED"}]

# A message is prose, though it starts with a pair.
$ printf '%s\n' '{"msg":"token=S is bad for ann"}' 'level=info msg="token=S is bad for ann"' | qs redact
{"msg":"token=REDACTED is bad for ann"}
level=info msg="token=REDACTED is bad for ann"

# An inner query that is partly encoded, the carets of cmd, and separators as entities.
$ printf '%s\n' '/go?u=/p%3Fkey=S' '/go?u=/p?a%26key=S' 'curl ^"http://h/?user^[password^]=S^"' 'curl ^"http://h/?toke^%^6e=S^"' '<a href="/?token&equals;S">' | qs redact
/go?u=/p%3Fkey=REDACTED
/go?u=/p?a%26key=REDACTED
curl ^"http://h/?user^[password^]=REDACTED^"
curl ^"http://h/?toke^%^6e=REDACTED^"
<a href="/?token&equals;REDACTED">

$ echo 'May  9 06:54:42 lb haproxy[41]: 192.0.2.7:28364 [09/May/2026:06:54:42.377] fe be/s1 1/0/2/3/6 404 639 - - ---- 6/1/0/0/0 0/0 "GET /s?token&#2361;S HTTP/1.1"' | qs redact | cut -d '"' -f 2
GET /s?token&#2361;REDACTED HTTP/1.1

# Digits around a colon are not always a time, and an option may start a line.
$ for line in 'passwd1:1234' '-u a:S' '-b a=S'; do printf '%s\n' 'a log that is long enough for the filter' "$line" | qs redact | tail -n 1; done
passwd1:REDACTED
-u a:REDACTED
-b REDACTED

$ printf '["?token=\0S"]\n' | qs redact
["?token=REDACTED"]

$ printf "add ('%0200d_token', 'S') now\n" 0 | qs redact | tr -s 0
add ('0_token', 'REDACTED') now

# A second run leaves the quotes and brackets beside a mask.
$ for line in "/&token=\\''" "{token=\\'" 'token":[-"'; do printf %s "$line" | qs redact > once; qs redact < once | cmp - once; grep -c REDACTED once; done
1
1
1

$ printf %s '"?z=\" z"' | qs redact --all > once; qs redact --all < once | cmp - once; grep -c REDACTED once
1

# The place shows these.
$ printf '%s\n' '<input type="password" value="S">' '["a","--password","S","x"]' '{"auth":{"user":"ann","pass":"S"}}' 'db://ann:$a1/S@h' 'http://h:$PORT/a@b' | qs redact
<input type="password" value="REDACTED">
["a","--password","REDACTED","x"]
{"auth":{"user":"ann","pass":"REDACTED"}}
db://ann:REDACTED@h
http://h:$PORT/a@b

$ qs redact 'PGPASSWORD=S psql -h db'
PGPASSWORD=REDACTED psql -h db

# These only name or describe a secret.
$ printf '%s\n' 'see arn:aws:secretsmanager:eu-west-1:123456789012:secret:prod-a1B2c3' '{"MinimumPasswordLength":8}' 'println!("{} has this password:", user)' | qs redact
see arn:aws:secretsmanager:eu-west-1:123456789012:secret:prod-a1B2c3
{"MinimumPasswordLength":8}
println!("{} has this password:", user)

# A sentence with commas is no header.
$ printf '%s\n' 'It gives an access key, secret key, and a token that you can use' 'one, two, three' | qs redact | tail -n 1
one, two, three

# A PEM key may have any length.
$ { echo '-----BEGIN PGP PRIVATE KEY BLOCK-----'; awk 'BEGIN { for (i = 0; i < 40000; i++) printf "%064d\n", i }'; printf '%s\n' 'abc=' '-----END PGP PRIVATE KEY BLOCK-----'; } | qs redact
-----BEGIN PGP PRIVATE KEY BLOCK-----
REDACTED
-----END PGP PRIVATE KEY BLOCK-----

# In broken JSON too, a second run leaves what the first one wrote.
$ for line in '"token":/"z' '"token":z""z' '"token":zz":"' "token':[z=1,z"; do echo "$line" | qs redact > once; qs redact < once | cmp - once; cat once; done
"token":REDACTED"REDACTED
"token":REDACTED"REDACTED
"token":REDACTED"
token':[z=REDACTED,REDACTED

$ echo 'token=\"?z= "z' | qs redact; printf '%s\n' "z &z=\\''z" | qs redact --all; echo ';z=z ;z' | qs redact --all
token=REDACTED
z &z=REDACTED
;z=REDACTED

$ printf '%s\n' 'the pattern is [a-z:_@/+=-]*' 'open ann:S@/shop now' | qs redact
the pattern is [a-z:_@/+=-]*
open ann:REDACTED@/shop now

# A secret element is found by its opening tag, with attributes and a prefix, wherever its text starts.
$ printf '%s\n' 'a=1' '<wsse:Password Type="text">' 'S' '</wsse:Password>' '<token n>S</token >' '<api:name>kept</api:name>' | qs redact
a=1
<wsse:Password Type="text">
REDACTED
</wsse:Password>
<token n>REDACTED</token >
<api:name>kept</api:name>

# A second run changes nothing, even where a mask makes the lines around it read differently.
$ printf '%s\n' 'token=S =' ' S' 'TOKEN="' '" =n' '{pwd:1,S' 'Bearer token%3DS' | qs redact > once; qs redact < once | cmp - once && grep -c S once
0
[1]

# A secret that goes on past the limit is not passed on in silence.
$ { echo 'TOKEN="S'; seq 10000; echo '"'; } | qs redact 2>&1 | grep -v '^[0-9"]'
TOKEN=REDACTED
qs: line 1: this secret does not end within the limit of 16 KiB, so later lines of it may not be hidden
[3]

# In XML, a name may be an attribute of the element, or the element before it.
$ printf '%s\n' '<entry key="db.password">S</entry>' '<property name="password"><value>S</value></property>' '<key>APIKey</key><string>S</string>' '<param-name>dbPassword</param-name><param-value>S</param-value>' '<textarea name="private_key">S</textarea>' '<password:hash>S</password:hash>' '<property>' '  <name>fs.password</name>' '  <value>S</value>' '</property>' '<key>APIKey</key>' '<string>S</string>' '<key>Title</key>' '<string>kept</string>' '<a name="password">kept</a>' '<password>S</password' '>' | qs redact
<entry key="db.password">REDACTED</entry>
<property name="password"><value>REDACTED</value></property>
<key>APIKey</key><string>REDACTED</string>
<param-name>dbPassword</param-name><param-value>REDACTED</param-value>
<textarea name="private_key">REDACTED</textarea>
<password:hash>REDACTED</password:hash>
<property>
  <name>fs.password</name>
  <value>REDACTED</value>
</property>
<key>APIKey</key>
<string>REDACTED</string>
<key>Title</key>
<string>kept</string>
<a name="password">kept</a>
<password>REDACTED</password
>

# So may it in other places.
$ printf '%s\n' 'a=1' '{"ParameterKey":"DBPassword","ParameterValue":"S"}' 'GET /a?d={%22name%22:%22token%22,%22value%22:%22S%22}' '{"a":"\u0026lt;password\u0026gt;S\u0026lt;/password\u0026gt;"}' 'args:' '- --password' '- S' '- --token' '- --verbose' 'env:' '- name: DB_PASSWORD' '  # rotated' '  value: S' '* Added cookie sid="S" for domain a.example, path /, expire 0' | qs redact
a=1
{"ParameterKey":"DBPassword","ParameterValue":"REDACTED"}
GET /a?d={%22name%22:%22token%22,%22value%22:%22REDACTED%22}
{"a":"\u0026lt;password\u0026gt;REDACTED\u0026lt;/password\u0026gt;"}
args:
- --password
- REDACTED
- --token
- --verbose
env:
- name: DB_PASSWORD
  # rotated
  value: REDACTED
* Added cookie sid="REDACTED" for domain a.example, path /, expire 0

# A variable may name its stage, and its value may hold &key=. A list stays a list.
$ printf '%s\n' 'API_KEY_PROD=S' 'GITHUB_TOKEN_2=S' 'TOKEN_URL=kept' 'export DB_PASSWORD=x7&Kq=9zP' 'authorization: [S]' 'client-key-data: S' 'keystorePass="S"' | qs redact
API_KEY_PROD=REDACTED
GITHUB_TOKEN_2=REDACTED
TOKEN_URL=kept
export DB_PASSWORD=REDACTED
authorization: [REDACTED]
client-key-data: REDACTED
keystorePass="REDACTED"

# A selector of CSS is no setting, and a reference to a secret is none.
$ printf '%s\n' '<style>.cookie:hover{color:red}.token:not(.a){top:0}</style>' '.show-password:focus {' 'token: ${{ steps.get-token.outputs.token || secrets.B }}' 'password: {{ .Values.password | quote }}' 'url: db://ann:$(DB_PASSWORD)@h' 'id-token: write' 'secretKeyRef:' '  key: password' | qs redact
<style>.cookie:hover{color:red}.token:not(.a){top:0}</style>
.show-password:focus {
token: ${{ steps.get-token.outputs.token || secrets.B }}
password: {{ .Values.password | quote }}
url: db://ann:$(DB_PASSWORD)@h
id-token: write
secretKeyRef:
  key: password

# A later word of a setting's name may be all in capitals.
$ printf '%s\n' 'a=1' 'Api KEY: S' 'Session ID = S' | qs redact
a=1
Api KEY: REDACTED
Session ID = REDACTED

# A URL's password may start with a quote.
$ printf '%s\n' 'a=1' 'db://ann:"S@h/x' | qs redact
a=1
db://ann:REDACTED@h/x
