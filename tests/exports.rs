use crate::support::painting::Painting;
use crate::support::{Folder, imageset, rect};
use serde_json::json;

fn folder_with(text: &str) -> (Folder, Painting) {
    let (folder, mut painting) = (Folder::new(), Painting::of_blocks(32, 16, &[]));
    painting.picture(rect([0, 0, 32, 16]), 1);
    painting.save(folder.path("sheet.png"));
    folder.write("a.imageset", text);
    (folder, painting)
}

#[test]
fn any_name_is_extracted_to_a_safe_file_of_its_own() {
    let long = "剑".repeat(200);
    let names =
        ["../x", "a/b", "a\\b", "CON", "nul.txt", "Ab", "aB", " ", "C:x", "é", "e\u{301}", &long];
    let images = Vec::from_iter((0..).zip(names).map(|(x, name)| (name, rect([x, 1, 4, 3]))));
    let (folder, painting) = folder_with(&imageset(&images));
    folder.run("extract a.imageset -o out").succeeds();
    assert_eq!(folder.list(""), ["a.imageset", "out", "sheet.png"]);
    let stems = [
        "_.._x",
        "a_b",
        "a_b_2",
        "_CON",
        "_nul.txt",
        "Ab",
        "aB_2",
        "_ ",
        "C_x",
        "é",
        "e\u{301}_2",
        &long[..120],
    ];
    assert_eq!(folder.list("out").len(), stems.len());
    for (stem, (_, place)) in stems.iter().zip(images) {
        let piece = Painting::of_file(&folder.path(&format!("out/{stem}.png")));
        assert_eq!(piece.part(rect([0, 0, 4, 3])), painting.part(place));
    }
    folder.run("extract a.imageset -o out").fails_saying(&["--force"]);
}

#[test]
fn extracting_never_replaces_the_texture() {
    let (folder, painting) = folder_with(&imageset(&[("sheet", rect([0, 0, 2, 2]))]));
    folder.run("extract a.imageset -o . --force").fails_saying(&["the texture itself"]);
    assert_eq!(Painting::of_file(&folder.path("sheet.png")).0, painting.0);
}

#[test]
fn offsets_reach_other_engines_as_margins_and_pivots() {
    let image = r#"<Image name="a&amp;&quot;" xPos="1" yPos="2" width="8" height="4" xOffset="3" yOffset="-1"/>"#;
    let (folder, _) = folder_with(&imageset(&[]).replace("</", &format!("{image}</")));
    let sheet = folder.run("convert a.imageset --format texturepacker").json();
    let expected = json!({
        "frame": {"x": 1, "y": 2, "w": 8, "h": 4},
        "rotated": false,
        "trimmed": true,
        "spriteSourceSize": {"x": 3, "y": 0, "w": 8, "h": 4},
        "sourceSize": {"w": 11, "h": 4},
        "pivot": {"x": 0.0, "y": 0.25},
        "anchor": {"x": 0.0, "y": 0.25},
    });
    assert_eq!(sheet["frames"]["a&\""], expected);
    assert_eq!(
        (&sheet["meta"]["image"], &sheet["meta"]["size"]),
        (&json!("sheet.png"), &json!({"w": 32, "h": 16}))
    );

    let atlas = folder.run("convert a.imageset --format starling").succeeds().out;
    let expected = r#"<SubTexture name="a&amp;&quot;" x="1" y="2" width="8" height="4" frameX="-3" frameY="0" frameWidth="11" frameHeight="4" pivotX="0" pivotY="1"/>"#;
    assert!(atlas.contains(expected) && atlas.contains(r#"imagePath="sheet.png""#), "{atlas}");
}

#[test]
fn frames_keep_their_order_and_each_has_a_pivot() {
    let names = ["zebra", "10", "apple", "2"];
    let (folder, _) = folder_with(&imageset(&names.map(|name| (name, rect([1, 1, 4, 4])))));
    let run = folder.run("convert a.imageset --format texturepacker");
    assert!(names.map(|name| run.out.find(&format!("\"{name}\":")).unwrap()).is_sorted());
    assert_eq!(run.err, "");
    let sheet = run.json();
    for name in names {
        assert_eq!(sheet["frames"][name]["pivot"], json!({"x": 0.0, "y": 0.0}));
    }
}

#[test]
fn a_box_above_the_texture_is_exported_with_a_note_or_left_out_with_one() {
    let (folder, _) = folder_with(&imageset(&[("high", rect([0, -1, 4, 4]))]));
    for (format, is_kept) in [("texturepacker", false), ("starling", true)] {
        let run = folder.run(&format!("convert a.imageset --format {format}")).succeeds();
        assert!(run.err.contains("\"high\"") && run.err.contains("edge"), "{}", run.err);
        assert_eq!(run.out.contains("\"high\""), is_kept);
    }
}

#[test]
fn a_texture_that_the_engine_cannot_load_gets_a_note() {
    let text = imageset(&[("a", rect([0, 0, 4, 4]))]);
    let (folder, painting) = folder_with(&text);
    painting.save(folder.path("sheet.tga"));
    let dds = image_dds::ddsfile::Dds::new_d3d(image_dds::ddsfile::NewD3dParams {
        width: 4,
        height: 4,
        depth: None,
        format: image_dds::ddsfile::D3DFormat::A8R8G8B8,
        mipmap_levels: None,
        caps2: None,
    });
    dds.unwrap().write(&mut std::fs::File::create(folder.path("sheet.dds")).unwrap()).unwrap();
    for kind in ["TGA", "DDS"] {
        folder.write("a.imageset", text.replace("png", &kind.to_lowercase()));
        for (format, engine) in [("texturepacker", "PixiJS"), ("starling", "Starling")] {
            let notes = folder.run(&format!("convert a.imageset --format {format}")).succeeds().err;
            assert!(notes.contains(&format!("{engine} can't load a {kind}")), "{notes}");
        }
    }
}
