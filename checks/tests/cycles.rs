//! No modules import each other in a circle, in any crate.
//!
//! A name counts where it is defined, whatever re-exports it. Modules are compared with their siblings, each standing
//! for all that is inside it. A module and its own children may use each other, as they are one unit.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{ItemMod, ItemUse, UseTree};

/// A path, such as `["camera", "lag"]`. A module's is from the crate's root.
type Names = Vec<String>;

#[derive(Default)]
struct Module {
    children: Vec<String>,
    /// Each name that a `use` brings in, and the path that it stands for.
    imports: BTreeMap<String, Names>,
    /// Every path that is written in it.
    paths: Vec<Names>,
}

impl Module {
    fn import(&mut self, mut path: Names, tree: &UseTree) {
        let (name, alias) = match tree {
            UseTree::Path(step) => return self.import(joined(&path, &step.ident.to_string()), &step.tree),
            UseTree::Group(group) => return group.items.iter().for_each(|tree| self.import(path.clone(), tree)),
            UseTree::Glob(_) => return self.paths.push(path),
            UseTree::Name(leaf) => (&leaf.ident, None),
            UseTree::Rename(leaf) => (&leaf.ident, Some(leaf.rename.to_string())),
        };
        path.extend((name != "self").then(|| name.to_string()));
        self.imports.extend(alias.or(path.last().cloned()).map(|name| (name, path.clone())));
        self.paths.push(path);
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.import(Names::new(), &item.tree);
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        let is_for_tests = item.ident == "tests";
        self.children.extend((item.content.is_none() && !is_for_tests).then(|| item.ident.to_string()));
    }

    /// `pub(in crate::audit)` imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }
}

fn joined(path: &[String], name: &str) -> Names {
    [path, &[name.to_owned()]].concat()
}

#[derive(Default)]
struct Crate(BTreeMap<Names, Module>);

impl Crate {
    fn read(&mut self, source: &Path, name: Names) {
        let folder = source.join(name.join("/"));
        let files = ["lib.rs", "main.rs", "mod.rs"].map(|file| folder.join(file));
        let file = files.into_iter().find(|file| file.is_file()).unwrap_or(folder.with_extension("rs"));
        // A module that names its own `path` is not followed.
        let Ok(text) = std::fs::read_to_string(file) else { return };
        let mut module = Module::default();
        module.visit_file(&syn::parse_file(&text).unwrap());
        module.children.iter().for_each(|child| self.read(source, joined(&name, child)));
        self.0.insert(name, module);
    }

    /// The module that defines what `path` names in `scope`. For another crate's, that is `scope` itself.
    fn home(&self, scope: &[String], path: &[String]) -> Names {
        let (Some((first, rest)), Some(module)) = (path.split_first(), self.0.get(scope)) else {
            return scope.to_vec();
        };
        match first.as_str() {
            "crate" => self.home(&[], rest),
            "self" => self.home(scope, rest),
            "super" => self.home(&scope[..scope.len() - 1], rest),
            _ if module.children.contains(first) => self.home(&joined(scope, first), rest),
            _ => match module.imports.get(first).filter(|import| import[0] != *first) {
                Some(import) => self.home(scope, &[import, rest].concat()),
                None => scope.to_vec(),
            },
        }
    }

    /// The siblings that each module uses, each with one reason.
    fn edges(&self) -> BTreeMap<Names, BTreeMap<Names, String>> {
        let mut edges = BTreeMap::<_, BTreeMap<_, _>>::new();
        for (user, path) in self.0.iter().flat_map(|(name, module)| module.paths.iter().map(move |path| (name, path))) {
            let used = self.home(user, path);
            if let Some(fork) = user.iter().zip(&used).position(|(ours, theirs)| ours != theirs) {
                let reason = format!("{} uses {}", user.join("::"), path.join("::"));
                edges.entry(user[..=fork].to_vec()).or_default().entry(used[..=fork].to_vec()).or_insert(reason);
            }
        }
        edges
    }
}

/// A reason for each import that lies on a cycle.
fn cycles(source: &Path) -> Vec<String> {
    let mut modules = Crate::default();
    modules.read(source, Names::new());
    assert!(!modules.0.is_empty(), "no crate in {}", source.display());
    let edges = modules.edges();
    let leads_to = |start: &Names, goal: &Names| {
        let (mut seen, mut ahead) = (BTreeSet::new(), vec![start]);
        while let Some(module) = ahead.pop() {
            ahead.extend(edges.get(module).into_iter().flat_map(BTreeMap::keys).filter(|next| seen.insert(*next)));
        }
        seen.contains(goal)
    };
    let all = edges.iter().flat_map(|(user, used)| used.iter().map(move |(used, reason)| (user, used, reason)));
    all.filter(|(user, used, _)| leads_to(used, user)).map(|(.., reason)| reason.clone()).collect()
}

#[test]
fn no_crate_has_a_cycle() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let members = ["crates", "bindings"].iter().flat_map(|folder| root.join(folder).read_dir().into_iter().flatten());
    let members =
        members.map(|entry| entry.unwrap().path()).chain(["playground", "benches"].map(|name| root.join(name)));
    let mut found = String::new();
    for member in members.filter(|member| ["src/lib.rs", "src/main.rs"].iter().any(|root| member.join(root).is_file()))
    {
        let name = member.strip_prefix(root).unwrap().display();
        found.extend(cycles(&member.join("src")).iter().map(|reason| format!("\n{name}: {reason}")));
    }
    assert!(found.is_empty(), "these imports lie on cycles:{found}");
}

#[test]
fn a_cycle_is_found_through_a_re_export_and_an_inner_module() {
    let source = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(source.path().join(name), text).unwrap();
    std::fs::create_dir(source.path().join("b")).unwrap();
    write("lib.rs", "mod a; mod b; mod c; pub use a::A;");
    write("a.rs", "use crate::{b::{self}, c::C}; pub struct A(b::B, C);");
    write("b/mod.rs", "mod inner; pub struct B;");
    write("b/inner.rs", "use super::B; fn new() -> crate::A { todo!() }");
    write("c.rs", "pub struct C; #[cfg(test)] mod tests { use crate::A; }");
    assert_eq!(cycles(source.path()), ["a uses crate::b", "b::inner uses crate::A"]);
    write("b/inner.rs", "use super::B; use crate::c::C;");
    assert_eq!(cycles(source.path()), [""; 0]);
}
