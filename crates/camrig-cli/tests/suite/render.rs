//! `camrig render`, and cells in scenarios and traces.

use std::io::Cursor;

use camrig_cli::render::{Camera, Figure, Scene};
use camrig_cli::trace::Trace;
use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, DynamicImage, Rgb, RgbImage};

use crate::support::Desk;

/// Two rooms with a doorway at z = 0. The subject walks through it, and on out of both.
const WALK: &str = r#"
version = 1
duration = 3
hz = 20
lens = { aspect = 2 }
level = { cells = "rooms.toml" }
subject = [{ t = 0, position = [0, 0, 2] }, { t = 3, position = [0, 0, -10] }]
orbit = [{ t = 0, distance = 3 }]
box = [
    { center = [0, -0.5, 0], size = [10, 1, 30] },
    { center = [-3, 1.5, 0], size = [4, 3, 0.2] },
    { center = [3, 1.5, 0], size = [4, 3, 0.2] },
]
"#;
const ROOMS: &str = r#"
version = 1
portals = [{ cells = ["near", "far"], polygon = [[-1, 0, 0], [1, 0, 0], [1, 3, 0], [-1, 3, 0]] }]
cells = [
    { name = "near", hulls = [[[-5,0,0], [5,0,0], [5,3,0], [-5,3,0], [-5,0,9], [5,0,9], [5,3,9], [-5,3,9]]] },
    { name = "far", hulls = [[[-5,0,0], [5,0,0], [5,3,0], [-5,3,0], [-5,0,-4], [5,0,-4], [5,3,-4], [-5,3,-4]]] },
]
"#;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("walk.toml", WALK).write("rooms.toml", ROOMS);
    desk
}

/// The file that `camrig render walk.toml` writes.
#[track_caller]
fn render(desk: &Desk, name: &str, options: &[&str]) -> Vec<u8> {
    let outcome = desk.camrig(&[&["render", "walk.toml", "--width", "160", "-o", name], options].concat());
    assert_eq!(outcome.code, Some(0), "{outcome:?}");
    std::fs::read(desk.path(name)).unwrap()
}

#[track_caller]
fn png(desk: &Desk, options: &[&str]) -> RgbImage {
    image::load_from_memory(&render(desk, "view.PNG", options)).unwrap().into()
}

fn jacket_pixels(image: &RgbImage) -> usize {
    image.pixels().filter(|&&Rgb([red, green, blue])| red > 180 && (70..160).contains(&green) && blue < 60).count()
}

#[test]
fn a_trace_names_the_eyes_cell_and_the_visible_cells() {
    let desk = desk();
    assert_eq!(desk.camrig(&["run", "walk.toml", "--trace", "trace.jsonl"]).code, Some(0));
    let frames = Trace::load(desk.path("trace.jsonl")).unwrap().frames;
    for frame in &frames {
        let (cell, visible) = match frame.eye[2] {
            z if z.abs() < 0.01 || (z + 4.0).abs() < 0.01 => continue,
            z if z > 0.0 => (Some("near"), &["near", "far"][..]),
            z if z > -4.0 => (Some("far"), &["far"][..]),
            _ => (None, &["near", "far"][..]),
        };
        assert_eq!(frame.cell, Some(cell.map(str::to_owned)), "at t = {}", frame.t);
        assert_eq!(frame.visible.as_deref().unwrap(), visible, "at t = {}", frame.t);
    }
    assert!(desk.read("trace.jsonl").contains(r#""cell":null"#));
}

#[test]
fn a_png_shows_the_subject_and_is_the_same_with_cells_or_without() {
    let desk = desk();
    let with_cells = png(&desk, &[]);
    assert_eq!(with_cells.dimensions(), (160, 80));
    assert!(jacket_pixels(&with_cells) > 30);
    assert!(png(&desk, &["--at", "1"]) != with_cells);
    assert!(png(&desk, &["--portals"]) != with_cells);

    desk.write("walk.toml", WALK.replace("level =", "# level ="));
    assert!(png(&desk, &[]) == with_cells);

    desk.write("walk.toml", WALK.replace("orbit =", "# orbit ="));
    assert_eq!(jacket_pixels(&png(&desk, &["--set", "preset=first-person"])), 0);
}

#[test]
fn a_comparison_has_the_spring_arm_on_the_left_and_the_camera_or_a_trace_on_the_right() {
    let desk = desk();
    let both = png(&desk, &["--compare", "--at", "1"]);
    let half = |left| image::imageops::crop_imm(&both, left, 0, 160, 80).to_image();
    assert!(half(0) == png(&desk, &["--camera", "spring-arm", "--at", "1"]));
    assert!(half(both.width() - 160) == png(&desk, &["--at", "1"]));

    desk.camrig(&["run", "walk.toml", "--camera", "spring-arm", "--trace", "arm.jsonl"]);
    assert!(half(0) == png(&desk, &["--trace", "arm.jsonl", "--at", "1"]));
}

#[test]
fn a_gif_keeps_time_and_plays_back_as_the_pngs() {
    let desk = desk();
    let bytes = render(&desk, "walk.gif", &["--from", "0.5", "--to", "1.5", "--fps", "4"]);
    let frames = GifDecoder::new(Cursor::new(bytes)).unwrap().into_frames().collect_frames().unwrap();
    assert_eq!(frames.iter().map(|frame| frame.delay().numer_denom_ms()).collect::<Vec<_>>(), [(250, 1); 5]);

    let (last, wanted) = (DynamicImage::from(frames[4].buffer().clone()).to_rgb8(), png(&desk, &["--at", "1.5"]));
    let error: usize = last.iter().zip(wanted.iter()).map(|(found, wanted)| usize::from(found.abs_diff(*wanted))).sum();
    assert!(error < 2 * wanted.len(), "the mean error is {}", error as f64 / wanted.len() as f64);
}

#[test]
fn bad_input_is_refused_and_leaves_no_file() {
    let desk = desk();
    let refusals: [(&[&str], &str); 6] = [
        (&["-o", "view.jpg"], ".png or .gif"),
        (&["-o", "view.png", "--at", "4"], "from 0 to 3 s"),
        (&["-o", "view.png", "--at", "NaN"], "from 0 to 3 s"),
        (&["-o", "view.png", "--to", "2"], "for a GIF"),
        (&["-o", "view.gif", "--from", "2", "--to", "1"], "is after"),
        (&["-o", "nowhere/view.png"], "nowhere"),
    ];
    for (options, words) in refusals {
        desk.camrig(&[&["render", "walk.toml"], options].concat()).assert_refused(words);
    }
    desk.write("rooms.toml", ROOMS.replace(r#"["near", "far"]"#, r#"["near", "fra"]"#));
    desk.camrig(&["run", "walk.toml"]).assert_refused(r#"rooms.toml: portals[0], from "near" to "fra": no cell"#);
    desk.write("walk.toml", WALK.replace("level =", "# level ="));
    desk.camrig(&["render", "walk.toml", "-o", "view.png", "--portals"]).assert_refused("needs cells");
    assert_eq!(desk.path("").read_dir().unwrap().count(), 2);
}

#[test]
fn the_near_plane_cuts_into_a_wall_that_is_too_close() {
    let wall = Scene::new([[[-9.0, -9.0, 0.0], [9.0, -9.0, 0.0], [0.0, 9.0, 0.0]]]);
    let behind = Figure::at([0.0, 0.0, -2.0]);
    let from = |z| wall.picture(&Camera::looking_at([0.0, 1.0, z], [0.0, 1.0, -2.0], 60.0), Some(&behind), [64, 64]);
    assert_eq!(jacket_pixels(&from(0.11)), 0);
    assert!(jacket_pixels(&from(0.09)) > 50);
}

#[test]
fn a_large_picture_has_no_seam_between_its_bands() {
    // Nothing in a sky and a wall that stands square to the eye changes down a column, but for its squares.
    let wall = Scene::new([[[0.0, -900.0, 0.0], [900.0, 0.0, 0.0], [0.0, 900.0, 0.0]]]);
    let camera = Camera::looking_at([0.0, 0.5, 0.4], [0.0, 0.5, 0.0], 60.0);
    let picture = wall.picture(&camera, None, [2000, 300]);
    assert!((0..300).all(|row| picture[(1100, row)] == picture[(1100, 0)]));
    assert!(picture[(1100, 299)] != picture[(900, 299)]);
}

#[test]
fn spheres_capsules_and_actors_are_drawn_at_their_size() {
    let desk = Desk::new();
    let start = "version = 1\nduration = 0\nlens = { fov = 90, aspect = 1 }\ncamera.preset = 'first-person'";
    let red_pixels = |thing: &str| {
        desk.write("walk.toml", format!("{start}\n{thing}"));
        png(&desk, &[]).pixels().filter(|&&Rgb([red, green, _])| red / 2 > green).count() as f64
    };
    let disc = std::f64::consts::PI * (80.0 * 0.2_f64.asin().tan()).powi(2);
    let placed = "center = [0, 1.5, -5], radius = 1, color = [255, 0, 0]";
    for thing in [
        format!("sphere = [{{ {placed} }}]"),
        format!("capsule = [{{ {placed}, length = 0.01, pitch = 90 }}]"),
        "actor = [{ radius = 1, keys = [{ t = 0, position = [0, 1.5, -5] }] }]".to_owned(),
    ] {
        assert!((red_pixels(&thing) / disc - 1.0).abs() < 0.1, "{thing}");
    }
    assert!(red_pixels(&format!("capsule = [{{ {placed}, length = 3, roll = 45 }}]")) > 2.5 * disc);
}
