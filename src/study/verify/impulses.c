/* Admissibility: whether impulses that push, at the contacts that can touch, explain a group.
 *
 * An impulse J at the time s changes a ball's last velocity by J/m, and its last position by
 * (T - s) J/m. Both are linear in J and in s J, so the impulses of one meeting are non-negative
 * combinations of a few: along each edge of its cone, at each end of its window. Each ball's
 * residual is measured in what is allowed to it, so the true impulses leave at most 1 in each of
 * its two vectors. If no weights do as well in the sum of squares, there are no true impulses. */
#include "study/verify/interval.h"

/* Larger problems are left out, as their cost grows with the cube. */
enum { MAX_ROWS = 256, MAX_COLUMNS = 1536, MAX_EDGES = 6 };

/* A cone with a wider sine is taken as all directions. */
static const double WIDEST_CONE = 0.9;

/* The multiple of an instant's radius that its knot's contacts may be apart, for each ball. */
enum { INSTANT_MARGIN = 4 };

/* An open contact is dropped only if that costs less than this share of its speed. */
static const double NEGLIGIBLE = 0.01;

/* The fit is in doubles, and the two ends of a short window give columns that are all but equal. It
 * is not trusted to resolve less than this share of a ball's speed. */
static const double RESOLUTION = 1e-11;

typedef struct Problem {
    Interval *interval;
    size_t dimension;
    size_t parts;      /* 1 for the velocities alone, 2 with the positions */
    double *allowed;   /* for each ball: in its velocity, and in its position */
    Meeting *meetings; /* with their cones narrowed where they can be */
    size_t column;
    bool sharp;
} Problem;

static void widen_allowance(Problem *problem, Contact contact, double velocity, double position) {
    for (int side = 0; side < stage_sides(problem->interval->stage, contact); side++) {
        double *allowed =
            &problem->allowed[2 * (size_t)problem->interval->places[contact_side(contact, side)]];
        allowed[0] += velocity;
        allowed[1] += position + velocity * problem->interval->course.span;
    }
}

/* In an impact at one instant, the normals are those of that instant, and contacts that are open
 * then take no part. What the sample's errors leave room for is allowed instead: an impulse that
 * comes a time s later is below mass * radius / s, and its normal has turned by s * speed / reach.
 */
static void narrow(Problem *problem, Meeting *meeting, double radius) {
    const Interval *interval = problem->interval;
    Contact contact = meeting->contact;
    const Knot *knot = envelope_knot(&interval->forward, contact.ball);
    Approach approach = meeting_approach(&interval->forward, meeting, knot->strike.at);
    Gap gap = approach_gap(&approach, knot->strike.at);
    double leeway = INSTANT_MARGIN * knot->size * radius;
    double stray = radius * knot->mass / stage_reduced_mass(interval->stage, contact);
    double delay = meeting->early - knot->strike.late;
    if (gap.gap > leeway && stray < NEGLIGIBLE * meeting->speed * delay) {
        meeting->kind = MEETING_UNDONE;
        widen_allowance(problem, contact, stray / delay, 0);
    } else if (gap.gap <= leeway && meeting->cone > 0 &&
               leeway < meeting->cone * fabs(approach.reach)) {
        meeting->normal = gap.normal;
        meeting->cone = leeway / fabs(approach.reach);
        widen_allowance(problem, contact, meeting->speed * stray / fabs(approach.reach), 0);
    }
}

static void prepare_meetings(Problem *problem, double slack) {
    const Interval *interval = problem->interval;
    const Envelope *envelope = &interval->forward;
    const Allowance *allow = &interval->stage->allow;
    uint32_t known = NO_INDEX;
    double radius = INFINITY;
    for (size_t i = 0; i < interval->group.meetings.count; i++) {
        Meeting *meeting = &problem->meetings[i];
        *meeting = *group_meeting(interval, i);
        widen_allowance(problem, meeting->contact, slack,
                        2 * allow->position + meeting_push(interval, meeting));
        if (meeting->kind != MEETING_LOOSE)
            continue;
        if (known != envelope->runners[meeting->contact.ball].knot) {
            known = envelope->runners[meeting->contact.ball].knot;
            const Knot *knot = &envelope->knots.items[known];
            radius =
                allow->step > 0 ? INFINITY : knot_instant_radius(interval, knot, knot->strike.at);
        }
        problem->sharp &=
            radius < INFINITY || meeting->late - meeting->early < FEW_STEPS * allow->step;
        if (radius < INFINITY)
            narrow(problem, meeting, radius);
    }
}

/* Friction turns an impulse from the normal by an angle whose tangent is at most its coefficient.
 */
static void roughen(Problem *problem) {
    const Stage *stage = problem->interval->stage;
    for (size_t i = 0; stage->world->is_rough && i < problem->interval->group.meetings.count; i++) {
        Meeting *meeting = &problem->meetings[i];
        meeting->cone += sin(atan(stage_friction(stage, meeting->contact)));
    }
}

static void prepare(Problem *problem) {
    Interval *interval = problem->interval;
    const Stage *stage = interval->stage;
    const Group *group = &interval->group;
    double span = interval->course.span;
    double push = 0;
    for (size_t i = 0; i < group->balls.count; i++)
        push = fmax(push, interval->from->balls[group->balls.items[i]].push);
    for (size_t i = 0; i < group->balls.count; i++) {
        uint32_t ball = group->balls.items[i];
        const Sample *first = &interval->from->balls[ball];
        Tube last = interval_arrival(interval, ball);
        interval->places[ball] = (uint32_t)i;
        double unresolved =
            RESOLUTION * (vec_length(first->v) + vec_length(last.v) + stage->g * span);
        problem->allowed[2 * i] = first->ev + last.ev + unresolved + DBL_MIN;
        problem->allowed[2 * i + 1] = first->ex + (first->ev + unresolved) * span + last.ex + push +
                                      DBL_MIN + stage->g * stage->allow.step * span / 2;
    }
    prepare_meetings(problem, group_velocity_slack(interval));
    roughen(problem);
}

static size_t cone_edges(Vec edges[MAX_EDGES], const Meeting *meeting, size_t dimension) {
    Vec axes[MAX_DIMENSION] = {meeting->normal};
    vec_tangents(axes + 1, meeting->normal);
    edges[0] = meeting->normal;
    if (meeting->cone == 0 || meeting->kind == MEETING_UNDONE)
        return meeting->kind != MEETING_UNDONE;
    bool all = meeting->cone >= WIDEST_CONE;
    double slope = all ? 0 : meeting->cone / sqrt(1 - meeting->cone * meeting->cone);
    size_t count = all ? 2 * dimension : (size_t)1 << (dimension - 1);
    for (size_t i = 0; i < count; i++) {
        edges[i] = all ? vec_scale(i & 1 ? 1 : -1, axes[i / 2]) : meeting->normal;
        for (size_t k = 1; k < dimension; k++)
            edges[i] = vec_addmul(edges[i], i & k ? slope : -slope, axes[k]);
    }
    return count;
}

static void put(const Problem *problem, double *column, size_t place, size_t part, Vec x) {
    for (size_t k = 0; part < problem->parts && k < problem->dimension; k++)
        column[(place * problem->parts + part) * problem->dimension + k] =
            x.at[k] / problem->allowed[2 * place + part];
}

static void put_impulse(Problem *problem, Contact contact, Vec direction, double remaining) {
    const Interval *interval = problem->interval;
    double *column = cone_fit_column(&interval->fit, problem->column++);
    for (int side = 0; side < stage_sides(interval->stage, contact); side++) {
        uint32_t ball = contact_side(contact, side);
        Vec kick = vec_scale((side ? 1 : -1) / interval->stage->mass[ball], direction);
        put(problem, column, interval->places[ball], 0, kick);
        put(problem, column, interval->places[ball], 1, vec_scale(remaining, kick));
    }
}

static Fit solve(Problem *problem, size_t parts) {
    Interval *interval = problem->interval;
    const Group *group = &interval->group;
    double span = interval->course.span;
    double blur = interval->course.blur;
    Vec edges[MAX_EDGES];
    size_t rows = group->balls.count * parts * problem->dimension;
    size_t columns = 0;
    for (size_t i = 0; i < group->meetings.count; i++)
        columns += parts * cone_edges(edges, &problem->meetings[i], problem->dimension);
    if (rows > MAX_ROWS || columns > MAX_COLUMNS)
        return FIT_UNKNOWN;
    cone_fit_begin(&interval->fit, rows, columns);
    problem->parts = parts;
    problem->column = 0;
    for (size_t i = 0; i < group->meetings.count; i++) {
        const Meeting *meeting = &problem->meetings[i];
        double remaining[] = {span - blur - meeting->late, span + blur - meeting->early};
        for (size_t edge = cone_edges(edges, meeting, problem->dimension); edge-- > 0;)
            for (size_t end = 0; end < parts; end++)
                put_impulse(problem, meeting->contact, edges[edge], remaining[end]);
    }
    double *target = cone_fit_column(&interval->fit, columns);
    for (size_t i = 0; i < group->balls.count; i++) {
        uint32_t ball = group->balls.items[i];
        Tube free = tube_of_sample(interval->stage, &interval->from->balls[ball], 0);
        free = tube_at(&free, span);
        put(problem, target, i, 0, vec_sub(interval->to->balls[ball].v, free.v));
        put(problem, target, i, 1, vec_sub(interval->to->balls[ball].x, free.x));
    }
    return cone_fit_solve(&interval->fit, (double)(group->balls.count * parts));
}

/* Then no impulses are needed, however large the group is. */
static bool flies_freely(const Interval *interval) {
    for (size_t i = 0; i < interval->group.balls.count; i++) {
        uint32_t ball = interval->group.balls.items[i];
        Tube free = tube_of_sample(interval->stage, &interval->from->balls[ball], 0);
        if (!interval_arrives_in(interval, ball, &free))
            return false;
    }
    return true;
}

static bool has_loose_meeting(const Interval *interval) {
    for (size_t i = 0; i < interval->group.meetings.count; i++)
        if (group_meeting(interval, i)->kind == MEETING_LOOSE)
            return true;
    return false;
}

/* Scaling the velocities after a bounce is no impulse at its contact, so it rules this check out.
 */
Flaw check_impulses(Interval *interval, bool *sharp) {
    const Group *group = &interval->group;
    Flaw flaw = {FLAW_NONE, group_sole_bounce(interval), 0};
    if (flies_freely(interval))
        return flaw;
    if (interval->stage->speed_kept < 1 || group->meetings.count > MAX_COLUMNS) {
        *sharp = !has_loose_meeting(interval);
        return flaw;
    }
    Problem problem = {.interval = interval,
                       .dimension = (size_t)interval->stage->dimension,
                       .allowed = memory_new(2 * group->balls.count, sizeof(double)),
                       .meetings = memory_new(group->meetings.count, sizeof(Meeting)),
                       .sharp = true};
    prepare(&problem);
    Fit fit = solve(&problem, 2);
    if (fit == FIT_IMPOSSIBLE)
        flaw.kind = solve(&problem, 1) == FIT_IMPOSSIBLE ? FLAW_IMPULSES : FLAW_PLACES;
    *sharp = problem.sharp && (fit != FIT_UNKNOWN || !has_loose_meeting(interval));
    free(problem.allowed);
    free(problem.meetings);
    return flaw;
}
