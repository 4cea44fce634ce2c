#include "save/options.h"

#include "base/sized.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

typedef enum Form { FORM_TEXT, FORM_LIST, FORM_FLAG, FORM_LAW, FORM_INT, FORM_I64, FORM_U64 } Form;

/* A member of a struct of options. */
typedef struct Member {
    const char *name;
    Form form;
    size_t offset;
    bool free;    /* a run that goes on may change it */
    int64_t none; /* the number that stands for no value, which is left out */
    size_t count_offset;
    const char *unless; /* an earlier option that leaves this one idle */
} Member;

#define RUN(member) offsetof(carom_run_options, member)
static const Member RUN_MEMBERS[] = {
    {"until", FORM_TEXT, RUN(until), .free = true},
    {"events", FORM_I64, RUN(events), .free = true, .none = -1},
    {"bits", FORM_INT, .offset = RUN(bits)},
    {"digits", FORM_INT, RUN(digits), .free = true, .unless = "bits"},
    {"unwrapped", FORM_FLAG, RUN(unwrapped), .free = true},
    {"law", FORM_LAW, .offset = RUN(law)},
    {"seed", FORM_U64, .offset = RUN(seed)},
    {"order", FORM_TEXT, .offset = RUN(order)},
    {"exact-size", FORM_I64, RUN(exact_size), .none = -1},
    {"all-pairs", FORM_FLAG, .offset = RUN(all_pairs)},
    {"reverse-at", FORM_LIST, RUN(reverse_at), .count_offset = RUN(reverse_count)},
    {"assume-ties", FORM_INT, .offset = RUN(assume_ties)},
    {0}};

#define MOTION(member) offsetof(carom_motion_options, member)
static const Member MOTION_MEMBERS[] = {
    {"digits", FORM_INT, MOTION(digits), .free = true},
    {"bits", FORM_INT, MOTION(bits), .unless = "digits"},
    {"project-start", FORM_FLAG, .offset = MOTION(project_start)},
    {"stop-at", FORM_TEXT, .offset = MOTION(stop_at)},
    {0}};

#define SAMPLE(member) offsetof(carom_sample_options, member)
static const Member SAMPLE_MEMBERS[] = {
    {"runs", FORM_I64, SAMPLE(runs), .free = true},
    {"digits", FORM_INT, SAMPLE(digits), .free = true},
    {"until", FORM_TEXT, .offset = SAMPLE(until)},
    {"events", FORM_I64, SAMPLE(events), .none = -1},
    {"seed", FORM_U64, .offset = SAMPLE(seed)},
    {"shard", FORM_I64, .offset = SAMPLE(shard)},
    {"shards", FORM_I64, .offset = SAMPLE(shards)},
    {"vary", FORM_LIST, SAMPLE(vary), .count_offset = SAMPLE(vary_count)},
    {"jitter", FORM_TEXT, .offset = SAMPLE(jitter)},
    {"resolution", FORM_TEXT, .offset = SAMPLE(resolution)},
    {"no-shortcut", FORM_FLAG, .offset = SAMPLE(no_shortcut)},
    {0}};

static const struct {
    const Member *members;
    const char *name;
} KINDS[] = {[CAROM_SAVE_RUN] = {RUN_MEMBERS, "a run of balls"},
             [CAROM_SAVE_MOTION] = {MOTION_MEMBERS, "a continuous system's motion"},
             [CAROM_SAVE_SAMPLING] = {SAMPLE_MEMBERS, "a sample"}};

#define AT(Type, options, offset) (*(Type *)((char *)(options) + (offset)))

static void describe_number(Settings *settings, const Member *member, const void *options) {
    char text[32];
    if (member->form == FORM_U64) {
        (void)snprintf(text, sizeof text, "%" PRIu64, AT(uint64_t, options, member->offset));
    } else {
        int64_t value = member->form == FORM_INT ? AT(int, options, member->offset)
                                                 : AT(int64_t, options, member->offset);
        if (value <= member->none)
            return;
        (void)snprintf(text, sizeof text, "%" PRId64, value);
    }
    settings_add(settings, member->name, text);
}

static void describe(Settings *settings, const Member *member, const void *options) {
    const char *text = NULL;
    switch (member->form) {
    case FORM_TEXT:
        text = AT(const char *, options, member->offset);
        break;
    case FORM_FLAG:
        text = AT(bool, options, member->offset) ? "" : NULL;
        break;
    case FORM_LAW:
        text = carom_law_name(AT(carom_law, options, member->offset));
        break;
    case FORM_LIST:
        for (size_t i = 0; i < AT(size_t, options, member->count_offset); i++)
            settings_add(settings, member->name, AT(char **, options, member->offset)[i]);
        break;
    default:
        describe_number(settings, member, options);
    }
    if (text)
        settings_add(settings, member->name, text);
}

/* Of the digits and the bits, one is in use and the other is left at its default. */
static bool is_idle(const Member *member, const Settings *settings) {
    size_t count = 0;
    return member->unless && settings_find(settings, member->unless, &count);
}

void options_describe(Settings *settings, carom_save_kind kind, const void *options) {
    for (const Member *member = KINDS[kind].members; member->name; member++)
        if (!is_idle(member, settings))
            describe(settings, member, options);
}

static bool check_kind(const carom_save *save, carom_save_kind kind, carom_error *error) {
    if (!save)
        return error_set(error, "there is no save to go on from");
    return save->kind == kind || error_set(error, "%s: the save is of %s, not of %s", save->path,
                                           KINDS[save->kind].name, KINDS[kind].name);
}

static void spell(Text *text, const Settings *settings, const char *name) {
    size_t count = 0;
    const char *const *values = settings_find(settings, name, &count);
    if (count == 0)
        text_printf(text, "no --%s", name);
    for (size_t i = 0; i < count; i++)
        text_printf(text, "%s--%s%s%s", i ? " " : "", name, *values[i] ? " " : "", values[i]);
}

bool options_fit(const carom_save *save, carom_save_kind kind, const void *options,
                 carom_error *error) {
    if (!check_kind(save, kind, error))
        return false;
    SCOPED(settings_clear) Settings given = {0};
    options_describe(&given, kind, options);
    for (const Member *member = KINDS[kind].members; member->name; member++) {
        SCOPED(text_clear) Text before = {0};
        SCOPED(text_clear) Text now = {0};
        spell(&before, &save->settings, member->name);
        spell(&now, &given, member->name);
        if (!member->free && strcmp(text_string(&before), text_string(&now)) != 0)
            return error_set(error,
                             "%s: the save was made with %.300s, and can't go on with %.300s",
                             save->path, text_string(&before), text_string(&now));
    }
    return true;
}

static bool recall_number(void *options, const Member *member, const char *text) {
    char *end = NULL;
    errno = 0;
    uint64_t value = text ? strtoull(text, &end, 10) : (uint64_t)member->none;
    uint64_t most = member->form == FORM_INT ? INT_MAX : INT64_MAX;
    if (text && (errno || *end || end == text || (member->form != FORM_U64 && value > most)))
        return false;
    if (member->form == FORM_INT)
        AT(int, options, member->offset) = (int)value;
    else
        AT(uint64_t, options, member->offset) = value;
    return true;
}

static bool recall(void *options, const Member *member, const Settings *settings) {
    size_t count = 0;
    const char *const *values = settings_find(settings, member->name, &count);
    const char *text = count ? values[0] : NULL;
    switch (member->form) {
    case FORM_TEXT:
        AT(const char *, options, member->offset) = text;
        return true;
    case FORM_FLAG:
        AT(bool, options, member->offset) = text;
        return true;
    case FORM_LAW:
        return text && carom_law_parse(&AT(carom_law, options, member->offset), text, NULL);
    case FORM_LIST:
        AT(const char *const *, options, member->offset) = values;
        AT(size_t, options, member->count_offset) = count;
        return true;
    default:
        return recall_number(options, member, text);
    }
}

/* `ours` is the library's struct, with its size set. */
static bool recall_all(const carom_save *save, carom_save_kind kind, void *ours, void *theirs,
                       carom_error *error) {
    if (!check_kind(save, kind, error) || !sized_take(ours, theirs, error))
        return false;
    for (const Member *member = KINDS[kind].members; member->name; member++)
        if (!is_idle(member, &save->settings) && !recall(ours, member, &save->settings))
            return save_fail(save, "options", error);
    sized_give(theirs, AT(size_t, theirs, 0), ours, AT(size_t, ours, 0));
    return true;
}

bool carom_save_run_options(const carom_save *save, carom_run_options *options,
                            carom_error *error) {
    return recall_all(save, CAROM_SAVE_RUN, &(carom_run_options){.size = sizeof *options}, options,
                      error);
}

bool carom_save_motion_options(const carom_save *save, carom_motion_options *options,
                               carom_error *error) {
    return recall_all(save, CAROM_SAVE_MOTION, &(carom_motion_options){.size = sizeof *options},
                      options, error);
}

bool carom_save_sample_options(const carom_save *save, carom_sample_options *options,
                               carom_error *error) {
    return recall_all(save, CAROM_SAVE_SAMPLING, &(carom_sample_options){.size = sizeof *options},
                      options, error);
}
