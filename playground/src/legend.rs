//! The keys, and a line on what the camera is doing.

use bevy::prelude::*;
use bevy_camrig::prelude::*;

use crate::spring_arm::SpringArm;

const KEYS: [(&str, &str); 14] = [
    ("WASD", "walk"),
    ("Shift", "run"),
    ("Space", "jump"),
    ("Click", "mouse look (Esc frees)"),
    ("Arrows", "look"),
    ("Wheel", "zoom"),
    ("1-6", "switch preset"),
    ("Q", "swap shoulder"),
    ("X", "shake"),
    ("F", "flythrough"),
    ("C", "compare: spring arm"),
    ("T", "teleport onward"),
    ("G", "gizmos, from above"),
    ("H F12", "hide keys, screenshot"),
];
const ACCENT: Color = Color::srgb(1.0, 0.83, 0.42);

#[derive(Component)]
struct Keys;

#[derive(Component)]
struct StatusLine;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, (toggle, report));
}

fn spawn(mut commands: Commands) {
    let panel = |node: Node| {
        let (padding, border_radius) = (UiRect::axes(px(12), px(8)), BorderRadius::all(px(8)));
        let node = Node { position_type: PositionType::Absolute, left: px(12), padding, border_radius, ..node };
        (node, BackgroundColor(Color::srgba(0.04, 0.06, 0.1, 0.78)))
    };
    let label = |text: String, color| (Text(text), TextFont::from_font_size(14.0), TextColor(color));
    let (keys, actions): (Vec<_>, Vec<_>) = KEYS.into_iter().unzip();
    commands.spawn((
        Keys,
        panel(Node { bottom: px(12), column_gap: px(14), ..default() }),
        children![label(keys.join("\n"), ACCENT), label(actions.join("\n"), Color::WHITE)],
    ));
    commands
        .spawn((panel(Node { top: px(12), ..default() }), children![(StatusLine, label(String::new(), Color::WHITE))]));
}

fn toggle(mut panel: Single<&mut Visibility, With<Keys>>, keys: Res<ButtonInput<KeyCode>>) {
    if keys.just_pressed(KeyCode::KeyH) {
        panel.toggle_inherited_hidden();
    }
}

fn report(mut line: Single<&mut Text, With<StatusLine>>, camera: Single<(&CameraRig, Has<SpringArm>)>) {
    let (rig, is_spring_arm) = *camera;
    let Some(frame) = rig.frame() else { return };
    let preset = rig.settings().preset;
    let boom = Vec3::from(frame.eye()).distance(frame.pivot().into());
    line.set_if_neq(Text(match is_spring_arm {
        true => "plain spring arm: one ray, no easing, no fading".to_owned(),
        false => format!("camrig {preset} | boom {boom:.1} m | {}", frame.status()),
    }));
}
