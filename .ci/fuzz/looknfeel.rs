//! A looknfeel is refused or drawn, by each renderer that does something of its own.
#![no_main]

use atlasbox::base::Progress;
use atlasbox::cegui::draw::{Skin, State, draw};
use atlasbox::cegui::library::{Assets, Library};

const RENDERERS: [&str; 8] = [
    "Default",
    "Button",
    "FrameWindow",
    "Editbox",
    "ProgressBar",
    "Scrollbar",
    "Slider",
    "StaticText",
];

libfuzzer_sys::fuzz_target!(|looknfeel: &str| {
    // The type has the name of the file's first look.
    let look = looknfeel.split("WidgetLook name=\"").nth(1).and_then(|it| it.split('"').next());
    let look = look.unwrap_or_default();
    let renderer = RENDERERS[looknfeel.len() % RENDERERS.len()];
    let scheme = format!(
        r#"<GUIScheme version="5" name="S"><FalagardMapping windowType="{look}"
        targetType="DefaultWindow" renderer="Core/{renderer}" lookNFeel="{look}"/></GUIScheme>"#
    );
    let Ok(library) = Library::of_texts(&scheme, looknfeel, "a".as_ref()) else { return };
    let Some(widget_type) = library.widget_type(look) else { return };
    let assets = Assets::load(&library, &[widget_type], &[], None, &Progress::default());
    let skin = Skin { library: &library, assets: &assets, edited_image: &|_| None };
    let state = State { pointer: Some([50.0, 20.0]), is_pressed: true, is_disabled: false };
    _ = draw(skin, widget_type, [100.0, 40.0], state, &[("Text", "Some text")]);
});
