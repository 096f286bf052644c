// PixiJS's own parser reads the TexturePacker export, and would draw each image where CEGUI does.

const assert = require("node:assert");
const { execFileSync } = require("node:child_process");

// PixiJS asks which browser it is in while it loads.
globalThis.navigator ??= { userAgent: "" };
const { Spritesheet, Texture, TextureSource } = require("pixi.js");

const convert = (file, format) => JSON.parse(execFileSync("atlasbox", ["convert", file, "--format", format]));

async function check(file) {
    const data = convert(file, "texturepacker");
    const source = new TextureSource({ width: data.meta.size.w, height: data.meta.size.h });
    const textures = await new Spritesheet(new Texture({ source }), data).parse();
    const { images } = convert(file, "json");
    assert.strictEqual(Object.keys(textures).length, images.length);
    for (const { name, x, y, width, height, x_offset, y_offset } of images) {
        const { frame, trim, orig, defaultAnchor } = textures[name];
        const drawnAt = (axis, side) => Math.round((trim?.[axis] ?? 0) - (defaultAnchor?.[axis] ?? 0) * orig[side]) + 0;
        assert.deepStrictEqual(
            [frame.x, frame.y, frame.width, frame.height, drawnAt("x", "width"), drawnAt("y", "height")],
            [x, y, width, height, x_offset, y_offset],
            name,
        );
    }
    console.log(`PixiJS agrees on ${images.length} frames of ${file}`);
}

for (const name of ["TaharezLook", "FairChar", "WindowsLook"]) {
    check(`../shared/corpus/scored/cegui/${name}.imageset`);
}
