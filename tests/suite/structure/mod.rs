//! The source against the rules in docs/architecture.md.

mod imports;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use self::imports::{Crate, Module};
use crate::support::project;

#[test]
fn a_folder_imports_only_from_those_below_it() {
    let upward = upward_imports(&source(), &documented_layers());
    assert!(upward.is_empty(), "{upward:#?}");
}

#[test]
fn no_imports_go_in_a_circle() {
    let circles = circles(&source());
    assert!(circles.is_empty(), "{circles:#?}");
}

/// Methods added in another file would be used without an import, and so hide a circle.
#[test]
fn a_type_has_its_methods_in_its_own_file() {
    let strays = source().stray_impls();
    assert!(strays.is_empty(), "{strays:#?}");
}

#[test]
fn an_upward_import_is_seen_through_super() {
    let example = example(&[
        ("high/mod.rs", "use crate::{low::inner, low::Other};"),
        ("low/mod.rs", "// crate::high is only mentioned here."),
        ("low/inner.rs", "fn f() { super::super::high::g() }"),
    ]);
    let layers = [vec!["high".to_owned()], vec!["low".to_owned()]];

    assert_eq!(upward_imports(&example, &layers), ["low::inner → high"]);
}

#[test]
fn a_circle_is_seen_between_siblings() {
    let example = example(&[
        ("top/mod.rs", ""),
        ("top/a.rs", "use super::b::B;"),
        ("top/b.rs", "use crate::top::{c::C};"),
        ("top/c.rs", "use super::a::{self, A as First};"),
        ("top/d.rs", "use super::a::A;"),
    ]);

    assert_eq!(circles(&example), ["top::a → top::b → top::c → top::a"]);
}

#[test]
fn a_circle_is_seen_between_a_folder_and_its_file() {
    let example = example(&[
        ("top/mod.rs", "mod a; pub use a::A; struct Shared;"),
        ("top/a.rs", "use super::Shared;"),
    ]);

    assert_eq!(circles(&example), ["top → top::a → top"]);
}

#[test]
fn methods_in_another_file_are_seen() {
    let example = example(&[
        ("a.rs", "struct A<T>(T); impl<T> A<T> {}"),
        (
            "b.rs",
            "use crate::a::A; impl<T> A<T> {} impl Copy for A<u8> {}",
        ),
    ]);

    assert_eq!(example.stray_impls(), ["A in b"]);
}

fn example(files: &[(&str, &str)]) -> Crate {
    let files: Vec<_> = files
        .iter()
        .map(|&(path, text)| (path.to_owned(), text.to_owned()))
        .collect();
    Crate::new(&files)
}

fn source() -> Crate {
    let mut files = Vec::new();
    collect_files(&project("src"), "", &mut files);
    Crate::new(&files)
}

fn collect_files(folder: &Path, prefix: &str, files: &mut Vec<(String, String)>) {
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        let name = format!("{prefix}{}", path.file_name().unwrap().display());

        if path.is_dir() {
            collect_files(&path, &format!("{name}/"), files);
        } else if name.ends_with(".rs") {
            let text = std::fs::read_to_string(path).unwrap();
            files.push((name, text.replace("\r\n", "\n")));
        }
    }
}

/// The folders in each row of the table of folders, from the top down.
fn documented_layers() -> Vec<Vec<String>> {
    let page = std::fs::read_to_string(project("docs/architecture.md")).unwrap();
    let (_, table) = page.split_once("<!-- layers -->").unwrap();
    let rows = table
        .trim_start()
        .lines()
        .take_while(|line| line.starts_with('|'));

    let mut layers = Vec::new();
    for row in rows.skip(2) {
        let first_cell = row.split('|').nth(1).unwrap();
        let folders = first_cell.split('`').skip(1).step_by(2);
        layers.push(folders.map(|name| name.replace('/', "")).collect());
    }
    layers
}

fn upward_imports(source: &Crate, layers: &[Vec<String>]) -> Vec<String> {
    let depth = |module: &Module| {
        let folder = module.first()?;
        let row = layers.iter().position(|row| row.contains(folder));
        Some(row.unwrap_or_else(|| panic!("{folder} is in no layer")))
    };

    let mut upward = Vec::new();
    for (from, to) in source.imports() {
        if from.first() != to.first() && depth(&to) <= depth(&from) {
            upward.push(chain(&[from, to]));
        }
    }
    upward
}

type Graph = BTreeMap<Module, BTreeSet<Module>>;

/// Circles among the files and subfolders of any folder. A subfolder counts as one whole, and the
/// folder's `mod.rs` as one more of its files.
fn circles(source: &Crate) -> Vec<String> {
    let mut folders: BTreeMap<Module, Graph> = BTreeMap::new();
    for (from, to) in source.imports() {
        let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
        let member = |module: &Module| module[..module.len().min(shared + 1)].to_vec();

        let graph = folders.entry(from[..shared].to_vec()).or_default();
        graph.entry(member(&from)).or_default().insert(member(&to));
    }

    let mut circles = Vec::new();
    for graph in folders.values() {
        let mut done = BTreeSet::new();
        for start in graph.keys() {
            follow(graph, &mut vec![start.clone()], &mut done, &mut circles);
        }
    }
    circles
}

/// Follows every import from the end of `trail`, and notes those that lead back into it.
fn follow(
    graph: &Graph,
    trail: &mut Vec<Module>,
    done: &mut BTreeSet<Module>,
    circles: &mut Vec<String>,
) {
    let here = trail.last().unwrap().clone();
    if !done.insert(here.clone()) {
        return;
    }

    for next in graph.get(&here).into_iter().flatten() {
        let earlier = trail.iter().position(|module| module == next);
        trail.push(next.clone());
        match earlier {
            Some(start) => circles.push(chain(&trail[start..])),
            None => follow(graph, trail, done, circles),
        }
        trail.pop();
    }
}

fn chain(modules: &[Module]) -> String {
    let names: Vec<String> = modules.iter().map(|module| module.join("::")).collect();
    names.join(" → ")
}
