#include "study/exploration.h"

#include "base/c_locale.h"
#include "number/decimal.h"

#include <stdarg.h>

/* A jam is a fact about the world. The others leave the answer incomplete, so they come first. */
static int gravity_of(carom_status status) {
    if (status == CAROM_DONE || status == CAROM_JAMMED)
        return status == CAROM_JAMMED;
    return 2 + (status == CAROM_LIMIT) + 2 * (status == CAROM_INTERRUPTED);
}

void exploration_fall_short(carom_exploration *exploration, carom_status status, const char *format,
                            ...) {
    if (gravity_of(status) <= gravity_of(exploration->summary.status))
        return;
    char reason[4096];
    va_list arguments;
    va_start(arguments, format);
    c_vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    exploration->summary.status = status;
    text_clear(&exploration->reason);
    text_add(&exploration->reason, reason);
}

Contacts exploration_script(const carom_exploration *exploration, size_t junction, size_t way,
                            bool whole) {
    const Junction *from = &exploration->junctions.items[junction];
    Contacts script = {0};
    Indices path = {0};
    ways_path(&path, &from->ways, way);
    for (size_t i = 0; whole && i < from->script.count; i++)
        LIST_PUSH(script, from->script.items[i]);
    for (size_t i = 0; i < path.count; i++)
        LIST_PUSH(script, from->contacts.items[path.items[i]]);
    free(path.items);
    return script;
}

void exploration_portray(Portrait *out, void *exploration, size_t leaf, Namer *namer,
                         Effort effort) {
    const carom_exploration *found = exploration;
    const Leaf *end = &found->leaves.items[leaf];
    Contacts script = exploration_script(found, end->junction, end->way, true);
    Course course = found->course;
    course.script = &script;
    course.at_choice = CHOICE_DRAW;
    portrait_of_course(out, &course, namer, effort);
    free(script.items);
}

void number_of_fraction(carom_number *out, const fmpq_t fraction, int digits) {
    decimal_from_exact(out, &(Exact){*fraction, NULL}, digits, SIZE_MAX);
}

const carom_explore_summary *carom_exploration_summary(const carom_exploration *exploration) {
    return &exploration->summary;
}

bool carom_exploration_is_constant(const carom_exploration *exploration, size_t ball) {
    return ball < exploration->course.world->ball_count && exploration->summary.count > 0 &&
           (exploration->summary.count == 1 || !exploration->varies[ball]);
}

void carom_exploration_free(carom_exploration *exploration) {
    if (!exploration)
        return;
    for (size_t i = 0; i < exploration->junctions.count; i++) {
        Junction *junction = &exploration->junctions.items[i];
        ways_clear(&junction->ways, &exploration->budget);
        free(junction->script.items);
        free(junction->contacts.items);
        free(junction->time);
    }
    for (size_t i = 0; i < exploration->leaves.count; i++)
        fmpq_clear(&exploration->leaves.items[i].probability);
    if (exploration->isometries)
        isometries_clear(exploration->isometries);
    carom_number_clear(&exploration->summary.jammed);
    carom_number_clear(&exploration->summary.unexplored);
    text_clear(&exploration->reason);
    free(exploration->isometries);
    free(exploration->ranking);
    free(exploration->marks);
    free(exploration->varies);
    free(exploration->leaves.items);
    free(exploration->junctions.items);
    free(exploration->until);
    free(exploration);
}
