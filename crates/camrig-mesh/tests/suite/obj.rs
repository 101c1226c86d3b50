//! OBJ files, as people and programs write them.

use camrig::{Probe, World};
use camrig_mesh::{Format, Import, MeshWorld, Triangle, UpAxis};
use glam::Vec3;

const SQUARE: &str = "v 0 0 0\nv 1 0 0\nv 1 2 0\nv 0 2 0\nf 1 2 3 4\n";
const HALVES: [Triangle; 2] =
    [[[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 2.0, 0.0]], [[0.0, 0.0, 0.0], [1.0, 2.0, 0.0], [0.0, 2.0, 0.0]]];

fn parse(text: impl AsRef<[u8]>) -> Result<Vec<Triangle>, String> {
    Import::new().parse(text.as_ref(), Format::Obj).map_err(|error| error.to_string())
}

#[test]
fn every_way_of_saving_a_square_gives_the_same_triangles() {
    let texts = [
        SQUARE.to_owned(),
        format!("\u{feff}{SQUARE}"),
        SQUARE.replace('\n', "\r\n"),
        SQUARE.replace('\n', "\r"),
        SQUARE.replace(' ', " \t").replace('\n', " # note\n\n  "),
        SQUARE.trim_end().to_owned(),
        format!("{SQUARE}#End of File\r\n\0"),
        format!("{}\0\0\0", SQUARE.trim_end()),
        format!("{}\u{1a}", SQUARE.trim_end()),
        format!("# another file\n\0{SQUARE}"),
        format!("{SQUARE}f 1 3\n"),
        SQUARE.replace("f 1 2 3 4", "f -4 -3 -2 -1\nv 9 9 9"),
        SQUARE.replace("f 1 2 3 4", "vt 0 0\nvn 0 0 1\nf 1/1 2//1 3/1/1 4/9/9\nl 1 2"),
        SQUARE.replace("f 1 2 3 4", "f 1 2 \\\r\n 3 4"),
        SQUARE.replace(" 0\n", " +0.0e0 0.5 0.25 1\n"),
        format!("mtllib missing file.mtl\nusemtl C:\\stone\\\n{SQUARE}"),
        format!("f 1 2 3 4\n{}", SQUARE.replace("f 1 2 3 4", "")),
    ];
    for text in texts {
        assert_eq!(parse(&text), Ok(HALVES.into()), "{text:?}");
    }
    let utf16: Vec<u8> = format!("\u{feff}{SQUARE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(parse(utf16), Ok(HALVES.into()));
    assert_eq!(parse([b"o caf\xe9\n", SQUARE.as_bytes()].concat()), Ok(HALVES.into()));
}

#[test]
fn a_concave_face_leaves_its_doorway_open_whichever_corner_is_first() {
    let arch = [(0, 0), (1, 0), (1, 2), (2, 2), (2, 0), (3, 0), (3, 1), (3, 3), (0, 3)];
    let vertices: String = arch.iter().map(|(z, y)| format!("v 5000 {y} {z}\n")).collect();
    for first in 0..9 {
        for step in [1, 8] {
            let face: String = (0..9).map(|n| format!(" {}", (first + n * step) % 9 + 1)).collect();
            let triangles = parse(format!("{vertices}f{face}")).unwrap();
            let area = |&[a, b, c]: &Triangle| {
                (Vec3::from(b) - Vec3::from(a)).cross(Vec3::from(c) - Vec3::from(a)).length() / 2.0
            };
            assert_eq!((triangles.len(), triangles.iter().map(area).sum::<f32>()), (7, 7.0), "{face}");
            assert_eq!(MeshWorld::from_triangles(&triangles).nearest(&Probe::new([5000.0, 1.0, 1.5], 0.45)), None);
        }
    }
}

#[test]
fn scale_and_up_are_applied() {
    let triangles = Import::new().scale(0.5).up(UpAxis::Z).parse(b"v 2 4 6\nf 1 1 1", Format::Obj).unwrap();
    assert_eq!(triangles, [[[1.0, 3.0, -2.0]; 3]]);
    for scale in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        let error = Import::new().scale(scale).parse(SQUARE.as_bytes(), Format::Obj).unwrap_err();
        assert!(error.to_string().contains("the scale must be"));
    }
}

#[test]
fn faults_name_the_line_and_the_cause() {
    let wide_face = format!("f{}", " 1".repeat(4097));
    let faults = [
        ("v 1 2", "line 6: a vertex needs 3 coordinates"),
        ("v 1,5 2 3", "line 6: \"1,5\" is not a number; write decimals with a point"),
        ("v nan 2 3", "line 6: the vertex [NaN, 2, 3] is not finite"),
        ("v 1e30 2 3", "line 6: the vertex [1e30, 2e0, 3e0] is beyond the limit"),
        ("v 1 2 -1.#IND00", "line 6: \"-1.#IND00\" is not a number"),
        ("v1 2 3", "line 6: \"v1\" should be `v` or `f`, and then a plain space"),
        ("v\u{a0}1 2 3", "line 6: \"v\\u{a0}1\" should be `v` or `f`"),
        ("V 1 2 3", "line 6: \"V\" should be `v` or `f`"),
        ("f 1", "line 6: a face needs 3 corners"),
        ("f 1 x", "line 6: \"x\" is not a vertex number"),
        ("f 1 2 5", "line 6: vertex 5 is out of range"),
        ("f 1 2 5\nf 6 1 2\nf 7 1 2\nv 0 0 0", "line 7: vertex 6 is out of range: there are 5"),
        ("f 0 1 2", "line 6: vertex 0 is out of range"),
        ("f 1 2 -5", "line 6: vertex -5 is out of range"),
        ("f 1 2 x/1", "line 6: \"x/1\" is not a vertex number"),
        (&wide_face, "line 6: this face has 4097 corners"),
    ];
    for (line, message) in faults {
        let error = parse(format!("{SQUARE}{line}")).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
    assert_eq!(parse("v 0 0 0").unwrap_err(), "the level has no triangles");
    assert!(parse("version https://git-lfs.github.com/spec/v1").unwrap_err().contains("git lfs pull"));
}

#[test]
fn files_are_found_by_any_name_and_named_in_errors() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let error = |name: &str| Import::new().load(path(name)).unwrap_err().to_string();
    for (name, text) in [("le château.OBJ", SQUARE), ("level.fbx", SQUARE), ("bad.obj", "f 1")] {
        std::fs::write(path(name), text).unwrap();
    }
    std::fs::File::create(path("huge.obj")).unwrap().set_len(513 << 20).unwrap();

    assert_eq!(Import::new().load(path("le château.OBJ")).unwrap(), HALVES);
    assert!(error("bad.obj").starts_with(&format!("{}: line 1: ", path("bad.obj").display())));
    assert!(error("level.fbx").contains("level.fbx: a level's name must end in"));
    assert!(error("missing.obj").contains("missing.obj: cannot be read"));
    assert!(error("huge.obj").contains("the limit is 512 MiB"));
    assert!(error("").contains("this is a folder"));
}
