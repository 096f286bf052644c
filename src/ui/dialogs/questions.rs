//! The dialogs that are only a text and buttons.

use super::modal::{USUAL_WIDTH, buttons, modal};
use crate::base::files::file_name;
use crate::base::language::{t, tr};
use crate::document::Obstacle;
use crate::session::{Answer, Question};
use crate::ui::look::words;
use egui::{Context, Label, ScrollArea};

struct Wording {
    title: String,
    text: String,
    answers: Vec<&'static str>,
    /// Whether the first answer destroys something.
    is_risky: bool,
}

pub fn show(ctx: &Context, question: &Question) -> Option<Answer> {
    let Wording { title, text, answers, is_risky } = wording(question)?;
    modal(ctx, &title, USUAL_WIDTH, |ui| {
        let scroll = ScrollArea::vertical().max_height(300.0);
        scroll.show(ui, |ui| ui.add(Label::new(text).selectable(true)));
        buttons(ui, &answers, true, is_risky)
    })
}

fn bullets(lines: impl Iterator<Item = impl std::fmt::Display>) -> String {
    Vec::from_iter(lines.take(100).map(|line| format!("• {line}"))).join("\n")
}

/// Why the texture `file` should not be overwritten.
fn obstacle_text(file: &str, obstacle: &Obstacle) -> String {
    match obstacle {
        Obstacle::Format(what) => {
            tr!("{file} is {what}, which can't be written again without loss.", file, what)
        }
        Obstacle::Changed => tr!("{file} has been changed by another program.", file),
        Obstacle::Shared(names) => {
            tr!("{file} is also the texture of {names}, whose images would change.", file, names)
        }
        Obstacle::Borrowed(names) => tr!(
            "{file} is also shown by {names}, through this set's name, and would look different there.",
            file,
            names
        ),
    }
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
        Question::Message { title, text } => ask(title, text.clone(), vec![t("OK")]),
        Question::Unsaved { files, .. } if files.len() == 1 => {
            let text = tr!("{} has changes that are not saved.", file_name(&files[0]));
            ask(t("Save your changes?"), text, vec![t("Save"), t("Don't Save"), t("Cancel")])
        }
        Question::Unsaved { files, .. } => {
            let list = bullets(files.iter().map(|file| file.display()));
            let text = tr!("These have changes that are not saved:\n{list}", list);
            ask(t("Save your changes?"), text, vec![t("Save All"), t("Don't Save"), t("Cancel")])
        }
        Question::Unreviewed { tabs, .. } => {
            let list = bullets(tabs.iter().map(|(_, file)| file.display()));
            let text = tr!(
                "The textures of these have changed, and their boxes are not updated yet:\n{list}",
                list
            );
            ask(
                t("Review the texture changes first?"),
                text,
                vec![t("Review"), t("Skip Review"), t("Cancel")],
            )
        }
        Question::Revert(_, file) => {
            let text =
                tr!("{} has changes that are not saved. Reloading loses them.", file_name(file));
            warn(t("Reload the file?"), text, vec![t("Reload"), t("Cancel")])
        }
        Question::Replace { file, was_ours: true } => {
            let text = tr!(
                "{} was changed by another program since it was opened. Replacing it loses those changes.",
                file.display()
            );
            warn(
                t("The file has changed on disk"),
                text,
                vec![t("Replace"), t("Save As…"), t("Cancel")],
            )
        }
        Question::Replace { file, .. } => {
            let text = tr!("{} already exists.", file.display());
            warn(t("Replace the file?"), text, vec![t("Replace"), t("Save As…"), t("Cancel")])
        }
        Question::Texture { file, obstacle: obstacle @ Obstacle::Borrowed(_), .. } => {
            let text = obstacle_text(&file_name(file), obstacle);
            warn(t("Change what other files show?"), text, vec![t("Continue"), t("Cancel")])
        }
        Question::Texture { file, obstacle, beside } => {
            let (file, beside) = (file_name(file), file_name(beside));
            let offer = tr!(
                "This set can use {beside} as its texture instead, and {file} stays as it is.",
                beside,
                file
            );
            let text = format!("{}\n\n{offer}", obstacle_text(&file, obstacle));
            let answers = match obstacle {
                Obstacle::Format(_) => vec![t("Save a New PNG"), t("Cancel")],
                _ => {
                    vec![t("Save a New PNG"), t("Overwrite"), t("Cancel")]
                }
            };
            ask(t("Save the texture beside the old one?"), text, answers)
        }
        Question::SameNames(names) => {
            let text =
                tr!("The set already has images with these names:\n{}", bullets(names.iter()));
            ask(
                &tr!("Replace {n} picture?" | "Replace {n} pictures?" % names.len()),
                text,
                vec![t("Replace"), t("Keep Both"), t("Cancel")],
            )
        }
        Question::SharedPixels(names) => {
            let text = tr!(
                "These images share pixels with other boxes:\n{}\n\nThose boxes keep the old pixels, and the new picture goes into free space.",
                bullets(names.iter())
            );
            ask(t("The pixels are shared"), text, vec![t("Replace"), t("Cancel")])
        }
        Question::ReplaceFont(file) => warn(
            t("Replace the font?"),
            tr!("{} already exists.", file.display()),
            vec![t("Replace"), t("Cancel")],
        ),
        Question::ReplaceAnimation(file, name) => warn(
            t("Replace the animation's frames?"),
            tr!(
                "{file} already has an animation named \"{name}\". The file's other animations stay as they are.",
                file = file_name(file),
                name
            ),
            vec![t("Replace"), t("Cancel")],
        ),
        Question::ReplaceExport(files) => {
            let names = bullets(files.iter().map(|file| file_name(file)));
            warn(
                &tr!("Replace {n} file?" | "Replace {n} files?" % files.len()),
                names,
                vec![t("Replace"), t("Cancel")],
            )
        }
        Question::Convert { format, notes } => ask(
            &tr!("Convert to {format}?", format),
            bullets(notes.iter()),
            vec![t("Convert"), t("Cancel")],
        ),
        Question::Recover(found) => {
            let list = bullets(found.iter().map(|it| {
                tr!(
                    "{}, with {n} image" | "{}, with {n} images" % it.document.content().len(),
                    it.document.path().display()
                )
            }));
            let text =
                tr!("atlasbox closed before this work was saved, and kept a copy:\n{list}", list);
            ask(t("Restore unsaved work?"), text, vec![t("Restore"), t("Discard"), t("Later")])
        }
        Question::InUse { images, kind } => {
            let list = bullets(
                images
                    .iter()
                    .map(|(name, uses)| tr!("{name}: {n} use" | "{name}: {n} uses" % *uses, name)),
            );
            let kind = words::edit(*kind);
            let text = tr!(
                "\"{kind}\" would remove or change images that other files refer to:\n{list}",
                kind,
                list
            );
            ask(
                &tr!("{n} image is in use" | "{n} images are in use" % images.len()),
                text,
                vec![t("Continue"), t("Cancel")],
            )
        }
        Question::ReferencesStuck(cause) => {
            let text = tr!(
                "{cause}\n\nNothing was saved. The set can be saved alone, which leaves the other files with the old names.",
                cause
            );
            warn(
                t("The references can't be updated"),
                text,
                vec![t("Save the Set Alone"), t("Cancel")],
            )
        }
        Question::Path { .. }
        | Question::Encoding { .. }
        | Question::References { .. }
        | Question::Folder(_) => return None,
    })
}
