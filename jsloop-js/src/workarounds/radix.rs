//! In a base that is not ten or a power of two, such as `(0.1234).toString(36)`, the engine ends a
//! fraction or a huge number with other digits than V8.

/// From here on, not every whole number can be told from its neighbours.
const INEXACT: f64 = (1_u64 << 53) as f64;

/// A finite `number` in a base from 2 to 36.
pub(super) fn spell(number: f64, base: u32) -> String {
    let (size, scale) = (number.abs(), f64::from(base));
    let (mut whole, mut fraction) = (size.trunc(), size.fract());

    // Digits are written for as long as they tell the number from the next one.
    let mut doubt = ((size.next_up() - size) / 2.0).max(0_f64.next_up());
    let mut digits = Vec::new();
    while fraction >= doubt {
        (fraction, doubt) = (fraction * scale, doubt * scale);
        let digit = fraction as u32;
        digits.push(digit);
        fraction = fraction.fract();
        let is_past_half = fraction > 0.5 || (fraction == 0.5 && digit % 2 == 1);
        if is_past_half && fraction + doubt > 1.0 {
            while digits.pop_if(|last| *last + 1 == base).is_some() {}
            match digits.last_mut() {
                Some(last) => *last += 1,
                None => whole += 1.0,
            }
            break;
        }
    }

    let mut backwards = Vec::new();
    while whole / scale >= INEXACT {
        whole /= scale;
        backwards.push(0);
    }
    while whole > 0.0 || backwards.is_empty() {
        backwards.push((whole % scale) as u32);
        whole = (whole - whole % scale) / scale;
    }

    let letter = |digit: &u32| char::from_digit(*digit, base);
    let sign = (number < 0.0).then_some('-').into_iter();
    sign.chain(backwards.iter().rev().filter_map(letter))
        .chain((!digits.is_empty()).then_some('.'))
        .chain(digits.iter().filter_map(letter))
        .collect()
}
