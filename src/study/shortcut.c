#include "study/shortcut.h"

/* A longer impact is left to the engine, which has limits and can be interrupted. */
enum { MOST_BOUNCES = 100000, MOST_BYTES = 64 << 20 };

static void close_fork(Shortcut *shortcut) {
    if (shortcut->aftermath.fork)
        aftermath_clear(&shortcut->aftermath);
    if (shortcut->fork.world)
        fork_clear(&shortcut->fork);
    shortcut->aftermath = (Aftermath){0};
    shortcut->fork = (Fork){0};
}

static void open_fork(Shortcut *shortcut) {
    carom_run *run = shortcut->branch.run;
    shortcut->usable = fork_init(&shortcut->fork, &run_engine(run)->impact, &shortcut->budget) &&
                       aftermath_init(&shortcut->aftermath, &shortcut->fork, run);
}

void shortcut_init(Shortcut *shortcut, const Course *course) {
    *shortcut = (Shortcut){.budget = {MOST_BYTES, 0}};
    Course first = *course;
    first.at_choice = CHOICE_PAUSE;
    branch_run(&shortcut->branch, &first);
    if (shortcut->branch.paused) {
        open_fork(shortcut);
        shortcut->rates = memory_new(shortcut->fork.count, sizeof(Token));
    }
}

void shortcut_clear(Shortcut *shortcut) {
    close_fork(shortcut);
    branch_clear(&shortcut->branch);
    free(shortcut->rates);
    free(shortcut->path.items);
}

static uint32_t nth_closing(const Token *rates, uint64_t skip) {
    uint32_t contact = 0;
    while (rates[contact] >= 0 || skip-- > 0)
        contact++;
    return contact;
}

/* As the engine's records have it, which count no collision for a paddle. */
static void count_bounce(DrawKey *key, const carom_world *world, Contact contact) {
    bool first = !contact_side_is_fixed(world, contact, 0);
    key->collisions += first && contact.ball == key->lowest;
    key->total += (uint64_t)first + !contact_side_is_fixed(world, contact, 1);
}

bool shortcut_run(Shortcut *shortcut, uint64_t seed) {
    /* The table of values only grows, so it is begun afresh now and then. */
    if (shortcut->usable && budget_is_spent(&shortcut->budget)) {
        close_fork(shortcut);
        open_fork(shortcut);
    }
    if (!shortcut->usable)
        return false;
    Fork *fork = &shortcut->fork;
    DrawKey key = law_draw_key(&run_engine(shortcut->branch.run)->impact);
    memcpy(shortcut->rates, fork->start, fork->count * sizeof(Token));
    shortcut->path.count = 0;
    size_t most =
        world_is_elastic(fork->world) ? MOST_BOUNCES : most_inelastic_bounces(fork->count);
    for (size_t choices = 0; (choices = fork_choices(fork, shortcut->rates)) > 0;) {
        uint32_t next = nth_closing(shortcut->rates, law_draw(seed, key, choices));
        if (shortcut->path.count == most || !fork_bounce(fork, shortcut->rates, next))
            return false;
        LIST_PUSH(shortcut->path, next);
        count_bounce(&key, fork->world, fork->prongs[next].contact);
    }
    return aftermath_is_final(&shortcut->aftermath, &shortcut->path);
}

void shortcut_portray(Portrait *out, Shortcut *shortcut, Namer *namer) {
    size_t count = namer->world->ball_count;
    Flight *flights = memory_new(count, sizeof *flights);
    for (uint32_t ball = 0; ball < count; ball++)
        aftermath_flight(&flights[ball], &shortcut->aftermath, ball);
    portrait_of_flights(out, flights, namer);
    for (size_t ball = 0; ball < count; ball++)
        flight_clear(&flights[ball]);
    free(flights);
}
