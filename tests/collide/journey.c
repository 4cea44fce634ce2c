#include "journey.h"

#include <inttypes.h>

void journey_clear(Journey *journey) {
    carom_run_free(journey->run);
    text_clear(&journey->diary);
    packer_clear(&journey->save);
}

static void add_numbers(Text *out, const carom_number *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (numbers[i].decimal)
            text_printf(out, " %s=%s", numbers[i].decimal,
                        numbers[i].exact ? numbers[i].exact : "?");
}

static void add_read(Text *out, bool known, carom_number *number) {
    if (known)
        add_numbers(out, number, 1);
    else
        text_add(out, " none");
    carom_number_clear(number);
}

static void add_state(Text *out, const carom_world *world, carom_run *run) {
    carom_number number;
    add_read(out, carom_run_time(run, &number), &number);
    add_read(out, carom_run_energy(run, &number), &number);
    for (size_t ball = 0; ball < carom_world_ball_count(world); ball++) {
        text_printf(out, "\n  %zu in %zu:", ball, carom_run_pocket(run, ball));
        for (int k = 0; k < carom_world_dimension(world); k++) {
            add_read(out, carom_run_position(run, ball, k, &number), &number);
            add_read(out, carom_run_velocity(run, ball, k, &number), &number);
        }
        for (int k = 0; carom_world_has_spin(world) && k < carom_world_spin_axes(world); k++)
            add_read(out, carom_run_spin(run, ball, k, &number), &number);
    }
    text_add(out, "\n");
}

static void note_collision(void *context, const carom_collision *collision) {
    Text *out = &((Journey *)context)->diary;
    text_printf(out, "%" PRId64 " %" PRId64 " %zu-%zu %d%d", collision->number, collision->impact,
                collision->between[0], collision->between[1], collision->is_limit,
                collision->is_pocket);
    add_numbers(out, &collision->time, 1);
    add_numbers(out, &collision->impulse, 1);
    add_numbers(out, collision->point, 3);
    add_numbers(out, collision->normal, 3);
    add_numbers(out, collision->tangential_impulse, 3);
    for (int side = 0; side < 2; side++) {
        add_numbers(out, collision->before[side], 3);
        add_numbers(out, collision->after[side], 3);
        add_numbers(out, collision->spin_after[side], 3);
    }
    text_add(out, "\n");
}

static void note_sample(void *context, carom_run *run) {
    Journey *journey = context;
    text_add(&journey->diary, "sample");
    add_state(&journey->diary, journey->world, run);
}

/* What is said as a run is made is said by every leg. */
static void note_notice(void *context, const char *message) {
    Journey *journey = context;
    if (journey->run)
        text_printf(&journey->diary, "%s\n", message);
}

static bool poll(void *context, IGNORED double share) {
    Journey *journey = context;
    return ++journey->count.poll != journey->cut.poll;
}

static void save(Journey *journey) {
    packer_clear(&journey->save);
    archive_begin(&journey->save);
    snapshot_write(&journey->save, journey->run);
    archive_end(&journey->save);
    journey->diary_at_save = journey->diary.length;
}

static void rest(void *context) {
    Journey *journey = context;
    if (++journey->count.rest == journey->cut.rest)
        save(journey);
}

bool journey_start(Journey *journey, carom_run_options options, carom_error *error) {
    options.context = journey;
    options.on_collision = options.on_edge = journey->logs ? note_collision : NULL;
    options.on_sample = note_sample;
    options.on_notice = note_notice;
    options.on_progress = poll;
    carom_run_free(journey->run);
    journey->run = NULL;
    journey->run = carom_run_new(journey->world, &options, error);
    const Text *bytes = &journey->save.bytes;
    if (!journey->run || bytes->length == 0)
        return journey->run != NULL;
    Archive archive;
    if (!archive_open(&archive, bytes->chars, bytes->length, error))
        return false;
    journey->resumption = snapshot_restore(journey->run, &archive, !journey->foreign, error);
    if (journey->diary.chars)
        journey->diary.chars[journey->diary.length = journey->diary_at_save] = '\0';
    return journey->resumption != RESUMPTION_FAILED;
}

void journey_advance(Journey *journey, Cut cut) {
    journey->cut = cut;
    journey->count = (Cut){0};
    snapshot_set_hook(journey->run, rest, journey);
    journey->status = carom_run_advance(journey->run);
    if (cut.rest == 0 || journey->count.rest < cut.rest)
        save(journey);
}

void journey_go(Journey *journey, carom_run_options options, Cut cut) {
    carom_error error;
    cr_assert(journey_start(journey, options, &error), "%s", error.message);
    journey_advance(journey, cut);
}

char *journey_ending(Journey *journey) {
    Text text = {0};
    text_printf(&text, "%s %s; %" PRId64 " collisions, %zu left;",
                carom_status_name(journey->status), carom_run_reason(journey->run),
                carom_run_collisions(journey->run), carom_run_order_left(journey->run));
    add_state(&text, journey->world, journey->run);
    return text_take(&text);
}
