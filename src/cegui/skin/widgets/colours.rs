//! Text colours that contrast with the art behind them, as `AARRGGBB`.

/// Black or white, whichever has the higher contrast ratio by WCAG.
pub fn text_on(ground: [f32; 3]) -> &'static str {
    if is_light(ground) { "FF000000" } else { "FFFFFFFF" }
}

pub fn disabled_text_on(ground: [f32; 3]) -> &'static str {
    if is_light(ground) { "A0000000" } else { "A0FFFFFF" }
}

/// For selected text that has no art behind it to show that.
pub fn accent_on(ground: [f32; 3]) -> &'static str {
    if is_light(ground) { "FF0038C8" } else { "FFFFD84D" }
}

fn is_light(colour: [f32; 3]) -> bool {
    let [red, green, blue] = colour.map(|it| ((it + 0.055) / 1.055).powf(2.4));
    0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179
}
