//! What is wrong between the files of a data folder.

use super::data_file::SetFile;
use super::index::{Index, leads_to};
use super::mention::{Named, Sureness};
use super::reference::Reference;
use super::similar::{candidates, nearest};
use super::versions::{Mismatch, mismatches};
use crate::base::FileError;
use crate::base::files::file_name;
use crate::base::language::{t, tr};
use crate::imageset::Severity;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// At most about this many pairs of names are compared for one set.
const MOST_COMPARED: usize = 2_000_000;

/// A name that is referred to, and that no image has.
#[derive(Clone)]
pub struct MissingImage {
    pub set: String,
    pub name: String,
    /// The name of an image that exists.
    pub nearest: Option<String>,
    /// Another set that has an image of this very name, which is the better guess.
    pub other_set: Option<String>,
    pub references: Vec<Reference>,
}

impl MissingImage {
    pub fn problem(&self) -> String {
        tr!("the set \"{}\" has no image \"{}\"", self.set, self.name)
    }

    pub fn remedy(&self) -> String {
        if let Some(set) = &self.other_set {
            return tr!("The set \"{set}\" has an image of that name", set);
        }
        self.nearest
            .as_ref()
            .map_or(t("Add it").into(), |it| tr!("The nearest name is \"{it}\"", it))
    }
}

#[derive(Clone)]
pub struct FolderFinding {
    pub severity: Severity,
    pub file: PathBuf,
    pub line: usize,
    pub problem: String,
    pub remedy: String,
    /// The imageset that it concerns, or seems meant for.
    pub concerns: Option<PathBuf>,
    /// The set and the image, if it is a broken reference.
    pub broken_reference: Option<(String, String)>,
}

impl FolderFinding {
    /// A warning about a file as a whole.
    pub fn of_file(error: &FileError) -> Self {
        Self {
            severity: Severity::Warning,
            file: error.path().to_owned(),
            line: 1,
            problem: error.cause().into(),
            remedy: t("Its names may be ones that the set doesn't have").into(),
            concerns: None,
            broken_reference: None,
        }
    }
}

/// By name. `references` are those that find nothing among `names`, in the set at `path`.
pub fn missing_from<'a>(
    index: &Index,
    (set, path): (&str, &Path),
    references: impl Iterator<Item = &'a Reference>,
    names: &[&str],
) -> Vec<MissingImage> {
    let mut by_name = BTreeMap::<_, Vec<_>>::new();
    for reference in references.filter(|reference| reference.can_break()) {
        reference
            .image()
            .into_iter()
            .for_each(|it| by_name.entry(it).or_default().push(reference.clone()));
    }
    let affordable = MOST_COMPARED / names.len().max(1);
    let missing = by_name.into_iter().enumerate().map(|(number, (name, references))| {
        let nearest = nearest(name, names.iter().copied().filter(|_| number < affordable), |it| it);
        MissingImage {
            set: set.into(),
            name: name.into(),
            nearest: nearest.map(Into::into),
            other_set: other_set_with(index, (set, path), name)
                // A font's glyph can't name another set.
                .filter(|_| references.iter().any(|it| it.file_named().is_none())),
            references,
        }
    });
    missing.collect()
}

pub fn missing_on_disk(index: &Index, set: &SetFile) -> Vec<MissingImage> {
    let references = index.references_to(&set.name, &set.path);
    let broken = references.iter().filter(|it| it.image().is_some_and(|image| !set.has(image)));
    let names = Vec::from_iter(set.images.iter().map(|name| &**name));
    missing_from(index, (&set.name, &set.path), broken, &names)
}

/// The set that `image` has most likely moved to. Nothing refers to it there yet, whereas another
/// skin's image of that name is in use.
fn other_set_with(index: &Index, (set, path): (&str, &Path), image: &str) -> Option<String> {
    let holders = index.sets_with(image, set).filter(|it| *it.name != *set && it.path != path);
    let (used, unused): (Vec<_>, Vec<_>) = holders.partition(|holder| {
        let references = index.by_set_name.get(&holder.name);
        references.is_some_and(|all| all.iter().any(|it| it.image() == Some(image)))
    });
    let likely = if unused.is_empty() { used } else { unused };
    nearest(set, likely.into_iter(), |it| &it.name).map(|it| it.name.to_string())
}

/// All but the images that are missing from a set, by file and line.
pub fn findings_beside_images(index: &Index) -> Vec<FolderFinding> {
    let mut findings: Vec<_> = index.sets().filter_map(|set| namesake_of(index, set)).collect();
    for set in index.sets() {
        findings.extend(
            index.references_to(&set.name, &set.path).iter().filter_map(|it| wrong_name(it, set)),
        );
    }
    let mut files = Vec::from_iter(index.sets().map(|set| (file_name(&set.path), set)));
    files.sort_by(|a, b| a.0.cmp(&b.0));
    let unread = Vec::from_iter(index.unsearched().map(FileError::path));
    let loaders = index.by_file_name.values().flatten();
    findings.extend(loaders.filter_map(|it| wrong_file(index, it, &files, &unread)));
    findings.extend(mismatches(index).iter().map(|it| wrong_version(index, it)));
    for (name, references) in &index.by_set_name {
        if index.sets_named(name).next().is_none() {
            let certain = references.iter().filter(|it| it.mention().sureness == Sureness::Certain);
            findings.extend(certain.map(|reference| unknown_set(index, name, reference)));
        }
    }
    findings.sort_by(|a, b| (&a.file, a.line, &a.problem).cmp(&(&b.file, b.line, &b.problem)));
    findings
}

fn error_at(
    reference: &Reference,
    set: Option<&SetFile>,
    problem: String,
    remedy: String,
) -> FolderFinding {
    FolderFinding {
        severity: Severity::Error,
        file: reference.path().to_owned(),
        line: reference.line(),
        problem,
        remedy,
        concerns: set.map(|set| set.path.clone()),
        broken_reference: None,
    }
}

fn namesake_of(index: &Index, set: &SetFile) -> Option<FolderFinding> {
    let other = index.relative(&index.namesakes(&set.name, &set.path).first()?.path);
    Some(FolderFinding {
        severity: Severity::Error,
        file: set.path.clone(),
        line: set.line,
        problem: tr!("{other} is called \"{}\" too, and CEGUI can't load both", set.name, other),
        remedy: t("Rename one of the sets").into(),
        concerns: Some(set.path.clone()),
        broken_reference: None,
    })
}

fn wrong_name(reference: &Reference, set: &SetFile) -> Option<FolderFinding> {
    let (is_font, name) = match &reference.mention().named {
        Named::Loaded { name: Some(name), heeds_name: true, .. } => (false, name),
        Named::FontName { name, .. } => (true, name),
        _ => return None,
    };
    let (written, file, right) = (&name.text, file_name(&set.path), &set.name);
    let problem = match is_font {
        true => tr!("the font is called \"{}\", but the set in {} is \"{}\"", written, file, right),
        false => tr!(
            "the scheme calls the set \"{}\", but the set in {} is \"{}\"",
            written,
            file,
            right
        ),
    };
    (written != right)
        .then(|| error_at(reference, Some(set), problem, tr!("Write \"{right}\"", right)))
}

fn wrong_version(index: &Index, mismatch: &Mismatch<'_>) -> FolderFinding {
    let Mismatch { scheme, line, file, expected, found } = *mismatch;
    let name = index.relative(&file.path);
    FolderFinding {
        severity: Severity::Error,
        file: scheme.path.clone(),
        line,
        problem: tr!(
            "{name} is for {found}, but this scheme is for {expected}, and no CEGUI loads both",
            name,
            found,
            expected
        ),
        remedy: t("Convert one of them").into(),
        concerns: file.set.as_ref().map(|set| set.path.clone()),
        broken_reference: None,
    }
}

/// `files` has the sets by their files' names, and `unread` the files that were not searched.
fn wrong_file(
    index: &Index,
    reference: &Reference,
    files: &[(String, &SetFile)],
    unread: &[&Path],
) -> Option<FolderFinding> {
    // A font is reported once, and not for each of its glyphs.
    let file = reference.file_named().filter(|_| reference.image().is_none())?;
    let found: Vec<_> = index.sets_in_file(file).filter(|set| leads_to(file, &set.path)).collect();
    let is_exact = |set: &&SetFile| !file.contains('\\') && file.ends_with(&file_name(&set.path));
    if found.iter().any(is_exact) || unread.iter().any(|path| leads_to(file, path)) {
        return None;
    }
    let files = candidates(file, files, |it| &it.0).iter();
    let set = found.first().copied().or_else(|| Some(nearest(file, files, |it| &it.0)?.1));
    let remedy =
        set.map_or(t("Add it").into(), |it| tr!("The nearest is \"{}\"", index.relative(&it.path)));
    let (severity, problem) = match found.is_empty() {
        true => (Severity::Error, tr!("there is no imageset \"{file}\"", file)),
        false => {
            (Severity::Warning, tr!("\"{file}\" is found only on Windows, as it is spelled", file))
        }
    };
    Some(FolderFinding { severity, ..error_at(reference, set, problem, remedy) })
}

/// Games make sets at run time, so it is an error only if some other set has that image.
fn unknown_set(index: &Index, name: &str, reference: &Reference) -> FolderFinding {
    let holders = reference.image().into_iter().flat_map(|image| index.sets_with(image, name));
    let problem = tr!("there is no set \"{name}\" in the folder", name);
    match nearest(name, holders, |set| &set.name).zip(reference.image()) {
        Some((set, image)) => {
            let remedy = tr!("The nearest with an image \"{image}\" is \"{}\"", set.name, image);
            let broken_reference = Some((name.into(), image.into()));
            FolderFinding { broken_reference, ..error_at(reference, Some(set), problem, remedy) }
        }
        None => {
            let remedy = t("That is right only if the game makes it at run time").into();
            FolderFinding {
                severity: Severity::Warning,
                ..error_at(reference, None, problem, remedy)
            }
        }
    }
}
