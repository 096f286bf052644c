//! The dialogs that are only a text and buttons.

use super::modal::{USUAL_WIDTH, buttons, modal};
use crate::base::files::file_name;
use crate::base::words::count;
use crate::document::Obstacle;
use crate::session::{Answer, Question};
use crate::ui::look::words;
use egui::{Context, Label, ScrollArea};

struct Wording {
    title: String,
    text: String,
    answers: &'static [&'static str],
    /// Whether the first answer destroys something.
    is_risky: bool,
}

pub fn show(ctx: &Context, question: &Question) -> Option<Answer> {
    let Wording { title, text, answers, is_risky } = wording(question)?;
    modal(ctx, &title, USUAL_WIDTH, |ui| {
        let scroll = ScrollArea::vertical().max_height(300.0);
        scroll.show(ui, |ui| ui.add(Label::new(text).selectable(true)));
        buttons(ui, answers, true, is_risky)
    })
}

fn bullets(lines: impl Iterator<Item = impl std::fmt::Display>) -> String {
    Vec::from_iter(lines.take(100).map(|line| format!("• {line}"))).join("\n")
}

fn wording(question: &Question) -> Option<Wording> {
    let ask = |title: &str, text, answers| Wording {
        title: title.into(),
        text,
        answers,
        is_risky: false,
    };
    let warn = |title: &str, text, answers| Wording { is_risky: true, ..ask(title, text, answers) };
    Some(match question {
        Question::Message { title, text } => ask(title, text.clone(), &["OK"]),
        Question::Unsaved { files, .. } if files.len() == 1 => {
            let text = format!("{} has changes that are not saved.", file_name(&files[0]));
            ask("Save your changes?", text, &["Save", "Don't Save", "Cancel"])
        }
        Question::Unsaved { files, .. } => {
            let list = bullets(files.iter().map(|file| file.display()));
            let text = format!("These have changes that are not saved:\n{list}");
            ask("Save your changes?", text, &["Save All", "Don't Save", "Cancel"])
        }
        Question::Unreviewed { tabs, .. } => {
            let list = bullets(tabs.iter().map(|(_, file)| file.display()));
            let text = format!("The boxes here have not followed their repainted art yet:\n{list}");
            ask("Review the repaint first?", text, &["Review", "Go On Without", "Cancel"])
        }
        Question::Revert(_, file) => {
            let text = format!(
                "{} has changes that are not saved. Reloading loses them.",
                file_name(file)
            );
            warn("Reload the file?", text, &["Reload", "Cancel"])
        }
        Question::Replace { file, was_ours: true, .. } => {
            let text = format!(
                "{} was changed by another program since it was opened. Replacing it loses those changes.",
                file.display()
            );
            warn("The file has changed on disk", text, &["Replace", "Save As…", "Cancel"])
        }
        Question::Replace { file, .. } => {
            let text = format!("{} exists already.", file.display());
            warn("Replace the file?", text, &["Replace", "Save As…", "Cancel"])
        }
        Question::Texture { file, obstacle, beside, .. } => {
            let (file, beside) = (file_name(file), file_name(beside));
            let text = format!(
                "{file} {obstacle}.\n\nThis set can have {beside} as its texture instead, and {file} stays as it is."
            );
            let answers: &[_] = match obstacle {
                Obstacle::Format(_) => &["Save a New PNG", "Cancel"],
                Obstacle::Changed | Obstacle::Shared(_) => {
                    &["Save a New PNG", "Overwrite It", "Cancel"]
                }
            };
            ask("Save the texture beside the old one?", text, answers)
        }
        Question::Namesakes { names, .. } => {
            let text =
                format!("The set has images with these names already:\n{}", bullets(names.iter()));
            ask(
                &format!("Replace {}?", count(names.len(), "picture")),
                text,
                &["Replace", "Keep Both", "Cancel"],
            )
        }
        Question::SharedPixels { names, .. } => {
            let text = format!(
                "Other boxes show pixels of these too:\n{}\n\nThe old pixels stay for them, and the new picture goes into free space.",
                bullets(names.iter())
            );
            ask("The pixels are shared", text, &["Replace", "Cancel"])
        }
        Question::ReplaceFont(file) => warn(
            "Replace the font?",
            format!("{} exists already.", file.display()),
            &["Replace", "Cancel"],
        ),
        Question::ReplaceExport { files, .. } => {
            let names = bullets(files.iter().map(|file| file_name(file)));
            warn(&format!("Replace {}?", count(files.len(), "file")), names, &["Replace", "Cancel"])
        }
        Question::Convert { format, notes, .. } => {
            ask(&format!("Convert to {format}?"), bullets(notes.iter()), &["Convert", "Cancel"])
        }
        Question::Recover(found) => {
            let list = bullets(found.iter().map(|it| {
                format!(
                    "{}, with {}",
                    it.document.path().display(),
                    count(it.document.content().len(), "image")
                )
            }));
            let text = format!("atlasbox ended before this was saved, and kept a copy:\n{list}");
            ask("Restore unsaved work?", text, &["Restore", "Discard", "Later"])
        }
        Question::InUse { images, edit, .. } => {
            let list = bullets(
                images.iter().map(|(name, uses)| format!("{name}: {}", count(*uses, "use"))),
            );
            let (kind, are) =
                (words::edit(edit.edit.edit().kind), if images.len() == 1 { "is" } else { "are" });
            let text = format!("{kind} takes away or changes what other files refer to:\n{list}");
            ask(
                &format!("{} {are} in use", count(images.len(), "image")),
                text,
                &["Go Ahead", "Cancel"],
            )
        }
        Question::ReferencesStuck { cause, .. } => {
            let text = format!(
                "{cause}\n\nNothing was saved. The set can be saved alone, which leaves the other files with the old names."
            );
            warn("The references can't follow", text, &["Save the Set Alone", "Cancel"])
        }
        Question::Path { .. }
        | Question::Encoding { .. }
        | Question::References { .. }
        | Question::Folder(_) => return None,
    })
}
