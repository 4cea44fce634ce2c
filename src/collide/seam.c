#include "collide/seam.h"

#include "collide/surround.h"

void scout_clear(Scout *scout) {
    if (scout->face.other == 0)
        return;
    place_clear(&scout->center);
    for (size_t i = 0; i < scout->spots.count; i++)
        standing_clear(&scout->spots.items[i].standing);
    free(scout->spots.items);
}

static const Piece *piece_of(const Scout *scout, Contact contact) {
    return contact_piece(scout->state->world, contact);
}

static Standing standing_of(const Scout *scout, Contact contact) {
    const carom_world *world = scout->state->world;
    return survey_stand(scout->state->survey, contact_face(world, contact), scout->center.at,
                        &world->balls[scout->ball].radius);
}

void seam_note(Scout *scout, Contact face, Contact edge) {
    const carom_world *world = scout->state->world;
    scout->face = face;
    scout->edge = edge;
    survey_center_at(scout->center.at, scout->state->survey, contact_face(world, face),
                     contact_site(world, edge), &world->balls[scout->ball].radius);
    LIST_PUSH(scout->spots, (Spot){face, standing_of(scout, face)});
}

Gathering seam_halt_at_corner(const Scout *scout, Contact first, Contact second) {
    const carom_world *world = scout->state->world;
    SCOPED(text_clear) Text text = {0};
    text_printf(&text, "the particle '%s' meets %s of '%s'", carom_world_id(world, scout->ball),
                first.other == second.other ? "an end" : "a corner",
                contact_other_id(world, first));
    if (contact_object(world, first) != contact_object(world, second))
        text_printf(&text, " and '%s'", contact_other_id(world, second));
    text_add(&text, ", which has no normal");
    return gather_halt_singular(scout->gatherer, text_string(&text));
}

/* The direction in which a piece leaves the end that the ball is at. */
static const Exact *inward_of(const Scout *scout, Contact contact, Along end) {
    return piece_of(scout, contact_edge(scout->state->world, contact, end))->vector;
}

/* A hollow stops a ball that slides on; otherwise a flat piece takes it over. */
void seam_offer_onward(const Scout *scout, Contact contact) {
    Contact *onward = &scout->gatherer->impact->onward;
    const Piece *piece = piece_of(scout, contact);
    if (piece_is_hollow(piece) ? onward->other == 0 || piece_is_flat(piece_of(scout, *onward))
                               : piece_is_flat(piece) && onward->other == 0)
        *onward = contact;
}

static void join(Scout *scout, Spot *spot, Contact contact, Along along) {
    Impact *impact = scout->gatherer->impact;
    bool first = spot == scout->spots.items;
    bool goes_on = first && (along == ALONG_WITHIN ||
                             survey_dot(scout->state->survey, inward_of(scout, contact, along),
                                        piece_of(scout, scout->edge)->vector) == SIGN_NEGATIVE);
    bool flat = piece_is_flat(piece_of(scout, contact));
    scout->smooth = scout->smooth || goes_on;
    if (contact_compare(contact, spot->chosen) == 0)
        return;
    if (first && scout->leaving) {
        if (goes_on)
            seam_offer_onward(scout, contact);
    } else if (flat != piece_is_flat(piece_of(scout, spot->chosen))
                   ? flat
                   : contact_compare(contact, spot->chosen) < 0) {
        Contact held = spot->chosen;
        spot->chosen = contact;
        contact = held;
    }
    LIST_PUSH(impact->seams, (Seam){contact, first && scout->leaving && goes_on && !flat});
}

/* A particle that slides off an end may leave behind a piece that falls away from it there. */
static Gathering pass_corner(const Scout *scout, Contact contact, const Standing *standing) {
    Survey *survey = scout->state->survey;
    if (!scout->leaving || standing->along == ALONG_WITHIN ||
        survey_dot(survey, inward_of(scout, contact, standing->along),
                   scout->spots.items[0].standing.toward) != SIGN_POSITIVE)
        return seam_halt_at_corner(scout, scout->face, contact);
    if (survey_dot(survey, standing->toward, piece_of(scout, scout->edge)->vector) == SIGN_POSITIVE)
        LIST_PUSH(scout->gatherer->impact->seams, (Seam){contact, false});
    return GATHERED;
}

static Gathering halt_in_doubt(const Scout *scout, Contact contact) {
    const carom_world *world = scout->state->world;
    state_halt(scout->state, CAROM_UNDECIDED, "can't prove how '%s' meets '%s' at the end of '%s'",
               carom_world_id(world, scout->ball), contact_other_id(world, contact),
               contact_other_id(world, scout->face));
    return GATHER_HALTED;
}

Gathering seam_visit(Scout *scout, Contact contact) {
    Survey *survey = scout->state->survey;
    SCOPED(standing_clear) Standing standing = standing_of(scout, contact);
    scout->state->stats.by_construction++;
    if (standing.along == ALONG_BEYOND || standing.gap == SIGN_NEGATIVE ||
        standing.gap == SIGN_POSITIVE)
        return GATHERED;
    if (standing.gap == SIGN_UNKNOWN || standing.along == ALONG_UNKNOWN)
        return halt_in_doubt(scout, contact);
    for (Spot *spot = scout->spots.items; spot < LIST_END(scout->spots); spot++) {
        Sign turn = survey_cross(survey, standing.toward, spot->standing.toward);
        if (turn == SIGN_UNKNOWN)
            return halt_in_doubt(scout, contact);
        if (turn == SIGN_ZERO &&
            survey_dot(survey, standing.toward, spot->standing.toward) != SIGN_NEGATIVE) {
            join(scout, spot, contact, standing.along);
            return GATHERED;
        }
        if (scout_is_of_particle(scout))
            return turn == SIGN_ZERO ? GATHERED : pass_corner(scout, contact, &standing);
    }
    LIST_PUSH(scout->spots, (Spot){contact, standing});
    standing = (Standing){0};
    return GATHERED;
}
