#include "draw/camera.h"

#include "draw/bounds.h"

/* At an azimuth of 0, x points right, unless it is the vertical. */
Camera camera_new(const Scene *scene, double azimuth, double elevation) {
    Camera camera = {.right = {{1, 0, 0}}, .up = {{0, 1, 0}}, .toward = {{0, 0, 1}}};
    if (scene->dimension == 2)
        return camera;
    double round = (azimuth - (scene->up == 1 ? -90 : 0)) * M_PI / 180;
    double above = elevation * M_PI / 180;
    const double right[] = {0, cos(round), sin(round)};
    const double up[] = {cos(above), -sin(above) * sin(round), sin(above) * cos(round)};
    const double toward[] = {sin(above), cos(above) * sin(round), -cos(above) * cos(round)};
    for (int k = 0; k < MAX_DIMENSION; k++) {
        int axis = (scene->up + k) % MAX_DIMENSION;
        camera.right.at[axis] = right[k];
        camera.up.at[axis] = up[k];
        camera.toward.at[axis] = toward[k];
    }
    return camera;
}

Vec camera_extent(const Camera *camera, const Box *box) {
    Vec extent = VEC_ZERO;
    for (int k = 0; k < MAX_DIMENSION; k++) {
        extent.at[0] += fabs(camera->right.at[k]) * (box->high[k] - box->low[k]);
        extent.at[1] += fabs(camera->up.at[k]) * (box->high[k] - box->low[k]);
    }
    return extent;
}

void camera_fit(Camera *camera, const Box *box, Panel panel) {
    Vec extent = camera_extent(camera, box);
    camera->middle = vec_addmul(vec_scale(0.5, box_corner(box, 0)), 0.5, box_corner(box, 7));
    camera->x = panel.x + panel.width / 2;
    camera->y = panel.y + panel.height / 2;
    camera->scale = fmin(panel.width / extent.at[0], panel.height / extent.at[1]);
}

Vec camera_project(const Camera *camera, Vec point) {
    Vec offset = vec_scale(camera->scale, vec_sub(point, camera->middle));
    return (Vec){{camera->x + vec_dot(offset, camera->right),
                  camera->y - vec_dot(offset, camera->up), vec_dot(offset, camera->toward)}};
}
