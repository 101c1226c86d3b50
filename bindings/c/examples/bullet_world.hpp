// camrig's queries, answered by a Bullet collision world. Copy it, and change `Tag` to suit your game.
#pragma once

#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>
#include <algorithm>
#include <btBulletCollisionCommon.h>
#include <camrig.h>
#include <cstdint>
#include <optional>

namespace bullet_world {

// What each collision object's user pointer points to.
struct Tag {
    uint64_t id = 0;
    uint64_t owner = 0;
    uint32_t layers = 1;
    bool is_foliage = false;
};

inline btVector3 to_bullet(CamrigVec3 v) { return {v.x, v.y, v.z}; }
inline CamrigVec3 to_camrig(const btVector3 &v) { return {v.x(), v.y(), v.z()}; }

// A sphere that is sunk less than this only touches.
constexpr btScalar touch = 0.001f;

// The point of a solid that is nearest to some centre.
struct Surface {
    btScalar distance;
    btVector3 point;
    btVector3 normal;
};

// One convex solid, or one triangle of a mesh.
struct Part {
    const btCollisionObject &object;
    const btConvexShape &shape;

    const Tag &tag() const { return *static_cast<const Tag *>(object.getUserPointer()); }

    Surface nearest(const btVector3 &center) const {
        btGjkEpaSolver2::sResults result;
        const btScalar distance =
            btGjkEpaSolver2::SignedDistance(center, 0, &shape, object.getWorldTransform(), result);
        if (distance == SIMD_INFINITY) { // exactly on the surface, so there is no way out to give
            return {0, center, {0, 0, 0}};
        }
        return {distance, center - result.normal * distance, result.normal};
    }

    // Conservative advancement. Bullet's own convexSweepTest cannot tell an overlap from a touch, and lets a sphere
    // sink 4 cm by default.
    std::optional<CamrigHit> sweep(const CamrigQuery &query, btScalar limit) const {
        const btVector3 from = to_bullet(query.from);
        const btVector3 direction = (to_bullet(query.to) - from).safeNormalize();
        CamrigHit hit = CAMRIG_INIT(CamrigHit);
        hit.collider = tag().id;
        hit.is_moving = !object.isStaticObject() && object.isActive();
        for (int step = 0; step < 32; step++) {
            const Surface surface = nearest(from + direction * hit.distance);
            const btScalar gap = surface.distance - query.radius;
            const btScalar closing = -direction.dot(surface.normal);
            hit.at_start = step == 0 && gap < -touch;
            hit.point = to_camrig(surface.point);
            hit.normal = to_camrig(surface.normal);
            if (hit.at_start) {
                break;
            }
            // A convex solid lies behind its tangent plane, so a sphere that stays clear of the plane misses it.
            if (closing * (limit - hit.distance) <= gap + touch) {
                return std::nullopt;
            }
            if (gap < touch) {
                break;
            }
            hit.distance += gap / closing;
        }
        return hit;
    }
};

// Calls `visit` with each part that is near the query, and that its filter admits.
template <typename Visit> void each_part(void *world, const CamrigQuery &query, bool with_foliage, Visit visit) {
    btVector3 min = to_bullet(query.from), max = min;
    min.setMin(to_bullet(query.to));
    max.setMax(to_bullet(query.to));
    const btVector3 reach(query.radius, query.radius, query.radius);

    struct Finder : btBroadphaseAabbCallback, btTriangleCallback {
        const CamrigQuery &query;
        bool with_foliage;
        Visit &visit;
        btVector3 min, max;
        const btCollisionObject *object = nullptr;

        Finder(const CamrigQuery &asked, bool foliage, Visit &visitor, const btVector3 &low, const btVector3 &high)
            : query(asked), with_foliage(foliage), visit(visitor), min(low), max(high) {}

        bool process(const btBroadphaseProxy *proxy) override {
            object = static_cast<const btCollisionObject *>(proxy->m_clientObject);
            const Tag &tag = *static_cast<const Tag *>(object->getUserPointer());
            const bool is_owned = std::count(query.owners, query.owners + query.owner_count, tag.owner) > 0;
            if (is_owned || (tag.layers & query.layers) == 0 || (tag.is_foliage && !with_foliage)) {
                return true;
            }
            const btCollisionShape *shape = object->getCollisionShape();
            if (shape->isConvex()) {
                visit(Part{*object, *static_cast<const btConvexShape *>(shape)});
            } else if (shape->isConcave()) {
                btVector3 local_min, local_max;
                btTransformAabb(min, max, 0, object->getWorldTransform().inverse(), local_min, local_max);
                static_cast<const btConcaveShape *>(shape)->processAllTriangles(this, local_min, local_max);
            }
            return true;
        }

        void processTriangle(btVector3 *corners, int, int) override {
            btTriangleShape triangle(corners[0], corners[1], corners[2]);
            triangle.setMargin(0);
            visit(Part{*object, triangle});
        }
    } finder(query, with_foliage, visit, min - reach, max + reach);
    static_cast<btCollisionWorld *>(world)->getBroadphase()->aabbTest(finder.min, finder.max, finder);
}

inline btScalar length(const CamrigQuery &query) { return to_bullet(query.from).distance(to_bullet(query.to)); }

inline int32_t sweep(void *world, const CamrigQuery *query, CamrigHit *first) {
    bool found = false;
    each_part(world, *query, false, [&](const Part &part) {
        const std::optional<CamrigHit> hit = part.sweep(*query, found ? first->distance : length(*query));
        if (hit && !first->at_start) {
            *first = *hit;
            found = true;
        }
    });
    return found ? CAMRIG_ANSWER_HIT : CAMRIG_ANSWER_MISS;
}

inline int32_t nearest(void *world, const CamrigQuery *query, CamrigHit *hit) {
    hit->distance = query->radius;
    each_part(world, *query, false, [&](const Part &part) {
        const Surface surface = part.nearest(to_bullet(query->from));
        if (surface.distance < hit->distance) {
            hit->collider = part.tag().id;
            hit->distance = surface.distance;
            hit->point = to_camrig(surface.point);
            hit->normal = to_camrig(surface.normal);
        }
    });
    return hit->distance < query->radius ? CAMRIG_ANSWER_HIT : CAMRIG_ANSWER_MISS;
}

inline int32_t occluders(void *world, const CamrigQuery *query, uint64_t *colliders, uint32_t capacity) {
    uint32_t count = 0;
    each_part(world, *query, true, [&](const Part &part) {
        if (count < capacity && part.shape.getShapeType() != TRIANGLE_SHAPE_PROXYTYPE &&
            part.sweep(*query, length(*query))) {
            colliders[count++] = part.tag().id;
        }
    });
    return static_cast<int32_t>(count);
}

// For convex shapes and meshes. Add a compound shape's children as objects of their own.
inline CamrigCallbacks callbacks(btCollisionWorld &world) {
    CamrigCallbacks callbacks = CAMRIG_INIT(CamrigCallbacks);
    callbacks.user = &world;
    callbacks.sweep = sweep;
    callbacks.nearest = nearest;
    callbacks.occluders = occluders;
    return callbacks;
}

} // namespace bullet_world
