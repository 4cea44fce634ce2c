#include "collide/engine.h"

#include "collide/cluster.h"
#include "collide/full_form.h"
#include "collide/gather.h"
#include "collide/joint.h"
#include "collide/ladder.h"
#include "collide/landing.h"
#include "collide/outlook.h"
#include "collide/passage.h"
#include "collide/plain.h"
#include "collide/support.h"
#include "collide/top_speed.h"

/* An impact that is not jammed ends, but it can be long: a ball pinned to a wall by one 10^12 times
 * its mass bounces three million times in an instant. */
enum { MAX_BOUNCES = 50000000 };

enum {
    BOUNCES_ALLOWED_FOR = 16,   /* in each impact, in judging whether the end is near */
    BOUNCES_BEFORE_DOUBT = 1000 /* for each contact, in an impact that may be jammed */
};

bool engine_init(Engine *engine, const carom_world *world, const carom_run_options *options,
                 carom_error *error) {
    *engine = (Engine){.options = *options};
    if (!law_init(&engine->law, world, options, error)) {
        law_clear(&engine->law);
        return false;
    }
    engine->options.until = engine->options.order = engine->options.every = NULL;
    engine->options.at = engine->options.reverse_at = NULL;
    if (options->bits)
        engine->options.digits = (int)mpfr_get_str_ndigits(10, options->bits);
    state_init(&engine->state, world, options);
    footprint_start(&engine->state, options->memory);
    if (options->on_notice && world->frictions.values.count > 0 &&
        exact_is_si(&world->tangentials.values.items[world->tangentials.values.count - 1], -1))
        options->on_notice(options->context,
                           "'friction' has no effect while 'tangential_restitution' is -1, its "
                           "default; give that a value, such as 0");
    if (world->doubt && options->assume_ties && !options->bits) {
        SCOPED(text_clear) Text text = {0};
        text_printf(&text, "assumed a tie, as one %s", world->doubt);
        ladder_assume(&engine->state, text_string(&text));
    } else if (world->doubt && !options->bits) {
        state_halt(&engine->state, CAROM_UNDECIDED, "%s", world->doubt);
    }
    if (engine->state.halt == CAROM_DONE)
        support_start(&engine->state);
    schedule_init(&engine->schedule, &engine->state, options->all_pairs);
    front_init(&engine->front, &engine->schedule, options->digits);
    impact_init(&engine->impact, &engine->state);
    engine->impact.enlists_supports =
        engine->law.kind == CAROM_LAW_SYMMETRIC && world->restitutions.values.count > 1;
    top_speed_start(&engine->impact);
    hops_init(&engine->hops, world, engine->law.kind);
    engine->collapse = (Collapse){.front = &engine->front,
                                  .impact = &engine->impact,
                                  .law = &engine->law,
                                  .options = &engine->options};
    beats_init(&engine->collapse.beats, world);
    return true;
}

void engine_clear(Engine *engine) {
    report_clear(&engine->report);
    collapse_clear(&engine->collapse);
    hops_clear(&engine->hops);
    free(engine->blend.stopped.items);
    law_clear(&engine->law);
    impact_clear(&engine->impact);
    front_clear(&engine->front);
    schedule_clear(&engine->schedule);
    state_clear(&engine->state);
}

static void check_order(Engine *engine, const Member *chosen) {
    if (engine->order_checked || !engine->state.enclosures ||
        !law_had_a_choice(&engine->impact, chosen))
        return;
    engine->order_checked = true;
    engine->impact.any_order = cluster_ignores_order(&engine->impact);
    if (engine->impact.any_order)
        return;
    state_fork(&engine->state);
    if (!engine->options.on_notice || engine->noticed || engine->law.order.entries.count > 0)
        return;
    SCOPED(text_clear) Text text = {0};
    text_add(&text, "the result of the simultaneous impact ");
    impact_describe(&text, &engine->impact);
    text_printf(&text, " may depend on the order of its collisions, which the '%s' law chose",
                carom_law_name(engine->options.law));
    engine->noticed = true;
    if (!state_has_told_next(&engine->state))
        engine->options.on_notice(engine->options.context, text_string(&text));
}

static bool halt_in_impact(Engine *engine, carom_status status, const char *cause) {
    SCOPED(text_clear) Text text = {0};
    impact_describe(&text, &engine->impact);
    return state_halt(&engine->state, status, "the impact %s %s", text_string(&text), cause);
}

/* The test for a jam needs the normals in closed form, so they are rebuilt if they were dropped. */
static void check_confinement(Engine *engine) {
    Impact *impact = &engine->impact;
    engine->confined = cluster_is_confined(impact);
    engine->may_jam = engine->confined && !cluster_has_normals(impact);
    if (engine->may_jam) {
        Question any = impact_question(impact, &impact->members.items[0], ASK_TOUCH_RATE, 0);
        full_form_sign(&engine->state, &any);
        engine->may_jam = !cluster_has_normals(impact);
    }
}

static bool halt_jammed(Engine *engine) {
    return halt_in_impact(engine, CAROM_JAMMED,
                          "can never end: there is no room to move, and a contact is closing");
}

/* A joint bounce has no solution between walls that close in. */
static bool check_crush(Engine *engine) {
    return !engine->confined || !cluster_is_crushed(&engine->impact) || halt_jammed(engine);
}

/* Each contact that is seen to be closing is tested once. In an impact that can't end, some wedged
 * contact is closing at every step, so the law comes to choose one. */
static bool check_jam(Engine *engine) {
    Impact *impact = &engine->impact;
    for (size_t i = 0; engine->confined && i < impact->members.count; i++) {
        Member *member = &impact->members.items[i];
        if (member->motion != MOTION_CLOSING || member->free)
            continue;
        Verdict wedged = cluster_is_wedged(impact, member);
        engine->may_jam = engine->may_jam || wedged == VERDICT_UNKNOWN;
        if (wedged == VERDICT_YES)
            return halt_jammed(engine);
        member->free = true;
    }
    if (engine->may_jam && impact->bounces > BOUNCES_BEFORE_DOUBT * (int64_t)impact->members.count)
        return impact->state->plain.bits
                   ? halt_in_impact(engine, CAROM_JAMMED,
                                    "goes on and on between walls, and is taken to be jammed")
                   : halt_in_impact(engine, CAROM_UNDECIDED,
                                    "goes on and on, and can't be proved jammed or free");
    return impact->bounces < MAX_BOUNCES ||
           halt_in_impact(engine, CAROM_LIMIT, "is past the limit of 50 million collisions");
}

static bool halt_imprecise(State *state) {
    return state->footprint.starved
               ? footprint_halt(state)
               : state_halt(state, CAROM_LIMIT, "going on needs more than the limit on precision");
}

/* Keeps the filter sharp, and the digits ready to print. */
static bool keep_accuracy(Engine *engine) {
    State *state = &engine->state;
    bool fits = !footprint_is_due(&state->footprint, state->deep_count) || footprint_audit(state);
    if (state->plain.bits)
        return fits && plain_check_range(state);
    if (fits && (!state->enclosures || state->accuracy >= state->least ||
                 state_refine(state, state->least, true)))
        return true;
    engine->suspended = !fits || state->halt == CAROM_DONE;
    return state->halt == CAROM_DONE && halt_imprecise(state);
}

static bool choose_step(Engine *engine) {
    Impact *impact = &engine->impact;
    if (engine->law.kind == CAROM_LAW_SYMMETRIC)
        return joint_choose(impact);
    Member *member = NULL;
    impact->step.count = 0;
    if (!law_choose(&member, impact, &engine->law))
        return false;
    if (member)
        LIST_PUSH(impact->step, member);
    return true;
}

static void note_step(Engine *engine, bool blended) {
    hops_note_step(&engine->hops, &engine->impact, blended);
    beats_note(&engine->collapse.beats, &engine->impact);
}

static bool is_reported(const Engine *engine) {
    return engine->options.on_collision && !state_has_told_next(&engine->state);
}

static void take_step(Engine *engine) {
    Impact *impact = &engine->impact;
    bool reported = is_reported(engine) && !impact->blending;
    if (reported)
        report_before(&engine->report, impact, &engine->options);
    impact_bounce(impact);
    if (reported)
        report_after(&engine->report, impact, &engine->options, false);
    if (!impact->blending)
        note_step(engine, false);
}

static bool begin_blend(Engine *engine, bool plastic) {
    if (!(plastic ? blend_begin_plastic : blend_begin)(&engine->blend, &engine->impact))
        return false;
    if (engine->impact.blending && is_reported(engine))
        report_before(&engine->report, &engine->impact, &engine->options);
    return true;
}

static void end_blend(Engine *engine) {
    blend_end(&engine->blend, &engine->impact);
    if (engine->report.count > 0)
        report_after(&engine->report, &engine->impact, &engine->options, true);
    note_step(engine, true);
}

/* An inelastic impact that collapses tends to the perfectly inelastic result. Plain floats can
 * prove nothing of that, and take a long one there at once. */
static bool drags_on(const Engine *engine) {
    const Impact *impact = &engine->impact;
    return engine->state.plain.bits && !impact->blending && impact->bounces > 0 &&
           !coefficients_are_one(&engine->state.world->restitutions) &&
           !(engine->may_jam && engine->state.world->is_driven) &&
           impact->bounces >= BOUNCES_BEFORE_DOUBT * (int64_t)impact->members.count;
}

static bool close_impact(Engine *engine) {
    Impact *impact = &engine->impact;
    Contact first = impact->touches.items[0].contact;
    bool passed = passage_close(impact, &engine->lasting);
    if (passed && engine->hops.streaks)
        hops_forget(&engine->hops, first.ball);
    if (!support_close(impact, &engine->schedule, &engine->lasting) ||
        !top_speed_follow(impact, &engine->front))
        return false;
    if (passed && engine->lasting.other == 0 && impact->onward.other == 0)
        report_passage(&engine->state, first, &engine->options);
    hops_note_close(&engine->hops, impact);
    return true;
}

/* A blend is passed over, as a snapshot has no report of it. */
static bool rest(Engine *engine) {
    if (engine->at_rest && !engine->impact.blending)
        engine->at_rest(engine->rest_context);
    return state_report_progress(&engine->state);
}

static bool resolve(Engine *engine) {
    Impact *impact = &engine->impact;
    if (engine->law.kind == CAROM_LAW_SYMMETRIC && impact->bounces == 0 && !impact->blending &&
        (!check_crush(engine) || !begin_blend(engine, false)))
        return false;
    while (!(impact->blending && engine->blend.plastic)) {
        if (drags_on(engine)) {
            if (!begin_blend(engine, true))
                return false;
            break;
        }
        if (!keep_accuracy(engine) ||
            (impact->bounces > 0 && impact->members.count > 1 && !rest(engine)) ||
            !choose_step(engine))
            return false;
        if (impact->step.count == 0)
            break;
        if (!check_jam(engine))
            return false;
        if (impact->members.count > 1 && engine->law.kind != CAROM_LAW_SYMMETRIC)
            check_order(engine, impact->step.items[0]);
        take_step(engine);
        if (!collapse_watch_impact(&engine->collapse))
            return false;
    }
    if (impact->blending)
        end_blend(engine);
    engine->resolving = false;
    return close_impact(engine);
}

/* Separate impacts commute, but if the count of collisions runs out among them, their order decides
 * which have happened. So near the end they are told apart if they possibly can be. */
static bool sharpen_for_the_end(Engine *engine) {
    Front *front = &engine->front;
    return front->blurred && 4 * front->bits < ladder_ceiling(&engine->state) &&
           state_ends_within(&engine->state, BOUNCES_ALLOWED_FOR * (double)front->heap.count) &&
           front_sharpen(front);
}

/* SEARCH_FOUND if it has opened an impact, or has summed some hops. */
static Search open_next(Engine *engine, const Instant *limit) {
    if (engine->lasting.other != 0) {
        outlook_halt_resting(&engine->state, engine->lasting);
        return SEARCH_HALTED;
    }
    if (!rest(engine) || !keep_accuracy(engine) ||
        !patience_watch_race(&engine->race, &engine->impact) ||
        !collapse_watch_run(&engine->collapse, limit))
        return SEARCH_HALTED;
    for (;;) {
        Instant next;
        Question doubt;
        Search search = front_next(&engine->front, limit, &next);
        if (search != SEARCH_FOUND)
            return search;
        if (sharpen_for_the_end(engine))
            continue;
        if (hops_are_ripe(&engine->hops, next.contact) &&
            (search = landing_try(&engine->hops, &engine->front, &next, limit, &engine->options)) !=
                SEARCH_NONE)
            return search;
        Gathering gathering = gather_impact(&engine->impact, &engine->front, &next, &doubt);
        if (gathering == GATHERED)
            break;
        if (gathering == GATHER_HALTED ||
            !(front_sharpen(&engine->front) || ladder_give_up(&engine->state, &doubt)))
            return SEARCH_HALTED;
    }
    engine->resolving = true;
    engine->order_checked = false;
    check_confinement(engine);
    return SEARCH_FOUND;
}

static Search tell_witness(const Engine *engine, Change change) {
    if (engine->witness)
        engine->witness(engine->options.context, change);
    return SEARCH_FOUND;
}

Search engine_step(Engine *engine, const Instant *limit) {
    Search search = engine->resolving ? SEARCH_FOUND : open_next(engine, limit);
    if (search == SEARCH_FOUND)
        tell_witness(engine, engine->resolving ? CHANGE_IMPACT : CHANGE_LANDING);
    if (search != SEARCH_FOUND || !engine->resolving)
        return search;
    return resolve(engine) ? tell_witness(engine, CHANGE_IMPACT) : SEARCH_HALTED;
}

void engine_reverse(Engine *engine) {
    for (uint32_t ball = 0; ball < engine->hops.count; ball++)
        hops_forget(&engine->hops, ball);
    state_reverse(&engine->state);
    schedule_restart(&engine->schedule);
    tell_witness(engine, CHANGE_REVERSAL);
}
