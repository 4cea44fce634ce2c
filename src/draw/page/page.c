#include "draw/page/page.h"

#include "base/draft.h"
#include "draw/lettering.h"
#include "draw/page/record.h"
#include "draw/page/template.h"

#include <float.h>
#include <string.h>
#include <zlib.h>

static void add_options(Text *json, const carom_render_options *options) {
    json_add_doubles(json,
                     ",\"options\":{\"camera\":", (double[]){options->azimuth, options->elevation},
                     2, DBL_DIG);
    json_add_flag(json, ",\"paths\":", options->paths);
    json_add_flag(json, ",\"trails\":", options->trails);
    json_add_flag(json, ",\"arrows\":", options->arrows);
    json_add_flag(json, ",\"labels\":", options->labels);
    json_add_flag(json, ",\"dark\":", options->dark);
    text_add(json, "}");
}

static void add_base64(Text *out, const unsigned char *bytes, size_t length) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t i = 0; i < length; i += 3) {
        uint32_t group = 0;
        char four[] = "====";
        for (size_t k = 0; k < 3; k++)
            group = group << 8 | (i + k < length ? bytes[i + k] : 0);
        for (size_t k = 0; k < 4 && i + k <= length; k++)
            four[k] = DIGITS[group >> (18 - 6 * k) & 63];
        text_add(out, four);
    }
}

/* Packed like this, the data is small, and no name in it can be taken for markup. */
static bool add_packed(Text *out, const Text *json, carom_error *error) {
    uLongf length = compressBound(json->length);
    unsigned char *bytes = memory_new(length, 1);
    bool packed = compress(bytes, &length, (const Bytef *)json->chars, json->length) == Z_OK;
    if (packed)
        add_base64(out, bytes, length);
    free(bytes);
    return packed || error_set(error, "there is not enough memory to pack the page");
}

/* Copies the template up to a word, and returns what follows that. */
static const char *copy_until(Text *out, const char *template, const char *word) {
    const char *found = strstr(template, word);
    text_add_bytes(out, template, (size_t)(found - template));
    return found + strlen(word);
}

bool page_write(Scene *scene, const char *path, const carom_render_options *options, Pace pace,
                carom_error *error) {
    SCOPED(text_clear) Text json = {0};
    SCOPED(text_clear) Text page = {0};
    carom_ending *ending = &scene->ending;
    const char *title = *scene->title ? scene->title : "A run of Carom";
    json_add_string(&json, "{\"title\":", title);
    add_options(&json, options);
    record_scene(&json, scene);
    if (!(scene->subject.world ? record_balls : record_system)(&json, ending, scene, pace, error))
        return false;
    if (ending->status == CAROM_INTERRUPTED)
        return error_interrupted(error);
    text_add(&json, "}");

    const char *rest = copy_until(&page, PAGE_TEMPLATE, "@TITLE@");
    lettering_add_markup(&page, title);
    rest = copy_until(&page, rest, "@DATA@");
    if (!add_packed(&page, &json, error))
        return false;
    text_add(&page, rest);
    return draft_write(path, page.chars, page.length, error);
}
