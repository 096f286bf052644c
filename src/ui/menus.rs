//! The menus. Every command is in one.

use super::command::{Command, Step, shortcut_text};
use super::editor::{Request, Shared};
use super::exporting::Export;
use super::preferences::{Backdrop, Theme};
use super::workspace::{Tool, Workspace};
use crate::document::edits::shape::Anchor;
use egui::Ui;
use std::sync::LazyLock;

enum Item {
    Do(Command),
    Gap,
    Menu(&'static str, Vec<Item>),
    Recent,
    Opacity,
}

fn menu(title: &'static str, commands: impl IntoIterator<Item = Command>) -> Item {
    Item::Menu(title, commands.into_iter().map(Item::Do).collect())
}

#[rustfmt::skip]
static MENUS: LazyLock<Vec<(&str, Vec<Item>)>> = LazyLock::new(|| {
    use {Command as C, Item::*};
    vec![
        ("File", vec![
            Do(C::Open), Do(C::OpenTypedPath), Recent, Do(C::OpenSample), Gap,
            Do(C::Save), Do(C::SaveAs),
            menu("Export", [Export::Pngs, Export::TexturePacker, Export::Starling, Export::Picture].map(C::Export)), Gap,
            Do(C::ReopenWithEncoding), Do(C::LocateTexture), Do(C::FollowOlderTexture), Gap,
            Do(C::Close), Do(C::Quit),
        ]),
        ("Edit", vec![
            Do(C::Undo), Do(C::Redo), Gap,
            Do(C::Cut), Do(C::Copy), Do(C::Paste), Do(C::Duplicate), Do(C::Delete), Gap,
            Do(C::SelectAll), Do(C::Cycle), Do(C::Find), Gap,
            Do(C::Rename), Do(C::NamingRun), Do(C::BatchRename),
        ]),
        ("Box", vec![
            Do(C::Trim), Do(C::TrimInPlace), Do(C::Grow), Do(C::Shrink), Do(C::GrowBy), Gap,
            Do(C::Merge), Do(C::SameSize), Do(C::Divide), Do(C::Frame), Gap,
            menu("Move", Step::all().map(C::Nudge)), menu("Resize", Step::all().map(C::Stretch)),
            menu("Hot Spot", Anchor::all().map(C::HotSpot)), Gap,
            Do(C::FitOriented), Do(C::RemoveOriented),
        ]),
        ("Tools", vec![
            Do(C::Use(Tool::Select)), Do(C::Use(Tool::Draw)), Do(C::Use(Tool::Knife)),
            Do(C::Use(Tool::HotSpot)), Do(C::Use(Tool::Oriented)), Do(C::Snap), Gap,
            Do(C::Detect), Do(C::DetectSelected), Do(C::NextUnsure), Gap,
            Do(C::Coarser), Do(C::Finer), Do(C::Alike),
        ]),
        ("View", vec![
            Do(C::Fit), Do(C::ActualSize), Do(C::ZoomToSelection), Do(C::ZoomIn), Do(C::ZoomOut), Gap,
            Do(C::ShowBoxes), Do(C::ShowNames), Do(C::ShowPixelGrid), Do(C::ShowUncovered), Opacity,
            menu("Backdrop", [Backdrop::Checkers, Backdrop::Black, Backdrop::White, Backdrop::Magenta].map(C::Backdrop)),
            menu("Theme", [Theme::System, Theme::Light, Theme::Dark].map(C::Theme)), Gap,
            Do(C::Problems), Do(C::Xml),
        ]),
        ("Help", vec![Do(C::Shortcuts)]),
    ]
});

#[rustfmt::skip]
static CONTEXT_MENU: LazyLock<Vec<Item>> = LazyLock::new(|| {
    use {Command as C, Item::*};
    vec![
        Do(C::Rename), Do(C::Trim), Do(C::Merge), Do(C::Divide), Do(C::Frame), Do(C::DetectSelected),
        Do(C::Coarser), Do(C::Finer),
        menu("Hot Spot", Anchor::all().map(C::HotSpot)), Do(C::ZoomToSelection), Gap,
        Do(C::Cut), Do(C::Copy), Do(C::Paste), Do(C::Duplicate), Do(C::Delete),
    ]
});

fn commands_in(items: &[Item]) -> Vec<Command> {
    let of_item = |item: &Item| match item {
        Item::Do(command) => vec![*command],
        Item::Menu(_, items) => commands_in(items),
        _ => Vec::new(),
    };
    items.iter().flat_map(of_item).collect()
}

impl Command {
    pub fn all() -> impl Iterator<Item = Self> {
        MENUS.iter().flat_map(|(_, items)| commands_in(items))
    }
}

/// For each menu, the label and the keys of each command that has any.
pub fn shortcut_table(is_mac: bool) -> Vec<(&'static str, Vec<[String; 2]>)> {
    let row = |command: Command| {
        let spec = command.spec();
        Some([spec.label, shortcut_text(spec.shortcuts.first()?, is_mac)])
    };
    MENUS
        .iter()
        .map(|(title, items)| (*title, commands_in(items).into_iter().filter_map(row).collect()))
        .collect()
}

pub fn bar(ui: &mut Ui, work: Option<&Workspace>, shared: &mut Shared) {
    egui::MenuBar::new().ui(ui, |ui| {
        for (title, items) in MENUS.iter() {
            ui.menu_button(*title, |ui| show(ui, items, work, shared));
        }
    });
}

pub fn context(ui: &mut Ui, work: &Workspace, shared: &mut Shared) {
    show(ui, &CONTEXT_MENU, Some(work), shared);
}

fn show(ui: &mut Ui, items: &[Item], work: Option<&Workspace>, shared: &mut Shared) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ui.spacing_mut().item_spacing.y = 1.0;
    for item in items {
        match item {
            Item::Do(command) => entry(ui, *command, work, shared),
            Item::Gap => _ = ui.separator(),
            Item::Menu(title, items) => {
                _ = ui.menu_button(*title, |ui| show(ui, items, work, shared))
            }
            Item::Recent => {
                let recent = shared.prefs.current.recent.clone();
                ui.add_enabled_ui(!recent.is_empty(), |ui| {
                    ui.menu_button("Open Recent", |ui| {
                        for path in recent {
                            if ui
                                .add(egui::Button::new(&path).wrap_mode(egui::TextWrapMode::Extend))
                                .clicked()
                            {
                                shared.ask(Request::Open(path.into()));
                            }
                        }
                    })
                });
            }
            Item::Opacity => {
                let slider = egui::Slider::new(&mut shared.prefs.current.opacity, 0..=80);
                ui.add(slider.suffix("%").text("Fill opacity"));
            }
        }
    }
}

fn entry(ui: &mut Ui, command: Command, work: Option<&Workspace>, shared: &mut Shared) {
    let spec = command.spec();
    let step = work.and_then(|work| match command {
        Command::Undo => work.document.undo_label(),
        Command::Redo => work.document.redo_label(),
        _ => None,
    });
    let label = step.map_or(spec.label.clone(), |step| format!("{} {step}", spec.label));
    let mut button = egui::Button::new(label);
    if let Some(shortcut) = spec.shortcuts.first() {
        button = button.shortcut_text(shortcut_text(shortcut, ui.ctx().os().is_mac()));
    }
    if let Some(is_on) = command.is_on(work, &shared.prefs.current) {
        button = button.selected(is_on);
    }
    let mut response = ui.add_enabled(command.is_possible(work), button);
    if !spec.help.is_empty() {
        response = response.on_hover_text(spec.help);
    }
    if response.clicked() {
        shared.run(command);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_commands_share_a_key_or_a_label() {
        let (mut keys, mut labels) =
            (std::collections::HashSet::new(), std::collections::HashSet::new());
        for spec in Command::all().map(Command::spec) {
            assert!(spec.shortcuts.iter().all(|&shortcut| keys.insert(shortcut)), "{}", spec.label);
            assert!(labels.insert(spec.label.clone()), "{}", spec.label);
        }
    }
}
