#include "hamilton/taylor/real_exact.h"

#include "hamilton/taylor/loops_body.h"
