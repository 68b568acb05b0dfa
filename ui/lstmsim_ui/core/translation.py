"""The interface's language, through Qt's translator."""

from functools import cache

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from lstmsim.support.language import use_translator
from lstmsim_assets import FOLDER
from lstmsim_ui.core.keys import with_native_keys
from lstmsim_ui.core.preferences import Language

CONTEXT = "lstmsim"


def resolve(language: Language) -> Language:
    if language != "system":
        return language
    return "zh" if QLocale.system().language() == QLocale.Language.Chinese else "en"


def use_language(language: Language) -> None:
    chinese = resolve(language) == "zh"
    ours, qt = _translators()
    (QCoreApplication.installTranslator if chinese else QCoreApplication.removeTranslator)(qt)
    translate = (lambda text: ours.translate(CONTEXT, text) or text) if chinese else str
    use_translator(lambda text: with_native_keys(translate(text)))


@cache
def _translators() -> tuple[QTranslator, QTranslator]:
    """Ours, and Qt's for its standard buttons and dialogs."""
    ours, qt = QTranslator(), QTranslator()
    ours.load(str(FOLDER / "translations" / "zh.qm"))
    qt.load("qtbase_zh_CN", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
    return ours, qt
