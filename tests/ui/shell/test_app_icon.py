import pytest
from PIL import Image

from lstmsim_ui.shell.app_icon import save_icon


@pytest.mark.parametrize("kind", ["png", "ico", "icns"])
def test_the_icon_is_a_white_curve_on_a_rounded_blue_tile(kind, tmp_path):
    save_icon(path := tmp_path / f"lstmsim.{kind}")
    with Image.open(path) as image:
        assert image.format == kind.upper()
        small = image.convert("RGBA").resize((32, 32), Image.Resampling.NEAREST)
    assert small.getpixel((0, 0))[3] == 0
    assert small.getpixel((16, 4)) == (0, 0x6C, 0xAB, 255)
    assert small.getpixel((7, 19)) == (255, 255, 255, 255)
