use std::rc::Rc;
pub const BATCH: u32 = 500;
pub type Site = u32;
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    CommonJs,
    Module,
    Classic,
    Eval,
}
pub struct Scripts;
pub struct Place {
    pub script: Rc<Script>,
    pub offset: u32,
    pub line: u32,
    pub column: u32,
}
pub struct Script {
    pub index: usize,
    pub name: String,
    code: String,
}
pub struct Refusal {
    pub message: String,
    pub offset: u32,
    pub line: u32,
    pub column: u32,
}
impl Scripts {
    pub fn new(_: bool) -> Self {
        Self
    }
    pub fn add(&self, name: &str, source: &str, kind: Kind) -> Result<Rc<Script>, Refusal> {
        let code = match kind {
            Kind::CommonJs => format!(
                "(function (exports, require, module, __filename, __dirname) {{{source}\n}})"
            ),
            _ => source.to_owned(),
        };
        Ok(Rc::new(Script { index: 0, name: name.to_owned(), code }))
    }
    pub fn add_folded(&self, name: &str, source: &str, kind: Kind) -> Result<Rc<Script>, Refusal> {
        self.add(name, source, kind)
    }
    pub fn place(&self, _: Site) -> Place {
        unreachable!("there are no probes")
    }
}
impl Script {
    pub fn code(&self) -> &str {
        &self.code
    }
    pub fn engine_name(&self) -> &str {
        &self.name
    }
}
