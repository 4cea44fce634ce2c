#include "study/portrait.h"

#include "base/hash.h"
#include "collide/ladder.h"

enum { ROUGH_BITS = 64, USUAL_BITS = 256, UTMOST_BITS = 8192, UTMOST_SIZE = 20000 };

static Question coordinate(const carom_world *world, size_t index, const Instant *start) {
    size_t dimension = (size_t)world->dimension;
    uint32_t ball = (uint32_t)(index / (2 * dimension));
    return (Question){index / dimension % 2 ? ASK_VELOCITY : ASK_POSITION, start,
                      .contact = contact_alone(ball), .axis = (int)(index % dimension)};
}

static void portrait_init(Portrait *portrait, const carom_world *world) {
    *portrait = (Portrait){.balls = world->ball_count,
                           .count = coordinate_count(world),
                           .names = memory_new(world->ball_count, sizeof(Name)),
                           .forms = exact_array_new(coordinate_count(world))};
}

void portrait_of_branch(Portrait *portrait, Branch *branch, Namer *namer, Effort effort) {
    State *state = branch_state(branch);
    portrait_init(portrait, state->world);
    portrait->enclosures = _arb_vec_init((slong)portrait->count);
    const Exact zero = EXACT_ZERO;
    Instant start = instant_given(&zero);
    for (size_t i = 0; i < portrait->count; i++) {
        Question question = coordinate(state->world, i, &start);
        ladder_enclose(portrait->enclosures + i, &portrait->forms[i], state, &question,
                       effort == EFFORT_UTMOST ? UTMOST_BITS : USUAL_BITS);
        if (!exact_is_closed(&portrait->forms[i]))
            exact_clear(&portrait->forms[i]);
    }
    lineage_name(portrait->names, &branch->lineage, state, namer, NULL);
}

/* Larger closed forms change no decision, but they may spend a budget that the run needs. */
void portrait_of_course(Portrait *portrait, const Course *course, Namer *namer, Effort effort) {
    Course again = *course;
    again.pulse = NULL;
    SCOPED(branch_clear) Branch branch = {0};
    if (effort == EFFORT_UTMOST) {
        again.options.exact_size = UTMOST_SIZE + 8 * (int64_t)course->world->largest_form;
        branch_run(&branch, &again);
        again.options = course->options;
    }
    if (!branch.run || !branch_is_finished(&branch)) {
        branch_clear(&branch);
        branch_run(&branch, &again);
    }
    portrait_of_branch(portrait, &branch, namer, effort);
}

void portrait_of_flights(Portrait *portrait, const Flight *flights, Namer *namer) {
    size_t dimension = (size_t)namer->world->dimension;
    portrait_init(portrait, namer->world);
    for (size_t ball = 0; ball < portrait->balls; ball++) {
        portrait->names[ball] = namer_flight(namer, &flights[ball]);
        for (size_t k = 0; k < dimension; k++) {
            exact_set(&portrait->forms[2 * dimension * ball + k], &flights[ball].x[k]);
            exact_set(&portrait->forms[(2 * ball + 1) * dimension + k], &flights[ball].v[k]);
        }
    }
}

void portrait_clear(Portrait *portrait) {
    if (portrait->enclosures)
        _arb_vec_clear(portrait->enclosures, (slong)portrait->count);
    exact_array_free(portrait->forms, portrait->count);
    free(portrait->names);
    *portrait = (Portrait){0};
}

static void enclose(arb_t out, const Portrait *portrait, size_t index) {
    if (portrait->enclosures)
        arb_set(out, portrait->enclosures + index);
    else
        exact_enclose(out, &portrait->forms[index], UTMOST_BITS);
}

static Sign compare(const Portrait *a, const Portrait *b, size_t index, Field *field) {
    Sign sign = exact_compare(&a->forms[index], &b->forms[index], field);
    if (sign != SIGN_UNKNOWN)
        return sign;
    arb_t first, second;
    arb_init(first);
    arb_init(second);
    enclose(first, a, index);
    enclose(second, b, index);
    arb_sub(first, first, second, ROUGH_BITS);
    sign = sign_of_enclosure(first);
    arb_clear(first);
    arb_clear(second);
    return sign;
}

Verdict portraits_agree(const Portrait *a, const Portrait *b, Namer *namer) {
    size_t each = a->count / a->balls;
    Verdict verdict = VERDICT_YES;
    for (size_t ball = 0; ball < a->balls; ball++) {
        if (a->names[ball] == b->names[ball])
            continue;
        if (a->names[ball] & b->names[ball] & 1)
            return VERDICT_NO;
        for (size_t i = ball * each; i < (ball + 1) * each; i++) {
            Sign sign = compare(a, b, i, values_field(&namer->values));
            if (sign == SIGN_UNKNOWN)
                verdict = VERDICT_UNKNOWN;
            else if (sign != SIGN_ZERO)
                return VERDICT_NO;
        }
    }
    return verdict;
}

void coordinates_of_state(Approx *coordinates, State *state) {
    Instant start = instant_given(&EXACT_ZERO);
    coordinates_at(coordinates, state, &start);
}

void coordinates_at(Approx *coordinates, State *state, const Instant *time) {
    arb_t enclosure;
    arb_init(enclosure);
    for (size_t i = 0; i < coordinate_count(state->world); i++) {
        Question question = coordinate(state->world, i, time);
        enclosures_answer(enclosure, state->enclosures, &question, ROUGH_BITS);
        coordinates[i] = approx_from_arb(enclosure);
    }
    arb_clear(enclosure);
}

Approx fingerprint_of(const Approx *coordinates, size_t count) {
    Approx sum = {0, 0};
    for (size_t i = 0; i < count; i++) {
        Approx weight = {(double)(hash_mix(0, i) >> 11) * 0x1p-53, 0};
        sum = approx_add(sum, approx_mul(weight, coordinates[i]));
    }
    /* Its upper and lower bounds overflow, so this one overlaps every other. */
    return isfinite(sum.mid) && isfinite(sum.rad) ? sum : (Approx){0, DBL_MAX};
}
