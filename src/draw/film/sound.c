/* A click is two damped tones: high for two balls, and low for a wall. */
#include "draw/film/extras.h"

#include "draw/film/encoder.h"

enum { CLICK_LENGTH = SOUND_RATE / 25, BLOCK = SOUND_RATE / 1000 };

/* Of full scale. */
static const double LOUDEST = 0.8;

/* Hits of one kind within a millisecond make one click, with the sum of their energies. */
typedef struct Click {
    size_t sample;
    double strength;
    bool wall;
} Click;

typedef LIST(Click) Clicks;

static Clicks gather(const Scene *scene, const Timetable *table) {
    Clicks clicks = {0};
    size_t latest[2] = {SIZE_MAX, SIZE_MAX};
    for (size_t i = 0; i < scene->hits.count; i++) {
        const Hit *hit = &scene->hits.items[i];
        Click click = {(size_t)lround(table->cues[i] * SOUND_RATE), fabs(hit->strength),
                       hit->between[1] >= scene->bodies.count};
        Click *near = latest[click.wall] < clicks.count ? &clicks.items[latest[click.wall]] : NULL;
        if (near && click.sample < near->sample + BLOCK) {
            near->strength = hypot(near->strength, click.strength);
        } else if (isfinite(click.strength) && click.strength > 0) {
            latest[click.wall] = clicks.count;
            LIST_PUSH(clicks, click);
        }
    }
    return clicks;
}

/* Its peak is 1. */
static void shape_click(double *wave, bool wall) {
    double pitch = wall ? 620 : 2300;
    double decay = wall ? 0.007 : 0.0035;
    double peak = 0;
    for (int i = 0; i < CLICK_LENGTH; i++) {
        double t = (double)i / SOUND_RATE;
        double phase = 2 * M_PI * pitch * t;
        wave[i] = exp(-t / decay) * (sin(phase) + 0.5 * exp(-t / decay) * sin(1.63 * phase));
        peak = fmax(peak, fabs(wave[i]));
    }
    for (int i = 0; i < CLICK_LENGTH; i++)
        wave[i] /= peak;
}

/* The amplitude goes with the root of the strength, so that soft hits are still heard. Where clicks
 * pile up, tanh keeps their sum in range. */
void sound_write(FILE *file, const Scene *scene, const Timetable *table) {
    double waves[2][CLICK_LENGTH];
    shape_click(waves[0], false);
    shape_click(waves[1], true);
    Clicks clicks = gather(scene, table);
    double strongest = 0;
    for (size_t i = 0; i < clicks.count; i++)
        strongest = fmax(strongest, clicks.items[i].strength);
    for (size_t i = 0; i < clicks.count; i++)
        clicks.items[i].strength = sqrt(clicks.items[i].strength / strongest);
    size_t samples = table->frames * SOUND_RATE / (size_t)table->fps;
    for (size_t now = 0, first = 0; now < samples; now++) {
        double level = 0;
        for (size_t i = first; i < clicks.count && clicks.items[i].sample <= now; i++) {
            const Click *click = &clicks.items[i];
            if (now - click->sample < CLICK_LENGTH)
                level += click->strength * waves[click->wall][now - click->sample];
            else
                first = i + 1;
        }
        uint16_t word = (uint16_t)lround(INT16_MAX * LOUDEST * tanh(level));
        (void)putc(word & 0xff, file);
        (void)putc(word >> 8, file);
    }
    free(clicks.items);
}
