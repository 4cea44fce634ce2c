#include "hamilton/taylor/real_arb.h"

#include "hamilton/taylor/loops_body.h"
