#include <carom/common.h>

#include "base/flint.h"
#include "base/memory.h"

void carom_free(void *text) {
    free(text);
}

void carom_thread_cleanup(void) {
    flint_cleanup();
}

const char *carom_status_name(carom_status status) {
    static const char *const names[] = {
        [CAROM_DONE] = "done",           [CAROM_COLLAPSE] = "collapse",
        [CAROM_QUIET] = "quiet",         [CAROM_JAMMED] = "jammed",
        [CAROM_RESTING] = "resting",     [CAROM_SINGULAR] = "singular",
        [CAROM_UNDECIDED] = "undecided", [CAROM_LIMIT] = "limit",
        [CAROM_REFUSED] = "refused",     [CAROM_INTERRUPTED] = "interrupted",
    };
    return (size_t)status < COUNT_OF(names) ? names[status] : "unknown";
}

void carom_number_clear(carom_number *number) {
    free(number->decimal);
    free(number->exact);
    *number = (carom_number){0};
}
