//! The keys, the setup's cameras, and a line on what the live one is doing.

use bevy::prelude::*;
use bevy::ui::UiSystems;
use bevy_camrig::SetupAsset;
use bevy_camrig::camrig::{Frame, setup};
use bevy_camrig::prelude::*;

use crate::activity::Caption;
use crate::level::Level;
use crate::player::Player;
use crate::spring_arm::SpringArm;

const KEYS: [(&str, &str); 14] = [
    ("WASD", "walk; Shift runs"),
    ("Space", "jump"),
    ("Click", "mouse look (Esc frees)"),
    ("Arrows", "look; the wheel zooms"),
    ("T R", "next place, last place"),
    ("0-7", "choose a camera"),
    ("E", "talk, or drive"),
    ("P", "photo mode"),
    ("Q X", "swap shoulder, shake"),
    ("F", "flythrough"),
    ("C", "compare: spring arm"),
    ("G", "gizmos, from above"),
    ("F9 F12", "save a replay, a picture"),
    ("H", "hide these lists"),
];
const ACCENT: Color = Color::srgb(1.0, 0.83, 0.42);

/// Hidden by a key.
#[derive(Component)]
struct List;

#[derive(Component, PartialEq)]
enum Label {
    Status,
    Caption,
    /// The setup's cameras, as those before the live one, that one, and those after it.
    Before,
    Live,
    After,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn)
        .add_systems(Update, toggle)
        .add_systems(PostUpdate, report.run_if(resource_exists::<Level>).before(UiSystems::Prepare));
}

fn spawn(mut commands: Commands) {
    let panel = |node: Node| {
        let (padding, border_radius) = (UiRect::axes(px(12), px(8)), BorderRadius::all(px(8)));
        let node = Node { position_type: PositionType::Absolute, padding, border_radius, ..node };
        (node, BackgroundColor(Color::srgba(0.04, 0.06, 0.1, 0.78)))
    };
    let style = |color| (TextFont::from_font_size(14.0), TextColor(color));
    let (keys, actions): (Vec<_>, Vec<_>) = KEYS.into_iter().unzip();
    commands.spawn((
        List,
        panel(Node { left: px(12), bottom: px(12), column_gap: px(14), ..default() }),
        children![(Text(keys.join("\n")), style(ACCENT)), (Text(actions.join("\n")), style(Color::WHITE))],
    ));
    let spans = children![
        (Label::Before, TextSpan::default(), style(Color::WHITE)),
        (Label::Live, TextSpan::default(), style(ACCENT)),
        (Label::After, TextSpan::default(), style(Color::WHITE)),
    ];
    commands.spawn((
        List,
        panel(Node { right: px(12), bottom: px(12), ..default() }),
        children![(Text::new("  camera        when"), style(Color::srgb(0.6, 0.65, 0.72)), spans)],
    ));
    let line = |label| children![(Text::default(), children![(label, TextSpan::default(), style(Color::WHITE))])];
    commands.spawn((panel(Node { left: px(12), top: px(12), ..default() }), line(Label::Status)));
    let centred = Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        bottom: px(0),
        justify_content: JustifyContent::Center,
        ..default()
    };
    commands
        .spawn((centred, children![(CaptionPanel, panel(Node { bottom: px(40), ..default() }), line(Label::Caption))]));
}

#[derive(Component)]
struct CaptionPanel;

fn toggle(mut lists: Query<&mut Visibility, With<List>>, keys: Res<ButtonInput<KeyCode>>) {
    if keys.just_pressed(KeyCode::KeyH) {
        lists.iter_mut().for_each(|mut list| list.toggle_inherited_hidden());
    }
}

fn report(
    mut labels: Query<(&Label, &mut TextSpan)>,
    mut caption_panel: Single<&mut Visibility, With<CaptionPanel>>,
    camera: Single<(&CameraRig, &CameraSetup, Has<SpringArm>)>,
    player: Single<&Player>,
    (caption, level, setups): (Res<Caption>, Res<Level>, Res<Assets<SetupAsset>>),
) {
    let (rig, setup, is_spring_arm) = *camera;
    let Some(frame) = rig.frame() else { return };
    let cameras = setups.get(&setup.0).map_or(&[][..], |setup| &setup.cameras);
    let live = cameras.iter().position(|camera| camera.name == frame.camera()).unwrap_or(cameras.len());
    let (before, rest) = cameras.split_at(live);
    let (live, after) = rest.split_at(rest.len().min(1));

    for (label, span) in &mut labels {
        let text = match label {
            Label::Status if is_spring_arm => "plain spring arm: one ray, no easing, no fading".to_owned(),
            Label::Status => status(rig, frame, level.places[player.place].name),
            Label::Caption => caption.0.to_owned(),
            Label::Before => rows(before, ' '),
            Label::Live => rows(live, '>'),
            Label::After => rows(after, ' '),
        };
        span.map_unchanged(|span| &mut span.0).set_if_neq(text);
    }
    caption_panel.set_if_neq(if caption.0.is_empty() { Visibility::Hidden } else { Visibility::Inherited });
}

fn status(rig: &CameraRig, frame: &Frame, place: &str) -> String {
    let boom = Vec3::from(frame.eye()).distance(frame.pivot().into());
    let (camera, preset) = (frame.camera(), rig.live_settings().preset);
    let place = if place.is_empty() { String::new() } else { format!("{place} | ") };
    format!("{place}camera {camera} ({preset}) | {boom:.1} m away | {}", frame.status())
}

fn rows(cameras: &[setup::Camera], mark: char) -> String {
    let row = |camera: &setup::Camera| format!("\n{mark} {:13} {}", camera.name, camera.when.as_deref().unwrap_or(""));
    cameras.iter().map(row).collect()
}
