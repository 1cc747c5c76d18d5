//! The page as a paint shows it: HTML that runs no script and loads nothing.
//!
//! Each element carries a `data-path`, a selector by which a click can name it.

use std::fmt::Write;

use dom_query::{LocalName, NodeId, NodeRef};
use html5ever::ns;
use rustc_hash::FxHashMap;

use super::tree::Tree;

/// A picture ends after this many bytes, so that a paint costs the same however large the page is.
const MAX_BYTES: usize = 64 << 10;

/// Elements that run or load something, show nothing, or change how the HTML after them is read.
const LEFT_OUT: &str = "base embed frame frameset iframe link math meta noembed noframes noscript \
    object plaintext script svg template title xmp";
const VOID: &str = "area br col hr img input source track wbr";
const ATTRIBUTES: &str = "align alt border checked class cols colspan dir disabled height hidden \
    id lang max min multiple open placeholder role rows rowspan selected size start title type \
    value width";
/// The ways in which CSS names something to load.
const CSS_THAT_LOADS: [&str; 5] = ["url(", "src(", "image(", "image-set(", "@import"];

/// What a form control shows in place of an attribute: its `value`, `checked` or `selected`.
pub type Shown = FxHashMap<NodeId, (String, Option<String>)>;

/// The style sheets of the head, and then the body.
pub fn draw(tree: &Tree, shown: &Shown) -> String {
    let mut picture = Picture { tree, shown, html: String::new() };
    let parts = tree.document().first_element_child().map(|root| root.element_children());
    for part in parts.unwrap_or_default() {
        if part.has_name("body") {
            picture.element(part, "body");
        } else {
            let sheets = part.children_it(false).filter(|child| child.has_name("style"));
            sheets.for_each(|sheet| picture.style_sheet(sheet));
        }
    }
    if picture.is_full() {
        picture.html += "<p><i>The rest of the page is too large to draw.</i></p>";
    }
    picture.html
}

struct Picture<'a> {
    tree: &'a Tree,
    shown: &'a Shown,
    html: String,
}

impl Picture<'_> {
    fn is_full(&self) -> bool {
        self.html.len() >= MAX_BYTES
    }

    /// As much of `text` as there is room for.
    fn fit<'t>(&self, text: &'t str) -> &'t str {
        &text[..text.floor_char_boundary(MAX_BYTES.saturating_sub(self.html.len()))]
    }

    fn element(&mut self, node: NodeRef, path: &str) {
        let Some(element) = node.element_ref() else { return };
        let tag = &*element.name.local;
        if element.name.ns != ns!(html) || !is_plain_name(tag) || is_in(LEFT_OUT, tag) {
            return;
        }
        if tag == "style" {
            return self.style_sheet(node);
        }
        let id = element.id().filter(|id| is_plain_name(id));
        let id = id.filter(|id| self.tree.element_by_id(id) == Some(node.id));
        let path = id.map_or_else(|| path.to_owned(), |id| format!("#{id}"));
        let _ = write!(self.html, "<{tag} data-path=\"{path}\"");

        let shown = self.shown.get(&node.id);
        if let Some((name, Some(value))) = shown {
            self.attribute(name, value);
        }
        for attribute in &element.attrs {
            if shown.is_none_or(|(name, _)| **name != *attribute.name.local) {
                self.attribute(&attribute.name.local, &attribute.value);
            }
        }
        self.html.push('>');
        if is_in(VOID, tag) {
            return;
        }
        match (tag, shown) {
            ("textarea", Some((_, Some(value)))) => self.text(value),
            ("textarea", _) => self.text(&node.text()),
            _ => self.children(node, &path),
        }
        let _ = write!(self.html, "</{tag}>");
    }

    fn children(&mut self, parent: NodeRef, path: &str) {
        let mut counts = FxHashMap::<LocalName, usize>::default();
        for child in parent.children_it(false) {
            if self.is_full() {
                return;
            }
            if let Some(name) = child.qual_name_ref() {
                let count = counts.entry(name.local.clone()).or_default();
                *count += 1;
                self.element(child, &format!("{path}>{}:nth-of-type({count})", &*name.local));
            } else if child.is_text() {
                self.text(&child.text());
            }
        }
    }

    fn attribute(&mut self, name: &str, value: &str) {
        // Style sheets often select by `data-` and `aria-` attributes.
        let is_for_styles = (name.starts_with("data-") || name.starts_with("aria-"))
            && is_plain_name(name)
            && name != "data-path";
        if !self.is_full() && (is_for_styles || name == "style" || is_in(ATTRIBUTES, name)) {
            let _ = write!(self.html, " {name}=\"");
            match name {
                "style" => self.text(&inert_css(self.fit(value))),
                _ => self.text(value),
            }
            self.html.push('"');
        }
    }

    fn style_sheet(&mut self, sheet: NodeRef) {
        let css = inert_css(self.fit(&sheet.text()));
        let _ = write!(self.html, "<style>{css}</style>");
    }

    fn text(&mut self, text: &str) {
        for letter in self.fit(text).chars() {
            match letter {
                '&' => self.html += "&amp;",
                '<' => self.html += "&lt;",
                '"' => self.html += "&quot;",
                _ => self.html.push(letter),
            }
        }
    }
}

/// Spoils whatever would load something, so that a browser skips that one rule.
fn inert_css(css: &str) -> String {
    // An escape could spell any word, and a `<` could end the `<style>`.
    let mut css = css.replace(['\\', '<'], "");
    let lower_case = css.to_ascii_lowercase();
    for word in CSS_THAT_LOADS {
        for (start, _) in lower_case.match_indices(word) {
            css.replace_range(start + 1..start + 2, "_");
        }
    }
    css
}

/// Can this name stand in a tag or a selector as it is?
fn is_plain_name(name: &str) -> bool {
    name.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter))
}

fn is_in(words: &str, word: &str) -> bool {
    words.split(' ').any(|listed| listed == word)
}
