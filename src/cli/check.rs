use super::Failure;
use super::output::{print, tell};
use super::source::Source;
use super::values::EncodingFlag;
use crate::base::words::count;
use crate::base::{Progress, files};
use crate::imageset::{Severity, check, locate, render};
use std::path::PathBuf;

/// List what CEGUI would refuse or silently drop, and what looks wrong
#[derive(clap::Args)]
#[command(after_help = "\
Exits with 1 if there are errors. Warnings alone leave it at 0.

Example:
  atlasbox check imagesets/*.imageset")]
pub struct Check {
    /// The imagesets to check
    #[arg(required = true, value_name = "IMAGESET")]
    imagesets: Vec<PathBuf>,
    #[command(flatten)]
    encoding: EncodingFlag,
}

impl Check {
    pub(super) fn run(self) -> Result<(), Failure> {
        let (mut errors, mut warnings) = (0, 0);
        for path in &self.imagesets {
            let set = match Source::open(path, self.encoding) {
                Ok(source) => source.set,
                Err(error) => {
                    tell(format_args!("error: {error}"));
                    errors += 1;
                    continue;
                }
            };
            let (_, texture) =
                locate::load_texture(&set.header, files::folder_of(path), &Progress::default());
            for finding in check(&set, &render(&set), &texture) {
                let (tally, severity) = match finding.severity {
                    Severity::Error => (&mut errors, "error"),
                    Severity::Warning => (&mut warnings, "warning"),
                };
                *tally += 1;
                let place = format!("{}:{}", path.display(), finding.line);
                print(format!("{place}: {severity}: {}. {}.\n", finding.problem, finding.remedy))?;
            }
        }
        let files = count(self.imagesets.len(), "file");
        tell(format_args!(
            "{} and {} in {files}",
            count(errors, "error"),
            count(warnings, "warning")
        ));
        if errors == 0 { Ok(()) } else { Err(Failure::Reported) }
    }
}
