"""The program that `raster.png` runs: `typesetter.py WIDTH HEIGHT [FONTS] < picture.svg > picture.png`."""

import sys
import tempfile

import typst

# The picture arrives as data, so nothing that a user wrote is read as markup. With no imports, nothing is fetched.
_PAGE = b"""
#let (width, height) = (sys.inputs.width, sys.inputs.height).map(pixels => int(pixels) * 1pt)
#set page(width: width, height: height, margin: 0pt, fill: none)
#image(bytes(sys.inputs.svg), format: "svg", width: width, height: height, fit: "stretch")
"""


def main(width: str, height: str, *fonts: str) -> None:
    inputs = {"svg": sys.stdin.buffer.read().decode(), "width": width, "height": height}
    # typst may read any file under its root, so the root is an empty folder.
    with tempfile.TemporaryDirectory() as empty:
        compiler = typst.Compiler(_PAGE, root=empty, font_paths=typst.Fonts(font_paths=list(fonts)), sys_inputs=inputs)
        picture = compiler.compile(format="png", ppi=72)
    assert isinstance(picture, bytes)
    sys.stdout.buffer.write(picture)


if __name__ == "__main__":
    main(*sys.argv[1:])
