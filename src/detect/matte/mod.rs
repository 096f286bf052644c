//! Takes the background off a texture, and gives soft edges the alpha that they had.

mod blend;
mod edges;
mod plate;
mod regions;
mod veils;

use super::backdrop::Key;
use crate::base::{Cancelled, Progress};
use crate::texture::{Mask, Texture};
use plate::{Plate, Role};

/// What the user says about the background.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Matting {
    /// In place of the measured noise.
    pub tolerance: Option<u8>,
    /// Each turns the region of the background's colour that it lies in from cleared to kept, or back.
    pub toggles: Vec<[i32; 2]>,
}

impl Matting {
    /// `None` if the texture has no background.
    pub fn apply(
        &self,
        texture: &Texture,
        progress: &Progress,
    ) -> Result<Option<Texture>, Cancelled> {
        let Some(key) = Key::find(texture, self.tolerance) else { return Ok(None) };
        progress.begin_stage(0.1..0.3);
        let mut plate = Plate::new(texture, &key, progress)?;
        progress.begin_stage(0.3..0.5);
        regions::clear(&mut plate, &self.toggles)?;
        let mut result = texture.clone();
        veils::lift(&mut plate, &mut result)?;
        progress.begin_stage(0.6..0.9);
        edges::unmix(&mut plate, &mut result)?;
        let bounds = texture.bounds();
        let art = Mask::from_rows(bounds.width, bounds.height, |y, bits| {
            for x in bounds.columns() {
                let stays = !matches!(plate.roles[(x, y)], Role::Cleared | Role::Transparent);
                bits[x as usize / 64] |= u64::from(stays) << (x % 64);
            }
        });
        progress.reach(1.0)?;
        Ok(Some(result.cleared_outside(&art)))
    }
}
