//! The natives by which `js/tree.js` reads and changes nodes. They check nothing that the DOM
//! standard forbids: the scripts do.

use std::rc::Rc;

use dom_query::{Matcher, NodeData, NodeId, NodeRef, Selection};
use html5ever::{QualName, ns};
use rquickjs::convert::List;
use rquickjs::function::Func;
use rquickjs::{Ctx, FromJs, IntoJs, Object, Result, Value};

use super::document::Page;
use super::parser::parse_fragment;
use super::tree::Handle;
use crate::engine::state;
use crate::value;

/// Any value, as a string.
pub struct Text(pub String);

impl<'js> FromJs<'js> for Text {
    fn from_js(_: &Ctx<'js>, value: Value<'js>) -> Result<Self> {
        value::text(&value).map(Text)
    }
}

/// A node, which JavaScript passes and receives as its handle.
struct Node {
    page: Rc<Page>,
    id: NodeId,
}

impl<'js> FromJs<'js> for Node {
    fn from_js(ctx: &Ctx<'js>, handle: Value<'js>) -> Result<Self> {
        let page = Page::of(&state(ctx));
        let id = page.tree.node(Handle::from_js(ctx, handle)?).id;
        Ok(Node { page, id })
    }
}

impl<'js> IntoJs<'js> for Node {
    fn into_js(self, ctx: &Ctx<'js>) -> Result<Value<'js>> {
        self.page.check_limits(ctx)?;
        self.page.tree.handle(self.id).into_js(ctx)
    }
}

pub fn natives(host: &Object) -> Result<()> {
    let dom = Object::new(host.ctx().clone())?;
    dom.set("createElement", Func::from(create_element))?;
    dom.set("createText", Func::from(|ctx: Ctx, text: Text| make(&ctx, text_node(text))))?;
    let comment = |ctx: Ctx, text: Text| make(&ctx, NodeData::Comment { contents: text.0.into() });
    dom.set("createComment", Func::from(comment))?;
    dom.set("createFragment", Func::from(|ctx: Ctx| make(&ctx, NodeData::Fragment)))?;
    dom.set("copy", Func::from(|it: Node, deep| it.other(it.page.tree.copy(it.id, deep))))?;

    dom.set("describe", Func::from(describe))?;
    dom.set("related", Func::from(related))?;
    dom.set("children", Func::from(children))?;
    dom.set(
        "contains",
        Func::from(|it: Node, other: Node| it.page.tree.contains(it.id, other.id)),
    )?;
    dom.set("byId", Func::from(by_id))?;
    dom.set("isSelector", Func::from(|selector: Text| Matcher::new(&selector.0).is_ok()))?;
    dom.set("select", Func::from(select))?;
    dom.set("matches", Func::from(|it: Node, selector: Text| it.get().is(&selector.0)))?;
    dom.set("mark", Func::from(mark))?;

    dom.set("text", Func::from(text))?;
    dom.set("outerHTML", Func::from(|it: Node| it.get().html().to_string()))?;
    dom.set("innerHTML", Func::from(|it: Node| it.get().inner_html().to_string()))?;
    dom.set("attributeNames", Func::from(attribute_names))?;
    dom.set(
        "attribute",
        Func::from(|it: Node, name: Text| it.get().attr(&name.0).map(String::from)),
    )?;

    dom.set("insert", Func::from(insert))?;
    dom.set("remove", Func::from(remove))?;
    dom.set("setData", Func::from(set_data))?;
    dom.set("fill", Func::from(fill))?;
    dom.set("setAttribute", Func::from(set_attribute))?;
    dom.set("show", Func::from(show))?;
    host.set("dom", dom)
}

impl Node {
    fn get(&self) -> NodeRef<'_> {
        self.page.tree.get(self.id)
    }

    fn other(&self, id: NodeId) -> Node {
        Node { page: self.page.clone(), id }
    }

    fn changed(&self, ctx: &Ctx) -> Result<()> {
        self.page.changed(ctx, self.id)
    }
}

fn make(ctx: &Ctx, data: NodeData) -> Node {
    let page = Page::of(&state(ctx));
    Node { id: page.tree.make(data), page }
}

fn text_node(text: Text) -> NodeData {
    NodeData::Text { contents: text.0.into() }
}

fn create_element(ctx: Ctx, name: Text, namespace: Text) -> Node {
    let page = Page::of(&state(&ctx));
    let name = QualName::new(None, namespace.0.into(), name.0.into());
    Node { id: page.tree.make_element(name, Vec::new()), page }
}

/// Its `nodeType`, its name, and its namespace unless that is HTML's.
fn describe(node: Node) -> Option<List<(u8, String, Option<String>)>> {
    node.get().query(|node| {
        List(match &node.data {
            NodeData::Element(element) => {
                let QualName { ns, local, .. } = &element.name;
                (1, local.to_string(), (*ns != ns!(html)).then(|| ns.to_string()))
            }
            NodeData::Text { .. } => (3, "#text".into(), None),
            NodeData::Document => (9, "#document".into(), None),
            NodeData::Doctype { name, .. } => (10, name.to_string(), None),
            NodeData::Fragment => (11, "#document-fragment".into(), None),
            _ => (8, "#comment".into(), None),
        })
    })
}

/// The node that the DOM's property of this name leads to.
fn related(node: Node, relation: String) -> Option<Node> {
    let from = node.get();
    let to = match &*relation {
        "parentNode" => from.parent(),
        "firstChild" => from.first_child(),
        "lastChild" => from.last_child(),
        "nextSibling" => from.next_sibling(),
        "previousSibling" => from.prev_sibling(),
        "firstElementChild" => from.first_element_child(),
        "lastElementChild" => from.children_it(true).find(NodeRef::is_element),
        "nextElementSibling" => from.next_element_sibling(),
        "previousElementSibling" => from.prev_element_sibling(),
        "content" => node.page.tree.template_content(node.id).map(|id| node.page.tree.get(id)),
        _ => None,
    };
    to.map(|to| node.other(to.id))
}

fn children(node: Node, only_elements: bool) -> Vec<Node> {
    let children = node.get().children_it(false).filter(|it| !only_elements || it.is_element());
    children.map(|child| node.other(child.id)).collect()
}

fn by_id(ctx: Ctx, id: Text) -> Option<Node> {
    let page = Page::of(&state(&ctx));
    Some(Node { id: page.tree.element_by_id(&id.0)?, page })
}

/// The descendants that match, in the document's order.
fn select(root: Node, selector: Text, only_first: bool) -> Vec<Node> {
    let Ok(matcher) = Matcher::new(&selector.0) else { return Vec::new() };
    let within = Selection::from(root.get());
    let found = match only_first {
        true => within.select_single_matcher(&matcher),
        false => within.select_matcher(&matcher),
    };
    found.nodes().iter().map(|node| root.other(node.id)).collect()
}

/// Adds or removes an attribute that stands for a state during one search. It is not a change.
fn mark(node: Node, name: String, is_marked: bool) {
    node.page.tree.set_attribute(node.id, &name, is_marked.then_some(""));
}

fn text(node: Node) -> String {
    let comment = node.get().query(|node| match &node.data {
        NodeData::Comment { contents } => Some(contents.to_string()),
        _ => None,
    });
    comment.flatten().unwrap_or_else(|| node.get().text().to_string())
}

fn attribute_names(node: Node) -> Vec<String> {
    node.get().attrs().iter().map(|attribute| attribute.name.local.to_string()).collect()
}

fn insert(ctx: Ctx, parent: Node, child: Node, before: Option<Node>) -> Result<()> {
    parent.page.tree.insert(parent.id, child.id, before.map(|before| before.id));
    parent.changed(&ctx)
}

fn remove(ctx: Ctx, parent: Node, child: Node) -> Result<()> {
    child.get().remove_from_parent();
    parent.changed(&ctx)
}

fn set_data(ctx: Ctx, node: Node, text: Text) -> Result<()> {
    node.page.tree.edit(node.id, |data| {
        if let NodeData::Text { contents } | NodeData::Comment { contents } = data {
            *contents = text.0.into();
        }
    });
    node.changed(&ctx)
}

/// Replaces all the children by `text`, which is HTML if it has an element as its `context`.
fn fill(ctx: Ctx, parent: Node, text: Text, context: Option<Node>) -> Result<()> {
    let tree = &parent.page.tree;
    tree.remove_children(parent.id);
    match context {
        Some(context) => parse_fragment(tree, context.id, &text.0, parent.id),
        None if text.0.is_empty() => {}
        None => tree.insert(parent.id, tree.make(text_node(text)), None),
    }
    parent.changed(&ctx)
}

fn set_attribute(ctx: Ctx, element: Node, name: Text, value: Option<Text>) -> Result<()> {
    element.page.tree.set_attribute(element.id, &name.0, value.as_ref().map(|it| &*it.0));
    element.changed(&ctx)
}

/// Says what a form control shows, now that the attribute `name` no longer does.
fn show(ctx: Ctx, control: Node, name: String, value: Option<Text>) -> Result<()> {
    control.page.shown.borrow_mut().insert(control.id, (name, value.map(|it| it.0)));
    control.changed(&ctx)
}
