/* `carom export`: a world as JSON of plain numbers, and what rounding did to its contacts. */
#include "commands.h"
#include "files.h"
#include "output.h"

#include <math.h>
#include <string.h>

typedef struct ExportArguments {
    const char *world;
    const char *output;
    Strings settings;
    carom_export_options options;
    bool all;
} ExportArguments;

enum { SHOWN_OF_EACH = 5, CHANGE_KINDS = CAROM_CONTACT_UNDECIDED + 1 };

static void say_change(const carom_world *world, const carom_changed_contact *contact) {
    const char *a = carom_world_id(world, contact->between[0]);
    const char *b = carom_world_id(world, contact->between[1]);
    if (contact->change == CAROM_CONTACT_OVERLAPPED)
        say("  '%s' and '%s' overlap by %.2g", a, b, fabs(contact->gap));
    else if (contact->change == CAROM_CONTACT_OPENED)
        say("  '%s' and '%s' touched, and are %.2g apart", a, b, contact->gap);
    else if (contact->change == CAROM_CONTACT_CLOSED)
        say("  '%s' and '%s' were apart, and touch", a, b);
    else
        say("  '%s' and '%s' are %.2g apart; whether they touched can't be proved", a, b,
            contact->gap);
}

static void say_changes(const carom_export *exported, const ExportArguments *arguments) {
    size_t counts[CHANGE_KINDS] = {0};
    for (size_t i = 0; i < exported->change_count; i++)
        counts[exported->changes[i].change]++;
    say("rounding to %s changes contacts: %zu overlapped, %zu opened, %zu closed (the world has "
        "%zu)",
        arguments->options.float32 ? "32-bit floats" : "doubles", counts[CAROM_CONTACT_OVERLAPPED],
        counts[CAROM_CONTACT_OPENED], counts[CAROM_CONTACT_CLOSED], exported->contacts);
    size_t most = arguments->all ? SIZE_MAX : SHOWN_OF_EACH;
    for (size_t kind = 0; kind < CHANGE_KINDS; kind++) {
        size_t shown = 0;
        for (size_t i = 0; i < exported->change_count && shown < most; i++) {
            if (exported->changes[i].change == kind) {
                say_change(exported->world, &exported->changes[i]);
                shown++;
            }
        }
        if (shown < counts[kind])
            say("  and %zu more such, which --all lists", counts[kind] - shown);
    }
}

static int export_document(const carom_document *document, const ExportArguments *arguments) {
    if (carom_document_get_kind(document) != CAROM_DOCUMENT_BALLS)
        return refuse("%s: a continuous system is formulas, not plain numbers; 'carom run' prints "
                      "its equations with --equations, and its start with --until 0 --json",
                      arguments->world);
    carom_error error;
    carom_export exported;
    if (!carom_export_document(&exported, document, &arguments->options, &error))
        return refuse("%s", error.message);
    bool written = write_file(arguments->output, exported.json);
    if (written && exported.shrunk > 0)
        say("radii are smaller by %.2g, rounded up to fit a float", exported.shrunk);
    if (written && exported.change_count > 0)
        say_changes(&exported, arguments);
    if (written && exported.refusal)
        say("Carom itself would refuse the export: %s%s", exported.refusal,
            strstr(exported.refusal, " overlaps ") && !arguments->options.shrink
                ? "; --shrink makes room"
                : "");
    carom_export_clear(&exported);
    return written ? EXIT_DONE : EXIT_BAD_INPUT;
}

static int export_file(const ExportArguments *arguments) {
    carom_document *document = read_document(arguments->world, &arguments->settings);
    int status = document ? export_document(document, arguments) : EXIT_BAD_INPUT;
    carom_document_free(document);
    return status;
}

int command_export(int argc, char **argv) {
    ExportArguments a = {.output = "-", .options = carom_export_default_options()};
    const Option options[] = {
        {"float32", 0, NULL, "round to 32-bit floats, not to doubles", .flag = &a.options.float32},
        {"shrink", 0, NULL, "take a few roundings off every radius, if balls would overlap",
         .flag = &a.options.shrink},
        {"all", 0, NULL, "list every contact that changes", .flag = &a.all},
        {"set", 0, "NAME=X", "replace a formula under 'let'; may repeat", .repeated = &a.settings},
        {"output", 'o', "FILE", "where to write (default standard output)", .text = &a.output},
    };
    Usage usage = {"carom export", "WORLD",
                   "Writes a world of balls as JSON of plain numbers, for another engine to load.\n"
                   "The contacts that rounding opens or overlaps go to standard error.",
                   options, sizeof options / sizeof options[0]};
    int status = EXIT_DONE;
    if (arguments_read(&usage, argc, argv, &a.world, &status))
        status = export_file(&a);
    strings_clear(&a.settings);
    return status;
}
