/* The cases as a fragment of LaTeX. */
#include "study/cases/cases.h"

#include <string.h>

static void write_text(Text *out, const char *before, const char *text, const char *after) {
    text_add(out, before);
    latex_write_text(out, text);
    text_add(out, after);
}

static void write_vector(Text *out, const carom_formula *formulas, int count) {
    text_add(out, count > 1 ? "\\left(" : "");
    for (int k = 0; k < count; k++)
        text_printf(out, "%s%s", k ? ",\\; " : "", formulas[k].latex ? formulas[k].latex : "?");
    text_add(out, count > 1 ? "\\right)" : "");
}

static void write_line(Text *out, const char *name, const char *id, const carom_formula *formulas,
                       int count) {
    text_printf(out, " \\\\\n  %s", name);
    write_text(out, "_{\\text{", id, "}} &= ");
    write_vector(out, formulas, count);
}

static void write_result(Text *out, const carom_cases_summary *summary, const carom_case *one) {
    if (one->collisions < 0)
        text_add(out, "infinitely many collisions");
    else
        text_printf(out, "%lld collision%s", (long long)one->collisions,
                    one->collisions == 1 ? "" : "s");
    if (one->status != CAROM_DONE && one->status != CAROM_QUIET)
        text_printf(out, " (%s)", carom_status_name(one->status));
    text_add(out, ".\n\\begin{align*}\n  t &= ");
    write_vector(out, &one->time, 1);
    for (size_t i = 0; i < summary->ball_count; i++) {
        const carom_case_ball *ball = &one->balls[i];
        write_line(out, "\\mathbf{x}", summary->ids[i], ball->position, summary->dimension);
        write_line(out, "\\mathbf{v}", summary->ids[i], ball->velocity, summary->dimension);
        if (summary->has_spin)
            write_line(out, "\\omega", summary->ids[i], ball->spin, summary->spin_axes);
        if (!ball->pocket)
            continue;
        write_line(out, "t", summary->ids[i], &ball->pocketed_at, 1);
        write_text(out, " \\quad \\text{(in pocket ", summary->ids[ball->pocket], ")}");
    }
    text_add(out, "\n\\end{align*}\n");
}

char *carom_cases_write_latex(const carom_cases *cases) {
    const carom_cases_summary *summary = &cases->summary;
    Text out = {0};
    write_text(&out, "\\noindent\\textbf{", summary->name, "}");
    if (strcmp(summary->domain.when, "true") != 0)
        text_printf(&out, ", for $%s$", summary->domain.latex);
    text_add(&out, summary->has_units ? ". All values are in SI.\n" : ".\n");
    for (size_t n = 0; n < summary->count; n++) {
        const carom_case *one = &summary->cases[n];
        text_printf(&out, "\n\\medskip\\noindent $%s$%s: ", one->condition.latex,
                    one->sample ? "" : " (which may never hold)");
        if (one->kind == CAROM_CASE_RESULT)
            write_result(&out, summary, one);
        else
            write_text(&out, one->kind == CAROM_CASE_EXCLUDED ? "excluded; " : "not finished; ",
                       one->reason, ".\n");
    }
    for (size_t i = 0; i < summary->note_count; i++)
        text_printf(&out, "\n\\noindent $%s$.\n", summary->notes[i].latex);
    return text_take(&out);
}
