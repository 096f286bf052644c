//! `atlasbox uses`: lists the references to images in a data folder.

use super::Failure;
use super::folder;
use super::output::{print, tell};
use super::values::{EncodingFlag, Style};
use crate::base::FileError;
use crate::base::words::count;
use crate::project::{Index, Reference, findings_beside_images};
use serde::Serialize;
use std::collections::HashSet;
use std::path::PathBuf;

/// List where a data folder uses its images, and those with no use found
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  atlasbox uses datafiles TaharezLook/MouseArrow
  atlasbox uses datafiles TaharezLook --unused")]
pub struct Uses {
    /// The folder with the imagesets, and the looknfeels, layouts and scripts that use them
    folder: PathBuf,
    /// Only this set, or this image of it
    #[arg(value_name = "SET[/IMAGE]")]
    only: Option<String>,
    /// List the images with no use found. A script may still build their names at run time
    #[arg(long)]
    unused: bool,
    /// What to print. JSON always has all the lists
    #[arg(long, default_value = "text")]
    format: Style,
    #[command(flatten)]
    encoding: EncodingFlag,
}

#[derive(Default, Serialize)]
struct Report {
    uses: Vec<Use>,
    missing: Vec<Use>,
    unused: Vec<Name>,
    maybe_used: Vec<BuiltName>,
}

/// A name that is built at run time, and may be that of an image with no use found.
#[derive(Serialize)]
struct BuiltName {
    set: String,
    pattern: String,
    file: String,
    line: usize,
    #[serde(skip)]
    reference: Reference,
}

#[derive(Serialize)]
struct Name {
    set: String,
    image: String,
}

#[derive(Serialize)]
struct Use {
    #[serde(flatten)]
    name: Name,
    file: String,
    line: usize,
    #[serde(skip)]
    owner: Option<String>,
}

impl Uses {
    pub(super) fn run(self) -> Result<(), Failure> {
        let mut report = report_on(&folder::search(&self.folder, self.encoding)?);
        if let Some(only) = &self.only {
            let is_asked = |name: &Name| name.set == *only || name.joined() == *only;
            report.uses.retain(|it| is_asked(&it.name));
            report.missing.retain(|it| is_asked(&it.name));
            report.unused.retain(is_asked);
            report.maybe_used.retain(|built| {
                let may_be =
                    |name: &Name| name.set == built.set && built.reference.may_become(&name.image);
                built.set == *only || report.unused.iter().any(may_be)
            });
            if report.uses.len() + report.missing.len() + report.unused.len() == 0 {
                return Err(FileError::new(
                    &self.folder,
                    format_args!("it has no image in or called \"{only}\""),
                )
                .into());
            }
        }
        let Report { uses, missing, unused, maybe_used } = &report;
        print(match self.format {
            Style::Json => {
                serde_json::to_string_pretty(&report).expect("strings and numbers") + "\n"
            }
            Style::Text if self.unused => unused.iter().map(|name| name.joined() + "\n").collect(),
            Style::Text => {
                let missing = missing.iter().map(|it| it.text(", which is missing"));
                uses.iter().map(|it| it.text("")).chain(missing).collect()
            }
        })?;
        for BuiltName { set, pattern, file, line, reference } in maybe_used {
            let text = reference.line_text();
            tell(format_args!(
                "note: {file}:{line}: {set}/{pattern} may be in use, since a name is built here at run time: {text}"
            ));
        }
        let (uses, missing) = (count(uses.len(), "use"), missing.len());
        tell(format_args!(
            "{uses}, {missing} missing, and {} with no use found",
            count(unused.len(), "image")
        ));
        Ok(())
    }
}

impl Name {
    fn joined(&self) -> String {
        format!("{}/{}", self.set, self.image)
    }
}

impl Use {
    fn text(&self, remark: &str) -> String {
        let owner = self.owner.as_ref().map_or(String::new(), |owner| format!(" (in {owner})"));
        format!("{}:{}: {}{remark}{owner}\n", self.file, self.line, self.name.joined())
    }
}

fn report_on(index: &Index) -> Report {
    let mut report = Report::default();
    for set in index.sets() {
        let name = |image: &str| Name { set: set.name.to_string(), image: image.into() };
        let (references, mut listed) = (index.references_to(&set.name, &set.path), HashSet::new());
        for (reference, image) in references.iter().filter_map(|it| Some((it, it.image()?))) {
            let (file, owner) =
                (index.relative(reference.path()), reference.owner().map(Into::into));
            let found = Use { name: name(image), file, line: reference.line(), owner };
            listed.insert(image);
            if set.has(image) {
                report.uses.push(found);
            } else if reference.can_break() {
                report.missing.push(found);
            }
        }
        let unused =
            Vec::from_iter(set.images.iter().map(|it| &**it).filter(|it| listed.insert(it)));
        report.unused.extend(unused.iter().map(|image| name(image)));
        let built = index.built_names(&set.name, &set.path, &unused).into_iter();
        report.maybe_used.extend(built.map(|reference| BuiltName {
            set: set.name.to_string(),
            pattern: reference.pattern().unwrap_or_default(),
            file: index.relative(reference.path()),
            line: reference.line(),
            reference,
        }));
    }
    for finding in findings_beside_images(index) {
        let (file, line) = (index.relative(&finding.file), finding.line);
        let name = finding.broken_reference.map(|(set, image)| Name { set, image });
        report.missing.extend(name.map(|name| Use { name, file, line, owner: None }));
    }
    report
}
