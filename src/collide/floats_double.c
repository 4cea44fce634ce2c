#include "number/real_double.h"

#define FLOATS_INLINING FLATTENED
#define FLOATS_KIND FLOATS_IN_DOUBLES
#include "collide/floats_body.h"
