//! The menus. Every command is in one.

use crate::base::language::{Language, mark, t, tr};
use crate::document::Direction;
use crate::document::edits::shape::Anchor;
use crate::session::{Backdrop, Export, Lock, Preferences, Snippet, Sort, Theme};
use crate::ui::commands::{Arrow, Command, Outbox, Request, Tab};
use crate::ui::look::{icons, words};
use crate::ui::tools;
use egui::PopupCloseBehavior::CloseOnClickOutside;
use egui::containers::menu::{MenuConfig, SubMenuButton};
use egui::{Atom, Button, Role, Slider, TextWrapMode, Ui, Vec2, WidgetInfo};
use std::sync::LazyLock;

enum Item {
    Do(Command),
    Gap,
    Menu(&'static str, Vec<Item>),
    Tools,
    Recent,
    FillOpacity,
}

fn menu(title: &'static str, commands: impl IntoIterator<Item = Command>) -> Item {
    Item::Menu(title, commands.into_iter().map(Item::Do).collect())
}

fn copy_as() -> Item {
    menu(
        mark("Copy As"),
        [Snippet::Name, Snippet::Reference, Snippet::FrameComponent].map(Command::CopyAs),
    )
}

#[rustfmt::skip]
static MENUS: LazyLock<Vec<(&str, Vec<Item>)>> = LazyLock::new(|| {
    use {Command as C, Item::*};
    vec![
        (mark("File"), vec![
            Do(C::NewFromPictures), Do(C::Open), Do(C::OpenTypedPath), Do(C::OpenFolder), Recent, Do(C::OpenSample), Gap,
            Do(C::Save), Do(C::SaveAs), Do(C::SaveAll),
            menu(mark("Export"), Export::all().map(C::Export)), Gap,
            Do(C::Reload), Do(C::ReopenWithEncoding), Do(C::LocateTexture), Do(C::FollowOlderTexture), Gap,
            Do(C::BrowseFolder), Do(C::ChooseDataFolder), Gap,
            Do(C::Close), Do(C::Quit),
        ]),
        (mark("Edit"), vec![
            Do(C::Undo), Do(C::Redo), Do(C::History), Gap,
            Do(C::Cut), Do(C::Copy), copy_as(), Do(C::Paste), Do(C::PasteBoxes), Do(C::MoveToSet), Do(C::Duplicate), Do(C::Delete), Gap,
            Do(C::SelectAll), Do(C::Cycle), Do(C::Find), Gap,
            Do(C::Rename), Do(C::NamingRun), Do(C::NameUnnamed), Do(C::BatchRename),
        ]),
        (mark("Box"), vec![
            Do(C::Trim), Do(C::TrimInPlace), Do(C::Grow), Do(C::Shrink), Do(C::GrowBy), Gap,
            Do(C::Join), Do(C::SameSize), Do(C::Divide), Do(C::Frame), Do(C::Animate), Do(C::Font), Gap,
            menu(mark("Move"), Arrow::all().map(C::Nudge)), menu(mark("Resize"), Arrow::all().map(C::Stretch)),
            menu(mark("Hot Spot"), Anchor::all().map(C::HotSpot)), Gap,
            Do(C::FitOriented), Do(C::RemoveOriented), Gap,
            Do(C::ToggleLock(Lock::Locked)), Do(C::ToggleLock(Lock::Hidden)), Do(C::ReleaseAll),
        ]),
        (mark("Texture"), vec![
            Do(C::AddPictures), Do(C::ReplacePicture), Gap,
            Do(C::Repack), Do(C::KeyOut), Gap,
            Do(C::LinkToFolder), Do(C::Sync), Do(C::Unlink),
        ]),
        (mark("Tools"), vec![
            Tools, Do(C::Snap), Gap,
            Do(C::Detect), Do(C::DetectSelected), Do(C::NextUnsure), Gap,
            Do(C::FewerBoxes), Do(C::MoreBoxes), Do(C::ApplyToSimilar), Gap,
            Menu(mark("Skin"), vec![
                Do(C::SkinSlots), Do(C::WriteSkin), Do(C::SaveAsVariant), Gap,
                Do(C::SelectionWidgets), Do(C::AllWidgets), Do(C::MarkParts),
            ]),
        ]),
        (mark("View"), vec![
            Do(C::Fit), Do(C::ActualSize), Do(C::ZoomToSelection), Do(C::ZoomIn), Do(C::ZoomOut), Gap,
            Do(C::ShowBoxes), Do(C::ShowNames), Do(C::ShowPixelGrid), Do(C::ShowUncovered), FillOpacity,
            menu(mark("Canvas Background"), Backdrop::ALL.map(C::Backdrop)),
            menu(mark("Theme"), [Theme::System, Theme::Light, Theme::Dark].map(C::Theme)),
            menu(mark("Language"), [None].into_iter().chain(Language::all().map(Some)).map(C::Language)),
            menu(mark("Sort the List"), Sort::ALL.map(C::Sort)), Gap,
            Do(C::Uses), Do(C::Problems), Do(C::Waste), Do(C::Xml), Gap,
            Do(C::NextTab), Do(C::PreviousTab),
        ]),
        (mark("Help"), vec![Do(C::Shortcuts)]),
    ]
});

#[rustfmt::skip]
static CONTEXT_MENU: LazyLock<Vec<Item>> = LazyLock::new(|| {
    use {Command as C, Item::*};
    vec![
        Do(C::Rename), Do(C::Trim), Do(C::Join), Do(C::Divide), Do(C::Frame), Do(C::DetectSelected),
        Do(C::FewerBoxes), Do(C::MoreBoxes),
        menu(mark("Hot Spot"), Anchor::all().map(C::HotSpot)), Do(C::ReplacePicture), Do(C::ZoomToSelection),
        Do(C::ToggleLock(Lock::Locked)), Do(C::ToggleLock(Lock::Hidden)), Gap,
        Do(C::Cut), Do(C::Copy), copy_as(), Do(C::Paste), Do(C::MoveToSet), Do(C::Duplicate), Do(C::Delete),
    ]
});

fn commands_in(items: &[Item]) -> Vec<Command> {
    let of_item = |item: &Item| match item {
        Item::Do(command) => vec![*command],
        Item::Menu(_, items) => commands_in(items),
        Item::Tools => tools::ALL.iter().map(|tool| Command::Use(tool)).collect(),
        Item::Gap | Item::Recent | Item::FillOpacity => Vec::new(),
    };
    items.iter().flat_map(of_item).collect()
}

pub fn all_commands() -> impl Iterator<Item = Command> {
    MENUS.iter().flat_map(|(_, items)| commands_in(items))
}

/// For each menu, the label and the keys of each command that has any.
pub fn shortcut_table(is_mac: bool) -> Vec<(&'static str, Vec<[String; 2]>)> {
    let row = |command: Command| {
        let spec = command.spec();
        Some([spec.label, words::shortcut(spec.shortcuts.first()?, is_mac)])
    };
    MENUS
        .iter()
        .map(|(title, items)| (t(title), commands_in(items).into_iter().filter_map(row).collect()))
        .collect()
}

pub fn bar(ui: &mut Ui, tab: Option<Tab<'_>>, prefs: &Preferences, out: &mut Outbox) {
    egui::MenuBar::new().ui(ui, |ui| {
        for (title, items) in MENUS.iter() {
            ui.menu_button(t(title), |ui| show(ui, items, tab, prefs, out));
        }
    });
}

pub fn context(ui: &mut Ui, tab: Tab<'_>, out: &mut Outbox) {
    show(ui, &CONTEXT_MENU, Some(tab), tab.prefs, out);
}

pub fn sort(ui: &mut Ui, tab: Tab<'_>, out: &mut Outbox) {
    show(ui, &Sort::ALL.map(Command::Sort).map(Item::Do), Some(tab), tab.prefs, out);
}

fn show(ui: &mut Ui, items: &[Item], tab: Option<Tab<'_>>, prefs: &Preferences, out: &mut Outbox) {
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().button_padding.x = 4.0;
    for item in items {
        match item {
            Item::Do(command) => entry(ui, *command, tab, prefs, out),
            Item::Tools => {
                tools::ALL.iter().for_each(|tool| entry(ui, Command::Use(tool), tab, prefs, out))
            }
            Item::Gap => _ = ui.separator(),
            Item::Menu(title, items) => {
                ui.menu_button((tick(false), t(title)), |ui| show(ui, items, tab, prefs, out));
            }
            Item::Recent => {
                ui.add_enabled_ui(!prefs.recent.is_empty(), |ui| {
                    ui.menu_button((tick(false), t("Open Recent")), |ui| recent(ui, prefs, out))
                });
            }
            Item::FillOpacity => {
                // It stays open while the slider is tried.
                let config = MenuConfig::new().close_behavior(CloseOnClickOutside);
                let button = SubMenuButton::new((tick(false), t("Fill Opacity"))).config(config);
                button.ui(ui, |ui| fill_opacity(ui, prefs, out));
            }
        }
    }
}

fn recent(ui: &mut Ui, prefs: &Preferences, out: &mut Outbox) {
    for path in &prefs.recent {
        if ui.add(Button::new(path).wrap_mode(TextWrapMode::Extend)).clicked() {
            out.ask(Request::Open(path.into()));
        }
    }
}

fn fill_opacity(ui: &mut Ui, prefs: &Preferences, out: &mut Outbox) {
    let mut strength = prefs.opacity;
    if ui
        .add(Slider::new(&mut strength, 0..=80).suffix("%"))
        .accessible_name(t("Opacity"))
        .changed()
    {
        out.ask(Request::FillOpacity(strength));
    }
}

/// A menu entry's check mark. Every entry has room for one, so that the labels line up.
fn tick(is_on: bool) -> Atom<'static> {
    Atom::paint(Vec2::splat(icons::SIDE), move |ui, place| {
        if is_on {
            icons::paint(
                ui.painter(),
                icons::TICK,
                place.rect.min,
                ui.visuals().strong_text_color(),
            );
        }
    })
}

fn entry(
    ui: &mut Ui,
    command: Command,
    tab: Option<Tab<'_>>,
    prefs: &Preferences,
    out: &mut Outbox,
) {
    let (spec, session) = (command.spec(), tab.map(|tab| tab.session));
    let with_step = session.and_then(|session| match command {
        Command::Undo if session.folder().has_rewrite(Direction::Back, session.document()) => {
            Some(t("Undo the Change of References").into())
        }
        Command::Redo if session.folder().has_rewrite(Direction::Forward, session.document()) => {
            Some(t("Redo the Change of References").into())
        }
        Command::Undo => session.document().to_undo().map(|it| tr!("Undo {}", words::edit(it))),
        Command::Redo => session.document().to_redo().map(|it| tr!("Redo {}", words::edit(it))),
        _ => None,
    });
    let label = with_step.unwrap_or(spec.label);
    let (is_on, is_possible) = (command.is_on(tab, prefs), command.is_possible(session));
    let mut button = Button::new((tick(is_on == Some(true)), &label));
    if let Some(shortcut) = spec.shortcuts.first() {
        button = button.shortcut_text(words::shortcut(shortcut, ui.ctx().os().is_mac()));
    }
    let mut response = ui.add_enabled(is_possible, button);
    if let Some(is_on) = is_on {
        response.widget_info(|| WidgetInfo::selected(Role::CheckBox, is_possible, is_on, &label));
    }
    if !spec.help.is_empty() {
        response = response.on_hover_text(spec.help);
    }
    if response.clicked() {
        out.run(command);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_commands_share_a_key_or_a_label() {
        let (mut keys, mut labels) =
            (std::collections::HashSet::new(), std::collections::HashSet::new());
        for spec in all_commands().map(Command::spec) {
            assert!(spec.shortcuts.iter().all(|&shortcut| keys.insert(shortcut)), "{}", spec.label);
            assert!(labels.insert(spec.label.clone()), "{}", spec.label);
        }
    }
}
