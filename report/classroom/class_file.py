"""The whole class in one PDF: its worksheets, to print on both sides, and its strips to mark by.

Parts are joined as they are, tags and all. Laying the sheets out again would double their cost.
"""

import io
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path

import pikepdf
from pikepdf import Array, Dictionary, Name, Pdf

from report.documents.pages import frame
from report.documents.pdf import loaded_fonts, render_pdf
from report.templating.edition import Edition
from report.templating.exercises import Answer

STRIPS_AT_ONCE = 210  # so that memory does not grow with the class; whole pages of 5, 6, 7 or 10
MARKING = {"BDC", "BMC", "EMC"}  # the operators that tag a page's content


def stamp_of(book: Pdf, page: pikepdf.Page) -> pikepdf.Object:
    """The page as something to draw on others. Like any running head, it has no tags."""
    drawing = [step for step in pikepdf.parse_content_stream(page) if str(step.operator) not in MARKING]
    content = pikepdf.unparse_content_stream(drawing)
    return book.make_stream(content, Subtype=Name.Form, BBox=page.mediabox, Resources=page.resources)


def add_part(book: Pdf, part: Pdf, stamp: pikepdf.Object | None = None) -> None:
    root, theirs = book.Root.StructTreeRoot, part.Root.StructTreeRoot
    # The parent tree leads from content to its tags, by numbers that each part counts from 0.
    parents, start = root.ParentTree.Nums, len(root.ParentTree.Nums) // 2
    for original in part.pages:
        book.pages.append(original)
        page = book.pages[-1]
        page.obj.StructParents += start
        for link in page.obj.get(Name.Annots, Array()):
            link.StructParent += start
        if stamp is not None:
            name = page.add_resource(stamp, Name.XObject, Name("/Student"))
            page.contents_add(b"q\n", prepend=True)
            page.contents_add(b"\nQ /Artifact BMC " + name.unparse() + b" Do EMC")
    del theirs.K[0].P
    tags = book.copy_foreign(theirs.K[0])
    tags.S, tags.P = Name.Part, root.K[0]
    root.K[0].K.append(tags)
    for number, tagged in enumerate(list(book.copy_foreign(theirs.ParentTree).Nums)[1::2], start):
        parents.extend(Array([number, tagged]))


def finish_leaf(book: Pdf) -> None:
    """So that, printed on both sides, the next student's pages are not on the back of this one's."""
    if len(book.pages) % 2:
        box = book.pages[-1].mediabox
        book.add_blank_page(page_size=(float(box[2]), float(box[3])))


def saved(book: Pdf) -> bytes:
    output = io.BytesIO()
    book.save(output, deterministic_id=True, object_stream_mode=pikepdf.ObjectStreamMode.generate)
    return output.getvalue()


def join_sheets(ids_page: str, sheets: Mapping[str, Path]) -> bytes:
    """`ids_page` has a page for each student, with only their id. It also gives the file its title."""
    with Pdf.open(io.BytesIO(render_pdf(ids_page))) as book:
        stamps = [stamp_of(book, page) for page in book.pages]
        del book.pages[:]
        root = book.Root.StructTreeRoot
        root.K[0].K, root.ParentTree = Array(), Dictionary(Nums=Array())
        with book.open_outline() as bookmarks:
            for (student, path), stamp in zip(sheets.items(), stamps, strict=True):
                bookmarks.root.append(pikepdf.OutlineItem(student, len(book.pages)))
                with Pdf.open(path) as sheet:
                    add_part(book, sheet, stamp)
                finish_leaf(book)
        return saved(book)


def join_parts(parts: Iterable[bytes], whole_leaves: bool = False) -> bytes:
    """The first gives the file its title and language."""
    rest = iter(parts)
    with Pdf.open(io.BytesIO(next(rest))) as book:
        for content in rest:
            if whole_leaves:
                finish_leaf(book)
            with Pdf.open(io.BytesIO(content)) as part:
                add_part(book, part)
        return saved(book)


def join_pages(pages: Sequence[str]) -> bytes:
    with loaded_fonts() as fonts:
        return join_parts(render_pdf(page, fonts) for page in pages)


def class_worksheets(edition: Edition, sheets: Mapping[str, Path]) -> Callable[[], bytes]:
    """The job that joins the sheets, which are given by student."""
    return partial(join_sheets, frame(edition, "worksheet_ids", students=list(sheets)), sheets)


def marking_strips(edition: Edition, strips: Sequence[tuple[str, str, list[Answer]]]) -> Callable[[], bytes]:
    """The job that sets a strip for each (id, code, answers)."""
    runs = (strips[at : at + STRIPS_AT_ONCE] for at in range(0, len(strips), STRIPS_AT_ONCE))
    return partial(
        join_pages, [frame(edition, "marking", strips=run, opens=not i) for i, run in enumerate(runs)]
    )
