#include "study/verify/departure.h"

enum { MAX_LEGS = 24, MAX_SUSPECTS = 24 };

/* A stretch of free flight. */
typedef struct Leg {
    Tube tube;
    double from, to;
    const Meeting *start, *end; /* or NULL */
} Leg;

typedef struct Path {
    Leg legs[MAX_LEGS];
    size_t count;
} Path;

bool is_stray(const Interval *interval, uint32_t ball) {
    return envelope_has(&interval->forward, ball) && interval->to->balls[ball].present &&
           !interval_arrives_in(interval, ball, &interval->forward.runners[ball].tube);
}

bool has_right_velocity(const Interval *interval, uint32_t ball) {
    Tube seen = interval_arrival(interval, ball);
    Tube due = tube_at(runner_last_flight(&interval->forward.runners[ball]), seen.from);
    return !interval->positions_only && vec_distance(seen.v, due.v) <= seen.ev + due.ev;
}

static double travel(const Interval *interval, uint32_t ball) {
    const Sample *first = &interval->from->balls[ball];
    const Sample *last = &interval->to->balls[ball];
    return interval->stage->radius[ball] + vec_distance(first->x, last->x) +
           (vec_length(first->v) + vec_length(last->v)) * interval->course.span;
}

static bool is_near_a_suspect(const Interval *interval, uint32_t ball) {
    const Indices *balls = &interval->suspects.balls;
    for (size_t i = 0; i < balls->count; i++)
        if (vec_distance(interval->to->balls[ball].x, interval->to->balls[balls->items[i]].x) <=
            travel(interval, ball) + travel(interval, balls->items[i]))
            return true;
    return false;
}

/* Adds a ball, and those that it was to meet. */
static void add_suspect(Interval *interval, uint32_t ball) {
    const Envelope *envelope = &interval->forward;
    Group *suspects = &interval->suspects;
    if (ball >= interval->stage->ball_count || suspects->balls.count >= MAX_SUSPECTS ||
        !interval->to->balls[ball].present || envelope_may_leave(envelope, ball) ||
        group_has(suspects, ball))
        return;
    LIST_PUSH(suspects->balls, ball);
    for (uint32_t i = envelope->runners[ball].meetings; i != NO_INDEX;) {
        const Meeting *meeting = &envelope->meetings.items[i];
        int side = meeting->contact.ball != ball;
        add_suspect(interval, contact_side(meeting->contact, !side));
        i = meeting->next[side];
    }
}

void departure_prepare(Interval *interval) {
    const Group *group = &interval->group;
    Group *suspects = &interval->suspects;
    suspects->balls.count = suspects->meetings.count = 0;
    for (size_t i = 0; i < group->balls.count; i++)
        if (is_stray(interval, group->balls.items[i]))
            add_suspect(interval, group->balls.items[i]);
    /* Naming is a courtesy, and an engine that gets everything wrong must not make it slow. */
    uint32_t count = interval->stage->ball_count;
    bool thorough =
        interval->inquiry->faults.count < CAROM_MAX_LISTED_FAULTS || count <= MAX_SUSPECTS;
    for (int far = 0; thorough && far < 2; far++)
        for (uint32_t ball = 0; ball < count && suspects->balls.count < MAX_SUSPECTS; ball++)
            if (!interval->marks[ball].blamed && is_stray(interval, ball) &&
                (far || is_near_a_suspect(interval, ball)))
                add_suspect(interval, ball);
    Envelope *backward = &interval->backward;
    backward->balls.count = 0;
    for (size_t i = 0; i < suspects->balls.count; i++) {
        uint32_t ball = suspects->balls.items[i];
        Tube arrival = interval_arrival(interval, ball);
        Spin spin = interval_last_spin(interval, ball);
        interval->reversed[ball] = (Sample){arrival.x,
                                            vec_scale(-1, arrival.v),
                                            arrival.ex,
                                            arrival.ev,
                                            {vec_scale(-1, spin.rim), spin.error},
                                            .since = interval->course.clock,
                                            .paddle = interval->to->balls[ball].paddle};
        LIST_PUSH(backward->balls, ball);
    }
    Course course = interval->course;
    course.backward = true;
    course.origin = (Stamp){.time = interval->to->stamp.time, .blur = interval->to->stamp.blur};
    course.fates = NULL;
    course.last = interval->from->balls;
    if (interval->positions_only)
        backward->balls.count = 0;
    envelope_begin(backward, interval->reversed, &course);
    envelope_follow(backward);
}

/* The first legs of a ball's path, as far as it is known. */
static void trace_path(Path *path, const Envelope *envelope, uint32_t ball) {
    const Runner *runner = &envelope->runners[ball];
    Leg legs[MAX_LEGS]; /* the latest first, round and round */
    size_t count = 1;
    legs[0] = (Leg){*runner_last_flight(runner), 0, envelope->course.span, NULL, NULL};
    for (uint32_t i = runner->meetings; i != NO_INDEX;) {
        const Meeting *meeting = &envelope->meetings.items[i];
        int side = meeting->contact.ball != ball;
        Leg *later = &legs[(count - 1) % MAX_LEGS];
        if (meeting->kind == MEETING_BOUNCE) {
            later->from = meeting->at;
            later->start = meeting;
            legs[count++ % MAX_LEGS] = (Leg){meeting->before[side], 0, meeting->at, NULL, meeting};
        } else if (meeting->kind != MEETING_SLIDE && meeting->kind != MEETING_SEEN &&
                   (!later->end || meeting->at < later->to)) {
            later->to = meeting->at;
            later->end = meeting;
        }
        i = meeting->next[side];
    }
    for (path->count = 0; path->count < MAX_LEGS && path->count < count; path->count++)
        path->legs[path->count] = legs[(count - 1 - path->count) % MAX_LEGS];
}

static Leg turned_round(const Leg *leg, double span) {
    Leg turned = {leg->tube, span - leg->to, span - leg->from, leg->end, leg->start};
    turned.tube.from = span - leg->tube.from;
    turned.tube.v = vec_scale(-1, leg->tube.v);
    return turned;
}

static Departure join(const Interval *interval, const Leg *before, const Leg *after) {
    const Allowance *allow = &interval->stage->allow;
    Departure departure = {.due = before->end, .time = before->to};
    Tube first = tube_at(&before->tube, before->to);
    Tube second = tube_at(&after->tube, before->to);
    Vec kick = vec_sub(second.v, first.v);
    Vec shift = vec_sub(second.x, first.x);
    double ev = first.ev + second.ev;
    double ex = first.ex + second.ex + vec_length(kick) * allow->step;
    if (vec_length(kick) <= ev) {
        departure.junction = vec_length(shift) <= ex ? JUNCTION_SAME : JUNCTION_OFFSET;
    } else {
        double delay = -vec_dot(shift, kick) / vec_dot(kick, kick);
        ex += ev * fabs(delay);
        departure.time += delay;
        departure.blur = ex / vec_length(kick);
        /* A kink where the forward leg begins is the end of the leg before it. */
        double first_time = before->from > 0 ? before->from + departure.blur : -departure.blur;
        if (vec_length(vec_addmul(shift, delay, kick)) <= ex && departure.time >= first_time &&
            departure.time <= after->to + departure.blur)
            departure.junction = JUNCTION_KINK;
    }
    departure.before = tube_at(&first, departure.time);
    departure.after = tube_at(&second, departure.time);
    return departure;
}

static bool is_same_contact(const Meeting *a, const Meeting *b) {
    return a && b && contact_compare(a->contact, b->contact) == 0;
}

/* Lower is a better account. In one dimension any two legs cross, so those count most that do so
 * while both last, or inside the contact that ends the one and starts the other. */
static double strain(const Departure *departure, const Leg *before, const Leg *after, double span) {
    double outside = fmax(0, departure->time - before->to) + fmax(0, after->from - departure->time);
    if (departure->junction == JUNCTION_SAME)
        return !before->end || is_same_contact(before->end, after->end) ? INFINITY
                                                                        : -span - departure->time;
    if (departure->junction == JUNCTION_OFFSET)
        return after->to < before->from || before->to < after->from ? INFINITY : 4 * span;
    if (departure->junction == JUNCTION_NONE)
        return INFINITY;
    bool inside = before->to - departure->blur <= departure->time &&
                  departure->time <= after->from + departure->blur;
    return inside && is_same_contact(before->end, after->start) ? -span / 2 : outside;
}

/* With positions alone, all that shows is whether the ball flew on along one of its legs. */
static Departure departure_by_position(const Interval *interval, const Path *path, uint32_t ball) {
    for (size_t k = 0; k < path->count; k++) {
        const Leg *leg = &path->legs[k];
        if (leg->end && interval_arrives_in(interval, ball, &leg->tube))
            return (Departure){JUNCTION_SAME, ball, leg->end, leg->to, 0, leg->tube, leg->tube};
    }
    return (Departure){.ball = ball};
}

Departure departure_of(const Interval *interval, uint32_t ball) {
    double span = interval->course.span;
    Path forward;
    Path backward;
    trace_path(&forward, &interval->forward, ball);
    if (interval->positions_only)
        return departure_by_position(interval, &forward, ball);
    trace_path(&backward, &interval->backward, ball);
    Departure best = {0};
    double least = INFINITY;
    for (size_t l = 0; l < backward.count; l++) {
        Leg after = turned_round(&backward.legs[l], span);
        for (size_t k = 0; k < forward.count; k++) {
            Departure departure = join(interval, &forward.legs[k], &after);
            if (departure.junction == JUNCTION_KINK && k + 1 < forward.count &&
                join(interval, &forward.legs[k + 1], &after).junction == JUNCTION_SAME)
                continue; /* that is a bounce which went right */
            double cost = strain(&departure, &forward.legs[k], &after, span);
            if (cost < least) {
                least = cost;
                best = departure;
            }
        }
    }
    best.ball = ball;
    return best;
}
