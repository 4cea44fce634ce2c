/* Runs Newton's cradle with an irrational speed, and prints where each ball ends.
 *
 *     cc cradle.c $(pkg-config --cflags --libs carom) */
#include <carom/carom.h>

#include <stdio.h>

static void print_ball(const carom_world *world, carom_run *run, size_t ball) {
    carom_number x = {0};
    carom_number vx = {0};
    if (carom_run_position(run, ball, 0, &x) && carom_run_velocity(run, ball, 0, &vx))
        printf("%s: x = %s, vx = %s\n", carom_world_id(world, ball), x.exact ? x.exact : x.decimal,
               vx.decimal);
    carom_number_clear(&x);
    carom_number_clear(&vx);
}

int main(void) {
    /* carom_document_read takes a file of your own. */
    carom_error error;
    carom_document *document = carom_example_read("cradle", &error);
    bool ready = document && carom_document_set(document, "speed", "sqrt(2)", &error);
    carom_world *world = ready ? carom_world_new(document, &error) : NULL;
    carom_run *run = world ? carom_run_new(world, NULL, &error) : NULL;

    if (run) {
        carom_status status = carom_run_advance(run);
        printf("%s after %lld collisions\n", carom_status_name(status),
               (long long)carom_run_collisions(run));
        for (size_t ball = 0; ball < carom_world_ball_count(world); ball++)
            print_ball(world, run, ball);
    } else {
        fprintf(stderr, "%s\n", error.message);
    }

    int failed = !run;
    carom_run_free(run);
    carom_world_free(world);
    carom_document_free(document);
    return failed;
}
