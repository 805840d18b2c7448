/* The keys that only track a click. This file needs no other, so that the manual can be made from it. */
#ifndef QS_TRACKERS_H
#define QS_TRACKERS_H

/* Each member is a list with commas. See sites.h for how a site is written. */
struct qs_tracker_row {
    const char *keys;    /* patterns */
    const char *sites;   /* NULL for every site */
    const char *kept_at; /* words in the address of a page that needs the key, or NULL */
};

/* A word that another site could use for something else, such as si, has its sites. With more than 64
 * patterns in all, a qs_key_list is slower. */
#define QS_TRACKER_ROWS \
    { \
        {"utm_*,gclid,gclsrc,gbraid,wbraid,dclid,gad_source,gad_campaignid,srsltid,_ga,_gl,fbclid," \
         "fb_action_ids,fb_action_types,msclkid,twclid,ttclid,yclid,ymclid,ysclid,igshid,igsh,li_fat_id," \
         "mc_cid,mc_eid,_hsenc,_hsmi,__hstc,__hssc,__hsfp,hsctatracking,hsa_*,vero_id,vero_conv," \
         "oly_anon_id,oly_enc_id,_openstat,s_kwcid,s_cid,mtm_*,pk_campaign,pk_kwd,pk_source,pk_medium," \
         "pk_cid,rb_clickid,irclickid,wickedid,ml_subscriber*,_branch_match_id", \
         NULL, NULL}, \
            {"mkt_tok", NULL, "unsubscribe,emailwebview"}, {"si", "youtube.com,youtu.be,spotify.com", NULL}, \
            {"ref_src,ref_url", "twitter.com,x.com", NULL}, \
    }

#endif
