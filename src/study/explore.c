/* Building the graph of an exploration. Each way is followed by a run from the start, which stops
 * at the next choice. There a cascade finds all the ends of the impact at once; if the impact has
 * no closed form, each closing contact is a way of its own. */
#include "collide/describe.h"
#include "study/aftermath.h"
#include "study/cascade.h"
#include "study/exploration.h"

#include <string.h>

enum { DEFAULT_DIGITS = 20, JUNCTION_BYTES = 256, MEBIBYTE = 1 << 20 };

/* With no more memory than this, every count fits in 32 bits. */
static const size_t MOST_MEMORY = (size_t)128 << 30;

typedef struct Explorer {
    carom_exploration *found;
    size_t stepwise_up_to;
    Pulse pulse;
    Namer namer;
    Rows states;         /* of the junctions after the first; see junction_for */
    Name *names;         /* scratch, with three words more */
    Name *first_names;   /* of the first leaf's flights */
    Approx *coordinates; /* scratch */
} Explorer;

static Way *way_at(const Explorer *explorer, size_t junction, size_t way) {
    return &explorer->found->junctions.items[junction].ways.list.items[way];
}

static void lead(Way *way, Target target, size_t index) {
    way->target = target;
    way->index = (uint32_t)index;
}

static void run_out_of_memory(carom_exploration *found) {
    exploration_fall_short(found, CAROM_LIMIT, "the memory budget of %zu MiB ran out",
                           found->budget.limit / MEBIBYTE);
}

static void give_up_on(carom_exploration *found, const Impact *impact) {
    SCOPED(text_clear) Text text = {0};
    impact_describe(&text, impact);
    exploration_fall_short(found, CAROM_LIMIT,
                           "some orders of the inelastic impact %s go on and on, and may never end",
                           text_string(&text));
}

/* `names` has those of the balls that have not varied so far. */
static void add_leaf(Explorer *explorer, size_t junction, size_t way, const Approx *coordinates) {
    carom_exploration *found = explorer->found;
    const carom_world *world = found->course.world;
    size_t index = found->leaves.count;
    if (index == 0)
        memcpy(explorer->first_names, explorer->names, world->ball_count * sizeof(Name));
    for (size_t ball = 0; ball < world->ball_count; ball++)
        found->varies[ball] |= explorer->names[ball] != explorer->first_names[ball];
    lead(way_at(explorer, junction, way), TARGET_LEAF, index);
    /* The way was charged for it. */
    LIST_PUSH(found->leaves, (Leaf){.fingerprint = fingerprint_of(coordinates, world),
                                    .probability = {0, 1},
                                    .junction = (uint32_t)junction,
                                    .way = (uint32_t)way,
                                    .leader = (uint32_t)index});
}

/* Makes leaves of the ways after which nothing collides, so that they need no runs. */
static void add_final_ways(Explorer *explorer, size_t junction, Fork *fork, carom_run *run) {
    const Ways *ways = &explorer->found->junctions.items[junction].ways;
    SCOPED(aftermath_clear) Aftermath aftermath;
    SCOPED(flight_clear) Flight flight = {0};
    Indices path = {0};
    size_t count = aftermath_init(&aftermath, fork, run) ? ways->list.count : 0;
    for (size_t way = 0; way < count && !budget_is_overdrawn(&explorer->found->budget); way++) {
        ways_path(&path, ways, way);
        if (!aftermath_is_final(&aftermath, &path))
            continue;
        for (uint32_t ball = 0; ball < fork->world->ball_count; ball++) {
            if (!explorer->found->varies[ball]) {
                aftermath_flight(&flight, &aftermath, ball);
                explorer->names[ball] = namer_flight(&explorer->namer, ball, &flight);
            }
        }
        add_leaf(explorer, junction, way, aftermath.after);
    }
    free(path.items);
}

/* False if the impact is to be taken one choice at a time. */
static bool add_whole_ways(Explorer *explorer, size_t junction, carom_run *run) {
    carom_exploration *found = explorer->found;
    Ways *ways = &found->junctions.items[junction].ways;
    SCOPED(fork_clear) Fork fork;
    if (!fork_init(&fork, &run_engine(run)->impact, &found->budget))
        return false;
    Coverage coverage = cascade_search(ways, &fork, collisions_left(run), &explorer->pulse);
    if (coverage == COVERED_NONE ||
        (coverage == COVERED_ALL && ways->trail.count <= explorer->stepwise_up_to)) {
        ways_clear(ways, &found->budget);
        return false;
    }
    if (coverage == COVERED_PART && !explorer->pulse.stopped)
        run_out_of_memory(found);
    if (coverage == COVERED_SHORT)
        give_up_on(found, &run_engine(run)->impact);
    add_final_ways(explorer, junction, &fork, run);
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
static size_t junction_for(Explorer *explorer, Branch *branch) {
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

static void note_stop(carom_exploration *found, const Branch *branch) {
    char *order = order_format(&branch->taken, found->course.world);
    exploration_fall_short(found, branch->status, "%s%s%s", carom_run_reason(branch->run),
                           *order ? "; one order that leads there is " : "", order);
    free(order);
}

static void follow(Explorer *explorer, size_t junction, size_t way) {
    carom_exploration *found = explorer->found;
    Contacts script = exploration_script(found, junction, way, true);
    Course course = found->course;
    course.script = &script;
    course.pulse = &explorer->pulse;
    SCOPED(branch_clear) Branch branch;
    branch_run(&branch, &course);
    free(script.items);
    const Impact *impact = &run_engine(branch.run)->impact;
    if (branch.paused && !world_is_elastic(course.world) &&
        (size_t)impact->bounces > most_inelastic_bounces(impact->members.count)) {
        lead(way_at(explorer, junction, way), TARGET_STOP, CAROM_LIMIT);
        give_up_on(found, impact);
    } else if (branch.paused) {
        size_t next = junction_for(explorer, &branch);
        lead(way_at(explorer, junction, way), TARGET_JUNCTION, next);
    } else if (branch_is_finished(&branch)) {
        State *state = branch_state(&branch);
        lineage_name(explorer->names, &branch.lineage, state, &explorer->namer, found->varies);
        coordinates_of_state(explorer->coordinates, state);
        add_leaf(explorer, junction, way, explorer->coordinates);
    } else if (branch.status != CAROM_INTERRUPTED) {
        lead(way_at(explorer, junction, way), TARGET_STOP, branch.status);
        note_stop(found, &branch);
    }
}

static void follow_all(Explorer *explorer) {
    carom_exploration *found = explorer->found;
    for (size_t junction = 0; junction < found->junctions.count; junction++) {
        size_t count = found->junctions.items[junction].ways.list.count;
        for (size_t way = 0; way < count; way++) {
            if (way_at(explorer, junction, way)->target != TARGET_NONE)
                continue;
            if (junction > 0)
                explorer->pulse.share = ((double)junction - 1 + (double)way / (double)count) /
                                        (double)(found->junctions.count - 1);
            if (budget_is_spent(&found->budget)) {
                run_out_of_memory(found);
                return;
            }
            if (!pulse_beat(&explorer->pulse))
                return;
            follow(explorer, junction, way);
        }
    }
}

static void build_graph(carom_exploration *found, const carom_explore_options *options) {
    const carom_world *world = found->course.world;
    Explorer explorer = {.found = found,
                         .stepwise_up_to = options->stepwise_up_to,
                         .pulse = {options->on_progress, options->context, 0, false},
                         .states = rows_empty(world->ball_count + 3, 0, &found->budget),
                         .names = memory_new(world->ball_count + 3, sizeof(Name)),
                         .first_names = memory_new(world->ball_count, sizeof(Name)),
                         .coordinates = memory_new(coordinate_count(world), sizeof(Approx))};
    namer_init(&explorer.namer, world, &found->budget);
    Junction start = {.time = memory_copy_string("t = 0")};
    fmpq_one(&ways_add(&start.ways, &found->budget, 0, 1)->chance);
    BUDGET_PUSH(&found->budget, found->junctions, start);
    follow_all(&explorer);
    if (explorer.pulse.stopped)
        exploration_fall_short(found, CAROM_INTERRUPTED, "stopped on request");
    namer_clear(&explorer.namer);
    rows_clear(&explorer.states);
    free(explorer.names);
    free(explorer.first_names);
    free(explorer.coordinates);
}

carom_explore_options carom_explore_default_options(void) {
    return (carom_explore_options){
        .events = -1, .digits = DEFAULT_DIGITS, .memory = budget_default()};
}

carom_exploration *carom_explore(const carom_world *world, const carom_explore_options *options,
                                 carom_error *error) {
    carom_exploration *found = memory_new(1, sizeof *found);
    found->until = options->until ? memory_copy_string(options->until) : NULL;
    if (!course_init(&found->course, world, found->until, options->events, options->digits,
                     error)) {
        carom_exploration_free(found);
        return NULL;
    }
    found->course.at_choice = CHOICE_FORK;
    found->summary.memory = found->budget.limit = FLINT_MIN(options->memory, MOST_MEMORY);
    found->varies = memory_new(world->ball_count, sizeof(bool));
    build_graph(found, options);
    exploration_weigh(found);
    return found;
}
