// Builds the conformance suite's scene in Bullet, checks the adapter on it, and then runs a camera there.
#include "bullet_world.hpp"

#include <deque>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>

using bullet_world::to_bullet;

namespace {

CamrigError error;

void check(CamrigResult result) {
    if (result != CAMRIG_RESULT_OK) {
        throw std::runtime_error(error.message);
    }
}

struct Body {
    bullet_world::Tag tag;
    btTriangleMesh mesh;
    std::unique_ptr<btCollisionShape> shape;
    btCollisionObject object;

    Body(const CamrigCollider &solid, uint64_t id)
        : tag{id, solid.owner, solid.layers, solid.is_foliage}, shape(make_shape(solid)) {
        const CamrigQuat &turn = solid.rotation;
        object.setWorldTransform(btTransform(btQuaternion(turn.x, turn.y, turn.z, turn.w), to_bullet(solid.position)));
        object.setCollisionShape(shape.get());
        object.setUserPointer(&tag);
    }

    std::unique_ptr<btCollisionShape> make_shape(const CamrigCollider &solid) {
        switch (solid.shape) {
        case CAMRIG_SHAPE_BOX: {
            auto box = std::make_unique<btBoxShape>(to_bullet(solid.box_size) / 2);
            box->setMargin(0.001f); // Bullet's default rounds each edge by 4 cm, inside what is drawn
            return box;
        }
        case CAMRIG_SHAPE_SPHERE:
            return std::make_unique<btSphereShape>(solid.radius);
        case CAMRIG_SHAPE_CAPSULE:
            return std::make_unique<btCapsuleShape>(solid.radius, solid.length);
        default:
            for (size_t first = 0; first < solid.vertex_count; first += 3) {
                const CamrigVec3 *corners = solid.vertices + first;
                mesh.addTriangle(to_bullet(corners[0]), to_bullet(corners[1]), to_bullet(corners[2]));
            }
            return std::make_unique<btBvhTriangleMeshShape>(&mesh, true);
        }
    }
};

void run() {
    std::deque<Body> bodies;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btCollisionWorld physics(&dispatcher, &broadphase, &configuration);

    const uint32_t features = CAMRIG_FEATURE_VOLUMES | CAMRIG_FEATURE_ROTATION | CAMRIG_FEATURE_CURVES |
                              CAMRIG_FEATURE_TRIANGLES | CAMRIG_FEATURE_OWNERS | CAMRIG_FEATURE_LAYERS |
                              CAMRIG_FEATURE_FOLIAGE | CAMRIG_FEATURE_OCCLUDERS | CAMRIG_FEATURE_FAR_FROM_ORIGIN;
    CamrigSuite *suite = nullptr;
    check(camrig_suite_new(features, nullptr, &suite, &error));
    for (size_t index = 0; index < camrig_suite_solid_count(suite); index++) {
        CamrigCollider solid = CAMRIG_INIT(CamrigCollider);
        check(camrig_suite_solid(suite, index, &solid, &error));
        physics.addCollisionObject(&bodies.emplace_back(solid, index + 1).object);
    }

    const CamrigCallbacks callbacks = bullet_world::callbacks(physics);
    CamrigWorld *world = nullptr;
    check(camrig_world_from_callbacks(&callbacks, nullptr, &world, &error));
    std::string report(1 << 16, '\0');
    if (camrig_suite_check(suite, world, report.data(), report.size(), nullptr) != CAMRIG_RESULT_OK) {
        throw std::runtime_error(report.c_str());
    }
    std::cout << "Bullet passes the conformance suite\n";

    // The scene has a wall at z = -4. Stand a metre from it, and look away.
    const std::string setup = "preset = 'orbit'\nyaw_degrees = 180";
    CamrigRig *rig = nullptr;
    check(camrig_rig_new(setup.data(), setup.size(), nullptr, &rig, &error));
    CamrigInput input = CAMRIG_INIT(CamrigInput);
    CamrigFrame frame = CAMRIG_INIT(CamrigFrame);
    input.aspect = 16.0f / 9;
    input.feet = {3.5f, 0, -3};
    check(camrig_rig_update(rig, &input, world, &frame, &error));
    std::cout << "the wall holds the eye at z = " << frame.eye.z << '\n';
    if (frame.eye.z < -4) {
        throw std::runtime_error("the eye is behind the wall");
    }

    camrig_rig_free(rig);
    camrig_world_free(world);
    camrig_suite_free(suite);
}

} // namespace

int main() {
    try {
        run();
    } catch (const std::exception &failure) {
        std::cerr << failure.what() << '\n';
        return 1;
    }
}
