// Prints the milliseconds that maxrects-packer takes for a JSON list of sizes, and its fill.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const library = "target/node_modules/maxrects-packer/dist/maxrects-packer.mjs";
const { MaxRectsPacker } = await import(pathToFileURL(library));
const sizes = JSON.parse(readFileSync(process.argv[2], "utf8"));
const area = sizes.reduce((sum, [width, height]) => sum + width * height, 0);
const start = performance.now();
const packer = new MaxRectsPacker(16384, 16384, 0, { smart: true, pot: false, square: false });
packer.addArray(sizes.map(([width, height]) => ({ width, height })));
const used = packer.bins.reduce((sum, bin) => sum + bin.width * bin.height, 0);
console.log(performance.now() - start, area / used);
