/* Building the graph of an exploration. Each way is followed by a run from the start, which stops
 * at the next choice. There a cascade finds all the ends of the impact at once; if the impact has
 * no closed form, each closing contact is a way of its own. */
#include "collide/describe.h"

#include "base/sized.h"
#include "study/cascade.h"
#include "study/explorer.h"

#include <string.h>

enum { DEFAULT_DIGITS = 20, JUNCTION_BYTES = 256 };

/* With no more memory than this, every count fits in 32 bits. */
static const size_t MOST_MEMORY = (size_t)128 << 30;

void run_out_of_memory(carom_exploration *found) {
    exploration_fall_short(found, CAROM_LIMIT, "the memory budget of %zu MiB ran out",
                           found->budget.limit / MEBIBYTE);
}

void give_up_on(carom_exploration *found, const Impact *impact) {
    SCOPED(text_clear) Text text = {0};
    impact_describe(&text, impact);
    exploration_fall_short(found, CAROM_LIMIT,
                           "some orders of the inelastic impact %s go on and on, and may never end",
                           text_string(&text));
}

void explorer_note_names(Explorer *explorer) {
    carom_exploration *found = explorer->found;
    size_t balls = found->course.world->ball_count;
    if (found->leaves.count == 0)
        memcpy(explorer->first_names, explorer->names, balls * sizeof(Name));
    for (size_t ball = 0; ball < balls; ball++)
        found->varies[ball] |= explorer->names[ball] != explorer->first_names[ball];
}

void explorer_add_leaf(Explorer *explorer, size_t junction, size_t way, Approx fingerprint) {
    carom_exploration *found = explorer->found;
    size_t index = found->leaves.count;
    explorer_lead(explorer, junction, way, TARGET_LEAF, index);
    /* The way was charged for it. */
    LIST_PUSH(found->leaves, (Leaf){.fingerprint = fingerprint,
                                    .probability = {0, 1},
                                    .junction = (uint32_t)junction,
                                    .way = (uint32_t)way,
                                    .leader = (uint32_t)index});
}

/* False if the impact is to be taken one choice at a time. */
static bool add_whole_ways(Explorer *explorer, size_t junction, carom_run *run) {
    carom_exploration *found = explorer->found;
    Ways *ways = &found->junctions.items[junction].ways;
    SCOPED(fork_clear) Fork fork;
    if (!fork_init(&fork, &run_engine(run)->impact, &found->budget))
        return false;
    Coverage coverage = cascade_search(ways, &fork, collisions_left(run), &explorer->team);
    if (coverage == COVERED_NONE ||
        (coverage == COVERED_ALL && ways->trail.count <= explorer->stepwise_up_to)) {
        ways_clear(ways, &found->budget);
        return false;
    }
    if (coverage == COVERED_PART && !explorer->pulse.stopped)
        run_out_of_memory(found);
    if (coverage == COVERED_SHORT)
        give_up_on(found, &run_engine(run)->impact);
    explorer_add_finals(explorer, junction, &fork, run);
    return true;
}

static void add_single_steps(Ways *ways, Budget *budget, const Impact *impact) {
    for (size_t i = 0; i < impact->members.count; i++)
        if (impact->members.items[i].motion == MOTION_CLOSING)
            ways_add(ways, budget, ways_step(ways, budget, 0, i), 1);
    for (size_t i = 0; i < ways->list.count; i++)
        fmpq_set_si(&ways->list.items[i].chance, 1, ways->list.count);
}

static void add_junction(Explorer *explorer, Branch *branch) {
    carom_exploration *found = explorer->found;
    const Impact *impact = &run_engine(branch->run)->impact;
    Text time = {0};
    describe_time(&time, impact->state, &impact->state->now);
    Junction junction = {.script = branch->taken, .time = text_take(&time)};
    branch->taken = (Contacts){0};
    for (size_t i = 0; i < impact->members.count; i++)
        LIST_PUSH(junction.contacts, order_entry(impact, &impact->members.items[i]));
    found->budget.used +=
        JUNCTION_BYTES + (junction.script.capacity + junction.contacts.capacity) * sizeof(Contact);
    size_t index = found->junctions.count;
    BUDGET_PUSH(&found->budget, found->junctions, junction);
    if (!add_whole_ways(explorer, index, branch->run))
        add_single_steps(&found->junctions.items[index].ways, &found->budget, impact);
    found->summary.states += (int64_t)found->junctions.items[index].ways.trail.count;
}

/* The flights and one closing contact fix the time, and so the whole state. Where the stop is a
 * count of collisions, the future depends on that too. */
size_t explorer_junction_for(Explorer *explorer, Branch *branch) {
    const Impact *impact = &run_engine(branch->run)->impact;
    const Member *closing = impact->members.items;
    while (closing->motion != MOTION_CLOSING)
        closing++;
    lineage_name(explorer->names, &branch->lineage, impact->state, &explorer->namer, NULL);
    Name *rest = explorer->names + impact->state->world->ball_count;
    rest[0] = (uint64_t)closing->contact.ball << 32 | closing->contact.other;
    rest[1] = (uint64_t)namer_image(&explorer->namer, closing->contact);
    rest[2] = collisions_left(branch->run);
    size_t index = 1 + rows_intern(&explorer->states, explorer->names);
    if (index == explorer->found->junctions.count)
        add_junction(explorer, branch);
    return index;
}

static void build_graph(carom_exploration *found, const carom_explore_options *options) {
    const carom_world *world = found->course.world;
    Explorer explorer = {.found = found,
                         .stepwise_up_to = options->stepwise_up_to,
                         .pulse = {options->on_progress, options->context, 0, false},
                         .states = rows_empty(world->ball_count + 3, 0, &found->budget),
                         .names = memory_new(world->ball_count + 3, sizeof(Name)),
                         .first_names = memory_new(world->ball_count, sizeof(Name))};
    team_init(&explorer.team, found->threads, &explorer.pulse);
    namer_init(&explorer.namer, world, &found->budget);
    Junction start = {.time = memory_copy_string("t = 0")};
    fmpq_one(&ways_add(&start.ways, &found->budget, 0, 1)->chance);
    BUDGET_PUSH(&found->budget, found->junctions, start);
    explorer_follow_all(&explorer);
    team_clear(&explorer.team);
    if (explorer.pulse.stopped)
        exploration_fall_short(found, CAROM_INTERRUPTED, "stopped on request");
    namer_clear(&explorer.namer);
    rows_clear(&explorer.states);
    free(explorer.names);
    free(explorer.first_names);
}

void carom_explore_options_init(carom_explore_options *options, size_t size) {
    carom_explore_options defaults = {.events = -1, .digits = DEFAULT_DIGITS};
    sized_give(options, size, &defaults, sizeof defaults);
}

carom_exploration *carom_explore(const carom_world *world, const carom_explore_options *options,
                                 carom_error *error) {
    carom_explore_options chosen = carom_explore_default_options();
    if (!sized_take(&chosen, options, error))
        return NULL;
    options = &chosen;
    carom_exploration *found = memory_new(1, sizeof *found);
    found->until = options->until ? memory_copy_string(options->until) : NULL;
    if (!threads_check(options->threads, error) ||
        !course_init(&found->course, world, found->until, options->events, options->digits,
                     error)) {
        carom_exploration_free(found);
        return NULL;
    }
    found->course.at_choice = CHOICE_FORK;
    found->summary.memory = found->budget.limit =
        FLINT_MIN(quota_budget(options->memory), MOST_MEMORY);
    found->threads = threads_within(options->threads, found->budget.limit,
                                    TRIPS_AHEAD * footprint_at_start(world, 0));
    found->varies = memory_new(world->ball_count, sizeof(bool));
    build_graph(found, options);
    exploration_weigh(found);
    return found;
}
