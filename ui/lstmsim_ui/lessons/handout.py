"""A whole lesson outside the app: one web page, or slides."""

import base64
import html
import re
from collections.abc import Iterator
from pathlib import Path
from string import Template

from lstmsim.formats.files import write_whole
from lstmsim.lessons.captions import FilledCaption
from lstmsim.lessons.markup import Maths
from lstmsim.lessons.script import Beat, in_language
from lstmsim.lessons.values import Value
from lstmsim.support.language import tr
from lstmsim_assets import FOLDER
from lstmsim_ui.core import worker
from lstmsim_ui.core.host import Host
from lstmsim_ui.files import figures
from lstmsim_ui.lessons.banner import Banner
from lstmsim_ui.lessons.caption_text import typeset_pieces
from lstmsim_ui.lessons.commands import Lessons
from lstmsim_ui.widgets.equations import TYPESET_SIZE


def save_lesson(window: Host, path: Path) -> list[str]:
    """As a page or as slides, by the file's ending. It returns a warning for each false caption."""
    warnings: list[str] = []
    played = _played(window, warnings)
    if path.suffix.lower() == ".pdf":
        figures.save_pages((window.content for _ in played), path)
    else:
        write_whole(path, _page(window, played).encode())
    return warnings


def _page(window: Host, played: Iterator[tuple[Banner, Beat]]) -> str:
    lessons = window.feature(Lessons)
    lesson, language = lessons.lecture.lesson, lessons.language
    assert lesson
    return Template((FOLDER / "lesson.html").read_text("utf-8")).substitute(
        language=language,
        title=html.escape(in_language(lesson.title, language)),
        scenes="\n".join(_section(window, *each) for each in played),
        back=tr("Previous scene"),
        next=tr("Next"),
    )


def _played(window: Host, warnings: list[str]) -> Iterator[tuple[Banner, Beat]]:
    """Each question and each answer, once its numbers are computed and its race is over."""
    lessons = window.feature(Lessons)
    lecture, banner = lessons.lecture, lessons.banner
    assert lecture.lesson and banner
    for place in lecture.lesson.places:
        lecture.go(place)
        worker.settle()
        if not (caption := banner.narrator.caption).holds:
            text = tr(
                "{name}: the caption of scene {number} does not hold, so it was replaced. {claim}",
                name=lecture.lesson.path.name,
                number=place.scene + 1,
                claim=caption.for_author,
            )
            warnings.append(text)
        yield banner, lecture.lesson.beat(place)


def _section(window: Host, banner: Banner, beat: Beat) -> str:
    title, narrator = html.escape(banner.scene_title), banner.narrator
    parts = [f"<h2>{title}</h2>"]
    if narrator.question:
        parts.append(f'<p class="question">{_words(narrator.question)}</p>')
    parts.append(f"<p>{_words(narrator.caption)}</p>")
    if choices := banner.choices.text():
        parts.append(f"<p>{html.escape(choices)}</p>")
    if not beat.text_alone:
        banner.hide()
        picture = _address(figures.as_svg(window.content))
        banner.show()
        parts.append(f'<img class="scene" alt="{title}" src="{picture}">')
    return f"<section>{''.join(parts)}</section>"


def _words(caption: FilledCaption) -> str:
    parts = []
    for piece, typeset in typeset_pieces(caption):
        if isinstance(piece, Maths) and typeset:
            box = typeset.renderer.viewBoxF()
            height, depth = box.height() / TYPESET_SIZE, box.bottom() / TYPESET_SIZE
            style = f"height:{height * 1.1:.2f}em;vertical-align:{-depth * 1.1:.2f}em"
            source = _address(typeset.svg)
            parts.append(f'<img alt="{html.escape(piece.latex)}" style="{style}" src="{source}">')
        else:
            text = html.escape(str(FilledCaption((piece,))))
            parts.append(f"<b>{text}</b>" if isinstance(piece, Value) else text)
    return re.sub(r"(?m)^[-*] ", "• ", "".join(parts))


def _address(svg: bytes) -> str:
    """As an image, a picture can run nothing and fetch nothing."""
    return "data:image/svg+xml;base64," + base64.b64encode(svg).decode()
