//! The dialogs that are only a text and buttons.

use super::{Answer, Dialog, USUAL_WIDTH, buttons, window};
use crate::base::files::file_name;
use crate::base::words::count;
use crate::ui::editor::Editor;
use crate::ui::picker::Purpose;
use egui::{Label, ScrollArea};

struct Question {
    title: String,
    text: String,
    answers: &'static [&'static str],
    /// Whether the first answer destroys something.
    is_risky: bool,
}

fn wording(editor: &Editor, dialog: &Dialog) -> Option<Question> {
    let ask = |title: &str, text: String, answers, is_risky| {
        Some(Question { title: title.to_owned(), text, answers, is_risky })
    };
    match dialog {
        Dialog::Message { title, text } => ask(title, text.clone(), &["OK"], false),
        Dialog::Unsaved(_) => {
            let text =
                format!("{} has changes that are not saved.", file_name(editor.document()?.path()));
            ask("Save your changes?", text, &["Save", "Don't Save", "Cancel"], false)
        }
        Dialog::Replace { file, was_ours, .. } => {
            let (title, state) = match was_ours {
                true => (
                    "The file has changed on disk",
                    "was changed by another program since it was opened. Replacing it loses those changes",
                ),
                false => ("Replace the file?", "exists already"),
            };
            ask(
                title,
                format!("{} {state}.", file.display()),
                &["Replace", "Save As…", "Cancel"],
                true,
            )
        }
        Dialog::ReplaceExport { files, .. } => {
            let names: Vec<_> = files.iter().take(100).map(|file| file_name(file)).collect();
            ask(
                &format!("Replace {}?", count(files.len(), "file")),
                names.join("\n"),
                &["Replace", "Cancel"],
                true,
            )
        }
        Dialog::Convert { format, notes, .. } => {
            let lines: Vec<_> = notes.iter().take(100).map(|note| format!("• {note}")).collect();
            ask(&format!("Convert to {format}?"), lines.join("\n"), &["Convert", "Cancel"], false)
        }
        Dialog::Recover(abandoned) => {
            let (path, images) = (
                abandoned.document.path().display(),
                count(abandoned.document.content().len(), "image"),
            );
            let text =
                format!("atlasbox ended before {path} was saved. A copy with {images} was kept.");
            ask("Restore unsaved work?", text, &["Restore", "Discard", "Later"], false)
        }
        Dialog::Encoding(_) | Dialog::Path(_) | Dialog::Rename(_) | Dialog::Shortcuts => None,
    }
}

pub fn show(editor: &mut Editor, dialog: Dialog) {
    let Some(Question { title, text, answers, is_risky }) = wording(editor, &dialog) else {
        return;
    };
    let answer = window(&editor.ctx, &title, USUAL_WIDTH, |ui| {
        ScrollArea::vertical()
            .max_height(300.0)
            .show(ui, |ui| ui.add(Label::new(text).selectable(true)));
        buttons(ui, answers, true, is_risky)
    });
    let Some(answer) = answer else {
        editor.dialog = Some(dialog);
        return;
    };
    match (dialog, answer) {
        (Dialog::Unsaved(then), Answer::Main) => editor.save(then),
        (Dialog::Unsaved(then), Answer::Other) => editor.go_on(then),
        (Dialog::Replace { imageset, then, .. }, Answer::Main) => {
            editor.save_to(imageset, true, then)
        }
        (Dialog::Replace { then, .. }, Answer::Other) => editor.pick(Purpose::Save(then)),
        (Dialog::ReplaceExport { export, path, .. }, Answer::Main) => {
            editor.export(export, path, true)
        }
        (Dialog::Convert { edit, .. }, Answer::Main) => {
            _ = editor.work.as_mut().map(|work| work.apply(edit))
        }
        (Dialog::Recover(abandoned), Answer::Main) => editor.restore(*abandoned),
        (Dialog::Recover(abandoned), Answer::Other) => {
            abandoned.discard();
            editor.offer_abandoned_work();
        }
        _ => {}
    }
}
