#include "study/branch.h"

#include "collide/cluster.h"

bool course_init(Course *course, const carom_world *world, const char *until, int64_t events,
                 int digits, carom_error *error) {
    *course = (Course){.world = world, .options = carom_run_default_options(world)};
    course->options.until = until;
    course->options.events = events;
    course->options.digits = digits;
    carom_run *run = carom_run_new(world, &course->options, error);
    bool sound = run != NULL;
    carom_run_free(run);
    return sound;
}

static bool is_jammed(const Branch *branch, const Impact *impact) {
    for (size_t i = 0; run_engine(branch->run)->confined && i < impact->members.count; i++) {
        const Member *member = &impact->members.items[i];
        if (member->motion == MOTION_CLOSING && !member->free &&
            cluster_is_wedged(impact, member) == VERDICT_YES)
            return true;
    }
    return false;
}

/* A jam is no choice: the engine stops before the bounce. */
static bool must_pause(Branch *branch, const Impact *impact) {
    if (branch->at_choice == CHOICE_DRAW || branch->ignores_order || is_jammed(branch, impact))
        return false;
    branch->ignores_order = branch->at_choice == CHOICE_FORK && cluster_ignores_order(impact);
    return !branch->ignores_order;
}

static bool steer(void *context, Impact *impact, const Member *next, size_t closing,
                  bool prescribed) {
    Branch *branch = context;
    if (impact->bounces == 0) {
        branch->taken.count = branch->struck.count = branch->settled;
        branch->chosen = branch->ignores_order = false;
    }
    branch->chosen = branch->chosen || closing > 1;
    branch->paused = closing > 1 && !prescribed && must_pause(branch, impact);
    if (!branch->paused) {
        LIST_PUSH(branch->taken, order_entry(impact, next));
        LIST_PUSH(branch->struck, next->contact);
        lineage_note(&branch->lineage, impact->state, next->contact);
    }
    if (branch->chosen)
        branch->settled = branch->taken.count;
    return !branch->paused || state_halt(impact->state, CAROM_INTERRUPTED, "paused at a choice");
}

static bool beat(void *branch, double share) {
    (void)share;
    return pulse_beat(((Branch *)branch)->pulse);
}

static void witness(void *context, Change change) {
    Branch *branch = context;
    (void)change;
    if (!run_engine(branch->run)->resolving)
        lineage_follow_stances(&branch->lineage, branch_state(branch));
}

void branch_run(Branch *branch, const Course *course) {
    carom_run_options options = course->options;
    options.law = CAROM_LAW_RANDOM;
    options.context = branch;
    options.on_progress = course->pulse ? beat : NULL;
    branch->pulse = course->pulse;
    *branch = (Branch){.run = carom_run_new(course->world, &options, NULL),
                       .pulse = course->pulse,
                       .at_choice = course->at_choice};
    lineage_init(&branch->lineage, course->world);
    Law *law = &run_engine(branch->run)->law;
    for (size_t i = 0; course->script && i < course->script->count; i++)
        LIST_PUSH(law->order.entries, course->script->items[i]);
    law->order.literal = course->literal;
    if (course->world->has_gravity && course->world->has_edges)
        run_engine(branch->run)->witness = witness;
    law->steer = steer;
    law->context = branch;
    branch->status = carom_run_advance(branch->run);
    law->steer = NULL;
    /* The run may outlive the branch. */
    run_engine(branch->run)->witness = NULL;
    branch_state(branch)->on_progress = NULL;
    branch->taken.count = branch->struck.count = branch->settled;
}

void branch_clear(Branch *branch) {
    carom_run_free(branch->run);
    lineage_clear(&branch->lineage);
    free(branch->taken.items);
    free(branch->struck.items);
    *branch = (Branch){0};
}

carom_run *branch_release(Branch *branch) {
    carom_run *run = branch->run;
    branch->run = NULL;
    branch_clear(branch);
    return run;
}
