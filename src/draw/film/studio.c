#include "draw/film/studio.h"

#include "base/threads.h"
#include "draw/film/negative.h"

/* The canvases together hold no more pixels than this, unless two of them do. */
static const double MOST_PIXELS = 16e6;

typedef struct Easel {
    Canvas *canvas;
    Negative negative;
    Frame frame;
    Shot shot;
    bool painted;
} Easel;

/* Shot number n is on easel n % easel_count, and fed <= begun <= queued <= fed + easel_count. */
struct Studio {
    const Picture *picture;
    Encoder *encoder;
    Easel *easels;
    size_t easel_count;
    size_t fed;
    Crew painters;

    pthread_mutex_t lock; /* of what follows, and of `painted` */
    pthread_cond_t changed;
    size_t begun, queued;
    bool closing;
};

/* Called with the lock, which it lets go of meanwhile. */
static void paint_next(Studio *studio) {
    Easel *easel = &studio->easels[studio->begun++ % studio->easel_count];
    pthread_mutex_unlock(&studio->lock);
    picture_paint(studio->picture, easel->canvas, &easel->frame, easel->shot.hit);
    negative_take(&easel->negative, easel->canvas);
    pthread_mutex_lock(&studio->lock);
    easel->painted = true;
    pthread_cond_broadcast(&studio->changed);
}

static void work(void *context) {
    Studio *studio = context;
    pthread_mutex_lock(&studio->lock);
    while (!studio->closing) {
        if (studio->begun < studio->queued)
            paint_next(studio);
        else
            pthread_cond_wait(&studio->changed, &studio->lock);
    }
    pthread_mutex_unlock(&studio->lock);
}

Studio *studio_new(const Picture *picture, Encoder *encoder) {
    const carom_render_options *options = &picture->options;
    double threads = threads_wanted(options->threads);
    Studio *studio = memory_new(1, sizeof *studio);
    *studio = (Studio){.picture = picture, .encoder = encoder};
    studio->easel_count =
        (size_t)fmax(fmin(threads + 2, MOST_PIXELS / options->width / options->height), 2);
    studio->easels = memory_new(studio->easel_count, sizeof(Easel));
    for (size_t i = 0; i < studio->easel_count; i++) {
        studio->easels[i].canvas = canvas_new(FORMAT_PNG, options->width, options->height, 0);
        negative_init(&studio->easels[i].negative, encoder->encoding);
        frame_init(&studio->easels[i].frame, picture->painter.scene);
    }
    pthread_mutex_init(&studio->lock, NULL);
    pthread_cond_init(&studio->changed, NULL);
    crew_start(&studio->painters, (size_t)fmin(threads, (double)studio->easel_count), work, studio);
    return studio;
}

void studio_free(Studio *studio) {
    pthread_mutex_lock(&studio->lock);
    studio->closing = true;
    pthread_cond_broadcast(&studio->changed);
    pthread_mutex_unlock(&studio->lock);
    crew_join(&studio->painters);
    for (size_t i = 0; i < studio->easel_count; i++) {
        canvas_free(studio->easels[i].canvas);
        negative_clear(&studio->easels[i].negative);
        frame_clear(&studio->easels[i].frame);
    }
    pthread_cond_destroy(&studio->changed);
    pthread_mutex_destroy(&studio->lock);
    free(studio->easels);
    free(studio);
}

/* If no thread could be started, this one paints. */
static bool feed_oldest(Studio *studio) {
    Easel *easel = &studio->easels[studio->fed++ % studio->easel_count];
    pthread_mutex_lock(&studio->lock);
    while (!easel->painted) {
        if (studio->painters.threads.count == 0)
            paint_next(studio);
        else
            pthread_cond_wait(&studio->changed, &studio->lock);
    }
    easel->painted = false;
    pthread_mutex_unlock(&studio->lock);
    bool fed = cairo_status(easel->canvas->cr) == CAIRO_STATUS_SUCCESS;
    for (size_t i = 0; fed && i < easel->shot.frames; i++)
        fed = encoder_feed(studio->encoder, easel->negative.bytes, easel->negative.length);
    return fed;
}

bool studio_add(Studio *studio, const Frame *frame, Shot shot) {
    if (studio->queued == studio->fed + studio->easel_count && !feed_oldest(studio))
        return false;
    const Scene *scene = studio->picture->painter.scene;
    Easel *easel = &studio->easels[studio->queued % studio->easel_count];
    easel->shot = shot;
    frame_copy(&easel->frame, frame, scene);
    if (shot.hit)
        frame_follow_hit(&easel->frame, scene, shot.hit);
    pthread_mutex_lock(&studio->lock);
    studio->queued++;
    pthread_cond_broadcast(&studio->changed);
    pthread_mutex_unlock(&studio->lock);
    return true;
}

bool studio_finish(Studio *studio) {
    while (studio->fed < studio->queued)
        if (!feed_oldest(studio))
            return false;
    return true;
}
