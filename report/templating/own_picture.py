"""An author's own picture as an exhibit: its labels give its file, its caption and its alt text."""

from core.errors import BuildError
from report.templating.edition import Language
from report.templating.embedding import find_file
from report.templating.labels import place


def check_own_picture(name: str, language: Language) -> None:
    """An exhibit's name, as a section gives it, where its labels suggest that it is a picture."""
    has_file, has_caption = (f"{group}.{name}" in language.labels.entries for group in ("picture", "caption"))
    is_figure = name.endswith("_figure")
    if has_file and not is_figure:
        raise ValueError(f"the picture {name} needs a name that ends in _figure")
    if has_file and not has_caption:
        raise ValueError(f"the picture {name} needs a line in [caption]")
    if is_figure and has_caption and not (has_file or language.folders.versions(f"exhibits/{name}.html")):
        raise ValueError(f"the picture {name} needs a line in [picture], which names its file")


def own_picture(name: str, language: Language) -> str | None:
    """An address that embeds the picture, or None where the exhibit is not one of these."""
    key, labels = f"picture.{name}", language.labels.entries
    if key not in labels:
        return None
    where, address = place(key, labels[key]), labels[key].text
    if not (file := find_file(address, language.folders, language.code)):
        raise BuildError(f"{where}: the templates have no {address}.")
    if f"alt.{name}" not in labels:
        raise BuildError(f"{where}: {name} needs a line in [alt], which says what the picture shows.")
    return language.folders.data_url(file)
