use crate::support::painting::Painting;
use crate::support::{Folder, document_of, imageset, rect};
use atlasbox::document::edits::file;
use atlasbox::imageset::{Finding, Imageset, Severity, TextureState, check, render};

const NEW: &str = r#"<Imageset version="2" name="a" imagefile="a.png">"#;
const OLD: &str = r#"<Imageset Name="a" Imagefile="a.png">"#;

fn errors(set: &Imageset) -> Vec<Finding> {
    let findings = check(set, &render(set), &TextureState::default());
    findings.into_iter().filter(|finding| finding.severity == Severity::Error).collect()
}

#[test]
fn what_cegui_refuses_or_drops_is_an_error_with_its_line_and_a_safe_fix() {
    let cases = [
        (NEW, "<Image name='b'/>\n<Image name='b'/>", 3, "repeats the name on line 2"),
        (NEW, "<Image name='b'\nxPos='1.5'/>", 3, "decimal"),
        (NEW, "<Image name='b' XOffset='-3'/>", 2, "hot spot is lost"),
        (NEW, "<Image name='b' autoScaled='1'/>", 2, "reads as off"),
        (r#"<Imageset name="a" imagefile="a.png">"#, "", 1, "version"),
        (OLD, "<Image Name='b c'/>", 2, "space"),
        (OLD, "<Image Name='full_image'/>", 2, "whole texture"),
    ];
    for (root, images, line, words) in cases {
        let mut document = document_of(&format!("{root}\n{images}\n</Imageset>"));
        let found = errors(&document.content().to_imageset());
        let [error] = &found[..] else { panic!("{images}: {found:?}") };
        assert!(error.line == line && error.problem.contains(words), "{error:?}");

        let id = error.image.and_then(|index| document.content().ids().nth(index));
        document.apply(file::fix(document.content(), [(id, error.fix.as_ref().unwrap())])).unwrap();
        assert_eq!(errors(&document.content().to_imageset()), []);
    }
}

#[test]
fn check_warns_of_odd_boxes_but_not_of_shared_rectangles_or_frame_parts() {
    let folder = Folder::new();
    Painting::of_blocks(20, 20, &[]).save(folder.path("sheet.png"));
    let normal = [
        ("a", [0, 0, 9, 9]),
        ("b", [0, 0, 9, 9]),
        ("aLeft", [0, 0, 3, 9]),
        ("aRight", [3, 0, 6, 9]),
    ];
    folder.write("fine.imageset", imageset(&normal.map(|(name, place)| (name, rect(place)))));
    assert_eq!(folder.run("check fine.imageset").succeeds().out, "");

    folder.write(
        "odd.imageset",
        imageset(&[("flat", rect([0, 0, 5, 0])), ("far", rect([15, 0, 6, 5]))]),
    );
    let printed = folder.run("check odd.imageset").succeeds().out;
    assert!(printed.contains("odd.imageset:2: warning: \"flat\" is empty"), "{printed}");
    assert!(
        printed.contains("odd.imageset:3: warning: \"far\" reaches past the edge"),
        "{printed}"
    );

    folder.write("twice.imageset", imageset(&[("a", rect([0, 0, 1, 1])); 2]));
    folder
        .run("check fine.imageset twice.imageset")
        .fails_saying(&["1 error and 0 warnings in 2 files"]);
}

#[test]
fn a_texture_is_found_however_its_path_is_spelled() {
    let folder = Folder::new();
    Painting::of_blocks(9, 9, &[]).save(folder.path("sets/art/Sheet.png"));
    Painting::of_blocks(9, 9, &[]).save(folder.path("sets/Beside.png"));
    for (written, warning) in [
        ("art\\sheet.PNG", "Write imagefile=\"art/Sheet.png\""),
        ("data/gui/Beside.png", "found in another folder"),
        ("sets/Beside.png", "found in another folder"),
        ("Nowhere.png", "missing"),
    ] {
        let text = imageset(&[("a", rect([0, 0, 9, 9]))]).replace("sheet.png", written);
        folder.write("sets/a.imageset", &text);
        let printed = folder.run("check sets/a.imageset").succeeds().out;
        assert!(printed.contains(warning), "{printed}");
        assert_eq!(folder.run("convert sets/a.imageset").succeeds().out, text);
    }
}
