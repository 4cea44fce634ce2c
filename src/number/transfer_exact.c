/* Closed forms in a save. A polynomial or a generator is defined where it first occurs, and has the
 * next number once its definition ends. Later it is named by that number. */
#include "number/transfer.h"

#include "base/hash.h"
#include "number/tower.h"

TRANSFER_KNOWS(Generator, 168);
TRANSFER_KNOWS(Poly, 48);

/* Arithmetic recurses through a form, so its height is bounded. Real ones are far lower. */
enum { MOST_HEIGHT = 400, MOST_ORDER = 1 << 20 };

typedef struct Entry {
    const void *part; /* a Poly or a Generator */
    bool is_generator;
    int height;
    Exact form; /* when reading, this holds the part */
} Entry;

struct Lexicon {
    LIST(Entry) entries; /* numbered from 1 */
    size_t *slots;       /* when writing: those numbers, hashed by the parts' addresses */
    size_t slot_count;   /* a power of two */
    int depth;           /* of the definitions that are open */
    Field field;
};

Lexicon *lexicon_new(size_t max_size) {
    Lexicon *lexicon = memory_new(1, sizeof *lexicon);
    lexicon->field.max_size = max_size;
    return lexicon;
}

void lexicon_free(Lexicon *lexicon) {
    for (size_t i = 0; i < lexicon->entries.count; i++)
        exact_clear(&lexicon->entries.items[i].form);
    free(lexicon->entries.items);
    free(lexicon->slots);
    free(lexicon);
}

static size_t *slot_of(const Lexicon *lexicon, const void *part) {
    size_t at = hash_mix(0, (uintptr_t)part) & (lexicon->slot_count - 1);
    while (lexicon->slots[at] && lexicon->entries.items[lexicon->slots[at] - 1].part != part)
        at = (at + 1) & (lexicon->slot_count - 1);
    return &lexicon->slots[at];
}

static void index_last(Lexicon *lexicon) {
    size_t first = lexicon->entries.count - 1;
    if (2 * lexicon->entries.count > lexicon->slot_count) {
        free(lexicon->slots);
        lexicon->slot_count = FLINT_MAX(64, 4 * lexicon->slot_count);
        lexicon->slots = memory_new(lexicon->slot_count, sizeof *lexicon->slots);
        first = 0;
    }
    for (size_t i = first; i < lexicon->entries.count; i++)
        *slot_of(lexicon, lexicon->entries.items[i].part) = i + 1;
}

/* Takes over the entry's form. NULL on failure. */
static const Entry *enter(Transfer *transfer, Lexicon *lexicon, Entry entry) {
    LIST_PUSH(lexicon->entries, entry);
    if (!transfer_require(transfer, entry.part && entry.height <= MOST_HEIGHT))
        return NULL;
    if (transfer->out)
        index_last(lexicon);
    return &lexicon->entries.items[lexicon->entries.count - 1];
}

static const Entry *transfer_part(Transfer *transfer, Lexicon *lexicon, void *part,
                                  bool is_generator);

static void transfer_rational(Transfer *transfer, Exact *x) {
    fmpq *q = &x->rational;
    transfer_fmpz(transfer, &q->num);
    transfer_fmpz(transfer, &q->den);
    if (transfer_is_reading(transfer) && !transfer_require(transfer, fmpq_is_canonical(q)))
        exact_clear(x);
}

typedef enum FormKind { FORM_LOST, FORM_ZERO, FORM_RATIONAL, FORM_POLYNOMIAL } FormKind;

/* Returns its height. */
static int transfer_form(Transfer *transfer, Lexicon *lexicon, Exact *x) {
    FormKind kind = exact_is_zero(x) ? FORM_ZERO : FORM_RATIONAL;
    if (!exact_is_rational(x))
        kind = x->poly ? FORM_POLYNOMIAL : FORM_LOST;
    TRANSFER(transfer, kind, FORM_LOST, FORM_POLYNOMIAL);
    if (transfer_is_reading(transfer))
        exact_set(x, kind == FORM_LOST ? &EXACT_LOST : &EXACT_ZERO);
    if (kind == FORM_RATIONAL)
        transfer_rational(transfer, x);
    if (kind != FORM_POLYNOMIAL || !transfer_require(transfer, !form_is_symbolic(x)))
        return 0;
    const Entry *entry = transfer_part(transfer, lexicon, x->poly, false);
    if (entry && transfer_is_reading(transfer))
        exact_set(x, &entry->form);
    return entry ? entry->height : 0;
}

/* Returns the height of what is built on them, and on something of this height. None is lost. */
static int transfer_forms(Transfer *transfer, Lexicon *lexicon, Exact *forms, slong count,
                          int height) {
    WHILE_SOUND(transfer, i, count) {
        int own = 1 + transfer_form(transfer, lexicon, &forms[i]);
        transfer_require(transfer, !exact_is_lost(&forms[i]));
        height = FLINT_MAX(height, own);
    }
    return height;
}

static bool is_well_defined(const Generator *g) {
    if (g->degree == 1 || (g->degree == 2 && !exact_is_zero(&g->relation[1])))
        return false;
    switch (g->kind) {
    case GENERATOR_COSINE:
        return g->order > 2 && g->order <= MOST_ORDER;
    case GENERATOR_ROOT:
        return g->degree > 0 && g->order == (ulong)g->degree &&
               form_compare(&g->argument, &g->relation[0]) == 0;
    case GENERATOR_ZERO:
        return g->degree > 0 && exact_is_rational(&g->argument) && exact_is_rational(&g->exponent);
    case GENERATOR_SIN:
        return g->degree == 2;
    default:
        return g->degree == 0;
    }
}

static const Entry *define_generator(Transfer *transfer, Lexicon *lexicon, Generator *g) {
    Generator head = {.kind = g ? g->kind : 0, .order = g ? g->order : 0};
    TRANSFER(transfer, head.kind, 0, GENERATOR_STAND_IN);
    TRANSFER_COUNT(transfer, head.order);
    head.degree = transfer_integer(transfer, g ? g->degree : 0, 0, MAX_RELATION_DEGREE);
    bool made = !g;
    if (made)
        g = generator_begin(head.kind, head.order, &EXACT_ZERO, head.degree);
    Entry entry = {g, true, 0, EXACT_LOST};
    entry.height = transfer_forms(transfer, lexicon, &g->argument, 1, 0);
    entry.height = transfer_forms(transfer, lexicon, &g->exponent, 1, entry.height);
    entry.height = transfer_forms(transfer, lexicon, g->relation, g->degree, entry.height);
    if (g->kind == GENERATOR_STAND_IN)
        transfer_arb(transfer, g->rough);
    bool sound = transfer_is_sound(transfer) && transfer_require(transfer, is_well_defined(g));
    if (made && sound)
        generator_finish(&entry.form, g);
    else if (made)
        generator_release(g);
    return sound ? enter(transfer, lexicon, entry) : NULL;
}

static bool are_coefficients(const Exact *coeffs, slong length, const Generator *generator) {
    for (slong i = 0; i < length; i++)
        if (coeffs[i].poly && generator_compare(coeffs[i].poly->generator, generator) >= 0)
            return false;
    return length >= 2 && (generator->degree == 0 || length <= generator->degree) &&
           !exact_is_zero(&coeffs[length - 1]);
}

/* Other threads may be reading a polynomial that is being written, so its coefficients are copied.
 */
static const Entry *define_poly(Transfer *transfer, Lexicon *lexicon, Poly *poly) {
    const Entry *base = transfer_part(transfer, lexicon, poly ? poly->generator : NULL, true);
    if (!base)
        return NULL;
    Generator *generator = poly ? poly->generator : base->form.poly->generator;
    Entry entry = {poly, false, base->height + 1, EXACT_LOST};
    slong length = (slong)transfer_length(transfer, poly ? (size_t)poly->length : 0, 1);
    Exact *coeffs = exact_array_new((size_t)length);
    for (slong i = 0; poly && i < length; i++)
        exact_set(&coeffs[i], &poly->coeffs[i]);
    entry.height = transfer_forms(transfer, lexicon, coeffs, length, entry.height);
    if (transfer_require(transfer, are_coefficients(coeffs, length, generator)) && !poly) {
        poly_build(&entry.form, generator, coeffs, length, &lexicon->field);
        entry.part = entry.form.poly;
    }
    exact_array_free(coeffs, (size_t)length);
    transfer_require(transfer, !poly || poly->size <= lexicon->field.max_size);
    return enter(transfer, lexicon, entry);
}

/* `part` is NULL when reading. The entry lasts until the next is made. */
static const Entry *transfer_part(Transfer *transfer, Lexicon *lexicon, void *part,
                                  bool is_generator) {
    size_t number = lexicon->slots ? *slot_of(lexicon, part) : 0;
    TRANSFER(transfer, number, 0, lexicon->entries.count);
    if (!transfer_require(transfer, lexicon->depth < MOST_HEIGHT))
        return NULL;
    if (number > 0) {
        const Entry *known = &lexicon->entries.items[number - 1];
        return transfer_require(transfer, known->is_generator == is_generator) ? known : NULL;
    }
    lexicon->depth++;
    const Entry *entry = is_generator ? define_generator(transfer, lexicon, part)
                                      : define_poly(transfer, lexicon, part);
    lexicon->depth--;
    return entry;
}

void transfer_exact(Transfer *transfer, Lexicon *lexicon, Exact *x) {
    transfer_form(transfer, lexicon, x);
}
