/* The dimensions of a system with units: inferred for its coordinates, and checked throughout.
 *
 * The unknowns are the dimensions of the coordinates, and then that of the energy. The formulas
 * have all been read once, so they parse, their names exist, and none depends on itself. */
#include "hamilton/model/reader.h"

#include <string.h>

typedef struct Survey {
    Reader *reader;
    Gauge gauge;
    Measure *names; /* by symbol */
    bool *measured;
    int depth;         /* of the formulas under way, together; it bounds the stack */
    bool energy_sound; /* the Lagrangian or the Hamiltonian has passed */
    bool located;      /* the error already names its place */
} Survey;

static const Node *section(const Survey *survey, const char *key) {
    return node_get(survey->reader->document->root, key);
}

static size_t count_of(const Node *node) {
    return node ? node->count : 0;
}

static size_t size_of(const Survey *survey) {
    return survey->reader->system->size;
}

static Measure energy_of(const Survey *survey) {
    return measure_unknown(size_of(survey));
}

static bool times_seconds(Measure *measure, const Survey *survey, int16_t power) {
    Measure time = measure_known(&DIMENSION_TIME);
    return measure_multiply(measure, &survey->gauge, &time, RATIO(power));
}

/* What makes an energy with `partner`: a force for a coordinate, a multiplier for a constraint. */
static bool conjugate(Measure *out, const Survey *survey, Measure partner) {
    *out = energy_of(survey);
    return measure_update(out, &survey->gauge) && measure_update(&partner, &survey->gauge) &&
           measure_multiply(out, &survey->gauge, &partner, RATIO(-1));
}

/* Of a coordinate, a rate or a momentum. */
static bool measure_state(Measure *out, const Survey *survey, carom_quantity quantity, size_t i) {
    *out = measure_unknown(i);
    if (quantity == CAROM_MOMENTA)
        return conjugate(out, survey, *out) && times_seconds(out, survey, 1);
    return quantity != CAROM_RATES || times_seconds(out, survey, -1);
}

/* `needed` may be NULL. */
static bool check_node(Measure *out, Survey *survey, const Node *node, const char *what,
                       const Measure *needed) {
    Formula *formula = formula_parse(node->text, survey->gauge.error);
    int depth = formula ? formula->depth + 1 : 0;
    survey->depth += depth;
    bool sound = formula && reader_check_depth(survey->depth, survey->gauge.error) &&
                 measure_formula(out, &survey->gauge, formula) &&
                 (!needed || measure_require(&survey->gauge, needed, out));
    survey->depth -= depth;
    formula_free(formula);
    if (!sound && !survey->located)
        document_locate(survey->reader->document, node, what, survey->gauge.error);
    survey->located = !sound;
    return sound;
}

/* The same, for what is called "`role` `name`". `node` may be NULL too. */
static bool check(Survey *survey, const Node *node, const char *role, const char *name,
                  const Measure *needed) {
    SCOPED(text_clear) Text what = {0};
    text_printf(&what, name ? "%s '%.200s'" : "%s%s", role, name ? name : "");
    return !node || check_node(&(Measure){0}, survey, node, text_string(&what), needed);
}

/* The symbols are the coordinates, then the momenta, and then those that have formulas. */
static bool measure_symbol(Measure *out, Survey *survey, size_t index) {
    const Symbol *symbol = &survey->reader->symbols.items[index];
    size_t n = size_of(survey);
    if (!symbol->node)
        return measure_state(out, survey, index < n ? CAROM_COORDINATES : CAROM_MOMENTA,
                             index < n ? index : index - n);
    if (!survey->measured[index]) {
        SCOPED(text_clear) Text what = {0};
        text_printf(&what, "'%s'", symbol->name);
        if (!check_node(&survey->names[index], survey, symbol->node, text_string(&what), NULL))
            return false;
        survey->measured[index] = true;
    }
    *out = survey->names[index];
    return true;
}

static bool measure_name(void *context, Measure *out, const char *name) {
    Survey *survey = context;
    size_t length = strcspn(name, "'");
    size_t index = 0;
    char *stem = memory_copy_text(name, length);
    *out = measure_known(strcmp(stem, "t") == 0 ? &DIMENSION_TIME : &DIMENSION_PURE);
    bool sound =
        !names_find(&survey->reader->index, stem, &index) || measure_symbol(out, survey, index);
    free(stem);
    for (; sound && name[length]; length++)
        sound = times_seconds(out, survey, -1);
    return sound;
}

static void evaluate_exponent(void *context, Exact *out, const Formula *formula) {
    Reader *reader = ((Survey *)context)->reader;
    Expr exponent = EXPR_ZERO;
    if (reader_translate(reader, &exponent, formula) && graph_value(reader->graph, exponent)) {
        exact_set(out, graph_value(reader->graph, exponent));
        exact_unmask_rational(out, &reader->graph->field);
    }
}

/* Values with units say what their coordinates are, so they come first. Bare ones come last, when
 * the other formulas can say that a unit was forgotten. */
static bool check_start(Survey *survey, bool bare) {
    const carom_system *system = survey->reader->system;
    size_t n = size_of(survey);
    for (size_t i = 0; i < 2 * n; i++) {
        const Node *node = survey->reader->statement.start.items[i];
        SCOPED(text_clear) Text what = {0};
        text_printf(&what, "the start of %s", system_state_name(system, i));
        Measure got = {0};
        Measure needed = {0};
        if (!check_node(&got, survey, node, text_string(&what), NULL))
            return false;
        carom_quantity quantity = i < n ? CAROM_COORDINATES : carom_system_state_partner(system);
        if (measure_is_pure(&got) == bare &&
            !(measure_state(&needed, survey, quantity, i < n ? i : i - n) &&
              check_node(&got, survey, node, text_string(&what), &needed)))
            return false;
    }
    return true;
}

/* A mass goes with a length, and a moment of inertia with an angle. */
static bool check_masses(Survey *survey) {
    const Node *positions = section(survey, "cartesian");
    const NodeList *masses = &survey->reader->statement.mass_nodes;
    for (size_t i = 0; i < masses->count; i++) {
        const char *name = node_key(positions, i)->text;
        Measure got = {0};
        if (!check_node(&got, survey, masses->items[i], "a mass", NULL))
            return false;
        bool turning = dimension_equal(&got.known, &DIMENSION_INERTIA);
        Measure mass = measure_known(turning ? &DIMENSION_INERTIA : &DIMENSION_MASS);
        Measure position = measure_known(turning ? &DIMENSION_PURE : &DIMENSION_LENGTH);
        if (!check(survey, masses->items[i], "the mass of", name, &mass) ||
            (!got.any && !check(survey, node_value(positions, i), "the position", name, &position)))
            return false;
    }
    return true;
}

static bool check_energy(Survey *survey) {
    Measure energy = energy_of(survey);
    return check(survey, section(survey, "potential"), "the potential", NULL, &energy) &&
           check(survey, section(survey, "lagrangian"), "the Lagrangian", NULL, &energy) &&
           check(survey, section(survey, "hamiltonian"), "the Hamiltonian", NULL, &energy);
}

/* Any dimension will do for these, so long as each formula agrees with itself. */
static bool check_each(Survey *survey, const char *key, const char *role) {
    const Node *all = section(survey, key);
    for (size_t i = 0; i < count_of(all); i++) {
        bool named = all->kind == NODE_MAP;
        const Node *node = named ? node_value(all, i) : all->items[i];
        if (!check(survey, node, role, named ? node_key(all, i)->text : node->text, NULL))
            return false;
    }
    return true;
}

static bool check_forces(Survey *survey) {
    const Node *forces = section(survey, "forces");
    for (size_t i = 0; i < count_of(forces); i++) {
        const char *name = node_key(forces, i)->text;
        Measure needed = {0};
        if (!measure_name(survey, &needed, name) || !conjugate(&needed, survey, needed) ||
            !check(survey, node_value(forces, i), "the force on", name, &needed))
            return false;
    }
    return true;
}

/* What moves may be no length, as in a phase plane. */
static bool check_drawing(Survey *survey) {
    const Statement *statement = &survey->reader->statement;
    Measure length = measure_known(&DIMENSION_LENGTH);
    for (size_t i = 0; i < statement->drawn_lengths.count; i++)
        if (!check(survey, statement->drawn_lengths.items[i], "a length under 'draw'", NULL,
                   &length))
            return false;
    for (size_t i = 0; i < statement->drawn_formulas.count; i++)
        if (!check(survey, statement->drawn_formulas.items[i], "a formula under 'draw'", NULL,
                   NULL))
            return false;
    return true;
}

/* In the order of the file, which keeps a long chain of names from being followed all at once. */
static bool check_names(Survey *survey) {
    for (size_t i = 0; i < survey->reader->symbols.count; i++)
        if (!measure_symbol(&(Measure){0}, survey, i))
            return false;
    return true;
}

static bool conduct(Survey *survey) {
    survey->gauge.context = survey;
    Measure time = measure_known(&DIMENSION_TIME);
    survey->energy_sound = check_start(survey, false) && check_names(survey) &&
                           check_masses(survey) && check_energy(survey);
    return survey->energy_sound && check_each(survey, "constraints", "the constraint") &&
           check_each(survey, "barriers", "the barrier") &&
           check_each(survey, "watch", "the watch") && check_forces(survey) &&
           check_start(survey, true) && check_drawing(survey) &&
           check(survey, section(survey, "restitution"), "the restitution", NULL, &(Measure){0}) &&
           check(survey, section(survey, "until"), "'until'", NULL, &time);
}

/* Whatever nothing determines counts as a pure number. */
static Dimension settled(const Survey *survey, Measure measure) {
    measure_update(&measure, &survey->gauge);
    return measure.known;
}

static Measure measure_column(Survey *survey, carom_quantity quantity, size_t index) {
    Measure measure = {0};
    if (quantity == CAROM_TIME)
        return measure_known(&DIMENSION_TIME);
    if (quantity == CAROM_ENERGY)
        return energy_of(survey);
    if (quantity == CAROM_CARTESIAN)
        measure_name(survey, &measure, node_key(section(survey, "cartesian"), index)->text);
    else if (quantity == CAROM_RESIDUALS || quantity == CAROM_MULTIPLIERS)
        check_node(&measure, survey, section(survey, "constraints")->items[index], "", NULL);
    else
        measure_state(&measure, survey, quantity, index);
    if (quantity == CAROM_MULTIPLIERS)
        conjugate(&measure, survey, measure);
    return measure;
}

static void record(Survey *survey) {
    carom_system *system = survey->reader->system;
    for (carom_quantity quantity = CAROM_TIME; quantity <= CAROM_MULTIPLIERS; quantity++) {
        for (size_t i = 0; i < system->columns[quantity].count; i++) {
            Column *column = &system->columns[quantity].items[i];
            Text unit = {0};
            column->dimension = settled(survey, measure_column(survey, quantity, i));
            dimension_write(&unit, &column->dimension);
            column->unit = text_take(&unit);
        }
    }
    for (size_t i = 0; i < system->constants.definitions.count; i++) {
        Definition *constant = &system->constants.definitions.items[i];
        Measure measure = {0};
        measure_name(survey, &measure, constant->name);
        constant->measure = (Measure){.known = settled(survey, measure), .any = measure.any};
    }
}

static Survey survey_new(Reader *reader, carom_error *error) {
    size_t count = reader->system->size + 1;
    Survey survey = {
        .reader = reader,
        .gauge = {NULL, measure_name, evaluate_exponent, memory_new(count, sizeof(Measure)), error},
        .names = memory_new(reader->symbols.count, sizeof(Measure)),
        .measured = memory_new(reader->symbols.count, sizeof(bool))};
    for (size_t i = 0; i < count; i++)
        survey.gauge.unknowns[i] = measure_unknown(i);
    return survey;
}

static void survey_clear(Survey *survey) {
    free(survey->gauge.unknowns);
    free(survey->names);
    free(survey->measured);
}

/* A Lagrangian or a Hamiltonian is an energy, unless the mass has been divided out of it. Where
 * neither reading is sound, the complaint comes from one in which that function is. */
bool infer_dimensions(Reader *reader) {
    SCOPED(survey_clear) Survey usual = survey_new(reader, reader->error);
    usual.gauge.unknowns[size_of(&usual)] = measure_known(&DIMENSION_ENERGY);
    if (conduct(&usual)) {
        record(&usual);
        return true;
    }
    if (section(&usual, "masses"))
        return false;
    carom_error error;
    SCOPED(survey_clear) Survey massless = survey_new(reader, &error);
    bool sound = conduct(&massless);
    if (settled(&massless, energy_of(&massless)).of[BASE_MASS].above != 0)
        return false;
    if (sound)
        record(&massless);
    else if (massless.energy_sound && !usual.energy_sound)
        error_set(reader->error, "%s", error.message);
    return sound;
}
