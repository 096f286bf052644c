// PixiJS's own parser reads the TexturePacker export, and would draw each image where CEGUI does.

const assert = require("node:assert");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

// PixiJS asks which browser it is in while it loads.
globalThis.navigator ??= { userAgent: "" };
const { AnimatedSprite, Spritesheet, Texture, TextureSource } = require("pixi.js");

const convert = (file, format) => JSON.parse(execFileSync("atlasbox", ["convert", file, "--format", format]));

async function load(file) {
    const data = convert(file, "texturepacker");
    const source = new TextureSource({ width: data.meta.size.w, height: data.meta.size.h });
    const sheet = new Spritesheet(new Texture({ source }), data);
    await sheet.parse();
    return sheet;
}

async function check(file) {
    const { textures } = await load(file);
    const { images } = convert(file, "json");
    const ninePatches = Object.values(textures).filter((texture) => texture.defaultBorders);
    assert.strictEqual(Object.keys(textures).length, images.length + ninePatches.length);
    for (const { label, frame, defaultBorders: { left, top, right, bottom } } of ninePatches) {
        const middle = [frame.x + left, frame.y + top, frame.width - left - right, frame.height - top - bottom];
        assert.ok(images.some(({ x, y, width, height }) => `${[x, y, width, height]}` === `${middle}`), label);
    }
    for (const { name, x, y, width, height, x_offset, y_offset } of images) {
        const { frame, trim, orig, defaultAnchor } = textures[name];
        const drawnAt = (axis, side) => Math.round((trim?.[axis] ?? 0) - (defaultAnchor?.[axis] ?? 0) * orig[side]) + 0;
        assert.deepStrictEqual(
            [frame.x, frame.y, frame.width, frame.height, drawnAt("x", "width"), drawnAt("y", "height")],
            [x, y, width, height, x_offset, y_offset],
            name,
        );
    }
    console.log(`PixiJS agrees on ${images.length} frames and ${ninePatches.length} nine-patches of ${file}`);
}

async function checkAnimationAndBorders() {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), "atlasbox-"));
    const file = path.join(folder, "a.imageset");
    const numbers = [10, 2, 11, 1, 3, 9, 4, 8, 5, 7, 6];
    const tags = numbers.map((n) => `<Image name="walk_${n}" xPos="${n}" yPos="0" width="1" height="1"/>`);
    for (const [part, x, width] of [["Left", 0, 2], ["Middle", 2, 5], ["Right", 7, 3]]) {
        tags.push(`<Image name="Bar${part}" xPos="${x}" yPos="2" width="${width}" height="6"/>`);
    }
    fs.copyFileSync("assets/icon.png", path.join(folder, "a.png"));
    fs.writeFileSync(file, `<Imageset version="2" name="a" imagefile="a.png">${tags.join("")}</Imageset>`);
    const { animations, textures } = await load(file);
    fs.rmSync(folder, { recursive: true });
    assert.deepStrictEqual(textures.Bar.defaultBorders, { left: 2, top: 0, right: 3, bottom: 0 });
    const sprite = new AnimatedSprite(animations.walk, false);
    assert.strictEqual(sprite.totalFrames, numbers.length);
    for (const n of numbers) {
        sprite.gotoAndStop(n - 1);
        assert.strictEqual(sprite.texture.frame.x, n);
    }
    console.log(`PixiJS plays ${sprite.totalFrames} frames in their order, and reads a frame's borders`);
}

checkAnimationAndBorders();
for (const name of ["TaharezLook", "FairChar", "WindowsLook"]) {
    check(`../shared/corpus/scored/cegui/${name}.imageset`);
}
