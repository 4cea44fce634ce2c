/* The derived equations, as text. */
#include "base/unicode.h"
#include "hamilton/model/system.h"
#include "hamilton/symbolic/print.h"

#include <string.h>

typedef struct Description {
    const carom_system *system;
    Graph graph;
    char **names;  /* by variable */
    Exprs printed; /* first each equation's right-hand side */
    Printer *printer;
    Text text;
} Description;

static char **name_variables(const carom_system *system) {
    size_t n = system->size;
    char **names = memory_new(system->variables.count, sizeof *names);
    for (size_t i = 0; i < system->variables.count; i++) {
        Text name = {0};
        if (i <= 2 * n)
            text_add(&name, i < 2 * n ? system_state_name(system, i) : "t");
        else if (i <= 3 * n)
            text_printf(&name, "%s'", system_state_name(system, i - n - 1));
        else
            text_add(&name, carom_system_item_name(system, CAROM_MULTIPLIERS, i - 3 * n - 1));
        names[i] = text_take(&name);
    }
    return names;
}

/* A prefix that starts no variable's name. */
static char *choose_prefix(const Description *description) {
    Text prefix = {0};
    text_add(&prefix, "u");
    for (size_t i = 0; i < description->system->variables.count; i++) {
        while (strncmp(description->names[i], prefix.chars, prefix.length) == 0)
            text_add(&prefix, "_");
    }
    return text_take(&prefix);
}

static void collect(Description *description) {
    const carom_system *system = description->system;
    Graph *graph = &description->graph;
    Expr *values = memory_new(system->variables.count, sizeof *values);
    memcpy(values, system->variables.items, system->variables.count * sizeof *values);
    memset(values + system_state_count(system), 0, system->size * sizeof *values);
    for (size_t i = 0; i < system->size; i++) {
        Expr rest = graph_substitute(graph, system->residuals.items[i], values);
        LIST_PUSH(description->printed, graph_neg(graph, rest));
    }
    free(values);
    for (size_t i = 0; i < system->size; i++)
        LIST_PUSH(description->printed, system->flow.items[i]);
    for (size_t i = 0; i < system->inertia.count; i++)
        LIST_PUSH(description->printed, system->inertia.items[i].value);
}

static void write_line(Description *description, const char *left, Expr right) {
    text_printf(&description->text, "%s = ", left);
    printer_add(description->printer, &description->text, right, false);
    text_add(&description->text, "\n");
}

static void write_matrix(Description *description) {
    const carom_system *system = description->system;
    text_printf(&description->text, "%s (symmetric; entries that are not shown are 0):\n",
                system->hamiltonian ? "Inverse mass matrix" : "Mass matrix");
    for (size_t i = 0; i < system->inertia.count; i++) {
        Entry entry = system->inertia.items[i];
        if (entry.column < entry.row || printer_is_zero(description->printer, entry.value))
            continue;
        text_printf(&description->text, "  %s[%s, %s]", system->hamiltonian ? "W" : "M",
                    description->names[entry.row], description->names[entry.column]);
        write_line(description, "", entry.value);
    }
}

static void write_inertial_term(Description *description, Entry entry, bool first) {
    SCOPED(text_clear) Text factor = {0};
    printer_add(description->printer, &factor, entry.value, true);
    bool negative = factor.chars[0] == '-';
    const char *size = factor.chars + negative;
    if (negative)
        text_add(&description->text, first ? "-" : " - ");
    else
        text_add(&description->text, first ? "" : " + ");
    if (strcmp(size, "1") != 0)
        text_printf(&description->text, "%s*", size);
    text_printf(&description->text, "%s''", description->names[entry.column]);
}

static void write_lagrange(Description *description) {
    const Entries *inertia = &description->system->inertia;
    size_t next = 0;
    for (size_t row = 0; row < description->system->size; row++) {
        bool first = true;
        text_add(&description->text, "  ");
        for (; next < inertia->count && inertia->items[next].row == row; next++) {
            if (printer_is_zero(description->printer, inertia->items[next].value))
                continue;
            write_inertial_term(description, inertia->items[next], first);
            first = false;
        }
        write_line(description, first ? "0" : "", description->printed.items[row]);
    }
}

static void write_hamilton(Description *description) {
    size_t n = description->system->size;
    for (size_t i = 0; i < 2 * n; i++) {
        text_printf(&description->text, "  %s", description->names[i]);
        write_line(description, "'", description->printed.items[i < n ? n + i : i - n]);
    }
}

static void write_notes(Description *description) {
    const carom_system *system = description->system;
    Text *text = &description->text;
    for (size_t j = 0; j < system->constraints.count; j++) {
        text_printf(text, "%s  %s: ", j ? "" : "\nConstraints, by their multipliers:\n",
                    carom_system_item_name(system, CAROM_MULTIPLIERS, j));
        const char *at = system->constraints.items[j].text;
        for (Character c; (c = character_at(at)).length; at += c.length) {
            bool blank = character_is_control(c.code); /* as no other can be in a formula */
            text_add_bytes(text, blank ? " " : at, blank ? 1 : c.length);
        }
        text_add(text, " = 0\n");
    }
    if (*printer_definitions(description->printer))
        text_printf(text, "\nwhere\n%s", printer_definitions(description->printer));
    if (strstr(text_string(text), "step("))
        text_add(text, "\nstep(x) is 1 where x > 0, and otherwise 0.\n");
}

char *carom_system_equations(const carom_system *system) {
    Description description = {.system = system, .names = name_variables(system)};
    graph_init_copy(&description.graph, &system->graph);
    collect(&description);
    char *prefix = choose_prefix(&description);
    description.printer =
        printer_new(&description.graph, &description.printed, description.names, prefix);
    write_matrix(&description);
    text_add(&description.text, "\nEquations of motion:\n");
    (system->hamiltonian ? write_hamilton : write_lagrange)(&description);
    write_notes(&description);
    if (description.graph.failed) {
        text_clear(&description.text);
        text_printf(&description.text, "The equations can't be written out: %s.\n",
                    description.graph.error.message);
    }
    printer_free(description.printer);
    free(prefix);
    for (size_t i = 0; i < system->variables.count; i++)
        free(description.names[i]);
    free(description.names);
    free(description.printed.items);
    graph_clear(&description.graph);
    return text_take(&description.text);
}
