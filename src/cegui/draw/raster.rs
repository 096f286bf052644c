//! Turning quads into pixels, as a graphics card does with linear filtering.

use super::quad::Quad;
use crate::cegui::bounds::Bounds;
use crate::texture::Texture;
use std::array::from_fn;
use std::sync::Arc;

/// The picture of `size` pixels, over `background`, which is not premultiplied.
pub fn rasterise(
    quads: &[Quad],
    textures: &[Arc<Texture>],
    size: [u32; 2],
    background: [u8; 4],
) -> Option<Texture> {
    let [width, height] = size.map(|length| length as usize);
    let mut pixels = vec![background; width * height];
    for quad in quads {
        let shown = quad.place.intersection(Bounds::at([0.0; 2], size.map(|it| it as f32)));
        for y in shown.min[1] as usize..shown.max[1] as usize {
            for x in shown.min[0] as usize..shown.max[0] as usize {
                let share =
                    quad.place.share_of(Bounds::at([x as f32 + 0.5, y as f32 + 0.5], [0.0; 2]));
                let texel = sample(&textures[quad.texture], quad.texels.part(share).min);
                let tint = tint_at(quad, share.min);
                blend(
                    &mut pixels[y * width + x],
                    from_fn(|channel| texel[channel] * tint[channel]),
                );
            }
        }
    }
    Texture::from_rgba(size[0], size[1], pixels.into_flattened())
}

/// The four nearest texels, mixed. Each channel goes up to 1.
fn sample(texture: &Texture, point: [f32; 2]) -> [f32; 4] {
    let [x, y] = point.map(|it| it - 0.5);
    let texel = |dx: f32, dy: f32| {
        let inside = |at: f32, length: u32| at.clamp(0.0, length as f32 - 1.0) as i32;
        texture
            .pixel(
                inside(x.floor() + dx, texture.width()),
                inside(y.floor() + dy, texture.height()),
            )
            .map(f32::from)
    };
    let mix = |a: [f32; 4], b: [f32; 4], share: f32| from_fn(|at| a[at] + (b[at] - a[at]) * share);
    let row = |dy| mix(texel(0.0, dy), texel(1.0, dy), x - x.floor());
    mix(row(0.0), row(1.0), y - y.floor()).map(|channel| channel / 255.0)
}

/// A quad is two triangles, which meet on the diagonal from its top left corner.
fn tint_at(quad: &Quad, [x, y]: [f32; 2]) -> [f32; 4] {
    let [top_left, top_right, bottom_left, bottom_right] = quad.colours.0;
    let (third, near, far) = if x > y { (top_right, y, x) } else { (bottom_left, x, y) };
    from_fn(|at| top_left[at] * (1.0 - far) + third[at] * (far - near) + bottom_right[at] * near)
}

fn blend(pixel: &mut [u8; 4], colour: [f32; 4]) {
    let below = pixel.map(|channel| f32::from(channel) / 255.0);
    let (share, share_below) = (colour[3], below[3] * (1.0 - colour[3]));
    let alpha = share + share_below;
    if alpha > 0.0 {
        let mixed = |at: usize| (colour[at] * share + below[at] * share_below) / alpha;
        *pixel =
            [mixed(0), mixed(1), mixed(2), alpha].map(|channel| (channel * 255.0).round() as u8);
    }
}
