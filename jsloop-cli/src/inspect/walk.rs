//! Walks a value and its contents, down to the depth limit and around cycles.

use boa_engine::builtins::promise::PromiseState;
use boa_engine::property::{PropertyDescriptor, PropertyKey};
use boa_engine::{
    Context, JsArgs, JsObject, JsResult, JsString, JsSymbol, JsValue, NativeFunction,
};

use super::colour::{SPECIAL, STRING, Style};
use super::hidden;
use super::layout::{self, Layout};
use super::options::Options;
use super::primitive::{self, more, primitive, quote};
use super::shape::{Contents, Shape};
use crate::value::{self, own};

/// Data nested deeper than this is cut short even at `depth: null`, to spare the stack.
const MAX_LEVEL: usize = 1000;

pub fn inspect(value: &JsValue, options: Options, cx: &mut Context) -> JsResult<String> {
    let mut inspector =
        Inspector { options, path: Vec::new(), circular: Vec::new(), indent: 0, last_level: 0, cx };
    inspector.value(value, 0)
}

/// `util.inspect` itself.
pub fn native(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let mut options = Options::default().with(args.get_or_undefined(1), cx)?;
    // The older form: inspect(value, showHidden, depth, colors).
    options.show_hidden |= args.get_or_undefined(1).as_boolean() == Some(true);
    options.colors |= args.get_or_undefined(3).to_boolean();
    if let Some(depth) = args.get(2).filter(|depth| !depth.is_undefined()) {
        options.depth = depth.as_number().unwrap_or(f64::INFINITY);
    }
    Ok(value::string(&inspect(args.get_or_undefined(0), options, cx)?))
}

/// The key of an object's own way to be printed.
pub fn custom_symbol(cx: &Context) -> JsSymbol {
    hidden::of(cx).custom.clone()
}

struct Inspector<'c> {
    options: Options,
    /// The objects being printed, outermost first.
    path: Vec<JsObject>,
    /// The objects found inside themselves, in the order of their `*1`, `*2` marks.
    circular: Vec<JsObject>,
    indent: usize,
    /// The level of the object opened last, which tells its parents how much they hold.
    last_level: usize,
    cx: &'c mut Context,
}

impl Inspector<'_> {
    fn value(&mut self, value: &JsValue, level: usize) -> JsResult<String> {
        let Some(object) = value.as_object() else {
            let text = match value.as_string() {
                Some(text) => primitive::long_string(&text, self.indent, &self.options),
                None => primitive(value),
            };
            return Ok(self.paint(text, Style::of(value)));
        };
        let object = hidden::behind_proxies(object, self.cx)?;
        if let Some(text) = self.custom(value, &object, level)? {
            return Ok(text);
        }
        if self.path.contains(&object) {
            if !self.circular.contains(&object) {
                self.circular.push(object.clone());
            }
            let text = format!("[Circular *{}]", self.mark(&object).unwrap_or_default());
            return Ok(self.paint(text, Some(SPECIAL)));
        }
        self.object(&object, level)
    }

    fn paint(&self, text: String, style: Option<Style>) -> String {
        style.filter(|_| self.options.colors).map(|style| style.paint(&text)).unwrap_or(text)
    }

    fn mark(&self, object: &JsObject) -> Option<usize> {
        self.circular.iter().position(|other| other == object).map(|index| index + 1)
    }

    fn custom(
        &mut self,
        this: &JsValue,
        object: &JsObject,
        level: usize,
    ) -> JsResult<Option<String>> {
        let method = object.get(custom_symbol(self.cx), self.cx)?;
        let Some(method) = method.as_callable().filter(|_| self.options.custom) else {
            return Ok(None);
        };
        // A class's prototype has the method, but is no instance.
        let class = value::own_value(object, "constructor").and_then(|class| class.as_object());
        if class.and_then(|class| value::own_value(&class, "prototype")).as_ref() == Some(this) {
            return Ok(None);
        }
        let depth = self.options.depth - level as f64;
        let options = JsObject::with_object_proto(self.cx.intrinsics());
        value::define(&options, "depth", depth);
        value::define(&options, "breakLength", self.options.break_length);
        value::define_functions(
            &options,
            &[("stylize", |_, args, _| Ok(args.get_or_undefined(0).clone()))],
            self.cx,
        );
        let inspect = value::function("inspect", NativeFunction::from_fn_ptr(native), self.cx);
        let result = method.call(this, &[depth.into(), options.into(), inspect.into()], self.cx)?;
        Ok(match result.as_string() {
            Some(text) => Some(layout::indent_rest(&text.to_std_string_lossy(), self.indent)),
            None if result == *this => None,
            None => Some(self.value(&result, level)?),
        })
    }

    fn object(&mut self, object: &JsObject, level: usize) -> JsResult<String> {
        let mut shape = Shape::of(object, &self.options, self.cx)?;
        shape.base = layout::indent_rest(&shape.base, self.indent);
        if let Some(text) = shape.without_entries() {
            return Ok(self.paint(text, Style::of(&object.clone().into())));
        }
        if level as f64 > self.options.depth || level > MAX_LEVEL {
            return Ok(self.paint(shape.summary, Some(SPECIAL)));
        }
        self.path.push(object.clone());
        self.last_level = level;
        let mut entries = self.contents(object, &shape.contents, level + 1)?;
        let first_key = entries.len();
        for key in &shape.keys {
            entries.push(self.property(object, key, level + 1)?);
        }
        self.path.pop();
        let is_list = matches!(shape.contents, Contents::Indexed(_) | Contents::Listed(_));
        if self.options.sorted {
            entries[if is_list { first_key } else { 0 }..].sort();
        }
        if let Some(mark) = self.mark(object) {
            shape.base =
                format!("{} {}", self.paint(format!("<ref *{mark}>"), Some(SPECIAL)), shape.base)
                    .trim_end()
                    .to_owned();
        }
        let layout = Layout { options: &self.options, indent: self.indent };
        let count = entries.len();
        if is_list && count > 6 {
            entries = layout.columns(entries, shape.contents.all_numbers(object, count, self.cx)?);
        }
        let shallow = (self.last_level as f64 - level as f64) < self.options.compact;
        Ok(layout.join(
            &shape.base,
            &shape.open,
            &entries,
            shape.close,
            shallow && entries.len() == count,
        ))
    }

    /// A value that stands one level further in.
    fn inner(&mut self, value: &JsValue, level: usize) -> JsResult<String> {
        self.indent += 2;
        let text = self.value(value, level);
        self.indent -= 2;
        text
    }

    fn contents(
        &mut self,
        object: &JsObject,
        contents: &Contents,
        level: usize,
    ) -> JsResult<Vec<String>> {
        let limit = self.options.max_array_length as usize;
        let mut entries = Vec::new();
        let total = match contents {
            Contents::None => 0,
            Contents::Indexed(length) => return self.elements(object, *length, level),
            Contents::Listed(items) | Contents::Set(items) => {
                for item in items.iter().take(limit) {
                    entries.push(self.inner(item, level)?);
                }
                items.len()
            }
            Contents::Map(pairs) => {
                for (key, value) in pairs.iter().take(limit) {
                    entries.push(format!(
                        "{} => {}",
                        self.inner(key, level)?,
                        self.inner(value, level)?
                    ));
                }
                pairs.len()
            }
            Contents::Promise(state) => {
                return Ok(vec![match state {
                    PromiseState::Pending => self.paint("<pending>".to_owned(), Some(SPECIAL)),
                    PromiseState::Fulfilled(value) => self.inner(value, level)?,
                    PromiseState::Rejected(reason) => {
                        format!("<rejected> {}", self.inner(reason, level)?)
                    }
                }]);
            }
            Contents::Text(lines) => return Ok(lines.clone()),
        };
        if total > limit {
            entries.push(more(total - limit, "item"));
        }
        Ok(entries)
    }

    fn elements(&mut self, array: &JsObject, length: u64, level: usize) -> JsResult<Vec<String>> {
        let (mut entries, mut index) = (Vec::new(), 0);
        while index < length && (entries.len() as f64) < self.options.max_array_length {
            if let Some(element) = own(array, index) {
                entries.push(self.described(&element, level)?);
                index += 1;
            } else {
                let held = array.borrow();
                let later = held.properties().index_property_keys().map(u64::from);
                let end = later.filter(|&key| key > index).min().unwrap_or(length);
                let holes = end - index;
                entries.push(format!("<{holes} empty item{}>", if holes == 1 { "" } else { "s" }));
                index = end;
            }
        }
        if index < length {
            entries.push(more((length - index) as usize, "item"));
        }
        Ok(entries)
    }

    fn property(&mut self, object: &JsObject, key: &PropertyKey, level: usize) -> JsResult<String> {
        let (text, enumerable) = match own(object, key.clone()) {
            Some(found) => (self.described(&found, level)?, found.enumerable() == Some(true)),
            None => {
                let value = object.get(key.clone(), self.cx)?;
                (self.inner(&value, level)?, object.has_own_property(key.clone(), self.cx)?)
            }
        };
        let name = match key {
            PropertyKey::Symbol(symbol) => primitive(&symbol.clone().into()),
            _ if !enumerable => key.to_string(),
            PropertyKey::String(name) if name == "__proto__" => "['__proto__']".to_owned(),
            PropertyKey::String(name) if is_plain_name(name) => key.to_string(),
            PropertyKey::String(name) => self.paint(quote(name), Some(STRING)),
            PropertyKey::Index(index) => self.paint(format!("'{}'", index.get()), Some(STRING)),
        };
        Ok(if enumerable { format!("{name}: {text}") } else { format!("[{name}]: {text}") })
    }

    /// Getters are named, never called.
    fn described(&mut self, property: &PropertyDescriptor, level: usize) -> JsResult<String> {
        if let Some(value) = property.value() {
            return self.inner(value, level);
        }
        let has = |accessor: Option<&JsValue>| accessor.is_some_and(JsValue::is_callable);
        let text = match (has(property.get()), has(property.set())) {
            (true, true) => "[Getter/Setter]",
            (true, false) => "[Getter]",
            (false, true) => "[Setter]",
            (false, false) => "undefined",
        };
        Ok(self.paint(text.to_owned(), Some(SPECIAL)))
    }
}

fn is_plain_name(name: &JsString) -> bool {
    let name = name.to_std_string_lossy();
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}
