//! Waste in a data folder: images that are copies of each other, and textures with room to spare.

use super::moving::is_scaled_alike;
use super::painting::LooseArt;
use crate::base::{Cancelled, FileError, Progress};
use crate::geometry::Rect;
use crate::imageset::locate::require_texture;
use crate::imageset::{Header, Image, Imageset, groups, open_as};
use crate::pack::Packing;
use crate::project::{Index, Renames};
use crate::texture::Texture;
use crate::xml::Encoding;
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const BYTES_A_PIXEL: i64 = 4;

#[derive(Default)]
pub struct Waste {
    /// Those that take the most room first.
    pub duplicates: Vec<Duplicates>,
    /// Those that a repack would shrink the most first.
    pub textures: Vec<TextureMemory>,
    /// The sets and textures that could not be read.
    pub failures: Vec<FileError>,
}

/// Two or more rectangles with the same pixels. Colours under clear pixels don't count.
pub struct Duplicates {
    pub copies: Vec<Occurrence>,
}

/// One rectangle of a texture.
pub struct Occurrence {
    pub texture: Arc<PathBuf>,
    /// The images on it. There is at least one.
    pub names: Vec<NamedImage>,
}

pub struct NamedImage {
    pub set: Arc<(PathBuf, Header)>,
    pub image: Image,
}

pub struct TextureMemory {
    pub path: PathBuf,
    pub bytes: i64,
    /// With the usual padding and any size. It is never more than `bytes`.
    pub bytes_if_repacked: i64,
}

impl Waste {
    pub fn of(index: &Index, progress: &Progress) -> Result<Self, Cancelled> {
        let (mut waste, mut by_texture) = (Self::default(), BTreeMap::<_, Vec<_>>::new());
        for file in index.sets() {
            progress.check()?;
            match with_texture(&file.path, index) {
                Ok(Some((set, texture))) => {
                    by_texture.entry(texture).or_default().push((file.path.clone(), set))
                }
                Ok(None) => {}
                Err(error) => waste.failures.push(error),
            }
        }
        let (all, done) = (by_texture.len(), AtomicUsize::new(0));
        let measured = by_texture.into_par_iter().map(|(texture, sets)| {
            progress.reach(done.fetch_add(1, Relaxed) as f32 / all as f32)?;
            Ok(measure(texture, sets))
        });
        let mut by_pixels = HashMap::<_, Vec<_>>::new();
        for result in measured.collect::<Result<Vec<_>, Cancelled>>()? {
            match result {
                Ok((memory, copies)) => {
                    waste.textures.push(memory);
                    copies
                        .into_iter()
                        .for_each(|(hash, copy)| by_pixels.entry(hash).or_default().push(copy));
                }
                Err(error) => waste.failures.push(error),
            }
        }
        waste.duplicates = by_pixels
            .into_values()
            .filter(|it| it.len() > 1)
            .map(|copies| Duplicates { copies })
            .collect();
        waste.duplicates.sort_by_cached_key(|it| {
            (
                Reverse(it.spare_bytes()),
                it.copies[0].names[0].joined(),
                it.copies[0].texture.clone(),
            )
        });
        waste.textures.sort_by_key(|it| it.bytes_if_repacked - it.bytes);
        Ok(waste)
    }
}

/// `None` for a set of vector images.
fn with_texture(path: &Path, index: &Index) -> Result<Option<(Imageset, PathBuf)>, FileError> {
    let set = open_as(path, Encoding::needed_for(path, index.encoding()))?.set;
    let texture = require_texture(&set.header, path)?;
    Ok((!set.header.is_svg()).then(|| (set, dunce::canonicalize(&texture).unwrap_or(texture))))
}

/// A texture's memory, and each of its rectangles with a hash of its pixels.
fn measure(
    path: PathBuf,
    sets: Vec<(PathBuf, Imageset)>,
) -> Result<(TextureMemory, Vec<(u64, Occurrence)>), FileError> {
    let (texture, shared_path) = (Texture::open(&path)?, Arc::new(path.clone()));
    let (mut copies, mut numbers, mut images) = (Vec::new(), HashMap::new(), Vec::new());
    for (file, Imageset { header, images: own, .. }) in sets {
        let set = Arc::new((file, header));
        for image in own
            .into_iter()
            .filter(|it| groups::has_pixels(it) && it.rect.overlaps(texture.bounds()))
        {
            images.push(image.clone());
            // Each channel of a packed font holds another glyph.
            if texture.bounds().encloses(image.rect) && image.channel.is_none() {
                let number = *numbers.entry(image.rect).or_insert_with(|| {
                    copies.push((
                        hash_of(&texture, image.rect),
                        Occurrence { texture: shared_path.clone(), names: Vec::new() },
                    ));
                    copies.len() - 1
                });
                copies[number].1.names.push(NamedImage { set: set.clone(), image });
            }
        }
    }
    let bytes = BYTES_A_PIXEL * texture.bounds().area();
    let repacked = LooseArt::cut_from(&texture, images, [0; 4])
        .and_then(|art| art.pack(Packing::default(), [0; 4], &Progress::default()));
    let bytes_if_repacked =
        repacked.map_or(bytes, |(new, _)| bytes.min(BYTES_A_PIXEL * new.bounds().area()));
    Ok((TextureMemory { path, bytes, bytes_if_repacked }, copies))
}

fn hash_of(texture: &Texture, area: Rect) -> u64 {
    let (mut hasher, mut row) = (DefaultHasher::new(), Vec::new());
    for y in area.rows() {
        row.clear();
        row.extend(
            texture
                .row(area, y)
                .iter()
                .flat_map(|&pixel| if pixel[3] == 0 { [0; 4] } else { pixel }),
        );
        row.hash(&mut hasher);
    }
    hasher.finish()
}

impl NamedImage {
    /// `Set/Image`.
    pub fn joined(&self) -> String {
        format!("{}/{}", self.set.1.name, self.image.name)
    }
}

impl Duplicates {
    pub fn rect(&self) -> Rect {
        self.copies[0].names[0].image.rect
    }

    /// What all the copies but one take.
    pub fn spare_bytes(&self) -> i64 {
        BYTES_A_PIXEL * self.rect().area() * (self.copies.len() as i64 - 1)
    }

    /// For each imageset, the renames that point its copies at the one with the index `kept`. Also
    /// gives the copies that are left alone, since their offsets or their scaling would be lost.
    pub fn keeping(&self, kept: usize) -> (Vec<(PathBuf, Renames)>, Vec<String>) {
        let (mut by_set, mut left) = (BTreeMap::<_, Renames>::new(), Vec::new());
        let others = self
            .copies
            .iter()
            .enumerate()
            .filter(|(at, _)| *at != kept)
            .flat_map(|(_, copy)| &copy.names);
        let new = &self.copies[kept].names[0];
        for old in others {
            if old.image.offset != new.image.offset
                || !is_scaled_alike((&old.image, &old.set.1), (&new.image, &new.set.1))
            {
                left.push(old.joined());
                continue;
            }
            let renames = by_set.entry(old.set.0.clone()).or_default();
            (renames.set, renames.new_set) = (old.set.1.name.clone(), Some(new.set.1.name.clone()));
            renames.images.insert(old.image.name.to_string(), new.image.name.to_string());
        }
        (by_set.into_iter().collect(), left)
    }
}
