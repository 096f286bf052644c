//! Naming one image, or many by a rule.

use crate::document::{Content, Edit, EditKind, ImageId};
use crate::imageset::names::{self, NameFault};
use std::collections::{HashMap, HashSet};

/// Why `id` can't be called `name`. The name that it has is always allowed.
pub fn fault(content: &Content, id: ImageId, name: &str) -> Option<NameFault> {
    if content.get(id).is_some_and(|image| *image.name == *name) {
        return None;
    }
    let is_taken = || content.images().any(|image| *image.name == *name);
    names::fault(name, content.header().format()).or_else(|| is_taken().then_some(NameFault::Taken))
}

pub fn one(content: &Content, id: ImageId, name: &str) -> Result<Edit, NameFault> {
    match fault(content, id, name) {
        Some(fault) => Err(fault),
        None => Ok(edit_of(content, [(id, name)])),
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rule {
    /// A run of `#` is a counter with that many digits, and `*` is the old name.
    Pattern {
        pattern: String,
        first: u32,
    },
    Replace {
        find: String,
        with: String,
    },
    Affix {
        prefix: String,
        suffix: String,
    },
    /// One name to a line. A blank or missing line leaves that image's name.
    List(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Renaming {
    pub id: ImageId,
    pub name: String,
    pub fault: Option<NameFault>,
}

/// What `rule` would call `ids`, counted in that order.
pub fn plan(content: &Content, ids: &[ImageId], rule: &Rule) -> Vec<Renaming> {
    let mut lines = match rule {
        Rule::List(text) => text.lines(),
        _ => "".lines(),
    };
    let mut new_name = |old: &str, index: u64| match rule {
        Rule::Pattern { pattern, first } => expand(pattern, old, u64::from(*first) + index),
        Rule::Replace { find, .. } if find.is_empty() => old.to_owned(),
        Rule::Replace { find, with } => old.replace(find, with),
        Rule::Affix { prefix, suffix } => format!("{prefix}{old}{suffix}"),
        Rule::List(_) => {
            lines.next().map(str::trim).filter(|line| !line.is_empty()).unwrap_or(old).to_owned()
        }
    };
    let new_names: Vec<_> = (0..)
        .zip(content.some(ids))
        .map(|(index, (_, image))| new_name(&image.name, index))
        .collect();

    let renamed: HashSet<_> = ids.iter().collect();
    let others = content.iter().filter(|(id, _)| !renamed.contains(id));
    let mut uses = HashMap::<&str, u32>::new();
    for name in others.map(|(_, image)| &*image.name).chain(new_names.iter().map(String::as_str)) {
        *uses.entry(name).or_default() += 1;
    }
    let renamings = content.some(ids).zip(&new_names).map(|((id, image), name)| {
        let taken = (uses[name.as_str()] > 1).then_some(NameFault::Taken);
        let fault = names::fault(name, content.header().format()).or(taken);
        Renaming { id, name: name.clone(), fault: fault.filter(|_| *image.name != **name) }
    });
    renamings.collect()
}

/// For a plan with no faults.
pub fn many(content: &Content, plan: &[Renaming]) -> Edit {
    edit_of(content, plan.iter().map(|new| (new.id, new.name.as_str())))
}

fn edit_of<'a>(content: &Content, names: impl IntoIterator<Item = (ImageId, &'a str)>) -> Edit {
    let changes = names.into_iter().filter_map(|(id, name)| {
        let mut image = content.get(id)?.clone();
        image.name = name.into();
        Some((id, Some(image)))
    });
    Edit { changes: changes.collect(), ..Edit::new(EditKind::Rename) }
}

fn expand(pattern: &str, old: &str, number: u64) -> String {
    let mut name = String::new();
    let mut characters = pattern.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '*' => name += old,
            '#' => {
                let more = std::iter::from_fn(|| characters.next_if_eq(&'#')).count();
                name += &format!("{number:0digits$}", digits = (1 + more).min(20));
            }
            other => name.push(other),
        }
    }
    name
}
