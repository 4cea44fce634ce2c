/* The inside of the filter, for its files. */
#ifndef CAROM_COLLIDE_FILTER_LAYER_H
#define CAROM_COLLIDE_FILTER_LAYER_H

#include "collide/filter.h"

#include "number/real_approx.h"

#include "collide/kernel_meeting.h"

/* Most questions are about two balls on straight lines, in one image. */
#define IS_USUAL(layer, contact) \
    (!(layer)->falls && (contact).image == 0 && !contact_is_wall((layer)->world, contact))
#define FOR_ITS_KIND(layer, contact, call)                     \
    (IS_USUAL(layer, contact) ? FOR_ITS_DIMENSION(layer, call) \
                              : ((layer)->falls ? (call) : FOR_ITS_DIMENSION(layer, call)))

struct Filter {
    Layer layer;
};

static inline bool is_nought(Approx x) {
    return x.mid == 0 && x.rad == 0;
}

#endif
