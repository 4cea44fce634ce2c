/* The final state of a world, at any value of its unknown. The cases give the motion. What else a
 * formula needs, such as a mass, comes from the world as it is read with that value. */
#include "base/unicode.h"
#include "draw/plot/cases.h"
#include "draw/plot/vocabulary.h"
#include "study/cases/reading.h"

#include <string.h>

enum { UNKNOWN = KIND_COUNT, DEFINED };

typedef struct CaseSource {
    Source source;
    carom_subject subject;
    const carom_cases *cases;
    const carom_document *document;
    Vocabulary vocabulary;
    const char *unknown;
    carom_world *sample; /* at some value, for its names and their dimensions; or NULL */
    Scope no_constants;

    /* The moment. */
    const Leaf *head;
    Exact point;
    carom_world *world; /* NULL until it is needed */
} CaseSource;

/* A name under `let` may hang on the unknown, so none is taken for a constant. */
static bool find(Variable *out, const Source *source, const char *name) {
    const CaseSource *self = (const CaseSource *)source;
    if (same_name(name, self->unknown)) {
        *out = (Variable){UNKNOWN, .sweeps = true, .loose = true};
        return true;
    }
    if (vocabulary_find(out, self->vocabulary, source, name))
        return true;
    const Definition *definition = scope_find(source->constants, name);
    if (definition)
        *out = (Variable){DEFINED, (size_t)(definition - source->constants->definitions.items),
                          definition->measure.known, .loose = definition->measure.any};
    return definition;
}

static void list_names(Text *out, const Source *source) {
    const CaseSource *self = (const CaseSource *)source;
    text_printf(out, "%s, ", self->unknown);
    vocabulary_list(out, self->vocabulary, source);
}

static carom_world *world_at(const CaseSource *self, const Exact *point) {
    carom_error unwanted;
    return world_read(self->document, point, &(Objection){0}, &unwanted);
}

static double double_of(const Exact *x) {
    return approx_from_exact(x).mid;
}

static double read_ball(const CaseSource *self, size_t ball, int reading) {
    return reading_value(&self->head->readings[ball * READINGS_OF_BALL + (size_t)reading],
                         &self->point);
}

static double read_size(const CaseSource *self, size_t ball, int vector) {
    double size = 0;
    for (int k = 0; k < MAX_DIMENSION; k++)
        size = hypot(size, read_ball(self, ball, vector + k));
    return size;
}

static double read_energy(const CaseSource *self, size_t index, bool with_potential) {
    const Ball *ball = &self->world->balls[index];
    double speed = read_size(self, index, READ_VELOCITY);
    double rim = double_of(&ball->radius) * read_size(self, index, READ_SPIN);
    double energy = (speed * speed + (rim == 0 ? 0 : double_of(&ball->inertia) * rim * rim)) / 2;
    for (int k = 0; with_potential && k < self->world->dimension; k++)
        if (!exact_is_zero(&self->world->gravity[k]))
            energy -=
                double_of(&self->world->gravity[k]) * read_ball(self, index, READ_POSITION + k);
    return double_of(&ball->mass) * energy;
}

/* Like those of a run, they leave out paddles and pocketed balls. */
static double read_total(const CaseSource *self, int kind) {
    double least = NAN;
    double most = NAN;
    double sum = 0;
    double count = 0;
    for (size_t ball = 0; ball < self->world->ball_count; ball++) {
        if (world_is_paddle(self->world, ball) || self->head->pockets[ball])
            continue;
        double value = kind >= KINETIC ? read_energy(self, ball, kind == ENERGY)
                                       : read_size(self, ball, READ_VELOCITY);
        least = fmin(least, value);
        most = fmax(most, value);
        sum += value;
        count++;
    }
    if (kind >= KINETIC || isnan(sum))
        return sum;
    return kind == MEAN_SPEED ? sum / count : kind == SLOWEST ? least : most;
}

static double read_with_world(CaseSource *self, const Variable *variable, size_t ball) {
    if (!self->world && !(self->world = world_at(self, &self->point)))
        return NAN;
    if (variable->kind == DEFINED)
        return double_of(&self->world->scope.definitions.items[variable->index].value);
    if (variable->kind != MASS)
        return read_total(self, variable->kind);
    return world_is_paddle(self->world, ball) ? INFINITY
                                              : double_of(&self->world->balls[ball].mass);
}

static double read_value(Source *source, const Variable *variable, size_t ball) {
    CaseSource *self = (CaseSource *)source;
    int kind = variable->kind;
    ball = variable->index == EACH_BALL ? ball : variable->index;
    if (kind <= Z)
        return read_ball(self, ball, READ_POSITION + kind - X);
    if (kind <= VZ)
        return read_ball(self, ball, READ_VELOCITY + kind - VX);
    if (kind <= SPIN)
        return read_ball(self, ball, READ_SPIN + (kind == SPIN ? 0 : kind - WX));
    switch (kind) {
    case UNKNOWN:
        return double_of(&self->point);
    case SPEED:
        return read_size(self, ball, READ_VELOCITY);
    case TIME:
        return reading_value(&self->head->readings[cases_reading_count(self->cases) - 1],
                             &self->point);
    case COLLISIONS:
        return self->head->collisions < 0 ? INFINITY : (double)self->head->collisions;
    default:
        return read_with_world(self, variable, ball);
    }
}

static bool is_gone(const Source *source, size_t ball) {
    return ((const CaseSource *)source)->head->pockets[ball] != 0;
}

static void release(Source *source) {
    CaseSource *self = (CaseSource *)source;
    carom_world_free(self->world);
    carom_world_free(self->sample);
    scope_clear(&self->no_constants);
    exact_clear(&self->point);
    free(source->ids.items);
    free(self);
}

static void find_sample(CaseSource *self) {
    EXACT_LOCAL(point);
    for (size_t i = 0; self->document && !self->sample && i < self->cases->intervals.count; i++) {
        const Interval *interval = &self->cases->intervals.items[i];
        if (interval->from && interval->from == interval->to)
            exact_set(&point, &interval->from->value);
        else
            root_between(&point, interval->from, interval->to);
        if (interval->head->kind == LEAF_RESULT || interval->head->kind == LEAF_REMAINING)
            self->sample = world_at(self, &point);
    }
}

Source *source_of_cases(const carom_cases *cases, const carom_plot_options *options) {
    const carom_cases_summary *summary = &cases->summary;
    CaseSource *self = memory_new(1, sizeof *self);
    self->subject.units = options->units;
    self->cases = cases;
    self->document = options->document;
    self->unknown = cases->algebra->names[0];
    scope_init(&self->no_constants);
    self->no_constants.has_units = summary->has_units;
    find_sample(self);
    const carom_world *sample = self->sample;
    self->vocabulary =
        vocabulary_of(summary->dimension, summary->has_spin, false) &
        (vocabulary_range(X, sample ? ENERGY : SPEED) | vocabulary_range(TIME, COLLISIONS));
    self->source =
        (Source){&self->subject,
                 sample ? &sample->scope : &self->no_constants,
                 sample ? subject_title(&(carom_subject){.world = sample}) : summary->name,
                 0x1p-46,
                 .find = find,
                 .list_names = list_names,
                 .read = read_value,
                 .is_gone = is_gone,
                 .release = release};
    for (size_t ball = 0; ball < summary->ball_count; ball++)
        LIST_PUSH(self->source.ids, summary->ids[ball]);
    return &self->source;
}

const char *source_rename_unknown(Source *source) {
    return ((CaseSource *)source)->unknown = "unknown";
}

void source_seek(Source *source, const Leaf *head, const Exact *point) {
    CaseSource *self = (CaseSource *)source;
    carom_world_free(self->world);
    self->world = NULL;
    self->head = head;
    exact_set(&self->point, point);
}

bool probe_is_of_unknown_alone(const Probe *probe) {
    for (size_t i = 0; i < probe->terms.count; i++)
        if (probe->terms.items[i].kind == FORMULA_NAME &&
            probe->terms.items[i].variable.kind != UNKNOWN)
            return false;
    return true;
}
