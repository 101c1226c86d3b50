//! The wall push, lengths and angles.

use std::f64::consts::TAU;

use camrig_fixed::{Error, Matrix, ONE, TURN, atan2, cos, sin, wall_push, with_length};
use proptest::prelude::*;

#[test]
fn the_wall_push_has_the_known_values() {
    assert_eq!([0, 6, 100, 384, 576, 757, 758].map(wall_push), [74, 73, 64, 37, 18, 1, 0]);
    assert_eq!((0..=768).map(wall_push).sum::<i32>(), 28297);
    assert_eq!([i32::MIN, -1, 769, i32::MAX].map(wall_push), [74, 74, 0, 0]);
}

#[test]
fn the_wall_push_is_a_division_by_1_800_000() {
    for near in 0..=768 {
        assert_eq!(wall_push(near), ((2048 - near * 2048 / 768) << 16) / 1_800_000, "at {near}");
    }
}

#[test]
fn a_length_is_set_on_vectors_of_any_size() {
    assert_eq!(with_length([40000, 0, 0], 18), [18, 0, 0]);
    assert_eq!(with_length([0, -3, 4], 10), [0, -6, 8]);
    assert_eq!(with_length([1, 1, 0], 18), [13, 13, 0]);
    assert_eq!(with_length([i32::MIN; 3], 18), [-10; 3]);
    assert_eq!(with_length([0; 3], 18), [0; 3]);
    assert_eq!(with_length([i32::MIN, 0, 0], i32::MIN), [i32::MAX, 0, 0]);
}

#[test]
fn every_sine_and_cosine_is_the_nearest_whole_number() {
    for angle in (-TURN..=TURN).chain([i32::MIN, i32::MAX]) {
        let (sine, cosine) = (f64::from(angle % TURN) * TAU / 4096.0).sin_cos();
        assert_eq!([sin(angle), cos(angle)], [sine, cosine].map(|exact| (exact * 4096.0).round() as i32), "at {angle}");
    }
}

#[test]
fn atan2_undoes_sine_and_cosine() {
    for angle in -2047..=2048 {
        assert_eq!(atan2(sin(angle), cos(angle)), angle);
    }
    assert_eq!(atan2(0, 0), 0);
}

#[test]
fn a_matrix_must_be_a_rotation() {
    for angle in (0..TURN).step_by(7) {
        let matrix = Matrix::from_yaw_pitch(angle, angle * 3);
        assert_eq!(Matrix::from_rows(matrix.rows()), Ok(matrix));
    }
    let unscaled = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];
    let sheared = [[ONE, 400, 0], [0, ONE, 0], [0, 0, ONE]];
    for rows in [unscaled, sheared, [[i32::MIN; 3]; 3]] {
        assert_eq!(Matrix::from_rows(rows), Err(Error::NotARotation));
    }
}

fn of_any_size() -> impl Strategy<Value = i32> {
    (any::<i32>(), 0..32).prop_map(|(value, shift)| value >> shift)
}

proptest! {
    #![proptest_config(crate::seeded(5000))]

    #[test]
    fn a_set_length_is_within_a_half_of_the_truth(
        vector in [of_any_size(), of_any_size(), of_any_size()],
        length in of_any_size(),
    ) {
        let size = vector.iter().map(|&part| f64::from(part).powi(2)).sum::<f64>().sqrt().max(1.0);
        for (part, set) in vector.into_iter().zip(with_length(vector, length)) {
            prop_assert!((f64::from(part) * f64::from(length) / size - f64::from(set)).abs() <= 0.500_01);
        }
    }

    #[test]
    fn atan2_is_within_one_unit(y in of_any_size(), x in of_any_size()) {
        prop_assert!((f64::from(y).atan2(f64::from(x)) * 4096.0 / TAU - f64::from(atan2(y, x))).abs() < 1.0);
    }
}
