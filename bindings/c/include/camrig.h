// camrig: a third-person game camera. The licence is MIT or Apache-2.0, at your choice.
// cbindgen writes this file from the Rust source: `bindings/c/header` brings it up to date.
//
// - A function that can fail returns a CamrigResult, which is 0 for success, and puts the cause in its last argument.
//   That may be NULL. Any other NULL is an error, unless the function says what it means.
// - A pointer that is not NULL must point to a live value of its type, or to as many as its count says.
//   Nothing that you pass is kept after the call, but for a world's callbacks and their `user`.
// - A struct that starts with `size` may gain fields. Start it with CAMRIG_INIT, so that the library knows which
//   fields your program has. Zero is then every field's default.
// - Nothing is global. A rig serves one call at a time, and a world serves any number of rigs at once.
//   A call that would break that rule, from another thread or from a callback, gets CAMRIG_RESULT_BUSY.

#ifndef CAMRIG_H
#define CAMRIG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A struct with its size set, and all else zero: `CamrigInput input = CAMRIG_INIT(CamrigInput);`
#ifdef __cplusplus
#define CAMRIG_INIT(type) ([] { type value{}; value.size = sizeof value; return value; }())
#else
#define CAMRIG_INIT(type) ((type){.size = sizeof(type)})
#endif

// How a call ended. After a failure nothing has changed, unless the function says otherwise.
enum CamrigResult
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It worked.
    CAMRIG_RESULT_OK = 0,
    // A pointer was NULL.
    CAMRIG_RESULT_NULL,
    // A number, a name or a struct's size was refused.
    CAMRIG_RESULT_VALUE,
    // A setup or a level file was refused.
    CAMRIG_RESULT_TEXT,
    // One of the world's callbacks failed, or answered with a number that cannot be right.
    CAMRIG_RESULT_CALLBACK,
    // Another call is using the handle.
    CAMRIG_RESULT_BUSY,
    // The world failed the conformance suite.
    CAMRIG_RESULT_CONFORMANCE,
    // A bug in camrig. Free the handle, and please report the message.
    CAMRIG_RESULT_INTERNAL,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CamrigResult CamrigResult;
#else
typedef uint32_t CamrigResult;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The gravest step that it took to keep the near plane clear. Later versions may add more: test `is_safe`.
enum CamrigStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Nothing was in the way.
    CAMRIG_STATUS_CLEAR = 0,
    // A solid holds the eye short of where it wished to be.
    CAMRIG_STATUS_OBSTRUCTED,
    // The camera overlapped a solid, and was pushed out.
    CAMRIG_STATUS_PUSHED_OUT,
    // The lens fitted nowhere, so the near plane was brought in.
    CAMRIG_STATUS_NEAR_PLANE_IN,
    // The world could not sweep. The eye was checked where it wished to be.
    CAMRIG_STATUS_RESEATED,
    // That failed too. The eye is at the subject's body.
    CAMRIG_STATUS_AT_BODY,
    // No safe pose was found.
    CAMRIG_STATUS_UNSAFE,
    // The input was refused. This is the last good pose.
    CAMRIG_STATUS_BAD_INPUT,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CamrigStatus CamrigStatus;
#else
typedef uint32_t CamrigStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A direction along an axis.
enum CamrigAxis
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    CAMRIG_AXIS_PLUS_X = 1,
    CAMRIG_AXIS_PLUS_Y,
    CAMRIG_AXIS_PLUS_Z,
    CAMRIG_AXIS_MINUS_X,
    CAMRIG_AXIS_MINUS_Y,
    CAMRIG_AXIS_MINUS_Z,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CamrigAxis CamrigAxis;
#else
typedef uint32_t CamrigAxis;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a callback returns.
enum CamrigAnswer
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Something went wrong. The call that asked returns CAMRIG_RESULT_CALLBACK, as for any value not named here.
    CAMRIG_ANSWER_FAILED = -1,
    // Nothing was found.
    CAMRIG_ANSWER_MISS = 0,
    // `hit` has been filled in.
    CAMRIG_ANSWER_HIT = 1,
    // The world cannot tell, as in a chunk that is not loaded. The rig falls back to a safe place.
    CAMRIG_ANSWER_UNAVAILABLE = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CamrigAnswer CamrigAnswer;
#else
typedef int32_t CamrigAnswer;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a world supports, one bit each. With none, the scene is a few unturned boxes whose faces lie on whole metres.
enum CamrigFeature
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Boxes, spheres and capsules have an inside.
    CAMRIG_FEATURE_VOLUMES = 1,
    // Boxes that do not line up with the axes.
    CAMRIG_FEATURE_ROTATION = 2,
    // Spheres and capsules.
    CAMRIG_FEATURE_CURVES = 4,
    // Meshes, with a sliver and a triangle of no area.
    CAMRIG_FEATURE_TRIANGLES = 8,
    CAMRIG_FEATURE_OWNERS = 16,
    CAMRIG_FEATURE_LAYERS = 32,
    CAMRIG_FEATURE_FOLIAGE = 64,
    // The `occluders` callback, which must list every solid that it touches in this scene.
    CAMRIG_FEATURE_OCCLUDERS = 128,
    // A box 5 km from the origin.
    CAMRIG_FEATURE_FAR_FROM_ORIGIN = 256,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CamrigFeature CamrigFeature;
#else
typedef uint32_t CamrigFeature;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a kick does, and what its `amount` means.
enum CamrigKickKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Shakes the view: 0.05 is a tap, and 1 a crash.
    CAMRIG_KICK_KIND_SHAKE = 0,
    // Throws the view, and the aim, by so many degrees.
    CAMRIG_KICK_KIND_RECOIL,
    // Widens the field of view by so many degrees, or narrows it if negative.
    CAMRIG_KICK_KIND_FOV,
    // Pulls the eye back by this length, as far as there is room, or pushes it in if negative.
    CAMRIG_KICK_KIND_DISTANCE,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CamrigKickKind CamrigKickKind;
#else
typedef uint32_t CamrigKickKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The form of a collider. Boxes, spheres and capsules have an inside; a mesh is sheets, solid from both sides.
enum CamrigShape
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    CAMRIG_SHAPE_BOX = 0,
    CAMRIG_SHAPE_SPHERE,
    // Along the space's up.
    CAMRIG_SHAPE_CAPSULE,
    CAMRIG_SHAPE_MESH,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CamrigShape CamrigShape;
#else
typedef uint32_t CamrigShape;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A camera.
typedef struct CamrigRig CamrigRig;

// A known scene, and some hundreds of queries that check a world which holds it.
typedef struct CamrigSuite CamrigSuite;

// The solids that a camera meets.
typedef struct CamrigWorld CamrigWorld;

// The cause of a failure. A call that succeeds does not write to it.
typedef struct CamrigError {
    // UTF-8, ending in a zero byte. A longer message is cut short.
    char message[1024];
} CamrigError;

// A point or a direction.
typedef struct CamrigVec3 {
    float x;
    float y;
    float z;
} CamrigVec3;

// A jolt that dies away. The near plane stays clear through it.
typedef struct CamrigKick {
    uint32_t size;
    // A CamrigKickKind.
    uint32_t kind;
    float amount;
    // The way on the screen that a recoil throws the view. The default is up.
    float right;
    float up;
    // With a `reach`: where it comes from. It fades to nothing at that distance.
    struct CamrigVec3 source;
    float reach;
    // Seconds until it strikes.
    float delay;
} CamrigKick;

// A sweep that the rig made, for debug drawing.
typedef struct CamrigProbe {
    uint32_t size;
    // Whether a solid stopped it.
    bool is_blocked;
    // Where the sphere's centre started, and where it stopped.
    struct CamrigVec3 from;
    struct CamrigVec3 to;
    float radius;
} CamrigProbe;

// An engine's axes and unit. Every point, direction, rotation and length that crosses the API is in it. A setup is
// not: it is the same text in every engine, in metres with +Y up and -Z forward.
typedef struct CamrigSpace {
    uint32_t size;
    // The CamrigAxis to the right of a camera that is not rotated. The default is +X.
    uint32_t right;
    // The one above it. The default is +Y.
    uint32_t up;
    // The one that it looks along. The default is -Z.
    uint32_t forward;
    // 100 for centimetres. The default is 1.
    float units_per_metre;
} CamrigSpace;

// A rotation, as a quaternion. All zeros means no rotation.
typedef struct CamrigQuat {
    float x;
    float y;
    float z;
    float w;
} CamrigQuat;

// All that a frame depends on. Only `dt`, `aspect` and `feet` are needed.
typedef struct CamrigInput {
    uint32_t size;
    // Seconds of game time since the last frame.
    float dt;
    // Seconds of real time, in a pause or slow motion. The default is `dt`.
    float real_dt;
    // The viewport's width over its height.
    float aspect;
    // Where the subject stands, as it is drawn.
    struct CamrigVec3 feet;
    // The way that it faces. The default is the space's forward.
    struct CamrigVec3 facing;
    // Which way is up for it. The default is the space's up.
    struct CamrigVec3 up;
    // A vehicle's roof, whose roll and pitch the `vehicle` preset takes a share of.
    struct CamrigVec3 body_up;
    // The normal of the ground under it, if you know it.
    struct CamrigVec3 ground_normal;
    // Its longest dimension, for a setup that has an `authored_span`.
    float span;
    // Whether it is in the air.
    bool airborne;
    bool has_pivot;
    bool has_target;
    bool has_water;
    // With `has_pivot`: the point that the camera turns about, in place of the setup's `pivot_height`.
    struct CamrigVec3 pivot;
    // With `has_target`: the point that a lock-on camera keeps on screen.
    struct CamrigVec3 target;
    // With `has_water`: any point on a level surface that the near plane must not straddle.
    struct CamrigVec3 water;
    // With `platform`: its pose on this frame.
    struct CamrigVec3 platform_position;
    struct CamrigQuat platform_rotation;
    // Any number but 0, for a lift, deck or vehicle that carries the subject.
    uint64_t platform;
} CamrigInput;

// The camera for one frame. Draw with all of `eye`, `rotation`, `fov_degrees` and `near_plane`.
typedef struct CamrigFrame {
    uint32_t size;
    struct CamrigVec3 eye;
    // Turns the space's right, up and forward into the camera's.
    struct CamrigQuat rotation;
    // The same rotation as two directions, for a look-at matrix.
    struct CamrigVec3 forward;
    struct CamrigVec3 up;
    // The vertical field of view.
    float fov_degrees;
    // The distance to the near plane. It is less than the setup's only where that does not fit.
    float near_plane;
    // For depth of field: how far along the view the subject is. It is 0 from the subject's own eyes.
    float focus_distance;
    CamrigStatus status;
    // Whether the near plane is known to cross no solid.
    bool is_safe;
    // Whether the view jumped: reset temporal anti-aliasing and motion blur.
    bool is_cut;
    // Whether a shot has any part in the view. Give the player their controls back when it turns false.
    bool is_directed;
    // Whether `camera` differs from the last frame's, as it does on the first.
    bool is_new_camera;
    // The live camera's name, which lasts until the rig's next update.
    const char *camera;
    // Whether the eye is under the input's `water`.
    bool is_underwater;
    // The point on the subject that the camera turns about.
    struct CamrigVec3 pivot;
    // From 1 down to 0. Apply it to the subject and to all that it carries.
    float subject_opacity;
    // The level directions of the view. `camrig_rig_move_direction` also holds them through a cut.
    struct CamrigVec3 move_right;
    struct CamrigVec3 move_forward;
    // The line under the crosshair, free of shake, from where it draws level with the subject.
    struct CamrigVec3 aim_origin;
    struct CamrigVec3 aim_direction;
    // The player's chosen view, as `camrig_rig_set_yaw`, `_pitch` and `_distance` take it. Collision never changes it.
    float yaw_degrees;
    float pitch_degrees;
    float distance;
    // How many queries the frame made of the world.
    uint32_t query_count;
    // How many sweeps `camrig_rig_probe` can give.
    uint32_t probe_count;
    uint32_t occluder_count;
    // The colliders between the eye and the subject that the game should fade.
    uint64_t occluders[16];
} CamrigFrame;

// Someone whom a camera frames beside the subject, as a sphere.
typedef struct CamrigActor {
    uint32_t size;
    struct CamrigVec3 center;
    float radius;
    // Set it to 1 to keep the actor whole on screen: at 0 it is ignored. Fade this to add or drop it smoothly.
    float weight;
    // What the setup calls it. It may be NULL.
    const char *name;
} CamrigActor;

// A solid, centred on its position.
typedef struct CamrigCollider {
    uint32_t size;
    // A CamrigShape.
    uint32_t shape;
    struct CamrigVec3 position;
    struct CamrigQuat rotation;
    // A box's full length along each axis.
    struct CamrigVec3 box_size;
    // A sphere's or a capsule's.
    float radius;
    // Between the centres of a capsule's two round ends.
    float length;
    // One bit a layer. The default is 1.
    uint32_t layers;
    // Foliage never moves the camera.
    bool is_foliage;
    // Whether frames list it for fading when it hides the subject. Foliage is always listed.
    bool can_fade;
    // Whose it is, for `camrig_rig_set_owners`. 0 is nobody's.
    uint64_t owner;
    // A mesh's vertices, relative to the pose. They are copied.
    const struct CamrigVec3 *vertices;
    size_t vertex_count;
    // Three for each triangle. With none, each three vertices are a triangle.
    const uint32_t *indices;
    size_t index_count;
} CamrigCollider;

// A sphere to move along a line, or a place to search round.
//
// Skip foliage, a collider that shares no bit with `layers`, and one that belongs to any of `owners`. Skip them
// during the search, so that they hide nothing.
typedef struct CamrigQuery {
    uint32_t size;
    // Where the sphere's centre starts.
    struct CamrigVec3 from;
    // Where it ends, if it meets nothing. It may equal `from`, and does for `nearest`.
    struct CamrigVec3 to;
    float radius;
    // One bit a layer.
    uint32_t layers;
    // Asks to pass over moving solids. A world may ignore it.
    bool still_only;
    const uint64_t *owners;
    size_t owner_count;
} CamrigQuery;

// The solid that a query found.
typedef struct CamrigHit {
    uint32_t size;
    // For a sweep, how far the centre moved. For `nearest`, how far the surface is: negative inside a volume.
    float distance;
    // On the solid's surface.
    struct CamrigVec3 point;
    // Of unit length, away from the solid. `nearest` may leave it zero, to have it worked out from the point.
    struct CamrigVec3 normal;
    // The sphere overlapped the solid before it moved. The distance, point and normal are then ignored.
    bool at_start;
    // Whether the solid is moving.
    bool is_moving;
    // Any number that names the solid.
    uint64_t collider;
} CamrigHit;

// A game's own collision. A callback must return: it may not throw or `longjmp`.
//
// Triangles are solid from both sides. Distances may be off by 2.5 mm.
typedef struct CamrigCallbacks {
    uint32_t size;
    // Passed to each callback.
    void *user;
    // Finds the first solid that the sphere meets, and returns a CamrigAnswer. A sphere that only touches a surface,
    // and moves along it or away, misses it.
    int32_t (*sweep)(void *user, const struct CamrigQuery *query, struct CamrigHit *hit);
    // Finds the surface nearest to `from`, within `radius`, and returns a CamrigAnswer. Inside a volume that is its
    // nearest face, however far.
    int32_t (*nearest)(void *user, const struct CamrigQuery *query, struct CamrigHit *hit);
    // Lists up to `capacity` colliders that the sphere touches on its way and that the game can fade, foliage too.
    // Returns how many, or CAMRIG_ANSWER_FAILED. It may be NULL.
    int32_t (*occluders)(void *user, const struct CamrigQuery *query, uint64_t *colliders, uint32_t capacity);
} CamrigCallbacks;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The library's version, such as "0.1.0".
const char *camrig_version(void);

// Turns by a mouse movement, in counts to the right and down. Do not multiply it by the frame time.
CamrigResult camrig_rig_look(struct CamrigRig *rig, float right, float down, struct CamrigError *error);

// Holds a stick through the next frame, from -1 to 1. Give it raw: the rig has the dead zone.
CamrigResult camrig_rig_stick(struct CamrigRig *rig, float right, float up, struct CamrigError *error);

// Holds keys through the next frame, each from -1 to 1: look right, look up, and zoom in.
CamrigResult camrig_rig_keys(struct CamrigRig *rig, float right, float up, float zoom_in, struct CamrigError *error);

// Zooms in by steps of a mouse wheel, or out if they are negative.
CamrigResult camrig_rig_wheel(struct CamrigRig *rig, float steps, struct CamrigError *error);

// Sets the player's yaw outright: 0 looks along the space's forward, and 90 to the left of that.
CamrigResult camrig_rig_set_yaw(struct CamrigRig *rig, float degrees, struct CamrigError *error);

// Sets the player's pitch outright, even past their limits. Above 0 the eye looks down.
CamrigResult camrig_rig_set_pitch(struct CamrigRig *rig, float degrees, struct CamrigError *error);

// Chooses a distance, even past the player's limits. The boom eases to it.
CamrigResult camrig_rig_set_distance(struct CamrigRig *rig, float distance, struct CamrigError *error);

// Moves smoothly to the other shoulder.
CamrigResult camrig_rig_swap_shoulder(struct CamrigRig *rig, struct CamrigError *error);

// Says that the subject has jumped to another place. The next frame is a cut.
CamrigResult camrig_rig_teleport(struct CamrigRig *rig, struct CamrigError *error);

// Says that `offset` was added to every position, as with a floating origin. Nothing visible changes.
CamrigResult camrig_rig_rebase(struct CamrigRig *rig, const struct CamrigVec3 *offset, struct CamrigError *error);

// Flies a `free` camera through the next frame, each from -1 to 1.
CamrigResult camrig_rig_fly(struct CamrigRig *rig, float right, float up, float forward, struct CamrigError *error);

// Gives the way to move the subject for a stick, up to 1 long. Call it on every frame: it follows the view that is
// shown, and keeps its meaning through a cut until the player lets go.
CamrigResult camrig_rig_move_direction(struct CamrigRig *rig,
                                       float right,
                                       float up,
                                       struct CamrigVec3 *direction,
                                       struct CamrigError *error);

// Blends to another subject, as on getting into a car. Give the new one from the next update on.
CamrigResult camrig_rig_change_subject(struct CamrigRig *rig, float seconds, struct CamrigError *error);

// Cuts a `chase` or `vehicle` camera to the view from ahead, or back from it.
CamrigResult camrig_rig_look_back(struct CamrigRig *rig, bool is_on, struct CamrigError *error);

// Adds a kick to those that are dying away.
CamrigResult camrig_rig_kick(struct CamrigRig *rig, const struct CamrigKick *kick, struct CamrigError *error);

// Gives one of the last good frame's sweeps, by an index under its `probe_count`.
CamrigResult camrig_rig_probe(const struct CamrigRig *rig,
                              uint32_t index,
                              struct CamrigProbe *probe,
                              struct CamrigError *error);

// Makes a camera from the `length` bytes of a setup, in TOML or JSON. The shortest is `preset = "orbit"`.
//
// A NULL `space` is camrig's own: metres, right-handed, +Y up and -Z forward. After a failure `*rig` is NULL.
CamrigResult camrig_rig_new(const char *setup,
                            size_t length,
                            const struct CamrigSpace *space,
                            struct CamrigRig **rig,
                            struct CamrigError *error);

// Makes a copy, which gives the same frames for the same calls. Keep one to roll back to.
CamrigResult camrig_rig_clone(const struct CamrigRig *rig, struct CamrigRig **copy, struct CamrigError *error);

// Frees a rig. It does nothing with NULL, or from a callback of that rig's own update.
void camrig_rig_free(struct CamrigRig *rig);

// Advances the camera by one frame. Call it after the subject has moved. A steady update allocates nothing.
//
// Input that makes no sense is CAMRIG_RESULT_VALUE, and a callback that fails is CAMRIG_RESULT_CALLBACK. With those
// two, `frame` still gets a pose to draw, whose status says how far to trust it. The next update carries on.
CamrigResult camrig_rig_update(struct CamrigRig *rig,
                               const struct CamrigInput *input,
                               const struct CamrigWorld *world,
                               struct CamrigFrame *frame,
                               struct CamrigError *error);

// Names the subject and whatever else the camera passes through, such as its vehicle. It replaces the last list.
CamrigResult camrig_rig_set_owners(struct CamrigRig *rig,
                                   const uint64_t *owners,
                                   size_t count,
                                   struct CamrigError *error);

// Writes the rig's whole state, with its setup and flags, as opaque bytes.
//
// `length` gets their number. They are written only if they fit in `capacity`, so a call with no buffer measures them.
CamrigResult camrig_rig_save(const struct CamrigRig *rig,
                             uint8_t *bytes,
                             size_t capacity,
                             size_t *length,
                             struct CamrigError *error);

// Reads saved state back, after which the rig gives the same frames. From another release's bytes it keeps the setup,
// the flags, the live camera and the player's view, and the next frame is a cut.
CamrigResult camrig_rig_load(struct CamrigRig *rig, const uint8_t *bytes, size_t length, struct CamrigError *error);

// Replaces the setup while the camera runs, with no jump. If it is refused, the old one runs on.
CamrigResult camrig_rig_set_setup(struct CamrigRig *rig, const char *setup, size_t length, struct CamrigError *error);

// Writes the setup in use as JSON, with every default filled in, for an editor or an options menu.
//
// `length` gets the size of the whole text, with its closing zero. What does not fit in `capacity` is left out, so a
// call with no buffer measures it.
CamrigResult camrig_rig_setup(const struct CamrigRig *rig,
                              char *json,
                              size_t capacity,
                              size_t *length,
                              struct CamrigError *error);

// Sets or clears a flag that a camera's `when` names. It is cheap enough for every frame.
CamrigResult camrig_rig_set_flag(struct CamrigRig *rig, const char *name, bool is_set, struct CamrigError *error);

// Moves the zones of this name. The yaw turns them to the left, as in `camrig_rig_set_yaw`.
CamrigResult camrig_rig_move_zone(struct CamrigRig *rig,
                                  const char *name,
                                  const struct CamrigVec3 *center,
                                  float yaw_degrees,
                                  struct CamrigError *error);

// Replaces the list of up to 64 actors, which holds until the next call.
CamrigResult camrig_rig_set_actors(struct CamrigRig *rig,
                                   const struct CamrigActor *actors,
                                   size_t count,
                                   struct CamrigError *error);

// Plays the shots that the setup holds under this name.
CamrigResult camrig_rig_play(struct CamrigRig *rig, const char *name, struct CamrigError *error);

// Ends every shot, with its blend out.
CamrigResult camrig_rig_stop_shots(struct CamrigRig *rig, struct CamrigError *error);

// Makes the suite for a world with these CamrigFeature bits. Its solids are given in `space`, which may be NULL.
CamrigResult camrig_suite_new(uint32_t features,
                              const struct CamrigSpace *space,
                              struct CamrigSuite **suite,
                              struct CamrigError *error);

// Frees a suite. It does nothing with NULL.
void camrig_suite_free(struct CamrigSuite *suite);

// How many solids the scene has. NULL has none.
size_t camrig_suite_solid_count(const struct CamrigSuite *suite);

// Gives a solid to build in the world, which must hold nothing else. A mesh's vertices last as long as the suite.
CamrigResult camrig_suite_solid(const struct CamrigSuite *suite,
                                size_t index,
                                struct CamrigCollider *solid,
                                struct CamrigError *error);

// Checks a world that holds the suite's solids. Wrong answers are CAMRIG_RESULT_CONFORMANCE.
//
// Their report gives each rule, query and answer, in camrig's own space. It can be longer than a CamrigError, so it
// also goes in `text`, as far as `capacity` allows. That may be 0.
CamrigResult camrig_suite_check(const struct CamrigSuite *suite,
                                const struct CamrigWorld *world,
                                char *text,
                                size_t capacity,
                                struct CamrigError *error);

// Makes an empty world, to add colliders to. A NULL `space` is camrig's own.
CamrigResult camrig_world_new(const struct CamrigSpace *space, struct CamrigWorld **world, struct CamrigError *error);

// Makes a world from a glTF, GLB or OBJ file in metres with +Y up, whatever the `space`. The path is UTF-8.
CamrigResult camrig_world_load(const char *path,
                               const struct CamrigSpace *space,
                               struct CamrigWorld **world,
                               struct CamrigError *error);

// Makes a world that asks the game's own physics engine. A NULL `space` is camrig's own.
CamrigResult camrig_world_from_callbacks(const struct CamrigCallbacks *callbacks,
                                         const struct CamrigSpace *space,
                                         struct CamrigWorld **world,
                                         struct CamrigError *error);

// Frees a world. It does nothing with NULL, or from one of that world's callbacks.
void camrig_world_free(struct CamrigWorld *world);

// Adds a collider. Unless it is NULL, `id` gets the number by which frames and later calls name it.
CamrigResult camrig_world_add(struct CamrigWorld *world,
                              const struct CamrigCollider *collider,
                              uint64_t *id,
                              struct CamrigError *error);

// Moves a collider to where it is drawn in this frame. It counts as moving until it gets the same pose twice running.
CamrigResult camrig_world_move(struct CamrigWorld *world,
                               uint64_t id,
                               const struct CamrigVec3 *position,
                               const struct CamrigQuat *rotation,
                               struct CamrigError *error);

// Removes a collider.
CamrigResult camrig_world_remove(struct CamrigWorld *world, uint64_t id, struct CamrigError *error);

// Sweeps a sphere through a world, as a rig does. `hit` is filled in if `is_hit`. With no `layers`, it meets all.
CamrigResult camrig_world_sweep(const struct CamrigWorld *world,
                                const struct CamrigQuery *query,
                                bool *is_hit,
                                struct CamrigHit *hit,
                                struct CamrigError *error);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* CAMRIG_H */
