/* Runs an exported world in a game engine, and writes the trace to standard output. */
#include "engine.h"

#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Arguments {
    const char *world;
    double rate;  /* steps in a unit of time */
    double until; /* negative for the world's own */
    double every; /* steps from one sample to the next */
    double iterations;
} Arguments;

static bool read_positive(double *out, const char *text) {
    char *end = NULL;
    *out = strtod(text, &end);
    return !*end && *out > 0 && *out < 1e9;
}

static bool read_arguments(Arguments *arguments, int argc, char **argv) {
    static const struct option options[] = {{"rate", required_argument, NULL, 0},
                                            {"until", required_argument, NULL, 1},
                                            {"every", required_argument, NULL, 2},
                                            {"iterations", required_argument, NULL, 3},
                                            {NULL, 0, NULL, 0}};
    double *targets[] = {&arguments->rate, &arguments->until, &arguments->every,
                         &arguments->iterations};
    for (int code = 0; (code = getopt_long(argc, argv, "", options, NULL)) != -1;)
        if (code == '?' || !read_positive(targets[code], optarg))
            return false;
    arguments->world = argv[optind];
    return optind == argc - 1 && arguments->every == floor(arguments->every) &&
           arguments->iterations == floor(arguments->iterations);
}

static void write_id(const char *id) {
    bool quoted = strpbrk(id, ",\" \r\n");
    fputs(quoted ? "\"" : "", stdout);
    for (; *id; id++) {
        if (*id == '"')
            putchar('"');
        putchar(*id);
    }
    fputs(quoted ? "\"" : "", stdout);
}

static void write_sample(const Engine *engine, const Scene *scene, double time) {
    for (size_t i = 0; i < scene->disc_count; i++) {
        Point p;
        Point v;
        engine_state(engine, i, &p, &v);
        printf("%.17g,", time);
        write_id(scene->discs[i].id);
        printf(",%.*g,%.*g,%.*g,%.*g\n", engine_digits, p.x, engine_digits, p.y, engine_digits, v.x,
               engine_digits, v.y);
    }
}

static void run(const Scene *scene, const Arguments *arguments) {
    Engine *engine = engine_new(scene);
    puts("time,ball,x,y,vx,vy");
    for (long n = 0; !ferror(stdout); n++) {
        double time = (double)n / arguments->rate;
        if (n % (long)arguments->every == 0 || time >= scene->until)
            write_sample(engine, scene, time);
        if (time >= scene->until)
            break;
        engine_step(engine);
    }
    engine_free(engine);
}

int main(int argc, char **argv) {
    Arguments arguments = {.rate = 60, .until = -1, .every = 1};
    if (!read_arguments(&arguments, argc, argv)) {
        fprintf(stderr,
                "Usage: %s WORLD [--rate HZ] [--until T] [--every N] [--iterations K]\n\n"
                "WORLD comes from 'carom export', and - is standard input. The engine takes HZ\n"
                "steps in a unit of time (default 60) up to T (default: the world's 'until'), and\n"
                "every Nth (default 1) goes to standard output as CSV. K replaces the number of\n"
                "velocity iterations that the engine's manual suggests.\n",
                argv[0]);
        return 2;
    }
    Scene scene = {.step = 1 / arguments.rate,
                   .until = arguments.until,
                   .iterations = (int)arguments.iterations};
    const char *fault = scene_read(&scene, arguments.world);
    if (!fault)
        run(&scene, &arguments);
    if (!fault && (fflush(stdout) != 0 || ferror(stdout)))
        fault = "its trace could not all be written";
    if (fault)
        fprintf(stderr, "%s: %s\n", arguments.world, fault);
    scene_clear(&scene);
    return fault ? 2 : 0;
}
