#include "study/portrait.h"

#include "base/hash.h"
#include "collide/ladder.h"

enum { ROUGH_BITS = 64, USUAL_BITS = 256, UTMOST_BITS = 8192, UTMOST_SIZE = 20000 };

static Question coordinate(const carom_world *world, size_t index, const Instant *start) {
    static const Quantity vectors[] = {ASK_POSITION, ASK_VELOCITY, ASK_SPIN};
    size_t dimension = (size_t)world->dimension;
    size_t width = coordinate_width(world);
    size_t own = index % width;
    bool last = world->pocket_count > 0 && own == width - 1;
    return (Question){last ? ASK_EXIT : vectors[own / dimension], start,
                      .contact = contact_alone((uint32_t)(index / width)),
                      .axis = last ? 0 : (int)(own % dimension)};
}

static bool has_no_answer(const State *state, const Question *question) {
    return question->quantity == ASK_EXIT && !state_is_pocketed(state, question->contact.ball);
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
        if (has_no_answer(state, &question)) {
            exact_set_si(&portrait->forms[i], -1);
            arb_set_si(portrait->enclosures + i, -1);
            continue;
        }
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

static void copy_flight(Exact *forms, const Flight *flight, const carom_world *world,
                        Field *field) {
    int dimension = world->dimension;
    for (int k = 0; k < dimension; k++) {
        exact_mul(&forms[k], &flight->v[k], flight->pocket ? &flight->exit : &EXACT_ZERO, field);
        exact_add(&forms[k], &forms[k], &flight->x[k], field);
        exact_set(&forms[dimension + k], &flight->v[k]);
    }
    for (int k = 0; world->has_spin && k < world_spin_axes(world); k++)
        exact_set(&forms[2 * dimension + k], &flight->w[k]);
    if (world->pocket_count > 0)
        exact_set(&forms[coordinate_width(world) - 1],
                  flight->pocket ? &flight->exit : &EXACT_SMALL(-1));
}

void portrait_of_flights(Portrait *portrait, const Flight *flights, Namer *namer) {
    const carom_world *world = namer->world;
    portrait_init(portrait, world);
    for (uint32_t ball = 0; ball < portrait->balls; ball++) {
        portrait->names[ball] = namer_flight(namer, ball, &flights[ball]);
        copy_flight(portrait->forms + ball * coordinate_width(world), &flights[ball], world,
                    values_field(&namer->values));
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

/* Zero just if two positions are whole periods apart. Only the nearest whole number can be that. */
static Sign compare_round(const Portrait *a, const Portrait *b, size_t index, const Exact *period,
                          Field *field) {
    arb_t periods, other;
    arb_init(periods);
    arb_init(other);
    enclose(periods, a, index);
    enclose(other, b, index);
    arb_sub(periods, periods, other, UTMOST_BITS);
    exact_enclose(other, period, UTMOST_BITS);
    arb_div(periods, periods, other, UTMOST_BITS);
    Sign sign = arb_contains_int(periods) ? SIGN_UNKNOWN : SIGN_POSITIVE;
    EXACT_LOCAL(shifted);
    exact_set_si(&shifted, 0);
    if (sign == SIGN_UNKNOWN && arb_get_unique_fmpz(&shifted.rational.num, periods)) {
        exact_mul(&shifted, &shifted, period, field);
        exact_add(&shifted, &shifted, &b->forms[index], field);
        sign = exact_compare(&a->forms[index], &shifted, field);
    }
    arb_clear(periods);
    arb_clear(other);
    return sign;
}

/* The period of a ball's coordinate, or NULL. */
static const Exact *period_of(const carom_world *world, size_t own) {
    return own < (size_t)world->dimension && !exact_is_zero(&world->period[own])
               ? &world->period[own]
               : NULL;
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
            const Exact *period = period_of(namer->world, i % each);
            Field *field = values_field(&namer->values);
            Sign sign = period ? compare_round(a, b, i, period, field) : compare(a, b, i, field);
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
        if (has_no_answer(state, &question))
            arb_set_si(enclosure, -1);
        else
            enclosures_answer(enclosure, state->enclosures, &question, ROUGH_BITS);
        coordinates[i] = approx_from_arb(enclosure);
    }
    arb_clear(enclosure);
}

/* How far x/period is from a whole number, after a shift that mirrors don't respect. That changes
 * no faster than x/period does, and taking the nearest whole number off a double is exact. */
static Approx folded(Approx x, Approx period) {
    Approx periods = approx_add(approx_div(x, period), (Approx){0.3819660112501051, 0});
    return (Approx){fabs(periods.mid - round(periods.mid)), periods.rad};
}

Approx fingerprint_of(const Approx *coordinates, const carom_world *world) {
    size_t width = coordinate_width(world);
    Approx sum = {0, 0};
    for (size_t i = 0; i < width * world->ball_count; i++) {
        Approx weight = {(double)(hash_mix(0, i) >> 11) * 0x1p-53, 0};
        Approx x = coordinates[i];
        if (world->is_periodic && period_of(world, i % width))
            x = folded(x, world->rough_period[i % width]);
        sum = approx_add(sum, approx_mul(weight, x));
    }
    /* Its upper and lower bounds overflow, so this one overlaps every other. */
    return isfinite(sum.mid) && isfinite(sum.rad) ? sum : (Approx){0, DBL_MAX};
}
