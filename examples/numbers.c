/* Takes a velocity of the break into FLINT, as an enclosure and as an algebraic number.
 *
 *     cc numbers.c $(pkg-config --cflags --libs carom-flint) */
#include <carom/carom.h>
#include <carom/flint.h>

#include <flint/fmpz_poly.h>
#include <stdio.h>

static bool report(const carom_number *number, carom_error *error) {
    arb_t enclosure;
    qqbar_t algebraic;
    arb_init(enclosure);
    qqbar_init(algebraic);
    bool taken = carom_number_get_arb(enclosure, number, 256, error) &&
                 carom_number_get_qqbar(algebraic, number, error);
    if (taken) {
        printf("%s = ", number->exact);
        arb_printn(enclosure, 60, ARB_STR_NO_RADIUS);
        printf("\nis a root of ");
        fmpz_poly_print_pretty(QQBAR_POLY(algebraic), "x");
        printf("\n");
    }
    arb_clear(enclosure);
    qqbar_clear(algebraic);
    return taken;
}

int main(void) {
    carom_error error = {.message = "the run stopped early"};
    carom_document *document = carom_example_read("break-3", &error);
    carom_world *world = document ? carom_world_new(document, &error) : NULL;
    carom_run *run = world ? carom_run_new(world, NULL, &error) : NULL;

    carom_number vy = {0};
    bool done = run && carom_run_advance(run) == CAROM_DONE && carom_run_velocity(run, 2, 1, &vy) &&
                report(&vy, &error);
    if (!done)
        fprintf(stderr, "%s\n", error.message);

    carom_number_clear(&vy);
    carom_run_free(run);
    carom_world_free(world);
    carom_document_free(document);
    return !done;
}
