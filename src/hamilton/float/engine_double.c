#include "hamilton/taylor/real_double.h"

#include "hamilton/float/engine_body.h"
