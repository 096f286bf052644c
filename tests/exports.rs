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

#[test]
fn an_extracted_file_has_one_ending() {
    let names = ["coin.png", "Gem.JPG", "v1.2", "coin", ".png"];
    let (folder, _) = folder_with(&imageset(&names.map(|name| (name, rect([1, 1, 4, 4])))));
    folder.run("extract a.imageset -o out").succeeds();
    assert_eq!(folder.list("out"), ["Gem.png", "_.png.png", "coin.png", "coin_2.png", "v1.2.png"]);
}

#[test]
fn a_frame_with_a_pivot_is_untrimmed_to_its_own_size() {
    let (folder, _) = folder_with("");
    let frame = |side: u32| json!({"frame": {"x": 0, "y": 0, "w": side, "h": side}, "pivot": {"x": 0.5, "y": 0.5}});
    let sheet =
        json!({"frames": {"rock1": frame(4), "rock2": frame(10)}, "meta": {"image": "sheet.png"}});
    folder.write("a.json", sheet.to_string());
    folder.run("convert a.json -o a.imageset --force").succeeds();
    for source in ["a.json", "a.imageset"] {
        folder.run(&format!("extract {source} --untrim -o out --force")).succeeds();
        assert_eq!(
            ["out/rock1.png", "out/rock2.png"].map(|it| folder.picture(it).width()),
            [4, 10]
        );
    }
}

#[test]
fn a_libgdx_atlas_comes_back_as_it_was_also_through_an_imageset() {
    let region = |name: &str, x: i32, patch: &str, index: i32| {
        format!(
            "{name}\n  rotate: false\n  xy: {x}, 0\n  size: 8, 8\n{patch}  orig: 8, 8\n  offset: 0, 0\n  index: {index}\n"
        )
    };
    let text = [
        "\nsheet.png\nsize: 32, 16\nformat: RGBA4444\nfilter: MipMap, Nearest\nrepeat: y\nscale: 0.5\n".into(),
        region("run", 0, "", 4),
        region("run", 8, "", 5),
        region("button_1", 16, "  split: 1, 2, 3, 4\n  pad: 2, 2, -1, -1\n", -1),
    ];
    let (folder, _) = folder_with("");
    folder.write("a.atlas", text.concat());
    folder.run("convert a.atlas -o a.imageset --force").succeeds();
    for source in ["a.atlas", "a.imageset"] {
        let run = folder.run(&format!("convert {source} --format libgdx"));
        assert_eq!((run.out, run.err), (text.concat(), String::new()));
    }
    let run = folder.run("convert a.atlas --format texturepacker");
    assert!(run.err.contains("filters, texture repeat, nine-patch padding"), "{}", run.err);
    let sheet = run.json();
    assert_eq!([&sheet["meta"]["scale"], &sheet["meta"]["format"]], ["0.5", "RGBA4444"]);
    let borders = json!({"left": 1, "right": 2, "top": 3, "bottom": 4});
    assert_eq!(sheet["frames"]["button_1"]["borders"], borders);

    folder.write("a.atlas", "sheet.png\nsize:32,16\na\nbounds:0,0,1,1");
    let exported = folder.run("convert a.atlas --format libgdx").out;
    assert!(exported.contains("filter: Nearest, Nearest"), "libGDX's default");
}

#[test]
fn json_keeps_its_scale_animations_durations_and_borders() {
    let (folder, _) = folder_with("");
    let borders = json!({"x": 3, "y": 4, "w": 2, "h": 3});
    let frame = json!({"frame": {"x": 0, "y": 0, "w": 8, "h": 8}, "duration": 120,
        "spriteSourceSize": {"x": 1, "y": 2}, "sourceSize": {"w": 10, "h": 10}, "scale9Borders": borders});
    let meta = json!({"image": "sheet.png", "scale": 2});
    let sheet = json!({"frames": {"a": frame}, "animations": {"idle": ["a", "a"]}, "meta": meta});
    folder.write("a.json", sheet.to_string());
    let exported = folder.run("convert a.json --format texturepacker").json();
    assert_eq!(exported["meta"]["scale"], "2");
    assert_eq!(exported["animations"], sheet["animations"]);
    assert_eq!(exported["frames"]["a"]["duration"], 120);
    assert_eq!(exported["frames"]["a"]["scale9Borders"], borders);
    let atlas = folder.run("convert a.json --format libgdx").out;
    assert!(atlas.contains("scale: 2\n") && atlas.contains("split: 2, 4, 2, 3\n"), "{atlas}");
}
