#include "hamilton/taylor/real_exact.h"

#define series_dot(series, ...) real_dot(__VA_ARGS__, (series)->prec)

#include "hamilton/taylor/loops_body.h"
