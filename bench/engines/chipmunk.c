/* Chipmunk2D 7, which works in doubles and has no unit of length. It has no swept collisions
 * either: its only defences against tunnelling are thick walls and a short step. */
#include "engine.h"

#include <chipmunk/chipmunk.h>

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

const int engine_digits = 17;

struct Engine {
    const Scene *scene;
    cpSpace *space;
    cpShape *shapes[]; /* by object; each shape's user data points at its own entry */
};

static cpVect vect(Point point) {
    return cpv(point.x, point.y);
}

/* Chipmunk multiplies the two shapes' elasticities. A pre-solve callback is its way to set another
 * value for a pair. */
static cpBool set_restitution(cpArbiter *arbiter, cpSpace *space, void *context) {
    (void)space;
    const Engine *engine = context;
    CP_ARBITER_GET_SHAPES(arbiter, a, b);
    size_t first = (size_t)((cpShape **)cpShapeGetUserData(a) - engine->shapes);
    size_t second = (size_t)((cpShape **)cpShapeGetUserData(b) - engine->shapes);
    cpArbiterSetRestitution(arbiter, scene_restitution(engine->scene, first, second));
    return cpTrue;
}

/* Smooth discs never turn, which an infinite moment makes exact. Friction is 0 by default. */
static cpShape *new_disc(cpSpace *space, const Disc *disc) {
    cpBody *body = cpSpaceAddBody(space, cpBodyNew(disc->mass, INFINITY));
    cpBodySetPosition(body, vect(disc->position));
    cpBodySetVelocity(body, vect(disc->velocity));
    return cpCircleShapeNew(body, disc->radius, cpvzero);
}

/* A segment with a radius, set back so that its surface is the wall. */
static cpShape *new_slab(cpSpace *space, const Slab *slab) {
    cpVect centre = cpvsub(vect(slab->centre), cpvmult(vect(slab->normal), slab->thickness / 2));
    cpVect half = cpvmult(cpvperp(vect(slab->normal)), slab->half_length);
    return cpSegmentShapeNew(cpSpaceGetStaticBody(space), cpvsub(centre, half),
                             cpvadd(centre, half), slab->thickness / 2);
}

/* A debug build of the library, such as Debian's, prints a banner where the trace goes. */
static cpSpace *new_space_quietly(void) {
    int output = dup(STDOUT_FILENO);
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(nowhere, STDOUT_FILENO);
    cpSpace *space = cpSpaceNew();
    fflush(stdout);
    dup2(output, STDOUT_FILENO);
    close(nowhere);
    close(output);
    return space;
}

/* The defaults that stay: 10 iterations, no damping, no sleeping, and overlaps that shrink by a
 * tenth in 1/60 s. There is no speed below which a contact stops bouncing. */
Engine *engine_new(const Scene *scene) {
    size_t count = scene->disc_count + scene->slab_count;
    Engine *engine = calloc(1, sizeof *engine + count * sizeof *engine->shapes);
    if (!engine)
        abort();
    engine->scene = scene;
    cpSpace *space = engine->space = new_space_quietly();
    if (scene->iterations)
        cpSpaceSetIterations(space, scene->iterations);
    cpSpaceSetGravity(space, vect(scene->gravity));
    /* The default of 0.1 suits pixels, and it should be as large as can't be seen. A hundredth of
     * a radius is also what Box2D allows a ball of its favourite size. */
    cpSpaceSetCollisionSlop(space, scene->least_radius / 100);
    cpCollisionHandler *handler = cpSpaceAddDefaultCollisionHandler(space);
    handler->preSolveFunc = set_restitution;
    handler->userData = engine;
    for (size_t i = 0; i < count; i++) {
        engine->shapes[i] = i < scene->disc_count
                                ? new_disc(space, &scene->discs[i])
                                : new_slab(space, &scene->slabs[i - scene->disc_count]);
        cpShapeSetUserData(engine->shapes[i], &engine->shapes[i]);
        cpSpaceAddShape(space, engine->shapes[i]);
    }
    return engine;
}

void engine_free(Engine *engine) {
    cpSpaceFree(engine->space);
    for (size_t i = 0; i < engine->scene->disc_count + engine->scene->slab_count; i++) {
        if (i < engine->scene->disc_count)
            cpBodyFree(cpShapeGetBody(engine->shapes[i]));
        cpShapeFree(engine->shapes[i]);
    }
    free(engine);
}

void engine_step(Engine *engine) {
    cpSpaceStep(engine->space, engine->scene->step);
}

void engine_state(const Engine *engine, size_t disc, Point *position, Point *velocity) {
    const cpBody *body = cpShapeGetBody(engine->shapes[disc]);
    *position = (Point){cpBodyGetPosition(body).x, cpBodyGetPosition(body).y};
    *velocity = (Point){cpBodyGetVelocity(body).x, cpBodyGetVelocity(body).y};
}
