/* A proof in a save, for the same release and digits alone. It is the run at the start of a step,
 * with its leg and its frame. All else is made anew when a step is planned. */
#include "number/transfer.h"
#include "hamilton/proof/frame.h"
#include "hamilton/proof/proof.h"

#include <math.h>

/* A system's start may have forms far larger than those of a leg. */
enum { LARGEST_FORM = 1000000, MOST_STRIDE = 1 << 20 };

static void transfer_arbs(Transfer *transfer, arb_ptr values, size_t count) {
    WHILE_SOUND(transfer, i, count)
        transfer_arb(transfer, &values[i]);
}

/* The precision, and what led to it. Reading starts a run with it. */
static void transfer_terms(Proof *proof, Transfer *transfer) {
    Terms *terms = &proof->terms;
    slong prec = terms->prec;
    TRANSFER(transfer, prec, terms->wanted, proof_most_precision(proof));
    TRANSFER(transfer, terms->wanted, terms->wanted, 4 * prec);
    TRANSFER(transfer, proof->margin, 0, prec);
    TRANSFER(transfer, proof->doubts, 0, 8);
    transfer_double(transfer, &proof->doubt_time);
    bool framed = transfer_flag(transfer, terms->frame);
    if (transfer->out || !transfer_is_sound(transfer))
        return;
    terms->prec = prec;
    terms->frame = framed ? frame_new(system_of(proof)) : NULL;
    transfer_require(transfer, framed == (terms->frame != NULL));
    proof_start_run(proof);
}

static void transfer_tracks(Attempt *run, Transfer *transfer, Lexicon *lexicon) {
    size_t events = run->system->events.count;
    WHILE_SOUND(transfer, e, events) {
        Track *track = &run->tracks[e];
        transfer_bool(transfer, &run->branches[e]);
        TRANSFER(transfer, run->zeros[e], 0, LEG_ORDER + 1);
        TRANSFER(transfer, track->side, -1, 1);
        TRANSFER(transfer, track->last_side, -1, 1);
        transfer_bool(transfer, &track->closed);
        transfer_exact(transfer, lexicon, &track->root);
    }
    transfer_exact(transfer, lexicon, &run->closed_root);
    if (!exact_is_lost(&run->closed_root))
        TRANSFER_INDEX(transfer, run->closed_event, events);
}

/* What only guides the choice of steps and of precision. */
static void transfer_guides(Attempt *run, Transfer *transfer) {
    transfer_doubles(transfer, run->floors, 2);
    transfer_double(transfer, &run->caution);
    transfer_require(transfer, run->caution <= 0 && run->caution > -MOST_STRIDE &&
                                   run->floors[0] < MOST_STRIDE && run->floors[1] < MOST_STRIDE);
    for (size_t i = 0; i < COUNT_OF(run->losses); i++) {
        transfer_double(transfer, &run->losses[i].time);
        transfer_double(transfer, &run->losses[i].bits);
    }
    TRANSFER(transfer, run->stride, -MOST_STRIDE, MOST_STRIDE);
    TRANSFER(transfer, run->stalled, 0, INT16_MAX);
    TRANSFER_COUNT(transfer, run->steps);
}

static void transfer_attempt(Attempt *run, Transfer *transfer, Lexicon *lexicon) {
    transfer_arbs(transfer, run->state, run->count);
    transfer_require(transfer, reals_are_finite(run->state, run->count));
    transfer_arbs(transfer, run->exertion, run->system->constraints.count);
    transfer_arb(transfer, run->elapsed);
    TRANSFER_COUNT(transfer, run->events);
    transfer_guides(run, transfer);
    transfer_tracks(run, transfer, lexicon);
    leg_transfer(&run->leg, transfer, lexicon);
    if (run->terms->frame)
        frame_transfer(run->terms->frame, transfer);
    if (transfer->out)
        return;
    run->begun = true;
    reals_set(run->now, run->state, run->count);
    for (size_t i = 0; i < run->count; i++)
        exact_clear(&run->now_forms[i]);
}

/* Watches are followed only for a caller who asks, so that must be as it was. */
bool proof_transfer(Engine *engine, Transfer *transfer) {
    Proof *proof = (Proof *)engine;
    bool logged = engine->setup->options.on_event;
    if (transfer->out)
        transfer_require(transfer, proof->run->begun && !engine->ended && !proof->pinned);
    transfer_require(transfer, engine_transfer_release(transfer));
    transfer_integer(transfer, digits_of(proof), digits_of(proof), digits_of(proof));
    transfer_integer(transfer, logged, logged, logged);
    if (!transfer_is_sound(transfer))
        return false;
    transfer_terms(proof, transfer);
    if (!transfer_is_sound(transfer))
        return false;
    TRANSFER_COUNT(transfer, proof->terms.announced);
    engine->events = (int64_t)proof->terms.announced;
    TRANSFER_COUNT(transfer, engine->stats.steps);
    TRANSFER_COUNT(transfer, engine->stats.impacts);
    TRANSFER_COUNT(transfer, engine->stats.reruns);
    Lexicon *lexicon = lexicon_new(LARGEST_FORM);
    transfer_exact(transfer, lexicon, &proof->target);
    transfer_require(transfer, exact_is_closed(&proof->target));
    transfer_attempt(proof->run, transfer, lexicon);
    lexicon_free(lexicon);
    return true;
}

double proof_reached(const Engine *engine) {
    const Attempt *run = ((const Proof *)engine)->run;
    return fabs(real_estimate(&(run->planned ? run->now : run->state)[run->count - 1]));
}

/* The state is never past the target, nor has an event after that been passed. */
bool proof_can_reach(Engine *engine, const Exact *time) {
    Proof *proof = (Proof *)engine;
    Attempt *run = proof->run;
    Sign order = exact_compare(time, &proof->target, &run->leg.field);
    REAL_LOCAL(ahead, 0);
    exact_enclose_tightly(&ahead, time, proof->terms.prec);
    arb_sub(&ahead, &ahead, &run->state[run->count - 1], proof->terms.prec);
    arb_mul_si(&ahead, &ahead, engine->direction, proof->terms.prec);
    return order == SIGN_ZERO || (int)order == engine->direction || arb_is_positive(&ahead);
}
