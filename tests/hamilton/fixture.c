#include "fixture.h"

#include <string.h>

carom_system *load_system(const char *world, carom_error *error) {
    char *path = strchr(world, ':') ? NULL : source_path(world);
    carom_document *document = path ? carom_document_read(path, error)
                                    : carom_document_parse(world, strlen(world), "world", error);
    free(path);
    carom_system *system = document ? carom_system_new(document, error) : NULL;
    carom_document_free(document);
    return system;
}

carom_motion_options options_for(int precision) {
    carom_motion_options options = carom_motion_default_options();
    if (precision > 0)
        options.bits = precision;
    else
        options.digits = -precision;
    return options;
}

Trial trial_start(const char *world, carom_motion_options options) {
    carom_error error = {0};
    Trial trial = {load_system(world, &error), NULL};
    cr_assert_not_null(trial.system, "%s", error.message);
    trial.motion = carom_motion_new(trial.system, &options, &error);
    cr_assert_not_null(trial.motion, "%s", error.message);
    return trial;
}

Trial trial_run(const char *world, int precision, const char *until) {
    carom_error error = {0};
    Trial trial = trial_start(world, options_for(precision));
    cr_assert(carom_motion_advance(trial.motion, until ? until : carom_system_until(trial.system),
                                   &error),
              "%s", error.message);
    return trial;
}

void trial_clear(Trial *trial) {
    carom_motion_free(trial->motion);
    carom_system_free(trial->system);
}

double trial_value(const Trial *trial, carom_quantity quantity, size_t index) {
    carom_number number;
    cr_assert(carom_motion_read(trial->motion, quantity, index, &number));
    double value = number.value;
    carom_number_clear(&number);
    return value;
}

char *trial_text(const Trial *trial, carom_quantity quantity, size_t index) {
    carom_number number;
    cr_assert(carom_motion_read(trial->motion, quantity, index, &number));
    char *text = memory_copy_string(number.decimal);
    carom_number_clear(&number);
    return text;
}

bool trial_near(const Trial *trial, carom_quantity quantity, size_t index, const char *formula,
                const char *bound) {
    char *text = trial_text(trial, quantity, index);
    bool near = within(text, formula, bound);
    if (!near)
        cr_log_error("%s is %s, not %s", carom_system_item_name(trial->system, quantity, index),
                     text, formula);
    free(text);
    return near;
}

const char *bound_for(int precision) {
    if (precision == DOUBLES)
        return "1e-12";
    return precision > 0 ? "1e-32" : "1e-18";
}
