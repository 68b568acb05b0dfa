"""`python -m lstmsim_ui.retranslate`: bring zh.ts up to date with the code, and compile zh.qm."""

import ast
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import lstmsim
from lstmsim_assets import FOLDER
from lstmsim_ui.core.translation import CONTEXT

PACKAGES = Path(lstmsim.__file__).parent, Path(__file__).parent
CATALOGUE = FOLDER / "translations" / "zh.ts"


def source_strings(folders: Iterable[Path] = PACKAGES) -> set[str]:
    """The literals given to `tr`, `phrase` and `Option`. Qt's lupdate misses those in f-strings."""
    files = (path for folder in folders for path in folder.rglob("*.py"))
    return {text for path in files for text in _marked(ast.parse(path.read_bytes()))}


def _marked(module: ast.Module) -> Iterator[str]:
    for node in ast.walk(module):
        match node:
            case ast.Call(
                ast.Name("tr" | "phrase") | ast.Attribute(attr="tr" | "phrase"),
                [ast.Constant(str(text)), *_],
            ):
                yield text
            case ast.Call(
                ast.Name("Option"), [ast.Constant(str(label)), ast.Constant(str(help)), *_]
            ):
                yield from (label, help)


def read_messages(catalogue: Path) -> dict[str, Element]:
    messages = ElementTree.parse(catalogue).iter("message")
    return {message.findtext("source", ""): message for message in messages}


def merge(sources: set[str], catalogue: Path) -> list[str]:
    """Make the catalogue hold exactly `sources`, and return those without a translation."""
    old, missing = read_messages(catalogue), []
    root = Element("TS", version="2.1", language="zh_CN", sourcelanguage="en")
    context = SubElement(root, "context")
    SubElement(context, "name").text = CONTEXT
    for source in sorted(sources):
        translation = old[source].findtext("translation") if source in old else ""
        message = SubElement(context, "message")
        SubElement(message, "source").text = source
        marks = {} if translation else {"type": "unfinished"}
        SubElement(message, "translation", marks).text = translation
        if not translation:
            missing.append(source)
    ElementTree.indent(root, "    ")
    body = ElementTree.tostring(root, "unicode", short_empty_elements=False)
    head = '<?xml version="1.0" encoding="utf-8"?>\n<!DOCTYPE TS>'
    catalogue.write_text(f"{head}\n{body}\n", encoding="utf-8", newline="\n")
    return missing


def compile_catalogue(catalogue: Path) -> None:
    """Write the .qm file beside it."""
    lrelease = Path(sysconfig.get_path("scripts"), "pyside6-lrelease")
    subprocess.run([lrelease, "-silent", catalogue], check=True)


def main() -> int:
    sources, old = source_strings(), read_messages(CATALOGUE)
    missing = merge(sources, CATALOGUE)
    compile_catalogue(CATALOGUE)
    for source in sorted(old.keys() - sources):  # a reworded string can borrow from its old words
        print(f"Dropped: {source!r} = {old[source].findtext('translation')!r}")
    for source in missing:
        print(f"Untranslated: {source!r}")
    print(f"{len(sources) - len(missing)} of {len(sources)} strings are translated in {CATALOGUE}")
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
