//! What the command line refuses to write, and what it leaves behind.

use crate::support::painting::Painting;
use crate::support::{Folder, imageset, rect, set_of};
use atlasbox::Rect;
use atlasbox::base::limits;

const BLOCKS: [Rect; 2] = [rect([2, 6, 10, 10]), rect([20, 2, 12, 14])];
const SIDE: &str = r#"{"version": 1, "boxes": [{"image": "image_001", "center": [4, 4], "half_extents": [3, 1], "degrees": 30}]}"#;

/// A command that lacks only its output, one of its inputs, and what that is called.
const INPUTS: [(&str, &str, &str); 13] = [
    ("detect sheet.png -o", "sheet.png", "the texture"),
    ("detect sheet.png --preview", "sheet.png", "the texture"),
    ("convert a.imageset -o", "sheet.png", "the texture"),
    ("convert a.imageset -o", "a.imageset.oriented.json", "side file"),
    ("convert a.imageset --format json -o", "sheet.png", "the texture"),
    ("convert a.imageset --format json -o", "a.imageset", "the imageset"),
    ("convert a.imageset --format json -o", "a.imageset.oriented.json", "side file"),
    ("convert a.imageset --format texturepacker -o", "a.imageset", "the imageset"),
    ("convert a.imageset --format starling -o", "a.imageset", "the imageset"),
    ("update a.imageset -o", "sheet.png", "the texture"),
    ("update a.imageset --previous old.png -o", "old.png", "the previous texture"),
    ("voxels sheet.png old.png -o", "old.png", "a slice"),
    ("obb rock.xyz --format obj -o", "rock.xyz", "the mesh"),
];

fn sheet() -> Painting {
    Painting::of_blocks(40, 20, &BLOCKS)
}

/// Its imageset boxes only the first block.
fn folder() -> Folder {
    let folder = Folder::new();
    sheet().save(folder.path("sheet.png"));
    sheet().save(folder.path("old.png"));
    folder.write("a.imageset", imageset(&[("image_001", BLOCKS[0])]));
    folder.write("rock.xyz", "1 1 1\n1 -1 -1\n-1 1 -1\n-1 -1 1\n");
    std::fs::create_dir(folder.path("sub")).unwrap();
    folder
}

/// Other paths to the file `name`.
fn aliases(folder: &Folder, name: &str) -> Vec<std::path::PathBuf> {
    std::fs::hard_link(folder.path(name), folder.path("hard")).unwrap();
    let mut paths = vec![format!("./{name}"), format!("sub/../{name}"), "hard".into()];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(name, folder.path("soft")).unwrap();
        std::os::unix::fs::symlink(".", folder.path("here")).unwrap();
        paths.extend(["soft".into(), format!("here/{name}")]);
    }
    if cfg!(windows) {
        paths.push(name.to_uppercase());
    }
    paths.into_iter().map(Into::into).chain([name.into(), folder.path(name)]).collect()
}

#[test]
fn force_does_not_replace_an_input_of_another_kind_by_any_path() {
    for (line, input, role) in INPUTS {
        let folder = folder();
        folder.write("a.imageset.oriented.json", SIDE);
        let before = std::fs::read(folder.path(input)).unwrap();
        for alias in aliases(&folder, input) {
            crate::support::Run::of(folder.command(line).arg(&alias).arg("--force"))
                .fails_saying(&[role, "itself"]);
            assert_eq!(std::fs::read(folder.path(input)).unwrap(), before, "{line} {alias:?}");
        }
    }
}

#[test]
fn extract_does_not_replace_the_texture_with_an_image_of_its_name() {
    let folder = folder();
    folder.write("a.imageset", imageset(&[("sheet", BLOCKS[0])]));
    folder.run("extract a.imageset -o sub/.. --force").fails_saying(&["the texture itself"]);
    assert_eq!(Painting::of_file(&folder.path("sheet.png")).0, sheet().0);
}

#[test]
fn a_result_and_its_preview_do_not_share_a_file_that_is_yet_to_be_made() {
    let folder = folder();
    let before = folder.list("");
    for outputs in ["-o out --preview sub/../out", "-o out --preview out.oriented.json --oriented"]
    {
        folder.run(&format!("detect sheet.png --force {outputs}")).fails_saying(&["the preview"]);
        assert_eq!(folder.list(""), before);
    }
}

#[test]
fn an_imageset_is_rewritten_in_place_and_keeps_its_oriented_boxes() {
    let folder = folder();
    folder.write("a.imageset.oriented.json", SIDE);
    folder.run("convert a.imageset --cegui 0.7 -o ./a.imageset --force").succeeds();
    folder.run("update a.imageset -o sub/../a.imageset --force").succeeds();
    assert!(folder.read("a.imageset").contains("XPos"));
    let images = &folder.run("convert a.imageset --format json").json()["images"];
    assert_eq!((&images[0]["oriented"]["degrees"], &images[1]["x"]), (&30.0.into(), &20.into()));
}

#[test]
fn a_stale_side_file_at_the_target_is_in_the_way_and_is_never_adopted() {
    for line in ["detect sheet.png", "convert a.imageset", "update a.imageset"] {
        let folder = folder();
        let side = folder.write("b.imageset.oriented.json", SIDE);
        folder.run(&format!("{line} -o b.imageset")).fails_saying(&["oriented.json", "--force"]);
        assert!(side.exists() && !folder.path("b.imageset").exists(), "{line}");
        folder.run(&format!("{line} -o b.imageset --force")).succeeds();
        assert!(!side.exists() && folder.path("b.imageset").exists(), "{line}");
    }
}

#[test]
#[ignore = "slow"]
fn update_does_not_write_a_file_that_is_too_large_to_open() {
    let folder = folder();
    let set = folder.read("a.imageset");
    let padding = " ".repeat(limits::IMAGESET_BYTES as usize - set.len());
    let path = folder.write("a.imageset", set + &padding);
    folder.run("update a.imageset -o a.imageset --force").fails_saying(&["would be larger"]);
    assert_eq!(path.metadata().unwrap().len(), limits::IMAGESET_BYTES);
}

#[cfg(target_os = "linux")]
#[test]
fn a_write_that_is_killed_leaves_the_old_file_and_no_draft() {
    let folder = folder();
    let text = imageset(&[("a", BLOCKS[0]); 99]);
    folder.write("a.imageset", &text);
    let before = folder.list("");
    // Passing the limit on a file's size kills the process in the middle of its write.
    let line = "convert a.imageset --cegui 0.7 -o a.imageset --force";
    assert_eq!(folder.run_after("ulimit -c 0; ulimit -f 1", line).code, None);
    assert_eq!((folder.read("a.imageset"), folder.list("")), (text, before));
}

#[test]
fn the_next_write_removes_abandoned_drafts_and_nothing_else() {
    let folder = folder();
    for name in ["dead00", "alive0", "my-notes"] {
        folder.write(&format!("sub/.atlasbox-{name}"), "<Imageset");
    }
    let writer = std::fs::File::open(folder.path("sub/.atlasbox-alive0")).unwrap();
    writer.lock().unwrap();
    folder.run("detect sheet.png -o sub/b.imageset").succeeds();
    assert_eq!(folder.list("sub"), [".atlasbox-alive0", ".atlasbox-my-notes", "b.imageset"]);
}

// Other systems refuse such a name.
#[cfg(target_os = "linux")]
#[test]
fn a_path_that_is_not_unicode_is_refused_only_where_imagefile_would_hold_it() {
    use crate::support::Run;
    use std::os::unix::ffi::OsStrExt;
    let folder = folder();
    let odd = folder.path("").join(std::ffi::OsStr::from_bytes(b"caf\xE9"));
    let texture = sheet().save(odd.join("sheet.png"));
    let detect = |flags: &str| folder.command(&format!("detect {flags}"));
    Run::of(detect("-o b.imageset").arg(&texture)).fails_saying(&["not Unicode", "rename it"]);
    assert!(!folder.path("b.imageset").exists());
    assert_eq!(Run::of(detect("--format json").arg(&texture)).rects(), BLOCKS);

    Run::of(detect("-o").args([&odd, &texture])).succeeds();
    let written = std::fs::read_to_string(odd.join("sheet.imageset")).unwrap();
    assert_eq!(set_of(&written).header.imagefile, "sheet.png");
}

#[test]
fn a_path_of_over_260_characters_is_written_and_replaced() {
    let folder = folder();
    let deep = vec!["d".repeat(60); 5].join("/");
    sheet().save(folder.path(&format!("{deep}/sheet.png")));
    for _ in 0..2 {
        folder.run(&format!("detect {deep}/sheet.png -o {deep}/b.imageset --force")).succeeds();
    }
    assert_eq!(set_of(&folder.read(&format!("{deep}/b.imageset"))).header.imagefile, "sheet.png");
    assert_eq!(folder.list(&deep), ["b.imageset", "sheet.png"]);
}
