// The API's promises: errors in place of crashes, structs that can grow, and any engine's space.
#include "support.h"

static const char orbit[] = "preset = 'orbit'\nyaw_degrees = 30\npitch_degrees = 20";

static CamrigRig *new_rig(const char *setup, const CamrigSpace *space) {
    CamrigRig *rig;
    OK(camrig_rig_new(setup, strlen(setup), space, &rig, &error));
    return rig;
}

static CamrigWorld *new_world(const CamrigSpace *space) {
    CamrigWorld *world;
    OK(camrig_world_new(space, &world, &error));
    return world;
}

static CamrigInput standing(void) {
    CamrigInput input = CAMRIG_INIT(CamrigInput);
    input.dt = 1.0f / 60;
    input.aspect = 1.5f;
    return input;
}

static CamrigFrame update(CamrigRig *rig, const CamrigWorld *world) {
    const CamrigInput input = standing();
    CamrigFrame frame = CAMRIG_INIT(CamrigFrame);
    OK(camrig_rig_update(rig, &input, world, &frame, &error));
    return frame;
}

static void nulls_are_errors(CamrigRig *rig, CamrigWorld *world) {
    const CamrigResult null = CAMRIG_RESULT_NULL;
    const CamrigInput input = standing();
    CamrigFrame frame = CAMRIG_INIT(CamrigFrame);
    CamrigRig *made = rig;
    CamrigWorld *other;
    FAILS(camrig_rig_new(NULL, 5, NULL, &made, &error), null, "setup");
    CHECK(made == NULL);
    FAILS(camrig_rig_new(orbit, strlen(orbit), NULL, NULL, &error), null, "rig");
    FAILS(camrig_rig_clone(rig, NULL, &error), null, "copy");
    FAILS(camrig_rig_update(NULL, &input, world, &frame, &error), null, "rig");
    FAILS(camrig_rig_update(rig, NULL, world, &frame, &error), null, "input");
    FAILS(camrig_rig_update(rig, &input, NULL, &frame, &error), null, "world");
    FAILS(camrig_rig_update(rig, &input, world, NULL, &error), null, "frame");
    FAILS(camrig_rig_set_owners(rig, NULL, 2, &error), null, "owners");
    FAILS(camrig_rig_set_flag(rig, NULL, true, &error), null, "name");
    FAILS(camrig_rig_set_actors(rig, NULL, 1, &error), null, "actors");
    FAILS(camrig_rig_kick(rig, NULL, &error), null, "kick");
    FAILS(camrig_rig_setup(rig, NULL, 0, NULL, &error), null, "length");
    FAILS(camrig_world_new(NULL, NULL, &error), null, "world");
    FAILS(camrig_world_load(NULL, NULL, &other, &error), null, "path");
    FAILS(camrig_world_add(world, NULL, NULL, &error), null, "collider");
    FAILS(camrig_world_move(world, 1, NULL, NULL, &error), null, "position");
    FAILS(camrig_world_remove(NULL, 1, &error), null, "world");
    FAILS(camrig_world_sweep(world, NULL, NULL, NULL, &error), null, "query");
    FAILS(camrig_world_from_callbacks(&CAMRIG_INIT(CamrigCallbacks), NULL, &other, &error), null, "sweep");
    FAILS(camrig_suite_check(NULL, world, NULL, 0, &error), null, "suite");
    CHECK(camrig_rig_look(NULL, 0, 0, NULL) == null);
    camrig_rig_free(NULL);
    camrig_world_free(NULL);
    camrig_suite_free(NULL);
}

static void bad_numbers_change_nothing(CamrigRig *rig, CamrigWorld *world) {
    const CamrigResult value = CAMRIG_RESULT_VALUE;
    const CamrigVec3 eye = update(rig, world).eye;
    FAILS(camrig_rig_look(rig, NAN, 0, &error), value, "finite");
    FAILS(camrig_rig_stick(rig, 0, INFINITY, &error), value, "finite");
    FAILS(camrig_rig_set_distance(rig, NAN, &error), value, "finite");
    FAILS(camrig_rig_set_actors(rig, &(CamrigActor){.size = sizeof(CamrigActor), .radius = NAN}, 1, &error), value,
          "radius");
    FAILS(camrig_rig_set_owners(rig, (uint64_t[]){1}, (size_t)-1, &error), value, "owners");
    FAILS(camrig_rig_probe(rig, 99, &CAMRIG_INIT(CamrigProbe), &error), value, "99");
    FAILS(camrig_rig_kick(rig, &(CamrigKick){.size = sizeof(CamrigKick), .kind = 9}, &error), value, "9");
    FAILS(camrig_rig_kick(rig, &(CamrigKick){.size = sizeof(CamrigKick), .amount = NAN}, &error), value, "NaN");

    CamrigInput input = standing();
    CamrigFrame frame = CAMRIG_INIT(CamrigFrame);
    input.feet.y = NAN;
    FAILS(camrig_rig_update(rig, &input, world, &frame, &error), value, "subject");
    CHECK(frame.status == CAMRIG_STATUS_BAD_INPUT && !frame.is_safe && distance(frame.eye, eye) == 0);

    CamrigCollider solid = CAMRIG_INIT(CamrigCollider);
    solid.position.x = NAN;
    FAILS(camrig_world_add(world, &solid, NULL, &error), value, "position");
    solid.position.x = 0;
    solid.shape = CAMRIG_SHAPE_MESH;
    solid.vertices = (CamrigVec3[]){{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    solid.vertex_count = 3;
    solid.indices = (uint32_t[]){0, 1, 3};
    solid.index_count = 3;
    FAILS(camrig_world_add(world, &solid, NULL, &error), value, "an index is 3");
    FAILS(camrig_world_remove(world, 77, &error), value, "77");
    CamrigWorld *other;
    const CamrigSpace flat = {.size = sizeof flat, .up = CAMRIG_AXIS_PLUS_Z};
    FAILS(camrig_world_new(&flat, &other, &error), value, "different axes");
    CHECK(distance(update(rig, world).eye, eye) < 1e-5f);
}

static void bad_text_names_its_cause(CamrigRig *rig, CamrigWorld *world) {
    const char *cases[][2] = {
        {"", "empty"},
        {"preset = ", "line 1"},
        {"\xff\xfe\xfd", ""},
        {"\ndistanse = 3", "did you mean `distance`"},
        {"\n\nlens.near = -1", "line 3"},
        {"{\"version\": 99}", "version"},
    };
    const CamrigVec3 eye = update(rig, world).eye;
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        const char *text = cases[index][0];
        FAILS(camrig_rig_set_setup(rig, text, strlen(text), &error), CAMRIG_RESULT_TEXT, cases[index][1]);
    }
    CHECK(distance(update(rig, world).eye, eye) < 1e-5f);
    CamrigWorld *other;
    FAILS(camrig_world_load("missing.glb", NULL, &other, &error), CAMRIG_RESULT_TEXT, "missing.glb");
    camrig_rig_free(new_rig("\xef\xbb\xbfPreset = 'Lock_On'\r\n", NULL));
}

static void the_setup_comes_back_as_text(CamrigRig *rig, CamrigWorld *world) {
    size_t length;
    char start[4];
    OK(camrig_rig_setup(rig, start, sizeof start, &length, &error));
    CHECK(strlen(start) == 3);
    char *json = malloc(length);
    OK(camrig_rig_setup(rig, json, length, &length, &error));
    CamrigRig *again = new_rig(json, NULL);
    CHECK(distance(update(again, world).eye, update(rig, world).eye) == 0);
    camrig_rig_free(again);
    free(json);
}

static void flags_and_zones_choose_the_camera(CamrigRig *rig, CamrigWorld *world) {
    const char *setup = "cameras = [{ name = 'walk' }, { name = 'aim', priority = 2, when = 'aiming' },"
                        "{ name = 'lift', priority = 1, zones = [{ name = 'car', center = [9, 0, 0], radius = 2 }] }]";
    OK(camrig_rig_set_setup(rig, setup, strlen(setup), &error));
    CHECK(strcmp(update(rig, world).camera, "walk") == 0 && !update(rig, world).is_new_camera);
    OK(camrig_rig_move_zone(rig, "car", &(CamrigVec3){0, 0, 0}, 0, &error));
    CHECK(strcmp(update(rig, world).camera, "lift") == 0);
    OK(camrig_rig_set_flag(rig, "aiming", true, &error));
    const CamrigFrame frame = update(rig, world);
    CHECK(strcmp(frame.camera, "aim") == 0 && frame.is_new_camera);
    FAILS(camrig_rig_move_zone(rig, "cart", &(CamrigVec3){0, 0, 0}, 0, &error), CAMRIG_RESULT_VALUE, "cart");
}

static void saved_state_gives_the_same_frames(CamrigRig *rig, CamrigWorld *world) {
    OK(camrig_rig_kick(rig, &(CamrigKick){.size = sizeof(CamrigKick), .amount = 1}, &error));
    update(rig, world);
    size_t length;
    OK(camrig_rig_save(rig, NULL, 0, &length, &error));
    uint8_t *bytes = malloc(length);
    FAILS(camrig_rig_save(rig, bytes, length - 1, &length, &error), CAMRIG_RESULT_VALUE, "needs");
    OK(camrig_rig_save(rig, bytes, length, &length, &error));
    CamrigRig *other = new_rig("preset = 'chase'", NULL);
    FAILS(camrig_rig_load(other, bytes, length / 2, &error), CAMRIG_RESULT_VALUE, "");
    OK(camrig_rig_load(other, bytes, length, &error));
    CHECK(distance(update(other, world).eye, update(rig, world).eye) == 0);
    camrig_rig_free(other);
    free(bytes);
}

static void stored_shots_play_by_name(CamrigRig *rig, CamrigWorld *world) {
    const char *setup = "shots.gate = [{ eye = [6, 3, 0], look_at = [0, 1, -9], blend_in = 0 }]";
    OK(camrig_rig_set_setup(rig, setup, strlen(setup), &error));
    FAILS(camrig_rig_play(rig, "gait", &error), CAMRIG_RESULT_VALUE, "gait");
    OK(camrig_rig_play(rig, "gate", &error));
    const CamrigFrame frame = update(rig, world);
    CHECK(frame.is_directed && distance(frame.eye, (CamrigVec3){6, 3, 0}) < 1e-4f);
    OK(camrig_rig_stop_shots(rig, &error));
    update(rig, world);
    CHECK(!update(rig, world).is_directed);
}

static void a_stick_moves_along_the_view_and_water_has_sides(CamrigRig *rig, CamrigWorld *world) {
    const CamrigFrame dry = update(rig, world);
    CamrigVec3 way;
    OK(camrig_rig_move_direction(rig, 0, 1, &way, &error));
    CHECK(distance(way, (CamrigVec3){-0.5f, 0, -sqrtf(0.75f)}) < 1e-4f && distance(way, dry.move_forward) < 1e-4f);
    CamrigInput input = standing();
    CamrigFrame frame = CAMRIG_INIT(CamrigFrame);
    input.has_water = true;
    input.water.y = 20;
    OK(camrig_rig_update(rig, &input, world, &frame, &error));
    CHECK(frame.is_underwater && !dry.is_underwater);
}

static void a_clone_gives_the_same_frames(CamrigRig *rig, CamrigWorld *world) {
    const CamrigVec3 still = update(rig, world).eye;
    OK(camrig_rig_kick(rig, &(CamrigKick){.size = sizeof(CamrigKick), .amount = 1}, &error));
    update(rig, world);
    CamrigRig *copy;
    OK(camrig_rig_clone(rig, &copy, &error));
    const CamrigVec3 shaken = update(rig, world).eye;
    CHECK(distance(update(copy, world).eye, shaken) == 0 && distance(shaken, still) > 1e-3f);
    camrig_rig_free(copy);
}

// Each struct is on the heap at its stated size, so that valgrind sees a read or a write beyond it.
static void structs_may_be_older_or_newer(CamrigRig *rig, CamrigWorld *world) {
    const CamrigVec3 eye = update(rig, world).eye;
    const uint32_t sizes[][2] = {{offsetof(CamrigInput, facing), offsetof(CamrigFrame, rotation)},
                                 {sizeof(CamrigInput) + 64, sizeof(CamrigFrame) + 64}};
    for (size_t age = 0; age < 2; age++) {
        CamrigInput *input = calloc(1, sizes[age][0]);
        CamrigFrame *frame = calloc(1, sizes[age][1]);
        if (!input || !frame) {
            abort();
        }
        input->size = sizes[age][0];
        input->aspect = 1.5f;
        frame->size = sizes[age][1];
        OK(camrig_rig_update(rig, input, world, frame, &error));
        CHECK(frame->size == sizes[age][1] && distance(frame->eye, eye) < 1e-5f);
        input->size = 0;
        FAILS(camrig_rig_update(rig, input, world, frame, &error), CAMRIG_RESULT_VALUE, "CAMRIG_INIT");
        free(input);
        free(frame);
    }
}

typedef struct {
    int32_t answer;
    float distance;
    CamrigRig *rig;
    CamrigWorld *world;
    CamrigResult nested;
} Faulty;

static int32_t faulty(void *user, const CamrigQuery *query, CamrigHit *hit) {
    Faulty *state = user;
    state->nested = camrig_rig_teleport(state->rig, NULL);
    camrig_rig_free(state->rig);
    camrig_world_free(state->world);
    hit->distance = state->distance;
    hit->point = query->from;
    hit->normal.y = 1;
    return state->answer;
}

static void callbacks_may_fail(CamrigRig *rig, CamrigWorld *open) {
    Faulty state = {.answer = CAMRIG_ANSWER_FAILED, .rig = rig};
    const CamrigCallbacks callbacks = {.size = sizeof callbacks, .user = &state, .sweep = faulty, .nearest = faulty};
    OK(camrig_world_from_callbacks(&callbacks, NULL, &state.world, &error));
    const CamrigInput input = standing();
    CamrigFrame frame = CAMRIG_INIT(CamrigFrame);
    FAILS(camrig_rig_update(rig, &input, state.world, &frame, &error), CAMRIG_RESULT_CALLBACK, "returning -1");
    CHECK(state.nested == CAMRIG_RESULT_BUSY && !frame.is_safe);

    state.answer = CAMRIG_ANSWER_HIT;
    state.distance = NAN;
    FAILS(camrig_rig_update(rig, &input, state.world, &frame, &error), CAMRIG_RESULT_CALLBACK, "cannot be right");
    CHECK(update(rig, open).is_safe);

    state.rig = NULL;
    state.answer = CAMRIG_ANSWER_MISS;
    CamrigSuite *suite;
    OK(camrig_suite_new(0, NULL, &suite, &error));
    FAILS(camrig_suite_check(suite, state.world, NULL, 0, &error), CAMRIG_RESULT_CONFORMANCE, "a wall stops");
    camrig_suite_free(suite);
    camrig_world_free(state.world);
}

static CamrigVec3 cross(CamrigVec3 a, CamrigVec3 b) {
    return (CamrigVec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static CamrigVec3 rotate(CamrigQuat q, CamrigVec3 v) {
    const CamrigVec3 axis = {q.x, q.y, q.z}, a = cross(axis, v), b = cross(axis, a);
    return (CamrigVec3){v.x + 2 * (q.w * a.x + b.x), v.y + 2 * (q.w * a.y + b.y), v.z + 2 * (q.w * a.z + b.z)};
}

// X forward, Y right, Z up, in centimetres: left-handed.
static const CamrigSpace mirrored = {sizeof mirrored, CAMRIG_AXIS_PLUS_Y, CAMRIG_AXIS_PLUS_Z, CAMRIG_AXIS_PLUS_X, 100};

static void another_space_gives_the_same_view(CamrigRig *rig, CamrigWorld *world) {
    CamrigRig *other = new_rig(orbit, &mirrored);
    CamrigWorld *other_world = new_world(&mirrored);
    // The same turned wall. A turn to the left is positive about a right-handed up, and negative about a left-handed.
    CamrigCollider wall = {.size = sizeof wall, .position = {0, 2, 3}, .box_size = {9, 4, 1}};
    wall.rotation = (CamrigQuat){0, sinf(0.2f), 0, cosf(0.2f)};
    OK(camrig_world_add(world, &wall, NULL, &error));
    wall = (CamrigCollider){.size = sizeof wall, .position = {-300, 0, 200}, .box_size = {100, 900, 400}};
    wall.rotation = (CamrigQuat){0, 0, -sinf(0.2f), cosf(0.2f)};
    OK(camrig_world_add(other_world, &wall, NULL, &error));

    const CamrigFrame ours = update(rig, world), theirs = update(other, other_world);
    CHECK(ours.status == CAMRIG_STATUS_OBSTRUCTED);
    CHECK(distance(theirs.eye, (CamrigVec3){-100 * ours.eye.z, 100 * ours.eye.x, 100 * ours.eye.y}) < 0.01f);
    CHECK(fabsf(theirs.near_plane - 100 * ours.near_plane) < 1e-4f);
    CHECK(distance(theirs.forward, (CamrigVec3){-ours.forward.z, ours.forward.x, ours.forward.y}) < 1e-5f);
    CHECK(distance(rotate(ours.rotation, (CamrigVec3){0, 0, -1}), ours.forward) < 1e-5f);
    CHECK(distance(rotate(theirs.rotation, (CamrigVec3){1, 0, 0}), theirs.forward) < 1e-5f);
    CHECK(distance(rotate(theirs.rotation, (CamrigVec3){0, 0, 1}), theirs.up) < 1e-5f);
    camrig_rig_free(other);
    camrig_world_free(other_world);
}

static int32_t sweep_inner(void *inner, const CamrigQuery *query, CamrigHit *hit) {
    bool is_hit;
    OK(camrig_world_sweep(inner, query, &is_hit, hit, &error));
    return is_hit;
}

static void callbacks_are_asked_in_their_own_space(CamrigRig *rig, CamrigWorld *world) {
    CamrigWorld *inner = new_world(&mirrored), *outer;
    CamrigCollider wall = {.size = sizeof wall, .position = {0, 2, 3}, .box_size = {9, 4, 1}};
    OK(camrig_world_add(world, &wall, NULL, &error));
    wall = (CamrigCollider){.size = sizeof wall, .position = {-300, 0, 200}, .box_size = {100, 900, 400}};
    OK(camrig_world_add(inner, &wall, NULL, &error));
    const CamrigCallbacks callbacks = {sizeof callbacks, inner, sweep_inner, sweep_inner, NULL};
    OK(camrig_world_from_callbacks(&callbacks, &mirrored, &outer, &error));
    CamrigRig *other = new_rig(orbit, NULL);
    const CamrigFrame frame = update(other, outer);
    CHECK(frame.status == CAMRIG_STATUS_OBSTRUCTED && distance(frame.eye, update(rig, world).eye) < 1e-4f);
    camrig_rig_free(other);
    camrig_world_free(outer);
    camrig_world_free(inner);
}

static void the_built_in_world_conforms_in_another_space(void) {
    CamrigSuite *suite;
    CamrigWorld *world = new_world(&mirrored);
    OK(camrig_suite_new(2 * CAMRIG_FEATURE_FAR_FROM_ORIGIN - 1, &mirrored, &suite, &error));
    for (size_t index = 0; index < camrig_suite_solid_count(suite); index++) {
        CamrigCollider solid = CAMRIG_INIT(CamrigCollider);
        OK(camrig_suite_solid(suite, index, &solid, &error));
        OK(camrig_world_add(world, &solid, NULL, &error));
    }
    OK(camrig_suite_check(suite, world, NULL, 0, &error));
    camrig_suite_free(suite);
    camrig_world_free(world);
}

int main(void) {
    void (*tests[])(CamrigRig *, CamrigWorld *) = {
        nulls_are_errors,
        bad_numbers_change_nothing,
        bad_text_names_its_cause,
        the_setup_comes_back_as_text,
        flags_and_zones_choose_the_camera,
        saved_state_gives_the_same_frames,
        stored_shots_play_by_name,
        a_stick_moves_along_the_view_and_water_has_sides,
        a_clone_gives_the_same_frames,
        structs_may_be_older_or_newer,
        callbacks_may_fail,
        another_space_gives_the_same_view,
        callbacks_are_asked_in_their_own_space,
    };
    for (size_t index = 0; index < sizeof tests / sizeof *tests; index++) {
        CamrigRig *rig = new_rig(orbit, NULL);
        CamrigWorld *world = new_world(NULL);
        tests[index](rig, world);
        camrig_rig_free(rig);
        camrig_world_free(world);
    }
    the_built_in_world_conforms_in_another_space();
    printf("camrig %s: the API's tests pass\n", camrig_version());
}
