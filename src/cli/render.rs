use super::Failure;
use super::output::{refuse_existing, tell};
use super::values::{EncodingFlag, background, size};
use crate::base::files::write_atomically;
use crate::base::{FileError, Guard, Progress, limits};
use crate::cegui::draw::{self, Skin, State, usual_size};
use crate::cegui::library::{Assets, Library};
use crate::project::Index;
use crate::texture::Background;
use std::path::PathBuf;

/// Draw a widget as CEGUI does on a 1280×720 display, into a PNG
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  atlasbox render datafiles TaharezLook/Button -o button.png --state hover --property Text=OK
  atlasbox render datafiles TaharezLook/FrameWindow -o window.png --size 280x200")]
pub struct Render {
    /// The folder with the schemes, looknfeels and imagesets
    folder: PathBuf,
    /// A widget type that a scheme in the folder maps
    #[arg(value_name = "TYPE")]
    widget_type: String,
    /// The PNG to write
    #[arg(short, long, value_name = "PICTURE")]
    output: PathBuf,
    /// The widget's size, which otherwise suits its kind
    #[arg(long, value_name = "WxH", value_parser = widget_size)]
    size: Option<[u16; 2]>,
    /// hover and pushed are as with the pointer at the widget's centre
    #[arg(long, default_value = "normal")]
    state: NamedState,
    /// Set a property, such as Text=OK or CurrentProgress=0.4. It can be repeated
    #[arg(long = "property", value_name = "NAME=VALUE", value_parser = property)]
    properties: Vec<(String, String)>,
    /// The colour behind the widget, which is otherwise clear
    #[arg(long, value_name = "RRGGBB", value_parser = colour)]
    background: Option<[u8; 4]>,
    /// Replace a file that exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    encoding: EncodingFlag,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum NamedState {
    Normal,
    Hover,
    Pushed,
    Disabled,
}

impl Render {
    pub(super) fn run(self) -> Result<(), Failure> {
        let progress = Progress::default();
        let files = Index::of(&self.folder, self.encoding.encoding, &progress)?.skin_files();
        let sets = files.imagesets.iter().map(|(_, path)| path);
        Guard::of(
            sets.chain(&files.schemes).chain(&files.looknfeels).chain(&files.fonts),
            "a file of the skin",
        )
        .allows(&self.output)?;
        refuse_existing(&self.output, self.force)?;

        let library = Library::load(files, |scheme| scheme.maps(&self.widget_type));
        let Some(widget_type) = library.widget_type(&self.widget_type) else {
            return Err(self.unknown_type(&library).into());
        };
        let properties =
            Vec::from_iter(self.properties.iter().map(|(name, value)| (&**name, &**value)));
        let values = Vec::from_iter(properties.iter().map(|(_, value)| *value));
        let assets = Assets::load(&library, &[widget_type], &values, None, &progress);
        let size =
            self.size.map_or_else(|| usual_size(&library, widget_type), |it| it.map(f32::from));
        let is_pointed_at = matches!(self.state, NamedState::Hover | NamedState::Pushed);
        let state = State {
            pointer: is_pointed_at.then_some(size.map(|it| (it / 2.0).floor())),
            is_pressed: self.state == NamedState::Pushed,
            is_disabled: self.state == NamedState::Disabled,
        };
        let skin = Skin { library: &library, assets: &assets, edited_image: &|_| None };
        let drawing = draw::draw(skin, widget_type, size, state, &properties)?;
        for warning in assets.failures.iter().chain(&drawing.warnings) {
            tell(format_args!("warning: {warning}"));
        }
        let background = self.background.unwrap_or_default();
        let picture =
            draw::rasterise(&drawing.quads, &assets.textures, size.map(|it| it as u32), background);
        let picture = picture.ok_or(Failure::Usage("the size is too large"))?;
        Ok(write_atomically(&self.output, &picture.to_png())?)
    }

    fn unknown_type(&self, library: &Library) -> FileError {
        library.failures().iter().for_each(|failure| tell(format_args!("warning: {failure}")));
        let (wanted, names) = (&self.widget_type, library.types().iter().map(|it| &it.name));
        let nearest = names.min_by_key(|name| strsim::levenshtein(name, wanted));
        let advice = nearest.map_or(String::new(), |name| format!("; the nearest is {name}"));
        FileError::new(&self.folder, format!("no scheme in it maps the type {wanted}{advice}"))
    }
}

fn widget_size(text: &str) -> Result<[u16; 2], String> {
    let (size, most) = (size(text)?, limits::TEXTURE_SIDE);
    let fits = size.iter().all(|&side| u32::from(side) <= most);
    fits.then_some(size).ok_or(format!("the limit is {most}x{most}"))
}

fn property(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write a name and a value, such as Text=OK")?;
    Ok((name.into(), value.into()))
}

fn colour(text: &str) -> Result<[u8; 4], &'static str> {
    match background(text) {
        Ok(Background::Colour([red, green, blue])) => Ok([red, green, blue, u8::MAX]),
        _ => Err("write six hex digits, such as 808080"),
    }
}
