//! `console.table`.

use rquickjs::{Atom, Object, Result, Value};

use super::layout::width;
use super::names::index;
use super::options::Options;
use super::walk::inspect_with;
use super::{hidden, raw};

/// A heading and its cells. The cells of the last rows may be missing.
type Column = (String, Vec<String>);

/// Draws `data`, showing only the properties listed in `only` if there is such a list.
pub fn table<'js>(data: &Object<'js>, only: Option<Vec<Value<'js>>>) -> Result<String> {
    let listed: &[_] = match raw::kind(data).as_str() {
        "Map" => &[("Key", "keys"), ("Values", "values")],
        "Set" => &[("Values", "values")],
        _ => return Ok(draw(&property_columns(data, only)?)),
    };
    let rows = (0..hidden::call::<usize>(data, "size")?).map(|row| row.to_string());
    let mut columns = vec![("(iteration index)".to_owned(), rows.collect())];
    for &(heading, method) in listed {
        let cells =
            hidden::items(data, method, usize::MAX)?.iter().map(cell).collect::<Result<_>>();
        columns.push((heading.to_owned(), cells?));
    }
    Ok(draw(&columns))
}

fn property_columns<'js>(data: &Object<'js>, only: Option<Vec<Value<'js>>>) -> Result<Vec<Column>> {
    let key = |name: &Value<'js>| Atom::from_value(data.ctx().clone(), name);
    let only = only.map(|names| names.iter().map(key).collect::<Result<Vec<_>>>()).transpose()?;
    let rows = data.keys().collect::<Result<Vec<Atom>>>()?;
    let mut found: Vec<(Atom, Vec<String>)> = Vec::new();
    let mut plain = Vec::new();
    for (row, key) in rows.iter().enumerate() {
        let value: Value = data.get(key.clone())?;
        let names = match (&only, value.as_object()) {
            (Some(only), _) => only.clone(),
            (None, Some(object)) => object.keys().collect::<Result<_>>()?,
            (None, None) => {
                plain.resize(row, String::new());
                plain.push(cell(&value)?);
                continue;
            }
        };
        for name in names {
            let column = found.iter().position(|(other, _)| *other == name).unwrap_or(found.len());
            if column == found.len() {
                found.push((name.clone(), Vec::new()));
            }
            if let Some(object) = value.as_object()
                && raw::own(object, &name.to_value()?)?.is_some()
            {
                found[column].1.resize(row, String::new());
                found[column].1.push(cell(&object.get(name)?)?);
            }
        }
    }
    // Headings are ordered as an object's keys are: whole numbers first.
    found.sort_by_key(|(name, _)| index(name).unwrap_or(u32::MAX));
    let indices = rows.iter().map(Atom::to_string_lossy).collect::<Result<_>>()?;
    let mut columns = vec![("(index)".to_owned(), indices)];
    for (name, cells) in found {
        columns.push((name.to_string_lossy()?, cells));
    }
    if !plain.is_empty() {
        columns.push(("Values".to_owned(), plain));
    }
    Ok(columns)
}

fn cell(value: &Value) -> Result<String> {
    let plain = value.as_object().filter(|object| !object.is_array() && !object.is_function());
    let is_wide = plain.is_some_and(|object| object.keys::<Atom>().count() > 2);
    let options = Options {
        depth: if is_wide { -1.0 } else { 0.0 },
        max_array_length: 3.0,
        break_length: f64::INFINITY,
        ..Options::default()
    };
    inspect_with(value, options)
}

fn draw(columns: &[Column]) -> String {
    let widest =
        |(heading, cells): &Column| cells.iter().chain([heading]).map(|it| width(it)).max();
    let widths: Vec<usize> = columns.iter().filter_map(widest).collect();
    let rule = |left, middle, right| {
        let spans: Vec<String> = widths.iter().map(|width| "─".repeat(width + 2)).collect();
        format!("{left}{}{right}", spans.join(middle))
    };
    let line = |row: Option<usize>| {
        let mut line = "│".to_owned();
        for ((heading, cells), room) in columns.iter().zip(&widths) {
            let text = row.map_or(Some(heading), |row| cells.get(row)).map_or("", String::as_str);
            line += &format!(" {text}{} │", " ".repeat(room - width(text)));
        }
        line
    };
    let mut lines = vec![rule("┌", "┬", "┐"), line(None), rule("├", "┼", "┤")];
    lines.extend((0..columns[0].1.len()).map(|row| line(Some(row))));
    lines.push(rule("└", "┴", "┘"));
    lines.join("\n")
}
