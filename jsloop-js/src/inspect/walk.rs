//! Walks a value and its contents, down to the depth limit and around cycles.

use rquickjs::function::{Opt, This};
use rquickjs::object::Filter;
use rquickjs::promise::PromiseState;
use rquickjs::{Atom, Function, IntoJs, Object, Result, Value};

use super::colour::{FAINT, SPECIAL, STRING, Style};
use super::layout::{self, Layout};
use super::names::{self, attempt, is_key};
use super::options::{Getters, Options};
use super::primitive::{self, more, primitive};
use super::raw::{self, Own};
use super::shape::{Contents, Shape};
use super::{hidden, inspect_function};
use crate::engine::raw::promise_result;
use crate::value::{self, call_method, lossy, own_value};

/// Data nested deeper than this is cut short even at `depth: null`, to spare the stack.
const MAX_LEVEL: usize = if cfg!(target_arch = "wasm32") { 100 } else { 1000 };

/// Objects that share their parts can unfold for ever. Past this much text, none is opened.
const MAX_BYTES: usize = 1 << 27;

pub fn inspect_with<'js>(value: &Value<'js>, options: Options<'js>) -> Result<String> {
    let mut inspector = Inspector {
        options,
        path: Vec::new(),
        circular: Vec::new(),
        indent: 0,
        last_level: 0,
        written: 0,
    };
    inspector.value(value, 0)
}

struct Inspector<'js> {
    options: Options<'js>,
    /// The objects being printed, outermost first.
    path: Vec<Object<'js>>,
    /// The objects found inside themselves, in the order of their `*1`, `*2` marks.
    circular: Vec<Object<'js>>,
    indent: usize,
    /// The level of the object opened last, which tells its parents how much they hold.
    last_level: usize,
    /// The bytes of all entries so far.
    written: usize,
}

impl<'js> Inspector<'js> {
    fn value(&mut self, value: &Value<'js>, level: usize) -> Result<String> {
        let Some(object) = value.as_object() else {
            let text = primitive::with_options(value, self.indent, &self.options)?;
            return Ok(self.paint(text, Style::of_primitive(value)));
        };
        if self.options.show_proxy
            && object.is_proxy()
            && let Some(parts) = raw::proxy_parts(object)
        {
            return self.proxy(parts, level);
        }
        let Some(object) = hidden::behind_proxies(object.clone()) else {
            return Ok(self.special("<Revoked Proxy>"));
        };
        if let Some(text) = self.custom(value, &object, level)? {
            return Ok(text);
        }
        if self.path.contains(&object) {
            if !self.circular.contains(&object) {
                self.circular.push(object.clone());
            }
            let mark = self.mark(&object).unwrap_or_default();
            return Ok(self.special(format!("[Circular *{mark}]")));
        }
        self.object(&object, level)
    }

    fn paint(&self, text: String, style: Option<Style>) -> String {
        style.filter(|_| self.options.colors).map(|style| style.paint(&text)).unwrap_or(text)
    }

    fn special(&self, text: impl Into<String>) -> String {
        self.paint(text.into(), Some(SPECIAL))
    }

    fn mark(&self, object: &Object<'js>) -> Option<usize> {
        self.circular.iter().position(|other| other == object).map(|index| index + 1)
    }

    fn is_too_deep(&self, level: usize) -> bool {
        level as f64 > self.options.depth || level > MAX_LEVEL || self.written > MAX_BYTES
    }

    fn layout(&self) -> Layout<'_, 'js> {
        Layout { options: &self.options, indent: self.indent }
    }

    /// Whether the object at `level` holds few enough levels to go on one line.
    fn is_shallow(&self, level: usize) -> bool {
        let levels = self.options.compact.filter(|&levels| levels >= 1.0);
        levels.is_some_and(|levels| (self.last_level as f64 - level as f64) < levels)
    }

    fn proxy(&mut self, [target, handler]: [Object<'js>; 2], level: usize) -> Result<String> {
        if self.is_too_deep(level) {
            return Ok(self.special("Proxy [Array]"));
        }
        let parts = [self.inner(&target, level + 1)?, self.inner(&handler, level + 1)?];
        Ok(self.layout().join("", "Proxy [", &parts, ']', self.is_shallow(level)))
    }

    /// What the object's own way to be printed gives, if it has one.
    fn custom(
        &mut self,
        this: &Value<'js>,
        object: &Object<'js>,
        level: usize,
    ) -> Result<Option<String>> {
        let ctx = this.ctx();
        if !self.options.custom {
            return Ok(None);
        }
        let method: Value = object.get(hidden::custom_symbol(ctx)?)?;
        let Some(method) = method.as_function() else { return Ok(None) };
        // A class's prototype has the method, but is no instance.
        let class = own_value(object, "constructor").and_then(Value::into_object);
        if class.and_then(|class| own_value(&class, "prototype")).as_ref() == Some(this) {
            return Ok(None);
        }
        let (options, colors) = (self.options.to_object(ctx)?, self.options.colors);
        let stylize = move |text: Value<'js>, style: Opt<String>| match style
            .0
            .filter(|_| colors)
            .and_then(|style| Style::named(&style))
        {
            Some(style) => style.paint(&value::text(&text)?).into_js(text.ctx()),
            None => Ok(text),
        };
        options.set("stylize", Function::new(ctx.clone(), stylize)?)?;
        let depth = self.options.depth - level as f64;
        let result: Value = method.call((This(this), depth, options, inspect_function(ctx)?))?;
        Ok(match result.as_string() {
            Some(text) => Some(layout::indent_rest(&lossy(text), self.indent)),
            None if result == *this => None,
            None => Some(self.value(&result, level)?),
        })
    }

    fn object(&mut self, object: &Object<'js>, level: usize) -> Result<String> {
        let kind = raw::kind(object);
        let mut shape = Shape::of(object, &kind, &self.options)?;
        shape.base = layout::indent_rest(&shape.base, self.indent);
        if let Some(text) = shape.without_entries() {
            return Ok(self.paint(text, Style::of_kind(&kind)));
        }
        if self.is_too_deep(level) {
            return Ok(self.special(shape.summary));
        }
        self.path.push(object.clone());
        self.last_level = level;
        let mut entries = self.contents(object, &shape.contents, level + 1)?;
        for name in shape.internals {
            entries.push(format!("[{name}]: {}", self.inner(&object.get(*name)?, level + 1)?));
        }
        let first_key = entries.len();
        for key in &shape.keys {
            entries.push(self.property(object, key, shape.is_list(), level + 1)?);
        }
        self.path.pop();
        self.written += entries.iter().map(String::len).sum::<usize>();
        if self.options.sorted {
            self.sort(&mut entries[if shape.is_list() { first_key } else { 0 }..])?;
        }
        if let Some(mark) = self.mark(object) {
            let mark = self.special(format!("<ref *{mark}>"));
            match self.options.compact {
                Some(_) => shape.base = format!("{mark} {}", shape.base).trim_end().to_owned(),
                None => shape.open = format!("{mark} {}", shape.open),
            }
        }
        let count = entries.len();
        if shape.is_list() && count > 6 && self.options.compact >= Some(1.0) {
            entries = self.layout().columns(entries, all_numbers(object, count)?);
        }
        let may_share = self.is_shallow(level) && entries.len() == count;
        Ok(self.layout().join(&shape.base, &shape.open, &entries, shape.close(), may_share))
    }

    fn sort(&self, entries: &mut [String]) -> Result<()> {
        let Some(comparison) = &self.options.comparison else {
            entries.sort();
            return Ok(());
        };
        let list = Object::from_value(entries.to_vec().into_js(comparison.ctx())?)?;
        let sorted: Vec<String> = call_method(&list, "sort", (comparison.clone(),))?.get()?;
        entries.iter_mut().zip(sorted).for_each(|(entry, text)| *entry = text);
        Ok(())
    }

    /// A value that stands one level further in.
    fn inner(&mut self, value: &Value<'js>, level: usize) -> Result<String> {
        self.indent += 2;
        let text = self.value(value, level);
        self.indent -= 2;
        text
    }

    fn contents(
        &mut self,
        object: &Object<'js>,
        contents: &Contents<'js>,
        level: usize,
    ) -> Result<Vec<String>> {
        Ok(match contents {
            Contents::None => Vec::new(),
            Contents::Indexed(length) => self.elements(object, *length, level)?,
            Contents::Items { items, total, are_pairs } => {
                let mut entries = Vec::new();
                for item in items {
                    let parts = if *are_pairs { item.get()? } else { vec![item.clone()] };
                    let parts = parts.iter().map(|part| self.inner(part, level));
                    entries.push(parts.collect::<Result<Vec<_>>>()?.join(" => "));
                }
                entries.extend((*total > items.len()).then(|| more(total - items.len(), "item")));
                entries
            }
            Contents::Promise(promise) => vec![match promise.state() {
                PromiseState::Pending => self.special("<pending>"),
                PromiseState::Resolved => self.inner(&promise_result(promise), level)?,
                PromiseState::Rejected => {
                    let reason = self.inner(&promise_result(promise), level)?;
                    format!("{} {reason}", self.special("<rejected>"))
                }
            }],
            Contents::Text(text) => vec![text.clone()],
        })
    }

    fn elements(&mut self, array: &Object<'js>, length: u32, level: usize) -> Result<Vec<String>> {
        let (mut entries, mut index) = (Vec::new(), 0);
        // The indices that are there. Listing them is slow, so it waits for the first hole.
        let mut filled = None;
        while index < length && (entries.len() as f64) < self.options.max_array_length {
            if let Some(element) = raw::own(array, &index.into_js(array.ctx())?)? {
                entries.push(self.described(array, &element, level)?);
                index += 1;
                continue;
            }
            let filled =
                filled.get_or_insert_with(|| array.own_keys::<Atom>(Filter::new().string()));
            let mut later = filled.flatten().filter_map(|key| names::index(&key));
            let end = later.find(|&other| other > index).unwrap_or(length);
            let holes = end - index;
            let text = format!("<{holes} empty item{}>", if holes == 1 { "" } else { "s" });
            entries.push(self.paint(text, Some(FAINT)));
            index = end;
        }
        entries.extend((index < length).then(|| more((length - index) as usize, "item")));
        Ok(entries)
    }

    fn property(
        &mut self,
        object: &Object<'js>,
        key: &Value<'js>,
        is_in_list: bool,
        level: usize,
    ) -> Result<String> {
        let own = attempt(object, raw::own(object, key))?.unwrap_or_default();
        // The older layout indents by one more, and gives a long value a line of its own.
        let is_older = self.options.compact.is_none() && !is_in_list;
        self.indent += usize::from(is_older);
        let text = match &own {
            Some(own) => self.described(object, own, level)?,
            None => self.special("<uninitialized>"),
        };
        let is_long = is_older && layout::width(&text) as f64 > self.options.break_length;
        let gap = if is_long { format!("\n{}", " ".repeat(self.indent + 2)) } else { " ".into() };
        self.indent -= usize::from(is_older);

        let name = match key.as_string().map(lossy) {
            Some(_) if is_key(key, "__proto__") => "['__proto__']".to_owned(),
            Some(name) if is_plain_name(&name) => name,
            _ => self.paint(primitive(key)?, Some(STRING)),
        };
        let is_hidden = own.is_some_and(|own| !own.is_enumerable);
        Ok(if is_hidden { format!("[{name}]:{gap}{text}") } else { format!("{name}:{gap}{text}") })
    }

    /// A getter is named, and called only if the options ask for that.
    fn described(&mut self, object: &Object<'js>, own: &Own<'js>, level: usize) -> Result<String> {
        if let Some(value) = &own.value {
            return self.inner(value, level);
        }
        let (getter, label, called_by) = match (own.getter.as_function(), own.setter.is_function())
        {
            (Some(getter), true) => (getter, "Getter/Setter", Getters::WithSetter),
            (Some(getter), false) => (getter, "Getter", Getters::WithoutSetter),
            (None, true) => return Ok(self.special("[Setter]")),
            (None, false) => return Ok(self.paint("undefined".to_owned(), Some(FAINT))),
        };
        if ![Getters::All, called_by].contains(&self.options.getters) {
            return Ok(self.special(format!("[{label}]")));
        }
        Ok(match attempt(object, getter.call::<_, Value>((This(object.clone()),)))? {
            Ok(value) if value.is_object() => format!("[{label}] {}", self.inner(&value, level)?),
            Ok(value) => format!("[{label}: {}]", self.inner(&value, level)?),
            Err(error) => format!("[{label}: <Inspection threw ({})>]", self.inner(&error, level)?),
        })
    }
}

/// Whether the first `count` elements are numbers, which line up on the right.
fn all_numbers(array: &Object, count: usize) -> Result<bool> {
    for index in 0..count {
        let element = raw::own(array, &index.into_js(array.ctx())?)?.and_then(|own| own.value);
        if !element.is_some_and(|element| element.is_number() || element.is_big_int()) {
            return Ok(false);
        }
    }
    Ok(true)
}

fn is_plain_name(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}
