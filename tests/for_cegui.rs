//! The fonts, frames and animations that are generated for a game.

use crate::support::driver::Driver;
use crate::support::painting::Painting;
use crate::support::{Folder, Run, imageset, rect};
use atlasbox::Rect;
use atlasbox::document::edits::align::Alignment;
use atlasbox::imageset::Format;
use atlasbox::session::{
    Animation, Answer, ClipboardAction, EditAction, ListAction, Lock, Operation, PictureAction,
    PreviewAction, SaveAction, SelectAction, Snippet,
};
use std::process::Command;

/// "A", "g" and ".", standing on row 12.
const GLYPHS: [Rect; 3] = [rect([2, 2, 6, 10]), rect([10, 6, 5, 9]), rect([18, 10, 2, 2])];
/// In cells of 20, at 3, 5 and 9.
const STEPS: [Rect; 3] = [rect([3, 22, 6, 12]), rect([25, 24, 8, 10]), rect([49, 21, 4, 11])];
const PARTS: [Rect; 3] = [rect([0, 40, 4, 9]), rect([4, 40, 2, 9]), rect([6, 40, 4, 9])];

fn start() -> Driver {
    let (mut driver, boxes) = (Driver::start(Folder::new()), [GLYPHS, STEPS, PARTS].concat());
    let names =
        "image_001 image_002 image_003 Walk9 Walk10 Walk11 B&amp;Left B&amp;Middle B&amp;Right";
    Painting::of_blocks(60, 60, &boxes).save(driver.folder.path("sheet.png"));
    driver.folder.write("a.imageset", imageset(&Vec::from_iter(names.split(' ').zip(boxes))));
    driver.open("a.imageset");
    driver
}

impl Driver {
    fn select(&mut self, filter: &str) {
        self.act(ListAction::Filter(filter.into()));
        self.act(ListAction::SelectAll);
    }

    fn make_font(&mut self, characters: Option<&str>) {
        self.act(PreviewAction::Font);
        let Some(Operation::Font(mut draft)) = self.front().operation().cloned() else { panic!() };
        draft.settings.characters = characters.map_or(draft.settings.characters, Into::into);
        self.act(PreviewAction::Show(Operation::Font(draft)));
        self.act(PreviewAction::Apply);
    }

    fn copy_animation(&mut self, alignment: Alignment) -> String {
        self.animate(alignment);
        self.act(PreviewAction::CopyAnimation);
        self.workspace.take_copied().unwrap()
    }

    fn animate(&mut self, alignment: Alignment) {
        self.select("Walk");
        self.act(PreviewAction::Animate);
        let Some(Operation::Animate(animation)) = self.front().operation().cloned() else {
            panic!()
        };
        self.act(PreviewAction::Show(Operation::Animate(Animation {
            alignment: Some(alignment),
            rate: 4,
            ..animation
        })));
    }

    fn copy(&mut self, filter: &str, snippet: Snippet) -> String {
        self.select(filter);
        self.act(ClipboardAction::CopyAs(snippet));
        self.workspace.take_copied().unwrap()
    }

    fn offsets(&self) -> Vec<[i32; 2]> {
        self.front().document().selected().map(|(_, it)| [it.offset.x, it.offset.y]).collect()
    }
}

#[test]
fn frames_align_by_cell_centre_or_feet() {
    let mut driver = start();
    for (alignment, offsets) in [
        (Alignment::Cell, [[0, 1], [2, 3], [6, 0]]),
        (Alignment::Centre, [[1, 0], [0, 1], [2, 1]]),
        (Alignment::Feet, [[1, 0], [0, 2], [2, 1]]),
    ] {
        driver.copy_animation(alignment);
        assert_eq!(driver.offsets(), offsets, "{alignment:?}");
    }
}

#[test]
fn for_07_everything_is_in_its_spelling() {
    let mut driver = start();
    driver.act(EditAction::Convert(Format::V07));
    assert_eq!(driver.copy("Walk9", Snippet::Reference), "set:Set image:Walk9");
    assert_eq!(driver.copy("B&", Snippet::Name), "B&");
    let component = driver.copy("B&", Snippet::FrameComponent);
    assert!(
        component.contains(r#"<Image type="Background" imageset="Set" image="B&amp;Middle" />"#),
        "{component}"
    );
    assert!(
        driver
            .copy_animation(Alignment::Cell)
            .contains(r#"position="0.25" value="set:Set image:Walk10""#)
    );
    driver.select("image_");
    driver.make_font(Some("Ag."));
    driver.answer_path("a.font");
    let font = driver.folder.read("a.font");
    assert!(font.contains(r#"<Font Name="Set" Filename="a.imageset" Type="Pixmap""#), "{font}");
    assert!(font.contains(r#"<Mapping Codepoint="46" Image="U002E" HorzAdvance="3" />"#), "{font}");
    assert_eq!(driver.folder.run("check .").succeeds().out.matches("warning:").count(), 0);
}

#[test]
fn a_font_opens_again_as_it_was_made_and_bad_characters_are_explained() {
    let mut driver = start();
    driver.select("image_");
    for (characters, cause) in [("abcd", "4 characters for 3 boxes"), ("aba", "twice")] {
        driver.make_font(Some(characters));
        assert!(
            matches!(driver.front().previews().result(), Some(Err(text)) if text.contains(cause))
        );
    }
    driver.make_font(Some("Ag."));
    driver.answer_path("a.font");
    assert_eq!(driver.offsets(), [[0, -10], [0, -6], [0, -2]]);
    driver.make_font(None);
    driver.answer_path("b.font");
    assert_eq!(driver.folder.read("a.font"), driver.folder.read("b.font"));
}

#[test]
fn a_bmfont_brings_its_metrics_and_a_cancelled_save_writes_no_font() {
    let mut driver = start();
    let glyphs = "char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=5\n\
        char id=65 x=2 y=2 width=6 height=10 xoffset=-1 yoffset=3 xadvance=9";
    driver.folder.write(
        "f.fnt",
        format!("info face=f\ncommon base=14\npage id=0 file=\"sheet.png\"\n{glyphs}"),
    );
    driver.open("f.fnt");
    driver.make_font(None);
    driver.answer(Answer::Cancel);
    driver.act(SaveAction::Save);
    driver.answer_path("f.imageset");
    assert!(driver.workspace.question().is_none());
    driver.make_font(None);
    driver.answer_path("f.font");
    let (font, image) = (driver.folder.read("f.font"), &driver.folder.set("f.imageset").images[0]);
    assert!(
        font.contains(r#""32" image="space" horzAdvance="5""#)
            && font.contains(r#""65" image="65" horzAdvance="9""#),
        "{font}"
    );
    assert_eq!([image.offset.x, image.offset.y], [-1, -11]);
}

#[test]
fn a_refused_edit_reports_no_success() {
    let mut driver = start();
    driver.select("Walk9");
    let locked = driver.front().selection().ids().to_vec();
    driver.act(EditAction::ToggleLock(Lock::Locked));
    driver.act(SelectAction::Set(locked));
    Painting::of_blocks(30, 30, &[rect([0, 0, 30, 30])]).save(driver.folder.path("larger.png"));
    driver.act(PictureAction::ChooseReplacement);
    driver.answer_path("larger.png");
    assert_eq!(driver.front().notices().message(), Some("Walk9 is locked, so that was not done."));
    assert!(!driver.front().document().is_modified());
}

#[test]
#[ignore = "needs g++, xmllint and Debian's CEGUI"]
fn the_real_cegui_loads_the_font_the_frame_and_the_animation() {
    let mut driver = start();
    let (component, animation) =
        (driver.copy("B&", Snippet::FrameComponent), driver.copy_animation(Alignment::Feet));
    driver.select("image_");
    driver.make_font(Some("Ag."));
    driver.answer_path("a.font");
    driver.animate(Alignment::Feet);
    driver.act(PreviewAction::SaveAnimation);
    driver.answer_path("a.anims");
    // A second one is added to the file, and the first goes to another rate and back.
    driver.select("B&");
    driver.act(PreviewAction::Animate);
    driver.act(PreviewAction::SaveAnimation);
    driver.answer_path("a.anims");
    for rate in [7, 4] {
        driver.open("a.anims");
        let Some(Operation::Animate(old)) = driver.front().operation().cloned() else { panic!() };
        driver.act(PreviewAction::Show(Operation::Animate(Animation { rate, ..old })));
        driver.act(PreviewAction::Apply);
    }
    assert_eq!(driver.folder.read("a.anims").matches("<AnimationDefinition").count(), 2);
    let folder = &driver.folder;
    let look = format!(
        r#"<WidgetLook name="Panel"><ImagerySection name="main">{component}</ImagerySection></WidgetLook>"#
    );
    folder.write("a.looknfeel", format!(r#"<Falagard version="7">{look}</Falagard>"#));
    folder.write("copied.anims", format!("<Animations>{animation}</Animations>"));
    let script = r#"set -e; schemas=$(echo /usr/share/cegui*/xml_schemas)
        xmllint --noout --schema $schemas/Font.xsd a.font
        xmllint --noout --schema $schemas/Falagard.xsd a.looknfeel
        xmllint --noout --schema $schemas/Animation.xsd a.anims copied.anims
        g++ -w "$0" -o probe $(pkg-config --cflags --libs CEGUI-0 CEGUI-0-NULL)
        ./probe $schemas"#;
    let probe = concat!(env!("CARGO_MANIFEST_DIR"), "/.ci/cegui_generated.cpp");
    let run = Run::of(Command::new("sh").args(["-c", script, probe]).current_dir(folder.path("")));
    let expected = [
        "baseline 10, height 13, advance 20",
        "Set/B&Left Set/B&Middle Set/B&Right",
        "Set/Walk9 Set/Walk10 Set/Walk11 Set/Walk9 ",
    ];
    assert_eq!(Vec::from_iter(run.succeeds().out.lines()), expected);
}
