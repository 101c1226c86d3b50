use crate::{ONE, TURN};

pub(crate) const QUARTER: i32 = TURN / 4;
const HALF: i32 = TURN / 2;

/// The first quarter of the sine, from its power series, worked out by the compiler.
static SINES: [i16; QUARTER as usize + 1] = {
    const BITS: u32 = 40;
    const HALF_PI: i128 = 1_727_108_826_179;
    let mut table = [0; QUARTER as usize + 1];
    let mut angle = 0;
    while angle < table.len() {
        let x = HALF_PI * angle as i128 / QUARTER as i128;
        let (mut sum, mut term, mut power) = (0, x, 1);
        while term != 0 {
            sum += term;
            term = -((term * x * x) >> (2 * BITS)) / ((power + 1) * (power + 2));
            power += 2;
        }
        table[angle] = ((sum * ONE as i128 + (1 << (BITS - 1))) >> BITS) as i16;
        angle += 1;
    }
    table
};

/// The sine of an angle in which [`TURN`] is a full turn, rounded to the nearest part in [`ONE`].
pub const fn sin(angle: i32) -> i32 {
    let within_half = angle.rem_euclid(HALF);
    let size = SINES[(QUARTER - (within_half - QUARTER).abs()) as usize] as i32;
    if angle.rem_euclid(TURN) < HALF { size } else { -size }
}

/// The cosine, in the units of [`sin`].
pub const fn cos(angle: i32) -> i32 {
    sin(angle.wrapping_add(QUARTER))
}

/// The angle from +x to `(x, y)`, from −2048 to 2048 and within one unit of the truth. It is 0 for `(0, 0)`.
pub fn atan2(y: i32, x: i32) -> i32 {
    let (rise, run) = (i64::from(y).abs(), i64::from(x).abs());
    let overshoot = |angle: i32| i64::from(sin(angle)) * run - i64::from(cos(angle)) * rise;
    let (mut below, mut above) = (0, QUARTER);
    while above - below > 1 {
        let middle = (below + above) / 2;
        if overshoot(middle) < 0 { below = middle } else { above = middle }
    }
    let acute = if -overshoot(below) <= overshoot(above) { below } else { above };
    let size = if x < 0 { HALF - acute } else { acute };
    if y < 0 { -size } else { size }
}

/// `from`, turned the short way toward `to` by at most `limit`. The result is in `0..TURN`.
pub(crate) fn turn_toward(from: i32, to: i32, limit: i32) -> i32 {
    let gap = to.wrapping_sub(from).wrapping_add(HALF).rem_euclid(TURN) - HALF;
    from.wrapping_add(gap.clamp(-limit, limit)).rem_euclid(TURN)
}
