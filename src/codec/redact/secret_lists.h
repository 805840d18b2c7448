/* The keys and the shapes that are secret. This file needs no other, so that the manual can be made from it.
 */
#ifndef QS_SECRET_LISTS_H
#define QS_SECRET_LISTS_H

/* Patterns, between commas, for a key in lower case with only its letters and digits. A bare "key" is too
 * common a word outside queries, and "*credentials" would take in the Access-Control-Allow-Credentials
 * header. */
#define QS_KEYS_SECRET_ANYWHERE \
    "*password*,*passwd*,*passphrase,*pwd,*secret," \
    "*apikey,*accesskey,*accesskeyid,*secretkey*,*privatekey,*authkey,*accountkey,*subscriptionkey," \
    "*functionskey,*encryptionkey,*customerkey,*signingkey,*masterkey,*sessionkey,*passkey,*consumerkey," \
    "*appkey,tlskey,clientkeydata,requirepass,*storepass,xauth,auths,dockerconfigjson," \
    "*signature,*credential,credentials," \
    "*sessionid,*sessid,connectsid,*authorization,authentication,*cookie,cookies,*csrf,*xsrf," \
    "*token,*tokenhint,*jwt,*assertion,*authorizationcode,codeverifier,devicecode,oauthverifier,authreqid," \
    "dpop," \
    "samlresponse,samlart,wresult"

#define QS_KEYS_SECRET_IN_QUERIES \
    "code,authcode,usercode,key,sig,hmac,googleaccessid,auth,pass,otp,cvv,sid,session,ticket"

/* These are compared with their marks. The first are secret anywhere in a name in capitals, as STRIPE_KEY is.
 */
#define QS_SECRET_VARIABLES "*_KEY,*_PASS,*_PW"
#define QS_SECRET_QUERY_ENDINGS "*_pass,*[otp]"

/* A name in capitals is as secret with one of these after it, or a number, as API_KEY_PROD is. */
#define QS_STAGES "prod production live staging stage dev development test qa sandbox local old new "

/* A name that ends so is about a secret, and holds none. */
#define QS_DESCRIBING_ENDINGS "*_file,*-file,*length,*policy,*ref"

/* Members that only describe a secret, and stay when it is hidden. Each has a space after it. */
#define QS_DESCRIBING_KEYS \
    "type description file username user name title format in scheme bearerformat $ref required nullable " \
    "external " \
    "minlength maxlength min max pattern valuefrom secretkeyref secretname " \
    "documentation summary shape location locationname method requesturi expiration expires arn "

enum qs_shape_kind {
    QS_WORD_SHAPE,    /* letters and digits follow the prefix, and all of it is hidden */
    QS_TOKEN_SHAPE,   /* - and _ too */
    QS_JWT_SHAPE,     /* three or more such parts, with dots between them */
    QS_BEARER_SHAPE,  /* the prefix stays */
    QS_BASIC_SHAPE,   /* so does this one; user:password follows in base64 */
    QS_WEBHOOK_SHAPE, /* an address, whose first part that is long enough is hidden */
};

/* Each is SHAPE(prefix, the fewest bytes that follow it, kind, whose it is). */
#define QS_SHAPES(SHAPE) \
    SHAPE("eyJ", 16, JWT, "JWT") \
    SHAPE("Bearer ", 12, BEARER, "bearer token") \
    SHAPE("Basic ", 4, BASIC, "basic credentials") \
    SHAPE("ghp_", 30, WORD, "GitHub token") \
    SHAPE("gho_", 30, WORD, "GitHub token") \
    SHAPE("ghu_", 30, WORD, "GitHub token") \
    SHAPE("ghs_", 30, WORD, "GitHub token") \
    SHAPE("ghr_", 30, WORD, "GitHub token") \
    SHAPE("github_pat_", 40, TOKEN, "GitHub token") \
    SHAPE("glpat-", 20, TOKEN, "GitLab token") \
    SHAPE("xoxa-", 20, TOKEN, "Slack token") \
    SHAPE("xoxb-", 20, TOKEN, "Slack token") \
    SHAPE("xoxp-", 20, TOKEN, "Slack token") \
    SHAPE("xapp-", 20, TOKEN, "Slack token") \
    SHAPE("sk_live_", 20, WORD, "Stripe key") \
    SHAPE("sk_test_", 20, WORD, "Stripe key") \
    SHAPE("rk_live_", 20, WORD, "Stripe key") \
    SHAPE("whsec_", 24, WORD, "Stripe key") \
    SHAPE("AKIA", 16, WORD, "AWS key") \
    SHAPE("ASIA", 16, WORD, "AWS key") \
    SHAPE("AIza", 35, TOKEN, "Google key") \
    SHAPE("ya29.", 30, TOKEN, "Google token") \
    SHAPE("sk-", 32, TOKEN, "OpenAI or Anthropic key") \
    SHAPE("npm_", 36, WORD, "npm token") \
    SHAPE("pypi-", 50, TOKEN, "PyPI token") \
    SHAPE("hf_", 30, WORD, "Hugging Face token") \
    SHAPE("shpat_", 32, WORD, "Shopify token") \
    SHAPE("hooks.slack.com/", 20, WEBHOOK, "Slack webhook") \
    SHAPE("discord.com/api/", 40, WEBHOOK, "Discord webhook") \
    SHAPE("discordapp.com/api/", 40, WEBHOOK, "Discord webhook") \
    SHAPE("api.telegram.org/", 30, WEBHOOK, "Telegram token")

#endif
