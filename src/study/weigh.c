/* From the graph of an exploration to its outcomes. */
#include "study/exploration.h"

enum { WAYS_IN_JOB = 1024 };

typedef struct Flow {
    Exact *reached;  /* for each junction, the probability that has come to it */
    size_t *awaited; /* and how many ways are still to come */
    Indices ready;
    fmpq_t jammed, accounted;
} Flow;

/* The leaves of some ways of a junction, and the sum of their probabilities for each job. */
typedef struct Payout {
    const Ways *ways;
    const fmpq *reached;
    Leaf *leaves;
    Exact *sums;
} Payout;

static void pay_leaves(void *context, size_t index, IGNORED Hand *hand) {
    const Payout *payout = context;
    Stretch own = stretch_at(index, payout->ways->list.count, WAYS_IN_JOB);
    EXACT_LOCAL(sum);
    for (const Way *way = payout->ways->list.items + own.from;
         way < payout->ways->list.items + own.to; way++) {
        if (way->target != TARGET_LEAF)
            continue;
        fmpq *probability = &payout->leaves[way->index].probability;
        fmpq_mul(probability, payout->reached, &way->chance);
        fmpq_add(&sum.rational, &sum.rational, probability);
    }
    exact_set(&payout->sums[index], &sum);
}

static void pass_on(Flow *flow, carom_exploration *found, size_t junction, Team *team) {
    const Ways *ways = &found->junctions.items[junction].ways;
    const fmpq *reached = &flow->reached[junction].rational;
    for (const Way *way = ways->list.items; way < LIST_END(ways->list); way++) {
        if (way->target == TARGET_JUNCTION) {
            fmpq_addmul(&flow->reached[way->index].rational, reached, &way->chance);
            if (--flow->awaited[way->index] == 0)
                LIST_PUSH(flow->ready, way->index);
        } else if (way->target == TARGET_STOP && way->index == CAROM_JAMMED) {
            fmpq_addmul(flow->jammed, reached, &way->chance);
        }
    }
    size_t jobs = stretch_count(ways->list.count, WAYS_IN_JOB);
    Payout payout = {ways, reached, found->leaves.items, exact_array_new(jobs)};
    team_do(team, jobs, pay_leaves, &payout);
    for (size_t i = 0; i < jobs; i++)
        fmpq_add(flow->accounted, flow->accounted, &payout.sums[i].rational);
    exact_array_free(payout.sums, jobs);
}

/* A junction passes its probability on once all of it has come. What is unexplored is 1 less all
 * that is accounted for, and not a sum of what was dropped, so nothing can go missing unseen. */
static void spread_probability(carom_exploration *found, Team *team) {
    size_t count = found->junctions.count;
    Flow flow = {.reached = exact_array_new(count),
                 .awaited = memory_new(count, sizeof(size_t)),
                 .jammed = {{0, 1}},
                 .accounted = {{0, 1}}};
    for (size_t junction = 0; junction < count; junction++) {
        const Ways *ways = &found->junctions.items[junction].ways;
        for (size_t i = 0; i < ways->list.count; i++)
            if (ways->list.items[i].target == TARGET_JUNCTION)
                flow.awaited[ways->list.items[i].index]++;
    }
    fmpq_one(&flow.reached[0].rational);
    LIST_PUSH(flow.ready, 0);
    for (size_t i = 0; i < flow.ready.count; i++)
        pass_on(&flow, found, flow.ready.items[i], team);
    fmpq_add(flow.accounted, flow.accounted, flow.jammed);
    if (!fmpq_is_one(flow.accounted) && found->summary.status == CAROM_DONE)
        exploration_fall_short(
            found, CAROM_UNDECIDED,
            "an impact comes back to a state that it was in, and can't be proved "
            "jammed");
    fmpq_sub(flow.accounted, &flow.reached[0].rational, flow.accounted);
    number_of_fraction(&found->summary.unexplored, flow.accounted, found->course.options.digits);
    number_of_fraction(&found->summary.jammed, flow.jammed, found->course.options.digits);
    fmpq_clear(flow.jammed);
    fmpq_clear(flow.accounted);
    exact_array_free(flow.reached, count);
    free(flow.awaited);
    free(flow.ready.items);
}

static void merge_leaves(void *exploration, size_t leader, size_t index) {
    carom_exploration *found = exploration;
    Leaf *leaves = found->leaves.items;
    fmpq_add(&leaves[leader].probability, &leaves[leader].probability, &leaves[index].probability);
    leaves[index].leader = (uint32_t)leader;
    found->summary.count--;
}

static void merge_outcomes(carom_exploration *found, Team *team) {
    size_t count = found->summary.count = found->leaves.count;
    found->marks = memory_new(count, sizeof(Mark));
    for (size_t i = 0; i < count; i++) {
        found->marks[i] = mark_of(found->leaves.items[i].fingerprint, i);
        found->widest_mark = fmax(found->widest_mark, found->marks[i].high - found->marks[i].low);
    }
    Sieve sieve = {found->course.world, found, exploration_portray, merge_leaves, false, 0};
    sieve_sift(&sieve, found->marks, count, team);
    /* A leader comes before its leaves, so its own is settled by then. */
    for (Leaf *leaf = found->leaves.items; leaf < LIST_END(found->leaves); leaf++)
        leaf->leader = found->leaves.items[leaf->leader].leader;
    found->summary.doubtful = sieve.doubts;
    if (sieve.doubts > 0)
        exploration_fall_short(found, CAROM_UNDECIDED, SIEVE_DOUBTS, sieve.doubts);
}

void exploration_weigh(carom_exploration *exploration) {
    SCOPED(team_clear) Team team;
    team_init(&team, exploration->threads, NULL);
    spread_probability(exploration, &team);
    merge_outcomes(exploration, &team);
    exploration->summary.junctions = exploration->junctions.count;
    exploration->summary.reason = text_string(&exploration->reason);
}
