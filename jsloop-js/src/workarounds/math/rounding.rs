//! The functions that `libm` rounds otherwise than V8. Each makes V8's steps in V8's order, since
//! any other way to the same value loses a different last bit.

use std::f64::consts;

/// The first of `terms` is the constant.
fn polynomial(x: f64, terms: &[f64]) -> f64 {
    terms.iter().rev().fold(0.0, |sum, term| term + x * sum)
}

/// The exponent and the first 20 bits of the fraction.
fn high_bits(x: f64) -> u64 {
    x.abs().to_bits() >> 32
}

pub fn exp(x: f64) -> f64 {
    if x == 1.0 { consts::E } else { libm::exp(x) }
}

/// The logarithm of 2, as a short part and the rest.
const LN_2: (f64, f64) = (0.693_147_180_369_123_8, 1.908_214_929_270_587_7e-10);

/// The series that both logarithms use.
const LOG: [f64; 7] = [
    0.666_666_666_666_673_5,
    0.399_999_999_994_094_2,
    0.285_714_287_436_623_9,
    0.222_221_984_321_497_84,
    0.181_835_721_616_180_5,
    0.153_138_376_992_093_73,
    0.147_981_986_051_165_86,
];

/// With `x` as `2^k (1 + f)` and `s = f / (2 + f)`, it is `k ln 2` plus a series in `s`.
pub fn log(x: f64) -> f64 {
    if !x.is_normal() || x < 0.0 {
        return libm::log(x);
    }
    // The first 20 bits of the fraction decide which form loses least.
    let leading = (x.to_bits() >> 32) & 0xf_ffff;
    let k = libm::ilogb(x) + i32::from(leading >= 0x6_a09c);
    let (f, k) = (libm::scalbn(x, -k) - 1.0, f64::from(k));
    let s = f / (2.0 + f);
    let (z, w) = (s * s, (s * s) * (s * s));
    let (series, half_square) = (
        z * polynomial(w, &[0, 2, 4, 6].map(|at| LOG[at]))
            + w * polynomial(w, &[1, 3, 5].map(|at| LOG[at])),
        0.5 * f * f,
    );
    let excess = match leading {
        0 | 0xf_fffe.. => f * f * (0.5 - (1.0 / 3.0) * f) - k * LN_2.1,
        0x6_147a..=0x6_b851 => half_square - (s * (half_square + series) + k * LN_2.1),
        _ => s * (f - series) - k * LN_2.1,
    };
    k * LN_2.0 - (excess - f)
}

/// As [`log`] of `1 + x`, with a correction for what that sum lost.
pub fn log1p(x: f64) -> f64 {
    if x <= -1.0 || !x.is_finite() || x.abs() < 2_f64.powi(-29) {
        return libm::log1p(x);
    }
    let (mut f, mut k, mut lost) = (x, 0, 0.0);
    if high_bits(x) >= if x < 0.0 { 0x3fd2_bec5 } else { 0x3fda_827a } {
        let sum = 1.0 + x;
        let leading = high_bits(sum) & 0xf_ffff;
        // So near a power of two no series is needed, and `libm` rounds alike.
        if !(1..0xf_fffd).contains(&leading) {
            return libm::log1p(x);
        }
        if x < 2_f64.powi(53) {
            lost = if sum >= 2.0 { 1.0 - (sum - x) } else { x - (sum - 1.0) } / sum;
        }
        k = libm::ilogb(sum) + i32::from(leading >= 0x6_a09e);
        f = libm::scalbn(sum, -k) - 1.0;
    }
    let (s, half_square, k) = (f / (2.0 + f), 0.5 * f * f, f64::from(k));
    let series = s * (half_square + s * s * polynomial(s * s, &LOG));
    match k {
        0.0 => f - (half_square - series),
        _ => k * LN_2.0 - ((half_square - (series + (k * LN_2.1 + lost))) - f),
    }
}

/// From the exponent, and the natural logarithm of the rest.
pub fn log10(x: f64) -> f64 {
    const LOG10_2: (f64, f64) = (0.301_029_995_663_611_77, 3.694_239_077_158_931e-13);
    if x <= 0.0 || !x.is_finite() {
        return libm::log10(x);
    }
    let exponent = libm::ilogb(x);
    let exponent = exponent + i32::from(exponent < 0);
    let (rest, exponent) = (libm::scalbn(x, -exponent), f64::from(exponent));
    (exponent * LOG10_2.1 + consts::LOG10_E * log(rest)) + exponent * LOG10_2.0
}

pub fn sin(x: f64) -> f64 {
    Angle::new(x).map_or_else(|| libm::sin(x), |angle| angle.sine(0))
}

pub fn cos(x: f64) -> f64 {
    Angle::new(x).map_or_else(|| libm::cos(x), |angle| angle.sine(1))
}

/// A number of quarter turns, and then `head + tail`, which is at most an eighth of a turn.
struct Angle {
    quarters: i32,
    head: f64,
    tail: f64,
}

impl Angle {
    /// Gives nothing for an angle too small to need a series, or too large for these digits of pi.
    fn new(x: f64) -> Option<Self> {
        /// A quarter turn, 33 bits at a time, each with all that comes after it.
        const QUARTER: [(f64, f64); 3] = [
            (1.570_796_326_734_125_6, 6.077_100_506_506_192e-11),
            (6.077_100_506_303_966e-11, 2.022_266_248_795_950_6e-21),
            (2.022_266_248_711_166_5e-21, 8.478_427_660_368_9e-32),
        ];
        match high_bits(x) {
            ..0x3e40_0000 | 0x4139_21fc.. => return None,
            0x3e40_0000..=0x3fe9_21fb => return Some(Self { quarters: 0, head: x, tail: 0.0 }),
            _ => {}
        }
        let quarters = (x * consts::FRAC_2_PI).round();
        let (mut rest, mut excess) = (x - quarters * QUARTER[0].0, quarters * QUARTER[0].1);
        // Near a whole number of quarters the leading bits cancel, and more of pi is needed.
        for ((part, after), spare_bits) in QUARTER[1..].iter().zip([16, 49]) {
            if libm::ilogb(x).saturating_sub(libm::ilogb(rest - excess)) > spare_bits {
                let (before, step) = (rest, quarters * part);
                rest -= step;
                excess = quarters * after - ((before - rest) - step);
            }
        }
        let head = rest - excess;
        Some(Self { quarters: quarters as i32, head, tail: (rest - head) - excess })
    }

    /// The sine of this angle and some `more` quarter turns.
    fn sine(&self, more: i32) -> f64 {
        match (self.quarters + more) & 3 {
            0 => self.small_sine(),
            1 => self.small_cosine(),
            2 => -self.small_sine(),
            _ => -self.small_cosine(),
        }
    }

    fn small_sine(&self) -> f64 {
        const CUBIC: f64 = -0.166_666_666_666_666_32;
        const HIGHER: [f64; 5] = [
            0.008_333_333_333_322_49,
            -0.000_198_412_698_298_579_5,
            2.755_731_370_707_006_8e-6,
            -2.505_076_025_340_686_3e-8,
            1.589_690_995_211_55e-10,
        ];
        let Self { quarters, head: x, tail } = *self;
        let (square, cube) = (x * x, x * x * x);
        let series = polynomial(square, &HIGHER);
        match quarters {
            0 => x + cube * (CUBIC + square * series),
            _ => x - ((square * (0.5 * tail - cube * series) - tail) - cube * CUBIC),
        }
    }

    fn small_cosine(&self) -> f64 {
        const HIGHER: [f64; 6] = [
            0.041_666_666_666_666_6,
            -0.001_388_888_888_887_411,
            2.480_158_728_947_673e-5,
            -2.755_731_435_139_066_3e-7,
            2.087_572_321_298_175e-9,
            -1.135_964_755_778_819_5e-11,
        ];
        let Self { head: x, tail, .. } = *self;
        let square = x * x;
        let series = square * polynomial(square, &HIGHER);
        // Taken from both 1 and the square's half, this keeps their difference exact.
        let shared = match high_bits(x) {
            ..0x3fd3_3333 => 0.0,
            0x3fe9_0001.. => 0.281_25,
            bits => f64::from_bits(bits << 32) / 4.0,
        };
        (1.0 - shared) - ((0.5 * square - shared) - (square * series - x * tail))
    }
}

/// From here on `exp` overflows, though its half may not.
const LARGEST_POWER: f64 = 709.782_226_562_5;

/// Half of `e` to the power of `x`, where the power's inverse is too small to matter.
fn half_power(x: f64) -> f64 {
    if x <= LARGEST_POWER { 0.5 * exp(x) } else { 0.5 * exp(0.5 * x) * exp(0.5 * x) }
}

pub fn sinh(x: f64) -> f64 {
    let grown = libm::expm1(x.abs());
    let size = match x.abs() {
        size if size < 2_f64.powi(-28) => size,
        ..1.0 => 0.5 * (2.0 * grown - grown * grown / (grown + 1.0)),
        1.0..22.0 => 0.5 * (grown + grown / (grown + 1.0)),
        size => half_power(size),
    };
    size.copysign(x)
}

pub fn cosh(x: f64) -> f64 {
    let size = x.abs();
    match high_bits(x) {
        ..0x3fd6_2e43 => {
            let grown = libm::expm1(size);
            1.0 + (grown * grown) / (2.0 * (1.0 + grown))
        }
        _ if size < 22.0 => 0.5 * exp(size) + 0.5 / exp(size),
        _ => half_power(size),
    }
}

pub fn asinh(x: f64) -> f64 {
    let square = x * x;
    let size = match x.abs() {
        size if size < 2_f64.powi(-28) => size,
        size @ ..=2.0 => log1p(size + square / (1.0 + (1.0 + square).sqrt())),
        size if size <= 2_f64.powi(28) => log(2.0 * size + 1.0 / ((square + 1.0).sqrt() + size)),
        size => log(size) + consts::LN_2,
    };
    size.copysign(x)
}

pub fn acosh(x: f64) -> f64 {
    let above = x - 1.0;
    match x {
        ..1.0 => f64::NAN,
        1.0..=2.0 => log1p(above + (2.0 * above + above * above).sqrt()),
        _ if x < 2_f64.powi(28) => log(2.0 * x - 1.0 / (x + (x * x - 1.0).sqrt())),
        _ => log(x) + consts::LN_2,
    }
}

pub fn atanh(x: f64) -> f64 {
    let size = match x.abs() {
        size if size < 2_f64.powi(-28) => size,
        size @ ..0.5 => 0.5 * log1p(2.0 * size + 2.0 * size * size / (1.0 - size)),
        size => 0.5 * log1p(2.0 * size / (1.0 - size)),
    };
    size.copysign(x)
}

pub fn tanh(x: f64) -> f64 {
    let size = match x.abs() {
        size if size < 2_f64.powi(-28) => size,
        size @ ..1.0 => -libm::expm1(-2.0 * size) / (libm::expm1(-2.0 * size) + 2.0),
        size => 1.0 - 2.0 / (libm::expm1(2.0 * size) + 2.0),
    };
    size.copysign(x)
}

/// A guess from a third of the exponent, improved by a polynomial and then by one step of Newton's.
pub fn cbrt(x: f64) -> f64 {
    const LOW: [f64; 3] = [1.875_951_824_271_77, -1.884_979_795_433_771_7, 1.621_429_720_105_354_5];
    const HIGH: [f64; 2] = [-0.758_397_934_778_766, 0.145_996_192_886_612_45];
    if x.is_subnormal() {
        return cbrt(x * 2_f64.powi(54)) / 2_f64.powi(18);
    } else if !x.is_normal() {
        return x;
    }
    let guess = f64::from_bits((high_bits(x) / 3 + 715_094_163) << 32).copysign(x);
    let ratio = (guess * guess) * (guess / x);
    let better =
        guess * (polynomial(ratio, &LOW) + ratio * ratio * ratio * polynomial(ratio, &HIGH));
    // With only 23 bits, its square is exact.
    let root = f64::from_bits((better.to_bits() + (1 << 31)) & !((1 << 30) - 1));
    let quotient = x / (root * root);
    root + root * ((quotient - root) / (root + root + quotient))
}
