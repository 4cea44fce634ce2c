#include "hamilton/taylor/real_mpfr.h"

#include "hamilton/taylor/loops_body.h"
