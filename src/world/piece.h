/* Walls, cut into the pieces that balls collide with.
 *
 * A piece lies on a carrier: a line, a plane, a circle or a sphere. It has one side, and it may be
 * bounded by two edges, which are lines square to it. A segment is two flat pieces, one for each
 * face, and a round one of radius 0 at each end; an arc is the same with round faces. Each is
 * closed, so two may touch a ball at one point. Pieces are in the order of their walls. */
#ifndef CAROM_WORLD_PIECE_H
#define CAROM_WORLD_PIECE_H

#include "base/space.h"
#include "number/approx.h"

/* The first two are flat, and the last two act on a ball's centre alone. */
typedef enum PieceKind { PIECE_FLAT, PIECE_EDGE, PIECE_ROUND, PIECE_POCKET } PieceKind;

enum {
    NO_PLANE = -1,
    /* An edge's gap is positive within the piece. So many pieces on is its gate: the same line,
     * with the gap that is positive outside. */
    TO_GATE = 2
};

/* As it is at t = 0. */
typedef struct Piece {
    PieceKind kind;
    uint32_t wall;
    uint32_t edges; /* the first of its two, or 0 if it is the whole of its carrier */
    uint32_t faces; /* for an edge or a gate, the first of the two that it bounds */
    int32_t plane;  /* its wall's, if that is infinite; each ball then has a side of its own */
    bool behind;    /* its side is that which the normal points away from, or the inside */
    bool two_sided; /* a ball may be on the other side of the carrier, where the gap is negative */
    bool reflex;    /* an arc of more than half a turn, which is within either edge, not both */
    bool narrow;    /* an arc of less than half a turn */
    bool moves;
    bool unreachable;            /* the side of a circle on which there is no ball */
    Exact vector[MAX_DIMENSION]; /* a normal of length 1, or a centre */
    Exact scalar;                /* normal.x for the points x of the carrier, or a radius */
    Exact end[2];                /* for an edge or a gate, where it meets the piece */
    Approx rough_vector[MAX_DIMENSION], rough_scalar;
} Piece;

static inline bool piece_is_flat(const Piece *piece) {
    return piece->kind <= PIECE_EDGE;
}

/* Whether balls bounce off it. */
static inline bool piece_is_solid(const Piece *piece) {
    return piece->kind == PIECE_FLAT || piece->kind == PIECE_ROUND;
}

/* Whether it is the inside of a circle or a sphere. */
static inline bool piece_is_hollow(const Piece *piece) {
    return piece->kind == PIECE_ROUND && piece->behind;
}

static inline bool piece_is_corner(const Piece *piece) {
    return piece->kind == PIECE_ROUND && exact_is_zero(&piece->scalar);
}

/* Where a ball's centre is, along a piece. */
typedef enum Along {
    ALONG_FIRST_END, /* the two ends are numbered as their edges are */
    ALONG_SECOND_END,
    ALONG_AN_END, /* of half a circle, whose two edges are one line */
    ALONG_WITHIN,
    ALONG_BEYOND,
    ALONG_UNKNOWN
} Along;

/* From the signs of the gaps of its edges. */
static inline Along piece_along(const Piece *piece, Sign first, Sign second) {
    Sign decisive = piece->reflex ? SIGN_POSITIVE : SIGN_NEGATIVE;
    if (first == decisive || second == decisive)
        return piece->reflex ? ALONG_WITHIN : ALONG_BEYOND;
    if (first == SIGN_UNKNOWN || second == SIGN_UNKNOWN)
        return ALONG_UNKNOWN;
    if (first == SIGN_ZERO)
        return second == SIGN_ZERO ? ALONG_AN_END : ALONG_FIRST_END;
    if (second == SIGN_ZERO)
        return ALONG_SECOND_END;
    return piece->reflex ? ALONG_BEYOND : ALONG_WITHIN;
}

#endif
