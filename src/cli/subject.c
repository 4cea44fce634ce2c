#include "subject.h"

#include "output.h"
#include "progress.h"
#include "shown.h"

bool subject_load(Subject *subject, const carom_document *document, const RunArguments *arguments,
                  carom_error *error) {
    if (carom_document_get_kind(document) == CAROM_DOCUMENT_CONTINUOUS) {
        subject->system = carom_system_new(document, error);
        subject->motion = motion_options_of(arguments);
        subject->it = (carom_subject){
            .system = subject->system, .motion = &subject->motion, .until = arguments->until};
        return subject->system;
    }
    subject->world = carom_world_new(document, error);
    subject->it = (carom_subject){.world = subject->world, .run = &subject->run};
    return subject->world && run_options_of(&subject->run, subject->world, arguments, error);
}

bool subject_open(Subject *subject, RunArguments *arguments) {
    *subject = (Subject){0};
    carom_document *document = run_read_document(arguments);
    carom_error error;
    bool loaded = document && subject_load(subject, document, arguments, &error);
    if (document && !loaded)
        say("%s", error.message);
    carom_document_free(document);
    loaded = loaded && read_units(&subject->units, arguments->units,
                                  subject->world ? carom_world_has_units(subject->world)
                                                 : carom_system_has_units(subject->system));
    subject->it.units = subject->units;
    return loaded;
}

void subject_close(Subject *subject) {
    carom_units_free(subject->units);
    carom_system_free(subject->system);
    carom_world_free(subject->world);
    *subject = (Subject){0};
}

int subject_conclude(bool drawn, const char *output, const carom_ending *ending,
                     const carom_error *error) {
    progress_erase();
    if (!drawn && ending->status != CAROM_INTERRUPTED)
        return refuse("%s", error->message);
    if (!drawn)
        say("interrupted: nothing was written to %s", output);
    else if (*ending->reason)
        say("%s: %s", carom_status_name(ending->status), ending->reason);
    return exit_status_of(ending->status);
}
