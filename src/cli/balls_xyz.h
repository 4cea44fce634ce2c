/* Frames of extended XYZ, with the names of columns that OVITO and ASE know. */
#ifndef CAROM_CLI_BALLS_XYZ_H
#define CAROM_CLI_BALLS_XYZ_H

#include <carom/carom.h>

#include <stdio.h>

/* What all the frames of a world share. */
typedef struct Xyz Xyz;

Xyz *xyz_new(const carom_world *world, int digits);
void xyz_free(Xyz *xyz);

void xyz_write_frame(const Xyz *xyz, carom_run *run, FILE *file);

#endif
