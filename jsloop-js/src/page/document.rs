//! The page of one run: its nodes, and whether the screen still shows them as they are.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use dom_query::NodeId;
use jsloop::embed::{self, watch};
use rquickjs::{Ctx, Result};

use super::parser::PageParser;
use super::picture::{self, Shown};
use super::tree::Tree;
use super::window;
use crate::engine::{State, Stop, state, touch};

/// The page of a script that has none of its own.
const PLAIN_PAGE: &str = r#"<!DOCTYPE html><button id="button">Click</button>"#;

/// About what Chromium takes to set an element's text. Tutorials block the loop that way.
const CHANGE: Duration = Duration::from_micros(1);

pub struct Page {
    pub tree: Rc<Tree>,
    pub parser: PageParser,
    pub shown: RefCell<Shown>,
    awaits_paint: Cell<bool>,
}

impl Page {
    /// The page, which is made when it is first asked for. An HTML file's starts out empty.
    pub fn of(state: &State) -> Rc<Page> {
        let new = || {
            let tree = Rc::new(Tree::default());
            let parser = PageParser::new(&tree);
            if !state.program.is_html() {
                parser.next_script(PLAIN_PAGE);
                parser.take_added();
            }
            Rc::new(Page {
                tree,
                parser,
                shown: RefCell::default(),
                awaits_paint: Cell::new(false),
            })
        };
        state.part::<OnceCell<Rc<Page>>>().get_or_init(new).clone()
    }

    /// Call this after each change to a node or its children.
    pub fn changed(self: &Rc<Self>, ctx: &Ctx, node: NodeId) -> Result<()> {
        state(ctx).meter.charge(CHANGE);
        self.check_limits(ctx)?;
        for id in self.tree.take_new_ids() {
            window::name_element(ctx, id)?;
        }
        if !self.awaits_paint.get() && self.tree.is_connected(node) {
            touch(ctx)?;
            watch::document_changed();
            self.awaits_paint.set(true);
            let page = self.clone();
            embed::page::request_paint(move || {
                page.awaits_paint.set(false);
                page.paint();
            });
        }
        Ok(())
    }

    pub fn check_limits(&self, ctx: &Ctx) -> Result<()> {
        let Some(excess) = self.tree.excess() else { return Ok(()) };
        Err(state(ctx).stop(ctx, Stop::Refused(format!("{excess}, which is jsloop's limit"))))
    }

    /// Shows the page as it is now to whoever is watching.
    pub fn paint(&self) {
        if watch::is_watched() {
            watch::painted(&picture::draw(&self.tree, &self.shown.borrow()));
        }
    }
}
