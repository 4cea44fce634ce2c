/* The branching of an exploration in Graphviz's DOT language. */
#include "explore.h"

#include "output.h"
#include "table.h"

#include <stdlib.h>

enum { COLLISIONS_IN_A_LINE = 4 };

/* Within quotes, a backslash and an ampersand begin escapes of Graphviz's own. */
static void write_label(FILE *file, const char *text, bool wrapped) {
    size_t commas = 0;
    char *shown = carom_text_printable(text);
    for (text = shown; *text; text++) {
        if (*text == '"' || *text == '\\')
            (void)fputc('\\', file);
        (void)fputc(*text, file);
        if (*text == '&')
            (void)fputs("amp;", file);
        if (wrapped && *text == ',' && ++commas % COLLISIONS_IN_A_LINE == 0)
            (void)fputs("\\n", file);
    }
    carom_free(shown);
}

static void write_outcome(const ExploreReport *report, FILE *file, size_t rank) {
    carom_outcome outcome;
    carom_exploration_outcome(report->found, rank, &outcome);
    (void)fprintf(
        file,
        "  o%zu [shape=box, style=filled, fillcolor=\"#dcebfa\", label=\"outcome %zu\\n%s\"];\n",
        rank + 1, rank + 1, number_for_people(&outcome.probability));
    carom_outcome_clear(&outcome);
}

static void write_edge(const ExploreReport *report, FILE *file, size_t junction, size_t index,
                       carom_way way) {
    (void)fprintf(file, "  j%zu -> ", junction);
    if (way.end == CAROM_WAY_STOPPED)
        (void)fputs(carom_status_name((carom_status)way.to), file);
    else if (way.end == CAROM_WAY_OUTCOME)
        (void)fprintf(file, "o%zu", way.to + 1);
    else
        (void)fprintf(file, "j%zu", way.to);
    carom_number chance;
    char *order = carom_exploration_way_order(report->found, junction, index, &chance);
    if (junction > 0) {
        (void)fputs(" [label=\"", file);
        write_label(file, order, true);
        (void)fprintf(file, "\\n%s\"]", number_for_people(&chance));
    }
    (void)fputs(";\n", file);
    carom_number_clear(&chance);
    carom_free(order);
}

static void write_junction(const ExploreReport *report, FILE *file, size_t index) {
    carom_junction junction = carom_exploration_junction(report->found, index);
    (void)fprintf(file, "  j%zu [label=\"", index);
    write_label(file, index ? junction.time : "start", false);
    (void)fputs("\"];\n", file);
    size_t hidden = 0;
    for (size_t i = 0; i < junction.way_count; i++) {
        carom_way way = carom_exploration_way(report->found, index, i);
        if (way.end == CAROM_WAY_UNEXPLORED ||
            (way.end == CAROM_WAY_OUTCOME && way.to >= report->listed))
            hidden++;
        else
            write_edge(report, file, index, i, way);
    }
    if (hidden)
        (void)fprintf(
            file, "  m%zu [shape=plaintext, label=\"%zu more\"];\n  j%zu -> m%zu [style=dashed];\n",
            index, hidden, index, index);
}

void explore_report_graph(const ExploreReport *report, FILE *file) {
    (void)fputs("digraph branching {\n  label=\"", file);
    write_label(file, carom_world_name(report->world), false);
    (void)fputs("\";\n  labelloc=t;\n  rankdir=LR;\n  fontname=Helvetica;\n"
                "  node [fontname=Helvetica, fontsize=11];\n"
                "  edge [fontname=Helvetica, fontsize=9];\n",
                file);
    for (size_t rank = 0; rank < report->listed; rank++)
        write_outcome(report, file, rank);
    for (size_t i = 0; i < carom_exploration_summary(report->found)->junctions; i++)
        write_junction(report, file, i);
    (void)fputs("}\n", file);
}
