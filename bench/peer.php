<?php
// What a PHP user would write for each job: php peer.php FUNCTION RECORD_END_IN_HEX. A null prints nothing.
const J = JSON_UNESCAPED_UNICODE | JSON_UNESCAPED_SLASHES | JSON_INVALID_UTF8_SUBSTITUTE;

function pairs($query) { parse_str($query, $pairs); return $pairs; }
function query($pairs) { return http_build_query($pairs, '', '&', PHP_QUERY_RFC3986); }
function after_mark($url) { return explode('?', $url, 2)[1] ?? ''; }
function target($line) { return explode(' ', $line, 8)[6]; }

function escape($l) { return rawurlencode($l); }
function escape_latin1($l) { return rawurlencode(iconv('UTF-8', 'latin1', $l)); }
function unescape($l) { return rawurldecode($l); }
function unescape_oneline($l) { return addcslashes(rawurldecode($l), "\0..\37"); }
function unescape_replace($l) { return iconv('UTF-8', 'UTF-8//IGNORE', rawurldecode($l)); }
function unescape_latin1($l) { return iconv('latin1', 'UTF-8', rawurldecode($l)); }

function parse($l) { return json_encode(pairs($l), J); }
function parse_url_line($l) { return json_encode(pairs(explode('?', $l, 2)[1]), J); }
function parse_log($l) { return json_encode(pairs(after_mark(target($l))), J); }
function parse_html($l) { return json_encode(pairs(str_replace('&amp;', '&', $l)), J); }
function parse_latin1($l) { return json_encode(array_map(fn($v) => iconv('latin1', 'UTF-8', $v), pairs($l)), J); }
function parse_pretty($l) { return json_encode(pairs($l), J | JSON_PRETTY_PRINT); }
function parse_pairs($l) { $a = pairs($l); return json_encode(array_map(null, array_keys($a), $a), J); }
function parse_lines($l) { foreach (pairs($l) as $k => $v) echo "$k=$v\n"; return '--'; }
function parse_sh($l) { foreach (pairs($l) as $k => $v) echo "QS_$k='", str_replace("'", "'\\''", $v), "'\n"; }

function stringify($l) { return query(json_decode($l[-1] === '}' ? $l : "$l}", true)); }
function stringify_gb18030($l) {
    $a = json_decode($l, true);
    array_walk_recursive($a, function (&$v) { $v = iconv('UTF-8', 'gb18030', $v); });
    return query($a);
}
function stringify_lines($record) {
    foreach (explode("\n", $record) as $line) { [$k, $v] = explode('=', $line, 2); $a[$k] = $v; }
    return query($a);
}

function get($l) { return pairs(explode('?', $l, 2)[1])['q'] ?? null; }
function get_log($l) { return pairs(after_mark(target($l)))['q'] ?? null; }
function get_query($l) { return pairs($l)['q'] ?? null; }
function get_columns($l) {
    $a = pairs(after_mark($l));
    $row = ($a['utm_source'] ?? '') . "\t" . ($a['utm_medium'] ?? '') . "\t" . ($a['q'] ?? '');
    return $row === "\t\t" ? null : $row;
}

function drop($l) {
    [$page, $q] = explode('?', $l, 2);
    $a = pairs($q);
    unset($a['gclid'], $a['fbclid']);
    return $page . '?' . query($a);
}
function edited($url, $change) {
    $parts = explode('?', $url, 2);
    return isset($parts[1]) ? $parts[0] . '?' . query($change(pairs($parts[1]))) : $url;
}
function with_keys($test) { return fn($a) => array_filter($a, $test, ARRAY_FILTER_USE_KEY); }
function drop_log($l) {
    $fields = explode(' ', $l, 8);
    $fields[6] = edited($fields[6], with_keys(fn($k) => !str_starts_with($k, 'utm_')));
    return implode(' ', $fields);
}
function keep($l) { return edited($l, with_keys(fn($k) => str_contains($k, 'id'))); }
function set($l) { return edited($l, function ($a) { $a['page'] = 2; return $a; }); }
function sort_keys($l) { return edited($l, function ($a) { ksort($a); return $a; }); }

// The loop is compiled with the function's name in it, so that the call is a direct one.
$end = hex2bin($argv[2]);
ob_start(null, 65536);
eval('while (($l = stream_get_line(STDIN, 1 << 26, $end)) !== false) {
    $r = ' . $argv[1] . '($l);
    if ($r !== null) echo $r, "\n";
}');
