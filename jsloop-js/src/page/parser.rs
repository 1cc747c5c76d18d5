//! HTML becomes nodes, by html5ever.
//!
//! The parser stops at each `</script>`, as a browser's does. That is why a script cannot find the
//! elements that come after it.

use std::borrow::Cow;
use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;

use dom_query::{NodeData, NodeId};
use html5ever::buffer_queue::BufferQueue;
use html5ever::driver::parse_fragment_for_element;
use html5ever::tendril::StrTendril;
use html5ever::tree_builder::{ElementFlags, NodeOrText, QuirksMode, TreeSink};
use html5ever::{Attribute, ParseOpts, Parser, QualName, TokenizerResult, parse_document};
use rustc_hash::FxHashMap;

use super::tree::Tree;

/// The limits are checked after this many bytes, since the parser is slow on very deep nesting.
const PIECE_BYTES: usize = 4096;

/// Parses the page, from script to script.
pub struct PageParser {
    parser: Parser<Sink>,
    /// How much of the page has been read, in bytes.
    offset: Cell<usize>,
}

impl PageParser {
    pub fn new(tree: &Rc<Tree>) -> Self {
        let parser = parse_document(Sink::new(tree, tree.document().id), ParseOpts::default());
        PageParser { parser, offset: Cell::new(0) }
    }

    /// Reads on to the end of the next script, and gives it with the offset at which its text
    /// starts. `None` is the end of the page.
    pub fn next_script(&self, page: &str) -> Option<(NodeId, usize)> {
        let start = self.offset.get();
        let Some((script, length)) = feed(&self.parser, &page[start..]) else {
            self.parser.tokenizer.end();
            return None;
        };
        self.offset.set(start + length);
        let end_tag = page[..start + length].rfind("</").unwrap_or(0);
        let text_length = self.sink().tree.get(script).text().len();
        Some((script, page.floor_char_boundary(end_tag.saturating_sub(text_length))))
    }

    /// `document.write`: reads `html` up to the end of its first script, and gives that script
    /// with the rest of the text.
    pub fn write<'a>(&self, html: &'a str) -> Option<(NodeId, &'a str)> {
        let written_lines = html.matches('\n').count() as u64;
        let script = feed(&self.parser, html).map(|(script, length)| (script, &html[length..]));
        let unread_lines = script.map_or(0, |(_, rest)| rest.matches('\n').count() as u64);
        self.sink().written_lines.update(|lines| lines + written_lines - unread_lines);
        script
    }

    /// The line of the page on which an element's start tag ends.
    pub fn line_of(&self, element: NodeId) -> Option<u64> {
        self.sink().lines.borrow().get(&element).copied()
    }

    /// The nodes that the parser has added since the last call.
    pub fn take_added(&self) -> Vec<NodeId> {
        self.sink().added.take()
    }

    fn sink(&self) -> &Sink {
        &self.parser.tokenizer.sink.sink
    }
}

/// Parses `html` as if it stood in the element `context`, and appends the nodes to `parent`.
pub fn parse_fragment(tree: &Rc<Tree>, context: NodeId, html: &str, parent: NodeId) {
    let root = tree.make(NodeData::Fragment);
    let sink = Sink::new(tree, root);
    let parser = parse_fragment_for_element(sink, ParseOpts::default(), context, true, None);
    let mut rest = html;
    while let Some((_, length)) = feed(&parser, rest) {
        rest = &rest[length..];
    }
    parser.tokenizer.end();
    // The algorithm puts its result in an `<html>` element of its own.
    if let Some(wrapper) = tree.get(root).first_child() {
        tree.move_children(wrapper.id, parent);
    }
    tree.discard(root);
}

/// Parses `html` up to the end of its first script, and gives that with the bytes read.
fn feed(parser: &Parser<Sink>, html: &str) -> Option<(NodeId, usize)> {
    let input = BufferQueue::default();
    let mut fed = 0;
    loop {
        match parser.tokenizer.feed(&input) {
            TokenizerResult::Script(script) => {
                let unread: usize =
                    std::iter::from_fn(|| input.pop_front()).map(|it| it.len()).sum();
                return Some((script, fed - unread));
            }
            TokenizerResult::Done => {
                if fed == html.len() || parser.tokenizer.sink.sink.tree.excess().is_some() {
                    return None;
                }
                let end = html.floor_char_boundary(fed + PIECE_BYTES);
                input.push_back(html[fed..end].into());
                fed = end;
            }
            // The text has been decoded already, whatever `<meta charset>` says.
            TokenizerResult::EncodingIndicator(_) => {}
        }
    }
}

/// Carries out the parser's orders on the tree.
struct Sink {
    tree: Rc<Tree>,
    root: NodeId,
    line: Cell<u64>,
    /// The lines that came from `document.write`, which the page's file does not have.
    written_lines: Cell<u64>,
    lines: RefCell<FxHashMap<NodeId, u64>>,
    added: RefCell<Vec<NodeId>>,
}

impl Sink {
    fn new(tree: &Rc<Tree>, root: NodeId) -> Self {
        Sink {
            tree: tree.clone(),
            root,
            line: Cell::new(1),
            written_lines: Cell::new(0),
            lines: RefCell::default(),
            added: RefCell::default(),
        }
    }

    fn is_reading_the_page(&self) -> bool {
        self.root == self.tree.document().id
    }

    fn insert(&self, parent: NodeId, child: NodeOrText<NodeId>, before: Option<NodeId>) {
        let child = match child {
            NodeOrText::AppendNode(node) => node,
            NodeOrText::AppendText(text) => {
                let previous = match before {
                    Some(sibling) => self.tree.get(sibling).prev_sibling(),
                    None => self.tree.get(parent).last_child(),
                };
                if let Some(previous) = previous.filter(|node| node.is_text()) {
                    return self.tree.edit(previous.id, |data| {
                        if let NodeData::Text { contents } = data {
                            contents.push_tendril(&text);
                        }
                    });
                }
                self.tree.make(NodeData::Text { contents: text })
            }
        };
        self.tree.insert(parent, child, before);
        if self.is_reading_the_page() {
            self.added.borrow_mut().push(child);
        }
    }
}

impl TreeSink for Sink {
    type Handle = NodeId;
    type Output = ();
    type ElemName<'a> = Ref<'a, QualName>;

    fn finish(self) {}

    /// The standard says how to carry on after each mistake in HTML, so none is reported.
    fn parse_error(&self, _: Cow<'static, str>) {}

    fn set_quirks_mode(&self, _: QuirksMode) {}

    fn set_current_line(&self, line: u64) {
        self.line.set(line);
    }

    fn get_document(&self) -> NodeId {
        self.root
    }

    fn elem_name<'a>(&'a self, element: &'a NodeId) -> Ref<'a, QualName> {
        self.tree.get(*element).qual_name_ref().expect("the parser asks only about elements")
    }

    fn same_node(&self, one: &NodeId, other: &NodeId) -> bool {
        one == other
    }

    fn get_template_contents(&self, template: &NodeId) -> NodeId {
        self.tree.template_content(*template).expect("the parser asks only about templates")
    }

    fn create_element(&self, name: QualName, attrs: Vec<Attribute>, _: ElementFlags) -> NodeId {
        let element = self.tree.make_element(name, attrs);
        if self.is_reading_the_page() {
            // The parser may still need the element after a script has removed it.
            self.tree.handle(element);
            let line = self.line.get().saturating_sub(self.written_lines.get());
            self.lines.borrow_mut().insert(element, line);
        }
        element
    }

    fn create_comment(&self, contents: StrTendril) -> NodeId {
        self.tree.make(NodeData::Comment { contents })
    }

    fn create_pi(&self, _: StrTendril, contents: StrTendril) -> NodeId {
        self.create_comment(contents)
    }

    fn append(&self, parent: &NodeId, child: NodeOrText<NodeId>) {
        self.insert(*parent, child, None);
    }

    fn append_before_sibling(&self, sibling: &NodeId, child: NodeOrText<NodeId>) {
        if let Some(parent) = self.tree.get(*sibling).parent() {
            self.insert(parent.id, child, Some(*sibling));
        }
    }

    fn append_based_on_parent_node(
        &self,
        sibling: &NodeId,
        otherwise: &NodeId,
        child: NodeOrText<NodeId>,
    ) {
        match self.tree.get(*sibling).parent() {
            Some(_) => self.append_before_sibling(sibling, child),
            None => self.append(otherwise, child),
        }
    }

    fn append_doctype_to_document(
        &self,
        name: StrTendril,
        public_id: StrTendril,
        system_id: StrTendril,
    ) {
        let doctype = self.tree.make(NodeData::Doctype { name, public_id, system_id });
        self.tree.insert(self.root, doctype, None);
    }

    fn add_attrs_if_missing(&self, element: &NodeId, attributes: Vec<Attribute>) {
        for Attribute { name, value } in attributes {
            if !self.tree.get(*element).has_attr(&name.local) {
                self.tree.set_attribute(*element, &name.local, Some(&value));
            }
        }
    }

    fn remove_from_parent(&self, node: &NodeId) {
        self.tree.get(*node).remove_from_parent();
    }

    fn reparent_children(&self, from: &NodeId, to: &NodeId) {
        self.tree.move_children(*from, *to);
    }
}
