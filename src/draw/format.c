#include "draw/format.h"

#include "base/c_locale.h"
#include "base/memory.h"

#include <string.h>

static const struct {
    const char *ending;
    Format format;
} ENDINGS[] = {{".png", FORMAT_PNG},  {".svg", FORMAT_SVG}, {".pdf", FORMAT_PDF},
               {".gif", FORMAT_GIF},  {".mp4", FORMAT_MP4}, {".webm", FORMAT_WEBM},
               {".html", FORMAT_HTML}};

static bool list_endings(const char *path, unsigned allowed, carom_error *error) {
    error_set(error, "%.800s: the file's name must end in", path);
    const char *before = " ";
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        if (!(allowed & ENDINGS[i].format))
            continue;
        error_append(error, "%s%s", before, ENDINGS[i].ending);
        allowed -= ENDINGS[i].format;
        before = allowed & (allowed - 1) ? ", " : " or ";
    }
    return false;
}

bool format_choose(Format *format, const char *path, unsigned allowed, carom_error *error) {
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < COUNT_OF(ENDINGS); i++) {
        if (!is_word(ending, ENDINGS[i].ending) || !(allowed & ENDINGS[i].format))
            continue;
        *format = ENDINGS[i].format;
#if !CAROM_HAS_CAIRO
        if (*format != FORMAT_HTML)
            return error_set(error,
                             "%.800s: this Carom was built without Cairo, which draws its pictures "
                             "and films; install it (libcairo2-dev on Debian) and build again",
                             path);
#endif
        return true;
    }
    return list_endings(path, allowed, error);
}
