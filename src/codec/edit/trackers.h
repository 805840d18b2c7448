/* The keys that only ever track a click. This file needs no other, so that the manual can be made from it. */
#ifndef QS_TRACKERS_H
#define QS_TRACKERS_H

/* Patterns, between commas. None is a word that a site could use for something else, such as ref. */
#define QS_TRACKERS \
    "utm_*,gclid,gclsrc,gbraid,wbraid,dclid,gad_source,gad_campaignid,srsltid,_ga,_gl,fbclid,msclkid," \
    "twclid,ttclid,yclid,ysclid,igshid,igsh,li_fat_id,mc_cid,mc_eid,_hsenc,_hsmi,__hstc,__hssc,__hsfp," \
    "hsctatracking,mkt_tok,vero_id,vero_conv,oly_anon_id,oly_enc_id,_openstat,s_kwcid,mtm_*," \
    "pk_campaign,pk_kwd"

#endif
