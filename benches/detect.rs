//! Detection on three real sheets tiled to 4096², beside a plain read, the literal algorithm
//! and OpenCV. Needs `../shared` and `pip install opencv-python-headless`.

#[path = "../tests/support/literal.rs"]
mod literal;
mod support;

use atlasbox::{Method, Rect, Settings, Texture, detect};
use std::slice::from_ref;
use support::{at_least, at_most, best_of, peer, save_png, tiled};

struct Sheet {
    file: &'static str,
    times_opencv: f64,
    /// A size, and one with ten times its pixels. The dense sheet must stay under the box limit.
    growth: [(u32, u32); 2],
}

const LARGE: [(u32, u32); 2] = [(4096, 4096), (16384, 10240)];
const SHEETS: [Sheet; 3] = [
    Sheet { file: "cegui/GameMenuSample.png", times_opencv: 25.0, growth: LARGE },
    Sheet { file: "opendungeons/ODIcons.png", times_opencv: 10.0, growth: LARGE },
    Sheet {
        file: "cegui/WindowsLook.png",
        times_opencv: 4.0,
        growth: [(2048, 1408), (4096, 7040)],
    },
];

fn time(textures: &[Texture], method: Method) -> f64 {
    let mut settings = Settings::default();
    settings.method = method;
    let boxes = |texture| detect(texture, &settings).expect("boxes within the limit");
    let run = || Vec::from_iter(textures.iter().map(boxes));
    // About as long in all as OpenCV's runs, so that both have the same chance of a quiet moment.
    best_of((600.0 / best_of(1, run)).max(7.0) as usize, run) / textures.len() as f64
}

fn main() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let png = folder.path().join("sheet.png");
    let png_text = png.to_str().expect("a Unicode path");
    for sheet in SHEETS {
        let original =
            Texture::open(format!("../shared/corpus/scored/{}", sheet.file)).expect("the corpus");
        let texture = tiled(&original, 4096, 4096);
        save_png(&texture, &png);
        let alpha_at = |x: i32, y: i32| texture.rgba()[4 * (4096 * y + x) as usize + 3] > 0;
        let boxes = atlasbox::merge_boxes(Rect::new(0, 0, 4096, 4096), alpha_at).len();

        let words = texture.rgba().as_chunks::<8>().0;
        let read = best_of(15, || {
            std::hint::black_box(words).iter().fold(0, |all, &word| all ^ u64::from_ne_bytes(word))
        });
        let merge = time(from_ref(&texture), Method::Merge);
        // The whole of the dense sheet would take it most of an hour.
        let literal = best_of(1, || literal::literal_merge(Rect::new(0, 0, 1024, 1024), alpha_at));
        let [label, from_rgba, read_and_label] = peer(&["opencv", png_text])[..] else {
            panic!("three numbers")
        };
        let command = [
            "process",
            env!("CARGO_BIN_EXE_atlasbox"),
            "detect",
            png_text,
            "--method",
            "merge",
            "--format",
            "json",
        ];
        let [process, peak_mb] = peer(&command)[..] else { panic!("two numbers") };

        println!("{}: {boxes} boxes", sheet.file);
        println!(
            "  merge {merge:.2} ms, plain read {read:.2} ms, OpenCV {label:.1} ms, literal on 1/16 of it {literal:.0} ms"
        );
        println!(
            "  whole process {process:.0} ms and {peak_mb:.0} MB, OpenCV's read and label {read_and_label:.0} ms"
        );
        if boxes < 1000 {
            at_most("merge / plain read", merge / read, 1.5);
        }
        at_least("OpenCV from RGBA / merge", from_rgba / merge, sheet.times_opencv);
        at_least("OpenCV from a ready mask / merge", label / merge, sheet.times_opencv);
        at_least("OpenCV's read and label / whole process", read_and_label / process, 1.5);
        at_most(
            "peak memory / allowance",
            peak_mb / (1.5 * texture.rgba().len() as f64 / 1e6 + 50.0),
            1.0,
        );
        // Ten small sheets in turn, since one alone would stay in the cache between runs.
        let [small, large] = sheet.growth.map(|(width, height)| tiled(&original, width, height));
        let (small, large) = (vec![small; 10], [large]);
        let growth = |method| time(&large, method) / time(&small, method);
        at_most("merge on ten times the pixels", growth(Method::Merge), 12.0);
        if boxes < 10_000 {
            let smart = time(from_ref(&texture), Method::Smart);
            let process = peer(&[&command[..4], &command[6..]].concat())[0];
            println!("  smart {smart:.0} ms, and its whole process {process:.0} ms");
            at_least("OpenCV's read and label / smart's process", read_and_label / process, 1.5);
            at_most("smart on ten times the pixels", growth(Method::Smart), 12.0);
        }
    }
}
