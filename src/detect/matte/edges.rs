//! Unmixes the key from soft edges, and leaves hard ones exact.
//!
//! A soft edge is a ramp: going inwards, each pixel is a blend of the key and the next. The colour
//! at its top is the art's, which gives the alpha of the pixels below.

use super::blend::{Blend, bytes, despilled, least_alpha, spill, unmixed, vector};
use super::plate::{Place, Plane, Plate, Role, around, beside, flood, scan};
use crate::base::Cancelled;
use crate::detect::features::share_of;
use crate::texture::{Pixel, Texture};
use glam::Vec3;
use rustc_hash::FxHashSet;

/// The widest ramps. On white or black, the art's own shading looks like one too.
const WIDEST_ON_VIVID: u8 = 64;
const WIDEST_ON_DULL: u8 = 24;
/// How far a JPEG smears the key's hue into the art.
const SMEAR: u8 = 3;
/// A ramp ends where it rises by less than this share of its last step.
const FLATTENING: f32 = 0.4;
/// The steps of a glow's ramp are no higher than this.
const GENTLE: u8 = 24;
/// This near to the key, a pixel can't be told from it by eye.
const FAINT: u8 = 6;
/// Antialiasing has reached the art's colour at this depth.
const ANTIALIASED: u8 = 3;
/// The depth of a pixel that is further in than any ramp. 0 is for those not yet reached.
const DEEP: u8 = u8::MAX;

#[derive(Clone, Copy, Default)]
struct Slope {
    /// Steps from the background.
    depth: u8,
    /// The rise from the pixel before, or 0 if no ramp goes on from here.
    rise: u8,
    /// The art's colour, once that is known.
    top: [u8; 3],
}

/// One patch of art, as it would be if its edge is soft.
#[derive(Default)]
struct Island {
    unmixed: Vec<(Place, Pixel)>,
    /// The outer corners of its outline's steps, where a soft edge is faintest.
    corners: usize,
    blended_corners: usize,
    /// Pixel art's outline may look like a blend, but has few colours.
    blended_colours: usize,
}

impl Island {
    fn has_blends(&self, percent: usize) -> bool {
        100 * self.blended_corners >= percent * self.corners.max(1)
    }
}

pub fn unmix(plate: &mut Plate<'_>, result: &mut Texture) -> Result<(), Cancelled> {
    let mut edges = Edges { plate, slopes: Plane::new(plate.bounds, Slope::default()) };
    let mut islands = Vec::new();
    scan(plate.bounds, plate.progress, |place| {
        if plate.roles[place] == Role::Art && edges.slopes[place].depth == 0 {
            let island = edges.island(place)?;
            islands.extend((island.corners > 0 || !island.unmixed.is_empty()).then_some(island));
        }
        Ok(())
    })?;
    let key = plate.key;
    let fewest_colours = if key.is_vivid { 4 } else { 7 };
    let is_soft = |island: &Island, times: usize| {
        island.has_blends(45) && island.blended_colours >= times * fewest_colours
    };
    // A small sprite gives little evidence, so it goes with the rest of its sheet.
    let soft: usize = islands.iter().filter(|it| is_soft(it, 1)).map(|it| it.corners).sum();
    let is_sheet_soft = 2 * soft > islands.iter().map(|it| it.corners).sum();
    islands.retain(|it| key.has_ripples() || is_soft(it, 3) || is_sheet_soft && it.has_blends(15));
    for ((x, y), pixel) in islands.into_iter().flat_map(|island| island.unmixed) {
        result.set_pixel(x, y, pixel);
        if pixel[3] == 0 {
            plate.roles[(x, y)] = Role::Cleared;
        }
    }
    Ok(())
}

struct Edges<'a> {
    plate: &'a Plate<'a>,
    slopes: Plane<Slope>,
}

impl Edges<'_> {
    fn island(&mut self, start: Place) -> Result<Island, Cancelled> {
        let mut island = Island::default();
        let (mut colours, mut inner_colours) = (FxHashSet::default(), FxHashSet::default());
        let mut faint_corners = 0;
        for place in self.band(start)?.into_iter().rev() {
            self.plate.progress.check()?;
            let (seen, pixel) = (self.plate.colour(place), self.without_key(place));
            island.unmixed.extend(pixel.map(|pixel| (place, pixel)));
            let is_blend = pixel.is_some_and(|pixel| pixel[3] < 192);
            let is_on_outline = self.slopes[place].depth == 1;
            if is_blend {
                if is_on_outline { &mut colours } else { &mut inner_colours }.insert(seen);
            }
            if is_on_outline && self.is_corner(place) {
                island.corners += 1;
                island.blended_corners += usize::from(is_blend);
                faint_corners += usize::from(self.plate.distance_from_key(place) <= FAINT);
            }
        }
        // A glow's outline has one colour too, but nobody draws one that can't be seen.
        if 2 * faint_corners > island.corners {
            colours.extend(inner_colours);
        }
        Ok(Island { blended_colours: colours.len(), ..island })
    }

    fn is_outside(&self, (x, y): Place) -> bool {
        self.plate.bounds.contains(x, y)
            && matches!(self.plate.roles[(x, y)], Role::Cleared | Role::Veil)
    }

    fn is_corner(&self, (x, y): Place) -> bool {
        (self.is_outside((x - 1, y)) || self.is_outside((x + 1, y)))
            && (self.is_outside((x, y - 1)) || self.is_outside((x, y + 1)))
    }

    /// The pixels of the island at `start` that may hold some key, from the outside in.
    fn band(&mut self, start: Place) -> Result<Vec<Place>, Cancelled> {
        let Plate { bounds, key, progress, .. } = *self.plate;
        let mut band = Vec::new();
        flood(bounds, start, progress, |_, place| {
            let enters = self.plate.roles[place] == Role::Art && self.slopes[place].depth == 0;
            if enters {
                let top = self.plate.colour(place);
                self.slopes[place] = if beside(bounds, place).any(|it| self.is_outside(it)) {
                    band.push(place);
                    let rise = self.plate.distance_from_key(place);
                    Slope { depth: 1, rise, top }
                } else {
                    Slope { depth: DEEP, top, ..Slope::default() }
                };
            }
            enters
        })?;
        let widest = if key.is_vivid { WIDEST_ON_VIVID } else { WIDEST_ON_DULL };
        let mut next = 0;
        while let Some(&from) = band.get(next) {
            next += 1;
            progress.check()?;
            let Slope { depth, rise, .. } = self.slopes[from];
            if depth == widest || depth > SMEAR && rise == 0 {
                continue;
            }
            for to in beside(bounds, from) {
                if self.slopes[to].depth == DEEP {
                    self.slopes[to].depth = depth + 1;
                    band.push(to);
                }
                if self.slopes[to].depth == depth + 1 && rise > 0 {
                    self.climb(from, to);
                }
            }
        }
        if !key.is_vivid {
            self.spare_shading(&band);
        }
        Ok(band)
    }

    /// A blurred edge is about as wide all round. Other wide ramps are the art's own shading.
    fn spare_shading(&mut self, band: &[Place]) {
        let slopes = || band.iter().map(|&it| self.slopes[it]);
        let rings = band.chunk_by(|&a, &b| self.slopes[a].depth == self.slopes[b].depth);
        let is_rising = |&place: &Place| self.slopes[place].rise > 0;
        let narrowest = rings.take_while(|ring| share_of(ring.iter(), is_rising) >= 0.85).count();
        let widest = slopes().filter(|it| it.rise > 0).map(|it| usize::from(it.depth)).max();
        // Along a diagonal, the same width takes half as many steps again.
        let is_blurred = narrowest >= usize::from(ANTIALIASED)
            && widest.is_some_and(|widest| widest <= narrowest * 3 / 2 + 2);
        for &place in band.iter().filter(|_| !is_blurred) {
            if self.slopes[place].depth >= ANTIALIASED {
                self.slopes[place].rise = 0;
            }
        }
    }

    /// Extends the ramp at `from`, if that is a blend of the key and `to`.
    fn climb(&mut self, from: Place, to: Place) {
        let ([seen, key], [_, key_before]) = (self.seen_and_key(to), self.seen_and_key(from));
        // Across the edge of a checkerboard's square, this is about how it would look on the same one.
        let on_same_key = seen + (1.0 - least_alpha(seen, key)) * (key_before - key);
        let Some(blend) = self.blend(from, bytes(on_same_key)) else { return };
        let last_rise = self.slopes[from].rise;
        // A glow may level off while it still shows much of the key.
        let is_glow = self.plate.key.is_vivid
            && last_rise <= GENTLE
            && 3.0 * spill(seen, key) > spill(key, key);
        let goes_on = blend.rise() >= (FLATTENING * f32::from(last_rise)).max(1.0)
            || is_glow
            || around(self.plate.bounds, to).any(|it| self.is_outside(it));
        if goes_on {
            let slope = &mut self.slopes[to];
            slope.rise = slope.rise.max(blend.rise().round() as u8).max(1);
        }
    }

    /// `None` unless the pixel is `art` with some of the key.
    fn blend(&self, place: Place, art: [u8; 3]) -> Option<Blend> {
        let [seen, key] = self.seen_and_key(place);
        let blend = Blend::of(seen, vector(art), key);
        // The art's colour changes a little from pixel to pixel. Exported edges are often darker
        // too, which on a pale key no spill would tell.
        let drift = if key.min_element() > 128.0 { 0.33 } else { 0.15 };
        let most_error = 2.0 + drift * blend.alpha * blend.contrast + self.noise();
        (blend.error <= most_error).then_some(blend)
    }

    fn seen_and_key(&self, place: Place) -> [Vec3; 2] {
        [self.plate.colour(place), self.plate.key_colour(place)].map(vector)
    }

    fn noise(&self) -> f32 {
        f32::from(self.plate.key.tolerance) / 2.0
    }

    /// `None` if the pixel holds none. Those further in have had their turn.
    fn without_key(&mut self, place: Place) -> Option<Pixel> {
        let Plate { key, texture, .. } = *self.plate;
        if texture.pixel(place.0, place.1)[3] < u8::MAX {
            return None;
        }
        let [seen, under] = self.seen_and_key(place);
        let is_smeared = key.is_vivid && key.has_ripples() && self.slopes[place].depth <= SMEAR;
        let (alpha, colour) = if let Some((top, blend)) = self.ramp_top(place) {
            self.slopes[place].top = top;
            // Dividing by a small alpha would magnify the noise.
            if blend.alpha * blend.contrast < 8.0 + 8.0 * self.noise() {
                (blend.alpha, vector(top))
            } else {
                let alpha = blend.alpha.max(least_alpha(seen, under));
                (alpha, unmixed(seen, alpha, under))
            }
        } else {
            let alpha = self.alpha_by_spill(place).unwrap_or(1.0);
            let colour = unmixed(seen, alpha, under);
            self.slopes[place].top = bytes(colour);
            (alpha, colour)
        };
        let own_spill = self.own_spill(place).filter(|_| is_smeared);
        let colour = bytes(own_spill.map_or(colour, |most| despilled(colour, under, most)));
        if is_smeared {
            self.slopes[place].top = colour;
        }
        let [red, green, blue] = colour;
        let pixel = [red, green, blue, (255.0 * alpha).round() as u8];
        (pixel != texture.pixel(place.0, place.1)).then_some(pixel)
    }

    fn further_in(&self, place: Place) -> impl Iterator<Item = Slope> {
        let depth = self.slopes[place].depth;
        around(self.plate.bounds, place)
            .map(|it| self.slopes[it])
            .filter(move |it| it.depth > depth)
    }

    /// The art's colour, if the pixel is below the top of a ramp.
    fn ramp_top(&self, place: Place) -> Option<([u8; 3], Blend)> {
        if self.slopes[place].rise == 0 {
            return None;
        }
        let inner = self.further_in(place).map(|it| it.top);
        // A thin line has no inside, but some of its pixels are more covered than others.
        let is_thin = self.further_in(place).next().is_none();
        let along = around(self.plate.bounds, place)
            .filter(|&it| is_thin && self.plate.roles[it] == Role::Art)
            .map(|it| self.plate.colour(it));
        let [_, under] = self.seen_and_key(place);
        // Such a line's best pixel may hold some of a vivid key too, and then its spill tells more.
        let along = along.filter(|&it| !self.plate.key.is_vivid || spill(vector(it), under) <= 0.0);
        let blends = inner.chain(along).filter_map(|top| Some((top, self.blend(place, top)?)));
        blends
            .filter(|(_, blend)| blend.rise() > self.noise().max(1.0))
            .max_by(|(_, a), (_, b)| a.contrast.total_cmp(&b.contrast))
    }

    /// How much of the key's hue the art itself has here. `None` if nothing tells.
    fn own_spill(&self, place: Place) -> Option<f32> {
        let [_, under] = self.seen_and_key(place);
        let inner = self.further_in(place).map(|it| spill(vector(it.top), under));
        let is_mixed = self.slopes[place].depth == 1 || self.plate.key.has_ripples();
        inner.reduce(f32::min).or(is_mixed.then_some(0.0)).map(|it| it.max(0.0))
    }

    /// For a pixel of the rim whose art shows nowhere unmixed, as a thin outline's doesn't.
    fn alpha_by_spill(&self, place: Place) -> Option<f32> {
        if !self.plate.key.is_vivid || self.slopes[place].depth > 2 {
            return None;
        }
        let [seen, under] = self.seen_and_key(place);
        let own = self.own_spill(place)?;
        let (excess, most) = (spill(seen, under) - own, spill(under, under) - own);
        let least = (least_alpha(seen, under) - self.noise() / 255.0).max(0.0);
        (excess > 4.0 + self.noise() && most > 0.0).then(|| (1.0 - excess / most).max(least))
    }
}
