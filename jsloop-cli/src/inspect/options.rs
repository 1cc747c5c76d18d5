//! What a caller of `util.inspect` or `console.dir` can choose.

use boa_engine::{Context, JsResult, JsValue};

use crate::value::get;

/// The options of `util.inspect`. Limits are floats because any of them may be `Infinity`.
#[derive(Clone, Copy)]
pub struct Options {
    pub depth: f64,
    pub break_length: f64,
    /// How many inner levels may share a line.
    pub compact: f64,
    pub max_array_length: f64,
    pub max_string_length: f64,
    pub show_hidden: bool,
    pub sorted: bool,
    pub custom: bool,
    pub colors: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            depth: 2.0,
            break_length: 80.0,
            compact: 3.0,
            max_array_length: 100.0,
            max_string_length: 10_000.0,
            show_hidden: false,
            sorted: false,
            custom: true,
            colors: false,
        }
    }
}

impl Options {
    /// Overrides these options with those in a JavaScript object.
    pub fn with(mut self, given: &JsValue, cx: &mut Context) -> JsResult<Self> {
        let Some(given) = given.as_object() else { return Ok(self) };
        for (name, limit) in [
            ("depth", &mut self.depth),
            ("breakLength", &mut self.break_length),
            ("compact", &mut self.compact),
            ("maxArrayLength", &mut self.max_array_length),
            ("maxStringLength", &mut self.max_string_length),
        ] {
            match get(&given, name, cx)? {
                value if value.is_undefined() => {}
                value if value.is_null() || value.as_boolean() == Some(true) => {
                    *limit = f64::INFINITY
                }
                value => *limit = value.to_number(cx)?,
            }
        }
        for (name, flag) in [
            ("showHidden", &mut self.show_hidden),
            ("colors", &mut self.colors),
            ("sorted", &mut self.sorted),
            ("customInspect", &mut self.custom),
        ] {
            let value = get(&given, name, cx)?;
            if !value.is_undefined() {
                *flag = value.to_boolean();
            }
        }
        Ok(self)
    }
}
