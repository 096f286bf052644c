//! Builds in every file of `locales`, and gives the Windows program its icon and version.

use rspolib::AsBytes;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=locales");
    println!("cargo::rerun-if-changed=assets/icon.ico");
    let folder = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("locales");
    let out = Path::new(&env::var("OUT_DIR")?).to_owned();
    let mut entries = Vec::new();
    for file in folder.read_dir()? {
        let path = file?.path();
        if let Some(tag) = path.file_stem().filter(|_| path.extension() == Some("po".as_ref())) {
            let compiled = out.join(tag).with_extension("mo");
            let mut catalogue = rspolib::pofile(path.as_path())?;
            // `tr` overlooks the rule if there is a space before it.
            catalogue.metadata.entry("Plural-Forms".into()).or_default().retain(|it| it != ' ');
            fs::write(&compiled, catalogue.as_bytes())?;
            entries.push(format!("Language::new({tag:?}, include_bytes!({compiled:?}))"));
        }
    }
    entries.sort();
    let list =
        format!("static TRANSLATED: [Language; {}] = [{}];", entries.len(), entries.join(", "));
    fs::write(out.join("languages.rs"), list)?;

    // A program that only uses the library has resources of its own.
    if env::var("CARGO_CFG_TARGET_OS")? == "windows" && env::var_os("CARGO_FEATURE_GUI").is_some() {
        let mut resource = winresource::WindowsResource::new();
        if let Err(error) = resource.set_icon("assets/icon.ico").compile() {
            println!(
                "cargo::warning=the program gets no icon, for want of a resource compiler: {error}"
            );
        }
    }
    Ok(())
}
