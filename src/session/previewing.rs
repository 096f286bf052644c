//! Starting an operation's preview, and applying it.

use super::banner::Banner;
use super::derived;
use super::framing::Framing;
use super::lettering;
use super::mending::NOTHING_ALIKE;
use super::mode::Mode;
use super::operation::{Animation, Detection, KeyColour, Operation};
use super::preferences::ToRemember;
use super::preview::Preview;
use super::snapshot::Snapshot;
use super::state::{Session, ViewRequest};
use crate::base::language::{t, tr};
use crate::document::edits::cut::Division;
use crate::document::edits::frame::Suffixes;
use crate::document::edits::redetect::Scope;
use crate::imageset::names;
use crate::pack::{Packing, Rim};

/// Keeps the settings of a detection that is showing.
pub fn detect(session: &mut Session, scope: Scope) {
    let detection = match session.operation() {
        Some(Operation::Detect(detection)) => detection.clone(),
        _ => Detection::with(session.settings.clone()),
    };
    session.mode = Mode::Previewing(Operation::Detect(Detection { scope, ..detection }));
}

/// Starts with square pieces, which is what a strip of icons usually holds.
pub fn divide(session: &mut Session) {
    let Some(rect) = session.document.primary().map(|(_, image)| image.rect) else { return };
    let side = rect.width.min(rect.height).max(1);
    let counts = [rect.width, rect.height].map(|length| ((length + side / 2) / side).clamp(1, 64));
    let counts = if counts == [1, 1] { [2, 2] } else { counts };
    let division = Division { counts, cell: None, margin: 0, spacing: 0, skips_empty: true };
    session.mode = Mode::Previewing(Operation::Divide(division));
}

/// `are_parts` is the user's word on whether the selected boxes are one frame's parts.
pub fn frame(session: &mut Session, suffixes: Suffixes, are_parts: Option<bool>) {
    session.listing.current_rows(&session.document);
    derived::follow_endings(session);
    let Some(framing) = Framing::of(&session.snapshot(), session.frames(), suffixes, are_parts)
    else {
        return;
    };
    let stem = if let Some(Operation::Frame(old)) = session.operation() {
        old.stem.clone()
    } else {
        String::new()
    };
    session.mode = Mode::Previewing(Operation::Frame(Framing {
        stem,
        endings: session.endings.clone(),
        ..framing
    }));
}

/// They play in the order of their numbers if their names differ in nothing else, and otherwise in
/// the list's.
pub fn animate(session: &mut Session) {
    session.listing.current_rows(&session.document);
    let (content, mut ids) = (session.content(), session.listing.to_name(session.selection()));
    let key =
        |id: &_| content.get(*id).map(|image| names::sort_key(&image.name)).unwrap_or_default();
    if ids.windows(2).all(|pair| key(&pair[0]).0 == key(&pair[1]).0) {
        ids.sort_by_cached_key(key);
    }
    let animation = Animation {
        ids: ids.into(),
        name: String::new(),
        rate: 10,
        has_onion_skin: false,
        alignment: None,
    };
    session.mode = Mode::Previewing(Operation::Animate(animation));
}

/// Starts from what the texture is like now.
pub fn repack(session: &mut Session) {
    let Some(art) = session.art() else { return };
    let (texture, first) = (&art.texture, session.content().images().next());
    let rim = first.map(|image| {
        Rim::around(
            texture,
            image.rect,
            art.rule.background.map_or([0; 4], |[r, g, b]| [r, g, b, 255]),
            |_| true,
        )
    });
    let packing = Packing {
        is_power_of_two: texture.width().is_power_of_two() && texture.height().is_power_of_two(),
        extrusion: rim.unwrap_or_default().extruded as u8,
        ..Packing::default()
    };
    (session.mode, session.view_request) =
        (Mode::Previewing(Operation::Repack(packing)), Some(ViewRequest::Whole));
}

pub fn key_out(session: &mut Session) {
    let Some(art) = session.art() else { return };
    let [red, green, blue, _] = art.texture.pixel(0, 0);
    let key = KeyColour {
        colour: art.rule.background.unwrap_or([red, green, blue]),
        tolerance: art.rule.tolerance,
    };
    session.mode = Mode::Previewing(Operation::KeyOut(key));
}

/// Goes on from the preview that is showing, or from as far as that got.
pub fn step_readings(session: &mut Session, by: i32) {
    let steps = match (session.operation(), session.current_preview()) {
        (Some(Operation::Readings(_)), Some(Ok(preview))) => preview.steps,
        (Some(&Operation::Readings(asked)), _) => asked,
        _ => 0,
    };
    session.mode = Mode::Previewing(Operation::Readings(steps + by));
}

pub fn offer(session: &mut Session) {
    if session.mending.example_at(session.document.revision()).is_none() {
        session.tell(t("First draw, resize, join or cut one box, as an example."));
    } else if matches!(session.mending.offer.get_for(&session.revisions()), Some(None)) {
        session.tell(t(NOTHING_ALIKE));
    } else {
        session.mode = Mode::Previewing(Operation::Alike);
    }
}

pub fn go_to_next_unsure(session: &mut Session) {
    let Some((id, number, all)) = session.mending.next_doubt(session.document.content()) else {
        return session.tell(t("Detection has no doubts about any box."));
    };
    // The steps that were asked for were meant for the last box.
    if matches!(session.operation(), Some(Operation::Readings(_))) {
        session.mode = Mode::Editing;
    }
    session.document.selection.set([id]);
    session.view_request = session.content().bounds_of(&[id]).map(ViewRequest::Examine);
    session.tell(tr!(
        "Unsure box {number} of {all}. C reads it coarser, X finer, and U goes to the next.",
        number,
        all
    ));
}

/// Waits for the preview, if Enter came before it did.
pub fn apply(session: &mut Session) {
    let Some(operation) = session.operation().cloned() else { return };
    if let Some(preview) = session.take_current_preview() {
        return finish(session, operation, preview);
    }
    let request = session.preview_request(operation.clone());
    session.start_for_revision(
        t("Working"),
        |_, progress| request.run(progress),
        |session, preview| finish(session, operation, preview),
    );
}

fn finish(session: &mut Session, operation: Operation, preview: Result<Preview, String>) {
    // The preview's bar shows why it can't be applied.
    let Ok(mut preview) = preview else { return };
    let (font, selection) = (preview.font.take(), session.selection().shared());
    let is_a_frame = matches!(&operation, Operation::Frame(it) if !it.keeps_whole);
    match operation {
        Operation::Detect(Detection { settings, .. }) => {
            session.to_remember.push(ToRemember::Settings(settings.clone()));
            session.settings = settings;
        }
        Operation::Frame(framing) => {
            session.to_remember.push(ToRemember::Suffixes(framing.suffixes));
        }
        Operation::Repack(_) => {
            session.banners.retain(|it| !matches!(it, Banner::Turned(_) | Banner::Misdrawn))
        }
        _ => {}
    }
    if let (Some(decoded), Some(rule)) = (&mut session.texture.decoded, preview.rule) {
        decoded.art.rule = rule;
        session.texture.revision += 1;
    }
    session.mode = Mode::Editing;
    let prepare = |now: &Snapshot| now.prepare_with(preview.edit, preview.decoded);
    session.work_out(prepare, move |session, edit| {
        let changes_nothing = edit.edit.is_empty();
        if session.apply_prepared(edit) || changes_nothing {
            font.into_iter().for_each(|font| lettering::write_after_saving(session, font));
        }
        // A part that came out as it was still belongs to the frame in hand.
        if is_a_frame {
            let kept =
                Vec::from_iter(selection.iter().copied().filter(|&id| session.content().has(id)));
            session.document.selection.add(kept);
        }
    });
}
