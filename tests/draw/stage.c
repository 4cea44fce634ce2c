#include "stage.h"

Stage stage_of(const char *world) {
    carom_error error;
    char *path = source_path(world);
    carom_document *document = strncmp(world, "worlds/", 7) == 0
                                   ? carom_document_read(path, &error)
                                   : carom_document_parse(world, strlen(world), "test", &error);
    free(path);
    cr_assert(document, "%s", error.message);
    Stage stage = {0};
    if (carom_document_get_kind(document) == CAROM_DOCUMENT_BALLS)
        stage.world = carom_world_new(document, &error);
    else
        stage.system = carom_system_new(document, &error);
    carom_document_free(document);
    cr_assert(stage.world || stage.system, "%s", error.message);
    stage.scene = scene_new(&(carom_subject){.world = stage.world, .system = stage.system},
                            (Pace){0}, &error);
    cr_assert(stage.scene, "%s", error.message);
    return stage;
}

void stage_free(Stage *stage) {
    scene_free(stage->scene);
    carom_system_free(stage->system);
    carom_world_free(stage->world);
}
