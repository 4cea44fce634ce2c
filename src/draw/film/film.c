#include "draw/film/film.h"

#include "draw/film/extras.h"
#include "draw/film/studio.h"

#include <errno.h>
#include <string.h>

/* A GIF's delays are whole hundredths of a second, and browsers slow any that is under two. */
enum { FPS = 30, GIF_FPS = 25, MOST_GIF_FPS = 50 };

typedef struct Shoot {
    const Timetable *table;
    Studio *studio;
    size_t moment, shot;
} Shoot;

static bool shoot_evenly(void *context, const Frame *frame) {
    return studio_add(((Shoot *)context)->studio, frame, (Shot){.frames = 1});
}

static bool shoot_moment(void *context, const Frame *frame) {
    Shoot *shoot = context;
    const Shot *shots = shoot->table->shots.items;
    for (; shoot->shot < shoot->table->shots.count && shots[shoot->shot].moment == shoot->moment;
         shoot->shot++)
        if (!studio_add(shoot->studio, frame, shots[shoot->shot]))
            return false;
    shoot->moment++;
    return true;
}

static bool shoot_all(const Picture *picture, const Timetable *table, Encoder *encoder, Pace pace) {
    const Scene *scene = picture->painter.scene;
    Shoot shoot = {.table = table, .studio = studio_new(picture, encoder)};
    bool whole = table->shots.count ? scene_play_at(scene, table->times.items, table->times.count,
                                                    shoot_moment, &shoot, pace)
                                    : scene_play(scene, table->frames, shoot_evenly, &shoot, pace);
    whole = whole && studio_finish(shoot.studio);
    studio_free(shoot.studio);
    return whole;
}

bool film_choose_rate(int *fps, Format format, carom_error *error) {
    *fps = *fps ? *fps : format == FORMAT_GIF ? GIF_FPS : FPS;
    return format != FORMAT_GIF || *fps <= MOST_GIF_FPS ||
           error_set(error, "a GIF can have up to %d frames a second", MOST_GIF_FPS);
}

static bool prepare_extra(Encoding *encoding, const Picture *picture, const Timetable *table,
                          carom_error *error) {
    const Scene *scene = picture->painter.scene;
    if (encoding->format == FORMAT_GIF)
        swatches_choose(encoding, picture);
    if (encoding->format == FORMAT_GIF || !picture->options.sound || scene->hits.count == 0)
        return true;
    FILE *file = encoding->sound = tmpfile();
    if (file)
        sound_write(file, scene, table);
    return (file && fflush(file) == 0 && !ferror(file) && fseek(file, 0, SEEK_SET) == 0) ||
           error_set(error, "can't write a temporary file: %s", strerror(errno));
}

bool film_write(const Scene *scene, const char *path, Format format,
                const carom_render_options *options, Pace pace, carom_error *error) {
    Picture picture = picture_new(scene, options, format);
    return film_shoot(&picture, path, format, pace, error);
}

bool film_shoot(const Picture *picture, const char *path, Format format, Pace pace,
                carom_error *error) {
    const Scene *scene = picture->painter.scene;
    const carom_render_options *options = &picture->options;
    Encoding encoding = {format, options->width, options->height, options->fps, .sound = NULL};
    if (!film_choose_rate(&encoding.fps, format, error))
        return false;
    SCOPED(timetable_clear) Timetable table;
    Encoder encoder;
    bool written = timetable_init(&table, scene, options, encoding.fps, error) &&
                   prepare_extra(&encoding, picture, &table, error) &&
                   encoder_open(&encoder, path, &encoding, error) &&
                   encoder_close(&encoder, shoot_all(picture, &table, &encoder, pace), error);
    if (encoding.sound)
        (void)fclose(encoding.sound);
    /* Ctrl-C reaches ffmpeg too, and its failure may be the first that is seen of it. */
    if (!written)
        pace_report(&pace, 1);
    return written;
}
