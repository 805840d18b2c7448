/* The keys that only track a click. This file needs no other, so that the manual can be made from it. */
#ifndef QS_TRACKERS_H
#define QS_TRACKERS_H

/* Each member is a list with commas. See sites.h for how a site is written. */
struct qs_tracker_row {
    char keys[1024];   /* patterns */
    char sites[64];    /* empty for every site */
    char kept_at[320]; /* words in the URL of a page that needs the key. Its room pads the row */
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
         "", ""}, \
            {"mkt_tok", "", "unsubscribe,emailwebview"}, {"si", "youtube.com,youtu.be,spotify.com", ""}, \
            {"ref_src,ref_url", "twitter.com,x.com", ""}, \
    }

#endif
