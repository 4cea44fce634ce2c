#include "collide/snapshot.h"

#include "collide/progress.h"
#include "collide/sentry.h"
#include "collide/snapshot_floats.h"
#include "formula/times.h"

TRANSFER_KNOWS(carom_run, sizeof(Engine) + sizeof(Meter) + 600);

static const char PROGRESS[] = "progress";
static const char FLOATS[] = "floats";
static const char SNAPSHOT[] = "snapshot";
static const char EARLIER[] = "earlier snapshot";

/* The share of the way to its stop at which a run keeps an earlier snapshot. */
static const double NEAR_THE_END = 15.0 / 16;

/* What the run keeps of a full form is smaller. */
enum { LARGEST_FORM = 10000000 };

/* What a run must be like to go on from a snapshot, which begins with this. */
typedef struct Terms {
    Progress progress;
    Aim aim;
    Leeway leeway;
    int digits;
    bool commuted; /* more digits would have compared some times further */
    bool dying;    /* fewer digits might have ended a collapse by now */
    bool blending; /* what a log needs of the blend's start is gone */
    double layout;
} Terms;

static void terms_clear(Terms *terms) {
    exact_clear(&terms->aim.until);
}

static Terms terms_of(carom_run *run) {
    const Engine *engine = &run->engine;
    Terms terms = {progress_of(run),
                   {EXACT_LOST, run->stops.events},
                   engine->state.leeway,
                   engine->options.digits,
                   engine->state.stats.commuted > 0 || engine->front.blurred,
                   engine->state.depth > 0,
                   engine->impact.blending,
                   engine->schedule.sentry ? sentry_layout(engine->schedule.sentry) : 0};
    exact_set(&terms.aim.until, &run->stops.until);
    return terms;
}

static void aim_transfer(Aim *aim, Porter *porter) {
    porter_exacts(porter, &aim->until, 1);
    TRANSFER(&porter->transfer, aim->events, -1, INT64_MAX);
}

static void terms_transfer(Terms *terms, Porter *porter) {
    Transfer *transfer = &porter->transfer;
    Leeway *leeway = &terms->leeway;
    progress_transfer(&terms->progress, transfer);
    aim_transfer(&terms->aim, porter);
    double *bounds[] = {&leeway->goal.above, &leeway->goal.most, &leeway->asked.above,
                        &leeway->asked.most, &terms->layout};
    for (size_t i = 0; i < COUNT_OF(bounds); i++)
        transfer_double(transfer, bounds[i]);
    bool *flags[] = {&leeway->timed, &terms->commuted, &terms->dying, &terms->blending};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        transfer_bool(transfer, flags[i]);
    TRANSFER(transfer, terms->digits, 1, INT32_MAX);
}

static bool has_leeway(const Terms *terms, Stops *stops) {
    double count = stops->events >= 0 ? (double)stops->events : INFINITY;
    return counts_have(terms->leeway.goal, count) &&
           counts_have(terms->leeway.asked, stops->by_default ? INFINITY : count) &&
           (!terms->leeway.timed ||
            times_compare(&terms->aim.until, &stops->until, &stops->scope) == SIGN_ZERO);
}

static bool can_go_on(const Terms *terms, carom_run *run) {
    const Engine *engine = &run->engine;
    int digits = engine->options.digits;
    const Sentry *sentry = engine->schedule.sentry;
    return !(terms->commuted && digits != terms->digits) &&
           !(terms->dying && digits < terms->digits) &&
           !(terms->blending && engine->options.on_collision) &&
           (terms->layout == 0 || (sentry && sentry_layout(sentry) == terms->layout)) &&
           progress_is_on_the_way(&terms->progress, &terms->aim, &run->stops);
}

static Porter porter_for(const carom_run *run, Transfer transfer) {
    const State *state = &run->engine.state;
    return (Porter){transfer,       lexicon_new(LARGEST_FORM + 8 * state->keep),
                    state->world,   &state->script.stances,
                    state->stances, .live = {0}};
}

static void reversals_transfer(carom_run *run, Porter *porter) {
    porter->reversals =
        TRANSFER(&porter->transfer, run->engine.state.reversals, 0, run->stops.reversal_count);
}

static void run_transfer(carom_run *run, Porter *porter) {
    reversals_transfer(run, porter);
    engine_transfer(&run->engine, porter);
    TRANSFER(&porter->transfer, run->paused_after, -1, run->engine.state.changes);
    porter_exacts(porter, &run->paused_at, 1);
    transfer_require(&porter->transfer, exact_is_closed(&run->paused_at));
}

static void add_tag(Text *tag) {
    text_printf(tag, "%s/%d", carom_version(), SNAPSHOT_LAYOUT);
}

/* These two return false for a state that can't be read back. */

static bool pack_snapshot(Packer *out, carom_run *run) {
    SCOPED(porter_clear) Porter porter = porter_for(run, (Transfer){.out = out});
    SCOPED(terms_clear) Terms terms = terms_of(run);
    terms_transfer(&terms, &porter);
    run_transfer(run, &porter);
    return transfer_is_sound(&porter.transfer);
}

static bool pack_floats(Packer *out, carom_run *run) {
    SCOPED(porter_clear) Porter porter = porter_for(run, (Transfer){.out = out});
    Progress progress = progress_of(run);
    progress_transfer(&progress, &porter.transfer);
    TRANSFER(&porter.transfer, run->stops.events, -1, INT64_MAX);
    reversals_transfer(run, &porter);
    floats_transfer_durably(run, &porter);
    return transfer_is_sound(&porter.transfer);
}

static bool pack_progress(Packer *out, carom_run *run) {
    Progress progress = progress_told(run);
    SCOPED(text_clear) Text tag = {0};
    add_tag(&tag);
    progress_transfer(&progress, &(Transfer){.out = out});
    pack_string(out, text_string(&tag));
    pack_bool(out, run->keeper.grafted);
    return true;
}

static bool pack_earlier(Packer *out, carom_run *run) {
    pack_raw(out, run->keeper.earlier.bytes.chars, run->keeper.earlier.bytes.length);
    return run->keeper.earlier.bytes.length > 0;
}

static bool add_section(Packer *archive, const char *name, bool pack(Packer *, carom_run *),
                        carom_run *run) {
    size_t before = archive->bytes.length;
    size_t opened = archive_open_section(archive, name);
    bool sound = pack(archive, run);
    archive_close_section(archive, opened);
    if (!sound)
        archive->bytes.length = before;
    return sound;
}

/* In the middle of a blend, the flights are those of its elastic half. A halt for want of memory is
 * not kept, as a larger budget would not have it. */
static bool has_durable_flights(const carom_run *run) {
    const Engine *engine = &run->engine;
    return engine->state.plain.bits &&
           (run_has_halted(run) ? !engine->state.footprint.starved : !engine->impact.blending);
}

void snapshot_write(Packer *archive, carom_run *run) {
    const Engine *engine = &run->engine;
    add_section(archive, PROGRESS, pack_progress, run);
    if (has_durable_flights(run))
        add_section(archive, FLOATS, pack_floats, run);
    if (run_has_halted(run) || !add_section(archive, SNAPSHOT, pack_snapshot, run) ||
        leeway_is_narrow(&engine->state.leeway))
        add_section(archive, EARLIER, pack_earlier, run);
}

/* Only a run that sums hops or proves collapses often has its leeway narrowed. */
static bool wants_earlier(const carom_run *run) {
    const State *state = &run->engine.state;
    Milestone goal = state->goal;
    Milestone had = run->keeper.earlier_for;
    return run->engine.collapse.beats.rhythms &&
           (had.collisions != goal.collisions || had.time != goal.time) &&
           ((double)state->collisions >=
                fmin(NEAR_THE_END * goal.collisions, goal.collisions - WITHIN_REACH) ||
            state->now.when.mid >= NEAR_THE_END * goal.time) &&
           !leeway_is_narrow(&state->leeway);
}

static void at_rest(void *context) {
    carom_run *run = context;
    Keeper *keeper = &run->keeper;
    if (wants_earlier(run)) {
        keeper->earlier_for = run->engine.state.goal;
        packer_clear(&keeper->earlier);
        if (!pack_snapshot(&keeper->earlier, run))
            packer_clear(&keeper->earlier);
    }
    keeper->hook(keeper->context);
}

void snapshot_set_hook(carom_run *run, void (*hook)(void *context), void *context) {
    run->keeper.hook = hook;
    run->keeper.context = context;
    run->engine.at_rest = hook ? at_rest : NULL;
    run->engine.rest_context = run;
}

static Resumption damaged(const char *section, carom_error *error) {
    error_set(error, "the section '%s' is damaged, or is not of this world", section);
    return RESUMPTION_FAILED;
}

/* RESUMED_FROM_START, with the run as it was, if the snapshot is not there or does not fit. */
static Resumption restore_snapshot(carom_run *run, const Archive *archive, const char *name,
                                   carom_error *error) {
    SCOPED(porter_clear) Porter porter = porter_for(run, (Transfer){0});
    SCOPED(terms_clear) Terms terms = {0};
    if (!archive_find(archive, name, &porter.transfer.in))
        return RESUMED_FROM_START;
    terms_transfer(&terms, &porter);
    if (!transfer_is_sound(&porter.transfer))
        return damaged(name, error);
    if (!can_go_on(&terms, run) || !has_leeway(&terms, &run->stops))
        return RESUMED_FROM_START;
    run_transfer(run, &porter);
    if (run->engine.state.footprint.starved) {
        error_set(error, "the saved run is past the memory budget");
        return RESUMPTION_FAILED;
    }
    if (!unpack_finished(&porter.transfer.in))
        return damaged(name, error);
    run->engine.state.leeway = terms.leeway;
    run->engine.state.footprint.steps_due = 0; /* it was planned for a run with no history */
    progress_skip_samples(&terms.progress, run);
    /* With no time to stop at, a run in which nothing more collides ends at its last collision. */
    if (exact_is_lost(&run->stops.until) && !exact_is_lost(&terms.aim.until))
        run->paused_after = -1;
    return RESUMED_FROM_SNAPSHOT;
}

static Resumption restore_floats(carom_run *run, Unpacker section, carom_error *error) {
    State *state = &run->engine.state;
    SCOPED(porter_clear) Porter porter = porter_for(run, (Transfer){.in = section});
    Progress progress = {0};
    int64_t events = 0;
    progress_transfer(&progress, &porter.transfer);
    TRANSFER(&porter.transfer, events, -1, INT64_MAX);
    reversals_transfer(run, &porter);
    state->collisions = progress.collisions;
    state->stats.impacts = progress.impacts;
    floats_transfer_durably(run, &porter);
    if (!unpack_finished(&porter.transfer.in))
        return damaged(FLOATS, error);
    const Stops *stops = &run->stops;
    if ((stops->events >= 0 && stops->events < progress.collisions &&
         (events < 0 || stops->events < events)) ||
        (!exact_is_lost(&stops->until) &&
         approx_upper(approx_from_exact(&stops->until)) * (1 + 0x1p-20) < state->now.when.mid)) {
        error_set(error, "the saved run is past that stop, and its floats are another release's");
        return RESUMPTION_FAILED;
    }
    run->keeper.grafted = true;
    progress_skip_samples(&progress, run);
    return RESUMED_FROM_FLIGHTS;
}

static Resumption restore_either(carom_run *run, const Archive *archive, carom_error *error) {
    Unpacker earlier;
    if (archive_find(archive, EARLIER, &earlier))
        pack_raw(&run->keeper.earlier, earlier.at, earlier.left);
    Resumption resumption = restore_snapshot(run, archive, SNAPSHOT, error);
    return resumption == RESUMED_FROM_START ? restore_snapshot(run, archive, EARLIER, error)
                                            : resumption;
}

Resumption snapshot_restore(carom_run *run, const Archive *archive, bool use_snapshot,
                            carom_error *error) {
    State *state = &run->engine.state;
    Transfer progress = {0};
    archive_find(archive, PROGRESS, &progress.in);
    progress_transfer(&state->told, &progress);
    const char *tag = unpack_string(&progress.in);
    bool grafted = unpack_bool(&progress.in);
    if (!transfer_require(&progress, tag != NULL))
        return damaged(PROGRESS, error);
    state->told.samples = progress_samples(&state->told, &run->stops);

    SCOPED(text_clear) Text own = {0};
    add_tag(&own);
    bool ours = use_snapshot && strcmp(tag, text_string(&own)) == 0;
    if (state->halt != CAROM_DONE)
        return RESUMED_FROM_START;
    Resumption resumption = ours ? restore_either(run, archive, error) : RESUMED_FROM_START;
    run->keeper.grafted = grafted && resumption == RESUMED_FROM_SNAPSHOT;
    Unpacker floats;
    if (resumption == RESUMED_FROM_START && state->plain.bits && (grafted || !ours) &&
        archive_find(archive, FLOATS, &floats))
        return restore_floats(run, floats, error);
    return resumption;
}
