"""The book builds without a warning, its links lead somewhere, and its formulas render."""

import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup

from tests.commands import ROOT, bayesnb, refusal
from tests.lab_driver import CHROMIUM, browser_page

MATHJAX = Path(sys.prefix, "share/mathjax")  # where .ci/run puts it


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    out = tmp_path_factory.mktemp("site")
    result = bayesnb("book", "--out", out, *["--mathjax", MATHJAX] * MATHJAX.exists())
    assert result.returncode == 0, result.stderr
    return out


@pytest.fixture(scope="module")
def pages(site):
    paths = [site / "index.html", *site.glob("[a-z]*/*.html")]
    return {
        path: BeautifulSoup(path.read_bytes(), "html.parser").article for path in paths
    }


def test_every_link_and_picture_leads_somewhere(pages):
    assert len(pages) > 2 * len(list(ROOT.glob("exercises/*.ipynb")))
    for path, article in pages.items():
        assert all(
            image["alt"] and "_images" not in image["alt"] for image in article("img")
        )
        for tag in article(["a", "img"]):
            link = urlsplit(tag.get("href") or tag["src"])
            if not link.scheme:
                target = (
                    (path.parent / unquote(link.path)).resolve() if link.path else path
                )
                assert target.is_file(), (path.name, link.path)
                assert not link.fragment or pages[target].find(id=link.fragment), link


@pytest.mark.skipif(
    not (CHROMIUM and MATHJAX.exists()), reason="needs Chromium and MathJax"
)
def test_every_formula_renders_and_the_search_finds_a_chapter(site, pages):
    with browser_page() as page:
        page.route("http*://**", lambda route: route.abort())
        for path, article in pages.items():
            if formulas := len(article(class_="math")):
                page.goto(path.as_uri())
                page.wait_for_function("window.MathJax?.startup?.promise")
                page.evaluate("MathJax.startup.promise")
                assert page.locator("article mjx-container").count() == formulas, (
                    path.name
                )
                faults = page.locator("mjx-merror, mjx-mtext[style*=red]")
                assert faults.all_text_contents() == [], path.name
            for tag in article(["code", "pre"]):
                tag.decompose()
            assert "$" not in article.text, path.name
        page.goto(f"{(site / 'search.html').as_uri()}?q=Mahalanobis")
        page.locator("#search-results a[href*='05_normal_density']").first.wait_for()


def test_the_book_is_not_written_over_other_files():
    assert "not a book's" in refusal(bayesnb("book", "--out", ROOT / "docs"))
