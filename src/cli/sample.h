/* `carom sample` and `carom merge`: what is asked, shards of it, and the report. */
#ifndef CAROM_CLI_SAMPLE_H
#define CAROM_CLI_SAMPLE_H

#include <carom/carom.h>

#include "picture.h"
#include "saving.h"

#include <jansson.h>
#include <stdio.h>

/* Rises if the fields of a shard change, or the runs that a seed gives, or their fingerprints.
 * Earlier formats must still be read. */
enum { SHARD_FORMAT = 1, MOST_SHARDS = 1000000 };

/* All that the output depends on, besides the world. The shards of one sample agree on it. Text is
 * borrowed, and is NULL where the option was not given. */
typedef struct Study {
    const char *until, *jitter, *resolution, *units;
    Strings vary;
    int64_t events, runs, seed, digits, top;
    bool json;
} Study;

/* What a sampling may use, as --threads and --memory give it. */
typedef struct Means {
    int64_t threads, memory;
} Means;

/* A count is -1 where its option was not given, until the world has been read. */
typedef struct SampleArguments {
    const char *world, *shard, *csv;
    Strings settings;
    Means means;
    Study study;
    StudyPicture picture;
    SaveArguments save;
    Strings kept; /* the text of the options that a save has supplied */
} SampleArguments;

/* The row of one of its options. */
Option sample_option(SampleArguments *arguments, const char *name);

/* Takes the options of a saved sample. Says why and returns false if one that was given contradicts
 * it. */
bool sample_adopt_save(SampleArguments *arguments, const carom_save *save);
void sample_note_shard(json_t *note, const SampleArguments *arguments);

/* It goes on from the document, if that is a saved sample. `saving` may be NULL. Says why and
 * returns NULL if it can't. */
carom_sampling *study_begin(const Study *study, const carom_document *document, int64_t shard,
                            int64_t shards, Means means, Saving *saving);

/* Finishes the sampling and prints it. `csv` is a path, or NULL. Returns the exit status. */
int study_report(const Study *study, carom_sampling *sampling, const char *csv, FILE *file);

/* What -o says of itself, and then draws. Returns the exit status, given that of the report. */
#define FAN_HELP "draw the fan of the first runs' paths: .png, .svg or .pdf"
int study_draw(int status, const Study *study, carom_sampling *sampling,
               const StudyPicture *picture);

/* The three forms of that report. JSON returns false if some number could not be had. */
void sample_report_text(carom_sampling *sampling, const carom_units *units, size_t listed,
                        FILE *file);
bool sample_report_json(const Study *study, carom_sampling *sampling, size_t listed, FILE *file);
void sample_report_csv(carom_sampling *sampling, FILE *file);

/* The first status from `status` on with which some run stopped early, or CAROM_INTERRUPTED. */
carom_status next_stop(const carom_sample_summary *summary, int status);
/* Moves on to the first ball from this one on that has statistics. False if there is none. */
bool next_spread(carom_spread *spread, size_t *ball, const carom_sampling *sampling);
/* As carom_world_id numbers it. */
size_t first_pocket(const carom_world *world);

/* Writes a sampling that has been drawn. False if a name can't be written as JSON. */
bool shard_write(FILE *file, const Study *study, const carom_document *document,
                 const carom_sampling *sampling, int64_t shard, int64_t shards);

/* A shard's file, with its frame checked. */
typedef struct Shard {
    const char *path;
    json_t *root;
    json_t *study; /* equal in all the shards of a sample */
    json_t *tallies;
    int64_t number, count;
} Shard;

/* Each of these says why, and returns false or NULL, if it can't. */
bool shard_read(Shard *shard, const char *path, Means means);
/* The study borrows its text from the shard. */
carom_sampling *shard_begin(Study *study, const Shard *shard, Means means);
bool shard_add(carom_sampling *sampling, const Study *study, const Shard *shard);

#endif
