/* Tokens, against the closed forms that they stand for. */
#include "support.h"

#include "study/values.h"

typedef struct Table {
    Budget budget;
    Values values;
} Table;

static void table_init(Table *table, int64_t unit) {
    table->budget = (Budget){SIZE_MAX, 0};
    values_init(&table->values, &(Field){0}, unit, &table->budget);
}

static void table_clear(Table *table) {
    values_clear(&table->values);
    cr_expect_eq(table->budget.used, 0);
}

static Token token_of(Table *table, const char *formula) {
    SCOPED(exact_clear) Exact x = value_of(formula);
    return values_token(&table->values, &x);
}

Test(tokens, are_equal_just_when_the_numbers_are) {
    static const char *const pairs[][2] = {
        {"sqrt(2) + sqrt(3)", "sqrt(5 + 2*sqrt(6))"},
        {"sqrt(2) + sqrt(3) + 1e-200", "sqrt(5 + 2*sqrt(6)) + 1e-200"},
        {"1/4", "(2*cos(pi/7) - 2*cos(2*pi/7) + 2*cos(3*pi/7))/4"},
        {"1/4 + 1e-200", "(2*cos(pi/7) - 2*cos(2*pi/7) + 2*cos(3*pi/7))/4 + 1e-200"},
        {"-1/3", "(2*cos(2*pi/7) + 2*cos(4*pi/7) + 2*cos(6*pi/7))/3"},
        {"2^70", "4^35"},
    };
    SCOPED(table_clear) Table table;
    table_init(&table, 1024);
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        for (size_t j = 0; j < COUNT_OF(pairs); j++)
            cr_expect_eq(token_of(&table, pairs[i][0]) == token_of(&table, pairs[j][1]), i == j,
                         "%zu %zu", i, j);
    cr_expect_lt(token_of(&table, "-1e-400"), 0);
    cr_expect_neq(token_of(&table, "log(6)"), NO_TOKEN);
    cr_expect_eq(token_of(&table, "log(2) + log(3)"), NO_TOKEN);
}

Test(tokens, sums_are_exact_in_and_out_of_machine_words) {
    SCOPED(table_clear) Table table;
    table_init(&table, (int64_t)3 << 48);
    Field *field = values_field(&table.values);
    Dice dice = {1, 0};
    for (int chain = 0; chain < 30; chain++) {
        Exact exact[2] = {EXACT_SMALL(1), EXACT_SMALL(-2)};
        Token tokens[2] = {token_of(&table, "1"), token_of(&table, "-2")};
        for (int step = 0; step < 60; step++) {
            EXACT_LOCAL(term);
            fmpq_set_si(&term.rational, roll(&dice, -9, 9), (ulong)roll(&dice, 1, 2 + chain % 3));
            Factor factor = values_factor(&table.values, &term);
            int i = step % 2;
            tokens[i] = values_addmul(&table.values, tokens[i], &factor, tokens[!i]);
            exact_mul(&term, &term, &exact[!i], field);
            exact_add(&exact[i], &exact[i], &term, field);
            cr_assert_eq(tokens[i], values_token(&table.values, &exact[i]));
            values_exact(&term, &table.values, tokens[i]);
            cr_assert_eq(exact_compare(&term, &exact[i], field), SIGN_ZERO);
            cr_assert_eq((tokens[i] > 0) - (tokens[i] < 0), exact_sign(&term, field));
        }
        exact_clear(&exact[0]);
        exact_clear(&exact[1]);
    }
}
