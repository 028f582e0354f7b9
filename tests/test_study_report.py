"""The report, opened from a file in Chromium."""

import shutil

import pytest
from command_line import run
from hand_built import article, save
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH")
expect.set_options(timeout=30_000)

ADA, TOM, SITA = "Ada Okafor", "Tom Brandt", "सीता राई"
MARKUP = "</script><script>window.ran=1</script><img src=x onerror=window.ran=1>"
FIRST = f"🙂 Cafe\u0301.\r\n\r\n🙂 [{TOM}] mocked [{ADA}]. [She~{ADA}] sat."
CORPUS = (
    article(FIRST, "reader - 1", "0 - 1", date="2020-01-05", side="left", title="The row"),
    article(f"We admire [{ADA}].", "reader + 0", date="2020-07-01", side="right"),
    article(f"पानी पर्यो। [{SITA}] राम्री हुन्।", "reader + 0", date="2020-07-02", side="right"),
    article(
        f"[{MARKUP}] hit [{TOM}].",
        *("0 - 1", "reader - 0"),
        **{"id": MARKUP, "date": "2020-07-03", "side": MARKUP, "title": MARKUP},
    ),
)


@pytest.fixture(scope="module")
def tab():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM).new_page()


@pytest.fixture
def report(tab, tmp_path):
    """Opens a report. No test may cause an error in the page or a request beyond the file."""
    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "console": lambda message: faults.append(message.text),
        "request": lambda request: request.url.startswith("file:") or faults.append(request.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)

    def show(*options):
        results, path = save(tmp_path / "r.jsonl", *CORPUS), tmp_path / "report.html"
        cells = "--by", "side", "--period", "quarter"
        status, _, errors = run("report", results, "-o", path, *cells, *options)
        assert status == 0, errors
        tab.goto(path.as_uri())
        expect(tab.locator("h1")).to_have_text("Trends")
        return tab

    yield show
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert not faults


def tab_to(page, name):
    label = "(e => e.getAttribute('aria-label') ?? e.textContent)(document.activeElement)"
    for _ in range(30):
        page.keyboard.press("Tab")
        if page.evaluate(label).startswith(name):
            return page.keyboard.press("Enter")
    pytest.fail(f"the keyboard does not reach {name!r}")


def test_the_keyboard_leads_from_a_number_to_its_sentence_and_proof(report):
    page = report("-e", ADA)
    tab_to(page, f"{ADA}, left: −0.500")
    expect(page.locator("blockquote")).to_have_text(f"🙂 {TOM} mocked {ADA}.")
    expect(page.locator("blockquote mark[data-sign='−']")).to_have_text(ADA)
    expect(page.get_by_text("(0 − 1) ÷ 2 = −0.500")).to_be_visible()
    expect(page.get_by_text("stated outright")).to_be_hidden()
    tab_to(page, "reader − negative")
    expect(page.get_by_text("stated outright")).to_be_visible()
    page.go_back()
    expect(page.locator("h1")).to_have_text("Trends")


def test_an_entity_page_shows_empty_cells_and_leads_to_neutral_mentions(report):
    page = report("-e", ADA)
    page.get_by_role("link", name=ADA, exact=True).click()
    expect(page.get_by_role("row", name="2020-Q2")).to_contain_text("no articles")
    expect(page.get_by_role("row", name="2020-Q1")).to_contain_text("thin")
    page.get_by_role("link", name="2020-Q1, neutral: 1").click()
    expect(page.locator("blockquote")).to_have_text("She sat.")


def test_a_mark_of_the_chart_leads_to_devanagari(report):
    page = report("-e", SITA)
    page.locator("figure .point").click()
    expect(page.locator("blockquote")).to_have_text(f"{SITA} राम्री हुन्।")
    expect(page.locator("blockquote mark")).to_have_text(SITA)


def test_the_network_leads_to_an_article_with_source_and_target_marked(report):
    page = report()
    page.get_by_role("link", name="Network").click()
    page.get_by_role("link", name=f"{TOM} toward {ADA}, articles: 1").click()
    page.get_by_role("link", name="The row").click()
    expect(page.locator(".paragraph mark.holder")).to_have_text(TOM)
    expect(page.locator(".paragraph mark.negative")).to_have_text(ADA)
    page.get_by_role("link", name="The writer").click()
    expect(page.locator(".paragraph mark")).to_have_count(0)


def test_markup_in_any_field_stays_text(report):
    page = report("--title", MARKUP, "-e", MARKUP)
    views = "trends", "entity?entity=0", "sentences?entity=0", "network", "articles"
    for view in (*views, "article?article=3", "method"):
        page.evaluate("view => { location.hash = view; return show() }", view)
        assert MARKUP in page.inner_text("header" if view == "method" else "main")
        assert page.evaluate("[window.ran, document.images.length]") == [None, 0]


def test_articles_can_be_searched(report):
    page = report()
    page.get_by_role("link", name="Articles").click()
    page.get_by_label("Search").fill("LEFT row")
    expect(page.locator(".index h2")).to_have_text(["The row"])


def test_past_the_limit_figures_cover_all_articles_and_texts_a_sample(report):
    page = report("-e", ADA, "--max-texts", 1)
    page.get_by_role("link", name=f"{ADA}, All: +0.250").click()
    expect(page.get_by_text("holds the texts of 1 of these articles")).to_be_visible()
