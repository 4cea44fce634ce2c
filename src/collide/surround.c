#include "collide/surround.h"

#include "collide/ladder.h"

bool surround_halt_far(State *state, uint32_t ball) {
    return state_halt(state, CAROM_LIMIT, "'%s' has gone round the periodic box too many times",
                      carom_world_id(state->world, ball));
}

static void add_possible(Contacts *out, const State *state, uint32_t ball, const Sites *sites) {
    for (size_t i = 0; i < sites->count; i++) {
        Contact contact = contact_with_site(state->world, ball, sites->items[i]);
        if (state_may_meet(state, contact))
            LIST_PUSH(*out, contact);
    }
}

bool surround_find(Contacts *out, State *state, uint32_t ball, Approx when, double margin) {
    size_t first = out->count;
    add_possible(out, state, ball, &state->scenery.everywhere);
    if (!state->scenery.atlas && state->scenery.roaming.count == 0)
        return true;
    Box box = filter_sweep(state->filter, ball, when, margin);
    state->sites.count = 0;
    if (!scenery_search(&state->scenery, &box, filter_wall_time(state->filter, when),
                        &state->sites))
        return surround_halt_far(state, ball);
    add_possible(out, state, ball, &state->sites);
    if (out->count > first + 1)
        qsort(out->items + first, out->count - first, sizeof(Contact), by_contact);
    return true;
}

Kinship surround_kinship(const State *state, Contact a, Contact b) {
    const carom_world *world = state->world;
    if (!contact_is_wall(world, a) || !contact_is_wall(world, b) ||
        !survey_coincide(state->survey, contact_site(world, a), contact_site(world, b)))
        return KIN_NONE;
    return contact_is_behind(world, a) == contact_is_behind(world, b) ? KIN_TWINS : KIN_OPPOSED;
}

Cover surround_cover_by(Contact *gate, const State *state, Contact held, Contact contact) {
    const carom_world *world = state->world;
    Kinship kinship = surround_kinship(state, held, contact);
    gate->other = 0;
    if (kinship != KIN_NONE)
        return kinship == KIN_TWINS ? COVER_TWIN : COVER_HIDDEN;
    uint32_t piece = 0;
    Lie lie = contact_is_wall(world, contact)
                  ? survey_lie(&piece, state->survey, contact_face(world, held),
                               contact_site(world, contact))
                  : LIE_ANYHOW;
    if (lie != LIE_TANGENT)
        return lie == LIE_UNDER ? COVER_HIDDEN : COVER_NONE;
    if (piece != 0)
        *gate = contact_beside(world, contact, piece);
    return COVER_TANGENT;
}

Cover surround_cover(Contact *gate, const State *state, Contact contact) {
    const Stance *stance = state->stances[contact.ball];
    Cover cover = stance_holds(stance, contact) ? COVER_TWIN : COVER_NONE;
    gate->other = 0;
    for (size_t i = 0; cover == COVER_NONE && i < stance->walls.count; i++)
        cover = surround_cover_by(gate, state, stance_wall(stance, contact.ball, i), contact);
    return cover;
}

bool surround_holds(const State *state, Contact contact) {
    const Stance *stance = state->stances[contact.ball];
    for (size_t i = 0; i < stance->walls.count; i++)
        if (surround_kinship(state, stance_wall(stance, contact.ball, i), contact) == KIN_TWINS)
            return true;
    return false;
}

bool surround_are_abreast(const State *state, Contact pair, Contact held) {
    const carom_world *world = state->world;
    Contact first = {pair.ball, held.other, 0};
    Contact second = {pair.other, held.other, 0};
    return contact_is_behind(world, first) == contact_is_behind(world, second) &&
           exact_compare(&world->balls[pair.ball].radius, &world->balls[pair.other].radius,
                         forms_field(state->forms)) == SIGN_ZERO;
}

bool surround_is_past_brink(const State *state, Contact contact) {
    const Contacts *walls = state->brinks ? &state->brinks[contact.ball].walls : NULL;
    for (size_t i = 0; walls && i < walls->count; i++)
        if (surround_kinship(state, walls->items[i], contact) == KIN_OPPOSED)
            return true;
    return false;
}

static Sign turn_in_closed_form(State *state, Question separation, const Exact *inward) {
    Field *field = forms_field(state->forms);
    EXACT_LOCAL(x);
    EXACT_LOCAL(y);
    separation.axis = 0;
    forms_answer(&x, state->forms, &separation);
    separation.axis = 1;
    forms_answer(&y, state->forms, &separation);
    exact_mul(&x, &x, &inward[1], field);
    exact_mul(&y, &y, &inward[0], field);
    return exact_compare(&x, &y, field);
}

/* At the first end of half a circle, the way into it is a quarter turn left of the way out from the
 * centre. */
static bool tell_ends(Along *along, State *state, Contact contact, const Instant *at) {
    const Piece *edge = contact_piece(state->world, contact_edge(state->world, contact, 0));
    const Approx *inward = edge->rough_vector;
    Question question = {ASK_SEPARATION, at, .contact = contact};
    Approx x = ladder_approx(state, &question);
    question.axis = 1;
    Approx y = ladder_approx(state, &question);
    Sign turn = approx_sign(approx_sub(approx_mul(x, inward[1]), approx_mul(y, inward[0])));
    if (turn == SIGN_UNKNOWN && state->world->has_unknowns)
        turn = turn_in_closed_form(state, question, edge->vector);
    *along = (turn == SIGN_POSITIVE) == contact_is_hollow(state->world, contact) ? ALONG_FIRST_END
                                                                                 : ALONG_SECOND_END;
    return turn != SIGN_UNKNOWN ||
           ladder_give_up(state, &(Question){ASK_GAP, at, .contact = contact});
}

/* Either edge may settle it, so the dear rungs are tried only when the cheap ones do not. */
bool surround_along(Along *along, State *state, Contact contact, const Instant *at) {
    const carom_world *world = state->world;
    *along = filter_along(state->filter, contact, at->when);
    Sign signs[] = {SIGN_UNKNOWN, SIGN_UNKNOWN};
    Question question = {ASK_GAP, .at = at};
    for (uint32_t i = 0; i < 4 && *along == ALONG_UNKNOWN; i++) {
        if (signs[i % 2] != SIGN_UNKNOWN)
            continue;
        question.contact = contact_edge(world, contact, i % 2);
        signs[i % 2] = (i < 2 ? ladder_glance : ladder_climb)(state, &question);
        *along = piece_along(contact_piece(world, contact), signs[0], signs[1]);
    }
    if (*along == ALONG_AN_END)
        return tell_ends(along, state, contact, at);
    if (*along == ALONG_UNKNOWN)
        question.contact = contact_edge(world, contact, signs[0] != SIGN_UNKNOWN);
    return *along != ALONG_UNKNOWN || ladder_give_up(state, &question);
}

bool surround_heading(Sign *heading, Along *along, State *state, Contact contact,
                      const Instant *at) {
    if (!surround_along(along, state, contact, at))
        return false;
    *heading = *along == ALONG_WITHIN ? SIGN_POSITIVE : SIGN_NEGATIVE;
    if (*along > ALONG_SECOND_END)
        return true;
    Contact edge = contact_edge(state->world, contact, *along);
    if (!ladder_decide(heading, state, &(Question){ASK_RATE, at, .contact = edge}))
        return false;
    *heading = *heading == SIGN_ZERO ? state_pull(state, edge) : *heading;
    return true;
}
