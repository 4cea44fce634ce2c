/* Moving a state onto the constraints, by the least change in the metric of the masses. */
#include "hamilton/float/stepper.h"

/* One Newton step, where `point` was last evaluated: the change of the coordinates that cancels the
 * constraints' values, or of the partners that cancels their rates. `change` and `scratch` each
 * have room for the unknowns. */
static void find_correction(Real *change, Real *scratch, const Series *point,
                            const carom_system *system, bool of_rates) {
    size_t n = system->size;
    reals_zero(scratch, n);
    for (size_t j = 0; j < system->constraints.count; j++) {
        const Constraint *constraint = &system->constraints.items[j];
        real_set(&scratch[n + j],
                 series_value(point, of_rates ? constraint->rate : constraint->value));
    }
    solver_solve(&point->solver, change, scratch, point->prec);
    if (of_rates || !system->hamiltonian)
        return;
    /* The solution is a change of momenta; the coordinates move as the rates would. */
    reals_set(scratch, change, n);
    reals_zero(change, n);
    for (size_t i = 0; i < system->inertia.count; i++) {
        Entry entry = system->inertia.items[i];
        real_addmul(&change[entry.row], series_value(point, entry.value), &scratch[entry.column],
                    point->prec);
    }
}

/* Whether every constraint holds to `tolerance` times its gradient. The solve leaves out those
 * whose gradients follow from the others', and their values need not follow. */
static bool constraints_hold(const Series *point, const carom_system *system, Size tolerance) {
    const Entries *matrix = &point->tape->matrix;
    Size *gradients = memory_new(system_unknown_count(system), sizeof *gradients);
    for (size_t i = 0; i < matrix->count; i++)
        gradients[matrix->items[i].column] += size_of(series_value(point, matrix->items[i].value));
    bool hold = true;
    for (size_t j = 0; j < system->constraints.count; j++) {
        Size residual = size_of(series_value(point, system->constraints.items[j].value));
        hold = hold && residual <= tolerance * gradients[system->size + j];
    }
    free(gradients);
    return hold;
}
