use super::Failure;
use super::output::{note, print, tell};
use super::source::Source;
use super::values::EncodingFlag;
use crate::base::transaction;
use crate::cegui::skin::{Draft, Pieces};
use crate::document::Content;
use std::path::PathBuf;

/// Write a looknfeel and a scheme for the widgets that a set's images are named for
#[derive(clap::Args)]
#[command(after_help = "\
Names such as ButtonNormal, ButtonHover, Window, Titlebar, Checkbox, CheckboxChecked and Editbox
count, each for one image or a nine-slice. Looks that the looknfeel has already are left alone.

Examples:
  atlasbox skin Menu.imageset
  atlasbox skin datafiles/imagesets/Menu.imageset --dry-run")]
pub struct Skin {
    imageset: PathBuf,
    /// List the widget types that would be added, and write nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    encoding: EncodingFlag,
}

impl Skin {
    pub(super) fn run(self) -> Result<(), Failure> {
        let source = Source::open(&self.imageset, self.encoding)?;
        let (_, texture) = source.texture()?;
        let content = Content::new(source.set);
        let draft = Draft::of(content.header(), &Pieces::of(&content, &texture));
        let update = draft.to_update(content.header(), &self.imageset, self.encoding.encoding)?;
        if update.changes.is_empty() {
            tell("nothing to add: the skin has every widget that the set has images for");
        } else if !self.dry_run {
            transaction::commit(&self.imageset, &update.changes)?;
        }
        print(String::from_iter(update.added.iter().map(|name| format!("{name}\n"))))?;
        update.notes.iter().for_each(|text| note(&self.imageset, text));
        for change in &update.changes {
            let done = if self.dry_run { "would write" } else { "wrote" };
            tell(format_args!("{done} {}", change.path.display()));
        }
        Ok(())
    }
}
