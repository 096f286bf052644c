//! Imports run one way, as `docs/architecture.md` says.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// Each folder uses only those before it. `cli` and `ui` don't use each other.
#[rustfmt::skip]
const ORDER: [&str; 21] = [
    "base", "xml", "geometry", "texture", "detect", "follow", "pack", "imageset", "cegui",
    "formats", "project", "document", "session", "cli", "ui/look", "ui/canvas", "ui/tools",
    "ui/commands", "ui/panels", "ui/dialogs", "ui/shell",
];

/// By module, such as `ui/tools/knife`. Unit tests and comments are left out.
type Sources = BTreeMap<String, String>;

fn read_folder(folder: &Path, module: &str, sources: &mut Sources) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let inner = if name == "mod" { module.into() } else { join(module, name) };
        if path.is_dir() {
            read_folder(&path, &inner, sources);
        } else if !module.is_empty() && path.extension().is_some_and(|it| it == "rs") {
            let text = std::fs::read_to_string(&path).unwrap();
            let lines = text.lines().take_while(|line| *line != "#[cfg(test)]");
            sources.insert(inner, lines.filter(|line| !line.trim().starts_with("//")).collect());
        }
    }
}

fn join(module: &str, name: &str) -> String {
    format!("{module}/{name}").trim_start_matches('/').into()
}

/// The file that `name` stands for in `module`, which may only pass it on.
fn step(sources: &Sources, module: &str, name: &str) -> String {
    if name == "super" {
        return module.rsplit_once('/').unwrap_or_default().0.into();
    }
    let statements = sources.get(module).into_iter().flat_map(|text| text.split(';'));
    let mut passed_on = statements.filter_map(|it| it.split_once("use ")?.1.split_once("::"));
    let names_it = |names: &str| names.split([' ', ',', '{', '}']).any(|other| other == name);
    let child = passed_on.find(|(_, names)| names_it(names)).map(|(child, _)| child);
    let mut candidates = [name].into_iter().chain(child).map(|child| join(module, child));
    candidates.find(|it| sources.contains_key(it)).unwrap_or(module.into())
}

/// The files that the paths from `crate::` and `super::` lead to.
fn imports(sources: &Sources, module: &str) -> BTreeSet<String> {
    let (text, mut found) = (&sources[module], BTreeSet::new());
    let starts = text.match_indices("crate::").chain(text.match_indices("super::"));
    for (start, _) in starts.filter(|(start, _)| !text[..*start].ends_with(':')) {
        let (mut at, mut braces) = (module.to_owned(), Vec::new());
        for token in text[start..].split_inclusive(|it: char| !it.is_alphanumeric() && it != '_') {
            let (name, sign) = token.split_at(token.floor_char_boundary(token.len() - 1));
            at = match name {
                "" => at,
                "crate" => String::new(),
                _ => step(sources, &at, name),
            };
            match sign {
                ":" => continue,
                "{" if name.is_empty() => braces.push(at.clone()),
                _ if name.is_empty() => {}
                _ => _ = found.insert(at.clone()),
            }
            braces.truncate(braces.len().saturating_sub(usize::from(sign == "}")));
            let Some(outer) = braces.last() else { break };
            at.clone_from(outer);
        }
    }
    found.retain(|other| other != module && !other.is_empty());
    found
}

fn all_imports() -> BTreeMap<String, BTreeSet<String>> {
    let mut sources = Sources::new();
    read_folder(Path::new("src"), "", &mut sources);
    sources.keys().map(|module| (module.clone(), imports(&sources, module))).collect()
}

#[test]
fn each_folder_uses_only_those_before_it() {
    let rank = |module: &str| ORDER.iter().position(|it| Path::new(module).starts_with(it));
    let imports = all_imports();
    assert!(imports["document/edit"].contains("imageset/model"), "imports are not being found");
    for (module, others) in imports.iter().filter(|(module, _)| *module != "ui") {
        for other in others {
            let is_across = module.starts_with("ui") && other.starts_with("cli");
            let is_earlier = rank(other).zip(rank(module)).is_some_and(|(a, b)| a <= b);
            assert!(is_earlier && !is_across, "{module} uses {other}");
        }
    }
}

/// A `mod.rs` and the files in its folder are one module, and may.
#[test]
fn no_two_files_import_each_other() {
    let imports = all_imports();
    let pairs = imports.iter().flat_map(|(a, others)| others.iter().map(move |b| (a, b)));
    let circles = pairs.filter(|&(a, b)| a < b && !Path::new(b).starts_with(a));
    assert_eq!(Vec::from_iter(circles.filter(|&(a, b)| imports[b].contains(a))), []);
}
