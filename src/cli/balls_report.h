/* Where a run of balls ended, for people and for programs. */
#ifndef CAROM_CLI_BALLS_REPORT_H
#define CAROM_CLI_BALLS_REPORT_H

#include <carom/carom.h>

#include <jansson.h>
#include <stdio.h>

typedef struct BallsReport {
    const carom_world *world;
    carom_run *run;
    carom_status status;
    bool stats;
    const carom_units *units; /* for people; NULL if the world has none */
} BallsReport;

/* Both return false if some number could not be had. */
bool balls_report_text(const BallsReport *report, FILE *file);
bool balls_report_json(const BallsReport *report, FILE *file);

/* Their parts, which clear `whole` if some number could not be had. */
json_t *json_of_ball(const BallsReport *report, size_t ball, bool *whole);
void print_balls(const BallsReport *report, FILE *file, bool *whole);
json_t *json_of_spins(const carom_world *world, const carom_number *numbers);
/* Release it with free. */
char *time_for_people(const BallsReport *report, bool *whole);

/* A ball's coordinates are its position, its velocity, and in a world with spin, that. */
int coordinate_count(const carom_world *world);
const char *coordinate_name(int index, int dimension);
carom_number coordinate_of(carom_run *run, size_t ball, int index, int dimension);

#endif
