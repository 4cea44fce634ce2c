/* States a pendulum by its Lagrangian, lets it go from the horizontal, and proves 40 digits of the
 * time that it takes to reach the bottom.
 *
 *     cc pendulum.c $(pkg-config --cflags --libs carom) */
#include <carom/carom.h>

#include <stdio.h>

static bool report(carom_motion *motion) {
    carom_number time;
    bool proved = carom_motion_status(motion) == CAROM_DONE &&
                  carom_motion_read(motion, CAROM_TIME, 0, &time);
    if (proved) {
        printf("a quarter of the period is %s\n", time.decimal);
        carom_number_clear(&time);
    } else {
        fprintf(stderr, "not proved: %s\n", carom_motion_reason(motion));
    }
    return proved;
}

int main(void) {
    carom_system_formulas pendulum = carom_system_default_formulas();
    pendulum.coordinates = (const char *[]){"a", NULL};
    pendulum.lagrangian = "a'^2/2 + cos(a)";
    pendulum.start = (carom_named_formula[]){{"a", "pi/2"}, {"a'", "0"}, {NULL, NULL}};
    pendulum.watch = (carom_named_formula[]){{"bottom", "a"}, {NULL, NULL}};

    carom_motion_options options = carom_motion_default_options();
    options.digits = 40;
    options.stop_at = "bottom";

    carom_error error;
    carom_system *system = carom_system_from_formulas(&pendulum, &error);
    carom_motion *motion = system ? carom_motion_new(system, &options, &error) : NULL;
    bool moved = motion && carom_motion_advance(motion, "10", &error);
    if (!moved)
        fprintf(stderr, "%s\n", error.message);

    int failed = !moved || !report(motion);
    carom_motion_free(motion);
    carom_system_free(system);
    return failed;
}
