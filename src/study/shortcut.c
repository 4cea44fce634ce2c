#include "study/shortcut.h"

/* A longer impact is left to the engine, which has limits and can be interrupted. */
enum { MOST_BOUNCES = 100000 };

enum { MOST_REHEARSALS = 64, REHEARSED_BYTES = 256 << 10 };

/* Each run has a branch of the fork's values, so that it depends on no other run. These first runs
 * leave the commonest sums in the trunk, for all to find. */
static void rehearse(Shortcut *shortcut) {
    bool sound = true;
    for (uint64_t seed = 0;
         sound && seed < MOST_REHEARSALS && shortcut->budget.used < REHEARSED_BYTES; seed++) {
        SCOPED(sequel_clear) Sequel sequel;
        shortcut_run(&sequel, shortcut, seed);
        sound = values_adopt(&shortcut->fork.values, &sequel.values);
    }
}

void shortcut_init(Shortcut *shortcut, const Course *course) {
    *shortcut = (Shortcut){.budget = {SIZE_MAX, 0}};
    Course first = *course;
    first.at_choice = CHOICE_PAUSE;
    branch_run(&shortcut->branch, &first);
    if (!shortcut->branch.paused)
        return;
    carom_run *run = shortcut->branch.run;
    shortcut->key = law_draw_key(&run_engine(run)->impact);
    shortcut->usable = fork_init(&shortcut->fork, &run_engine(run)->impact, &shortcut->budget) &&
                       aftermath_init(&shortcut->aftermath, &shortcut->fork, run);
    if (shortcut->usable)
        rehearse(shortcut);
}

void shortcut_clear(Shortcut *shortcut) {
    if (shortcut->aftermath.fork)
        aftermath_clear(&shortcut->aftermath);
    if (shortcut->fork.world)
        fork_clear(&shortcut->fork);
    branch_clear(&shortcut->branch);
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

bool shortcut_run(Sequel *sequel, const Shortcut *shortcut, uint64_t seed) {
    *sequel = (Sequel){0};
    if (!shortcut->usable)
        return false;
    sequel_init(sequel, &shortcut->aftermath);
    const Fork *fork = &shortcut->fork;
    DrawKey key = shortcut->key;
    memcpy(sequel->rates, fork->start, fork->count * sizeof(Token));
    size_t most =
        world_is_elastic(fork->world) ? MOST_BOUNCES : most_inelastic_bounces(fork->count);
    for (size_t choices = 0; (choices = fork_choices(fork, sequel->rates)) > 0;) {
        uint32_t next = nth_closing(sequel->rates, law_draw(seed, key, choices));
        if (sequel->path.count == most || !fork_bounce(fork, &sequel->values, sequel->rates, next))
            return false;
        LIST_PUSH(sequel->path, next);
        count_bounce(&key, fork->world, fork->prongs[next].contact);
    }
    return sequel_is_final(sequel);
}

void shortcut_portray(Portrait *out, Sequel *sequel, Namer *namer) {
    size_t count = namer->world->ball_count;
    Flight *flights = memory_new(count, sizeof *flights);
    for (uint32_t ball = 0; ball < count; ball++)
        sequel_flight(&flights[ball], sequel, ball);
    portrait_of_flights(out, flights, namer);
    for (size_t ball = 0; ball < count; ball++)
        flight_clear(&flights[ball]);
    free(flights);
}
