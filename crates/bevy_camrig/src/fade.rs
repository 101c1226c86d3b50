//! Fades the subject when the eye is close, and whatever stands in the way.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;

use crate::follow::Tracking;
use crate::hierarchy::Hierarchy;
use crate::solids::entity_of;
use crate::{CameraRig, CamrigSystems};

/// What a camera fades. Every [`CameraRig`] has one.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Default, Clone, Debug)]
#[non_exhaustive]
pub struct CameraFade {
    /// Whether the target and its descendants fade as the eye nears them. Default true.
    pub subject: bool,
    /// What things in the way fade to. Default 0.25; at 1 they are left alone.
    pub occluder_opacity: f32,
    /// How long they would take to fade right out, or back in, in seconds. Default 0.25.
    pub occluder_time: f32,
}

impl CameraFade {
    /// Fades nothing.
    pub const NONE: Self = Self { subject: false, occluder_opacity: 1.0, occluder_time: 0.25 };
}

impl Default for CameraFade {
    fn default() -> Self {
        Self { subject: true, occluder_opacity: 0.25, ..Self::NONE }
    }
}

/// Present on each mesh while a camera fades it.
///
/// A [`StandardMaterial`] is faded for you. For a material of your own, pass [`opacity`](Self::opacity) to your shader.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug)]
pub struct Faded {
    opacity: f32,
}

impl Faded {
    /// From 0 up to, but never, 1.
    pub fn opacity(&self) -> f32 {
        self.opacity
    }
}

/// A faded mesh wears a copy of its material, since other meshes may share the original.
#[derive(Component)]
struct Borrowed {
    original: Handle<StandardMaterial>,
    copy: Handle<StandardMaterial>,
}

pub(crate) fn plugin(app: &mut App) {
    let apply = (wear_copies, return_originals).chain().run_if(resource_exists::<Assets<StandardMaterial>>);
    app.add_message::<AssetEvent<StandardMaterial>>()
        .add_systems(PostUpdate, (choose, apply).chain().in_set(CamrigSystems::Fade));
}

fn choose(
    mut commands: Commands,
    cameras: Query<(&Camera, &CameraRig, &Tracking, &CameraFade)>,
    mut meshes: Query<Option<&mut Faded>, With<Mesh3d>>,
    were_faded: Query<Entity, With<Faded>>,
    hierarchy: Hierarchy,
    time: Res<Time<Real>>,
    mut occluders: Local<EntityHashMap<Occluder>>,
) {
    let mut roots = Vec::new();
    occluders.values_mut().for_each(|occluder| occluder.goal = 1.0);
    for (_, rig, tracking, fade) in cameras.iter().filter(|(camera, ..)| camera.is_active) {
        let (Some(frame), Some(subject)) = (rig.frame(), tracking.subject) else { continue };
        if fade.subject {
            roots.push((subject, frame.subject_opacity()));
        }
        for entity in frame.occluders().iter().copied().filter_map(entity_of) {
            // A collider with nothing to show stands in for its parent's mesh.
            let is_bare = !hierarchy.family(entity).any(|entity| meshes.contains(entity));
            let root = hierarchy.parent(entity).filter(|&parent| is_bare && meshes.contains(parent)).unwrap_or(entity);
            let occluder = occluders.entry(root).or_insert(Occluder { opacity: 1.0, goal: 1.0, time: 0.0 });
            occluder.goal = occluder.goal.min(fade.occluder_opacity).max(0.0);
            occluder.time = fade.occluder_time;
        }
    }
    occluders.retain(|&root, occluder| {
        let step = if occluder.time > 0.0 { time.delta_secs() / occluder.time } else { 1.0 };
        occluder.opacity = occluder.goal.clamp(occluder.opacity - step, occluder.opacity + step);
        roots.push((root, occluder.opacity));
        occluder.opacity < 1.0
    });

    let mut wanted = EntityHashMap::<f32>::new();
    for (root, opacity) in roots.into_iter().filter(|&(_, opacity)| opacity < 1.0) {
        for entity in hierarchy.family(root).filter(|&entity| meshes.contains(entity)) {
            wanted.entry(entity).and_modify(|least| *least = least.min(opacity)).or_insert(opacity);
        }
    }
    for entity in were_faded.iter().filter(|entity| !wanted.contains_key(entity)) {
        commands.entity(entity).try_remove::<Faded>();
    }
    for (entity, opacity) in wanted {
        match meshes.get_mut(entity) {
            Ok(Some(mut faded)) => _ = faded.set_if_neq(Faded { opacity }),
            _ => _ = commands.entity(entity).try_insert(Faded { opacity }),
        }
    }
}

struct Occluder {
    opacity: f32,
    goal: f32,
    time: f32,
}

type Worn = MeshMaterial3d<StandardMaterial>;

fn wear_copies(
    mut commands: Commands,
    mut meshes: Query<(Entity, Ref<Faded>, &mut Worn, Option<&Borrowed>)>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut events: MessageReader<AssetEvent<StandardMaterial>>,
) {
    let events: Vec<_> = events.read().collect();
    for (entity, faded, mut worn, borrowed) in &mut meshes {
        // If the game has put on another material meanwhile, that is the original now.
        match borrowed.filter(|borrowed| borrowed.copy == worn.0) {
            Some(Borrowed { original, copy }) => {
                let is_stale = faded.is_changed() || events.iter().any(|event| event.is_modified(original));
                if is_stale && let Some(material) = materials.get(original).map(|it| translucent(it, faded.opacity)) {
                    // It cannot fail: the handle keeps the copy alive.
                    _ = materials.insert(copy, material);
                }
            }
            None => {
                let Some(material) = materials.get(&worn.0).map(|it| translucent(it, faded.opacity)) else { continue };
                let copy = materials.add(material);
                let original = std::mem::replace(&mut worn.0, copy.clone());
                commands.entity(entity).try_insert(Borrowed { original, copy });
            }
        }
    }
}

fn return_originals(mut commands: Commands, mut meshes: Query<(Entity, Option<&mut Worn>, &Borrowed), Without<Faded>>) {
    for (entity, worn, borrowed) in &mut meshes {
        if let Some(mut worn) = worn.filter(|worn| worn.0 == borrowed.copy) {
            worn.0 = borrowed.original.clone();
        }
        commands.entity(entity).try_remove::<Borrowed>();
    }
}

fn translucent(original: &StandardMaterial, opacity: f32) -> StandardMaterial {
    let mut copy = original.clone();
    let color = original.base_color.to_linear();
    let faded = color.with_alpha(color.alpha * opacity);
    (copy.alpha_mode, copy.base_color) = match original.alpha_mode {
        AlphaMode::Opaque => (AlphaMode::Blend, color.with_alpha(opacity).into()),
        AlphaMode::Premultiplied => (AlphaMode::Premultiplied, (color * opacity).into()),
        mode @ (AlphaMode::Add | AlphaMode::Multiply) => (mode, faded.into()),
        _ => (AlphaMode::Blend, faded.into()),
    };
    copy
}
