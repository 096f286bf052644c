//! Runs the chosen method on a texture, or on several parts of it.

use super::backdrop::{self, Separation};
use super::model::{Model, TRAINED};
use super::sheet::Sheet;
use super::{
    DetectError, Detected, Grid, Method, Settings, art_rule, doubt, glows, grid, islands, merge,
    shadows, smart,
};
use crate::base::{Cancelled, Progress, limits};
use crate::geometry::{Rect, sort_in_reading_order};
use crate::texture::{ArtRule, Texture};
use std::cell::OnceCell;

/// Detection on one texture with one set of settings. It caches the background between runs.
pub(crate) struct Detector<'a> {
    pub texture: &'a Texture,
    pub settings: &'a Settings,
    model: &'a Model,
    /// Judged once and on the whole texture, of which an area may show too little.
    separation: OnceCell<Separation>,
}

impl<'a> Detector<'a> {
    pub fn new(texture: &'a Texture, settings: &'a Settings) -> Self {
        Self::with_model(texture, settings, &TRAINED)
    }

    pub(super) fn with_model(
        texture: &'a Texture,
        settings: &'a Settings,
        model: &'a Model,
    ) -> Self {
        Self { texture, settings, model, separation: OnceCell::new() }
    }

    /// The boxes in `area`, or on the whole texture, and the grid if [`Method::Grid`] guessed one.
    pub fn run(
        &self,
        area: Option<Rect>,
        progress: &Progress,
    ) -> Result<(Vec<Detected>, Option<Grid>), DetectError> {
        let (bounds, settings) = (self.texture.bounds(), self.settings);
        let area = area.unwrap_or(bounds).intersection(bounds).ok_or(DetectError::AreaOutside)?;
        progress.reach(0.0)?;
        let (mut boxes, guess) = match (settings.method, settings.grid) {
            (Method::Smart, _) => (self.smart_boxes(area, progress)?, None),
            (Method::Merge | Method::Islands, _) => (self.plain_boxes(area, progress)?, None),
            (Method::Grid, Some(given)) => {
                let sheet = self.sheet(area);
                (grid::cut(&sheet, &given.spans_on(&sheet), settings.fit), None)
            }
            (Method::Grid, None) => {
                let sheet = self.sheet(area);
                let found = smart::find(&sheet, settings, &self.model.smart, progress)?;
                let (guess, spans) = self.grid_finder(&sheet, &found).guess(&found.chosen);
                (grid::cut(&sheet, &spans, settings.fit), Some(guess))
            }
        };
        if boxes.len() > limits::IMAGES {
            return Err(DetectError::TooManyBoxes);
        }
        boxes.iter_mut().for_each(|found| found.rect = found.rect.moved(area.x, area.y));
        sort_in_reading_order(&mut boxes, |found| found.rect);
        Ok((boxes, guess))
    }

    /// Every box that `smart` weighs seriously, chosen or not, tight round its art. They overlap,
    /// and `confidence` is the chance that each is an image.
    pub fn alternatives(&self, progress: &Progress) -> Result<Vec<Detected>, Cancelled> {
        let sheet = self.sheet(self.texture.bounds());
        Ok(smart::find(&sheet, self.settings, &self.model.smart, progress)?.alternatives)
    }

    /// As [`art_rule`], but a background that a run has judged is not judged again.
    pub fn art_rule(&self) -> ArtRule {
        self.separation.get().map_or_else(|| art_rule(self.texture, self.settings), |it| it.rule)
    }

    fn grid_finder<'b>(&'b self, sheet: &'b Sheet, found: &'b smart::Found) -> grid::Finder<'b> {
        grid::Finder { sheet, lattices: &found.lattices, network: &self.model.grid }
    }

    fn sheet(&self, area: Rect) -> Sheet<'_> {
        let separate = || backdrop::separate(self.texture, self.settings);
        Sheet::new(self.texture, area, self.separation.get_or_init(separate))
    }

    fn smart_boxes(&self, area: Rect, progress: &Progress) -> Result<Vec<Detected>, Cancelled> {
        let (sheet, settings) = (self.sheet(area), self.settings);
        let found = smart::find(&sheet, settings, &self.model.smart, progress)?;
        progress.check()?;
        let (cells, mut tight) =
            grid::whole_cells(self.grid_finder(&sheet, &found), &found.chosen, settings.fit);
        progress.check()?;
        // Past a haze or the user's limit, nothing is a shadow.
        let has_shadows = settings.alpha.is_none() && sheet.rule.alpha == backdrop::FAINT_ALPHA;
        if has_shadows && sheet.rule.background.is_none() {
            glows::part(&sheet, &mut tight);
            shadows::include(&sheet, &mut tight);
        }
        let mut boxes = [cells, tight].concat();
        doubt::mark(&mut boxes);
        Ok(boxes)
    }

    fn plain_boxes(&self, area: Rect, progress: &Progress) -> Result<Vec<Detected>, Cancelled> {
        let Self { texture, settings, .. } = *self;
        let rule = art_rule(texture, settings);
        let gap = i32::from(settings.gap.unwrap_or(0));
        let min_size = i32::from(settings.min_size.unwrap_or(0));
        let mask = || match rule.mask(texture, area) {
            mask if gap > 0 => mask.smeared(gap),
            mask => mask,
        };
        let mut boxes = Vec::new();
        let keep = |smeared: Rect| {
            let rect = Rect { width: smeared.width - gap, height: smeared.height - gap, ..smeared };
            // One box past the limit is enough to refuse; noise can give many millions.
            if rect.longer_side() >= min_size && boxes.len() <= limits::IMAGES {
                boxes.push(Detected::sure(rect));
            }
        };
        match settings.method {
            Method::Islands => islands::label_watched(&mask(), progress, keep)?,
            _ if gap > 0 => merge::merge_mask(&mask(), keep),
            _ => merge::merge_texture(texture, area, rule, keep),
        }
        progress.check().map(|()| boxes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rule_that_a_run_leaves_is_the_one_that_would_be_found_without_it() {
        let clear = |_, _| [0; 4];
        let white = |_, _| [255; 4];
        let squares =
            |x: i32, y: i32| [[204, 204, 204, 255], [255; 4]][(x / 8 + y / 8) as usize % 2];
        let gradient = |_, y: i32| [100 + y as u8, 120, 140, 255];
        let grounds: [fn(i32, i32) -> [u8; 4]; 4] = [clear, white, squares, gradient];
        let rules = grounds.map(|ground| {
            let is_icon = |x, y| (8..24).contains(&(x % 32)) && (8..24).contains(&(y % 32));
            let pixel = |(x, y)| if is_icon(x, y) { [200, 0, 0, 255] } else { ground(x, y) };
            let rgba = Rect::new(0, 0, 96, 96).points().flat_map(pixel).collect();
            let (texture, settings) =
                (Texture::from_rgba(96, 96, rgba).unwrap(), Settings::default());
            let detector = Detector::new(&texture, &settings);
            assert_eq!(detector.run(None, &Progress::default()).unwrap().0.len(), 9);
            assert_eq!(detector.art_rule(), art_rule(&texture, &settings));
            detector.art_rule()
        });
        assert_eq!(rules.map(|rule| rule.tolerance > 0), [false, false, true, true]);
    }
}
