/* Reading an exploration: its outcomes by rank, their mirror images, and its graph. */
#include "study/exploration.h"

enum { LEADERS_IN_JOB = 4096 };

typedef struct Entrant {
    Approx probability;
    Leaf *leaf;
} Entrant;

typedef LIST(Entrant) Entrants;

static void approximate(void *context, size_t index, IGNORED Hand *hand) {
    const Entrants *all = context;
    Stretch own = stretch_at(index, all->count, LEADERS_IN_JOB);
    for (Entrant *at = all->items + own.from; at < all->items + own.to; at++)
        at->probability = approx_from_exact(&(Exact){at->leaf->probability, NULL});
}

/* Leaves are in one array, so their addresses are in the order in which they were found. */
static int likeliest_first(const void *first, const void *second) {
    const Entrant *a = first;
    const Entrant *b = second;
    Sign sign = approx_sign(approx_sub(b->probability, a->probability));
    if (sign == SIGN_POSITIVE || sign == SIGN_NEGATIVE)
        return sign;
    if (fmpq_equal(&a->leaf->probability, &b->leaf->probability))
        return (a->leaf > b->leaf) - (a->leaf < b->leaf);
    return fmpq_cmp(&b->leaf->probability, &a->leaf->probability);
}

static void rank_outcomes(carom_exploration *found) {
    if (found->ranking)
        return;
    Entrants leaders = {.items = memory_new(found->summary.count, sizeof(Entrant))};
    for (size_t i = 0; i < found->leaves.count; i++)
        if (found->leaves.items[i].leader == i)
            leaders.items[leaders.count++].leaf = &found->leaves.items[i];
    SCOPED(team_clear) Team team;
    team_init(&team, found->threads, NULL);
    team_do(&team, stretch_count(leaders.count, LEADERS_IN_JOB), approximate, &leaders);
    team_sort(&team, leaders.items, leaders.count, sizeof(Entrant), likeliest_first);
    found->ranking = memory_new(leaders.count, sizeof *found->ranking);
    for (size_t rank = 0; rank < leaders.count; rank++) {
        found->ranking[rank] = leaders.items[rank].leaf->leader;
        leaders.items[rank].leaf->rank = (uint32_t)rank;
    }
    free(leaders.items);
}

static size_t rank_of(carom_exploration *found, size_t leaf) {
    rank_outcomes(found);
    return found->leaves.items[found->leaves.items[leaf].leader].rank;
}

static const Leaf *replay(Branch *branch, carom_exploration *found, size_t rank) {
    rank_outcomes(found);
    const Leaf *leaf = &found->leaves.items[found->ranking[rank]];
    Contacts script = exploration_script(found, leaf->junction, leaf->way, true);
    Course course = found->course;
    course.script = &script;
    branch_run(branch, &course);
    free(script.items);
    return leaf;
}

bool carom_exploration_outcome(carom_exploration *exploration, size_t rank, carom_outcome *out) {
    *out = (carom_outcome){0};
    if (rank >= exploration->summary.count)
        return false;
    Branch branch;
    const Leaf *leaf = replay(&branch, exploration, rank);
    number_of_fraction(&out->probability, &leaf->probability, exploration->course.options.digits);
    out->order = order_format(&branch.taken, exploration->course.world);
    out->run = branch_release(&branch);
    return true;
}

void carom_outcome_clear(carom_outcome *outcome) {
    carom_number_clear(&outcome->probability);
    carom_run_free(outcome->run);
    free(outcome->order);
    *outcome = (carom_outcome){0};
}

static const Isometries *isometries_of(carom_exploration *found) {
    const carom_world *world = found->course.world;
    if (found->isometries)
        return found->isometries;
    Flight *start = memory_new(world->ball_count, sizeof *start);
    for (size_t i = 0; i < world->ball_count; i++)
        flight_start(&start[i], world, i);
    found->isometries = memory_new(1, sizeof(Isometries));
    *found->isometries = isometries_find(world, start);
    for (size_t i = 0; i < world->ball_count; i++)
        flight_clear(&start[i]);
    free(start);
    return found->isometries;
}

void exploration_settle(carom_exploration *exploration) {
    rank_outcomes(exploration);
    isometries_of(exploration);
}

/* A row is its own image in its own line, which says nothing. An isometry leaves out spins that no
 * bounce feels. */
static bool is_telling_mirror(const Isometry *isometry, const carom_world *world) {
    if (world->has_spin && !world->is_rough)
        return false;
    for (size_t i = 0; i < world->ball_count + world->pieces.count; i++)
        if (isometry->image[i] != i)
            return isometry->reflects;
    return false;
}

/* The first mark that may reach as high as `low`. */
static size_t first_mark(const carom_exploration *found, double low) {
    size_t from = 0;
    for (size_t to = found->leaves.count; from < to;) {
        size_t middle = from + (to - from) / 2;
        if (found->marks[middle].low + 2 * found->widest_mark < low)
            from = middle + 1;
        else
            to = middle;
    }
    return from;
}

/* Finds the outcome that is proved to be that of a branch. */
static bool find_rank(size_t *rank, carom_exploration *found, Branch *branch) {
    const Course *course = &found->course;
    Approx *coordinates = memory_new(coordinate_count(course->world), sizeof *coordinates);
    coordinates_of_state(coordinates, branch_state(branch));
    Mark mark = mark_of(fingerprint_of(coordinates, course->world), 0);
    free(coordinates);
    Budget unlimited = {SIZE_MAX, 0};
    SCOPED(namer_clear) Namer namer;
    namer_init(&namer, course->world, &unlimited);
    SCOPED(portrait_clear) Portrait wanted;
    portrait_of_branch(&wanted, branch, &namer, EFFORT_USUAL);
    for (size_t i = first_mark(found, mark.low);
         i < found->leaves.count && found->marks[i].low <= mark.high; i++) {
        SCOPED(portrait_clear) Portrait other;
        exploration_portray(&other, found, found->marks[i].index, &namer, EFFORT_USUAL);
        if (portraits_agree(&wanted, &other, &namer) == VERDICT_YES) {
            *rank = rank_of(found, found->marks[i].index);
            return true;
        }
    }
    return false;
}

/* A mirror maps the start to itself, so the image of an order leads to the image of its outcome. A
 * count of collisions may stop the two runs at different points among separate impacts, so each
 * ball must have had as many as its image. */
static bool find_image(size_t *rank, carom_exploration *found, const Branch *branch,
                       const Isometry *mirror) {
    Contacts script = {0};
    for (size_t i = 0; i < branch->struck.count; i++)
        LIST_PUSH(script, isometry_map(mirror, found->course.world, branch->struck.items[i]));
    Course course = found->course;
    course.literal = true;
    course.script = &script;
    SCOPED(branch_clear) Branch image;
    branch_run(&image, &course);
    free(script.items);
    const BallRecord *ours = run_engine(branch->run)->impact.records;
    const BallRecord *theirs = run_engine(image.run)->impact.records;
    bool matches = branch_is_finished(&image);
    for (size_t ball = 0; ball < course.world->ball_count; ball++)
        matches = matches && ours[ball].collisions == theirs[mirror->image[ball]].collisions;
    return matches && find_rank(rank, found, &image);
}

bool carom_exploration_mirror(carom_exploration *exploration, size_t rank, size_t *image) {
    const Isometries *isometries = isometries_of(exploration);
    SCOPED(branch_clear) Branch branch = {0};
    bool found = false;
    for (size_t i = 0; rank < exploration->summary.count && i < isometries->found.count; i++) {
        const Isometry *mirror = &isometries->found.items[i];
        if (!is_telling_mirror(mirror, exploration->course.world))
            continue;
        if (!branch.run)
            replay(&branch, exploration, rank);
        found = find_image(image, exploration, &branch, mirror) || found;
        if (found && *image != rank)
            break;
    }
    return found;
}

carom_junction carom_exploration_junction(const carom_exploration *exploration, size_t junction) {
    if (junction >= exploration->junctions.count)
        return (carom_junction){0};
    const Junction *at = &exploration->junctions.items[junction];
    return (carom_junction){at->time, at->ways.list.count};
}

static const Way *way_at(const carom_exploration *found, size_t junction, size_t way) {
    return way < carom_exploration_junction(found, junction).way_count
               ? &found->junctions.items[junction].ways.list.items[way]
               : NULL;
}

carom_way carom_exploration_way(carom_exploration *exploration, size_t junction, size_t way) {
    const Way *at = way_at(exploration, junction, way);
    if (!at || at->target == TARGET_NONE)
        return (carom_way){CAROM_WAY_UNEXPLORED, 0};
    if (at->target == TARGET_LEAF)
        return (carom_way){CAROM_WAY_OUTCOME, rank_of(exploration, at->index)};
    return (carom_way){at->target == TARGET_STOP ? CAROM_WAY_STOPPED : CAROM_WAY_JUNCTION,
                       at->index};
}

char *carom_exploration_way_order(const carom_exploration *exploration, size_t junction, size_t way,
                                  carom_number *chance) {
    const Way *at = way_at(exploration, junction, way);
    *chance = (carom_number){0};
    if (!at)
        return NULL;
    number_of_fraction(chance, &at->chance, exploration->course.options.digits);
    Contacts script = exploration_script(exploration, junction, way, false);
    char *order = order_format(&script, exploration->course.world);
    free(script.items);
    return order;
}
