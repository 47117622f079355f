"""Choosing a language, and keeping it and one's place: in Chromium and in Firefox."""

import re
import shutil

import pytest

from tests.report.documents.web.waiting import soon

pytestmark = pytest.mark.slow
TITLES = {"tr": "Boyut Azaltmanın Öznitelik Rolü", "en": "Dimensionality Reduction as Features"}


def at_top(reader, selector):
    """Just under the bar."""
    return soon(lambda: reader.top_of(selector)) == pytest.approx(82, abs=38)


def test_a_choice_survives_reload_back_and_a_new_visit(reader):
    reader.open("index.html")
    assert reader.languages() == ["tr", "en"]
    reader.choose("en")
    reader.reload()
    assert reader.languages() == ["en"]
    reader.open("tr.html")
    reader.back()
    assert reader.languages() == ["en"]
    assert reader.value("[document.documentElement.lang, document.title]") == ["en", TITLES["en"]]
    reader.run("sessionStorage.clear()")
    reader.open("index.html?again")
    assert reader.languages() == ["en"]


@pytest.mark.parametrize("width", [360, 1440])
def test_the_switch_is_in_reach_and_keeps_the_section(reader, width):
    reader.open("index.html", width)
    reader.scroll_to("#en-trust")
    assert soon(lambda: reader.top_of(".languages")) == 0
    for code in ("tr", "en"):
        reader.choose(code)
        assert reader.languages() == [code] and at_top(reader, f"#{code}-trust")
    reader.reload()
    assert reader.languages() == ["en"] and at_top(reader, "#en-trust")


def test_a_page_in_one_language_leads_to_the_same_place_in_the_others(reader):
    reader.open("tr.html", 360)
    figure = reader.each("figure", "item.id")[-1].removeprefix("tr-")
    reader.scroll_to(f"#tr-{figure}")
    reader.choose("en")
    assert soon(lambda: re.search(r"/en\.html#en-\w+$", reader.run("location.href")))
    assert at_top(reader, f"#en-{figure}")
    reader.back()
    assert at_top(reader, f"#tr-{figure}")
    reader.resize(1440, 800)
    reader.scroll_to("#tr-order")
    reader.choose(None)
    assert reader.languages() == ["tr", "en"] and at_top(reader, "#en-order")


def test_back_and_forward_return_to_the_paragraph_that_was_left(reader):
    def follow(link):
        reader.run(f"{link}.scrollIntoView({{block: 'center'}}), {link}.classList.add('followed')")
        top = reader.top_of(".followed")
        reader.click(".followed")
        assert soon(lambda: abs(reader.top_of(".followed") - top) > 100)
        return top

    reader.open("index.html")
    reader.scroll_to("#en-order")
    reader.choose("en")
    link = "[...document.querySelectorAll('.section p a[href^=\"#en-\"]')].at(-1)"
    top, target = follow(link), reader.run("location.hash")
    reader.back()
    assert soon(lambda: reader.top_of(".followed")) == pytest.approx(top, abs=2)
    reader.forward()
    assert at_top(reader, target)
    top = follow(link)  # which now leads to the address that is showing
    reader.back()
    assert soon(lambda: reader.top_of(".followed")) == pytest.approx(top, abs=2)


def test_side_by_side_in_a_new_tab_shows_both_whatever_was_chosen(reader):
    reader.open("index.html")
    reader.choose("en")
    for number in (1, 2):
        link = reader.each(".both", "item.getAttribute('href')")[0]
        reader.open(link.replace("#", f"?tab={number}#"))
        assert reader.languages() == ["tr", "en"]
        assert at_top(reader, "#en-trust") if number == 2 else reader.value("scrollY") == 0
        reader.scroll_to("#en-trust")
        reader.choose("en")


def test_a_link_shows_its_own_language_whatever_was_chosen(reader):
    reader.open("index.html#tr-trust", 360)
    assert reader.languages() == ["tr"] and at_top(reader, "#tr-trust")
    reader.choose("tr")
    reader.open("index.html#en-order", 360)
    assert reader.languages() == ["en"] and at_top(reader, "#en-order")
    reader.open("index.html?anew#tr-alone_chart", 360)
    assert reader.languages() == ["tr"] and at_top(reader, "#tr-alone_chart")


def test_back_to_an_earlier_section_keeps_a_later_choice(reader):
    reader.open("index.html#en-order", 360)
    reader.click(".toolbar button")
    reader.click("#contents [href='#en-trust']")
    assert reader.shows("#contents", "1") == []
    reader.choose("tr")
    reader.back()
    assert reader.languages() == ["tr"] and at_top(reader, "#tr-order")


def test_after_a_choice_the_keys_go_on_from_the_text_in_view(reader):
    reader.open("index.html")
    reader.scroll_to("#en-trust")
    reader.choose("en")
    before = reader.run("scrollY")
    reader.press("ArrowDown")
    reader.pause()
    assert reader.languages() == ["en"] and soon(lambda: before < reader.run("scrollY") < before + 200)
    reader.press("Tab")
    assert reader.value("document.activeElement.closest('.trust .cell')?.lang") == "en"
    assert reader.value(f"scrollY > {before}")


@pytest.mark.parametrize(
    ("start", "code", "reading"), [("tr", "en", "en"), ("en", "tr", "tr"), ("en", None, "en")]
)
def test_after_a_switch_to_another_page_tab_goes_on_from_the_text_in_view(reader, start, code, reading):
    reader.open(f"{start}.html")
    reader.scroll_to(f"#{start}-trust")
    reader.choose(code)
    assert at_top(reader, f"#{reading}-trust")
    reader.press("Tab")
    assert reader.value("document.activeElement.closest('.trust .cell')?.lang") == reading


def test_narrowing_the_window_keeps_the_column_being_read(reader):
    reader.open("index.html#en-trust")
    for code in ("tr", "en"):
        reader.click(f"#{code}-trust")
        reader.resize(600, 800)
        assert reader.languages() == [code] and at_top(reader, f"#{code}-trust")
        reader.resize(1440, 800)
        assert reader.languages() == ["tr", "en"] and at_top(reader, f"#{code}-trust")


@pytest.mark.parametrize(("width", "printed"), [(1440, ["tr", "en"]), (600, ["en"])])
def test_a_portrait_page_prints_the_languages_on_the_screen(reader, tool, width, printed):
    reader.open("index.html", width)
    reader.scroll_to("#en-trust")
    pages = reader.printed_pages(tool("pdftotext"))
    reader.rest()
    assert [code for code, title in TITLES.items() if title in pages[0]] == printed
    text = " ".join(pages)
    assert [title for title in reader.each("h2 .title", "item.textContent") if title not in text] == []
    assert "Contents" not in text and "Turn the line" not in text
    assert reader.languages() == printed and at_top(reader, "#en-trust")


def test_a_reload_after_an_error_page_keeps_language_place_and_open_boxes(reader, tmp_path):
    """As in a preview, where the page is also longer after the edit."""
    page = tmp_path / "index.html"
    shutil.copy(reader.site / "index.html", page)
    whole, reader.site = page.read_text(encoding="utf-8"), tmp_path
    reader.open("index.html")
    reader.choose("tr")
    reader.click(".picker summary")
    reader.scroll_to("#tr-trust")
    for content in ("<h1>The build failed</h1>", whole.replace("<main>", "<main>" + "<p>More" * 30)):
        page.write_text(content, encoding="utf-8")
        reader.reload()
    assert reader.languages() == ["tr"] and at_top(reader, "#tr-trust")
    assert reader.shows(".picker", "item.open") == [True]


@pytest.mark.parametrize(("locale", "code"), [("tr-TR", "tr"), ("en-US", "en"), ("de-DE", "tr")])
def test_with_no_choice_a_phone_follows_the_browser(lesson, visit, locale, code):
    page = visit(lesson / "site" / "index.html", 360, locale=locale)
    assert soon(page.locator("h1:visible").all_inner_texts) == [TITLES[code]]
    assert page.get_attribute("html", "lang") == code


def test_without_javascript_links_and_the_switch_still_work(lesson, visit):
    page = visit(lesson / "site" / "index.html", 360, part="#en-trust", java_script_enabled=False)
    assert soon(page.locator("h1:visible").all_inner_texts) == [TITLES["en"]]
    assert soon(lambda: 0 <= page.locator("#en-trust").bounding_box()["y"] < 120)
    page.locator(".toolbar").get_by_text("Contents").locator("visible=true").click()
    page.click("[href='#en-order']:visible")
    assert soon(lambda: 0 <= page.locator("#en-order").bounding_box()["y"] < 120)
    assert soon(page.locator("#contents:visible").count) == 0
    page.click(".languages [hreflang=tr]")
    assert soon(page.locator("h1:visible").all_inner_texts) == [TITLES["tr"]]


def test_the_switch_works_where_storage_is_refused(lesson, visit):
    page = visit(lesson / "site" / "index.html")
    page.add_init_script("Storage.prototype.getItem = Storage.prototype.setItem = () => { throw Error() }")
    page.reload()
    page.click(".languages [hreflang=en]")
    assert soon(page.locator("h1:visible").all_inner_texts) == [TITLES["en"]] and page.complaints == []
