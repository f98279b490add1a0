"""Managing feeds, and the list of what they bring."""

import re
import uuid
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.page.using import ADMIN, PHONE, TALK, assert_accessible, button, replies, story

DAY = datetime.now(UTC).date() - timedelta(days=3)
HEADLINES = re.split(
    r",\s+",
    """Anvil maker retires, Banjo festival sells out, Canoe race ends in a tie, Dahlias bloom early,
    Zoo names its giraffe, Geese block a runway, Harpist tours Peru, Igloo hotel melts,
    Jigsaw sets a record, Kites are banned downtown, Bank cuts its fees, Mango prices double,
    Noodle bar wins a star, Oboe found in a skip, Puffins return north, Tunnel opens to cyclists,
    Comet passes Mars, Judge frees a baker, Volcano wakes in Chile, Chess champion resigns,
    Library waives fines, Dentists go on strike, Robot paints a mural, Bees swarm a stadium,
    Glacier loses a mile, Opera house floods, Nurses get a pay rise, Airline drops a route,
    Coal mine closes, Poet wins a lawsuit, Diver finds a cannon, School bans phones""",
)


def lines(page):
    return page.get_by_role("list", name="Subscriptions").get_by_role("listitem")


def import_opml(page, content):
    with page.expect_file_chooser() as chooser:
        button(page, "Import OPML").click()
    chooser.value.set_files({"name": "feeds.opml", "mimeType": "text/xml", "buffer": content.encode()})


def test_feeds_are_added_while_a_refresh_is_under_way_and_their_stories_are_listed(visit, house, publisher):
    def dated(day, headlines):
        return [(headline, f"{headline}.", {"date_published": f"{day}"}) for headline in headlines]

    column = ("Opinion: otters deserve better", "I think that we fail them.", {"date_published": f"{DAY}"})
    first = publisher.feed("Otter Times", column, *dated(DAY, HEADLINES[:16]))
    second = publisher.feed("Badger Post", *dated(DAY - timedelta(days=5), HEADLINES[16:]))
    page = visit(house, f"/?listener={uuid.uuid4().hex}#token={ADMIN}", timezone_id="Pacific/Pago_Pago", locale="en-US")
    expect(page.locator(".pick").first).to_be_visible()

    publisher.awake.clear()
    for url in (first, second):
        house.http.post("/feeds", json={"url": url, "check": False}).raise_for_status()
    house.http.post("/refresh").raise_for_status()
    page.reload()
    expect(page.get_by_text("The feeds are being refreshed.")).to_be_visible()
    button(page, "Feeds").click()
    expect(page.get_by_text("Asking the feeds")).to_be_visible()
    with page.expect_response(lambda response: response.status == 202):
        button(page, "Refresh now").click()  # which will find nothing that the first did not
    publisher.awake.set()
    expect(page.get_by_text("Refreshed: 33 new articles.")).to_be_visible(timeout=180_000)
    page.keyboard.press("Escape")

    expect(story(page, "otters deserve")).to_contain_text("opinion")
    expect(page.locator("#stories h3").first).to_contain_text(f"{DAY:%B} {DAY.day}")
    expect(page.locator("#stories h3")).to_have_count(2)
    expect(page.locator(".pick")).to_have_count(30)
    button(page, "More stories").click()
    expect(page.locator(".pick").nth(30)).to_be_focused()
    story(page, "otters deserve").click()
    expect(replies(page).locator(".source")).to_contain_text(f"{DAY:%b} {DAY.day},")  # though far west of the server
    expect(replies(page).get_by_role("link")).to_have_attribute("href", f"{publisher.url}/Otter/0")

    button(page, "Feeds").click()
    button(page, "Remove Otter Times").click()
    expect(story(page, "otters deserve")).to_have_count(0)
    button(page, "Restore Otter Times").click()
    expect(story(page, "otters deserve")).to_have_count(1, timeout=180_000)


def test_a_removal_keeps_its_place_in_a_long_list_and_faults_are_told_in_plain_words(visit, house, publisher):
    page = visit(house, f"/#token={ADMIN}", viewport=PHONE)
    button(page, "Admin: account").wait_for()
    button(page, "Menu").click()
    button(page, "Feeds").click()
    problem = page.get_by_role("dialog").get_by_role("alert")
    import_opml(page, "")
    expect(problem).to_contain_text("That file can't be imported")
    page.get_by_label("Address of a feed").fill(f"{publisher.url}/nothing")
    button(page, "Add").click()
    expect(problem).to_contain_text("That feed can't be added")
    expect(problem).not_to_contain_text(re.compile("body|route"))

    gone = "".join(f'<outline text="Gone {n}" xmlUrl="{publisher.url}/gone/{n}"/>' for n in range(8))
    import_opml(page, f'<opml version="2.0"><body>{gone}</body></opml>')
    expect(page.get_by_text("8 feeds failed")).to_be_visible(timeout=180_000)
    expect(lines(page).filter(has_text="Gone 7")).to_contain_text("404")
    assert_accessible(page)
    button(page, "Remove Gone 7").click()
    expect(button(page, "Restore Gone 7")).to_be_focused()
    expect(button(page, "Restore Gone 7")).to_be_in_viewport()


def test_export_asks_for_the_admin_token_and_keeps_a_feeds_key(visit, house, publisher):
    url = publisher.feed("Keyed News") + "?api_key=0123456789abcdef"
    house.http.post("/feeds", json={"url": url, "check": False}).raise_for_status()
    page = visit(house, f"/#token={TALK}")
    button(page, "Guest: account").wait_for()
    button(page, "Feeds").click()
    page.get_by_label("Token", exact=True).press("Escape")
    button(page, "Export OPML").click()
    page.get_by_label("Token", exact=True).fill(ADMIN)
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert url in download.value.path().read_text()
