/* Bounces that a run summed to their limit without computing them. They can be large enough to see:
 * with a restitution of 0.999, the first hop that is summed is 60% as high as the very first. */
#ifndef CAROM_DRAW_PAGE_SUMMED_H
#define CAROM_DRAW_PAGE_SUMMED_H

#include "base/text.h"
#include "draw/scene.h"

/* A ball's way from its last computed collision to a limit. */
typedef struct Span {
    size_t ball;
    Knot from, to;
} Span;

typedef LIST(Span) Spans;

/* Notes a span, if its bounces could be seen. */
void summed_note(Spans *spans, const Scene *scene, Span span);

/* Adds the member `knots`, with the bounces in the spans. The run had so many collisions. */
void summed_write(Text *json, const Scene *scene, Spans *spans, int64_t collisions);

#endif
