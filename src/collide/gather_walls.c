/* The walls that one ball of an impact touches. Twins are one contact, and so are the pieces that
 * touch it at one point of a seam. */
#include "collide/ladder.h"
#include "collide/seam.h"
#include "collide/surround.h"

/* A particle is on both faces of a wall at once, and came from the one that is closing. That fails
 * if it is not crossing, or has only just set out from the other. */
static Gathering check_side(bool *touches, const Scout *scout, Contact contact) {
    State *state = scout->state;
    Sign rate = SIGN_UNKNOWN;
    if (!ladder_decide(&rate, state,
                       &(Question){ASK_RATE, scout->gatherer->at, .contact = contact}))
        return GATHER_HALTED;
    *touches = rate == SIGN_NEGATIVE;
    if (rate == SIGN_POSITIVE || (rate == SIGN_NEGATIVE && !surround_is_past_brink(state, contact)))
        return GATHERED;
    state_halt(state, CAROM_UNDECIDED,
               "can't tell which side of '%s' the particle '%s' is struck on",
               contact_other_id(state->world, contact), carom_world_id(state->world, scout->ball));
    return GATHER_HALTED;
}

/* Adds a contact that touches its carrier to those found, if it is within its edges. */
static Gathering admit(Scout *scout, Contact contact) {
    const carom_world *world = scout->state->world;
    Along along = ALONG_WITHIN;
    if (contact_has_edges(world, contact) &&
        !surround_along(&along, scout->state, contact, scout->gatherer->at))
        return GATHER_HALTED;
    bool met = contact_compare(contact, scout->gatherer->at->contact) == 0;
    bool touches = met || along != ALONG_BEYOND;
    if (touches && !met && scout_is_of_particle(scout) && contact_is_two_sided(world, contact) &&
        check_side(&touches, scout, contact) != GATHERED)
        return GATHER_HALTED;
    if (touches && along <= ALONG_SECOND_END && scout->face.other == 0)
        seam_note(scout, contact, contact_edge(world, contact, along));
    else if (touches)
        LIST_PUSH(scout->gatherer->impact->found, contact);
    return GATHERED;
}

static bool has_kin(const State *state, const Contacts *contacts, Contact contact) {
    for (size_t i = 0; i < contacts->count; i++)
        if (surround_kinship(state, contacts->items[i], contact) != KIN_NONE)
            return true;
    return false;
}

/* Of the twins of a wall that holds the ball, the first that the ball is on stands for them all. */
static Gathering visit_holder(const Scout *scout, Contact contact) {
    Impact *impact = scout->gatherer->impact;
    State *state = scout->state;
    bool own = stance_holds(state->stances[scout->ball], contact);
    bool left = scout->leaving && surround_kinship(state, scout->face, contact) == KIN_TWINS;
    for (size_t i = 0; !left && i < impact->idle.count; i++)
        if (impact->idle.items[i].contact.ball == scout->ball &&
            surround_kinship(state, impact->idle.items[i].contact, contact) == KIN_TWINS)
            return GATHERED;
    Along along = ALONG_WITHIN;
    if (!own && !surround_along(&along, state, contact, scout->gatherer->at))
        return GATHER_HALTED;
    if (!own && left && along == ALONG_WITHIN)
        seam_offer_onward(scout, contact);
    else if (own || (!left && along != ALONG_BEYOND))
        LIST_PUSH(impact->idle, (Member){contact, .motion = MOTION_NOT_CLOSING, .level = true});
    return GATHERED;
}

static bool moves_with_seam(const Scout *scout, Contact contact) {
    const carom_world *world = scout->state->world;
    return scout->face.other != 0 &&
           pieces_move_together(world, contact_site(world, scout->face).item,
                                contact_site(world, contact).item);
}

static Gathering visit(Scout *scout, Contact contact) {
    State *state = scout->state;
    const Gatherer *gatherer = scout->gatherer;
    const Stance *stance = state->stances[scout->ball];
    bool known = moves_with_seam(scout, contact);
    Contact gate;
    if (!contact_is_solid(state->world, contact))
        return GATHERED;
    if (known && scout->leaving && !stance_holds(stance, contact))
        return seam_visit(scout, contact);
    Cover cover = stance->walls.count ? surround_cover(&gate, state, contact) : COVER_NONE;
    if (cover != COVER_NONE)
        return cover == COVER_TWIN ? visit_holder(scout, contact) : GATHERED;
    if (known)
        return seam_visit(scout, contact);
    if (contact_compare(contact, gatherer->at->contact) == 0) {
        state->stats.by_construction++;
        return GATHERED;
    }
    bool touches = false;
    if (has_kin(state, &gatherer->impact->found, contact))
        return GATHERED;
    Gathering result = gather_gap(&touches, gatherer, contact);
    return result == GATHERED && touches ? admit(scout, contact) : result;
}

/* Starts from the meeting, if that is this ball's with a wall. */
static Gathering begin(Scout *scout) {
    const carom_world *world = scout->state->world;
    Contact met = scout->gatherer->at->contact;
    if (met.ball != scout->ball || !contact_is_wall(world, met) || moves_with_seam(scout, met))
        return GATHERED;
    const Piece *piece = contact_piece(world, met);
    if (piece_is_solid(piece))
        return admit(scout, met);
    if (piece->kind == PIECE_POCKET)
        return GATHERED;
    Contact face = contact_beside(world, met, piece->faces);
    if (piece->behind)
        return scout_is_of_particle(scout) && contact_is_flat(world, face)
                   ? seam_halt_at_corner(scout, face, face)
                   : GATHERED;
    face.other += !stance_holds(scout->state->stances[scout->ball], face);
    scout->leaving = true;
    seam_note(scout, face, met);
    return GATHERED;
}

/* A seam that comes to light on the way calls for a fresh start. */
static Gathering visit_all(Scout *scout, const Contacts *near) {
    Impact *impact = scout->gatherer->impact;
    size_t idle = impact->idle.count;
    Gathering result = GATHERED;
    for (bool again = true; again && result == GATHERED;) {
        impact->found.count = 0;
        impact->idle.count = idle;
        result = begin(scout);
        uint32_t seam = scout->face.other;
        for (size_t i = 0; result == GATHERED && seam == scout->face.other && i < near->count; i++)
            result = visit(scout, near->items[i]);
        again = seam != scout->face.other;
    }
    for (size_t i = scout->leaving; i < scout->spots.count; i++)
        LIST_PUSH(impact->found, scout->spots.items[i].chosen);
    if (result == GATHERED && scout->face.other != 0 && scout_is_of_particle(scout) &&
        !scout->leaving && !scout->smooth)
        return seam_halt_at_corner(scout, scout->face, scout->face);
    return result;
}

static bool is_accounted_for(const Scout *scout, Contact contact) {
    const Impact *impact = scout->gatherer->impact;
    for (size_t i = 0; i < impact->seams.count; i++)
        if (contact_compare(impact->seams.items[i].contact, contact) == 0)
            return true;
    return has_kin(scout->state, &impact->found, contact) ||
           surround_kinship(scout->state, scout->gatherer->at->contact, contact) == KIN_TWINS;
}

/* A gap says nothing of edges, pockets or a wall with two sides. So on a blurred front, whatever
 * else of that kind the ball is to meet must be proved to come no sooner. */
static Gathering check_rivals(const Scout *scout) {
    const Gatherer *gatherer = scout->gatherer;
    const carom_world *world = scout->state->world;
    for (size_t i = 0; i < gatherer->front->heap.count; i++) {
        const Prediction *rival = front_candidate(gatherer->front, i);
        if (!rival || rival->contact.ball != scout->ball ||
            (contact_is_solid(world, rival->contact) &&
             !contact_is_two_sided(world, rival->contact)) ||
            is_accounted_for(scout, rival->contact))
            continue;
        Instant instant = schedule_instant(gatherer->front->schedule, rival);
        Sign order = SIGN_UNKNOWN;
        if (!ladder_decide(
                &order, scout->state,
                &(Question){ASK_DELAY, &instant, gatherer->at, .contact = rival->contact}))
            return GATHER_HALTED;
        *gatherer->doubt = (Question){ASK_GAP, gatherer->at, .contact = rival->contact};
        if (order == SIGN_NEGATIVE)
            return GATHER_TOO_CLOSE;
    }
    return GATHERED;
}

Gathering gather_walls(const Gatherer *gatherer, uint32_t ball) {
    Impact *impact = gatherer->impact;
    State *state = impact->state;
    Contact met = gatherer->at->contact;
    if (gatherer->slack == 0 && schedule_is_clear_of_walls(gatherer->front->schedule, ball))
        return GATHERED;
    impact->near.count = 0;
    if (!surround_find(&impact->near, state, ball, gatherer->at->when, gatherer->slack))
        return GATHER_HALTED;
    SCOPED(scout_clear) Scout scout = {gatherer, state, .ball = ball};
    Gathering result = visit_all(&scout, &impact->near);
    if (result == GATHERED && gatherer->front->blurred && !world_has_only_planes(state->world))
        result = check_rivals(&scout);
    bool kept = met.ball != ball || !contact_is_wall(state->world, met);
    for (size_t i = 0; result == GATHERED && i < impact->found.count; i++) {
        if (contact_compare(impact->found.items[i], met) == 0)
            kept = true;
        else
            result = gather_enlist(gatherer, impact->found.items[i]);
    }
    impact->hides_first = impact->hides_first || !kept;
    return result;
}
