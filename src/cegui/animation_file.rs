//! The animations of an `.anims` file that step through images: reading, writing and patching them.

use super::Definition;
use super::snippets::reference;
use crate::base::FileError;
use crate::base::language::{t, tr};
use crate::imageset::Header;
use crate::xml::{Node, Patch, Source, escape, indented};

/// An `AnimationDefinition` with an affector that sets images.
#[derive(Clone, Debug, PartialEq)]
pub struct AnimationDefinition {
    pub definition: Definition,
    /// In seconds.
    pub duration: f64,
    /// Whether it plays backwards after each run.
    pub bounces: bool,
    /// In the file's order.
    pub key_frames: Vec<KeyFrame>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct KeyFrame {
    /// The names of the set and of the image. `None` shows nothing.
    pub image: Option<(String, String)>,
    position: f64,
    /// How far on the way from the key frame before it CEGUI changes to this one's image.
    switch: f64,
}

/// Images that loop at an even rate, which is the kind of animation that atlasbox makes.
pub struct Flipbook {
    pub images: Vec<String>,
    /// Frames a second.
    pub rate: u8,
}

impl AnimationDefinition {
    /// Each key frame that is ever seen, by its place in the file, with the time at which it ends.
    pub fn timeline(&self) -> Vec<(usize, f64)> {
        let mut keys = Vec::from_iter(self.key_frames.iter().enumerate());
        keys.sort_by(|a, b| a.1.position.total_cmp(&b.1.position));
        let (mut timeline, mut start) = (Vec::new(), 0.0);
        for (at, (place, key)) in keys.iter().enumerate() {
            let end = keys.get(at + 1).map_or(self.duration, |(_, next)| {
                (key.position + next.switch * (next.position - key.position)).min(self.duration)
            });
            if end > start {
                timeline.push((*place, end));
                start = end;
            }
        }
        timeline
    }
}

/// The set and the image of `S/I` or `set:S image:I`.
fn image_in(value: &str) -> Option<(String, String)> {
    let (set, image) = match value.trim_start().strip_prefix("set:") {
        Some(rest) => rest.split_once("image:").map(|(set, image)| (set.trim(), image.trim()))?,
        None => value.split_once('/')?,
    };
    Some((set.into(), image.into()))
}

fn definitions(source: &Source) -> Vec<&Node> {
    source.root.itself_or_all("AnimationDefinition")
}

fn named<'a>(source: &'a Source, name: &str) -> Option<&'a Node> {
    definitions(source).into_iter().find(|it| it.get("name").as_deref() == Some(name))
}

/// The first affector whose values are images.
fn image_affector(definition: &Node) -> Option<&Node> {
    definition.all("Affector").find(|affector| {
        let values = affector.all("KeyFrame").filter_map(|it| it.get("value"));
        let mut values = values.filter(|it| !it.is_empty()).peekable();
        let is_text = affector.get("property").is_some_and(|it| it.ends_with("Text"));
        !is_text && values.peek().is_some() && values.all(|it| image_in(&it).is_some())
    })
}

/// The file's animations of images, of which there is at least one.
pub fn read(source: &Source) -> Result<Vec<AnimationDefinition>, FileError> {
    let found = definitions(source).into_iter().filter_map(|it| Some((it, image_affector(it)?)));
    let found = Vec::from_iter(found);
    if found.is_empty() {
        let cause =
            t("none of its animations steps through images, so there is no imageset to open");
        return Err(FileError::new(source.path(), cause));
    }
    let choices = Vec::from_iter(found.iter().map(|(it, _)| it.get("name").unwrap_or_default()));
    let key_frame = |node: &Node| {
        // CEGUI takes the next image once the altered progress reaches a half.
        let switch = match node.get("progression").as_deref() {
            Some("discrete") => 1.0,
            Some("quadratic accelerating") => 0.5f64.sqrt(),
            Some("quadratic decelerating") => 0.25,
            _ => 0.5,
        };
        let position = source.number(node, "position")?.unwrap_or(0.0);
        Ok(KeyFrame { image: node.get("value").and_then(|it| image_in(&it)), position, switch })
    };
    let read = |((node, affector), name): (&(&Node, &Node), &String)| {
        let duration = source.number(node, "duration")?.filter(|it| *it > 0.0);
        let fault = || source.error_at(node, t("the duration must be more than 0"));
        let (file, name) = (source.path().into(), name.clone());
        Ok(AnimationDefinition {
            definition: Definition { file, name, choices: choices.clone() },
            duration: duration.ok_or_else(fault)?,
            bounces: node.get("replayMode").as_deref() == Some("bounce"),
            key_frames: affector
                .all("KeyFrame")
                .map(key_frame)
                .collect::<Result<_, FileError>>()?,
        })
    };
    found.iter().zip(&choices).map(read).collect()
}

fn rounded(seconds: f64) -> f64 {
    (seconds * 1e4).round() / 1e4
}

/// Gives an attribute a number of seconds, unless it has that in another spelling.
fn timed(node: &Node, key: &'static str, seconds: f64) -> Option<(&'static str, String)> {
    let old = node.get(key).and_then(|it| it.trim().parse::<f64>().ok());
    (old.map(rounded) != Some(rounded(seconds))).then(|| (key, rounded(seconds).to_string()))
}

/// Gives a key frame an image, unless it has that in another spelling.
fn showing(node: &Node, header: &Header, image: &str) -> Option<(&'static str, String)> {
    let value = reference(header, image);
    (node.get("value").and_then(|it| image_in(&it)) != image_in(&value)).then_some(("value", value))
}

/// A change of a definition's duration, which its key frames follow.
struct Stretch {
    from: f64,
    to: f64,
    frames: usize,
}

impl Stretch {
    fn position(
        &self,
        source: &Source,
        key: &Node,
    ) -> Result<Option<(&'static str, String)>, FileError> {
        if rounded(self.from) == rounded(self.to) || self.from <= 0.0 {
            return Ok(None);
        }
        let old = source.number(key, "position")?.unwrap_or(0.0);
        // Even steps stay even, though their positions were rounded.
        let frames = self.frames.max(1) as f64;
        let even = (old / self.from * frames).round() / frames;
        let share = if (even * self.from - old).abs() < 1.1e-4 { even } else { old / self.from };
        Ok(timed(key, "position", share * self.to))
    }

    /// Sets the duration, and moves the key frames of every affector but the one for images.
    fn apply(
        &self,
        source: &Source,
        definition: &Node,
        patch: &mut Patch,
    ) -> Result<(), FileError> {
        patch.set(definition, timed(definition, "duration", self.to).as_slice());
        let own = image_affector(definition);
        let is_other = |it: &&Node| own.is_none_or(|own| !std::ptr::eq(*it, own));
        for key in definition.all("Affector").filter(is_other).flat_map(|it| it.all("KeyFrame")) {
            patch.set(key, self.position(source, key)?.as_slice());
        }
        Ok(())
    }
}

/// The file with `old` made to last `duration`, and with the images of `renamed` in the key frames
/// at those places. `None` if that changes nothing.
pub fn patch(
    source: &Source,
    old: &AnimationDefinition,
    duration: Option<f64>,
    renamed: &[(usize, String)],
    header: &Header,
) -> Result<Option<Vec<u8>>, FileError> {
    let changed =
        || FileError::new(source.path(), t("it has been changed meanwhile; open it again"));
    let definition = named(source, &old.definition.name).ok_or_else(changed)?;
    let keys = Vec::from_iter(image_affector(definition).ok_or_else(changed)?.all("KeyFrame"));
    if keys.len() != old.key_frames.len() {
        return Err(changed());
    }
    let from = source.number(definition, "duration")?.unwrap_or(0.0);
    let stretch = Stretch { from, to: duration.unwrap_or(from), frames: old.timeline().len() };
    let mut patch = source.patch();
    stretch.apply(source, definition, &mut patch)?;
    for (place, key) in keys.into_iter().enumerate() {
        let image = renamed.iter().find(|(at, _)| *at == place);
        let value = image.and_then(|(_, image)| showing(key, header, image));
        patch.set(key, &Vec::from_iter(stretch.position(source, key)?.into_iter().chain(value)));
    }
    patch.into_bytes()
}

impl Flipbook {
    /// What its images' names start with.
    pub fn name(&self) -> &str {
        let is_ending = |it: char| it.is_ascii_digit() || "_- ".contains(it);
        let stem = self.images.first().map(|it| it.trim_end_matches(is_ending));
        stem.filter(|stem| !stem.is_empty()).unwrap_or("Animation")
    }

    fn seconds(&self, frames: usize) -> f64 {
        rounded(frames as f64 / f64::from(self.rate.max(1)))
    }

    /// CEGUI sets nothing after the last key frame, so the last image is held by one more.
    fn key_frames(&self) -> impl Iterator<Item = (usize, &String)> {
        self.images.iter().chain(self.images.last()).enumerate()
    }

    fn key_frame(&self, header: &Header, (at, image): (usize, &String)) -> String {
        // The first has nothing to progress from, and CEGUI logs that.
        let progression = if at == 0 { "" } else { " progression=\"discrete\"" };
        let (position, value) = (self.seconds(at), reference(header, image));
        format!("<KeyFrame position=\"{position}\" value=\"{}\"{progression} />\n", escape(&value))
    }

    fn affector(&self, header: &Header) -> String {
        let keys = String::from_iter(self.key_frames().map(|it| self.key_frame(header, it)));
        format!(
            "<Affector property=\"Image\" interpolator=\"String\">\n{}</Affector>\n",
            indented(&keys)
        )
    }

    /// An `AnimationDefinition` that loops through a window's `Image`.
    pub fn to_definition(&self, header: &Header) -> String {
        format!(
            "<AnimationDefinition name=\"{}\" duration=\"{}\" replayMode=\"loop\">\n{}</AnimationDefinition>\n",
            escape(self.name()),
            self.seconds(self.images.len()),
            indented(&self.affector(header))
        )
    }

    pub fn to_file(&self, header: &Header) -> String {
        let definition = indented(&self.to_definition(header));
        format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<Animations>\n{definition}</Animations>\n"
        )
    }

    pub fn has_namesake_in(&self, source: &Source) -> bool {
        named(source, self.name()).is_some()
    }

    /// The file with this animation added, or with its frames in the one that has its name.
    pub fn put_into(&self, source: &Source, header: &Header) -> Result<Option<Vec<u8>>, FileError> {
        let mut patch = source.patch();
        let Some(definition) = named(source, self.name()) else {
            let root = source.root.name();
            if root != "Animations" {
                let cause =
                    tr!("its root is <{root}>, not <Animations>; choose another file", root);
                return Err(FileError::new(source.path(), cause));
            }
            patch.append(&source.root, "AnimationDefinition", &self.to_definition(header));
            return patch.into_bytes();
        };
        let (from, frames) =
            (source.number(definition, "duration")?.unwrap_or(0.0), self.images.len());
        Stretch { from, to: self.seconds(frames), frames }.apply(source, definition, &mut patch)?;
        let Some(affector) = image_affector(definition) else {
            patch.append(definition, "Affector", &self.affector(header));
            return patch.into_bytes();
        };
        let mut wanted = self.key_frames();
        for key in affector.all("KeyFrame") {
            let Some((at, image)) = wanted.next() else {
                patch.remove(key);
                continue;
            };
            let progression = (at > 0).then(|| ("progression", "discrete".into()));
            let values = [
                timed(key, "position", self.seconds(at)),
                showing(key, header, image),
                progression,
            ];
            patch.set(key, &Vec::from_iter(values.into_iter().flatten()));
        }
        patch.append(
            affector,
            "KeyFrame",
            &String::from_iter(wanted.map(|it| self.key_frame(header, it))),
        );
        patch.into_bytes()
    }
}
