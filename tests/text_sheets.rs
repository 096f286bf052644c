//! Words and alphabets, which `smart` tells apart by the sheet as a whole.

use crate::support::painting::{CLEAR, Painting};
use crate::support::sheets::assert_art_found;
use crate::support::{rect, sorted};
use atlasbox::document::Document;
use atlasbox::document::edits::regroup::Regrouper;
use atlasbox::imageset::{Imageset, names};
use atlasbox::{Rect, Settings, detect};
use fastrand::Rng;

const SEEDS: u64 = 20;
/// A to Z, each as five rows from the top. A row is a digit of three bits.
const GLYPHS: [u16; 26] = [
    0o25755, 0o65656, 0o34443, 0o65556, 0o74647, 0o74644, 0o34553, 0o55755, 0o72227, 0o11152,
    0o55655, 0o44447, 0o57755, 0o75555, 0o25552, 0o65644, 0o25573, 0o65655, 0o34216, 0o72222,
    0o55557, 0o55552, 0o55775, 0o55255, 0o55222, 0o71247,
];
const WORDS: [&str; 10] =
    ["PLAY", "OPTIONS", "QUIT", "CREDITS", "RETRY", "PAUSED", "LOAD", "SCORES", "RESUME", "BACK"];

struct TextSheet {
    painting: Painting,
    words: Vec<Rect>,
    glyphs: Vec<Rect>,
}

impl TextSheet {
    /// One text to a line. `gap` is between letters, in eighths of their height.
    fn of(random: &mut Rng, lines: &[&str], [gap, indent]: [i32; 2]) -> Self {
        let (scale, paint) = (random.i32(3..7), [random.u8(120..), random.u8(120..), 90, 255]);
        let painting = Painting::new(70 * scale, 9 * scale * lines.len() as i32 + 8, CLEAR);
        let mut sheet = Self { painting, words: Vec::new(), glyphs: Vec::new() };
        for (row, line) in (0..).zip(lines) {
            let (left, pitch) = (6 + indent * (row % 3), 3 * scale + (5 * scale * gap + 4) / 8);
            let place = |column: i32| {
                rect([left + column * pitch, 6 + 9 * scale * row, 3 * scale, 5 * scale])
            };
            for (column, letter) in (0..).zip(line.bytes()) {
                let bits = GLYPHS[usize::from(letter - b'A')];
                let is_set = |x: i32, y: i32| bits >> (14 - 3 * (y / scale) - x / scale) & 1 == 1;
                sheet.painting.paint(place(column), |x, y| is_set(x, y).then_some(paint));
                sheet.glyphs.push(place(column));
            }
            sheet.words.push(place(0).union(place(line.len() as i32 - 1)));
        }
        sheet
    }

    fn menu(random: &mut Rng) -> Self {
        let mut words = WORDS;
        random.shuffle(&mut words);
        let count = random.usize(4..8);
        Self::of(random, &words[..count], [1, 7])
    }

    fn alphabet(random: &mut Rng) -> Self {
        let gap = random.i32(2..5);
        Self::of(random, &["ABCDEFGHIJ", "KLMNOPQRST", "UVWXYZ"], [gap, 0])
    }

    /// The boxes after one step on the whole sheet, from those that it is given.
    fn stepped(&self, from: &[Rect], step: i32) -> Vec<Rect> {
        let texture = self.painting.texture();
        let sample = detect(&texture, &Settings::default()).unwrap()[0];
        let mut set = Imageset::new("set", "set.png");
        set.images = names::for_detected(&vec![sample; from.len()]);
        set.images.iter_mut().zip(from).for_each(|(image, &rect)| image.rect = rect);
        let mut document = Document::new(set, "set.imageset".into(), None);
        let readings = Regrouper::new(texture.into(), Settings::default());
        document.apply(readings.step(document.content(), &[], step).edit).unwrap();
        sorted(document.content().images().map(|image| image.rect))
    }
}

#[test]
fn each_word_of_a_menu_is_one_image() {
    assert_art_found(SEEDS, 0, |random| {
        let sheet = TextSheet::menu(random);
        (sheet.painting, sheet.words)
    });
}

#[test]
fn each_letter_of_an_alphabet_is_one_image() {
    assert_art_found(SEEDS, 0, |random| {
        let sheet = TextSheet::alphabet(random);
        (sheet.painting, sheet.glyphs)
    });
}

#[test]
fn one_step_on_the_whole_sheet_turns_words_into_letters_and_back() {
    for paint in [TextSheet::menu, TextSheet::alphabet] {
        let is_wrong = |&seed: &u64| {
            let sheet = paint(&mut Rng::with_seed(seed));
            sheet.stepped(&sheet.words, -1) != sheet.glyphs
                || sheet.stepped(&sheet.glyphs, 1) != sheet.words
        };
        let wrong = Vec::from_iter((0..SEEDS).filter(is_wrong));
        assert!(10 * wrong.len() as u64 <= SEEDS, "seeds {wrong:?}");
    }
}
