//! Which regions of the key's colour are background, and which belong to the art, as eyes do.

use super::plate::{Place, Plane, Plate, Role, beside, flood, scan};
use crate::base::Cancelled;
use crate::detect::backdrop::distance;

/// An enclosed region is part of a checkerboard if each colour makes up one part in this many.
const SQUARE_PARTS: usize = 8;
/// Noise that outruns the tolerance makes islands of up to a JPEG block's area.
const LARGEST_SPECK: usize = 64;

/// Leaves no pixel `Bare`.
pub fn clear(plate: &mut Plate<'_>, toggles: &[[i32; 2]]) -> Result<(), Cancelled> {
    let (key, bounds) = (plate.key, plate.bounds);
    let cells = key.cells.iter().filter_map(|cell| cell.intersection(bounds));
    for place in cells.flat_map(|cell| cell.outline()) {
        recast(plate, place, Role::Bare, Role::Cleared)?;
    }
    scan(bounds, plate.progress, |place| match plate.roles[place] {
        Role::Bare => judge_enclosed(plate, place),
        _ => Ok(()),
    })?;
    if key.tolerance > 0 {
        clear_specks(plate)?;
    }
    for &[x, y] in toggles.iter().filter(|&&[x, y]| bounds.contains(x, y)) {
        match plate.roles[(x, y)] {
            Role::Cleared => recast(plate, (x, y), Role::Cleared, Role::Kept)?,
            _ => recast(plate, (x, y), Role::Kept, Role::Cleared)?,
        }
    }
    Ok(())
}

/// Gives the region of `old` at `start`, if there is one, a `new` role.
fn recast(plate: &mut Plate<'_>, start: Place, old: Role, new: Role) -> Result<(), Cancelled> {
    flood(plate.bounds, start, plate.progress, |_, place| {
        let enters = plate.roles[place] == old;
        if enters {
            plate.roles[place] = new;
        }
        enters
    })
}

fn judge_enclosed(plate: &mut Plate<'_>, start: Place) -> Result<(), Cancelled> {
    if plate.key.is_vivid {
        return recast(plate, start, Role::Bare, Role::Cleared);
    }
    let (mut area, mut in_squares) = (0, [0; 2]);
    flood(plate.bounds, start, plate.progress, |_, place| {
        if plate.roles[place] != Role::Bare {
            return false;
        }
        plate.roles[place] = Role::Kept;
        area += 1;
        if let Some(colours) = plate.key.squares() {
            let [first, second] =
                colours.map(|it| distance(plate.texture.pixel(place.0, place.1), it));
            if 3 * u32::from(first.min(second)) <= u32::from(first.max(second)) {
                in_squares[usize::from(second < first)] += 1;
            }
        }
        true
    })?;
    if in_squares.iter().all(|&count| count > 2 && SQUARE_PARTS * count >= area) {
        recast(plate, start, Role::Kept, Role::Cleared)?;
    }
    Ok(())
}

/// Clears the small islands that never get far from the key.
fn clear_specks(plate: &mut Plate<'_>) -> Result<(), Cancelled> {
    let (bounds, weak) = (plate.bounds, plate.key.tolerance.saturating_mul(2));
    let mut is_seen = Plane::new(bounds, false);
    for start in bounds.points() {
        if plate.roles[start] != Role::Art
            || is_seen[start]
            || !beside(bounds, start).any(|it| plate.roles[it] == Role::Cleared)
        {
            continue;
        }
        let (mut speck, mut is_speck) = (Vec::new(), true);
        flood(bounds, start, plate.progress, |_, place| {
            let enters = matches!(plate.roles[place], Role::Art | Role::Kept) && !is_seen[place];
            if enters {
                is_seen[place] = true;
                is_speck &= speck.len() < LARGEST_SPECK && plate.distance_from_key(place) <= weak;
                speck.extend(is_speck.then_some(place));
            }
            enters
        })?;
        speck.into_iter().filter(|_| is_speck).for_each(|it| plate.roles[it] = Role::Cleared);
    }
    Ok(())
}
