//! Naming images and nine-slices, or many images by a rule.

use crate::cegui::nine_slice::NineSlices;
use crate::document::{Content, Edit, EditKind, ImageId};
use crate::imageset::names::{self, NameFault};
use std::collections::{HashMap, HashSet};

pub fn one(content: &Content, id: ImageId, name: &str) -> Result<Edit, NameFault> {
    each(content, &NineSlices::default(), &[(id, name.into())]).map_err(|(_, fault)| fault)
}

/// Renames images. A part of one of `slices` stands for its nine-slice. The error has the first
/// name that can't be given.
pub fn each(
    content: &Content,
    slices: &NineSlices<ImageId>,
    wanted: &[(ImageId, String)],
) -> Result<Edit, (String, NameFault)> {
    let mut new = Vec::new();
    for (id, name) in wanted {
        match slices.with_part(*id).map(|slice| slice.renamed(name)) {
            Some(_) if name.is_empty() => return Err((name.clone(), NameFault::Empty)),
            Some(slice) => {
                new.extend(slice.parts().iter().map(|it| (it.id, slice.name_of_part(&it.words))))
            }
            None => new.push((*id, name.clone())),
        }
    }
    // The name that it has is always allowed.
    new.retain(|(id, name)| content.get(*id).is_some_and(|image| *image.name != **name));
    let mut owners = HashMap::new();
    for (id, name) in &new {
        let taken = owners.insert(name.as_str(), id).map(|_| NameFault::Taken);
        names::fault(name, content.header().format())
            .or(taken)
            .map_or(Ok(()), |it| Err((name.clone(), it)))?;
    }
    let renamed: HashSet<_> = new.iter().map(|(id, _)| id).collect();
    match content
        .iter()
        .find(|(id, image)| owners.contains_key(&*image.name) && !renamed.contains(id))
    {
        Some((_, image)) => Err((image.name.to_string(), NameFault::Taken)),
        None => Ok(edit_of(content, new.iter().map(|(id, name)| (*id, name.as_str())))),
    }
}

/// The names in pasted text: its lines, a table's first column, or the cells of a single row.
pub fn listed_in(text: &str) -> impl Iterator<Item = &str> {
    let is_one_row = text.trim_end().lines().count() == 1;
    let cells = text
        .trim_end()
        .lines()
        .flat_map(move |line| line.split('\t').take(if is_one_row { usize::MAX } else { 1 }));
    cells.map(|cell| cell.trim().trim_matches('"'))
}

/// A rule for batch renaming.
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

/// One image's planned name, and why it can't be used, if it can't.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Renaming {
    pub id: ImageId,
    pub name: String,
    pub fault: Option<NameFault>,
}

/// What `rule` would call `ids`, counted in that order.
pub fn plan(content: &Content, ids: &[ImageId], rule: &Rule) -> Vec<Renaming> {
    let mut lines = listed_in(if let Rule::List(text) = rule { text } else { "" });
    let mut new_name = |old: &str, index: u64| match rule {
        Rule::Pattern { pattern, first } => expand(pattern, old, u64::from(*first) + index),
        Rule::Replace { find, .. } if find.is_empty() => old.to_owned(),
        Rule::Replace { find, with } => old.replace(find, with),
        Rule::Affix { prefix, suffix } => format!("{prefix}{old}{suffix}"),
        Rule::List(_) => lines.next().filter(|line| !line.is_empty()).unwrap_or(old).to_owned(),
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

/// The edit that carries out a plan with no faults.
pub fn many(content: &Content, plan: &[Renaming]) -> Edit {
    edit_of(content, plan.iter().map(|new| (new.id, new.name.as_str())))
}

fn edit_of<'a>(content: &Content, names: impl IntoIterator<Item = (ImageId, &'a str)>) -> Edit {
    let changes = names
        .into_iter()
        .filter_map(|(id, name)| Some((id, Some(content.get(id)?.clone().named(name)))));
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
