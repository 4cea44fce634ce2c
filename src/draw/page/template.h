/* The files of web/, which embed.py joins when the library is built. */
#ifndef CAROM_DRAW_PAGE_TEMPLATE_H
#define CAROM_DRAW_PAGE_TEMPLATE_H

/* A whole page, but for the words @TITLE@ and @DATA@, which it has once each and in that order. */
extern const char PAGE_TEMPLATE[];

#endif
