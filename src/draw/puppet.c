#include "hamilton/taylor/real_double.h"

#include "draw/puppet.h"

#include "hamilton/symbolic/calculus.h"
#include "number/approx.h"

#include <string.h>

double puppet_constant(const Puppet *puppet, Expr constant) {
    return approx_from_exact(graph_value(&puppet->graph, constant)).mid;
}

static void add_spots(Exprs *list, const Spot *spots, size_t count) {
    for (size_t i = 0; i < count; i++)
        for (int k = 0; k < MAX_DIMENSION; k++)
            LIST_PUSH(*list, spots[i].at[k]);
}

/* A spot that depends on rates, as in a phase plane, would need accelerations, and is given none.
 */
static void derive_rates(Puppet *puppet, const Exprs *places) {
    const carom_system *system = puppet->system;
    Expr *tangents = memory_new(system->variables.count, sizeof *tangents);
    memcpy(tangents, system->flow.items, system->flow.count * sizeof *tangents);
    puppet->rates = (Exprs){memory_new(places->count, sizeof(Expr)), places->count, places->count};
    graph_derive(&puppet->graph, puppet->rates.items, places->items, places->count, tangents);
    free(tangents);
    for (size_t i = 0; i < places->count; i++) {
        Expr *spot = &puppet->rates.items[i - i % MAX_DIMENSION];
        if (graph_at(&puppet->graph, puppet->rates.items[i]).uses & USES_UNKNOWN)
            memset(spot, 0, MAX_DIMENSION * sizeof *spot);
    }
}

static void note_constant(Puppet *puppet, Expr e) {
    if (graph_value(&puppet->graph, e))
        puppet->values[e] = puppet_constant(puppet, e);
}

void puppet_init(Puppet *puppet, const carom_system *system) {
    const Sketch *sketch = &system->sketch;
    *puppet = (Puppet){.system = system};
    graph_init_copy(&puppet->graph, &system->graph);
    Exprs roots = {0};
    add_spots(&roots, sketch->spots.items, sketch->spots.count);
    derive_rates(puppet, &roots);
    for (size_t i = 0; i < puppet->rates.count; i++)
        LIST_PUSH(roots, puppet->rates.items[i]);
    add_spots(&roots, sketch->corners.items, sketch->corners.count);
    puppet->order = graph_reach(&puppet->graph, roots.items, roots.count, USES_ANY);
    puppet->values = memory_new(puppet->graph.vertices.count, sizeof(double));
    for (size_t i = 0; i < roots.count; i++)
        note_constant(puppet, roots.items[i]);
    free(roots.items);
    for (size_t i = 0; i < puppet->order.count; i++) {
        Vertex vertex = graph_at(&puppet->graph, puppet->order.items[i]);
        if (vertex.op == OP_CONSTANT || vertex.op == OP_VARIABLE)
            continue;
        note_constant(puppet, vertex.left);
        note_constant(puppet, vertex.right);
    }
    puppet->state = memory_new(system->variables.count, sizeof(double));
    for (size_t i = 0; i < system_state_count(system); i++)
        puppet->state[i] = approx_from_exact(&system->start[i]).mid;
    puppet_update(puppet);
}

void puppet_clear(Puppet *puppet) {
    graph_clear(&puppet->graph);
    free(puppet->rates.items);
    free(puppet->order.items);
    free(puppet->values);
    free(puppet->state);
}

static double evaluate(const Puppet *puppet, Vertex vertex) {
    if (vertex.op == OP_VARIABLE)
        return puppet->state[vertex.left];
    double a = puppet->values[vertex.left];
    double b = puppet->values[vertex.right];
    switch (vertex.op) {
    case OP_STEP:
        return a >= 0;
    case OP_GATE:
        return a > 0;
    case OP_ADD:
        return a + b;
    case OP_MUL: /* a closed gate hides a power that has no value */
        return a == 0 || b == 0 ? 0 : a * b;
    default:
        real_call(&a, vertex.op == OP_POW ? FORMULA_POW : vertex.function, &a, &b, DBL_MANT_DIG);
        return a;
    }
}

void puppet_update(Puppet *puppet) {
    for (size_t i = 0; i < puppet->order.count; i++) {
        Expr e = puppet->order.items[i];
        if (!graph_value(&puppet->graph, e))
            puppet->values[e] = evaluate(puppet, graph_at(&puppet->graph, e));
    }
}

void puppet_follow(Puppet *puppet, carom_motion *motion) {
    const carom_system *system = puppet->system;
    carom_motion_values(motion, CAROM_COORDINATES, puppet->state);
    carom_motion_values(motion, carom_system_state_partner(system), puppet->state + system->size);
    carom_motion_values(motion, CAROM_TIME, puppet->state + system_time_index(system));
    puppet_update(puppet);
}

static Vec vector_of(const Puppet *puppet, const Expr *parts) {
    return (Vec){{puppet->values[parts[0]], puppet->values[parts[1]], puppet->values[parts[2]]}};
}

Vec puppet_place(const Puppet *puppet, Spot spot) {
    return vector_of(puppet, spot.at);
}

Pose puppet_pose(const Puppet *puppet, size_t spot) {
    Vec position = puppet_place(puppet, puppet->system->sketch.spots.items[spot]);
    Vec velocity = vector_of(puppet, &puppet->rates.items[MAX_DIMENSION * spot]);
    if (!isfinite(vec_length(position)))
        return (Pose){.gone = true};
    return (Pose){position, isfinite(vec_length(velocity)) ? velocity : VEC_ZERO, .gone = false};
}
