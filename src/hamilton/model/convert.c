/* Rates to momenta and back, and Cartesian positions, at any point and in doubles. */
#include "hamilton/taylor/real_double.h"

#include "hamilton/model/system.h"
#include "hamilton/taylor/series.h"

enum { MAX_NEWTON_STEPS = 200, MAX_HALVINGS = 60 };

static void point_init(Series *point, const carom_system *system, double time,
                       const double *coordinates) {
    series_init(point, &system->conversion, 0, DBL_MANT_DIG);
    reals_set(point->values, coordinates, system->size);
    point->values[system_time_index(system)] = time;
}

/* Inner switches come first, so each is decided with the right branches inside it. */
static void evaluate(Series *point, const carom_system *system) {
    series_evaluate(point);
    for (size_t i = 0; i < system->events.count; i++) {
        const Event *event = &system->events.items[i];
        if (!event_has_branch(event))
            break;
        double value = *series_value(point, event->value);
        double branch = event->kind == EVENT_GATE ? value > 0 : value >= 0;
        if (*series_value(point, event->branch) != branch) {
            *series_value(point, event->branch) = branch;
            series_evaluate(point);
        }
    }
}

static bool read_all(double *out, Series *point, const carom_system *system,
                     carom_quantity quantity, carom_error *error) {
    evaluate(point, system);
    for (size_t i = 0; i < system->columns[quantity].count; i++) {
        const Column *column = &system->columns[quantity].items[i];
        out[i] = *series_value(point, column->value);
        if (!isfinite(out[i]))
            return error_set(error, "%s has no value at this point", column->name);
    }
    return true;
}

/* The largest of wanted - quantity, which are left in `misses`. Infinite outside the domain. */
static double miss(double *misses, Series *point, const carom_system *system,
                   carom_quantity quantity, const double *wanted) {
    if (!read_all(misses, point, system, quantity, NULL))
        return INFINITY;
    double largest = 0;
    for (size_t i = 0; i < system->size; i++) {
        misses[i] = wanted[i] - misses[i];
        largest = fmax(largest, fabs(misses[i]));
    }
    return reals_are_finite(misses, system->size) ? largest : INFINITY;
}

/* Solves for the state's partners by Newton's method, halving any step that does not help. One
 * step is enough where the energy is quadratic. */
static bool invert(Series *point, const carom_system *system, carom_quantity quantity,
                   const double *wanted) {
    size_t n = system->size;
    double *partners = point->values + n;
    double *misses = reals_new(3 * n, 0);
    double *step = misses + n;
    double *before = step + n;
    SCOPED(solver_clear) Solver solver;
    solver_init(&solver, &system->inertia, n, 0);
    double first = miss(misses, point, system, quantity, wanted);
    double least = first;
    bool regular = isfinite(first);
    bool improved = true;
    for (int i = 0; regular && improved && i < MAX_NEWTON_STEPS; i++) {
        regular = solver_factor(&solver, point);
        if (!regular)
            break;
        solver_solve(&solver, step, misses, 0);
        reals_set(before, partners, n);
        improved = false;
        for (int halvings = 0; !improved && halvings < MAX_HALVINGS; halvings++) {
            for (size_t j = 0; j < n; j++)
                partners[j] = before[j] + ldexp(step[j], -halvings);
            double now = miss(misses, point, system, quantity, wanted);
            improved = now < least;
            least = fmin(least, now);
        }
    }
    reals_free(misses, 3 * n);
    return regular && least <= sqrt(DBL_EPSILON) * first;
}

static bool convert(const carom_system *system, double *out, carom_quantity wanted, double time,
                    const double *coordinates, const double *given, carom_error *error) {
    SCOPED(series_clear) Series point;
    point_init(&point, system, time, coordinates);
    if (wanted != carom_system_state_partner(system)) {
        reals_set(point.values + system->size, given, system->size);
    } else if (!invert(&point, system, wanted == CAROM_RATES ? CAROM_MOMENTA : CAROM_RATES,
                       given)) {
        return error_set(error,
                         "no %s were found for these values; the mass matrix may be singular",
                         wanted == CAROM_RATES ? "rates" : "momenta");
    }
    return read_all(out, &point, system, wanted, error);
}

bool carom_system_momenta(const carom_system *system, double *momenta, double time,
                          const double *coordinates, const double *rates, carom_error *error) {
    return convert(system, momenta, CAROM_MOMENTA, time, coordinates, rates, error);
}

bool carom_system_rates(const carom_system *system, double *rates, double time,
                        const double *coordinates, const double *momenta, carom_error *error) {
    return convert(system, rates, CAROM_RATES, time, coordinates, momenta, error);
}

bool carom_system_cartesian(const carom_system *system, double *positions, double time,
                            const double *coordinates, carom_error *error) {
    SCOPED(series_clear) Series point;
    point_init(&point, system, time, coordinates);
    return read_all(positions, &point, system, CAROM_CARTESIAN, error);
}
