//! Laying a text out in an area: lines, word wrap and alignment.

use crate::cegui::bounds::Bounds;
use crate::cegui::falagard::Formatting;
use crate::cegui::library::TextFont;
use crate::cegui::sprite::Sprite;

pub struct TextBlock<'a> {
    pub text: &'a str,
    pub font: &'a TextFont,
    pub alignment: [Formatting; 2],
    pub wraps: bool,
}

impl<'a> TextBlock<'a> {
    /// `formatting` is the horizontal and the vertical one, in CEGUI's words.
    pub fn formatted(text: &'a str, font: &'a TextFont, formatting: [&str; 2]) -> Self {
        let wraps = formatting[0].starts_with("WordWrap");
        Self { text, font, alignment: formatting.map(Formatting::read), wraps }
    }

    /// Each glyph with the place of the pen, on the baseline.
    pub fn glyphs_in(&self, area: Bounds) -> Vec<(&'a Sprite, [f32; 2])> {
        let ([width, height], font) = (area.size(), self.font);
        let lines = Vec::from_iter(self.text.lines().flat_map(|line| self.wrapped(line, width)));
        let top = area.min[1]
            + self.alignment[1].share() * (height - lines.len() as f32 * font.line_spacing);
        let mut glyphs = Vec::new();
        for (row, line) in lines.into_iter().enumerate() {
            let mut x =
                (area.min[0] + self.alignment[0].share() * (width - font.width_of(line))).round();
            let y = (top + row as f32 * font.line_spacing + font.baseline).round();
            for glyph in line.chars().filter_map(|character| font.glyph(character)) {
                glyphs.extend(glyph.sprite.as_ref().map(|sprite| (sprite, [x, y])));
                x += glyph.advance;
            }
        }
        glyphs
    }

    fn wrapped(&self, line: &'a str, width: f32) -> Vec<&'a str> {
        let (mut lines, mut start, mut end, mut used) = (Vec::new(), 0, 0, 0.0);
        for word in line.split_inclusive(' ').filter(|_| self.wraps) {
            if end > start && used + self.font.width_of(word.trim_end()) > width {
                lines.push(line[start..end].trim_end());
                (start, used) = (end, 0.0);
            }
            (end, used) = (end + word.len(), used + self.font.width_of(word));
        }
        lines.push(&line[start..]);
        lines
    }
}

/// Drops markup such as `[colour='FFFF0000']`. A bracket that is meant is written `\[`.
pub fn without_tags(text: &str) -> String {
    let (mut plain, mut characters) = (String::new(), text.chars());
    while let Some(character) = characters.next() {
        match character {
            '[' => _ = characters.find(|&it| it == ']'),
            '\\' if characters.as_str().starts_with('[') => plain.extend(characters.next()),
            _ => plain.push(character),
        }
    }
    plain
}
