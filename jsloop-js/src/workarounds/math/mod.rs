//! Node's V8 brings its own logarithms and trigonometry, from fdlibm, and the engine uses the system's.
//! They differ in the last digit of about one result in twenty, `Math.log(3)` among them. The `libm`
//! crate descends from fdlibm too, so it is used where it agrees, and `rounding` has the rest.

mod rounding;

use rquickjs::function::{Opt, Rest};
use rquickjs::{Coerced, Ctx, Object, Result};

use crate::value;

type Unary = fn(f64) -> f64;

/// The functions of `Math` that take one number.
pub(crate) const FUNCTIONS: &[(&str, Unary)] = &[
    ("sin", rounding::sin),
    ("cos", rounding::cos),
    ("tan", libm::tan),
    ("asin", libm::asin),
    ("acos", libm::acos),
    ("atan", libm::atan),
    ("sinh", rounding::sinh),
    ("cosh", rounding::cosh),
    ("asinh", rounding::asinh),
    ("acosh", rounding::acosh),
    ("tanh", rounding::tanh),
    ("atanh", rounding::atanh),
    ("cbrt", rounding::cbrt),
    ("exp", rounding::exp),
    ("expm1", libm::expm1),
    ("log", rounding::log),
    ("log1p", rounding::log1p),
    ("log2", libm::log2),
    ("log10", rounding::log10),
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
