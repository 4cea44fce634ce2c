#include "collide/shield.h"

#include "collide/ladder.h"

/* A contact, as the way from one of its objects to the other. */
typedef struct Way {
    const Member *member;
    uint32_t from, to;
    Image image; /* of `to` */
} Way;

static Way way_of(const Member *member, int side) {
    return (Way){member, contact_side(member->contact, side), contact_side(member->contact, !side),
                 side ? -member->contact.image : member->contact.image};
}

static void enclose_direction(arb_t out, Exact *form, Impact *impact, Way way, int axis) {
    Question normal = impact_question(impact, way.member, ASK_NORMAL, axis);
    ladder_enclose(out, form, impact->state, &normal, MAG_BITS);
    if (way.from != way.member->contact.ball) {
        arb_neg(out, out);
        exact_neg(form, form);
    }
}

/* Zero if two ways have the same direction, and positive if not. */
static Sign compare_directions(Impact *impact, Way first, Way second) {
    Sign result = SIGN_ZERO;
    arb_ptr values = _arb_vec_init(2);
    EXACT_LOCAL(a);
    EXACT_LOCAL(b);
    for (int k = 0; k < impact->state->world->dimension && result != SIGN_POSITIVE; k++) {
        enclose_direction(values, &a, impact, first, k);
        enclose_direction(values + 1, &b, impact, second, k);
        if (impact->state->plain.bits)
            arb_add_error_2exp_si(values, -impact->state->plain.bits / 2);
        Sign sign = arb_overlaps(values, values + 1)
                        ? (impact->state->plain.bits
                               ? SIGN_ZERO
                               : exact_compare(&a, &b, forms_field(impact->state->forms)))
                        : SIGN_POSITIVE;
        if (sign != SIGN_ZERO)
            result = sign == SIGN_UNKNOWN ? sign : SIGN_POSITIVE;
    }
    _arb_vec_clear(values, 2);
    return result;
}

/* A plane has no other images. */
static bool is_plane(const Impact *impact, Way way) {
    const carom_world *world = impact->state->world;
    return way.to >= world->ball_count &&
           contact_piece(world, way.member->contact)->plane != NO_PLANE;
}

/* Flags the contacts from a particle to what lies straight on beyond its neighbour. */
static bool flag_beyond(bool *hidden, Impact *impact, Way step) {
    const Member *members = impact->members.items;
    for (size_t i = 0; i < 2 * impact->members.count; i++) {
        Way onward = way_of(&members[i / 2], (int)(i % 2));
        if (onward.from != step.to || onward.to == step.from)
            continue;
        Sign turn = compare_directions(impact, step, onward);
        if (turn == SIGN_UNKNOWN)
            return state_halt(impact->state, CAROM_UNDECIDED,
                              "can't prove whether the particle '%s' lies between '%s' and '%s'",
                              carom_world_id(impact->state->world, step.to),
                              carom_world_id(impact->state->world, step.from),
                              onward.to == onward.member->contact.ball
                                  ? carom_world_id(impact->state->world, onward.to)
                                  : contact_other_id(impact->state->world, onward.member->contact));
        for (size_t j = 0; turn == SIGN_ZERO && j < impact->members.count; j++)
            hidden[j] |=
                contact_compare(
                    members[j].contact,
                    contact_across(step.from, onward.to,
                                   is_plane(impact, onward) ? 0 : step.image + onward.image)) == 0;
    }
    return true;
}

/* A hidden contact's rate is the sum of the two that hide it, so it closes only if one of them
 * does. */
bool shield_hide(Impact *impact) {
    size_t count = impact->members.count;
    bool *hidden = memory_new(count, sizeof *hidden);
    bool proved = true;
    for (size_t i = 0; proved && i < 2 * count; i++) {
        const Member *member = &impact->members.items[i / 2];
        if (contact_is_of_particles(impact->state->world, member->contact))
            proved = flag_beyond(hidden, impact, way_of(member, (int)(i % 2)));
    }
    impact->members.count = 0;
    for (size_t i = 0; i < count; i++) {
        Member member = impact->members.items[i];
        if (hidden[i])
            LIST_PUSH(impact->idle,
                      (Member){member.contact, member.touch, MOTION_UNASKED, .level = false});
        else
            impact->members.items[impact->members.count++] = member;
    }
    free(hidden);
    return proved;
}
