//! What a caller of `util.inspect` or `console.dir` can choose.

use std::cell::OnceCell;

use rquickjs::{Coerced, Ctx, Function, Object, Result, Value};

use crate::engine::state;
use crate::value::{Kept, lossy};

/// The options of `util.inspect`. Limits are floats because any of them may be `Infinity`.
#[derive(Clone)]
pub struct Options<'js> {
    pub depth: f64,
    pub break_length: f64,
    /// How many inner levels may share a line. `None` is `compact: true`, an older layout.
    pub compact: Option<f64>,
    pub max_array_length: f64,
    pub max_string_length: f64,
    pub show_hidden: bool,
    pub show_proxy: bool,
    pub custom: bool,
    pub colors: bool,
    pub numeric_separator: bool,
    pub sorted: bool,
    /// How to sort, if not by the text.
    pub comparison: Option<Function<'js>>,
    pub getters: Getters,
    /// Whether this is for `preview`, and so must be quick and run none of the program's code.
    pub is_preview: bool,
    /// What the program passed, which an object's own inspection is handed in turn.
    pub given: Option<Object<'js>>,
}

/// Which getters are called.
#[derive(Clone, Copy, PartialEq)]
pub enum Getters {
    None,
    All,
    WithSetter,
    WithoutSetter,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self {
            depth: 2.0,
            break_length: 80.0,
            compact: Some(3.0),
            max_array_length: 100.0,
            max_string_length: 10_000.0,
            show_hidden: false,
            show_proxy: false,
            custom: true,
            colors: false,
            numeric_separator: false,
            sorted: false,
            comparison: None,
            getters: Getters::None,
            is_preview: false,
            given: None,
        }
    }
}

/// `util.inspect.defaultOptions`, once the program has asked for it.
#[derive(Default)]
struct Defaults(OnceCell<Kept<Object<'static>>>);

pub fn defaults_object(ctx: Ctx<'_>) -> Result<Object<'_>> {
    let (defaults, fresh) = (state(&ctx).part::<Defaults>(), Options::default().to_object(&ctx)?);
    defaults.0.get_or_init(|| Kept::save(&ctx, fresh)).clone().restore(&ctx)
}

impl<'js> Options<'js> {
    /// The defaults, with any changes that the program has made to them.
    pub fn current(ctx: &Ctx<'js>) -> Result<Self> {
        match state(ctx).part::<Defaults>().0.get() {
            Some(changed) => Self::default().with(changed.clone().restore(ctx)?.as_value()),
            None => Ok(Self::default()),
        }
    }

    pub(super) fn preview() -> Self {
        Self {
            depth: 1.0,
            break_length: f64::INFINITY,
            compact: None,
            max_array_length: 10.0,
            max_string_length: 100.0,
            custom: false,
            is_preview: true,
            ..Self::default()
        }
    }

    fn limits(&mut self) -> [(&'static str, &mut f64); 4] {
        [
            ("depth", &mut self.depth),
            ("maxArrayLength", &mut self.max_array_length),
            ("maxStringLength", &mut self.max_string_length),
            ("breakLength", &mut self.break_length),
        ]
    }

    fn flags(&mut self) -> [(&'static str, &mut bool); 6] {
        [
            ("showHidden", &mut self.show_hidden),
            ("colors", &mut self.colors),
            ("customInspect", &mut self.custom),
            ("showProxy", &mut self.show_proxy),
            ("sorted", &mut self.sorted),
            ("numericSeparator", &mut self.numeric_separator),
        ]
    }

    /// Overrides these options with those in a JavaScript object.
    pub fn with(mut self, given: &Value<'js>) -> Result<Self> {
        let Some(given) = given.as_object() else { return Ok(self) };
        let option =
            |name| given.get::<_, Value>(name).map(|it| (!it.is_undefined()).then_some(it));
        for (name, limit) in self.limits() {
            if let Some(value) = option(name)? {
                *limit =
                    if value.is_null() { f64::INFINITY } else { value.get::<Coerced<f64>>()?.0 };
            }
        }
        for (name, flag) in self.flags() {
            if let Some(value) = option(name)? {
                *flag = value.get::<Coerced<bool>>()?.0;
            }
        }
        if let Some(value) = option("sorted")? {
            self.comparison = value.into_function();
        }
        if let Some(value) = option("compact")? {
            let levels = value.get::<Coerced<f64>>()?.0;
            self.compact = (value.as_bool() != Some(true)).then_some(levels);
        }
        if let Some(value) = option("getters")? {
            self.getters = match value.as_string().map(lossy).as_deref() {
                Some("get") => Getters::WithoutSetter,
                Some("set") => Getters::WithSetter,
                _ if value.as_bool() == Some(true) => Getters::All,
                _ => Getters::None,
            };
        }
        self.given = Some(given.clone());
        Ok(self)
    }

    /// These options as JavaScript writes them.
    pub(super) fn to_object(&self, ctx: &Ctx<'js>) -> Result<Object<'js>> {
        let (object, mut this) = (Object::new(ctx.clone())?, self.clone());
        this.flags().into_iter().try_for_each(|(name, flag)| object.set(name, *flag))?;
        this.limits().into_iter().try_for_each(|(name, limit)| object.set(name, *limit))?;
        match self.compact {
            Some(levels) => object.set("compact", levels)?,
            None => object.set("compact", true)?,
        }
        object.set("getters", self.getters != Getters::None)?;
        for property in self.given.iter().flat_map(Object::props::<Value, Value>) {
            property.and_then(|(name, value)| object.set(name, value))?;
        }
        Ok(object)
    }
}
