// Plays replays, and requires the very eyes that Rust gave. bindings/replay has their format.
#define _POSIX_C_SOURCE 200809L
#include "support.h"

enum { SUBJECT = 1, MOST_COLLIDERS = 4096 };

static char *cursor;

static bool take(const char *word) {
    cursor += strspn(cursor, " ");
    const bool is_next = strncmp(cursor, word, strlen(word)) == 0;
    cursor += is_next ? strlen(word) : 0;
    return is_next;
}

static float number(void) { return strtof(cursor, &cursor); }

static CamrigVec3 point(void) {
    const float x = number(), y = number(), z = number();
    return (CamrigVec3){x, y, z};
}

static CamrigQuat rotation(void) {
    const CamrigVec3 axis = point();
    return (CamrigQuat){axis.x, axis.y, axis.z, number()};
}

static uint64_t add_box(CamrigWorld *world) {
    CamrigCollider box = CAMRIG_INIT(CamrigCollider);
    box.can_fade = true;
    box.is_foliage = take("foliage");
    box.owner = take("owned") ? SUBJECT : 0;
    take("solid");
    box.box_size = point();
    box.position = point();
    box.rotation = rotation();
    uint64_t id;
    OK(camrig_world_add(world, &box, &id, &error));
    return id;
}

static uint64_t add_mesh(CamrigWorld *world) {
    CamrigVec3 *vertices = calloc(strlen(cursor), sizeof *vertices);
    CamrigCollider mesh = CAMRIG_INIT(CamrigCollider);
    while (vertices && *cursor != '\n') {
        vertices[mesh.vertex_count++] = point();
    }
    mesh.shape = CAMRIG_SHAPE_MESH;
    mesh.vertices = vertices;
    uint64_t id;
    OK(camrig_world_add(world, &mesh, &id, &error));
    free(vertices);
    return id;
}

static void play_frame(CamrigRig *rig, const CamrigWorld *world, const char *path) {
    CamrigInput input = CAMRIG_INIT(CamrigInput);
    CamrigFrame frame = CAMRIG_INIT(CamrigFrame);
    const float time = number();
    input.dt = number();
    input.aspect = number();
    input.feet = point();
    input.facing = point();
    input.up = point();
    OK(camrig_rig_update(rig, &input, world, &frame, &error));
    const float apart = distance(frame.eye, point());
    if (apart != 0) {
        fprintf(stderr, "%s: at %g s the eye is %g m from Rust's\n", path, time, apart);
        exit(EXIT_FAILURE);
    }
}

static int play(const char *path) {
    FILE *file = fopen(path, "r");
    if (!file) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    CamrigRig *rig = NULL;
    CamrigWorld *world;
    OK(camrig_world_new(NULL, &world, &error));
    static uint64_t ids[MOST_COLLIDERS];
    size_t count = 0, capacity = 0;
    int frames = 0;
    char *line = NULL;
    while (getline(&line, &capacity, file) > 0) {
        cursor = line;
        CHECK(count < MOST_COLLIDERS);
        if (take("setup")) {
            OK(camrig_rig_new(cursor, strlen(cursor), NULL, &rig, &error));
            OK(camrig_rig_set_owners(rig, (uint64_t[]){SUBJECT}, 1, &error));
        } else if (take("box")) {
            ids[count++] = add_box(world);
        } else if (take("mesh")) {
            ids[count++] = add_mesh(world);
        } else if (take("move")) {
            const uint64_t id = ids[(size_t)number()];
            const CamrigVec3 position = point();
            const CamrigQuat turn = rotation();
            OK(camrig_world_move(world, id, &position, &turn, &error));
        } else if (take("change")) {
            OK(camrig_rig_set_setup(rig, cursor, strlen(cursor), &error));
        } else if (take("teleport")) {
            OK(camrig_rig_teleport(rig, &error));
        } else if (take("orbit")) {
            OK(camrig_rig_set_yaw(rig, number(), &error));
            OK(camrig_rig_set_pitch(rig, number(), &error));
            OK(camrig_rig_set_distance(rig, number(), &error));
        } else {
            CHECK(take("frame"));
            play_frame(rig, world, path);
            frames++;
        }
    }
    free(line);
    fclose(file);
    camrig_rig_free(rig);
    camrig_world_free(world);
    return frames;
}

int main(int count, char **paths) {
    int frames = 0;
    for (int index = 1; index < count; index++) {
        frames += play(paths[index]);
    }
    CHECK(frames > 0);
    printf("%d frames of %d replays have Rust's eyes exactly\n", frames, count - 1);
}
