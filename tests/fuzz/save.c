/* Saves of all three kinds: each goes on for a moment, and is saved again. Their lengths and
 * checksum are put right first, or hardly any input would reach the readers of the sections. */
#include "fuzz.h"

#include "base/archive.h"

#include <string.h>

enum { POLLS = 6, DIGITS = 5, MOST_BITS = 256, MOST_RUNS = 8, BUDGET = 32 << 20 };
enum { COUNT_SIZE = 8, CHECKSUM_SIZE = 4 };

/* The last section that has a name takes all that is left, so that its state can grow or shrink. */
static void stretch_last_section(Packer *save, size_t head) {
    Unpacker in = {(const uint8_t *)save->bytes.chars + head, save->bytes.length - head, false};
    size_t opened = 0;
    while (unpack_string(&in) && in.left >= COUNT_SIZE) {
        opened = save->bytes.length - in.left + COUNT_SIZE;
        unpack_bytes(&in);
    }
    if (opened)
        archive_close_section(save, opened);
}

static Packer resealed(const char *bytes, size_t length) {
    Packer save = {0};
    archive_begin(&save);
    size_t head = save.bytes.length;
    bool fits =
        length >= head + CHECKSUM_SIZE && memcmp(bytes, save.bytes.chars, head - COUNT_SIZE) == 0;
    packer_clear(&save);
    pack_raw(&save, bytes, fits ? length - CHECKSUM_SIZE : length);
    if (fits) {
        stretch_last_section(&save, head);
        archive_end(&save);
    }
    return save;
}

static void save_again(carom_saver *saver) {
    carom_error error = {0};
    size_t length = 0;
    char *bytes = saver ? carom_saver_pack(saver, &length, &error) : NULL;
    carom_document *again = bytes ? carom_document_parse(bytes, length, "again", &error) : NULL;
    fuzz_require(again != NULL, "what goes on can be saved, and read back", error.message);
    carom_document_free(again);
    carom_free(bytes);
    carom_saver_free(saver);
}

static bool go_on_with_run(const carom_document *document, const carom_world *world,
                           carom_error *error) {
    const carom_save *save = carom_document_save(document);
    carom_run_options options = carom_run_default_options(world);
    if (!carom_save_run_options(save, &options, error))
        return false;
    int polls = POLLS;
    options.until = NULL;
    options.events = 1000;
    options.digits = options.bits ? options.digits : DIGITS;
    options.memory = BUDGET;
    options.context = &polls;
    options.on_progress = fuzz_count_down;
    carom_run *run = carom_run_resume(world, &options, save, NULL, error);
    if (!run)
        return false;
    carom_saver_options saving = carom_saver_default_options();
    carom_saver *saver = carom_saver_for_run(run, document, &options, &saving, NULL);
    carom_run_advance(run);
    save_again(saver);
    carom_number number;
    if (carom_run_position(run, 0, 0, &number))
        carom_number_clear(&number);
    carom_run_free(run);
    return true;
}

static bool go_on_with_motion(const carom_document *document, const carom_system *system,
                              carom_error *error) {
    const carom_save *save = carom_document_save(document);
    carom_motion_options options = carom_motion_default_options();
    if (!carom_save_motion_options(save, &options, error))
        return false;
    int polls = POLLS;
    options.digits = options.digits ? DIGITS : 0;
    options.bits = options.bits > MOST_BITS ? MOST_BITS : options.bits;
    options.memory = BUDGET;
    options.context = &polls;
    options.on_progress = fuzz_count_down;
    carom_motion *motion = carom_motion_resume(system, &options, save, NULL, error);
    if (!motion)
        return false;
    carom_saver_options saving = carom_saver_default_options();
    carom_saver *saver = carom_saver_for_motion(motion, document, &options, "3", &saving, NULL);
    bool moved = carom_motion_evolve(motion, NULL, 0, "3", NULL, error);
    save_again(saver);
    carom_motion_free(motion);
    return moved;
}

static bool go_on_with_sampling(const carom_document *document, carom_error *error) {
    carom_sample_options options = carom_sample_default_options();
    if (!carom_save_sample_options(carom_document_save(document), &options, error))
        return false;
    int polls = 4 * POLLS;
    options.runs = MOST_RUNS;
    options.digits = DIGITS;
    options.threads = 1;
    options.memory = BUDGET;
    options.context = &polls;
    options.on_progress = fuzz_count_down;
    carom_sampling *sampling = carom_sampling_resume(document, &options, error);
    bool drawn = sampling && carom_sampling_draw(sampling, error);
    if (drawn) {
        carom_saver_options saving = carom_saver_default_options();
        save_again(carom_saver_for_sampling(sampling, document, &options, &saving, NULL));
        carom_sampling_finish(sampling);
    }
    carom_sampling_free(sampling);
    return drawn;
}

static bool go_on(const carom_document *document, carom_error *error) {
    carom_save_kind kind = carom_save_get_kind(carom_document_save(document));
    if (kind == CAROM_SAVE_SAMPLING)
        return go_on_with_sampling(document, error);
    carom_world *world = kind == CAROM_SAVE_RUN ? carom_world_new(document, error) : NULL;
    carom_system *system = kind == CAROM_SAVE_MOTION ? carom_system_new(document, error) : NULL;
    bool accepted = (world && go_on_with_run(document, world, error)) ||
                    (system && go_on_with_motion(document, system, error));
    carom_world_free(world);
    carom_system_free(system);
    return accepted;
}

void fuzz_save(const char *bytes, size_t length) {
    if (!archive_recognize(bytes, length))
        return;
    SCOPED(packer_clear) Packer save = resealed(bytes, length);
    carom_error error = {0};
    carom_document *document =
        carom_document_parse(save.bytes.chars, save.bytes.length, "save", &error);
    if (!document || (carom_document_save(document) && !go_on(document, &error)))
        fuzz_check_refusal(&error);
    carom_document_free(document);
}
