//! The nodes of the page, which scripts know by number.
//!
//! `dom_query` holds the tree and matches selectors. This adds what a living document needs:
//! limits, an index of ids, and the reuse of nodes that no script can reach any more.

use std::cell::{Cell, RefCell};

use dom_query::{Element, NodeData, NodeId, NodeRef};
use html5ever::{Attribute, QualName, local_name, ns};
use rustc_hash::{FxHashMap, FxHashSet};

/// How deeply elements may nest. Chromium's parser stops nesting at the same depth.
const MAX_DEPTH: usize = 512;
const MAX_NODES: usize = 500_000;
const MAX_MEGABYTES: usize = 50;

/// The number by which the page's scripts know a node. The document is 0.
pub type Handle = u32;

/// The document, and every node that has been made for it.
pub struct Tree {
    nodes: dom_query::Tree,
    by_handle: RefCell<Vec<NodeId>>,
    handles: RefCell<FxHashMap<NodeId, Handle>>,
    unused: RefCell<Vec<NodeId>>,
    text_bytes: Cell<usize>,
    is_too_deep: Cell<bool>,
    /// The elements that were in the document under each id. Some may have left since.
    ids: RefCell<FxHashMap<String, FxHashSet<NodeId>>>,
    new_ids: RefCell<Vec<String>>,
}

impl Default for Tree {
    fn default() -> Self {
        let tree = Tree {
            nodes: dom_query::Tree::new(NodeData::Document),
            by_handle: RefCell::default(),
            handles: RefCell::default(),
            unused: RefCell::default(),
            text_bytes: Cell::new(0),
            is_too_deep: Cell::new(false),
            ids: RefCell::default(),
            new_ids: RefCell::default(),
        };
        tree.handle(tree.document().id);
        tree
    }
}

impl Tree {
    pub fn document(&self) -> NodeRef<'_> {
        self.nodes.root()
    }

    pub fn get(&self, id: NodeId) -> NodeRef<'_> {
        self.nodes.get_unchecked(&id)
    }

    pub fn node(&self, handle: Handle) -> NodeRef<'_> {
        self.get(self.by_handle.borrow()[handle as usize])
    }

    /// A node that has been given a handle is kept for the rest of the run.
    pub fn handle(&self, id: NodeId) -> Handle {
        *self.handles.borrow_mut().entry(id).or_insert_with(|| {
            let mut by_handle = self.by_handle.borrow_mut();
            by_handle.push(id);
            by_handle.len() as Handle - 1
        })
    }

    /// The limit that the page has passed, if any.
    pub fn excess(&self) -> Option<String> {
        if self.is_too_deep.get() {
            Some(format!("The page nests elements more than {MAX_DEPTH} deep"))
        } else if self.nodes.len() > MAX_NODES {
            Some(format!("The page has made more than {MAX_NODES} nodes"))
        } else if self.text_bytes.get() > MAX_MEGABYTES << 20 {
            Some(format!("The page holds more than {MAX_MEGABYTES} MB of text"))
        } else {
            None
        }
    }

    pub fn make(&self, data: NodeData) -> NodeId {
        let reused = self.unused.borrow_mut().pop();
        let id = reused.unwrap_or_else(|| self.nodes.create_node(NodeData::Fragment));
        self.edit(id, |old| *old = data);
        id
    }

    pub fn make_element(&self, name: QualName, attributes: Vec<Attribute>) -> NodeId {
        let is_template = name.ns == ns!(html) && name.local == local_name!("template");
        let content = is_template.then(|| self.make(NodeData::Fragment));
        self.make(NodeData::Element(Element::new(name, attributes, content, false)))
    }

    pub fn edit(&self, id: NodeId, change: impl FnOnce(&mut NodeData)) {
        self.nodes.update_node(&id, |node| {
            let before = text_bytes(&node.data);
            change(&mut node.data);
            self.text_bytes.update(|total| total + text_bytes(&node.data) - before);
        });
    }

    /// Sets an attribute, or with `None` removes it.
    pub fn set_attribute(&self, id: NodeId, name: &str, value: Option<&str>) {
        self.edit(id, |data| match (data, value) {
            (NodeData::Element(element), Some(value)) => element.set_attr(name, value),
            (NodeData::Element(element), None) => element.remove_attr(name),
            _ => {}
        });
        if name == "id" && self.is_connected(id) {
            self.index(self.get(id));
        }
    }

    /// Puts `child` into `parent`, in front of `before` or else at the end.
    pub fn insert(&self, parent: NodeId, child: NodeId, before: Option<NodeId>) {
        match before {
            Some(sibling) => self.nodes.insert_before_of(&sibling, &child),
            None => self.nodes.append_child_of(&parent, &child),
        }
        let is_connected = self.is_connected(parent);
        let mut to_visit = vec![(self.get(child), self.get(child).ancestors_it(None).count())];
        while let Some((node, depth)) = to_visit.pop() {
            if depth > MAX_DEPTH && node.is_element() {
                self.is_too_deep.set(true);
            }
            if is_connected {
                self.index(node);
            }
            to_visit.extend(node.children_it(false).map(|child| (child, depth + 1)));
        }
    }

    pub fn move_children(&self, from: NodeId, to: NodeId) {
        while let Some(child) = self.get(from).first_child() {
            self.insert(to, child.id, None);
        }
    }

    pub fn remove_children(&self, parent: NodeId) {
        while let Some(child) = self.get(parent).first_child() {
            self.discard(child.id);
        }
    }

    /// Removes a node, and reuses it and its descendants if no script knows any of them. Without
    /// this, a loop that sets `innerHTML` would soon reach the limits.
    pub fn discard(&self, id: NodeId) {
        let root = self.get(id);
        root.remove_from_parent();
        let subtree: Vec<_> = std::iter::once(root).chain(root.descendants_it()).collect();
        if subtree.iter().any(|node| self.handles.borrow().contains_key(&node.id)) {
            return;
        }
        for node in subtree {
            node.remove_from_parent();
            self.edit(node.id, |data| *data = NodeData::Fragment);
            self.unused.borrow_mut().push(node.id);
        }
    }

    pub fn copy(&self, original: NodeId, is_deep: bool) -> NodeId {
        let copy_one = |id| match self.get(id).query(|node| node.data.clone()) {
            Some(NodeData::Element(element)) => self.make_element(element.name, element.attrs),
            other => self.make(other.unwrap_or(NodeData::Fragment)),
        };
        let root = copy_one(original);
        let mut to_fill = if is_deep { vec![(original, root)] } else { Vec::new() };
        while let Some((original, copy)) = to_fill.pop() {
            to_fill.extend(self.template_content(original).zip(self.template_content(copy)));
            for child in self.nodes.child_ids_of(&original) {
                let child_copy = copy_one(child);
                self.nodes.append_child_of(&copy, &child_copy);
                to_fill.push((child, child_copy));
            }
        }
        root
    }

    pub fn template_content(&self, id: NodeId) -> Option<NodeId> {
        self.get(id).element_ref()?.template_contents
    }

    pub fn contains(&self, ancestor: NodeId, id: NodeId) -> bool {
        id == ancestor || self.nodes.ancestor_ids_of_it(&id, None).any(|above| above == ancestor)
    }

    pub fn is_connected(&self, id: NodeId) -> bool {
        self.contains(self.document().id, id)
    }

    /// The first element of the document that has this id.
    pub fn element_by_id(&self, id: &str) -> Option<NodeId> {
        let mut ids = self.ids.borrow_mut();
        let found = ids.get_mut(id)?;
        found.retain(|&node| {
            self.get(node).id_attr().as_deref() == Some(id) && self.is_connected(node)
        });
        if found.len() <= 1 {
            return found.iter().next().copied();
        }
        self.document().descendants_it().map(|node| node.id).find(|node| found.contains(node))
    }

    /// The ids that have entered the document for the first time since the last call.
    pub fn take_new_ids(&self) -> Vec<String> {
        self.new_ids.take()
    }

    fn index(&self, node: NodeRef) {
        let Some(id) = node.id_attr().filter(|id| !id.is_empty()) else { return };
        let mut ids = self.ids.borrow_mut();
        if !ids.contains_key(&*id) {
            self.new_ids.borrow_mut().push(id.to_string());
        }
        ids.entry(id.to_string()).or_default().insert(node.id);
    }
}

fn text_bytes(data: &NodeData) -> usize {
    match data {
        NodeData::Text { contents } | NodeData::Comment { contents } => contents.len(),
        NodeData::Element(element) => element.attrs.iter().map(|it| it.value.len()).sum(),
        _ => 0,
    }
}
