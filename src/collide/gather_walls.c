/* The walls that one ball of an impact touches.
 *
 * Pieces that touch it at one point are one contact. Twins are known as such. Any others do so only
 * where one of them ends, at a seam. There the ball's place is known in closed form, however deep
 * its past, and so is all that it touches of the walls that move together with that one. */
#include "collide/gatherer.h"
#include "collide/identity.h"
#include "collide/ladder.h"
#include "collide/surround.h"

/* The pieces that touch the ball at one point of a seam. */
typedef struct Spot {
    Contact chosen; /* the first that is flat, or else the first */
    Standing standing;
} Spot;

typedef struct Sweep {
    const Gatherer *gatherer;
    State *state;
    uint32_t ball;
    bool leaving;       /* the meeting is the ball's coming to the end of `face`, which holds it */
    Contact face, edge; /* of the seam, if `face.other` is not 0 */
    Place center;
    LIST(Spot) spots; /* the first is the face's */
    bool smooth;      /* some piece there goes on past the face's end */
} Sweep;

static void sweep_clear(Sweep *sweep) {
    if (sweep->face.other == 0)
        return;
    place_clear(&sweep->center);
    for (size_t i = 0; i < sweep->spots.count; i++)
        standing_clear(&sweep->spots.items[i].standing);
    free(sweep->spots.items);
}

static const Piece *piece_of(const Sweep *sweep, Contact contact) {
    return contact_piece(sweep->state->world, contact);
}

static bool is_particle(const Sweep *sweep) {
    return world_is_particle(sweep->state->world, sweep->ball);
}

static Standing standing_of(const Sweep *sweep, Contact contact) {
    const carom_world *world = sweep->state->world;
    return survey_stand(sweep->state->survey, contact_face(world, contact), sweep->center.at,
                        &world->balls[sweep->ball].radius);
}

static void note_seam(Sweep *sweep, Contact face, Contact edge) {
    const carom_world *world = sweep->state->world;
    sweep->face = face;
    sweep->edge = edge;
    survey_center_at(sweep->center.at, sweep->state->survey, contact_face(world, face),
                     contact_site(world, edge), &world->balls[sweep->ball].radius);
    LIST_PUSH(sweep->spots, (Spot){face, standing_of(sweep, face)});
}

static Gathering halt_at_corner(const Sweep *sweep, Contact first, Contact second) {
    const carom_world *world = sweep->state->world;
    SCOPED(text_clear) Text text = {0};
    text_printf(&text, "the particle '%s' meets %s of '%s'", carom_world_id(world, sweep->ball),
                first.other == second.other ? "an end" : "a corner",
                contact_other_id(world, first));
    if (contact_object(world, first) != contact_object(world, second))
        text_printf(&text, " and '%s'", contact_other_id(world, second));
    text_add(&text, ", which has no normal");
    return gather_halt_singular(sweep->gatherer, text_string(&text));
}

/* The direction in which a piece leaves the end that the ball is at. */
static const Exact *inward_of(const Sweep *sweep, Contact contact, Along end) {
    return piece_of(sweep, contact_edge(sweep->state->world, contact, end))->vector;
}

/* A hollow stops a ball that slides on; otherwise a flat piece takes it over. */
static void offer_onward(const Sweep *sweep, Contact contact) {
    Contact *onward = &sweep->gatherer->impact->onward;
    const Piece *piece = piece_of(sweep, contact);
    if (piece_is_hollow(piece) ? onward->other == 0 || piece_is_flat(piece_of(sweep, *onward))
                               : piece_is_flat(piece) && onward->other == 0)
        *onward = contact;
}

static void join(Sweep *sweep, Spot *spot, Contact contact, Along along) {
    Impact *impact = sweep->gatherer->impact;
    bool first = spot == sweep->spots.items;
    bool goes_on = first && (along == ALONG_WITHIN ||
                             survey_dot(sweep->state->survey, inward_of(sweep, contact, along),
                                        piece_of(sweep, sweep->edge)->vector) == SIGN_NEGATIVE);
    bool flat = piece_is_flat(piece_of(sweep, contact));
    sweep->smooth = sweep->smooth || goes_on;
    if (contact_compare(contact, spot->chosen) == 0)
        return;
    if (first && sweep->leaving) {
        if (goes_on)
            offer_onward(sweep, contact);
    } else if (flat != piece_is_flat(piece_of(sweep, spot->chosen))
                   ? flat
                   : contact_compare(contact, spot->chosen) < 0) {
        Contact held = spot->chosen;
        spot->chosen = contact;
        contact = held;
    }
    LIST_PUSH(impact->seams, (Seam){contact, first && sweep->leaving && goes_on && !flat});
}

/* A particle that slides off an end may leave behind a piece that falls away from it there. */
static Gathering pass_corner(const Sweep *sweep, Contact contact, const Standing *standing) {
    Survey *survey = sweep->state->survey;
    if (!sweep->leaving || standing->along == ALONG_WITHIN ||
        survey_dot(survey, inward_of(sweep, contact, standing->along),
                   sweep->spots.items[0].standing.toward) != SIGN_POSITIVE)
        return halt_at_corner(sweep, sweep->face, contact);
    if (survey_dot(survey, standing->toward, piece_of(sweep, sweep->edge)->vector) == SIGN_POSITIVE)
        LIST_PUSH(sweep->gatherer->impact->seams, (Seam){contact, false});
    return GATHERED;
}

static Gathering halt_in_doubt(const Sweep *sweep, Contact contact) {
    const carom_world *world = sweep->state->world;
    state_halt(sweep->state, CAROM_UNDECIDED, "can't prove how '%s' meets '%s' at the end of '%s'",
               carom_world_id(world, sweep->ball), contact_other_id(world, contact),
               contact_other_id(world, sweep->face));
    return GATHER_HALTED;
}

static Gathering visit_at_seam(Sweep *sweep, Contact contact) {
    Survey *survey = sweep->state->survey;
    SCOPED(standing_clear) Standing standing = standing_of(sweep, contact);
    sweep->state->stats.by_construction++;
    if (standing.along == ALONG_BEYOND || standing.gap == SIGN_NEGATIVE ||
        standing.gap == SIGN_POSITIVE)
        return GATHERED;
    if (standing.gap == SIGN_UNKNOWN || standing.along == ALONG_UNKNOWN)
        return halt_in_doubt(sweep, contact);
    for (Spot *spot = sweep->spots.items; spot < sweep->spots.items + sweep->spots.count; spot++) {
        Sign turn = survey_cross(survey, standing.toward, spot->standing.toward);
        if (turn == SIGN_UNKNOWN)
            return halt_in_doubt(sweep, contact);
        if (turn == SIGN_ZERO &&
            survey_dot(survey, standing.toward, spot->standing.toward) != SIGN_NEGATIVE) {
            join(sweep, spot, contact, standing.along);
            return GATHERED;
        }
        if (is_particle(sweep))
            return turn == SIGN_ZERO ? GATHERED : pass_corner(sweep, contact, &standing);
    }
    LIST_PUSH(sweep->spots, (Spot){contact, standing});
    standing = (Standing){0};
    return GATHERED;
}

/* A particle is on both faces of a wall at once, and came from the one that is closing. That fails
 * if it is not crossing, or has only just set out from the other. */
static Gathering check_side(bool *touches, const Sweep *sweep, Contact contact) {
    State *state = sweep->state;
    Sign rate = SIGN_UNKNOWN;
    if (!ladder_decide(&rate, state,
                       &(Question){ASK_RATE, sweep->gatherer->at, .contact = contact}))
        return GATHER_HALTED;
    *touches = rate == SIGN_NEGATIVE;
    if (rate == SIGN_POSITIVE || (rate == SIGN_NEGATIVE && !surround_is_past_brink(state, contact)))
        return GATHERED;
    state_halt(state, CAROM_UNDECIDED,
               "can't tell which side of '%s' the particle '%s' is struck on",
               contact_other_id(state->world, contact), carom_world_id(state->world, sweep->ball));
    return GATHER_HALTED;
}

/* Adds a contact that touches its carrier to those found, if it is within its edges. */
static Gathering admit(Sweep *sweep, Contact contact) {
    const carom_world *world = sweep->state->world;
    Along along = ALONG_WITHIN;
    if (contact_has_edges(world, contact) &&
        !surround_along(&along, sweep->state, contact, sweep->gatherer->at))
        return GATHER_HALTED;
    bool met = contact_compare(contact, sweep->gatherer->at->contact) == 0;
    bool touches = met || along != ALONG_BEYOND;
    if (touches && !met && is_particle(sweep) && contact_is_two_sided(world, contact) &&
        check_side(&touches, sweep, contact) != GATHERED)
        return GATHER_HALTED;
    if (touches && along <= ALONG_SECOND_END && sweep->face.other == 0)
        note_seam(sweep, contact, contact_edge(world, contact, along));
    else if (touches)
        LIST_PUSH(sweep->gatherer->impact->found, contact);
    return GATHERED;
}

static bool has_kin(const State *state, const Contacts *contacts, Contact contact) {
    for (size_t i = 0; i < contacts->count; i++)
        if (surround_kinship(state, contacts->items[i], contact) != KIN_NONE)
            return true;
    return false;
}

/* Of the twins of a wall that holds the ball, the first that the ball is on stands for them all. */
static Gathering visit_holder(const Sweep *sweep, Contact contact) {
    Impact *impact = sweep->gatherer->impact;
    State *state = sweep->state;
    bool own = stance_holds(state->stances[sweep->ball], contact);
    bool left = sweep->leaving && surround_kinship(state, sweep->face, contact) == KIN_TWINS;
    for (size_t i = 0; !left && i < impact->idle.count; i++)
        if (impact->idle.items[i].contact.ball == sweep->ball &&
            surround_kinship(state, impact->idle.items[i].contact, contact) == KIN_TWINS)
            return GATHERED;
    Along along = ALONG_WITHIN;
    if (!own && !surround_along(&along, state, contact, sweep->gatherer->at))
        return GATHER_HALTED;
    if (!own && left && along == ALONG_WITHIN)
        offer_onward(sweep, contact);
    else if (own || (!left && along != ALONG_BEYOND))
        LIST_PUSH(impact->idle, (Member){contact, .motion = MOTION_NOT_CLOSING, .level = true});
    return GATHERED;
}

static bool moves_with_seam(const Sweep *sweep, Contact contact) {
    const carom_world *world = sweep->state->world;
    return sweep->face.other != 0 &&
           pieces_move_together(world, contact_site(world, sweep->face).item,
                                contact_site(world, contact).item);
}

static Gathering visit(Sweep *sweep, Contact contact) {
    State *state = sweep->state;
    const Gatherer *gatherer = sweep->gatherer;
    const Stance *stance = state->stances[sweep->ball];
    bool known = moves_with_seam(sweep, contact);
    Contact gate;
    if (!contact_is_solid(state->world, contact))
        return GATHERED;
    if (known && sweep->leaving && !stance_holds(stance, contact))
        return visit_at_seam(sweep, contact);
    Cover cover = stance->walls.count ? surround_cover(&gate, state, contact) : COVER_NONE;
    if (cover != COVER_NONE)
        return cover == COVER_TWIN ? visit_holder(sweep, contact) : GATHERED;
    if (known)
        return visit_at_seam(sweep, contact);
    if (contact_compare(contact, gatherer->at->contact) == 0) {
        state->stats.by_construction++;
        return GATHERED;
    }
    bool touches = false;
    if (has_kin(state, &gatherer->impact->found, contact))
        return GATHERED;
    Gathering result = gather_gap(&touches, gatherer, contact);
    return result == GATHERED && touches ? admit(sweep, contact) : result;
}

/* Starts from the meeting, if that is this ball's with a wall. */
static Gathering begin(Sweep *sweep) {
    const carom_world *world = sweep->state->world;
    Contact met = sweep->gatherer->at->contact;
    if (met.ball != sweep->ball || !contact_is_wall(world, met) || moves_with_seam(sweep, met))
        return GATHERED;
    const Piece *piece = contact_piece(world, met);
    if (piece_is_solid(piece))
        return admit(sweep, met);
    if (piece->kind == PIECE_POCKET)
        return GATHERED;
    Contact face = contact_beside(world, met, piece->faces);
    if (piece->behind)
        return is_particle(sweep) && contact_is_flat(world, face)
                   ? halt_at_corner(sweep, face, face)
                   : GATHERED;
    face.other += !stance_holds(sweep->state->stances[sweep->ball], face);
    sweep->leaving = true;
    note_seam(sweep, face, met);
    return GATHERED;
}

/* A seam that comes to light on the way calls for a fresh start. */
static Gathering visit_all(Sweep *sweep, const Contacts *near) {
    Impact *impact = sweep->gatherer->impact;
    size_t idle = impact->idle.count;
    Gathering result = GATHERED;
    for (bool again = true; again && result == GATHERED;) {
        impact->found.count = 0;
        impact->idle.count = idle;
        result = begin(sweep);
        uint32_t seam = sweep->face.other;
        for (size_t i = 0; result == GATHERED && seam == sweep->face.other && i < near->count; i++)
            result = visit(sweep, near->items[i]);
        again = seam != sweep->face.other;
    }
    for (size_t i = sweep->leaving; i < sweep->spots.count; i++)
        LIST_PUSH(impact->found, sweep->spots.items[i].chosen);
    if (result == GATHERED && sweep->face.other != 0 && is_particle(sweep) && !sweep->leaving &&
        !sweep->smooth)
        return halt_at_corner(sweep, sweep->face, sweep->face);
    return result;
}

static bool is_accounted_for(const Sweep *sweep, Contact contact) {
    const Impact *impact = sweep->gatherer->impact;
    for (size_t i = 0; i < impact->seams.count; i++)
        if (contact_compare(impact->seams.items[i].contact, contact) == 0)
            return true;
    return has_kin(sweep->state, &impact->found, contact) ||
           surround_kinship(sweep->state, sweep->gatherer->at->contact, contact) == KIN_TWINS;
}

/* A gap says nothing of edges, pockets or a wall with two sides. So on a blurred front, whatever
 * else of that kind the ball is to meet must be proved to come no sooner. */
static Gathering check_rivals(const Sweep *sweep) {
    const Gatherer *gatherer = sweep->gatherer;
    const carom_world *world = sweep->state->world;
    for (size_t i = 0; i < gatherer->front->heap.count; i++) {
        const Prediction *rival = front_candidate(gatherer->front, i);
        if (!rival || rival->contact.ball != sweep->ball ||
            (contact_is_solid(world, rival->contact) &&
             !contact_is_two_sided(world, rival->contact)) ||
            is_accounted_for(sweep, rival->contact))
            continue;
        Instant instant = schedule_instant(gatherer->front->schedule, rival);
        Sign order = SIGN_UNKNOWN;
        if (!ladder_decide(
                &order, sweep->state,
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
    impact->near.count = 0;
    if (!surround_find(&impact->near, state, ball, gatherer->at->when, gatherer->slack))
        return GATHER_HALTED;
    SCOPED(sweep_clear) Sweep sweep = {gatherer, state, .ball = ball};
    Gathering result = visit_all(&sweep, &impact->near);
    if (result == GATHERED && gatherer->front->blurred && !world_has_only_planes(state->world))
        result = check_rivals(&sweep);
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
