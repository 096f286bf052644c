use super::output::{print, tell};
use super::source::Source;
use super::values::EncodingFlag;
use super::{Failure, folder};
use crate::base::words::count;
use crate::base::{FileError, Progress, files};
use crate::imageset::{Severity, check, has_imageset_ending, locate, render};
use crate::project::{findings_beside_images, missing_on_disk};
use std::path::{Path, PathBuf};

/// List what CEGUI would refuse or silently drop, and what looks wrong
#[derive(clap::Args)]
#[command(after_help = "\
Exits with 1 if there are errors. Warnings alone leave it at 0.

Examples:
  atlasbox check imagesets/*.imageset
  atlasbox check datafiles")]
pub struct Check {
    /// Imagesets, or data folders to check with the references to their images
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    encoding: EncodingFlag,
}

#[derive(Default)]
struct Tally {
    errors: usize,
    warnings: usize,
    files: usize,
}

impl Check {
    pub(super) fn run(self) -> Result<(), Failure> {
        let mut tally = Tally::default();
        for path in &self.paths {
            match path.is_dir() {
                true => self.folder(path, &mut tally)?,
                false => self.imageset(path, &mut tally)?,
            }
        }
        let (errors, warnings) = (count(tally.errors, "error"), count(tally.warnings, "warning"));
        tell(format_args!("{errors} and {warnings} in {}", count(tally.files, "file")));
        if tally.errors == 0 { Ok(()) } else { Err(Failure::Reported) }
    }

    fn imageset(&self, path: &Path, tally: &mut Tally) -> Result<(), FileError> {
        tally.files += 1;
        let Some(Source { set, .. }) = tally.unless_failed(Source::open(path, self.encoding))
        else {
            return Ok(());
        };
        let (_, texture) =
            locate::load_texture(&set.header, files::folder_of(path), &Progress::default());
        let findings = check(&set, &render(&set), &texture);
        findings
            .iter()
            .try_for_each(|it| tally.report(it.severity, (path, it.line), &it.problem, &it.remedy))
    }

    fn folder(&self, folder: &Path, tally: &mut Tally) -> Result<(), FileError> {
        let Some(index) = tally.unless_failed(folder::search(folder, self.encoding)) else {
            return Ok(());
        };
        let as_given = |path: &Path| folder.join(path.strip_prefix(index.root()).unwrap_or(path));
        for unread in index.unsearched().map(FileError::path) {
            match has_imageset_ending(unread) {
                true => self.imageset(&as_given(unread), tally)?,
                false => tally.warnings += 1,
            }
        }
        for set in index.sets() {
            self.imageset(&as_given(&set.path), tally)?;
            for missing in missing_on_disk(&index, set) {
                for reference in &missing.references {
                    let place = (&*as_given(reference.path()), reference.line());
                    tally.report(Severity::Error, place, &missing.problem(), &missing.remedy())?;
                }
            }
        }
        findings_beside_images(&index).iter().try_for_each(|it| {
            tally.report(it.severity, (&as_given(&it.file), it.line), &it.problem, &it.remedy)
        })
    }
}

impl Tally {
    fn unless_failed<T>(&mut self, outcome: Result<T, FileError>) -> Option<T> {
        self.errors += usize::from(outcome.is_err());
        outcome.inspect_err(|error| tell(format_args!("error: {error}"))).ok()
    }

    fn report(
        &mut self,
        severity: Severity,
        (path, line): (&Path, usize),
        problem: &str,
        remedy: &str,
    ) -> Result<(), FileError> {
        let (tally, severity) = match severity {
            Severity::Error => (&mut self.errors, "error"),
            Severity::Warning => (&mut self.warnings, "warning"),
        };
        *tally += 1;
        print(format!("{}:{line}: {severity}: {problem}. {remedy}.\n", path.display()))
    }
}
