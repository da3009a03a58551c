"""Finding a scenario in the report and coming back to it, in headless Chromium."""

from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from report.browsing import choose, chosen, drawn, explore, marks
from report.pages import RUN, changed_copy, only
from robopref.report.write import write_report
from study.lab import CHINESE, MARKUP


def test_scenarios_sort_by_disagreement(page, rows):
    shown = explore(page, "Kitchen helper study")
    for task, agreement in {
        "best_action": "pairwise_agreement",
        "notify": "mean_jaccard",
        "urgency": "-rating_sd",
    }.items():
        page.select_option("#task", label=task)
        for order, direction in {"divided": "asc", "agreed": "desc"}.items():
            page.select_option("#order", order)
            expected = rows(f"""
                select scenario_id, scenario_text from scenario_agreement
                where dataset = 'kitchen_study' and task = '{task}' and model is null
                order by round({agreement}, 6) {direction}, scenario_id""")
            expect(page.locator("[role=option] span")).to_have_text([text for _, text in expected])
            expect(shown).to_have_text(expected[0][0])


def test_a_search_in_chinese_and_a_click_show_each_candidates_support(page, rows):
    shown = explore(page, "InterSocialBench")
    page.fill("#search", "爷爷")
    page.select_option("#order", "id")
    found = rows("select scenario_id, text from scenarios where text like '%爷爷%' order by 1")
    expect(page.locator("#found")).to_have_text(f"{len(found)} of 210 scenarios.")
    page.locator("[role=option]").nth(1).click()
    expect(shown).to_have_text(found[1][0])
    expect(page.locator(".stimulus p[lang=zh]")).to_have_text(found[1][1])

    for name, column in {"First choice": "preferred_share", "Marked fit": "positive_share"}.items():
        page.select_option("#measure", label=name)
        table = page.locator(".support tbody tr").evaluate_all("""rows => rows.map((row) =>
            [...row.querySelectorAll("th small, td")].map((cell) => cell.textContent))""")
        assert {candidate: cells for candidate, *cells in table} == dict(
            rows(f"""
                select
                    candidate_id,
                    list(round(100 * {column})::int || '%'
                        order by model != '{RUN}' nulls first, model)
                from candidate_support
                where dataset = 'intersocial' and scenario_id = '{found[1][0]}' group by all""")
        )


def test_a_search_points_to_other_datasets(page):
    shown = explore(page, "InterSocialBench")
    page.fill("#search", "PASTA boil")
    expect(page.locator("#scenario")).to_contain_text("No scenario matches")
    page.get_by_role("button", name="1 in Kitchen helper study").click()
    expect(shown).to_have_text("K01")


def test_the_keyboard_reaches_every_scenario_and_its_image(page):
    shown = explore(page, "RobotEQ3.0")
    page.select_option("#order", "id")
    page.focus("#search")
    page.keyboard.press("Tab")
    for key, scenario in {"ArrowDown": "00002", "PageDown": "00012", "End": "01800"}.items():
        page.keyboard.press(key)
        expect(shown).to_have_text(scenario)
    expect(page.locator("[aria-selected=true]")).to_be_in_viewport()
    expect(page.locator("#scenario img")).to_have_js_property("naturalWidth", 128)
    assert page.locator("#scenario img").bounding_box()["width"] >= 480
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#scenario .sql")).to_be_visible()


def test_dataset_text_stays_text(page, rows):
    explore(page, MARKUP)
    page.fill("#search", "stray")
    page.select_option("#order", "id")
    assert page.locator(".stimulus p").text_content() == MARKUP
    assert len(rows(page.locator("#scenario .sql").text_content())) == 5
    assert page.locator(".card[data-dataset=odd_text] h3").first.text_content().startswith(MARKUP)
    told = {mark.partition(" · ")[0] for mark in marks(page.locator("#odd_text-categories"))}
    assert told == {CHINESE, "constructor", "__proto__", MARKUP}
    assert page.locator(".stray").count() == 0


def test_a_rating_shows_its_question_and_scale(page):
    explore(page, "PerSim SFT")
    page.select_option("#task", label="rigidity")
    expect(page.locator("#scenario .asked")).to_contain_text("How fixed is this object's place?")
    expect(page.locator("#scenario .asked")).to_contain_text("from 1 to 5")


def test_a_scene_is_drawn_from_above(page, rows, real_raw):
    page.select_option("#dataset", label="SocNav1")
    page.fill("#search", "01792 B")
    ((people,),) = rows("""
        select json_array_length(scene, 'humans') from scenarios
        where dataset = 'socnav1' and scenario_id = '01792 B'""")
    expect(page.locator(".plan ellipse")).to_have_count(people)
    expect(page.locator(".plan .pair")).to_have_count(2)


def test_changing_the_task_keeps_the_scenario(page):
    shown = explore(page, "Kitchen helper study")
    page.locator("[role=option]").nth(4).click()
    scenario = shown.text_content()
    for task in ("urgency", "notify", "priorities"):
        page.select_option("#task", label=task)
        expect(page.locator("#scenario .asked")).to_contain_text(task)
        expect(shown).to_have_text(scenario)


def test_a_search_covers_all_tasks_and_ignores_accents(page):
    shown = explore(page, "PerSim SFT")
    page.select_option("#task", label="cooccurrence")
    page.fill("#search", "garage")
    expect(chosen(page.locator("#task"))).to_have_text("rooms")
    expect(page.locator(".support")).to_contain_text("garage", ignore_case=True)
    scenario = shown.text_content()
    page.select_option("#task", label="rigidity")
    expect(shown).to_have_text(scenario)

    explore(page, "Kitchen helper study")
    for search, scenario in {"CREME brulee": "K02", "pâsta boíl": "K01"}.items():
        page.fill("#search", search)
        expect(page.locator("#found")).to_have_text("1 of 12 scenarios.")
        expect(shown).to_have_text(scenario)


def stays_while_typing(page):
    explore(page, "PerSim SFT")
    page.locator("#search").evaluate("box => scrollBy(0, box.getBoundingClientRect().top - 70)")
    place = page.locator("#search").bounding_box()
    for search in ("g", "garage", "pasta", "nothing like it", ""):
        page.fill("#search", search)
        assert page.locator("#search").bounding_box() == place


def test_the_search_box_stays_where_it_is(page):
    stays_while_typing(page)


@pytest.fixture(scope="module")
def two(report_db, tmp_path_factory):
    """A page that is quick to load again, of a study that passes for real and a synthetic one."""
    folder = tmp_path_factory.mktemp("two")
    db = changed_copy(
        only(report_db, folder / "both", "kitchen_study", "intersocial"),
        folder / "db",
        """update datasets set is_synthetic = false where dataset = 'kitchen_study';
        delete from model_alignment; delete from rater_agreement; delete from candidate_alignment;
        delete from personalization_gain; delete from personalization_tests""",
    )
    write_report(folder / "two.html", db, include_unlicensed=False)
    (folder / "other.html").write_text("<p>Elsewhere")
    return folder / "two.html"


def test_back_a_reload_and_a_link_all_show_the_view_that_was_left(visit, two):
    page = visit(two)
    figure = page.locator("#kitchen_study-leaderboard")
    choose(figure, Task="urgency", Subset="fold_2")
    shown = explore(page, "InterSocialBench")
    page.fill("#search", "爷爷")
    page.locator("[role=option]").nth(2).click()
    page.get_by_role("link", name="Scenarios").click()
    held = parse_qs(urlsplit(page.url).fragment)
    assert [held[key] for key in ("dataset", "task", "search", "scenario")] == [
        ["intersocial"], ["behavior"], ["爷爷"], [shown.text_content()]
    ]  # fmt: skip

    def state():
        drawn(page)
        menus = page.locator("option:checked").all_text_contents()
        return menus, marks(figure), page.input_value("#search"), page.inner_text("#scenario")

    left, link = state(), page.url
    assert "fold_2" in left[0]
    page.goto(two.with_name("other.html").as_uri())
    page.go_back()
    assert state() == left
    page.reload()
    assert state() == left
    page.goto(two.with_name("other.html").as_uri())
    page.goto(link)
    assert state() == left
    expect(page.locator("#search")).to_be_in_viewport()

    page.goto(f"{two.as_uri()}#dataset=gone&scenario=gone&kitchen_study-leaderboard.task=gone")
    expect(chosen(figure.get_by_label("Task"))).to_have_text("acceptable")
    expect(chosen(page.locator("#dataset"))).to_have_text("Kitchen helper study")
    expect(page.locator("#scenario .tag.synthetic")).to_have_count(0)
    assert page.faults == []


@pytest.fixture(scope="class")
def phone(opened):
    opened.set_viewport_size({"width": 360, "height": 740})
    expect(opened.locator("figure svg").last).to_have_attribute("width", "310")
    drawn(opened)
    yield
    opened.set_viewport_size({"width": 1280, "height": 800})


@pytest.mark.usefixtures("phone")
class TestOnAPhone:
    def test_nothing_overflows_or_shrinks(self, page):
        explore(page, "InterSocialBench")
        drawn(page)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        cut = page.locator("figure svg").evaluate_all("""charts => charts.flatMap((chart) => {
            const frame = chart.getBoundingClientRect();
            return [...chart.querySelectorAll("text")].filter((text) => {
                const { left, right, height } = text.getBoundingClientRect();
                const isCut = left < frame.left - 1 || right > frame.right + 1 || height < 10;
                return text.textContent && isCut;
            }).map((text) => text.textContent);
        })""")
        assert cut == []

    def test_a_tapped_scenario_comes_into_view(self, page):
        explore(page, "InterSocialBench")
        page.locator("#scenarios").evaluate("list => list.scrollIntoView(false)")
        expect(page.locator(".stimulus")).not_to_be_in_viewport()
        page.locator("[role=option]").nth(1).click()
        expect(page.locator(".stimulus")).to_be_in_viewport(ratio=1)

    def test_people_stay_while_models_scroll(self, page):
        explore(page, "InterSocialBench")
        page.locator(".support tbody tr").first.scroll_into_view_if_needed()
        people, last = page.locator("td.people").first, page.locator("th.model").last
        place = people.bounding_box()
        assert last.bounding_box()["x"] > 360
        page.locator("#scenario .scroll").evaluate("table => table.scrollTo(1e4, 0)")
        assert people.bounding_box() == place
        assert place["x"] + place["width"] < last.bounding_box()["x"] < 320

    def test_the_search_box_stays_where_it_is(self, page):
        stays_while_typing(page)
