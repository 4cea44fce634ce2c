/* From a document to a system. */
#ifndef CAROM_HAMILTON_READER_H
#define CAROM_HAMILTON_READER_H

#include "hamilton/model/system.h"
#include "world/document.h"

typedef enum Progress { UNREAD, READING, READ } Progress;

/* A name that formulas can use. */
typedef struct Symbol {
    const char *name;
    const char *role; /* "a coordinate", for messages */
    const Node *node; /* its formula; NULL for a variable */
    Progress progress;
    Expr value;
} Symbol;

/* What the document states, before anything is derived from it. */
typedef struct Statement {
    Expr function; /* the Hamiltonian, or the part of the Lagrangian that `masses` leave out */
    Exprs masses;  /* constant ones, for each Cartesian position, or none */
    Exprs forces;
    LIST(Event) events;                     /* the barriers, then the watches */
    NodeList mass_nodes;                    /* for each Cartesian position, or none */
    NodeList start;                         /* for each coordinate, and then each partner */
    NodeList drawn_lengths, drawn_formulas; /* under `draw`: the constants, and the rest */
} Statement;

typedef struct Reader {
    const carom_document *document;
    carom_system *system;
    Graph *graph;
    carom_error *error;
    Statement statement;
    LIST(Symbol) symbols;
    Names index;
    Names generated; /* the columns that the user did not name */
    int depth;       /* of the translation under way */
    bool located;    /* the error already names its place */
} Reader;

/* symbols.c */

/* Fails if the name in `key` is not a name, or is taken. */
bool reader_define(Reader *reader, const Node *key, const char *role, const Node *formula,
                   Expr value);
bool reader_resolve(Reader *reader, Symbol *symbol);

/* Translates a formula, which may use only what is in `allowed` (USES_ flags). */
bool reader_formula(Reader *reader, Expr *out, const Node *node, const char *what,
                    unsigned allowed);

/* The same for a tree, with no check of what it uses, and no place in the message. */
bool reader_translate(Reader *reader, Expr *out, const Formula *formula);

/* Refuses more operations and names under way at one time than the stack is sure to hold. */
bool reader_check_depth(int depth, carom_error *error);

/* "file:line", to be released with free. */
char *reader_place(const Reader *reader, const Node *node);

/* statement.c and start.c */

bool read_statement(Reader *reader);
bool read_start(Reader *reader);

/* sketch.c and sketch_default.c, once the equations are derived */

bool read_sketch(Reader *reader);
void sketch_default_bobs(Reader *reader);

/* dimensions.c */

/* For a system with units, once its equations are derived. */
bool infer_dimensions(Reader *reader);

/* equations.c */

/* For a Hamiltonian: the coordinates' rates, which formulas may use from then on. */
void derive_rates(carom_system *system, Expr hamiltonian);
/* The total derivative by time. */
Expr derive_in_time(carom_system *system, Expr e);
bool derive_equations(Reader *reader);

#endif
