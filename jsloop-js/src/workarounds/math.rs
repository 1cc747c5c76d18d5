//! V8 brings its own logarithms and trigonometry, from fdlibm, and the engine uses the system's.
//! They differ in the last digit of about one result in twenty, `Math.log(3)` among them. The `libm`
//! crate descends from fdlibm too, so it agrees far more often, and is the same on every system.

use std::f64::consts;

use rquickjs::function::{Opt, Rest};
use rquickjs::{Coerced, Ctx, Object, Result};

use crate::value;

type Unary = fn(f64) -> f64;

/// The functions of `Math` that take one number.
pub(crate) const FUNCTIONS: &[(&str, Unary)] = &[
    ("sin", libm::sin),
    ("cos", libm::cos),
    ("tan", libm::tan),
    ("asin", libm::asin),
    ("acos", libm::acos),
    ("atan", libm::atan),
    ("sinh", libm::sinh),
    ("cosh", libm::cosh),
    ("asinh", libm::asinh),
    ("acosh", libm::acosh),
    ("exp", |x| if x == 1.0 { consts::E } else { libm::exp(x) }),
    ("expm1", libm::expm1),
    ("log", log),
    ("log1p", libm::log1p),
    ("log2", libm::log2),
    ("log10", log10),
];

type Argument = Opt<Coerced<f64>>;

fn number(argument: Argument) -> f64 {
    argument.0.map_or(f64::NAN, |it| it.0)
}

pub(super) fn install(ctx: &Ctx) -> Result<()> {
    let math: Object = ctx.globals().get("Math")?;
    for &(name, function) in FUNCTIONS {
        let function = value::function(ctx, name, move |x| function(number(x)))?;
        value::hide(&math, name, function.with_length(1)?)?;
    }
    let atan2 = value::function(ctx, "atan2", |y, x| libm::atan2(number(y), number(x)))?;
    value::hide(&math, "atan2", atan2.with_length(2)?)?;
    value::hide(&math, "hypot", value::function(ctx, "hypot", hypot)?.with_length(2)?)
}

/// The logarithm is printed most often, so it is rounded exactly as V8's. With `x` as `2^k (1 + f)`
/// and `s = f / (2 + f)`, it is `k ln 2` plus a series in `s`.
fn log(x: f64) -> f64 {
    const LN_2: (f64, f64) = (0.693_147_180_369_123_8, 1.908_214_929_270_587_7e-10);
    const ODD: [f64; 4] = [
        0.666_666_666_666_673_5,
        0.285_714_287_436_623_9,
        0.181_835_721_616_180_5,
        0.147_981_986_051_165_86,
    ];
    const EVEN: [f64; 3] =
        [0.399_999_999_994_094_2, 0.222_221_984_321_497_84, 0.153_138_376_992_093_73];
    if !x.is_normal() || x < 0.0 {
        return libm::log(x);
    }
    // The first 20 bits of the fraction decide which form loses least.
    let leading = (x.to_bits() >> 32) & 0xf_ffff;
    let k = libm::ilogb(x) + i32::from(leading >= 0x6_a09c);
    let (f, k) = (libm::scalbn(x, -k) - 1.0, f64::from(k));
    let s = f / (2.0 + f);
    let (z, w) = (s * s, (s * s) * (s * s));
    let polynomial = |terms: &[f64]| terms.iter().rev().fold(0.0, |sum, term| term + w * sum);
    let (series, half_square) = (z * polynomial(&ODD) + w * polynomial(&EVEN), 0.5 * f * f);
    let excess = match leading {
        0 | 0xf_fffe.. => f * f * (0.5 - (1.0 / 3.0) * f) - k * LN_2.1,
        0x6_147a..=0x6_b851 => half_square - (s * (half_square + series) + k * LN_2.1),
        _ => s * (f - series) - k * LN_2.1,
    };
    k * LN_2.0 - (excess - f)
}

/// As V8 does it: from the exponent, and the natural logarithm of the rest.
fn log10(x: f64) -> f64 {
    const LOG10_2: (f64, f64) = (0.301_029_995_663_611_77, 3.694_239_077_158_931e-13);
    if x <= 0.0 || !x.is_finite() {
        return libm::log10(x);
    }
    let exponent = libm::ilogb(x);
    let exponent = exponent + i32::from(exponent < 0);
    let (rest, exponent) = (libm::scalbn(x, -exponent), f64::from(exponent));
    (exponent * LOG10_2.1 + consts::LOG10_E * log(rest)) + exponent * LOG10_2.0
}

/// As V8 does it: scaled by the longest side, and summed by Kahan's method.
fn hypot(sides: Rest<Coerced<f64>>) -> f64 {
    let longest = sides.iter().map(|side| side.abs()).fold(0.0, f64::max);
    if longest == f64::INFINITY || (longest == 0.0 && !sides.iter().any(|side| side.is_nan())) {
        return longest;
    }
    let (mut sum, mut lost) = (0.0_f64, 0.0);
    for side in sides.iter().map(|side| side.0 / longest) {
        let square = side * side - lost;
        (sum, lost) = (sum + square, ((sum + square) - sum) - square);
    }
    sum.sqrt() * longest
}
