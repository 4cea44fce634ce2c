#include "balls_xyz.h"

#include "balls_report.h"
#include "output.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <unictype.h>
#include <unistr.h>

/* OVITO knows `velo`, `radius`, `mass` and a whole-number `id`. ASE takes an atom's mass and
 * velocity only from `masses` and `momenta`, and needs a chemical symbol, where X is its dummy. */
static const char properties[] =
    "species:S:1:pos:R:3:velo:R:3:radius:R:1:mass:R:1:id:I:1:ball:S:1:masses:R:1:momenta:R:3";

typedef struct Sizes {
    carom_number radius, mass;
} Sizes;

struct Xyz {
    const carom_world *world;
    int digits;
    char *cell; /* the keys of the box, each with a space after it */
    Sizes balls[];
};

/* A reader needs a number in each column, even where the digits could not be had. */
static const char *decimal_of(const carom_number *number) {
    return number->decimal ? number->decimal : "nan";
}

/* A box that is open along some axes has no length along those, as in ASE. */
static bool find_box(const Xyz *xyz, carom_number corner[3], carom_number sides[3]) {
    bool found = carom_world_box(xyz->world, xyz->digits, corner, sides);
    bool periodic = false;
    for (int k = 0; !found && k < 3; k++)
        periodic = carom_world_period(xyz->world, k, xyz->digits, &sides[k]) || periodic;
    return found || periodic;
}

static const char *or_zero(const carom_number *number) {
    return number->decimal ? number->decimal : "0";
}

/* OVITO drops a cell that is flat, so that of a 2D world is as deep as its largest ball. */
static char *describe_cell(const Xyz *xyz) {
    carom_number corner[3];
    carom_number sides[3];
    if (!find_box(xyz, corner, sides))
        return formatted("%s", "");
    double depth = 0;
    for (size_t i = 0; i < carom_world_ball_count(xyz->world); i++)
        depth = fmax(depth, 2 * xyz->balls[i].radius.value);
    depth = depth > 0 ? depth : fmax(sides[0].value, sides[1].value) / 100;
    bool flat = carom_world_dimension(xyz->world) == 2;
    char *side = flat ? formatted("%g", depth) : formatted("%s", or_zero(&sides[2]));
    char *cell = formatted("Lattice=\"%s 0 0 0 %s 0 0 0 %s\" Origin=\"%s %s %s\" ",
                           or_zero(&sides[0]), or_zero(&sides[1]), side, or_zero(&corner[0]),
                           or_zero(&corner[1]), or_zero(&corner[2]));
    for (int k = 0; k < 3; k++) {
        carom_number_clear(&corner[k]);
        carom_number_clear(&sides[k]);
    }
    free(side);
    return cell;
}

Xyz *xyz_new(const carom_world *world, int digits) {
    size_t count = carom_world_ball_count(world);
    Xyz *xyz = allocate(1, sizeof *xyz + count * sizeof(Sizes));
    xyz->world = world;
    xyz->digits = digits;
    for (size_t i = 0; i < count; i++) {
        carom_world_radius(world, i, digits, &xyz->balls[i].radius);
        carom_world_mass(world, i, digits, &xyz->balls[i].mass);
    }
    xyz->cell = describe_cell(xyz);
    return xyz;
}

void xyz_free(Xyz *xyz) {
    if (!xyz)
        return;
    for (size_t i = 0; i < carom_world_ball_count(xyz->world); i++) {
        carom_number_clear(&xyz->balls[i].radius);
        carom_number_clear(&xyz->balls[i].mass);
    }
    free(xyz->cell);
    free(xyz);
}

static bool is_encoded(ucs4_t code) {
    return code == '%' || code == '"' || code == '\\' || uc_is_cntrl(code) ||
           uc_is_property_white_space(code) || uc_is_property_bidi_control(code);
}

/* Readers split a row at any kind of space, and only some know of quotes. So spaces, quotes and
 * controls are percent-encoded, as in a URL, which leaves one word from which the id can be had
 * back.
 */
static void write_id(FILE *file, const char *id) {
    const uint8_t *at = (const uint8_t *)id;
    ucs4_t code = 0;
    for (const uint8_t *next = NULL; (next = u8_next(&code, at));)
        for (; at < next; at++)
            (void)fprintf(file, is_encoded(code) ? "%%%02X" : "%c", *at);
}

/* A spin in the plane is about the z axis. */
static void write_spin(const Xyz *xyz, carom_run *run, size_t ball, FILE *file) {
    int dimension = carom_world_dimension(xyz->world);
    (void)fputs(dimension == 2 ? " 0 0" : "", file);
    for (int i = 2 * dimension; i < coordinate_count(xyz->world); i++) {
        carom_number number = coordinate_of(run, ball, i, dimension);
        (void)fprintf(file, " %s", decimal_of(&number));
        carom_number_clear(&number);
    }
}

/* A paddle's mass has no digits, and so its momentum is written as 0. */
static void write_row(const Xyz *xyz, carom_run *run, size_t ball, FILE *file) {
    int dimension = carom_world_dimension(xyz->world);
    const Sizes *sizes = &xyz->balls[ball];
    const char *mass = sizes->mass.decimal ? sizes->mass.decimal : "inf";
    double momentum[3] = {0};
    (void)fputc('X', file);
    for (int i = 0; i < 2 * dimension; i++) {
        carom_number number = coordinate_of(run, ball, i, dimension);
        (void)fprintf(file, " %s%s", decimal_of(&number), dimension == 2 && i % 2 ? " 0" : "");
        if (i >= dimension && sizes->mass.decimal)
            momentum[i - dimension] = number.decimal ? sizes->mass.value * number.value : NAN;
        carom_number_clear(&number);
    }
    (void)fprintf(file, " %s %s %zu ", decimal_of(&sizes->radius), mass, ball + 1);
    write_id(file, carom_world_id(xyz->world, ball));
    (void)fprintf(file, " %s", mass);
    for (int k = 0; k < 3; k++)
        (void)fprintf(file, " %.*g", xyz->digits < DBL_DIG ? xyz->digits : DBL_DIG, momentum[k]);
    if (carom_world_has_spin(xyz->world))
        write_spin(xyz, run, ball, file);
    (void)fputc('\n', file);
}

void xyz_write_frame(const Xyz *xyz, carom_run *run, FILE *file) {
    size_t count = carom_world_ball_count(xyz->world);
    size_t rows = 0;
    for (size_t ball = 0; ball < count; ball++)
        rows += !carom_run_pocket(run, ball);
    carom_number time;
    carom_run_time(run, &time);
    (void)fprintf(file, "%zu\n%sProperties=%s%s Time=%s pbc=\"", rows, xyz->cell, properties,
                  carom_world_has_spin(xyz->world) ? ":omega:R:3" : "", decimal_of(&time));
    for (int k = 0; k < 3; k++)
        (void)fprintf(file, "%c%s", carom_world_is_periodic(xyz->world, k) ? 'T' : 'F',
                      k < 2 ? " " : "\"\n");
    carom_number_clear(&time);
    for (size_t ball = 0; ball < count; ball++)
        if (!carom_run_pocket(run, ball))
            write_row(xyz, run, ball, file);
}
