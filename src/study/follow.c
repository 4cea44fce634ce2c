/* Following ways by runs of the engine. Those are made ahead, on any thread, and are entered into
 * the graph in the order of their ways. */
#include "study/explorer.h"

typedef struct Trip {
    const Course *course;
    size_t junction, way;
    Contacts script;
    bool named; /* whether some ball has not varied, so that an end's flights need names */
    Branch branch;
    bool finished;
    Approx fingerprint; /* if it is */
} Trip;

typedef struct Follower {
    Explorer *explorer;
    Trip *trips;
    size_t junction, way;  /* the first that may still need a trip */
    size_t first_constant; /* the balls before it are known to vary */
} Follower;

static void make_trip(void *trips, size_t place, Hand *hand) {
    Trip *trip = &((Trip *)trips)[place];
    Course course = *trip->course;
    course.script = &trip->script;
    course.pulse = &hand->pulse;
    branch_clear(&trip->branch);
    branch_run(&trip->branch, &course);
    trip->finished = !trip->branch.paused && branch_is_finished(&trip->branch);
    if (!trip->finished)
        return;
    Approx *coordinates = memory_new(coordinate_count(course.world), sizeof *coordinates);
    coordinates_of_state(coordinates, branch_state(&trip->branch));
    trip->fingerprint = fingerprint_of(coordinates, course.world);
    free(coordinates);
    if (!trip->named)
        branch_clear(&trip->branch);
}

static bool find_open_way(Follower *follower) {
    const carom_exploration *found = follower->explorer->found;
    for (; follower->junction < found->junctions.count; follower->junction++, follower->way = 0) {
        const Ways *ways = &found->junctions.items[follower->junction].ways;
        for (; follower->way < ways->list.count; follower->way++)
            if (ways->list.items[follower->way].target == TARGET_NONE)
                return true;
    }
    return false;
}

static void fill_queue(Queue *queue, Follower *follower) {
    const carom_exploration *found = follower->explorer->found;
    size_t balls = found->course.world->ball_count;
    while (follower->first_constant < balls && found->varies[follower->first_constant])
        follower->first_constant++;
    while (!queue_is_full(queue) && find_open_way(follower)) {
        Trip *trip = &follower->trips[queue_next(queue)];
        trip->course = &found->course;
        trip->junction = follower->junction;
        trip->way = follower->way++;
        free(trip->script.items);
        trip->script = exploration_script(found, trip->junction, trip->way, true);
        trip->named = follower->first_constant < balls;
        queue_add(queue, 1);
    }
}

static void note_stop(carom_exploration *found, const Branch *branch) {
    char *order = order_format(&branch->taken, found->course.world);
    exploration_fall_short(found, branch->status, "%s%s%s", carom_run_reason(branch->run),
                           *order ? "; one order that leads there is " : "", order);
    free(order);
}

static void enter_end(Explorer *explorer, Trip *trip) {
    if (trip->named) {
        lineage_name(explorer->names, &trip->branch.lineage, branch_state(&trip->branch),
                     &explorer->namer, explorer->found->varies);
        explorer_note_names(explorer);
    }
    explorer_add_leaf(explorer, trip->junction, trip->way, trip->fingerprint);
}

static void enter_halt(Explorer *explorer, Trip *trip) {
    carom_exploration *found = explorer->found;
    Branch *branch = &trip->branch;
    const Impact *impact = &run_engine(branch->run)->impact;
    if (branch->paused && !world_is_elastic(found->course.world) &&
        (size_t)impact->bounces > most_inelastic_bounces(impact->members.count)) {
        explorer_lead(explorer, trip->junction, trip->way, TARGET_STOP, CAROM_LIMIT);
        give_up_on(found, impact);
    } else if (branch->paused) {
        size_t next = explorer_junction_for(explorer, branch);
        explorer_lead(explorer, trip->junction, trip->way, TARGET_JUNCTION, next);
    } else if (branch->status != CAROM_INTERRUPTED) {
        explorer_lead(explorer, trip->junction, trip->way, TARGET_STOP, branch->status);
        note_stop(found, branch);
    }
}

static void note_share(Explorer *explorer, const Trip *trip) {
    const carom_exploration *found = explorer->found;
    double ways = (double)found->junctions.items[trip->junction].ways.list.count;
    if (trip->junction > 0)
        explorer->pulse.share = ((double)trip->junction - 1 + (double)trip->way / ways) /
                                (double)(found->junctions.count - 1);
}

static bool may_go_on(Explorer *explorer) {
    if (!budget_is_spent(&explorer->found->budget))
        return pulse_beat(&explorer->pulse);
    run_out_of_memory(explorer->found);
    return false;
}

void explorer_follow_all(Explorer *explorer) {
    size_t window = explorer->team.size > 1 ? TRIPS_AHEAD * explorer->team.size : 1;
    Follower follower = {.explorer = explorer, .trips = memory_new(window, sizeof(Trip))};
    Queue queue;
    queue_open(&queue, &explorer->team, window, make_trip, follower.trips);
    while ((find_open_way(&follower) || !queue_is_empty(&queue)) && may_go_on(explorer)) {
        fill_queue(&queue, &follower);
        Trip *trip = &follower.trips[queue_take(&queue)];
        note_share(explorer, trip);
        (trip->finished ? enter_end : enter_halt)(explorer, trip);
    }
    queue_close(&queue);
    for (size_t i = 0; i < window; i++) {
        branch_clear(&follower.trips[i].branch);
        free(follower.trips[i].script.items);
    }
    free(follower.trips);
}
