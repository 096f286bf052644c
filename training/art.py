"""Real art and fonts, from the Debian 12 packages in packages.tsv. None of it is shipped."""

import pickle
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from random import Random

from PIL import Image

from drawing import is_opaque, visible_box

HERE = Path(__file__).resolve().parent
FOLDER = HERE.parent / "target" / "training" / "art"
WESNOTH = "wesnoth-1.16-data/usr/share/games/wesnoth/1.16"
CORE = f"{WESNOTH}/data/core/images"
ORION = "freeorion-data/usr/share/games/freeorion/default/data/art"
SKY = "endless-sky-data/usr/share/games/endless-sky/images"
FLARE = "flare-game/usr/share/games/flare/mods/fantasycore/images"
TUX = "supertux-data/usr/share/games/supertux2/images"
PINGUS = "pingus-data/usr/share/games/pingus/data/images"
LINCITY = "lincity-ng-data/usr/share/games/lincity-ng/images"
FREECIV = "freeciv-data/usr/share/games/freeciv"

# For each kind of art, the folders whose files each hold one image.
SOURCES = {
    "icons": [
        *(f"{name}-icon-theme/usr/share/icons" for name in ("oxygen", "gnome", "tango", "adwaita")),
        f"{ORION}/icons",
        f"{CORE}/items",
        f"{WESNOTH}/images/icons",
        f"{WESNOTH}/images/cursors",
        f"{SKY}/outfit",
        f"{FREECIV}/buildings",
    ],
    "figures": [f"{CORE}/units", f"{TUX}/creatures", f"{SKY}/ship", f"{CORE}/scenery"],
    "effects": [f"{CORE}/halo", f"{CORE}/projectiles", f"{SKY}/effect", f"{SKY}/projectile"],
    "widgets": [
        f"{WESNOTH}/images/buttons",
        f"{WESNOTH}/images/dialogs",
        f"{LINCITY}/gui",
        f"{LINCITY}/mainmenu",
        f"{ORION}/icons/buttons",
        f"{PINGUS}/core/menu",
        f"{FREECIV}/themes/gui-qt",
        f"{SKY}/ui",
    ],
    "portraits": [f"{CORE}/portraits", f"{ORION}/icons/species"],
    "pictures": [
        f"{SKY}/land",
        f"{SKY}/scene",
        f"{CORE}/story",
        f"{CORE}/attacks",
        f"{FLARE}/portraits",
        f"{PINGUS}/textures",
        "neverball-common/usr/share/games/neverball/textures",
    ],
}
MOST_IN_FAMILY = 36
MOST_FAMILIES = 40

# The images of one folder, in the order of their names.
Family = list[Image.Image]


def download() -> None:
    rows = (HERE / "packages.tsv").read_text(encoding="utf-8").splitlines()[1:]
    for package, version in (row.split("\t") for row in rows):
        if not (FOLDER / package).exists():
            FOLDER.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory() as scratch:
                subprocess.check_call(["apt-get", "download", f"{package}={version}"], cwd=scratch)
                subprocess.check_call(
                    ["dpkg", "-x", next(Path(scratch).iterdir()), FOLDER / package]
                )


def usable(path: Path, kind: str) -> Image.Image | None:
    image = Image.open(path).convert("RGBA")
    image.thumbnail((480, 480) if kind in ("pictures", "widgets") else (200, 200))
    if kind == "pictures":
        return image if is_opaque(image) and min(image.size) >= 48 else None
    is_sprite = visible_box(image, 100) is not None and (kind == "widgets" or not is_opaque(image))
    return image if is_sprite else None


def families_in(source: str, kind: str) -> list[Family]:
    by_folder: dict[Path, list[Path]] = {}
    for path in sorted((FOLDER / source).rglob("*")):
        if path.suffix in (".png", ".jpg") and not path.is_symlink():
            by_folder.setdefault(path.parent, []).append(path)
    size = MOST_IN_FAMILY
    runs = [
        paths[at : at + size] for paths in by_folder.values() for at in range(0, len(paths), size)
    ]
    runs = Random(source).sample(runs, min(len(runs), MOST_FAMILIES))
    families = [[image for path in run if (image := usable(path, kind))] for run in runs]
    return [family for family in families if len(family) >= 3]


@cache
def library() -> dict[str, list[list[Family]]]:
    """For each kind, each source's families."""
    saved = FOLDER / "families.pickle"
    if not saved.exists():
        found = {
            kind: [families_in(it, kind) for it in sources] for kind, sources in SOURCES.items()
        }
        saved.write_bytes(pickle.dumps({kind: [*filter(None, it)] for kind, it in found.items()}))
    loaded: dict[str, list[list[Family]]] = pickle.loads(saved.read_bytes())
    return loaded


def family(rng: Random, kind: str, count: int) -> Family:
    """Up to `count` images that belong together, often in their own order."""
    images = rng.choice(rng.choice(library()[kind]))
    count = min(count, len(images))
    start = rng.randint(0, len(images) - count)
    return images[start : start + count] if rng.random() < 0.5 else rng.sample(images, count)


def one(rng: Random, kind: str) -> Image.Image:
    return family(rng, kind, 1)[0]


@cache
def fonts() -> list[list[Path]]:
    """Each package's, without those of symbols."""
    packages = [sorted(package.rglob("*.[ot]tf")) for package in sorted(FOLDER.glob("fonts-*"))]
    symbols = ("D050", "StandardSymbols")
    return [[it for it in paths if not it.stem.startswith(symbols)] for paths in packages]
