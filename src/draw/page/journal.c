#include "draw/page/journal.h"

#include "base/c_locale.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

/* A closed form can be twenty times as long as its digits. Those longer than SHORT_FORM have what
 * the events leave of ROOM characters, which pack into under 3 MB, or at least LEAST_ROOM. The
 * longest are left out until the rest fit. */
enum { SHORT_FORM = 24, ROOM = 5000000, LEAST_ROOM = 200000 };

void journal_clear(Journal *journal) {
    for (size_t i = 0; i < journal->forms.count; i++)
        free(journal->forms.items[i]);
    free(journal->forms.items);
    text_clear(&journal->events);
}

void journal_declare(Text *json, const char *before, Journal *journal, const carom_units *units,
                     const Dimension *dimension) {
    if (!dimension) {
        text_printf(json, "%s\"\",1", before);
        return;
    }
    SCOPED(text_clear) Text unit = {0};
    dimension_write(&unit, dimension);
    char *label = carom_units_label(units, text_string(&unit));
    json_add_string(json, before, label ? label : "");
    json_add_double(json, ",", carom_units_scale(units, text_string(&unit)), DBL_DECIMAL_DIG);
    carom_free(label);
    if (units_change(units, dimension))
        journal->units = units;
}

static void add_shown(Journal *journal, const char *before, const carom_number *number) {
    Text *json = &journal->events;
    if (!number->decimal) {
        text_printf(json, "%snull", before);
    } else if (!number->exact) {
        text_printf(json, "%s\"%s\"", before, number->decimal);
    } else if (strlen(number->exact) <= SHORT_FORM) {
        text_printf(json, "%s[\"%s\",\"%s\"]", before, number->decimal, number->exact);
    } else {
        text_printf(json, "%s[\"%s\",%zu]", before, number->decimal, journal->forms.count);
        LIST_PUSH(journal->forms, memory_copy_string(number->exact));
    }
}

void journal_add(Journal *journal, const char *before, const carom_number *number,
                 const Dimension *dimension) {
    if (!journal->units || !number->decimal) {
        add_shown(journal, before, number);
        return;
    }
    SCOPED(carom_number_clear)
    carom_number shown = {memory_copy_string(number->decimal),
                          number->exact ? memory_copy_string(number->exact) : NULL, number->value};
    units_convert(&shown, dimension ? journal->units : NULL,
                  dimension ? dimension : &DIMENSION_PURE);
    add_shown(journal, before, &shown);
}

void journal_open(Journal *journal, const char *kind, const carom_number *time) {
    text_printf(&journal->events, "%s{\"kind\":\"%s\"", journal->count++ ? "}," : "", kind);
    journal_add(journal, ",\"time\":", time, journal->clock);
}

static int by_size(const void *a, const void *b) {
    size_t first = *(const size_t *)a;
    size_t second = *(const size_t *)b;
    return (first > second) - (first < second);
}

/* The least length that is left out. */
static size_t length_too_long(const Journal *journal) {
    size_t count = journal->forms.count;
    size_t *lengths = memory_new(count, sizeof *lengths);
    for (size_t i = 0; i < count; i++)
        lengths[i] = strlen(journal->forms.items[i]);
    qsort(lengths, count, sizeof *lengths, by_size);
    size_t used = journal->events.length;
    size_t room = used < ROOM - LEAST_ROOM ? ROOM - used : LEAST_ROOM;
    size_t fitting = 0;
    for (size_t total = 0; fitting < count && total + lengths[fitting] <= room; fitting++)
        total += lengths[fitting];
    size_t length = fitting < count ? lengths[fitting] : SIZE_MAX;
    free(lengths);
    return length;
}

void journal_end(carom_ending *ending, const Journal *journal, carom_status status,
                 const char *reason) {
    bool full = status == CAROM_INTERRUPTED && !journal_has_room(journal);
    ending->status = full ? CAROM_LIMIT : status;
    if (full)
        c_snprintf(ending->reason, sizeof ending->reason, "a page holds about %d,000 collisions",
                   JOURNAL_MAX_EVENTS / 1000);
    else
        c_snprintf(ending->reason, sizeof ending->reason, "%s", reason);
}

void journal_write(Text *json, const Journal *journal, const carom_ending *ending, Trust trust) {
    text_add(json, ",\"events\":[");
    text_add(json, text_string(&journal->events));
    text_add(json, "}],\"forms\":[");
    size_t too_long = length_too_long(journal);
    for (size_t i = 0; i < journal->forms.count; i++) {
        const char *form = journal->forms.items[i];
        json_add_string(json, i ? "," : "", strlen(form) < too_long ? form : "");
    }
    json_add_string(json, "],\"ending\":{\"status\":", carom_status_name(ending->status));
    json_add_string(json, ",\"reason\":", ending->reason);
    text_printf(json, ",\"digits\":%d,\"bits\":%d,\"assumed\":%lld}", trust.digits, trust.bits,
                (long long)trust.assumed);
}
