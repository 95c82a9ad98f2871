/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_ADJ_ESTERROR 0x8
#define K_ADJ_FREQUENCY 0x2
#define K_ADJ_MAXERROR 0x4
#define K_ADJ_MICRO 0x1000
#define K_ADJ_NANO 0x2000
#define K_ADJ_OFFSET 0x1
#define K_ADJ_OFFSET_SINGLESHOT 0x8001
#define K_ADJ_OFFSET_SS_READ 0xa001
#define K_ADJ_SETOFFSET 0x100
#define K_ADJ_STATUS 0x10
#define K_ADJ_TAI 0x80
#define K_ADJ_TICK 0x4000
#define K_ADJ_TIMECONST 0x20
#define K_STA_CLK 0x8000
#define K_STA_CLOCKERR 0x1000
#define K_STA_DEL 0x20
#define K_STA_FLL 0x8
#define K_STA_FREQHOLD 0x80
#define K_STA_INS 0x10
#define K_STA_MODE 0x4000
#define K_STA_NANO 0x2000
#define K_STA_PLL 0x1
#define K_STA_PPSERROR 0x800
#define K_STA_PPSFREQ 0x2
#define K_STA_PPSJITTER 0x200
#define K_STA_PPSSIGNAL 0x100
#define K_STA_PPSTIME 0x4
#define K_STA_PPSWANDER 0x400
#define K_STA_UNSYNC 0x40
#define K_TIME_DEL 0x2
#define K_TIME_ERROR 0x5
#define K_TIME_INS 0x1
#define K_TIME_OK 0
#define K_TIME_OOP 0x3
#define K_TIME_WAIT 0x4
/* clang-format on */
