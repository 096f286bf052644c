//! References in a game's own files and scripts, in any encoding, and the renames that they stop.

use crate::support::game::{SET, bytes_under, game};
use crate::support::{Folder, Run};
use atlasbox::base::files::checksum;

const GBK_MOUSE: &[u8] = b"\xCA\xF3\xB1\xEA";

fn rename(folder: &Folder, rest: &str) -> Run {
    folder.run(&format!("rename {SET} {rest}"))
}

#[track_caller]
fn assert_refused(folder: &Folder, rest: &str, words: &[&str]) {
    let before = bytes_under(&folder.path(""));
    rename(folder, rest).fails_saying(words);
    assert_eq!(bytes_under(&folder.path("")), before);
}

/// In each text, `@` is a reference to `Spare`, and `Spare` itself only looks like one.
#[test]
fn a_rename_changes_every_reference_in_any_text_and_nothing_else() {
    let files = [
        (
            "xml",
            r#"<Items><Item icon="Skin/@" note="see Skin/Spare there"/><Icon> Skin/@ </Icon></Items>"#,
        ),
        (
            "xml",
            r#"<Items><!-- set:Skin image:Spare --><A imageset="Skin" image="@" b="f('Skin/@')"/></Items>"#,
        ),
        ("xml", "<Items><A b='set:Skin image:@'><!-- set:Skin image:Spare --></Itemz>"),
        ("xml", "<Items>R & D <![CDATA[set:Skin image:@]]></Items>"),
        ("json", r#"{"a": ["Skin/@", "Skin\/@", "Skin/SpareX"], "Skin/@": "set:Skin image:@"}"#),
        ("txt", "1\tPotion\tset:Skin image:@\t3\r\n2\tSkin/@\tart/Skin/Spare\tSkin/Spare.png\r\n"),
        ("csv", "1,set:Skin image:@,set:Skin image:@;2,\"Skin/@\",set:Skin image:Spare_2"),
        ("ini", "; Skin/Spare\nicon = Skin/@\nother Skin/@\n# set:Skin image:Spare"),
        (
            "layout",
            "<GUILayout><Property Name='Text' Value='kind:ally set:Skin image:@'/><UserString name='a' value='Skin/@'/></GUILayout>",
        ),
        (
            "looknfeel",
            "<Falagard><Section controlProperty='Image' controlValue='Skin/@'/></Falagard>",
        ),
        (
            "lua",
            "icons = { -- more...\n  'Skin/@', ('Skin/@') }\nf(a .. 'set:Skin image:@' .. ' x:1')",
        ),
        ("lua", "setWindowProperty('NameText', 'Image', 'Skin/@') setImageAndText('Skin/@', 'a')"),
        ("lua", "setText(function() icon = 'Skin/@' end) -- 'set:Skin image:Spare'"),
        (
            "cpp",
            "show( // ported from C++\n  L\"Skin/@\" /* + */);\n#define ICON \"Skin/@\"\nINT a;",
        ),
        (
            "cpp",
            r#"load("<Property value=\"Skin/@\"/>"); f(PREFIX "Skin/Spare"); return "Skin/@";"#,
        ),
        ("py", "f(u'Skin/@')  # 'Skin/Spare'\ng('set:Skin image:@\\n')"),
        ("js", "f(`Skin/@`); // 'Skin/Spare'\ns.replace(/'/g, ''); f('set:Skin image:@')"),
        ("cs", r#"var p = ＠"C:\dir\"; f("Skin/@"); b.SetImage("Skin", "@");"#),
        (
            "lua",
            "t = {imageset = 'Skin', image = '@'} b:setIconAndText([[\nSkin/@]]) require 'Skin/Spare'",
        ),
        ("lua", "f('set:Skin image:@奖励', 'set:Skin image:Spare#' .. n)"),
        ("txt", "1 Potion Skin/@ 20\ncursor Skin/@ // why\nDraw Skin/Spare again"),
        ("xml", "<A on='f(&quot;Skin/@&quot;)'/>"),
        ("log", "set:Skin image:Spare"),
    ];
    let folder = game();
    let path = |number: usize| format!("data/own/{number}.{}", files[number].0);
    for (number, (_, text)) in files.iter().enumerate() {
        folder.write(&path(number), text.replace('@', "Spare").replace('＠', "@"));
    }
    rename(&folder, "Spare Used").succeeds();
    for (number, (_, text)) in files.iter().enumerate() {
        assert_eq!(folder.read(&path(number)), text.replace('@', "Used").replace('＠', "@"));
    }
}

#[test]
fn a_script_that_mixes_encodings_keeps_all_its_other_bytes() {
    let folder = game();
    // Shift_JIS ends the first string's character with a backslash.
    let script = |name: &str| {
        let line = format!("\nf('剑', 'set:Skin image:{name}') -- ");
        let last = format!("\", \"Skin/{name}\")");
        [b"-- ", GBK_MOUSE, line.as_bytes(), b"\xA9\ng(\"\x95\x5C", last.as_bytes()].concat()
    };
    folder.write("data/a.lua", script("Spare"));
    assert_eq!(folder.run("uses data Skin/Spare").succeeds().out.lines().count(), 2);
    rename(&folder, "Spare 箭头 --encoding gbk").succeeds();
    assert_eq!(folder.bytes("data/a.lua"), script("箭头"));
    rename(&folder, "箭头 Spare --encoding gbk").succeeds();
    assert_eq!(folder.bytes("data/a.lua"), script("Spare"));
}

#[test]
fn a_named_encoding_is_written_only_to_the_files_that_need_it() {
    let folder = game();
    let old_script = |name: &[u8]| [b"-- ", GBK_MOUSE, b"\nf('Skin/", name, b"')"].concat();
    folder.write("data/old.lua", old_script(b"Arrow"));
    folder.write("data/new.lua", "-- café\nf('Skin/Arrow')");
    rename(&folder, "Arrow 鼠标 --encoding gbk").succeeds();
    assert_eq!(folder.bytes("data/old.lua"), old_script(GBK_MOUSE));
    for file in [SET, "data/new.lua", "data/looknfeel/Skin.looknfeel"] {
        assert!(folder.read(file).contains("鼠标"), "{file}");
    }
    let uses = folder.run("uses data Skin/鼠标 --encoding gbk").succeeds().out;
    assert_eq!(uses.lines().count(), 11);
}

#[test]
fn a_script_is_read_in_the_encoding_that_the_sets_declare() {
    let folder = Folder::new();
    let head = b"<?xml version='1.0' encoding='GBK'?><Imageset Name='S'><Image Name='";
    folder.write("a.imageset", [head, GBK_MOUSE, b"'/></Imageset>"].concat());
    folder.write("a.lua", [b"f('set:S image:", GBK_MOUSE, b"')"].concat());
    assert_eq!(folder.run("uses .").succeeds().out, "a.lua:1: S/鼠标\n");
}

#[test]
fn a_script_is_read_in_the_encoding_that_gives_the_sets_names() {
    let folder = game();
    rename(&folder, "Spare 鼠标").succeeds();
    folder.write("data/a.lua", [b"f('set:Skin image:", GBK_MOUSE, b"')"].concat());
    rename(&folder, "鼠标 Mouse").succeeds();
    assert_eq!(folder.read("data/a.lua"), "f('set:Skin image:Mouse')");
}

#[test]
fn a_game_that_is_all_in_gbk_stays_so() {
    let folder = Folder::new();
    folder.write(
        "a.imageset",
        "<?xml version='1.0' encoding='GB2312'?><Imageset Name='S'><Image Name='A'/></Imageset>",
    );
    folder.write("a.lua", "f('set:S image:A')");
    folder.run("rename a.imageset A 鼠标 --encoding gbk --project .").succeeds();
    assert_eq!(folder.bytes("a.lua"), [b"f('set:S image:", GBK_MOUSE, b"')"].concat());
}

#[test]
fn a_name_that_is_built_at_run_time_is_a_reason_and_follows_its_set() {
    let folder = game();
    let lines = [
        "f('set:Skin image:' .. icon)",
        "f(('set:Skin image:Sp%s'):format(n))",
        "f(getImage('Skin', name))",
        "f(skin .. '/Spare')",
        "f('set:Skin image:Arr' .. n, createWindow('Skin/' .. kind))",
    ];
    folder.write("data/a.lua", lines.join("\n"));
    let report = folder.run("uses data Skin/Spare --format json").json();
    let reasons = report["maybe_used"].as_array().unwrap().iter();
    let reasons = reasons.map(|it| format!("{}:{} {}", it["file"], it["line"], it["pattern"]));
    let expected =
        ["a.lua:1 *", "a.lua:2 Sp*", "a.lua:3 *", "a.lua:4 Spare", "scripts/menu.lua:4 Spare*"];
    assert_eq!(Vec::from_iter(reasons.map(|it| it.replace('"', ""))), expected);

    assert!(rename(&folder, "Spare Used --dry-run").succeeds().err.contains("warning: a.lua:1:"));
    assert!(rename(&folder, "--set Gold").succeeds().err.contains("warning: a.lua:4:"));
    let renamed = lines.join("\n").replace("set:Skin", "set:Gold").replace("'Skin'", "'Gold'");
    assert_eq!(folder.read("data/a.lua"), renamed);
}

#[test]
fn a_file_that_holds_the_old_name_and_cannot_be_searched_stops_a_rename() {
    let wide = Vec::from_iter("x = 'Skin/Spare'".encode_utf16().flat_map(u16::to_le_bytes));
    let files: [(&str, &[u8]); 3] = [
        ("cut.looknfeel", b"<Falagard><Image imageset='Skin' image='Spare'/>"),
        ("menu.luac", b"\x1bLua\0\x05Skin\0\x06SpareA"),
        ("wide.txt", &wide),
    ];
    for (name, bytes) in files {
        let folder = game();
        folder.write(&format!("data/{name}"), bytes);
        folder.write("data/game.exe", b"MZ\0Skin/Arrow\0");
        assert_refused(&folder, "Spare Used", &[name, "old name"]);
        assert_refused(&folder, "--set Gold", &[name, "old name"]);
        rename(&folder, "Arrow Pointer").succeeds();
    }
}

#[test]
fn a_name_that_would_break_the_game_is_refused() {
    let folder = game();
    folder.write("data/fonts/a.font", "<Font name='Sans' filename='a.ttf' type='FreeType'/>");
    folder.write(
        "data/a.scheme",
        "<GUIScheme><ImagesetFromImage name='Logo' filename='a.png'/></GUIScheme>",
    );
    folder.write("data/a.cpp", r#"addBitmapImageFromFile("Skin/Sky", "a.png");"#);
    folder.write("data/a.txt", "icon Skin/Spare");
    assert_refused(&folder, "--set Sans", &["a.font", "already"]);
    assert_refused(&folder, "--set Logo", &["a.scheme", "already"]);
    assert_refused(&folder, "--set set:x", &["set:"]);
    assert_refused(&folder, "Arrow Sky", &["a.cpp", "already"]);
    assert_refused(&folder, "Spare a,b", &["a.txt", "','"]);
    Run::of(folder.command(&format!("rename {SET} Spare")).arg("a b"))
        .fails_saying(&["a.txt", "found again"]);
}

#[test]
fn a_pixmap_font_is_followed_into_scripts() {
    let folder = game();
    let script =
        r#"FontManager::getSingleton().get("@"); fonts->isDefined("@"); names.get("Skin");"#;
    folder.write("data/a.cpp", script.replace('@', "Skin"));
    rename(&folder, "--set Gold").succeeds();
    assert_eq!(folder.read("data/a.cpp"), script.replace('@', "Gold"));
}

#[test]
fn check_blames_nothing_that_works() {
    let folder = game();
    folder.write(
        "data/a.looknfeel",
        "<Falagard version='7'><WidgetLook name='Skin/Tip'><Property name='ShowImage' value='true'/>\
         <Property name='OnShow' value='Skin/Tip/Appear'/><AnimationDefinition name='Appear'/>\
         <Property name='Image' value='Skin/Sky'/></WidgetLook></Falagard>",
    );
    folder.write(
        "data/a.cpp",
        r#"setCursorImage(LOOK "/Arrow"); addBitmapImageFromFile("Skin/Sky", "a.png");
           set.defineImage("Late", area); setProperty("Image", "set:Skin image:Late");"#,
    );
    folder.write("data/README.txt", "Write set:Name image:Arrow, or offset:Skin image:3.");
    assert_eq!(folder.run("check data").succeeds().out, "");
}

#[test]
fn check_reports_a_scheme_that_loads_both_versions() {
    let folder = game();
    folder.write("data/looknfeel/Old.looknfeel", "<Falagard/>");
    folder.write("data/fonts/Old.font", "<Font Name='Old'/>");
    folder.write(
        "data/schemes/a.scheme",
        "<GUIScheme name='a'>\n<LookNFeel filename='Skin.looknfeel'/>\n\
         <LookNFeel filename='Old.looknfeel'/>\n<Font filename='Old.font'/></GUIScheme>",
    );
    let run = folder.run("check data");
    let blamed =
        ["a.scheme:3: error: looknfeel/Old.looknfeel", "a.scheme:4: error: fonts/Old.font"];
    assert!(
        run.out.lines().count() == 2 && blamed.iter().all(|it| run.out.contains(it)),
        "{}",
        run.out
    );
}

#[cfg(unix)]
#[test]
fn a_linked_folder_of_imagesets_finds_its_game_also_from_inside() {
    let folder = game();
    std::fs::rename(folder.path("data/imagesets"), folder.path("art")).unwrap();
    std::os::unix::fs::symlink("../art", folder.path("data/imagesets")).unwrap();
    assert_eq!(rename(&folder, "Arrow Tip").succeeds().out.lines().count(), 9);
    let inside = folder.run_after("cd data/imagesets", "rename Skin.imageset Tip Arrow");
    assert_eq!(inside.succeeds().out.lines().count(), 9);
}

#[test]
fn of_two_runs_at_once_none_that_succeeds_is_lost() {
    let folder = game();
    let other = folder.read(SET).replace("\"Skin\"", "\"Other\"");
    let renames = [
        (SET, "Skin", "Spare", "One"),
        (SET, "Skin", "A", "Two"),
        ("data/b.imageset", "Other", "A", "Three"),
    ];
    let before = folder.read(SET);
    for _ in 0..10 {
        folder.write(SET, &before);
        folder.write("data/b.imageset", &other);
        folder.write("data/a.lua", "f('Skin/Spare', 'Other/A')");
        std::fs::remove_file(folder.path("data/fonts/Skin.font")).ok();
        let runs = std::thread::scope(|scope| {
            let folder = &folder;
            let start = |(file, _, old, new)| {
                scope.spawn(move || folder.run(&format!("rename {file} {old} {new}")))
            };
            renames.map(start).map(|thread| thread.join().unwrap())
        });
        assert!(runs.iter().any(|run| run.code == Some(0)));
        for ((file, set, _, new), run) in renames.into_iter().zip(runs) {
            let is_done = run.code == Some(0);
            assert_eq!(folder.read(file).contains(&format!("\"{new}\"")), is_done, "{}", run.err);
            assert_eq!(
                folder.read("data/a.lua").contains(&format!("{set}/{new}")),
                is_done && new != "Two"
            );
        }
    }
}

#[test]
fn a_file_that_was_edited_before_the_rollback_is_named() {
    for command in ["uses data".into(), format!("check {SET}")] {
        let folder = game();
        let (old, new) = (checksum(b"old"), checksum(b"new"));
        let files = format!(r#"[{{"path": "../a.txt", "old": {old}, "new": {new}}}]"#);
        let journal =
            format!("data/imagesets/.{:016x}.atlasbox-journal", checksum(b"Skin.imageset"));
        folder.write(&journal, format!(r#"{{"version": 1, "id": 7, "files": {files}}}"#));
        folder.write("data/a.txt", "new, and edited");
        folder.write("data/.atlasbox-7-0.old", "old");
        let err = folder.run(&command).succeeds().err;
        assert!(err.contains("a.txt: it was edited") && !err.contains("agree again"), "{err}");
    }
}
