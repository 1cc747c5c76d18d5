//! In what order does a dictionary put two words? This is `localeCompare` for English.
//!
//! Letters decide first, then accents, and then lower case goes before upper. The whole of Unicode's
//! table is too big to carry, so a comparison that turns on a character outside ours is refused.

use std::cmp::Ordering;

use rquickjs::function::Func;
use rquickjs::{Ctx, Object, Result};

use super::errors::unsupported;

/// The characters that we know, in order.
const ORDER: &str = "\t\n\x0b\x0c\r _-–—,;:!¡?¿.'\"«»()[]{}§@*/\\&#%`^°©®+±÷×<=>|~¢$£¥€0123456789\
    abcdefghijklmnopqrstuvwxyzαβγδεζηθικλμνξοπρστυφχψωабвгдеєжзиійклмнопрстуфхцчшщъыьэюя";

/// The combining accents that we know, in order.
const ACCENTS: &str = "\u{301}\u{300}\u{306}\u{302}\u{30c}\u{30a}\u{308}\u{30b}\u{303}\u{307}\u{338}\u{327}\u{328}\u{304}\u{335}";

/// Letters that sort as others, though Unicode does not decompose them, and one that is the reverse.
const SPELLINGS: [(&str, &str); 6] = [
    ("ø", "o\u{338}"),
    ("Ø", "O\u{338}"),
    ("ł", "l\u{335}"),
    ("Ł", "L\u{335}"),
    ("и\u{306}", "й"),
    ("И\u{306}", "Й"),
];

pub fn natives(host: &Object) -> Result<()> {
    host.set("collate", Func::from(collate))
}

/// One character of a word, or with `numeric` a whole number.
struct Unit {
    letter: Letter,
    accents: Vec<usize>,
    is_upper: bool,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Letter {
    /// Its place in [`ORDER`], and for a number, its length and digits without leading zeros.
    Known(usize, usize, String),
    Unknown(char),
}

/// The words are in Unicode's decomposed form.
fn collate(
    ctx: Ctx,
    a: String,
    b: String,
    numeric: bool,
    by_accent: bool,
    by_case: bool,
) -> Result<i32> {
    let (a, b) = (units(a, numeric), units(b, numeric));
    let pairs = || a.iter().zip(&b);
    let by_letter = match pairs().find(|(a, b)| a.letter != b.letter) {
        Some((Unit { letter: Letter::Unknown(letter), .. }, _))
        | Some((_, Unit { letter: Letter::Unknown(letter), .. })) => {
            return Err(unsupported(&ctx, &format!("putting '{letter}' in alphabetical order")));
        }
        Some((a, b)) => a.letter.cmp(&b.letter),
        None => a.len().cmp(&b.len()),
    };
    let first = |counts: bool, compare: fn(&Unit, &Unit) -> Ordering| {
        let found = pairs().map(|(a, b)| compare(a, b)).find(|order| order.is_ne());
        found.filter(|_| counts).unwrap_or(Ordering::Equal)
    };
    let order = by_letter
        .then_with(|| first(by_accent, |a, b| a.accents.cmp(&b.accents)))
        .then_with(|| first(by_case, |a, b| a.is_upper.cmp(&b.is_upper)));
    Ok(order as i32)
}

fn units(mut word: String, numeric: bool) -> Vec<Unit> {
    if !word.is_ascii() {
        word =
            SPELLINGS.iter().fold(word, |word, (letter, spelling)| word.replace(letter, spelling));
    }
    let mut units: Vec<Unit> = Vec::with_capacity(word.len());
    let mut letters = word.chars().peekable();
    while let Some(written) = letters.next() {
        if let Some((accent, unit)) = ACCENTS.find(written).zip(units.last_mut()) {
            unit.accents.push(accent);
            continue;
        }
        let lower = written.to_lowercase().next().unwrap_or(written);
        let letter = match ORDER.find(lower) {
            Some(_) if numeric && written.is_ascii_digit() => {
                let rest = std::iter::from_fn(|| letters.next_if(char::is_ascii_digit));
                let digits: String =
                    [written].into_iter().chain(rest).skip_while(|&digit| digit == '0').collect();
                Letter::Known(ORDER.find('0').unwrap_or_default(), digits.len(), digits)
            }
            Some(place) => Letter::Known(place, 0, String::new()),
            None if written.is_ascii_control() => continue,
            None => Letter::Unknown(lower),
        };
        units.push(Unit { letter, accents: Vec::new(), is_upper: lower != written });
    }
    units
}
