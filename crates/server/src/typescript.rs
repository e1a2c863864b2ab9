//! The API's types in TypeScript.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use crate::api::{self, CallFn, FeedFn, Input, Output, Registry};
use crate::downloads::Download;
use crate::train::handout::Handout;

/// The text of `web/src/api/types.ts`.
pub fn typescript() -> String {
    let (declarations, calls, feeds) = Default::default();
    let mut types = Types { config: Config::new().with_large_int("number"), declarations, calls, feeds };
    api::list(&mut types);
    types.visit::<Download>();
    types.visit::<Handout>();
    let Types { declarations, calls, feeds, .. } = types;
    let declarations: String = declarations.into_values().map(|text| format!("export {text}\n\n")).collect();
    format!(
        "// Generated from the Rust types by `ZEITNOT_WRITE_TYPES=1 cargo test -p zeitnot-server types`.\n\n\
         {declarations}export type Calls = {{\n{calls}}};\n\nexport type Feeds = {{\n{feeds}}};\n"
    )
}

struct Types {
    config: Config,
    declarations: BTreeMap<String, String>,
    calls: String,
    feeds: String,
}

impl Types {
    fn entry<I: Input, O: Output>(&mut self, name: &str) -> String {
        self.visit::<I>();
        self.visit::<O>();
        format!("  \"{name}\": {{ input: {}; output: {} }};\n", I::name(&self.config), O::name(&self.config))
    }
}

impl TypeVisitor for Types {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let is_named = T::output_path().is_some();
        let earlier =
            is_named.then(|| self.declarations.insert(T::ident(&self.config), T::decl(&self.config))).flatten();
        assert!(
            earlier.as_ref().is_none_or(|it| *it == T::decl(&self.config)),
            "two types are called {}",
            T::ident(&self.config)
        );
        if earlier.is_none() {
            T::visit_dependencies(self);
        }
        T::visit_generics(self);
    }
}

impl Registry for Types {
    fn call<P, I: Input, O: Output>(&mut self, name: &'static str, _: CallFn<P, I, O>) {
        let entry = self.entry::<I, O>(name);
        self.calls.push_str(&entry);
    }

    fn feed<P, S, I: Input, O: Output>(&mut self, name: &'static str, _: FeedFn<P, S, I, O>) {
        let entry = self.entry::<I, O>(name);
        self.feeds.push_str(&entry);
    }
}
