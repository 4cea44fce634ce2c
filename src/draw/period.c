#include "draw/period.h"

Vec period_wrap(const Scene *scene, Vec point) {
    for (int k = 0; k < MAX_DIMENSION; k++)
        if (scene->period.at[k] > 0)
            point.at[k] -= scene->period.at[k] * floor(point.at[k] / scene->period.at[k]);
    return point;
}

size_t period_shifts(Vec shifts[MOST_IMAGES], const Scene *scene, const Box *box) {
    size_t count = 1;
    shifts[0] = VEC_ZERO;
    for (int k = 0; k < MAX_DIMENSION; k++) {
        double period = scene->period.at[k];
        for (size_t i = 0, before = count; period > 0 && i < 2 * before; i++) {
            if (i < before ? box->low[k] >= 0 : box->high[k] <= period)
                continue;
            shifts[count] = shifts[i % before];
            shifts[count++].at[k] = i < before ? period : -period;
        }
    }
    return count;
}
