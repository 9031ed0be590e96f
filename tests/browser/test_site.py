"""The published site and a small rerun's, in a real browser with the network off."""

from pathlib import Path
from types import ModuleType
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

import small_rerun
from wordclass.cli.study import notebooks
from wordclass.site import book
from wordclass.site.reference import public_modules

pytestmark = pytest.mark.xdist_group("browser")  # so that each site is built once

LAPTOP, PHONE = 1280, 390
LINKS = "[...document.querySelectorAll('a[href]')].map(link => link.href)"
UNFOLD = "document.querySelectorAll('details').forEach(fold => fold.open = true)"
SETTLE = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
# Each of these lists what is wrong on a page.
CUT_OFF = """[...document.querySelectorAll('article table')]
    .filter(table => table.offsetWidth > table.parentElement.clientWidth + 1
        || table.getBoundingClientRect().right > innerWidth)
    .map(table => table.ariaLabel || table.rows[0].innerText)"""
LOST_LABELS = """[...document.querySelectorAll('article table')].filter(table => {
    const box = table.parentElement, row = table.tBodies[0].rows[0];
    if (!row) return false;
    const labels = [...row.cells].filter(cell => cell.tagName == 'TH' || cell.cellIndex == 0);
    box.scrollLeft = box.scrollWidth;
    let edge = box.getBoundingClientRect().left;
    for (const label of labels) {
        const place = label.getBoundingClientRect();
        if (place.left < edge - 1) return true;
        edge = place.right;
    }
    const leavesNoRoom = box.scrollLeft > 0 && edge > box.getBoundingClientRect().right - 80;
    return leavesNoRoom || table.getBoundingClientRect().right > innerWidth;
}).map(table => table.ariaLabel || table.rows[0].innerText)"""
BROKEN_WORDS = """[...document.querySelectorAll('article table .row-label')].flatMap(cell => {
    const text = cell.firstChild, range = new Range();
    const words = [...(text?.data ?? '').matchAll(/(?<!\\S)[\\p{L}\\d,]{2,12}(?!\\S)/gu)];
    return words.filter(word => {
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        return range.getClientRects().length > 1;
    }).map(word => word[0]);
})"""
WRONG_HINTS = """[...document.querySelectorAll('.table-box, .formula')].filter(box => {
    const scrolls = box.scrollWidth > box.clientWidth + 1;
    return scrolls != box.previousElementSibling.checkVisibility();
}).map(box => box.innerText.slice(0, 40))"""
CLIPPED_LINKS = """[...document.querySelectorAll('.prev-next-title')]
    .filter(title => title.getBoundingClientRect().right > innerWidth
        || title.scrollWidth > title.closest('a').clientWidth)
    .map(title => title.innerText)"""
BAD_FIGURES = """[...document.querySelectorAll('article img')]
    .filter(image => !image.alt.includes(' ') || !image.naturalWidth
        || image.closest('a')?.href != image.src)
    .map(image => image.src)"""
# The Web Content Accessibility Guidelines ask for a contrast of 4.5 to 1.
FAINT_TEXT = """() => {
    const channels = colour => colour.match(/[\\d.]+/g).map(Number);
    const linear = value => value <= 10 ? value / 3295 : ((value / 255 + .055) / 1.055) ** 2.4;
    const light = ([r, g, b]) => .2126 * linear(r) + .7152 * linear(g) + .0722 * linear(b) + .05;
    const behind = element => {
        const colour = channels(getComputedStyle(element).backgroundColor);
        return colour[3] < .5 ? behind(element.parentElement) : colour;
    };
    return [...document.querySelectorAll('article :is(p, th, td, pre, summary, a, code)')]
        .filter(element => {
            const ratio = light(channels(getComputedStyle(element).color)) / light(behind(element));
            return element.innerText.trim() && ratio < 4.5 && 1 / ratio < 4.5;
        }).map(element => element.innerText.slice(0, 40));
}"""


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    out = tmp_path_factory.mktemp("published")
    cautions = book.build(out, {path: path for path in notebooks(["all"])})
    (out / "warnings.txt").write_text(cautions, "utf-8")
    return out


@pytest.fixture(scope="module")
def rerun(tmp_path_factory):
    out = tmp_path_factory.mktemp("rerun") / "out"
    small_rerun.build(out)
    return out


@pytest.fixture
def page(browser):
    """A laptop's page in dark mode, on which every file must load and every script must run."""
    size = {"width": LAPTOP, "height": 800}
    page = browser.new_page(viewport=size, color_scheme="dark", offline=True)
    faults = []
    page.on("requestfailed", lambda request: faults.append(request.url))
    page.on("pageerror", lambda error: faults.append(str(error)))
    yield page
    page.close()
    assert faults == []


def resize(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.evaluate(SETTLE)


def broken_links(page):
    addresses = [urlsplit(link) for link in page.evaluate(LINKS)]
    files = {url2pathname(address.path) for address in addresses if address.scheme == "file"}
    return [file for file in files if not Path(file).is_file()]


def faults_of(page):
    """What a reader would find wrong with the open page, on a laptop and then on a phone."""
    page.evaluate(UNFOLD)
    resize(page, LAPTOP)
    found = {
        "broken link": broken_links(page),
        "table cut off": page.evaluate(CUT_OFF),
        "figure with no description or link": page.evaluate(BAD_FIGURES),
        "faint in dark mode": page.evaluate(FAINT_TEXT),
    }
    resize(page, PHONE)
    found["row labels out of view"] = page.evaluate(LOST_LABELS)
    found["word broken in a label"] = page.evaluate(BROKEN_WORDS)
    found["no hint to scroll, or a needless one"] = page.evaluate(WRONG_HINTS)
    found["link to the next page clipped"] = page.evaluate(CLIPPED_LINKS)
    width = page.evaluate("document.documentElement.scrollWidth")
    if width > PHONE:
        found["wider than a phone"] = [width]
    return {kind: cases for kind, cases in found.items() if cases}


@pytest.mark.parametrize("kind", ["published", "rerun"])
def test_every_page_can_be_read_on_a_laptop_and_a_phone(kind, page, request):
    site = request.getfixturevalue(kind)
    paths = [site / "index.html", *site.glob("notebooks/**/*.html")]
    if kind == "published":
        paths += [*site.glob("manual/*.html"), *site.glob("reference/*.html")]
        assert len(paths) > len(notebooks(["all"])) + len(book.manual())
    faults = []
    for path in paths:
        page.goto(path.as_uri())
        assert page.get_attribute("html", "data-theme") == "dark"
        for fault, cases in faults_of(page).items():
            faults.append(f"{path.name}: {fault}: {cases[:5]}")
    assert not faults, "\n".join(faults)


def test_a_spoiled_page_is_found_out(page, rerun):
    page.goto((rerun / f"{small_rerun.CHAPTER}.html").as_uri())
    spoiled = "td { min-width: 9em; color: #333 !important } th { position: static !important }"
    spoiled += "th { max-width: 2em !important; overflow-wrap: anywhere !important }"
    spoiled += ".scroll-hint { display: none } h1, .prev-next-title { width: 500px }"
    page.add_style_tag(content=spoiled)
    page.evaluate("document.querySelector('article img').alt = ''")
    page.evaluate("document.querySelector('a[download]').href = 'missing.ipynb'")
    assert len(faults_of(page)) == 9


def test_set_up_is_folded_and_the_experiment_is_not(page, rerun):
    page.goto((rerun / f"{small_rerun.CHAPTER}.html").as_uri())
    folded = ['out = ""', "# Parameters", "import pandas", "figure.suptitle"]
    shown = page.inner_text("article")
    assert "pd.MultiIndex.from_product" in shown and "Made-up scores" in shown
    assert [code for code in folded if code in shown] == []
    folds = page.get_by_text("Show the code").all()
    assert len(folds) == 2
    for fold in folds:
        fold.click()
    assert [code for code in folded if code not in page.inner_text("article")] == []


def test_a_tap_on_a_figure_opens_it(page, rerun):
    resize(page, PHONE)
    page.goto((rerun / f"{small_rerun.CHAPTER}.html").as_uri())
    page.get_by_alt_text('A "straight" line').click()
    page.wait_for_url("**/*.png")
    assert page.evaluate("document.images[0].naturalWidth") > 2 * PHONE


def test_the_contents_open_on_a_phone(page, rerun):
    resize(page, PHONE)
    page.goto((rerun / "index.html").as_uri())
    page.locator("button.primary-toggle:visible").click()
    page.locator(".contents-list").get_by_text("4. Trees").click()
    page.wait_for_url(f"**/{small_rerun.CHAPTER}.html")


def test_the_published_site_has_formulas_and_no_notice(page, published):
    page.goto((published / "notebooks" / "02_fit_models.html").as_uri())
    assert page.locator("math").count() > 10 and "\\frac" not in page.inner_text("article")
    assert page.locator(".this-run").count() == 0
    assert (published / ".nojekyll").exists()


def test_the_search_finds_a_chapter(browser, published):
    # A browser lets no local page read another, so the results come without their excerpts.
    with browser.new_page(offline=True) as page:
        page.goto(f"{(published / 'search.html').as_uri()}?q=typicality")
        page.wait_for_selector("ul.search a[href*='06_typicality']")


def test_sphinx_finds_no_broken_link_or_docstring(published):
    assert (published / "warnings.txt").read_text("utf-8") == ""


def test_every_public_name_has_an_entry(published):
    for path, module in public_modules().items():
        html = (published / "reference" / f"{path}.html").read_text("utf-8")
        for name in module.__all__:
            if not isinstance(getattr(module, name), ModuleType):
                assert f'id="{path}.{name}"' in html
    html = (published / "reference" / "wordclass.html").read_text("utf-8")
    assert 'id="wordclass.Benchmark.evaluate"' in html and "Table.pivot" not in html
