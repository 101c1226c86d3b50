//! `camrig diff`

use camrig_cli::diff::compare;
use camrig_cli::files::Save;
use camrig_cli::integer::Step;
use camrig_cli::trace::{Trace, TraceFrame};
use serde_json::json;

use crate::support::{Desk, sample};

fn plain() -> Trace {
    let frame = |index| TraceFrame {
        t: f64::from(index) / 4.0,
        eye: [0.0, 1.5, 4.0],
        rotation: [0.0, 0.0, 0.0, 1.0],
        fov: 60.0,
        aspect: 1.5,
        near: 0.1,
        ..TraceFrame::default()
    };
    Trace { frames: (0..4).map(frame).collect() }
}

fn integer() -> Trace {
    Trace::load(sample("v1/integer-trace.jsonl")).unwrap()
}

fn edited(mut trace: Trace, edit: impl FnOnce(&mut Vec<TraceFrame>)) -> Trace {
    edit(&mut trace.frames);
    trace
}

fn step(frame: &mut TraceFrame) -> &mut Step {
    &mut frame.integer.as_mut().unwrap()[0]
}

fn parts_at(a: &Trace, b: &Trace, tolerance: Option<f64>) -> Option<(usize, String)> {
    compare([a, b], tolerance).parting.map(|parting| (parting.frame, parting.field))
}

#[test]
fn the_first_frame_and_field_beyond_the_tolerance_is_named() {
    let other = edited(plain(), |frames| {
        frames[1].eye[0] += 5e-5;
        (frames[2].fov, frames[2].cut) = (60.01, true);
        frames[3].eye[1] = 9.0;
    });
    assert_eq!(parts_at(&plain(), &other, Some(0.0)), Some((1, "eye".into())));
    assert_eq!(parts_at(&plain(), &other, None), Some((2, "fov".into())));
    assert_eq!(parts_at(&plain(), &other, Some(10.0)), Some((2, "cut".into())));
}

#[test]
fn a_negated_quaternion_is_the_same_rotation() {
    assert_eq!(parts_at(&plain(), &edited(plain(), |frames| frames[1].rotation[3] = -1.0), None), None);
    let turned = edited(plain(), |frames| frames[1].rotation = [0.0, 0.6, 0.0, -0.8]);
    assert_eq!(parts_at(&plain(), &turned, None), Some((1, "rotation".into())));
}

#[test]
fn a_shorter_trace_parts_where_it_ends() {
    let short = edited(plain(), |frames| frames.truncate(3));
    let parting = compare([&short, &plain()], None).parting.unwrap();
    assert_eq!((parting.frame, parting.t, parting.values), (3, 0.75, [json!(3), json!(4)]));
}

#[test]
fn a_field_that_one_trace_never_has_is_listed_and_passed_over() {
    let rich = edited(plain(), |frames| frames.iter_mut().for_each(|frame| frame.chase_eye = Some(frame.eye)));
    let comparison = compare([&plain(), &rich], None);
    assert_eq!((comparison.parting, comparison.not_compared), (None, vec!["chase_eye".to_owned()]));

    let obstructed = edited(rich.clone(), |frames| frames[2].obstruction = Some([0.0; 3]));
    assert_eq!(parts_at(&rich, &obstructed, None), Some((2, "obstruction".into())));
}

#[test]
fn integer_traces_part_at_the_earliest_stage_by_one_unit_whatever_the_tolerance() {
    let stages = ["goal", "walls", "view", "move"];
    for (first, stage) in stages.into_iter().enumerate() {
        let other = edited(integer(), |frames| {
            frames[2].eye[0] += 100.0;
            let Step { goal, walls, view, eye, .. } = step(&mut frames[2]);
            [goal, walls, view, eye].into_iter().skip(first).flatten().for_each(|vector| vector[0] += 1);
        });
        let parting = compare([&integer(), &other], Some(5.0)).parting.unwrap();
        assert_eq!((parting.frame, parting.step, parting.stage), (2, Some(2), Some(stage)));
    }
    let nudged = edited(integer(), |frames| frames[1].eye[2] += 1e-9);
    assert_eq!(parts_at(&integer(), &nudged, None), Some((1, "eye".into())));
}

#[test]
fn a_port_may_leave_out_what_it_does_not_have() {
    let port = edited(integer(), |frames| frames.iter_mut().for_each(|frame| step(frame).velocity = None));
    let comparison = compare([&integer(), &port], None);
    assert_eq!((comparison.parting, comparison.not_compared), (None, vec!["integer.velocity".to_owned()]));
}

#[test]
fn the_command_shows_both_values_and_exits_by_the_answer() {
    let desk = Desk::new();
    edited(integer(), |frames| step(&mut frames[3]).walls = Some([1, 2, 3])).save(desk.path("a.jsonl")).unwrap();
    edited(integer(), |frames| step(&mut frames[3]).walls = Some([1, 2, 4])).save(desk.path("port.jsonl")).unwrap();

    let same = desk.camrig(&["diff", "a.jsonl", "a.jsonl"]);
    assert_eq!((same.code, &*same.stdout), (Some(0), "The traces agree exactly on all 4 frames.\n"));
    let parted = desk.camrig(&["diff", "a.jsonl", "port.jsonl"]);
    let told = "The traces part at frame 3 (t = 0.1000 s), in `integer.walls`: step 3, stage walls.\n  \
                a.jsonl     [1, 2, 3]\n  port.jsonl  [1, 2, 4]\n";
    assert_eq!((parted.code, &*parted.stdout), (Some(1), told));
    let answer = desk.camrig(&["diff", "a.jsonl", "port.jsonl", "--json"]).json();
    assert_eq!((&answer["same"], &answer["parting"]["values"]), (&json!(false), &json!([[1, 2, 3], [1, 2, 4]])));

    desk.camrig(&["diff", "a.jsonl", "lost.jsonl"]).assert_refused("lost.jsonl");
    desk.camrig(&["diff", "a.jsonl", "a.jsonl", "--tolerance", "NaN"]).assert_refused("from 0 up");
}

#[test]
fn a_trace_with_no_cut_is_compared_on_the_rest() {
    let line = |t: u8, cut: &str| {
        format!(r#"{{"t":{t},"eye":[0,1,4],"rotation":[0,0,0,1],"fov":60,"aspect":1,"near":0.1{cut}}}"#)
    };
    let trace = |cuts: [&str; 2]| Trace::parse(&format!("{}\n{}", line(0, cuts[0]), line(1, cuts[1]))).unwrap();
    let (cut, no_cut) = (r#","cut":true"#, r#","cut":false"#);
    let comparison = compare([&trace([cut, cut]), &trace(["", ""])], None);
    assert_eq!((comparison.parting, comparison.not_compared), (None, vec!["cut".to_owned()]));
    assert_eq!(parts_at(&trace([cut, cut]), &trace(["", cut]), None), None);
    assert_eq!(parts_at(&trace([cut, cut]), &trace([no_cut, no_cut]), None), Some((1, "cut".into())));
}
