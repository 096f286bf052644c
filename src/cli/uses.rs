use super::Failure;
use super::folder;
use super::output::{print, tell};
use super::values::EncodingFlag;
use crate::base::FileError;
use crate::base::words::count;
use crate::project::{Index, findings_beside_images};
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
    /// List the images with no use found. A name that a script builds at run time can't be seen
    #[arg(long)]
    unused: bool,
    /// What to print. JSON always has all three lists
    #[arg(long, default_value = "text")]
    format: Style,
    #[command(flatten)]
    encoding: EncodingFlag,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Style {
    Text,
    Json,
}

#[derive(Default, Serialize)]
struct Report {
    uses: Vec<Use>,
    missing: Vec<Use>,
    unused: Vec<Name>,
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
            if report.uses.len() + report.missing.len() + report.unused.len() == 0 {
                return Err(FileError::new(
                    &self.folder,
                    format_args!("it has no image in or called \"{only}\""),
                )
                .into());
            }
        }
        let Report { uses, missing, unused } = &report;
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
            } else if reference.can_dangle() {
                report.missing.push(found);
            }
        }
        report.unused.extend(set.images.iter().filter(|it| listed.insert(it)).map(|it| name(it)));
    }
    for finding in findings_beside_images(index) {
        let (file, line) = (index.relative(&finding.file), finding.line);
        let name = finding.dangles.map(|(set, image)| Name { set, image });
        report.missing.extend(name.map(|name| Use { name, file, line, owner: None }));
    }
    report
}
