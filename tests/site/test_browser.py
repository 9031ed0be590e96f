"""The site, the slides and the form, in a real browser that is given only local files."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import suppress
from urllib.parse import unquote, urldefrag, urlsplit
from urllib.request import url2pathname

import nbformat
import pytest

import wordclass as wc
from wordclass._support.paths import NOTEBOOKS
from wordclass.lecture.handouts import lessons
from wordclass.site.slides import slides

LINKS = "[...document.querySelectorAll('a[href]')].map(link => link.href)"
BOX = "document.querySelector('section.current').getBoundingClientRect().toJSON()"


def offline_page(browser, width, height):
    """A page, and the list of whatever it fails to load or asks the network for."""
    page, faults = browser.new_page(viewport={"width": width, "height": height}), []
    page.route(re.compile("^https?:"), lambda route: route.abort())
    page.on("requestfailed", lambda request: faults.append(request.url))
    return page, faults


def test_the_site_works_offline_on_a_phone(browser, command, tmp_path):
    done = command("site", "site")
    assert (done.returncode, done.stderr) == (0, "")
    site, (page, faults) = tmp_path / "site", offline_page(browser, 390, 800)
    pages = sorted(set(site.rglob("*.html")) - set(site.glob("_static/**/*.html")))
    assert len(pages) >= len([*NOTEBOOKS.rglob("*.ipynb")]) + 10
    for path in pages:
        page.goto(path.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, path
        for link in {
            urldefrag(link).url for link in page.evaluate(LINKS) if link.startswith("file")
        }:
            target = url2pathname(unquote(urlsplit(link).path))
            assert os.path.isfile(target) and target.endswith((".html", ".png")), (path, link)
    assert not faults
    page.goto((site / "notebooks" / "02_fit_models.html").as_uri())
    assert page.locator("math").count() > 10
    assert not re.search(r"\\frac|import numpy", page.inner_text("article"))
    page.goto((site / "index.html").as_uri())
    assert page.locator("article img").first.bounding_box()["y"] < 800
    assert "Negatives are essential" in page.inner_text("article table")
    page.goto(f"{(site / 'search.html').as_uri()}?q=typicality")
    page.wait_for_selector("ul.search a[href*='06_typicality']")


@pytest.mark.parametrize("lesson", lessons(), ids=lambda path: path.stem)
def test_every_slide_fits_legibly_and_hides_its_answer(lesson, browser, tmp_path):
    (tmp_path / "a.html").write_text(slides(lesson), "utf-8")
    page, faults = offline_page(browser, 1366, 768)
    page.goto((tmp_path / "a.html").as_uri())
    count, answers = page.locator("section").count(), 0
    for number in range(1, count + 1):
        page.wait_for_selector(f"nav >> text='{number} / {count}'")
        if (answer := page.locator("section.current details")).count():
            assert not answer.locator("pre").is_visible()
            answer.locator("summary").click()
            assert answer.locator("pre").is_visible()
            answers += 1
            page.evaluate("draw()")
        box = page.evaluate(BOX)
        assert min(box["left"], box["top"], 1366 - box["right"], 768 - box["bottom"]) >= 0
        assert box["width"] > 0.75 * 1200, f"slide {number} is shrunk too far"
        page.keyboard.press("ArrowRight")
    assert count > 10 and answers == 3 and not faults


@pytest.fixture
def lab(tmp_path):
    """The address of a JupyterLab that serves the temporary folder."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    line = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", f"--port={port}"]
    line += ["--IdentityProvider.token=test", "--expose-app-in-browser", "--LabApp.news_url=None"]
    line += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    line += ["--LabApp.extension_manager=readonly"]
    env = os.environ | {f"JUPYTER_{kind}_DIR": str(tmp_path / kind) for kind in ("CONFIG", "DATA")}
    with subprocess.Popen(line, cwd=tmp_path, env=env, stderr=subprocess.DEVNULL) as server:
        while server.poll() is None:
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}"
        server.terminate()


def test_a_list_is_finished_without_leaving_jupyterlab(browser, lab, tmp_path):
    notebook = nbformat.read(NOTEBOOKS / "grow_a_word_list.ipynb", 4)
    notebook.cells = [cell for cell in notebook.cells if cell.cell_type == "code"][:-1]
    notebook.cells[0].source = notebook.cells[0].source.replace('seeds = ""', 'seeds = "oak,elm"')
    nbformat.write(notebook, tmp_path / "a.ipynb")
    page = browser.new_page(viewport={"width": 1366, "height": 3000})
    page.set_default_timeout(120_000)
    page.goto(f"{lab}/lab/tree/a.ipynb?token=test")
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'"
    )
    page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    word = page.locator(".widget-html b").first.inner_text()
    page.get_by_role("button", name="no", exact=True).nth(1).click()
    page.get_by_role("button", name="yes").first.click()
    page.wait_for_selector("text=The list so far (3)")
    page.get_by_role("button", name="Next round").click()
    page.wait_for_selector("text=3 seed(s) and 1 rejected")
    page.locator(".widget-text input").fill("trees.dic")
    page.locator(".widget-text input").press("Enter")
    page.locator(".widget-button", has_text="Save").click()
    page.wait_for_selector("text=Saved trees.dic")
    (words,) = wc.load_classes(tmp_path / "trees.dic").values()
    assert {"oak", "oaks", "elm", word} <= set(words)
