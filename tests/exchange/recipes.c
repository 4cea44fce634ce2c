/* What `carom new` writes in 3D, and with gravity and restitution. */
#include "support.h"

#include <string.h>

static double number_at(json_t *root, const char *path) {
    return json_number_value(json_at(root, path));
}

Test(recipes, a_gas_fills_the_smallest_cube) {
    static const struct {
        const char *balls;
        double side;
    } rows[] = {{"1", 4}, {"8", 8}, {"9", 12}, {"27", 12}, {"28", 16}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        OUTCOME(gas) = CAROM(NULL, "new", "gas", "--dimension", "3", "--balls", rows[i].balls);
        carom_document *document = carom_document_parse(gas.out, strlen(gas.out), "gas", NULL);
        carom_world *world = carom_world_new(document, NULL);
        carom_number corner[3];
        carom_number sides[3];
        cr_assert(world && carom_world_box(world, 5, corner, sides));
        for (int k = 0; k < 3; k++) {
            cr_expect(corner[k].value == 0 && sides[k].value == rows[i].side);
            carom_number_clear(&corner[k]);
            carom_number_clear(&sides[k]);
        }
        carom_world_free(world);
        carom_document_free(document);
    }
}

Test(recipes, physics_reaches_the_world_and_can_be_set) {
    OUTCOME(gas) = CAROM(NULL, "new", "gas", "--dimension=3", "--gravity=9.8", "--restitution=1/2",
                         "--wall-restitution=1");
    OUTCOME(plain) = CAROM(gas.out, "export", "-", "--set", "restitution=1/4");
    cr_expect(number_at(plain.json, "gravity/2") == -9.8);
    cr_expect(number_at(plain.json, "contacts/0/restitution") == 0.25);
    cr_expect(number_at(plain.json, "contacts/1/restitution") == 1);
    static const char *const kinds[] = {"cradle", "rack", "polygon", "gas"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        OUTCOME(world) = CAROM(NULL, "new", kinds[i], "--restitution", "3/4");
        OUTCOME(exported) = CAROM(world.out, "export", "-");
        cr_expect(number_at(exported.json, "contacts/1/restitution") == 0.75, "%s", kinds[i]);
    }
}

Test(recipes, options_may_have_units) {
    static const char *const rows[][5] = {
        {"cradle", "--radius=1 in", "--speed=1 mph"},
        {"rack", "--radius=1 in", "--speed=1 mph", "--dimension=3", "--gap=1 [um]"},
        {"polygon", "--radius=1 in", "--speed=1 mph", "--size=1 yd", "--ring=1 ft"},
        {"gas", "--radius=1 in", "--speed=1 mph", "--spacing=1 ft", "--gravity=9.8 m/s^2"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        OUTCOME(world) =
            CAROM(NULL, "new", rows[i][0], rows[i][1], rows[i][2], rows[i][3], rows[i][4]);
        OUTCOME(exported) = CAROM(world.out, "export", "-");
        cr_assert(exported.json, "%s%s", world.err, exported.err);
        cr_expect(number_at(exported.json, "balls/0/radius") == 0.0254);
    }
    OUTCOME(chain) = CAROM(NULL, "new", "chain", "--masses=3", "--mass=20 g", "--stiffness=5 N/m",
                           "--spacing=3 cm", "--amplitude=1 mm");
    OUTCOME(run) = CAROM(chain.out, "run", "-");
    cr_expect_eq(run.status, 0, "%s%s", chain.err, run.err);
}

Test(recipes, options_out_of_range_are_refused) {
    static const char *const rows[][3] = {{"gas", "--radius=1 s", "--radius: needs a length"},
                                          {"gas", "--radius=1 cm", "--spacing: needs a length"},
                                          {"gas", "--balls=4 m", "--balls: needs"},
                                          {"gas", "--dimension=4", "from 2 to 3"},
                                          {"rack", "--restitution=1+1e-30", "from 0 to 1"},
                                          {"polygon", "--wall-restitution=-1", "from 0 to 1"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        OUTCOME(outcome) = CAROM(NULL, "new", rows[i][0], rows[i][1]);
        cr_expect(outcome.status == 2 && strstr(outcome.err, rows[i][2]), "%s", outcome.err);
        cr_expect_str_empty(outcome.out);
    }
}
