//! Random edits, for the property tests.

use atlasbox::Rect;
use atlasbox::cegui::nine_slice::{Borders, Suffixes};
use atlasbox::document::edits::cut::Division;
use atlasbox::document::edits::panels::Panel;
use atlasbox::document::edits::shape::EdgeMoves;
use atlasbox::document::edits::{add, cut, file, nine_slice, rename, shape};
use atlasbox::document::{Axis, Content, Edit, EditKind};
use atlasbox::imageset::{Format, Offset, fragment};
use fastrand::Rng;

const ROOM: Rect = Rect::new(0, 0, 200, 200);

pub fn name(random: &mut Rng) -> String {
    let pieces =
        ["a", "&", "&amp;", "\"", "'", "<", ">", "\t", "\n", "\r", " ", "剑", "é", "ש", "🗡", "]]>"];
    (0..random.usize(1..6)).map(|_| pieces[random.usize(..pieces.len())]).collect()
}

pub fn any(random: &mut Rng, content: &Content) -> Edit {
    let ids: Vec<_> = content.ids().filter(|_| random.usize(..content.len()) < 2).collect();
    let [a, b, c, d] = [(); 4].map(|()| random.i32(-20..20));
    match random.u8(..14) {
        0 => add::new_box(content, Rect::new(a + 20, b + 20, c + 21, d + 21)),
        1 => add::delete(&ids),
        2 => add::duplicate(content, &ids, ROOM),
        3 => add::join(content, &ids),
        4 => shape::shift(content, &ids, [a, b], ROOM),
        5 => shape::resize(content, &ids, EdgeMoves { start: [a, b], end: [c, d] }, ROOM),
        6 => shape::set_offset(content, &ids, |_| Offset { x: a, y: b }),
        7 => cut::at_line(content, &ids, Axis::X, a + 20),
        8 => {
            let division =
                Division { counts: [2, 1], cell: None, margin: 0, spacing: 1, skips_empty: false };
            cut::into_grid(content, &ids, division, None)
        }
        9 => {
            let borders = Borders { start: [2, 0], end: [3, 0] };
            let panels = Vec::from_iter(ids.iter().map(|&id| Panel::Whole(id)));
            let named = Vec::from_iter(panels.iter().map(|it| (it, it.name(content))));
            nine_slice::cut(content, &named, borders, Suffixes::Words, random.bool())
        }
        10 => file::convert(content, if random.bool() { Format::V07 } else { Format::V08 }).0,
        11 => {
            let text =
                fragment(content.some(&ids).map(|(_, image)| image), content.header().format());
            add::paste(content, &text).unwrap_or(Edit::new(EditKind::Paste))
        }
        12 => Edit::of_header(EditKind::RenameSet, content, |header| header.name = name(random)),
        _ => {
            let renamed = ids.first().map(|&id| rename::one(content, id, &name(random)));
            renamed.and_then(Result::ok).unwrap_or(Edit::new(EditKind::Rename))
        }
    }
}
