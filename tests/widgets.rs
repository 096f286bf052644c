//! Drawing widgets from looknfeels. CI also compares the pictures with the real CEGUI's.

use crate::support::painting::Painting;
use crate::support::{Folder, imageset, rect, shared};
use atlasbox::base::Progress;
use atlasbox::cegui::draw::{Drawing, Skin, State, draw, sample_content, samples_of, usual_size};
use atlasbox::cegui::library::{Assets, Library};
use atlasbox::project::Index;
use std::path::Path;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// Every state of every type in a data folder, by the type's name.
pub fn drawings(folder: &Path) -> Vec<(String, Drawing)> {
    let progress = Progress::default();
    let library = Library::load(Index::of(folder, None, &progress).unwrap().skin_files(), |_| true);
    let assets = Assets::load(&library, &Vec::from_iter(library.types()), &[], None, &progress);
    let skin = Skin { library: &library, assets: &assets, edited_image: &|_| None };
    let mut drawings = Vec::new();
    for widget in library.types() {
        let size = usual_size(&library, widget);
        for sample in samples_of(widget) {
            let pointer = sample.is_hovered.then_some(size.map(|it| it / 2.0));
            let state = State { pointer, is_pressed: sample.is_pressed, is_disabled: false };
            let properties = [&sample_content(widget, "Text"), sample.properties].concat();
            let drawing = draw(skin, widget, size, state, &properties);
            let failed = |error| Drawing { quads: Vec::new(), warnings: vec![error] };
            drawings.push((widget.name.clone(), drawing.unwrap_or_else(failed)));
        }
    }
    drawings
}

/// A folder in which the type `W` has the look `W`. The set has the images `Red` and `Blue`.
fn with_looks(renderer: &str, looks: &str) -> Folder {
    let (folder, mut sheet) = (Folder::new(), Painting::new(40, 20, RED));
    sheet.fill(rect([20, 0, 20, 20]), BLUE);
    sheet.save(folder.path("sheet.png"));
    folder.write(
        "a.imageset",
        imageset(&[("Red", rect([2, 2, 6, 4])), ("Blue", rect([22, 2, 8, 8]))]),
    );
    let mapping =
        format!(r#"windowType="W" targetType="DefaultWindow" renderer="{renderer}" lookNFeel="W""#);
    folder.write("a.scheme", format!(r#"<GUIScheme name="a"><LookNFeel filename="a.looknfeel"/><FalagardMapping {mapping}/></GUIScheme>"#));
    folder.write("a.looknfeel", format!("<Falagard>\n{looks}</Falagard>"));
    folder
}

fn filled_with(state: &str, image: &str) -> String {
    let fill = format!(
        r#"<Image name="Set/{image}"/><VertFormat type="Stretched"/><HorzFormat type="Stretched"/>"#
    );
    format!(
        r#"<ImagerySection name="{state}"><ImageryComponent>{fill}</ImageryComponent></ImagerySection>
        <StateImagery name="{state}"><Layer><Section section="{state}"/></Layer></StateImagery>"#
    )
}

fn look(inner: &str) -> String {
    format!(r#"<WidgetLook name="W">{inner}</WidgetLook>"#)
}

fn first_row(folder: &Folder, flags: &str) -> Vec<[u8; 4]> {
    folder.run(&format!("render . W -o out.png --force --size 10x3{flags}")).succeeds();
    folder.picture("out.png").rgba().as_chunks().0[..10].to_vec()
}

#[test]
fn a_state_chooses_its_imagery_and_a_missing_one_falls_back() {
    let folder = with_looks(
        "Core/Button",
        &look(&(filled_with("Normal", "Red") + &filled_with("Hover", "Blue"))),
    );
    assert_eq!(first_row(&folder, ""), [RED; 10]);
    assert_eq!(first_row(&folder, " --state hover"), [BLUE; 10]);
    assert_eq!(first_row(&folder, " --state disabled"), [RED; 10]);
}

#[test]
fn progress_is_clipped_and_the_rest_is_clear_or_the_background() {
    let parts = r#"<NamedArea name="ProgressArea"/><StateImagery name="Enabled"/>"#;
    let folder =
        with_looks("Core/ProgressBar", &look(&(filled_with("EnabledProgress", "Blue") + parts)));
    assert_eq!(
        first_row(&folder, " --property CurrentProgress=0.4"),
        [&[BLUE; 4][..], &[[0; 4]; 6]].concat()
    );
    assert_eq!(first_row(&folder, " --background ff0000"), [RED; 10]);
}

#[test]
fn a_look_gives_the_same_quads_in_the_spellings_of_both_versions() {
    let with = |[inset, corner, centre, picture, colour]: [&str; 5]| {
        look(&format!(
            r#"<PropertyDefinition name="Picture" initialValue="{picture}"/>
            <PropertyDefinition name="Tint" initialValue="FF80FF80"/>
            <ImagerySection name="s">
                <FrameComponent><Area><Dim type="LeftEdge"><AbsoluteDim value="3"/></Dim><Dim type="RightEdge">{inset}</Dim></Area>
                    <Image {corner}/><Image {centre}/><{colour} name="Tint"/></FrameComponent>
                <ImageryComponent><ImageProperty name="Picture"/><HorzFormat type="Tiled"/></ImageryComponent>
            </ImagerySection><StateImagery name="Enabled"><Layer><Section section="s"/></Layer></StateImagery>"#
        ))
    };
    let old = with([
        r#"<UnifiedDim scale="1" type="Width"><DimOperator op="Subtract"><ImageDim imageset="Set" image="Red" dimension="Width">
            <DimOperator op="Multiply"><AbsoluteDim value="2"/></DimOperator></ImageDim></DimOperator></UnifiedDim>"#,
        r#"type="TopRightCorner" imageset="Set" image="Red""#,
        r#"type="Background" imageset="Set" image="Blue""#,
        "set:Set image:Blue",
        "ColourProperty",
    ]);
    let new = with([
        r#"<OperatorDim op="Subtract"><UnifiedDim scale="1" type="Width"/><OperatorDim op="Multiply">
            <ImageDim name="Set/Red" dimension="Width"/><AbsoluteDim value="2"/></OperatorDim></OperatorDim>"#,
        r#"component="TopRightCorner" name="Set/Red""#,
        r#"component="Background" name="Set/Blue""#,
        "Set/Blue",
        "ColourRectProperty",
    ]);
    let quads = |renderer, looks| drawings(&with_looks(renderer, looks).path("")).remove(0).1.quads;
    let (old, new) = (quads("Falagard/Default", &old), quads("Core/Default", &new));
    // 130 wide, less twice the red image's 6.
    assert_eq!((old[0].place.max[0], old.len()), (118.0, 2 + 17));
    assert_eq!(old, new);
}

#[test]
fn an_unknown_renderer_and_a_missing_image_are_named_with_their_lines() {
    let folder = with_looks("Game/Dial", &look(&filled_with("Enabled", "Red")));
    assert_eq!(first_row(&folder, ""), [RED; 10]);
    let said = folder.run("render . W -o b.png").succeeds().err;
    assert!(said.contains("a.scheme: line 1: the renderer Game/Dial is unknown"), "{said}");
    let said = with_looks("Core/Default", &look(&filled_with("Enabled", "Gone")))
        .run("render . W -o b.png")
        .err;
    assert!(said.contains("a.looknfeel: line 2: there is no image Set/Gone"), "{said}");
}

#[test]
fn a_circular_or_malformed_look_is_an_error_with_its_line() {
    let area = r#"<Area><NamedAreaSource name="a"/></Area>"#;
    let circular_area = filled_with("Enabled", "Red").replace("<Image ", &format!("{area}<Image "));
    for (looks, cause) in [
        (
            r#"<WidgetLook name="W" inherits="V"/><WidgetLook name="V" inherits="W"/>"#.into(),
            "inherits from itself",
        ),
        (
            look(r#"<Child type="W" nameSuffix="a"/><Child type="W" nameSuffix="b"/>"#),
            "a child of itself",
        ),
        (look(r#"<PropertyLinkDefinition name="P" targetProperty="P"/>"#), "refers to itself"),
        (
            look(&format!(r#"<NamedArea name="a">{area}</NamedArea>{circular_area}"#)),
            "refers to itself",
        ),
        (look("<NamedArea/>"), "needs the attribute name"),
        (look("<NamedArea>"), ""),
    ] {
        let folder = with_looks("Core/Default", &looks);
        folder.run("render . W -o out.png").fails_saying(&["a.looknfeel: line 2: ", cause]);
        assert!(!folder.path("out.png").exists());
    }
}

#[test]
fn render_names_a_wrong_type_and_replaces_no_file_of_the_skin() {
    let folder = with_looks("Core/Default", &look(&filled_with("Enabled", "Red")));
    folder
        .run("render . V -o out.png")
        .fails_saying(&["no scheme in it maps the type V; the nearest is W"]);
    folder.run("render . W -o sheet.png --force").fails_saying(&["sheet.png"]);
    folder.run("render . W -o a.looknfeel --force").fails_saying(&["a.looknfeel"]);
}

#[test]
#[ignore = "needs the corpus in ../shared"]
fn the_skins_of_cegui_07_are_drawn_whole() {
    let drawings = drawings(&shared("projects/cegui-0.7"));
    let mut warnings =
        Vec::from_iter(drawings.iter().flat_map(|(_, it)| &it.warnings).map(|it| it.brief()));
    warnings.sort();
    warnings.dedup();
    assert!(drawings.len() > 300, "{}", drawings.len());
    let faults_in_the_files = [
        "OgreTray.looknfeel: line 2507: the look OgreTray/StaticShared has no section noframe_background",
        "TaharezLook.looknfeel: line 2259: the widget has no property FrameColours",
        "WindowsLook.scheme: line 43: no looknfeel defines the look WindowsLook/GroupBox",
        "WindowsLookWidgets.scheme: line 10: no looknfeel defines the look WindowsLook/CloseButton",
    ];
    assert_eq!(warnings, faults_in_the_files);
}
