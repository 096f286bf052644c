//! Opening a game's fonts, animations and other files, and remembering locked boxes.

use crate::support::driver::Driver;
use crate::support::painting::Painting;
use crate::support::{Folder, imageset, rect};
use atlasbox::Rect;
use atlasbox::session::{
    Animation, Answer, EditAction, FontDraft, ListAction, Lock, Operation, PreviewAction, Question,
    SaveAction,
};

const BOXES: [(&str, Rect); 6] = [
    ("A", rect([2, 2, 6, 10])),
    ("B", rect([10, 4, 5, 8])),
    ("C", rect([18, 10, 2, 2])),
    ("Walk1", rect([3, 32, 6, 12])),
    ("Walk2", rect([25, 34, 8, 10])),
    ("Walk3", rect([49, 31, 4, 11])),
];
const SET: &str = "game/imagesets/a.imageset";

fn game() -> Driver {
    let folder = Folder::new();
    folder.write(SET, imageset(&BOXES));
    folder.write("game/layouts/menu/a.layout", r#"<GUILayout version="4" />"#);
    Painting::of_blocks(60, 60, &BOXES.map(|it| it.1))
        .save(folder.path("game/imagesets/sheet.png"));
    Driver::start(folder)
}

impl Driver {
    fn restarted(self) -> Self {
        let Self { workspace, folder } = self;
        drop(workspace);
        Self::start(folder)
    }

    fn font_draft(&self) -> FontDraft {
        let Some(Operation::Font(draft)) = self.front().operation() else { panic!("no font") };
        draft.clone()
    }

    fn apply_font(&mut self, change: impl FnOnce(&mut FontDraft)) {
        let mut draft = self.font_draft();
        change(&mut draft);
        self.act(PreviewAction::Show(Operation::Font(draft)));
        self.act(PreviewAction::Apply);
    }

    fn playing(&self) -> Animation {
        let Some(Operation::Animate(it)) = self.front().operation() else { panic!("no animation") };
        it.clone()
    }

    fn change_animation(&mut self, change: impl FnOnce(&mut Animation)) {
        let mut animation = self.playing();
        change(&mut animation);
        self.act(PreviewAction::Show(Operation::Animate(animation)));
    }

    /// Each frame's name and the time at which it ends.
    fn steps(&self) -> String {
        let name = |id| self.front().content().get(id).map(|it| &*it.name);
        let step =
            |(id, end): (Option<_>, f64)| format!("{} {end:.2}", id.and_then(name).unwrap_or("-"));
        Vec::from_iter(self.playing().steps().into_iter().map(step)).join(", ")
    }

    fn select_all_like(&mut self, filter: &str) {
        self.act(ListAction::Filter(filter.into()));
        self.act(ListAction::SelectAll);
    }

    fn names_that_are(&self, how: Lock) -> Vec<&str> {
        let all = self.front().content().iter();
        all.filter(|(id, _)| self.front().locks().has(*id, how)).map(|(_, it)| &*it.name).collect()
    }
}

#[test]
fn our_own_font_comes_back_with_its_gaps_from_its_file_or_from_its_set() {
    for is_monospaced in [false, true] {
        let mut driver = game();
        driver.open(SET);
        driver.act(PreviewAction::Font);
        driver.apply_font(|FontDraft { settings, .. }| {
            (settings.characters, settings.spacing) = ("xyz".into(), 4);
            (settings.space, settings.is_monospaced) = (10, is_monospaced);
        });
        driver.answer_path("game/a.font");
        let before = (driver.folder.read("game/a.font"), driver.folder.read(SET));
        for file in ["game/a.font", SET] {
            driver = driver.restarted();
            driver.open(file);
            if file == SET {
                driver.act(PreviewAction::Font);
            }
            let it = driver.font_draft().settings;
            assert_eq!((&*it.characters, it.spacing, it.space), ("xyz", 4, 10));
            assert_eq!(it.is_monospaced, is_monospaced);
            driver.apply_font(|_| {});
            assert_eq!(driver.workspace.question().is_some(), file == SET);
        }
        driver.answer_path("game/a.font");
        assert_eq!((driver.folder.read("game/a.font"), driver.folder.read(SET)), before);
    }
}

const HANDMADE_FONT: &str = "<?xml version='1.0' encoding='GBK'?>\r\n<!-- 字体 -->\r\n\
    <Font Name='Set' Filename='A.imageset' Type='Pixmap'>\r\n\
    \t<Mapping Codepoint='65' Image='A' />\r\n\
    \t<Mapping Codepoint='97' Image='A' HorzAdvance='6' />\r\n\
    \t<Mapping Codepoint='66' Image='B' HorzAdvance = '9' />\r\n\
    \t<Mapping Codepoint='67' Image='C' HorzAdvance='2' />\r\n\
    \t<Mapping Codepoint='68' Image='Gone' />\r\n</Font>\r\n";

#[test]
fn a_persons_font_changes_only_where_it_was_edited() {
    let (mut driver, file) = (game(), "game/fonts/a.font");
    let gbk = |text: &str| encoding_rs::GBK.encode(text).0.into_owned();
    driver.folder.write(file, gbk(HANDMADE_FONT));
    driver.open(file);
    assert!(driver.front().notices().message().unwrap().ends_with("Gone"));
    assert_eq!(driver.font_draft().settings.characters, "ABC");
    driver.apply_font(|_| {});
    assert_eq!(driver.folder.bytes(file), gbk(HANDMADE_FONT));
    assert_eq!(driver.folder.read(SET), imageset(&BOXES));

    driver.open(file);
    driver.apply_font(|it| (it.settings.characters, it.settings.spacing) = ("AB!".into(), 2));
    let expected = HANDMADE_FONT
        .replace("'6'", "'8'")
        .replace("'9'", "'11'")
        .replace("Image='A' />", "Image='A' HorzAdvance='8' />")
        .replace("\t<Mapping Codepoint='67' Image='C' HorzAdvance='2' />\r\n", "")
        .replace(
            "</Font>",
            "\t<Mapping Codepoint=\"33\" Image=\"C\" HorzAdvance=\"4\" />\r\n</Font>",
        );
    assert_eq!(driver.folder.bytes(file), gbk(&expected));
}

#[test]
fn a_game_on_master_gets_its_form_of_font_and_each_font_of_a_file_opens() {
    let mut driver = game();
    let font = |name: &str, codepoint: u8| {
        format!(
            r#"<Font name="{name}" filename="Set" resourceGroup="*" type="Pixmap"><Mapping codepoint="{codepoint}" image="Walk1"/></Font>"#
        )
    };
    let free_type = r#"<Font name="Sans" filename="Sans.ttf" type="FreeType"/>"#;
    let all =
        format!(r#"<Fonts version="4">{free_type}{}{}</Fonts>"#, font("One", 49), font("Two", 50));
    let path = driver.folder.write("game/fonts/all.font", &all);
    driver.open("game/fonts/all.font");
    assert_eq!(driver.font_draft().definition.unwrap().choices, ["One", "Two"]);
    driver.act(PreviewAction::Choose(path, "Two".into()));
    driver.apply_font(|it| it.settings.spacing = 3);
    let expected = all.replace(r#""50" image="Walk1""#, r#""50" image="Walk1" horzAdvance="9""#);
    assert_eq!(driver.folder.read("game/fonts/all.font"), expected);

    driver
        .folder
        .write("game/fonts/all.font", format!(r#"<Fonts version="4">{free_type}</Fonts>"#));
    driver.act(PreviewAction::Font);
    driver.apply_font(|_| {});
    driver.answer_path("game/fonts/new.font");
    let new = driver.folder.read("game/fonts/new.font");
    assert!(new.contains("<Fonts version=\"4\">\n    <Font name=\"Set\" filename="), "{new}");
    driver.open("game/fonts/new.font");
    assert_eq!(driver.font_draft().settings.characters, "ABC");
}

#[test]
fn what_has_no_set_to_show_says_why() {
    let mut driver = game();
    let frames = r#"<Affector property="Image"><KeyFrame position="x" value="Set/A"/></Affector>"#;
    let animation = |duration| {
        format!(r#"<AnimationDefinition duration="{duration}">{frames}</AnimationDefinition>"#)
    };
    for (file, text, cause) in [
        (
            "a.font",
            r#"<Font filename="Sans.ttf" type="FreeType"/>"#,
            "a.font: this is a FreeType font",
        ),
        ("a.font", r#"<Font filename="b.imageset" type="Pixmap"/>"#, "\"b.imageset\" is neither"),
        ("a.font", "<Font>\n<Mapping", "a.font: line 2"),
        ("a.font", "", "a.font: line 1"),
        ("a.anims", "<Animations/>", "a.anims: none of its animations"),
        ("a.anims", &animation(0), "the duration must be"),
        ("a.anims", &animation(1), "position must be a number"),
    ] {
        driver.folder.write(&format!("game/{file}"), text);
        driver.open(&format!("game/{file}"));
        assert!(driver.is_told(cause), "{cause}");
        driver.answer(Answer::Yes);
    }
}

const SIDE_FILE_4: &str = r#"{"version": 4, "boxes": [],
    "sheet": {"glyphs": {"A": {"offset": [-1, -11], "advance": 9}}}}"#;

#[test]
fn a_bmfonts_advances_last_in_the_side_file() {
    let mut driver = game();
    let glyph = "char id=65 x=2 y=2 width=6 height=10 xoffset=-1 yoffset=3 xadvance=9";
    let text = format!("info face=f\ncommon base=14\npage id=0 file=\"sheet.png\"\n{glyph}");
    driver.folder.write("game/imagesets/f.fnt", text);
    driver.open("game/imagesets/f.fnt");
    driver.act(SaveAction::Save);
    driver.answer_path("game/imagesets/f.imageset");
    let side = "game/imagesets/f.imageset.oriented.json";
    for (number, text) in [driver.folder.read(side), SIDE_FILE_4.into()].iter().enumerate() {
        assert!(text.contains("\"version\": 4"));
        driver.folder.write(side, text);
        driver = driver.restarted();
        driver.open("game/imagesets/f.imageset");
        driver.act(PreviewAction::Font);
        driver.apply_font(|_| {});
        driver.answer_path(&format!("{number}.font"));
        assert!(driver.folder.read(&format!("{number}.font")).contains(r#""65" horzAdvance="9""#));
    }
}

#[test]
fn an_animation_is_saved_and_comes_back_with_its_frames_and_rate() {
    let (mut driver, file) = (game(), "game/a.anims");
    for rate in [60, 7, 4] {
        driver.open(SET);
        driver.select_all_like("Walk");
        driver.act(PreviewAction::Animate);
        driver.change_animation(|it| it.rate = rate);
        driver.act(PreviewAction::SaveAnimation);
        driver.answer_path(file);
        let asks = matches!(driver.workspace.question(), Some(Question::ReplaceAnimation(..)));
        assert_eq!(asks, rate != 60);
        driver.answer(Answer::Yes);
        driver = driver.restarted();
        driver.open(file);
        assert_eq!(driver.playing().rate, rate);
    }
    assert_eq!(driver.steps(), "Walk1 0.25, Walk2 0.50, Walk3 0.75");
    let before = driver.folder.read(file);
    for rate in [60, 1, 4] {
        driver.change_animation(|it| it.rate = rate);
        driver.act(PreviewAction::Apply);
        driver.open(file);
    }
    assert_eq!(driver.folder.read(file), before);
}

const HANDMADE_ANIMATIONS: &str = "\u{feff}<Animations>\r
  <AnimationDefinition name='Fade' duration='1'>\r
    <Affector property='Alpha' interpolator='float'><KeyFrame position='0' value='1'/></Affector>\r
  </AnimationDefinition>\r
  <AnimationDefinition name='Limp' duration='1.0'> <!-- uneven -->\r
    <Affector property='NormalImage' interpolator='String'>\r
      <KeyFrame position='0.0' value='Set/Walk1'/>\r
      <KeyFrame position='0.1' value='Set/Walk2' progression='discrete'/>\r
      <KeyFrame position='0.5' value='set:Set  image:Walk1'/>\r
      <KeyFrame position='0.8' value='Other/Walk3' progression='discrete'/>\r
    </Affector>\r
    <Affector property='Alpha' interpolator='float'><KeyFrame position='1' value='1'/></Affector>\r
  </AnimationDefinition>\r
  <AnimationDefinition name='Blink' duration='2' replayMode='bounce'>\r
    <Affector property='Image' interpolator='String'>\r
      <KeyFrame position='0' value='Set/A'/><KeyFrame position='1' value='Set/B'/>\r
    </Affector>\r
  </AnimationDefinition>\r
</Animations>";

#[test]
fn a_persons_animations_play_and_change_only_where_they_were_edited() {
    let (mut driver, file) = (game(), "game/animations/a.anims");
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let path = driver.folder.write(file, utf16(HANDMADE_ANIMATIONS));
    driver.open(file);
    assert_eq!(driver.steps(), "Walk1 0.10, Walk2 0.30, Walk1 0.80, - 1.00");
    driver.act(PreviewAction::Choose(path, "Blink".into()));
    assert_eq!(driver.steps(), "A 0.50, B 2.00, B 3.50, A 4.00");
    driver.act(PreviewAction::Apply);
    assert_eq!(driver.folder.bytes(file), utf16(HANDMADE_ANIMATIONS));

    driver.open(file);
    driver.change_animation(|it| it.rate = 2);
    driver.act(PreviewAction::Apply);
    let slower = [
        ("'1.0'", "'2'"),
        ("'0.1'", "'0.2'"),
        ("'0.8'", "'1.6'"),
        ("'1' value='1'", "'2' value='1'"),
        ("'0.5'", "'1'"),
    ];
    let expected =
        slower.iter().fold(HANDMADE_ANIMATIONS.to_owned(), |text, (a, b)| text.replace(a, b));
    assert_eq!(driver.folder.bytes(file), utf16(&expected));

    driver.select_all_like("Walk3");
    driver.act(PreviewAction::Animate);
    driver.act(PreviewAction::SaveAnimation);
    driver.answer_path(file);
    let added = "  <AnimationDefinition name=\"Walk\" duration=\"0.1\" replayMode=\"loop\">\r
    <Affector property=\"Image\" interpolator=\"String\">\r
      <KeyFrame position=\"0\" value=\"Set/Walk3\" />\r
      <KeyFrame position=\"0.1\" value=\"Set/Walk3\" progression=\"discrete\" />\r
    </Affector>\r
  </AnimationDefinition>\r\n</Animations>";
    assert_eq!(driver.folder.bytes(file), utf16(&expected.replace("</Animations>", added)));
}

#[test]
fn an_animation_is_added_only_to_a_file_of_animations() {
    let mut driver = game();
    driver.open(SET);
    driver.folder.write("empty.anims", "<Animations/>");
    for (file, is_refused) in [("game/layouts/menu/a.layout", true), ("empty.anims", false)] {
        driver.select_all_like("Walk");
        driver.act(PreviewAction::Animate);
        driver.act(PreviewAction::SaveAnimation);
        driver.answer_path(file);
        assert_eq!(driver.is_told("not <Animations>"), is_refused);
        driver.answer(Answer::Yes);
    }
    assert!(
        driver.folder.read("empty.anims").ends_with("    </AnimationDefinition>\n</Animations>")
    );
}

#[test]
fn a_scheme_a_looknfeel_or_a_layout_opens_its_data_folder() {
    let mut driver = game();
    driver.folder.write("game/schemes/a.scheme", r#"<GUIScheme name="a" version="5" />"#);
    driver.folder.write("game/look.xml", r#"<Falagard version="7" />"#);
    for file in ["game/layouts/menu/a.layout", "game/schemes/a.scheme", "game/look.xml"] {
        driver.open(file);
        assert!(matches!(driver.workspace.question(), Some(Question::Folder(_))), "{file}");
        driver.answer(Answer::Set(driver.folder.path(SET), None));
        assert!(driver.front().folder().root().unwrap().ends_with("game"), "{file}");
    }
}

#[test]
fn locks_follow_renames_and_save_as_and_stay_out_of_the_game() {
    let mut driver = game();
    driver.open(SET);
    driver.select_all_like("Walk");
    driver.act(PreviewAction::Animate);
    driver.change_animation(|it| it.name = "Run".into());
    driver.act(PreviewAction::Apply);
    for (filter, how) in [("Run01", Lock::Locked), ("Run03", Lock::Hidden)] {
        driver.select_all_like(filter);
        driver.act(EditAction::ToggleLock(how));
    }
    driver.act(SaveAction::SaveAs);
    driver.answer_path("game/imagesets/b.imageset");
    assert_eq!(driver.folder.list("game/imagesets"), ["a.imageset", "b.imageset", "sheet.png"]);
    driver.folder.write(SET, imageset(&BOXES).replace("Walk3", "Edited"));
    for (file, locked, hidden) in
        [(SET, "Walk1", "Edited"), ("game/imagesets/b.imageset", "Run01", "Run03")]
    {
        driver = driver.restarted();
        driver.open(file);
        assert_eq!(driver.names_that_are(Lock::Locked), [locked]);
        assert_eq!(driver.names_that_are(Lock::Hidden), [hidden]);
    }
    driver.act(EditAction::ReleaseAll);
    driver = driver.restarted();
    assert!(!driver.folder.read("home/locks.json").contains("b.imageset"));
}

#[test]
fn a_lock_file_of_version_1_is_read_and_a_newer_one_is_left() {
    let mut driver = game();
    let path = serde_json::json!(dunce::canonicalize(driver.folder.path(SET)).unwrap());
    let sets = format!(r#"[{{"path": {path}, "locked": [["B", [10, 4, 5, 8]]], "hidden": []}}]"#);
    for (version, locked) in [(1, &["B"][..]), (2, &[])] {
        let text = format!(r#"{{"version": {version}, "sets": {sets}}}"#);
        driver = driver.restarted();
        driver.folder.write("home/locks.json", &text);
        driver = driver.restarted();
        driver.open(SET);
        assert_eq!(driver.names_that_are(Lock::Locked), locked);
        driver.select_all_like("Walk");
        driver.act(EditAction::ToggleLock(Lock::Hidden));
        driver = driver.restarted();
        assert_eq!(driver.folder.read("home/locks.json") == text, version == 2);
    }
}
