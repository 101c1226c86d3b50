//! Whatever moves, and however it is parented, queries meet what is drawn.

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;

use crate::backends::{Backend, Form, for_each_backend};
use crate::harness::Game;

for_each_backend!(a_far_mover_that_jumps_to_the_camera_is_met_in_that_frame);

fn a_far_mover_that_jumps_to_the_camera_is_met_in_that_frame(backend: Backend) {
    let mut game = Game::new(backend);
    let (_, camera) = game.target_and_camera();
    let (crane, wall) = (game.spawn(Transform::from_xyz(0.0, 0.0, 500.0)), game.wall_at(303.95));
    game.entity(crane).add_child(wall);
    for _ in 0..10 {
        game.edit::<Transform>(crane).translation.z += 1.0;
        game.run_frames(1);
    }
    game.edit::<Transform>(crane).translation.z = -300.0;
    game.run_frames(1);
    assert!(game.eye(camera).z < 3.85);
}

struct Random(u64);

impl Random {
    fn unit(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    fn below(&mut self, count: usize) -> usize {
        (self.unit() * count as f32) as usize
    }

    fn point(&mut self) -> Vec3 {
        vec3(self.unit(), self.unit(), self.unit()) * 8.0 - 4.0
    }
}

/// Where the entity is drawn, from its transforms alone.
fn drawn(game: &Game, entity: Entity) -> GlobalTransform {
    let parent = game.world().get::<ChildOf>(entity).map(|child_of| drawn(game, child_of.parent()));
    parent.unwrap_or_default() * *game.get::<Transform>(entity)
}

#[test]
fn random_changes_to_a_hierarchy_leave_every_solid_where_it_is_drawn() {
    let (mut game, mut random) = (Game::new(Backend::Meshes), Random(7));
    let cube = Form::Cuboid(Vec3::splat(0.4));
    let mut entities: Vec<_> =
        (0..12).map(|_| game.solid(&cube, Transform::from_translation(random.point()))).collect();
    for step in 0..1500 {
        let index = random.below(entities.len());
        let entity = entities[index];
        match random.below(12) {
            0..=2 => game.edit::<Transform>(entity).translation = random.point(),
            3 | 4 => game.edit::<Transform>(entity).rotation = Quat::from_scaled_axis(random.point()),
            5 => game.edit::<Transform>(entity).scale = random.point() / 12.0 + 1.0,
            // Only an earlier entity can be a parent, so there is no loop.
            6 if index > 0 => _ = game.entity(entity).insert(ChildOf(entities[random.below(index)])),
            7 => _ = game.entity(entity).remove::<ChildOf>(),
            8 if game.entity(entity).contains::<Disabled>() => _ = game.entity(entity).remove::<Disabled>(),
            9 if step % 3 == 0 => _ = game.entity(entity).insert(Disabled),
            10 => {
                game.entity(entity).detach_all_children();
                game.entity(entity).despawn();
                entities[index] = game.solid(&cube, Transform::from_translation(random.point()));
            }
            _ => {}
        }
        // Long enough for some movers to come to rest.
        game.step(0.1);
        if entities.iter().any(|&it| game.entity(it).contains::<Disabled>()) && step % 5 != 0 {
            continue;
        }
        for &entity in &entities {
            let corner = drawn(&game, entity).transform_point(Vec3::splat(0.2));
            let is_met = game.sweep(corner, corner, 0.002).is_some();
            let is_disabled = game.entity(entity).contains::<Disabled>();
            let is_hung_from_disabled = has_disabled_ancestor(&game, entity);
            assert!(is_met != is_disabled || is_hung_from_disabled, "step {step}: {entity} met: {is_met}");
        }
    }
}

/// Bevy does not follow a disabled entity's moves, so its descendants are drawn where they were.
fn has_disabled_ancestor(game: &Game, entity: Entity) -> bool {
    let parent = game.world().get::<ChildOf>(entity).map(ChildOf::parent);
    parent
        .is_some_and(|parent| game.world().entity(parent).contains::<Disabled>() || has_disabled_ancestor(game, parent))
}
