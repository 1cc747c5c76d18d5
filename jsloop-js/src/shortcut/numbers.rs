//! JavaScript's operators and `Math` functions, on numbers.

pub type Binary = fn(f64, f64) -> f64;

/// JavaScript's conversion to a 32-bit integer.
pub fn int(value: f64) -> i32 {
    if value.abs() < 9e18 { value as i64 as i32 } else { (value % 4_294_967_296.0) as i64 as i32 }
}

/// Dividing integers is many times quicker than the exact remainder of floats.
pub fn remainder(a: f64, b: f64) -> f64 {
    let (whole, divisor) = (a as i64, b as i64);
    if whole as f64 != a || divisor as f64 != b || whole <= 0 || divisor <= 0 || a.max(b) > 9e18 {
        a % b
    } else if divisor & (divisor - 1) == 0 {
        (whole & (divisor - 1)) as f64
    } else {
        (whole % divisor) as f64
    }
}

/// Unlike C's, JavaScript's 1 ** Infinity is not 1.
fn power(a: f64, b: f64) -> f64 {
    if a.abs() == 1.0 && !b.is_finite() { f64::NAN } else { a.powf(b) }
}

/// Halves go up, and what rounds to zero keeps its sign.
fn round(value: f64) -> f64 {
    let below = value.floor();
    (if value - below >= 0.5 { below + 1.0 } else { below }).copysign(value)
}

/// The operators that the machine has no instruction for.
pub fn operator(name: &str) -> Option<Binary> {
    Some(match name {
        "**" => power,
        "&" => |a, b| (int(a) & int(b)).into(),
        "|" => |a, b| (int(a) | int(b)).into(),
        "^" => |a, b| (int(a) ^ int(b)).into(),
        "<<" => |a, b| int(a).wrapping_shl(int(b) as u32).into(),
        ">>" => |a, b| int(a).wrapping_shr(int(b) as u32).into(),
        ">>>" => |a, b| (int(a) as u32).wrapping_shr(int(b) as u32).into(),
        _ => return None,
    })
}

/// These ignore their second operand.
pub fn prefix(name: &str) -> Option<Binary> {
    Some(match name {
        "-" => |a, _| -a,
        "+" => |a, _| a,
        "~" => |a, _| (!int(a)).into(),
        _ => return None,
    })
}

/// `Math[name]`, called with this many arguments, unless `workarounds::math` has it.
pub fn math(name: &str, arguments: usize) -> Option<Binary> {
    Some(match (name, arguments) {
        ("abs", 1) => |a, _| a.abs(),
        ("ceil", 1) => |a, _| a.ceil(),
        ("floor", 1) => |a, _| a.floor(),
        ("round", 1) => |a, _| round(a),
        ("trunc", 1) => |a, _| a.trunc(),
        ("sqrt", 1) => |a, _| a.sqrt(),
        ("pow", 2) => power,
        ("imul", 2) => |a, b| int(a).wrapping_mul(int(b)).into(),
        // `total_cmp` puts -0 below 0, as JavaScript does here.
        ("min", 2) => |a, b| {
            if a.is_nan() || b.is_nan() { f64::NAN } else { std::cmp::min_by(a, b, f64::total_cmp) }
        },
        ("max", 2) => |a, b| {
            if a.is_nan() || b.is_nan() { f64::NAN } else { std::cmp::max_by(a, b, f64::total_cmp) }
        },
        _ => return None,
    })
}
