/* Frames in which walls do no work. */
#include "study/verify/envelope.h"

/* Scaling the velocities after a bounce lowers the energy only as it is seen at rest. */
Rest rest_of_world(const Stage *stage) {
    return (Rest){.walls = stage->speed_kept < 1 ? 2 : 0};
}

/* A paddle's spin works on a ball in any frame, if it can grip it. */
Rest rest_of_meeting(const Stage *stage, const Meeting *meeting) {
    Contact contact = meeting->contact;
    if (!stage_is_wall(stage, contact))
        return (Rest){0};
    bool rough = stage_is_rough(stage, contact);
    bool piece = stage_is_piece(stage, contact);
    bool flat = piece && piece_is_flat(stage_shape(stage, contact)->piece);
    return (Rest){.walls = flat && !rough ? 1 : 2,
                  .normal = meeting->normal,
                  .velocity = meeting->before[1].v,
                  .error = meeting->before[1].ev,
                  .lost = rough && !piece &&
                          vec_largest(stage->start.balls[contact.other].spin.rim) > 0};
}

static bool suits(const Rest *rest, Vec velocity) {
    Vec drift = vec_sub(velocity, rest->velocity);
    return rest->walls == 0 ||
           (rest->walls == 1 ? vec_dot(drift, rest->normal) : vec_largest(drift)) == 0;
}

void rest_join(Rest *rest, Rest other) {
    rest->lost = rest->lost || other.lost;
    if (other.walls == 0)
        return;
    if (!suits(&other, rest->velocity) || rest->walls == 0) {
        rest->lost = rest->lost || !suits(rest, other.velocity);
        rest->velocity = other.velocity;
    }
    bool parallel = rest->walls == 1 && vec_largest(vec_across(other.normal, rest->normal)) == 0;
    rest->walls = rest->walls == 0 || parallel ? other.walls : 2;
    rest->normal = other.normal;
    rest->error = fmax(rest->error, other.error);
}
