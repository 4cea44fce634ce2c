/* A symmetry fixes the mean of the flights, and is known by the images of a few independent
 * vectors, the anchors. Doubles weed out the candidates, and closed forms prove the rest. */
#include "collide/isometry.h"

#include "collide/figure.h"

enum { MAX_IMAGES = 1 << 24, MOST_TRIES = 1 << 20 };

/* One of the vectors of an object, or of the setting. */
typedef struct Anchor {
    size_t shape;
    int vector;
} Anchor;

typedef struct Finder {
    Figure figure;
    Arith *A;
    int dimension;
    Anchor anchors[MAX_DIMENSION];
    int rank;
    const Exact *images[MAX_DIMENSION]; /* of the anchors, as far as they are chosen */
    const Approx *rough_images[MAX_DIMENSION];
    bool flipped[MAX_DIMENSION]; /* whether it is the negative of that */
    size_t tries;
    Isometries result;
} Finder;

static const Exact *vector_of(const Finder *finder, Anchor anchor) {
    return finder->figure.shapes[anchor.shape].exact[anchor.vector];
}

static const Approx *rough_of(const Finder *finder, Anchor anchor) {
    return finder->figure.shapes[anchor.shape].approx[anchor.vector];
}

/* Makes `basis[count]` orthogonal to those before it, and does the same to `twin[count]` if given.
 */
static void straighten(Arith *A, Vector *basis, Vector *twin, int count) {
    for (int j = 0; j < count; j++) {
        Real share = neg(A, over(A, dot(A, basis[count], basis[j]), dot(A, basis[j], basis[j])));
        basis[count] = vector_addmul(A, basis[count], share, basis[j]);
        if (twin)
            twin[count] = vector_addmul(A, twin[count], share, twin[j]);
    }
}

/* The setting's vectors come first, as each is its own image, and then the balls', and the walls'.
 */
static void choose_anchors(Finder *finder) {
    Arith *A = finder->A;
    Vector basis[MAX_DIMENSION];
    size_t count = finder->figure.count + 1;
    A->used = 0;
    for (size_t i = 0; i < count * SHAPE_VECTORS && finder->rank < finder->dimension; i++) {
        size_t used = A->used;
        Anchor anchor = {(i / SHAPE_VECTORS + count - 1) % count, (int)(i % SHAPE_VECTORS)};
        basis[finder->rank] = vector_load(vector_of(finder, anchor), finder->dimension);
        straighten(A, basis, NULL, finder->rank);
        if (sign_of(A, dot(A, basis[finder->rank], basis[finder->rank])) == SIGN_POSITIVE)
            finder->anchors[finder->rank++] = anchor;
        else
            A->used = used;
    }
}

/* The map that takes the anchors to their images, and what is square to them all to itself or, if
 * `inverted`, to its negative. It is orthogonal if the images have the anchors' inner products. */
static bool build_matrix(Finder *finder, bool inverted) {
    Arith *A = finder->A;
    int dimension = finder->dimension;
    int rank = finder->rank;
    Vector from[MAX_DIMENSION];
    Vector to[MAX_DIMENSION];
    Real rest = from_double(A, inverted ? -1 : 1);
    A->used = 0;
    for (int i = 0; i < rank; i++) {
        from[i] = vector_load(vector_of(finder, finder->anchors[i]), dimension);
        to[i] = vector_scale(A, from_double(A, finder->flipped[i] ? -1 : 1),
                             vector_load(finder->images[i], dimension));
        for (int j = 0; j <= i; j++)
            if (sign_of(A, sub(A, dot(A, from[i], from[j]), dot(A, to[i], to[j]))) != SIGN_ZERO)
                return false;
    }
    for (int i = 0; i < rank; i++)
        straighten(A, from, to, i);
    for (int i = 0; i < rank; i++)
        to[i] = vector_scale(A, over(A, from_double(A, 1), dot(A, from[i], from[i])),
                             vector_addmul(A, to[i], neg(A, rest), from[i]));
    for (int row = 0; row < dimension; row++) {
        for (int column = 0; column < dimension; column++) {
            Real entry = row == column ? rest : from_double(A, 0);
            for (int i = 0; i < rank; i++)
                entry = add(A, entry, mul(A, to[i].at[row], from[i].at[column]));
            shape_set(&finder->figure.matrix, row, column, entry);
        }
    }
    return true;
}

/* The points that the map Q fixes all have coordinate k zero just if e_k is in the range of Q - I.
 * That is so if Q turns e_k round; and in the plane, for any rotation. */
static bool fixes_coordinate(Finder *finder, int k) {
    Arith *A = finder->A;
    Exact(*q)[MAX_DIMENSION] = finder->figure.matrix.exact;
    A->used = 0;
    Real one = from_double(A, 1);
    if (sign_of(A, add(A, &q[k][k], one)) == SIGN_ZERO)
        return true;
    for (int j = 0; j < finder->dimension; j++) {
        Real turn = sub(A, mul(A, &q[k][k], &q[j][j]), mul(A, &q[k][j], &q[j][k]));
        if (j != k && sign_of(A, sub(A, turn, one)) == SIGN_ZERO &&
            sign_of(A, sub(A, one, &q[k][k])) == SIGN_POSITIVE)
            return true;
    }
    return false;
}

/* A symmetric orthogonal matrix has the eigenvalues 1 and -1, and a mirror has -1 just once. */
static bool is_mirror(Finder *finder) {
    Arith *A = finder->A;
    Exact(*q)[MAX_DIMENSION] = finder->figure.matrix.exact;
    A->used = 0;
    Real excess = from_double(A, 2 - finder->dimension);
    for (int i = 0; i < finder->dimension; i++) {
        excess = add(A, excess, &q[i][i]);
        for (int j = 0; j < i; j++)
            if (sign_of(A, sub(A, &q[i][j], &q[j][i])) != SIGN_ZERO)
                return false;
    }
    return sign_of(A, excess) == SIGN_ZERO;
}

/* Whether each period goes to one, or to its negative. */
static bool map_periods(Image *periods, Finder *finder) {
    const carom_world *world = finder->figure.world;
    Arith *A = finder->A;
    for (int k = 0; k < finder->dimension; k++) {
        for (int i = 0; !is_zero(&world->period[k]) && i < 2 * finder->dimension; i++) {
            int laps = i % 2 ? -1 : 1;
            A->used = 0;
            if (sign_of(A, sub(A, &finder->figure.matrix.exact[i / 2][k], from_double(A, laps))) ==
                    SIGN_ZERO &&
                sign_of(A, sub(A, &world->period[i / 2], &world->period[k])) == SIGN_ZERO)
                periods[k] = image_along(finder->dimension, i / 2, laps);
        }
        if (!is_zero(&world->period[k]) && periods[k] == 0)
            return false;
    }
    return true;
}

Contact isometry_map(const Isometry *isometry, const carom_world *world, Contact contact) {
    Image image = 0;
    for (int k = 0; contact.image != 0 && k < world->dimension; k++)
        image += image_laps(world->dimension, contact.image, k) * isometry->periods[k];
    return contact_across(isometry->image[contact.ball], isometry->image[contact.other], image);
}

static void try_map(Finder *finder, bool inverted) {
    Figure *figure = &finder->figure;
    if (!build_matrix(finder, inverted))
        return;
    Isometry isometry = {memory_new(figure->count, sizeof(uint32_t)),
                         .reflects = is_mirror(finder)};
    bool useful = false;
    if (map_periods(isometry.periods, finder) &&
        figure_maps_to_itself(isometry.image, figure, finder->A)) {
        for (size_t i = 0; i < figure->count; i++)
            useful = useful || isometry.image[i] != i;
        for (int k = 0; k < finder->dimension; k++)
            useful = (isometry.fixes[k] = fixes_coordinate(finder, k)) || useful;
    }
    if (useful)
        LIST_PUSH(finder->result.found, isometry);
    else
        free(isometry.image);
}

/* Whether the latest image may have the inner products of its anchor. */
static bool may_fit(const Finder *finder, int latest) {
    for (int j = 0; j <= latest; j++) {
        Approx own = approx_dot(rough_of(finder, finder->anchors[latest]),
                                rough_of(finder, finder->anchors[j]), (size_t)finder->dimension);
        Approx image = approx_dot(finder->rough_images[latest], finder->rough_images[j],
                                  (size_t)finder->dimension);
        if (approx_sign((finder->flipped[latest] == finder->flipped[j] ? approx_sub : approx_add)(
                own, image)) != SIGN_UNKNOWN)
            return false;
    }
    return true;
}

static bool has_room(const Finder *finder) {
    return finder->A->field.work > 0 && finder->tries < MOST_TRIES + finder->figure.count &&
           finder->result.found.count * finder->figure.count < MAX_IMAGES;
}

/* Tries every image for the next anchor: a ball's for a ball's, and either sign of a wall's normal.
 */
static void search(Finder *finder, int next) {
    if (next == finder->rank) {
        try_map(finder, false);
        if (finder->rank < finder->dimension)
            try_map(finder, true);
        return;
    }
    Anchor anchor = finder->anchors[next];
    size_t balls = finder->figure.world->ball_count;
    bool own = anchor.shape == finder->figure.count;
    bool wall = anchor.shape >= balls && !own;
    size_t first = own ? anchor.shape : (wall ? balls : 0);
    size_t end = own ? first + 1 : (wall ? finder->figure.count : balls);
    for (anchor.shape = first; anchor.shape < end && has_room(finder); anchor.shape++) {
        for (int flipped = 0; flipped <= wall; flipped++, finder->tries++) {
            finder->images[next] = vector_of(finder, anchor);
            finder->rough_images[next] = rough_of(finder, anchor);
            finder->flipped[next] = flipped;
            if (may_fit(finder, next))
                search(finder, next + 1);
        }
    }
}

Isometries isometries_find(const carom_world *world, const Flight *flights) {
    enum { SEARCH_MAX_SIZE = 100000, SEARCH_WORK = 2000000000 };
    Finder finder = {.A = memory_new(1, sizeof(Arith)), .dimension = world->dimension};
    finder.A->field = field_derive(&world->scope.field, SEARCH_MAX_SIZE, SEARCH_WORK);
    figure_init(&finder.figure, &finder.result, world, flights, finder.A);
    choose_anchors(&finder);
    search(&finder, 0);
    figure_clear(&finder.figure);
    arith_free(&finder.A);
    return finder.result;
}

void isometries_clear(Isometries *isometries) {
    for (size_t i = 0; i < isometries->found.count; i++)
        free(isometries->found.items[i].image);
    free(isometries->found.items);
    flight_clear(&isometries->mean);
    for (int k = 0; k < MAX_DIMENSION; k++)
        exact_clear(&isometries->fall[k]);
}
