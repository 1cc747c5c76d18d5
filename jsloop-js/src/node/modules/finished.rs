//! A workaround: QuickJS never notes that a module has finished, if that module had to wait for a
//! top-level `await` in one of its imports. Whatever imports it afterwards waits for ever.
//!
//! So while such a module is still waiting we make it a twin, which exports the same bindings. The
//! twin has an `await` of its own, and for those modules the engine does take note. Once the module
//! has finished, new importers are led to the twin.

/// The engine's name for the twin of the module `name`.
pub fn twin_name(name: &str) -> String {
    format!("jsloop:twin of {name}")
}

/// The twin of the module whose name is `quoted`.
pub fn twin_code(quoted: &str, has_default: bool) -> String {
    let default = if has_default { "default" } else { "" };
    format!("export * from {quoted}; export {{ {default} }} from {quoted}; if (false) await 0;")
}

#[cfg(test)]
mod tests {
    use rquickjs::promise::PromiseState;
    use rquickjs::{Context, Module, Runtime};

    #[test]
    fn the_engine_still_needs_this() {
        Context::full(&Runtime::new().unwrap()).unwrap().with(|ctx| {
            let outcome = |name, code| {
                let promise = Module::evaluate(ctx.clone(), name, code).unwrap();
                ctx.drain_jobs().unwrap();
                promise.state()
            };
            Module::declare(ctx.clone(), "slow", "await null").unwrap();
            assert_eq!(outcome("first", "import 'slow'"), PromiseState::Resolved);
            assert_eq!(outcome("second", "import 'first'"), PromiseState::Pending);
        });
    }
}
