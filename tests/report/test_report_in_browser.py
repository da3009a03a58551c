"""The report in headless Chromium."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest
from PIL import Image
from playwright.sync_api import expect
from scipy.stats import spearmanr

from report.pages import FLOW, RUN, changed_copy, only
from robopref.report.write import write_report
from study.lab import CHINESE, MARKUP


@pytest.fixture(scope="module")
def opened(visit, report):
    return visit(report)


@pytest.fixture
def page(opened):
    """One page serves every test, and each must leave it without an error or a request."""
    opened.evaluate("""() => new Promise((done) => {
        addEventListener("hashchange", () => done(), { once: true });
        location.hash = "at=datasets&test=" + Math.random();
    })""")
    yield opened
    drawn(opened)
    assert opened.faults == []


def drawn(page):
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def choose(figure, **menus):
    for menu, label in menus.items():
        figure.get_by_label(menu, exact=True).select_option(label=label)
    expect(figure).to_have_attribute("aria-busy", "false")


def chosen(menu):
    return menu.locator("option:checked")


def marks(figure):
    """What each mark tells a screen reader, and a pointer that rests on it."""
    found = figure.locator(".role-mark:is(.mark-symbol, .mark-rule) [aria-label]")
    return found.evaluate_all("marks => marks.map((mark) => mark.ariaLabel)")


def explore(page, title):
    page.select_option("#dataset", label=f"{title} (synthetic)")
    return page.locator("#scenario .eyebrow code")


def test_every_chart_has_marks_a_title_axes_an_n_and_sql(page, rows):
    synthetic = {name for (name,) in rows("select dataset from datasets where is_synthetic")}
    figures = page.locator("figure").evaluate_all("""figures => figures.map((figure) => {
        const texts = (css) => [...figure.querySelectorAll(css)].map((e) => e.textContent);
        return {
            dataset: figure.dataset.dataset,
            title: texts("h3")[0],
            marks: texts(".role-mark path[aria-label], .role-mark line[aria-label]").length,
            axes: texts(".role-axis-title text"),
            n: texts(".n")[0],
            sql: texts(".sql")[0],
            drawn: texts("svg")[0],
        };
    })""")
    assert len({figure["title"] for figure in figures}) == 14
    for figure in figures:
        assert figure["marks"]
        assert len(figure["axes"]) == 2
        assert not {"value", "row", "room", "object"} & set(figure["axes"])
        assert figure["n"].startswith("n = ")
        assert figure["sql"].startswith(("select", "with"))
        assert ("SYNTHETIC" in figure["drawn"]) == (figure["dataset"] in synthetic)
    expect(page.locator("#synthetic-banner")).to_contain_text("InterSocialBench")


def test_a_menu_redraws_its_chart_with_the_warehouses_figures(page, rows):
    figure = page.locator("#leaderboard figure[data-dataset=kitchen_study]")
    figure.get_by_label("Task").select_option(label="urgency")
    figure.get_by_label("Subset").select_option(label="fold_2")
    expect(figure).to_have_attribute("aria-busy", "false")
    scores = rows("""
        select run, value, ci_low, ci_high from leaderboard
        where (dataset, task, metric, subset) = ('kitchen_study', 'urgency', 'mae', 'fold_2')""")
    assert scores
    for run, value, low, high in scores:
        dot = figure.locator(f".mark-symbol path[aria-label^='{run} ']").get_attribute("aria-label")
        assert dot.endswith(f"{value:.3f} · 95% interval {low:.3f} to {high:.3f}")
    expect(figure.locator("svg")).to_contain_text("Mean absolute error (lower is better)")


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


def test_the_leaderboard_opens_on_test_with_baselines_and_readable_intervals(page, real_raw):
    figure = page.locator("#housekeep-leaderboard")
    expect(chosen(figure.get_by_label("Subset"))).to_have_text("test")
    for shown in ("uniform", "0.460 [", "training_frequency", "0.846 [", "roberta-cm", "0.808 ["):
        expect(figure.locator("svg")).to_contain_text(shown)


def test_an_axis_fits_the_intervals(page, rows):
    figure = page.locator("#roboteq-agreement")
    ((low, high),) = rows("select ci_low, ci_high from reliability where dataset = 'roboteq'")
    expect(figure.locator("svg")).to_contain_text(f"[{low:.3f}, {high:.3f}]")
    ticks = [float(t) for t in figure.locator(".role-axis-label text").all_text_contents()]
    assert max(ticks) - min(ticks) < 3 * (high - low)
    ends = figure.locator(".mark-rect.role-mark path").evaluate_all(
        "caps => caps.map((cap) => cap.getBoundingClientRect().x)"
    )
    assert max(ends) - min(ends) > 200


def test_a_chart_is_saved_as_it_is_chosen_with_its_title_legend_and_n(page, tmp_path):
    figure = page.locator("#intersocial-leaderboard")
    choose(figure, Subset="fold_1")
    for kind in ("svg", "png"):
        with page.expect_download() as saving:
            figure.get_by_role("button", name=f"Save {kind.upper()}").click()
        name = saving.value.suggested_filename
        assert name == f"intersocial_leaderboard_behavior_top-1-accuracy_fold-1.{kind}"
        saving.value.save_as(tmp_path / f"saved.{kind}")
    text = re.sub("<[^>]*>", " ", (tmp_path / "saved.svg").read_text("utf-8"))
    n = figure.locator(".n").text_content().partition(".")[0]
    title = "SYNTHETIC DATA: Score of each predictor"
    for part in (title, "InterSocialBench", "Subset: fold_1", "Baseline", n, "differ from the"):
        assert part in " ".join(text.split())
    assert Image.open(tmp_path / "saved.png").width > 1500
    assert page.locator("figure [data-save=svg]").count() == page.locator("figure").count()


def test_one_model_is_picked_and_its_difference_from_people_is_read(page, rows):
    figure = page.locator("#intersocial-categories")
    choose(figure, Model=f"{RUN} (run)")
    expect(figure.locator(".legend li")).to_have_text(["People", f"{RUN} (run)"])
    for people, model in rows(f"""
        select
            max(preferred_share) filter (model is null),
            max(preferred_share) filter (model = '{RUN}')
        from category_preferences where dataset = 'intersocial' group by category"""):
        told = f"{abs(model - people):.2f} from {people:.2f}"
        expect(figure.locator("svg")).to_contain_text(told)

    scenario = explore(page, "InterSocialBench").text_content()
    page.select_option("#model", label="Toy-Acorn-1")
    cells = page.locator("td.difference").all_text_contents()
    differences = rows(f"""
        select
            100 * max(preferred_share) filter (model = 'Toy-Acorn-1')
            - 100 * max(preferred_share) filter (model is null)
        from candidate_support where dataset = 'intersocial' and scenario_id = '{scenario}'
        group by candidate_id order by 1""")
    assert sorted(int(cell.replace("−", "-")) for cell in cells) == pytest.approx(
        [difference for (difference,) in differences], abs=0.5
    )


def test_the_scatter_plot_sets_people_against_the_chosen_model(page, rows):
    figure = page.locator("#kitchen_study-scatter")
    choose(figure, Task="urgency", Model="toy-small")
    points = [re.match(r"people (\S+) · model (\S+) .* n = (\d+)", told) for told in marks(figure)]
    pairs = rows("""
        select
            max(mean_rating) filter (model is null), max(mean_rating) filter (model = 'toy-small')
        from candidate_support where dataset = 'kitchen_study' and task = 'urgency'
        group by scenario_id, candidate_id""")
    for side in (0, 1):
        shown = sorted(float(point[side + 1]) for point in points for _ in range(int(point[3])))
        assert shown == pytest.approx(sorted(pair[side] for pair in pairs), abs=0.0201)


def test_the_personalization_tests_and_gain_by_rigidity_are_drawn(page, rows):
    tests = rows(
        "select task, question, p_value from personalization_tests where dataset = 'persim'"
    )
    assert sorted(
        told.rpartition(" · ")[2] for told in marks(page.locator("#persim-tests"))
    ) == sorted(f"{p:.3f}" for *_, p in tests)
    figure = page.locator("#persim-gain-by-rigidity")
    choose(figure, Task="rooms")
    pairs = rows("""
        select mean_rating, gain_over_consensus
        from personalization_by_scenario as gains
        join candidate_support as rigid using (dataset, scenario_id)
        where dataset = 'persim' and gains.task = 'rooms' and rigid.task = 'rigidity'
            and metric = 'top1' and predictor = 'profile_neighbours'""")
    assert len([told for told in marks(figure) if "Similar traits" in told]) == len(pairs) == 15
    rho = spearmanr(*zip(*pairs, strict=True)).statistic
    expect(figure.locator(".n")).to_contain_text(f"{rho:+.2f} for similar traits".replace("-", "−"))
    expect(figure.locator(".n")).to_contain_text("±0.52")
    expect(page.locator("#persim-gain svg")).to_contain_text("traits, over consensus")


def test_a_study_has_its_participant_flow(page):
    expect(page.locator("article[data-dataset=kitchen_study] .flow")).to_contain_text(FLOW)
    steps = [told.split(" · ") for told in marks(page.locator("#kitchen_study-flow"))]
    assert [(step[0], step[-1]) for step in steps] == [
        ("In the files", "16"),
        ("Excluded: attention", "2"),
        ("Excluded: finished", "1"),
        ("Analysed", "13"),
    ]
    expect(page.locator("article[data-dataset=persim] .flow")).to_contain_text("200 in the files")


def test_a_card_says_what_the_data_is_what_was_asked_and_what_a_status_means(page):
    card = page.locator("article[data-dataset=persim]")
    expect(card.locator(".origin")).to_contain_text("Invented answers")
    expect(
        card.get_by_text("How fixed is this object's place? A rating from 1 to 5.")
    ).to_be_visible()
    warning = page.locator("article[data-dataset=kitchen_study] > .meaning")
    expect(warning).to_contain_text("robopref infers", use_inner_text=True)
    expect(page.locator(".published[data-dataset=intersocial]")).to_contain_text("means nothing")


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


def test_only_what_is_there_is_charted_and_real_data_has_no_banner(visit, small_db, tmp_path):
    db = changed_copy(small_db, tmp_path / "db", "update datasets set is_synthetic = false")
    write_report(tmp_path / "report.html", db, include_unlicensed=False)
    page = visit(tmp_path / "report.html")
    charted = page.locator("figure[data-dataset]").evaluate_all(
        "f => f.map((e) => e.dataset.dataset)"
    )
    assert set(charted) == {"closed_study"}
    assert page.locator("#rooms, .banner, .published, #scenarios").count() == 0
    assert "synthetic" not in page.inner_text("body").lower()
    expect(page.locator(".origin")).to_contain_text("Real data")
    expect(page.locator("#absent")).to_contain_text("PerSim SFT")
    expect(page.locator("#withheld")).to_contain_text("--include-unlicensed")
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
