#include "collide/hop_clear.h"

#include "collide/ladder.h"
#include "number/linear.h"
#include "number/real_exact.h"

bool hop_misses_ceiling(State *state, Contact contact, Contact hop) {
    const carom_world *world = state->world;
    if (!contact_is_flat(world, contact) || contact_is_two_sided(world, contact) ||
        state_pull(state, contact) != SIGN_POSITIVE ||
        !pieces_move_together(world, contact_site(world, contact).item,
                              contact_site(world, hop).item) ||
        !exact_are_parallel(contact_piece(world, contact)->vector,
                            contact_piece(world, hop)->vector, (size_t)world->dimension,
                            forms_field(state->forms)))
        return false;
    Sign course = ladder_climb(state, &(Question){ASK_COURSE, &state->now, .contact = contact});
    return course == SIGN_NEGATIVE || course == SIGN_ZERO;
}

bool hop_ignores_wall(const State *state, Contact contact, Contact hop) {
    const carom_world *world = state->world;
    return contact_is_flat(world, contact) && !contact_is_two_sided(world, contact) &&
           walls_are_square(world, hop, contact) && state_pull(state, contact) == SIGN_ZERO;
}

static Real ask(Arith *A, State *state, Quantity quantity, Contact contact, int axis) {
    Cell *answer = fresh(A);
    forms_answer(answer, state->forms,
                 &(Question){quantity, &state->now, .contact = contact, .axis = axis});
    return answer;
}

static Vector along(Arith *A, Vector x, Vector normal) {
    return vector_addmul(A, x, neg(A, dot(A, x, normal)), normal);
}

/* With no relative acceleration along the wall, the square of that distance, less that of the
 * reach, is a*s^2 + 2*b*s + c. It is least at the start, at the end, or at its vertex. */
bool hop_stays_aside(State *state, Contact contact, Contact hop, const Exact *end) {
    const carom_world *world = state->world;
    if (contact_is_flat(world, contact) || contact_is_hollow(world, contact) ||
        contact_is_of_particles(world, contact))
        return false;
    SCOPED(arith_free) Arith *A = memory_new(1, sizeof *A);
    A->field = field_for_input();
    Vector normal = vector_load(contact_piece(world, hop)->vector, world->dimension);
    Vector da = vector_load(forms_a(state->forms, contact.ball), world->dimension);
    if (!contact_is_wall(world, contact))
        da = vector_sub(A, da, vector_load(forms_a(state->forms, contact.other), world->dimension));
    Vector dx = da;
    Vector dv = da;
    for (int k = 0; k < world->dimension; k++) {
        dx.at[k] = ask(A, state, ASK_SEPARATION, contact, k);
        dv.at[k] = ask(A, state, ASK_DRIFT, contact, k);
    }
    da = along(A, da, normal);
    dx = along(A, dx, normal);
    dv = along(A, dv, normal);
    Cell *reach = fresh(A);
    contact_reach(reach, world, contact, &A->field);
    Real a = dot(A, dv, dv);
    Real b = dot(A, dx, dv);
    Real c = sub(A, dot(A, dx, dx), square(A, reach));
    if (sign_of(A, dot(A, da, da)) != SIGN_ZERO || sign_of(A, c) != SIGN_POSITIVE)
        return false;
    Sign heading = sign_of(A, b);
    if (heading == SIGN_POSITIVE || heading == SIGN_ZERO ||
        sign_of(A, sub(A, square(A, b), mul(A, a, c))) == SIGN_NEGATIVE)
        return true;
    Real s = sub(A, end, ask(A, state, ASK_TIME, contact, 0));
    Real late = add(A, mul(A, a, s), b);
    return sign_of(A, late) == SIGN_NEGATIVE &&
           sign_of(A, add(A, mul(A, add(A, late, b), s), c)) == SIGN_POSITIVE;
}
