/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_KG_ALT 0x3
#define K_KG_ALTGR 0x1
#define K_KG_CTRL 0x2
#define K_KG_CTRLL 0x6
#define K_KG_CTRLR 0x7
#define K_KG_SHIFT 0
#define K_KG_SHIFTL 0x4
#define K_KG_SHIFTR 0x5
#define K_KT_ASCII 0x9
#define K_KT_BRL 0xe
#define K_KT_CONS 0x5
#define K_KT_CSI 0xf
#define K_KT_CUR 0x6
#define K_KT_DEAD 0x4
#define K_KT_DEAD2 0xd
#define K_KT_FN 0x1
#define K_KT_LATIN 0
#define K_KT_LETTER 0xb
#define K_KT_LOCK 0xa
#define K_KT_META 0x8
#define K_KT_PAD 0x3
#define K_KT_SHIFT 0x7
#define K_KT_SLOCK 0xc
#define K_KT_SPEC 0x2
#define K_K_ALLOCATED 0x27e
#define K_K_ALTSHIFTTAB 0x3
#define K_K_ALTTAB 0x2
#define K_K_NORMTAB 0
#define K_K_NOSUCHMAP 0x27f
#define K_K_SHIFTTAB 0x1
#define K_K_UNDO 0x1ff
/* clang-format on */
