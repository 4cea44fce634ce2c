/* Box2D 2.4, which works in 32-bit floats, with tolerances that are fixed in metres. */
#include "engine.h"

#include <box2d/box2d.h>

#include <cmath>
#include <vector>

const int engine_digits = 9;

namespace {

/* The counts that the manual suggests. */
const int velocity_iterations = 8;
const int position_iterations = 3;

/* Metres in a unit of the scene. The manual wants moving bodies from 0.1 to 10 m, and best 1 m.
 * Box2D also slows any body that would go more than 2 m in a step, so a fast scene is made smaller,
 * as far as that range allows. A power of two adds no rounding. */
double scale_for(const Scene &scene) {
    double typical = 2 * std::sqrt(scene.least_radius * scene.most_radius);
    double scale = std::exp2(-std::round(std::log2(typical)));
    while (scale * scene.top_speed * scene.step > b2_maxTranslation &&
           scale * scene.least_radius >= 0.1)
        scale /= 2;
    return scale;
}

} // namespace

struct Engine final : b2ContactListener {
    const Scene &scene;
    const double scale;
    b2World world;
    std::vector<b2Body *> bodies; /* by object */

    explicit Engine(const Scene &given)
        : scene(given), scale(scale_for(given)), world(metres(given.gravity)) {
        /* A sleeping body loses its velocity, and Carom's balls may be as slow as they like. */
        world.SetAllowSleeping(false);
        world.SetContactListener(this);
        for (size_t i = 0; i < scene.disc_count; i++)
            add_disc(scene.discs[i]);
        for (size_t i = 0; i < scene.slab_count; i++)
            add_slab(scene.slabs[i]);
    }

    float metres(double length) const {
        return static_cast<float>(length * scale);
    }

    b2Vec2 metres(Point point) const {
        return {metres(point.x), metres(point.y)};
    }

    Point units(b2Vec2 vector) const {
        return {vector.x / scale, vector.y / scale};
    }

    b2Body *add_body(b2BodyDef definition, const b2Shape &shape) {
        definition.userData.pointer = bodies.size();
        b2FixtureDef fixture;
        fixture.shape = &shape;
        fixture.friction = 0;
        /* By default a contact that closes at under 1 m/s does not bounce. */
        fixture.restitutionThreshold = 0;
        bodies.push_back(world.CreateBody(&definition));
        bodies.back()->CreateFixture(&fixture);
        return bodies.back();
    }

    void add_disc(const Disc &disc) {
        b2BodyDef definition;
        definition.type = b2_dynamicBody;
        definition.position = metres(disc.position);
        definition.linearVelocity = metres(disc.velocity);
        definition.fixedRotation = true; /* smooth discs never turn */
        /* Walls are always swept against, and other balls only by bullets. The flag is for fast
         * bodies, and any ball may be struck, so all have it if one might go a radius in a step. */
        definition.bullet = scene.top_speed * scene.step > scene.least_radius;
        b2CircleShape circle;
        circle.m_radius = metres(disc.radius);
        const b2MassData mass = {static_cast<float>(disc.mass), b2Vec2_zero, 0};
        add_body(definition, circle)->SetMassData(&mass);
    }

    /* Polygons and edges have a skin of 1 cm, which the manual says to leave alone. A slab is set
     * back so that the outside of its skin is the wall; a two-sided edge can't be. */
    void add_slab(const Slab &slab) {
        b2BodyDef definition;
        definition.position = metres(slab.centre);
        b2Vec2 normal(static_cast<float>(slab.normal.x), static_cast<float>(slab.normal.y));
        b2Vec2 half = metres(slab.half_length) * normal.Skew();
        if (slab.thickness == 0) {
            b2EdgeShape edge;
            edge.SetTwoSided(-half, half);
            add_body(definition, edge);
            return;
        }
        b2Vec2 front = -b2_polygonRadius * normal;
        b2Vec2 back = -metres(slab.thickness) * normal;
        const b2Vec2 corners[] = {front - half, front + half, back + half, back - half};
        b2PolygonShape polygon;
        polygon.Set(corners, 4);
        add_body(definition, polygon);
    }

    /* Box2D takes the larger of the two fixtures' restitutions. This callback is its way to set
     * another value for a pair. */
    void PreSolve(b2Contact *contact, const b2Manifold * /* before */) override {
        size_t a = contact->GetFixtureA()->GetBody()->GetUserData().pointer;
        size_t b = contact->GetFixtureB()->GetBody()->GetUserData().pointer;
        contact->SetRestitution(static_cast<float>(scene_restitution(&scene, a, b)));
    }
};

Engine *engine_new(const Scene *scene) {
    return new Engine(*scene);
}

void engine_free(Engine *engine) {
    delete engine;
}

void engine_step(Engine *engine) {
    const Scene &scene = engine->scene;
    engine->world.Step(static_cast<float>(scene.step),
                       scene.iterations ? scene.iterations : velocity_iterations,
                       position_iterations);
}

void engine_state(const Engine *engine, size_t disc, Point *position, Point *velocity) {
    *position = engine->units(engine->bodies[disc]->GetPosition());
    *velocity = engine->units(engine->bodies[disc]->GetLinearVelocity());
}
