use super::output::{print, tell};
use super::values::{EncodingFlag, Style};
use super::{Failure, folder};
use crate::base::Progress;
use crate::base::files::relative_path;
use crate::document::waste::{Duplicates, TextureMemory, Waste};
use indicatif::HumanBytes;
use serde_json::{Value, json};
use std::path::{MAIN_SEPARATOR, PathBuf};

/// List the images that are copies of each other, and what a repack would save of each texture
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  atlasbox waste datafiles
  atlasbox waste datafiles --format json")]
pub struct FindWaste {
    /// The folder with the imagesets
    folder: PathBuf,
    /// What to print
    #[arg(long, default_value = "text")]
    format: Style,
    #[command(flatten)]
    encoding: EncodingFlag,
}

impl FindWaste {
    pub(super) fn run(self) -> Result<(), Failure> {
        let index = folder::search(&self.folder, self.encoding)?;
        let waste = Waste::of(&index, &Progress::default()).unwrap_or_default();
        waste
            .failures
            .iter()
            .for_each(|failure| tell(format_args!("warning: left out: {failure}")));
        let file_of = |it: &TextureMemory| {
            relative_path(&it.path, index.root()).to_string_lossy().replace(MAIN_SEPARATOR, "/")
        };
        let size = |bytes: i64| HumanBytes(bytes as u64);
        print(match self.format {
            Style::Json => {
                let names = |group: &Duplicates| {
                    Value::from_iter(
                        group
                            .copies
                            .iter()
                            .map(|it| &it.names[0])
                            .map(|it| json!({"set": it.set.1.name, "image": &*it.image.name})),
                    )
                };
                let memory = |it: &TextureMemory| json!({"file": file_of(it), "bytes": it.bytes, "bytes_if_repacked": it.bytes_if_repacked});
                let duplicates = Value::from_iter(waste.duplicates.iter().map(names));
                format!(
                    "{:#}\n",
                    json!({"duplicates": duplicates, "textures": Value::from_iter(waste.textures.iter().map(memory))})
                )
            }
            Style::Text => {
                let duplicates = waste.duplicates.iter().map(|group| {
                    let (rect, names) = (
                        group.rect(),
                        Vec::from_iter(group.copies.iter().map(|it| it.names[0].joined())),
                    );
                    format!(
                        "the same {}×{} pixels: {}\n",
                        rect.width,
                        rect.height,
                        names.join(", ")
                    )
                });
                let memory = |it: &TextureMemory| {
                    format!(
                        "{}: {}, or {} if repacked\n",
                        file_of(it),
                        size(it.bytes),
                        size(it.bytes_if_repacked)
                    )
                };
                duplicates.chain(waste.textures.iter().map(memory)).collect()
            }
        })?;
        let [now, repacked] =
            [|it: &TextureMemory| it.bytes, |it: &TextureMemory| it.bytes_if_repacked]
                .map(|bytes| size(waste.textures.iter().map(bytes).sum()));
        let copies = size(waste.duplicates.iter().map(Duplicates::spare_bytes).sum());
        tell(format_args!(
            "The textures take {now}, or {repacked} if repacked. Copies take {copies}."
        ));
        Ok(())
    }
}
