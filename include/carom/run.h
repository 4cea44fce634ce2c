/* Running a world of balls, with every decision proved.
 *
 *     carom_run_options options = carom_run_default_options(world);
 *     options.until = "4";
 *     carom_run *run = carom_run_new(world, &options, &error);
 *     carom_status status = carom_run_advance(run);
 *     carom_run_velocity(run, 5, 0, &number);
 *
 * One thread at a time may use a run. */
#ifndef CAROM_RUN_H
#define CAROM_RUN_H

#include <carom/world.h>

CAROM_BEGIN

typedef struct carom_run carom_run;

/* Where a run stops if neither its options nor its world say. */
#define CAROM_DEFAULT_EVENTS 1000

/* The largest value of assume_ties. */
#define CAROM_MAX_TIE_DIGITS 4000

/* One impulse at one contact. Where several contacts bounce at once, `before` and `after` are those
 * of the whole step. Vectors have as many entries as the world has dimensions. */
typedef struct carom_collision {
    int64_t number;    /* from 1 */
    int64_t impact;    /* from 1; the collisions of one impact share it */
    size_t between[2]; /* a ball, and a later ball, a wall or a pocket; see carom_world_id */
    carom_number time;
    carom_number point[3];
    carom_number normal[3]; /* of length 1, from the first object to the second */
    carom_number impulse;   /* its size; the second object gets it along the normal */
    carom_number before[2][3];
    carom_number after[2][3]; /* the two objects' velocities */
    /* Only in a world with spin: the rest of the impulse that the second object gets, and the
     * spins. */
    carom_number tangential_impulse[3];
    carom_number spin_before[2][3];
    carom_number spin_after[2][3];
    /* This is no collision, but the limit of infinitely many that were summed. It has the number of
     * the last one that was computed, and an impulse of 0. */
    bool is_limit;
    /* Nor is this. The second object is a pocket, and the ball's centre enters it at `point`. */
    bool is_pocket;
} carom_collision;

typedef void (*carom_collision_fn)(void *context, const carom_collision *collision);

typedef struct carom_run_options {
    size_t size; /* see "Options" in common.h */

    /* The run stops at whichever comes first. Times are formulas, and may use the world's names.
     * With neither, the world's own stop applies, then the last of `at`, then the default. */
    const char *until; /* a time, whose collisions are included; or NULL */
    int64_t events;    /* a count of collisions, whose last impact is completed; or -1 */

    carom_law law;
    uint64_t seed;
    /* Or NULL. Collisions such as "a:b,b:c", which make the law's choices for as long as they last.
     * If one of them is not closing when its turn comes, the run stops with CAROM_REFUSED. */
    const char *order;
    int digits; /* proved significant digits in every number; default 20 */
    /* If not 0, the run proves nothing: it is made in floats of this many bits, and numbers have
     * all their digits. 53 is the hardware's doubles. */
    int bits;
    /* About how many characters a closed form may take and still be kept. The default, -1, is 400,
     * less among many thousands of balls, and more if the world's own formulas are long. */
    int64_t exact_size;
    /* How many threads may share the arithmetic of a proved run, or 0 for one on each processor;
     * default 1. No result depends on it, and callbacks come on the calling thread. */
    int threads;
    /* Predicts every pair afresh after each impact: slow, and a check on the usual scheduler. */
    bool all_pairs;

    /* In a periodic box: positions and points follow the ball, and are not brought back into the
     * box. */
    bool unwrapped;

    /* Times at which every velocity and spin is negated, those of walls too, after the collisions
     * there. The clock runs on. */
    const char *const *reverse_at;
    size_t reverse_count;
    /* If positive: two sides that agree to this many decimal places, and can't be proved equal or
     * different, are taken as equal. Each such decision is counted, and passed to on_notice. */
    int assume_ties;

    /* When to call on_sample: at 0, `every`, twice that, ...; or at the times in `at`. */
    const char *every;
    const char *const *at;
    size_t at_count;

    /* Any of these may be NULL. What they are given lasts until they return. */
    void *context;
    carom_collision_fn on_collision;
    /* A ball slides off the end of a wall, or on to one. Its path bends there, with no impulse. */
    carom_collision_fn on_edge;
    /* The run's clock stands at the sample, after any collisions there. Read it; don't advance. */
    void (*on_sample)(void *context, carom_run *run);
    /* Called at the first impact whose result may depend on the order of its collisions, and for
     * each assumed tie. */
    void (*on_notice)(void *context, const char *message);
    carom_progress_fn on_progress;

    /* The budget, in bytes; or 0, the default, for carom_default_memory. A run that would outgrow
     * it stops with CAROM_LIMIT, and one that can't start within it is refused. */
    size_t memory;
} carom_run_options;

/* How the run's questions were settled, and what it cost. */
typedef struct carom_run_stats {
    int64_t by_filter;       /* doubles with error bounds */
    int64_t by_construction; /* known without asking, as that a pair that has collided touches */
    int64_t by_closed_form;
    int64_t by_enclosure;
    int64_t by_retracing; /* the run is undoing its own past, after a reversal */
    int64_t by_symmetry;
    int64_t by_identity;  /* it holds whatever the deep values are */
    int64_t by_full_form; /* a closed form rebuilt from the causal past */
    int64_t assumed;      /* taken without proof; see assume_ties */
    int64_t commuted;     /* impacts taken before a separate one that may be simultaneous */
    int64_t impacts;
    int64_t predictions_made;
    int64_t predictions_recycled; /* used after outliving at least one impact */
    int64_t precision;            /* of the enclosures, in bits */
    int64_t replays;
    int64_t replayed_collisions;
} carom_run_stats;

/* In bytes: half of what the machine, the control group and the process's own limits allow. */
CAROM_API size_t carom_default_memory(void);

CAROM_API void carom_run_options_init(carom_run_options *options, size_t size,
                                      const carom_world *world);
static inline carom_run_options carom_run_default_options(const carom_world *world) {
    carom_run_options options;
    carom_run_options_init(&options, sizeof options, world);
    return options;
}

/* The world must outlive the run; the options and their strings need not. */
CAROM_API carom_run *carom_run_new(const carom_world *world, const carom_run_options *options,
                                   carom_error *error);
CAROM_API void carom_run_free(carom_run *run);

/* Runs to the stop. Whatever the status, the state can then be read. After CAROM_INTERRUPTED a
 * further call goes on. */
CAROM_API carom_status carom_run_advance(carom_run *run);

/* Moves the stop, which has the meaning that it has in the options. It can't be in the past. */
CAROM_API bool carom_run_set_stop(carom_run *run, const char *until, int64_t events,
                                  carom_error *error);

/* Why the run stopped early, naming the objects; "" if it did not. */
CAROM_API const char *carom_run_reason(const carom_run *run);

/* The `bits` of its options: 0 if it is proved. */
CAROM_API int carom_run_bits(const carom_run *run);

CAROM_API int64_t carom_run_collisions(const carom_run *run);
/* How many collisions of the options' `order` have not happened. */
CAROM_API size_t carom_run_order_left(const carom_run *run);
/* They last as long as the run, and change as it goes. */
CAROM_API const carom_run_stats *carom_run_get_stats(const carom_run *run);

/* The state at the run's clock. These may replay the run at a higher precision. They return false,
 * with `out` zeroed, for an index out of range, if the digits are past the limit on precision, or
 * for a velocity that has no limit where a ball is crushed. */
CAROM_API bool carom_run_time(carom_run *run, carom_number *out);
CAROM_API bool carom_run_position(carom_run *run, size_t ball, int axis, carom_number *out);
CAROM_API bool carom_run_velocity(carom_run *run, size_t ball, int axis, carom_number *out);
/* `axis` is below carom_world_spin_axes. In the plane, a spin is counter-clockwise. */
CAROM_API bool carom_run_spin(carom_run *run, size_t ball, int axis, carom_number *out);

/* The pocket that has taken a ball, as carom_world_id numbers it; or 0. Such a ball stays as it was
 * when its centre entered, at the time that carom_run_pocketed_at gives. */
CAROM_API size_t carom_run_pocket(const carom_run *run, size_t ball);
CAROM_API bool carom_run_pocketed_at(carom_run *run, size_t ball, carom_number *out);

/* Totals leave out paddles and pocketed balls, and take positions unwrapped. This one is kinetic,
 * with rotation, plus the potential -m*gravity.x of each ball. */
CAROM_API bool carom_run_energy(carom_run *run, carom_number *out);
CAROM_API bool carom_run_kinetic_energy(carom_run *run, carom_number *out);
/* About the origin, with spin. */
CAROM_API bool carom_run_angular_momentum(carom_run *run, int axis, carom_number *out);

CAROM_END

#endif
