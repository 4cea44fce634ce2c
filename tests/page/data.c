/* What a page holds. The tests beside this file, in a browser, check what it shows. */
#include "draw/folder.h"
#include "draw/page/journal.h"

#include <string.h>
#include <zlib.h>

static void json_clear(json_t **json) {
    json_decref(*json);
}

static json_t *unpack(const char *page) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const char *at = strchr(strstr(page, "<script id=\"data\""), '>') + 1;
    SCOPED(text_clear) Text packed = {0};
    unsigned bits = 0;
    for (int count = 0; *at != '<'; at++) {
        const char *digit = strchr(DIGITS, *at);
        if (!digit)
            continue;
        bits = bits << 6 | (unsigned)(digit - DIGITS);
        count += 6;
        if (count >= 8) {
            count -= 8;
            text_add_bytes(&packed, &(char){(char)(bits >> count & 0xff)}, 1);
        }
    }
    uLongf length = 1 << 24;
    char *text = memory_new(length, 1);
    cr_assert_eq(uncompress((Bytef *)text, &length, (Bytef *)packed.chars, packed.length), Z_OK);
    json_error_t error;
    json_t *data = json_loadb(text, length, JSON_DECODE_INT_AS_REAL, &error);
    cr_assert_not_null(data, "%s", error.text);
    free(text);
    return data;
}

/* Declares `data`, from the page of a world and its options. */
#define PAGE(exit_status, ...)                                         \
    FOLDER(folder);                                                    \
    const char *path = folder_path(&folder, "page.html");              \
    OUTCOME(outcome) = CAROM(NULL, "render", "-o", path, __VA_ARGS__); \
    cr_assert_eq(outcome.status, exit_status, "%s", outcome.err);      \
    SCOPED(json_clear) json_t *data = unpack(folder_read(&folder, path))

static json_t *from_end(json_t *list, size_t back) {
    return json_array_get(list, json_array_size(list) - back);
}

/* The hops end at (1 + e)/(1 - e). */
Test(page, summed_hops_have_their_exact_limit_and_knots_up_to_it) {
    PAGE(0, "worlds/bounce.yaml", "--set", "e=0.98", "--until", "100");
    json_t *limit = from_end(json_at(data, "events"), 2);
    cr_assert_str_eq(json_text_at(limit, "kind"), "limit");
    cr_assert_str_eq(json_text_at(limit, "time/1"), "99");
    double last = json_number_value(json_at(from_end(json_at(data, "knots/0"), 1), "0"));
    cr_assert(last > 98.999 && last < 99, "%g", last);
}

Test(page, a_reversal_records_every_ball_and_is_not_the_stop) {
    PAGE(0, "worlds/triangle.yaml", "--reverse-at", "1");
    cr_assert_str_eq(json_text_at(data, "events/1/kind"), "reversal");
    cr_assert_eq(json_array_size(json_at(data, "events/1/balls")), 3);
    cr_assert_str_eq(json_text_at(data, "events/1/balls/0/3/1"), "-1");
    cr_assert_geq(json_array_size(json_at(data, "events")), 43);
}

Test(page, a_system_has_knots_for_its_bobs_and_for_the_ends_of_its_links) {
    PAGE(0, "worlds/double-pendulum.yaml", "--until", "1");
    cr_assert_eq(json_array_size(json_at(data, "knots")), 3);
    cr_assert_eq(json_array_size(json_at(data, "knots/2")), 2, "the pivot does not move");
    cr_assert_eq(json_array_size(json_at(data, "events")), 51);
    cr_assert_eq(json_number_value(json_at(data, "ending/digits")), 0);
}

Test(page, the_longest_closed_forms_are_the_ones_left_out) {
    enum { LONG = 3000000 };
    SCOPED(journal_clear) Journal journal = {0};
    char decimal[] = "1";
    char *form = memory_new(LONG + 1, 1);
    for (size_t length = LONG; length > 1000; length = length * 2 / 3) {
        memset(form, 0, LONG);
        memset(form, '1', length);
        journal_open(&journal, "sample", &(carom_number){decimal, form, 1});
    }
    free(form);
    SCOPED(text_clear) Text text = {0};
    text_add(&text, "{\"title\":\"\"");
    journal_write(&text, &journal, &(carom_ending){CAROM_DONE, ""}, (Trust){0});
    text_add(&text, "}");
    SCOPED(json_clear) json_t *data = json_loads(text_string(&text), 0, NULL);
    cr_assert_str_empty(json_text_at(data, "forms/0"));
    cr_assert_str_empty(json_text_at(data, "forms/1"));
    cr_assert_eq(strlen(json_text_at(data, "forms/2")), LONG * 4 / 9);
}
