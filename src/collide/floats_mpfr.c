#include "number/real_mpfr.h"

#define FLOATS_INLINING
#define FLOATS_KIND FLOATS_IN_MPFR
#include "collide/floats_body.h"
