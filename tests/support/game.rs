//! Small data folders, with each kind of reference and the things that only look like one.

use super::painting::Painting;
use super::{Folder, imageset, rect};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub const SET: &str = "data/imagesets/Skin.imageset";
pub const IMAGES: [&str; 5] = ["Arrow", "Button", "Icons/Gem", "Spare", "A"];

const LOOKNFEEL: &str = r#"<?xml version="1.0"?>
<Falagard version="7">
  <WidgetLook name="Skin/Button">
    <PropertyDefinition name="Badge" type="Image" initialValue="Skin/Icons/Gem"/>
    <PropertyLinkDefinition name="Pointer" initialValue="Skin/Arrow"/>
    <Property name="TabButtonType" value="Skin/Button"/>
    <!-- <Image name="Skin/Spare"/> -->
    <Image component="Background" name = 'Skin/Button'/>
    <ImageDim name="Skin/Arrow" dimension="Width"/>
    <ImageProperty name="Skin/Spare"/>
    <Child type="Skin/Button"/>
  </WidgetLook>
</Falagard>
"#;

const LAYOUT: &str = r#"<GUILayout version="4">
  <Window type="Skin/Button" name="Play">
    <Property name="LookNFeel" value="Skin/Button"/>
    <Property name="Partner" value="Skin/Button"/>
    <Property name="NormalImage" value="Skin/Button"/>
    <Property name="HoverImage">Skin/Arrow</Property>
    <Property name="Text" value="[image = &apos;Skin/Arrow&apos;] \[image='Skin/Spare'] Skin/Spare"/>
    <Property name="Font" value="Skin"/>
  </Window>
</GUILayout>
"#;

const LUA: &str = r#"-- cursor:setImage("Skin/Spare")
local play = manager:createWindow("Skin/Button", "Play")
play:setProperty("PushedImage", "Skin/Button")
local icons = { 'Skin/Arrow', [[Skin/Icons/Gem]], "Skin/Spare" .. n, "Skin/SpareX", "Skin/Button" }
--[[ "Skin/Spare" ]]
"#;

const CPP: &str = r#"// "Skin/Spare"
char quote = '"'; int many = 1'000;
auto arrow = getImage("Skin", "Arrow"); /* "Skin/Spare" */
"#;

/// A 0.8 game. `Spare` has no use, and `A` is a glyph.
pub fn game() -> Folder {
    let folder = Folder::new();
    let boxes = IMAGES.into_iter().zip((0..).map(|n| rect([10 + 40 * n, 10, 30, 30])));
    let boxes: Vec<_> = boxes.collect();
    folder.write(SET, imageset(&boxes).replace("name=\"Set\"", "name=\"Skin\""));
    let art = Vec::from_iter(boxes.iter().map(|(_, rect)| *rect));
    Painting::of_blocks(240, 200, &art).save(folder.path("data/imagesets/sheet.png"));
    for (file, text) in [
        ("looknfeel/Skin.looknfeel", LOOKNFEEL.replace('\n', "\r\n").as_str()),
        ("layouts/menu.wnd", &format!("\u{feff}{LAYOUT}")),
        (
            "schemes/Skin.scheme",
            r#"<GUIScheme version="5" name="Skin"><Imageset filename="Skin.imageset"/></GUIScheme>"#,
        ),
        (
            "fonts/Skin.font",
            r#"<Font version="3" name="Skin" filename="Skin.imageset" type="Pixmap"><Mapping codepoint="65" image="A"/></Font>"#,
        ),
        (
            "blink.xml",
            r#"<Animations><AnimationDefinition name="Blink"><Affector property="Image"><KeyFrame value="Skin/Arrow"/></Affector></AnimationDefinition></Animations>"#,
        ),
        ("cegui.config", r#"<CEGUIConfig><DefaultMouseCursor image="Skin/Arrow"/></CEGUIConfig>"#),
        ("notes.xml", r#"<Notes><!-- Skin/Spare --><Note text="Draw Skin/Spare again"/></Notes>"#),
        ("scripts/menu.lua", LUA),
        ("scripts/menu.cpp", CPP),
        ("scripts/menu.py", "# 'Skin/Spare'\nlabel.setText(\"[image='Skin/Arrow']\")\n"),
    ] {
        folder.write(&format!("data/{file}"), text);
    }
    folder
}

/// Every file under `folder`, hidden ones too.
pub fn bytes_under(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        match path.is_dir() {
            true => files.extend(bytes_under(&path)),
            false => _ = files.insert(path.clone(), std::fs::read(path).unwrap()),
        }
    }
    files
}
