#include "codec/redact/secret_keys.h"

#include <stddef.h>

/* clang-format off */
const char *const qs_keys_secret_anywhere[] = {
    /* Passwords */
    "*password*", "*passwd*", "*passphrase", "*pwd", "*secret",
    /* Keys. A bare "key" is too common a word outside queries. */
    "*apikey", "*accesskey", "*accesskeyid", "*secretkey*", "*privatekey", "*authkey", "*accountkey",
    "*subscriptionkey", "*functionskey", "*encryptionkey", "*customerkey", "*signingkey", "*masterkey",
    "*sessionkey",
    /* Signed URLs. "*credentials" would take in the Access-Control-Allow-Credentials header. */
    "*signature", "*credential", "credentials",
    /* Sessions and HTTP */
    "*sessionid", "*sessid", "*authorization", "cookie", "cookies", "setcookie",
    /* OAuth and OpenID Connect */
    "*token", "*tokenhint", "*jwt", "*assertion", "*authorizationcode", "codeverifier", "devicecode",
    "oauthverifier", "authreqid", "dpop",
    /* SAML and WS-Federation */
    "samlresponse", "samlart", "wresult",
    NULL,
};

const char *const qs_keys_secret_in_queries[] = {
    "code", "authcode", "usercode", "key", "sig", "hmac", "googleaccessid", "auth", "pass", "otp", "sid",
    "session", "ticket",
    NULL,
};
/* clang-format on */

const char *const qs_secret_variable_endings[] = {"_KEY", "_PASS", NULL};
