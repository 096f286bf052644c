//! `rename`: only the referring characters change, in all the files or in none.

use crate::support::game::{SET, bytes_under, game};
use crate::support::{Folder, Run, wait_until};
use atlasbox::base::Progress;
use atlasbox::base::files::checksum;
use atlasbox::base::transaction::commit;
use atlasbox::project::{Index, Renames, Rewrite};

fn rename(folder: &Folder, old: &str, new: &str) -> Run {
    Run::of(folder.command(&format!("rename {SET}")).args([old, new]))
}

fn uses(folder: &Folder, name: &str) -> usize {
    Run::of(folder.command("uses data").arg(name)).succeeds().out.lines().count()
}

#[test]
fn an_image_takes_its_references_along_and_leaves_the_widget_of_its_name() {
    let folder = game();
    let before =
        ["layouts/menu.wnd", "scripts/menu.lua"].map(|file| folder.read(&format!("data/{file}")));
    let run = rename(&folder, "Button", "Knob").succeeds();
    assert!(
        run.out.starts_with("layouts/menu.wnd:5: Button -> Knob\n")
            && run.err.contains("3 references in 3 files")
    );
    assert_eq!(
        folder.read("data/layouts/menu.wnd"),
        before[0].replace("Image\" value=\"Skin/Button", "Image\" value=\"Skin/Knob")
    );
    assert_eq!(
        folder.read("data/scripts/menu.lua"),
        before[1].replace("Image\", \"Skin/Button", "Image\", \"Skin/Knob")
    );
}

#[test]
fn the_set_takes_its_pixmap_font_along_and_whatever_uses_that() {
    let folder = game();
    folder.write(
        "data/b.imageset",
        r#"<Imageset version="2" name="B"><Image name="b" texture="Skin"/></Imageset>"#,
    );
    folder.write("data/a.lua", "getImageset('Skin'):getImage(name)");
    let before = bytes_under(&folder.path(""));
    folder.run(&format!("rename {SET} --set Dark")).succeeds();
    assert!(folder.read("data/a.lua").contains("'Dark'"));
    assert_eq!(uses(&folder, "Dark"), 15);
    assert!(
        folder.read("data/fonts/Skin.font").contains(r#"name="Dark" filename="Skin.imageset""#)
    );
    assert!(folder.read("data/b.imageset").contains(r#"texture="Dark""#));
    let layout = folder.read("data/layouts/menu.wnd");
    assert!(layout.contains(r#"Font" value="Dark""#) && layout.matches("Skin/Button").count() == 3);
    folder.run(&format!("rename {SET} --set Skin")).succeeds();
    assert_eq!(bytes_under(&folder.path("")), before);
}

#[test]
fn any_name_is_text_everywhere_and_renaming_back_gives_the_same_bytes() {
    let folder = game();
    let wide = "\u{feff}<GUILayout>\r<Property name='Image' value='Skin/Arrow'/></GUILayout>";
    folder
        .write("data/wide.layout", Vec::from_iter(wide.encode_utf16().flat_map(u16::to_le_bytes)));
    let gbk = b"<?xml version='1.0' encoding='GBK'?><Falagard><!-- \xC6\xBB --><Image name='Skin/Arrow'/></Falagard>";
    folder.write("data/gbk.looknfeel", gbk);
    let before = bytes_under(&folder.path(""));
    for name in ["Salt & \"Pepper\" <2>", "back\\slash", "a/b", "剑🗡", "&amp;", "100%{", "set:x"]
    {
        rename(&folder, "Arrow", name).succeeds();
        assert_eq!(uses(&folder, &format!("Skin/{name}")), 11, "{name}");
        rename(&folder, name, "Arrow").succeeds();
        assert_eq!(bytes_under(&folder.path("")), before, "{name}");
    }
}

#[test]
fn a_name_that_is_taken_or_cannot_be_written_is_refused() {
    let folder = game();
    folder.write(
        "data/old.layout",
        "<GUILayout><Property Name='Image' Value='set:Skin image:Spare'/></GUILayout>",
    );
    folder.write("data/b.scheme", "<GUIScheme><WindowAlias alias='Skin/Slider'/></GUIScheme>");
    folder.write("data/imagesets/b.imageset", r#"<Imageset version="2" name="B"/>"#);
    let before = bytes_under(&folder.path(""));
    rename(&folder, "Arrow", "Spare")
        .fails_saying(&["Skin.imageset", "Another image has this name"]);
    rename(&folder, "Nothing", "New").fails_saying(&["Skin.imageset", "no image \"Nothing\""]);
    rename(&folder, "Arrow", "It's").fails_saying(&["menu.wnd", "line 7", "formatting tag"]);
    rename(&folder, "Icons/Gem", "Gem[1]").fails_saying(&["menu.lua", "line 4", "']'"]);
    rename(&folder, "Arrow", "Slider").fails_saying(&["Skin.looknfeel", "line 5", "widget"]);
    rename(&folder, "Spare", "A b").fails_saying(&["old.layout", "space"]);
    folder.run(&format!("rename {SET} --set B")).fails_saying(&["b.imageset", "already"]);
    assert_eq!(
        folder.run(&format!("rename {SET} Arrow Pointer --dry-run")).succeeds().out.lines().count(),
        9
    );
    assert_eq!(bytes_under(&folder.path("")), before);
}

#[test]
fn a_read_only_file_stops_it_with_nothing_changed() {
    let folder = game();
    let (before, locked) = (bytes_under(&folder.path("")), folder.path("data/scripts/menu.py"));
    let mut permissions = locked.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&locked, permissions).unwrap();
    let run = rename(&folder, "Arrow", "Pointer");
    assert!(
        run.code == Some(1)
            && run.err.contains("menu.py: it can't be written: the file is read-only")
    );
    assert_eq!(bytes_under(&folder.path("")), before);
}

#[cfg(unix)]
#[test]
fn so_does_a_full_disk() {
    let folder = game();
    folder.write("data/scripts/long.lua", format!("f('Skin/Arrow') --{}", "-".repeat(100_000)));
    let before = bytes_under(&folder.path(""));
    let run =
        folder.run_after("trap '' XFSZ; ulimit -f 32", &format!("rename {SET} Arrow Pointer"));
    assert!(
        run.code == Some(1) && run.err.contains("long.lua: it can't be written"),
        "{}",
        run.err
    );
    assert_eq!(bytes_under(&folder.path("")), before);
}

#[test]
fn so_does_a_file_that_was_changed_since_its_lines_were_listed() {
    let folder = game();
    let index = Index::of(&folder.path("data"), None, &Progress::default()).unwrap();
    let images = [("Arrow".into(), "Pointer".into())].into();
    let renames = Renames { set: "Skin".into(), new_set: None, images };
    let rewrite = Rewrite::plan(&index, &folder.path(SET), &renames).unwrap();
    folder.write("data/scripts/menu.py", "theirs = 'Skin/Arrow'");
    let before = bytes_under(&folder.path(""));
    let errors = [
        commit(&folder.path(SET), &rewrite.files(|_| true)).err(),
        Rewrite::plan(&index, &folder.path(SET), &renames).err(),
    ];
    assert!(errors.iter().all(|error| error.as_ref().unwrap().path().ends_with("menu.py")));
    assert_eq!(bytes_under(&folder.path("")), before);
}

#[test]
fn after_a_kill_at_any_moment_the_next_run_leaves_all_old_or_all_new() {
    let folder = game();
    let scripts: Vec<_> =
        (0..40).map(|n| folder.write(&format!("data/many/{n}.lua"), "f('Skin/Arrow')")).collect();
    let before = bytes_under(&folder.path(""));
    let has_journal = || folder.list("data/imagesets").iter().any(|name| name.contains("atlasbox"));
    let has_copies = || folder.list("data/many").len() > scripts.len();
    let is_renaming = || std::fs::read(&scripts[0]).is_ok_and(|text| text.len() != 15);
    let moments: [&dyn Fn() -> bool; 3] = [&has_journal, &has_copies, &is_renaming];
    for (has_come, next_run) in
        moments.into_iter().zip(["uses data", "check data", &format!("check {SET}")])
    {
        let mut command = folder.command(&format!("rename {SET} Arrow Pointer"));
        let mut child = command
            .stdout(std::process::Stdio::null())
            .stderr(std::process::Stdio::null())
            .spawn()
            .unwrap();
        while !has_come() && child.try_wait().unwrap().is_none() {}
        _ = child.kill();
        child.wait().unwrap();
        // A child process that another test is starting shares the lock for a moment.
        wait_until(|| folder.run(next_run).code == Some(0) && !has_journal());
        if folder.read(SET).contains("Pointer") {
            assert_eq!(uses(&folder, "Skin/Pointer"), 49);
            rename(&folder, "Pointer", "Arrow").succeeds();
        }
        assert_eq!(bytes_under(&folder.path("")), before);
    }
}

#[test]
fn version_1_of_the_journal_is_rolled_back_or_if_it_is_done_tidied_up() {
    for (ending, expected) in [("journal", "old"), ("done", "new")] {
        let folder = game();
        let entry = |path| {
            format!(
                r#"{{"path": "{path}", "old": {}, "new": {}}}"#,
                checksum(b"old"),
                checksum(b"new")
            )
        };
        let journal = format!(
            r#"{{"version": 1, "id": 7, "files": [{}, {}]}}"#,
            entry("../a.txt"),
            entry("../b.txt")
        );
        folder.write(&format!("data/imagesets/.0.atlasbox-{ending}"), journal);
        for (file, text) in [
            ("a.txt", "new"),
            (".atlasbox-7-0.old", "old"),
            ("b.txt", "theirs"),
            (".atlasbox-7-1.old", "old"),
        ] {
            folder.write(&format!("data/{file}"), text);
        }
        folder.run("uses data").succeeds();
        assert_eq!([folder.read("data/a.txt"), folder.read("data/b.txt")], [expected, "theirs"]);
        assert!(
            bytes_under(&folder.path(""))
                .keys()
                .all(|it| !it.to_string_lossy().contains("atlasbox-"))
        );
    }
}
