// Backs a player up to a wall in the built-in world, and prints where the camera goes.
#include <camrig.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static CamrigError error;

static void check(CamrigResult result) {
    if (result != CAMRIG_RESULT_OK) {
        fprintf(stderr, "camrig: %s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

int main(void) {
    CamrigWorld *world;
    check(camrig_world_new(NULL, &world, &error));
    CamrigCollider wall = CAMRIG_INIT(CamrigCollider);
    wall.position = (CamrigVec3){0, 2.5f, 6.5f};
    wall.box_size = (CamrigVec3){20, 5, 1};
    check(camrig_world_add(world, &wall, NULL, &error));

    const char *setup = "preset = 'orbit'\npitch_degrees = 10";
    CamrigRig *rig;
    check(camrig_rig_new(setup, strlen(setup), NULL, &rig, &error));

    CamrigInput input = CAMRIG_INIT(CamrigInput);
    CamrigFrame frame = CAMRIG_INIT(CamrigFrame);
    input.dt = 1.0f / 60;
    input.aspect = 16.0f / 9;
    for (int step = 0; step <= 150; step++) {
        input.feet.z = 2 * input.dt * (float)step;
        check(camrig_rig_look(rig, 0.5f, 0, &error)); // the mouse's movement
        check(camrig_rig_update(rig, &input, world, &frame, &error));
        if (step % 30 == 0) {
            printf("player at z = %.1f, eye at (%.2f, %.2f, %.2f)\n", input.feet.z, frame.eye.x, frame.eye.y,
                   frame.eye.z);
        }
    }

    camrig_rig_free(rig);
    camrig_world_free(world);
    return frame.is_safe && frame.eye.z < 6 ? EXIT_SUCCESS : EXIT_FAILURE;
}
