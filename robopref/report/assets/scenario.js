// One scenario in the explorer: what was shown and asked, and each candidate's support.

const MOST_MODELS = 10;
const AGREEMENT = {
  pairwise_agreement: { name: "agreement", sign: 1, means: "the chance that two of the n who made a first choice made the same one" },
  mean_jaccard: { name: "overlap", sign: 1, means: "the mean Jaccard overlap of what two respondents accept" },
  rating_sd: { name: "spread", sign: -1, means: "the standard deviation of the ratings" },
};

const quoted = (text) => `'${text.replaceAll("'", "''")}'`;
const fixed = (value) => value.toLocaleString("en", { minimumFractionDigits: 2, maximumFractionDigits: 2 });
// Without this a browser may draw Chinese with Japanese letter forms.
const language = (text) => (/\p{sc=Han}/u.test(text) && !/[\p{sc=Hira}\p{sc=Kana}]/u.test(text) ? { lang: "zh" } : {});
const wording = (tag, text, attributes = {}) => element(tag, { dir: "auto", ...language(text), ...attributes }, text);

function summaryOf(entry, task) {
  const { name } = AGREEMENT[task.agreement];
  const figure = entry.agreement === null ? "undefined" : fixed(entry.agreement);
  // With more candidates, agreement by chance is lower.
  const among = entry.candidates.length > 1 ? ` · ${thousands(entry.candidates.length)} candidates` : "";
  return `${name} ${figure} · n = ${thousands(entry.n)}${among}`;
}

/** People beside the first models, or beside the one that is picked and its difference from them. */
function supportTable(entry, task, measure, picked) {
  const [low, high] = task.scale;
  const hasPeople = task.panels[0] === null;
  const places = [...task.panels.keys()];
  const shown = picked < 0 ? places.slice(0, MOST_MODELS + hasPeople) : places.filter((at) => at === picked || task.panels[at] === null);
  const hasDifference = picked >= 0 && hasPeople;
  const isRating = task.agreement === "rating_sd";
  const valueOf = (support) => support?.[measure + 1] ?? null;
  const kindOf = (at) => (task.panels[at] === null ? "people" : "model");
  const heading = (at) => {
    const counts = entry.candidates.map(([, , supports]) => supports[at]?.[0] ?? 0);
    const range = [...new Set([Math.min(...counts), Math.max(...counts)])].map(thousands).join(" to ");
    return element("th", { scope: "col", class: kindOf(at) }, task.panels[at] ?? "People", element("small", {}, `n = ${range}`));
  };
  const cell = (support, at) => {
    const value = valueOf(support);
    if (value === null) return element("td", { class: kindOf(at), title: "No valid response" }, "–");
    const text = isRating ? fixed(value) : `${Math.round(100 * value)}%`;
    const made = element("td", { class: kindOf(at), title: `n = ${support[0]}` }, element("span", {}, text));
    made.style.setProperty("--share", (value - low) / (high - low));
    return made;
  };
  const difference = (supports) => {
    const [people, model] = [supports[0], supports[picked]].map(valueOf);
    const digits = isRating ? 2 : 0;
    const style = { signDisplay: "exceptZero", minimumFractionDigits: digits, maximumFractionDigits: digits };
    const text = ((model - people) * (isRating ? 1 : 100)).toLocaleString("en", style).replace("-", "−");
    return element("td", { class: "difference" }, people === null || model === null ? "–" : text);
  };
  const row = ([id, text, supports]) => {
    const name = wording("span", text ?? (id === "self" ? "The scenario itself" : id));
    const needsId = text !== null && id !== "self" && text !== id.replaceAll("_", " ");
    const label = element("th", { scope: "row" }, name, needsId && element("small", {}, id));
    return element("tr", {}, label, ...shown.map((at) => cell(supports[at], at)), hasDifference && difference(supports));
  };
  const lead = ([, , supports]) => valueOf(supports[0]) ?? -Number.MAX_VALUE;
  const body = element("tbody");
  for (const candidate of [...entry.candidates].sort((a, b) => lead(b) - lead(a))) body.append(row(candidate));
  const head = element(
    "tr",
    {},
    element("th", { scope: "col" }, "Candidate"),
    ...shown.map(heading),
    hasDifference && element("th", { scope: "col", class: "difference" }, "Difference", !isRating && element("small", {}, "points")),
  );
  return element("table", { class: "support" }, element("thead", {}, head), body);
}

function pictureOf({ id, picture }) {
  if (Array.isArray(picture)) return planOf(picture);
  return picture !== null && element("img", { src: picture, alt: `The image of scenario ${id}` });
}

/** The scenario's parts. Its menus write to `state`, and then call `changed`. */
function scenarioParts(entry, collection, task, state, changed) {
  const { measures, agreement, panels, notes, scope } = task;
  const models = panels.filter((panel) => panel !== null);
  const table = element("div", { class: "scroll", tabindex: 0, role: "region", "aria-label": "Support for each candidate" });
  const measure = () => Math.max(0, measures.findIndex(([column]) => column === state.support));
  const fill = () => table.replaceChildren(supportTable(entry, task, measure(), state.model ? panels.indexOf(state.model) : -1));
  const menu = (id, names, chosen, take) => {
    const select = element("select", { id, autocomplete: "off" });
    fillMenu(select, names, chosen);
    select.disabled = names.length === 1;
    select.addEventListener("change", () => {
      take(select.selectedIndex);
      fill();
      changed();
    });
    return select;
  };
  const everyModel = models.length > MOST_MODELS ? `the first ${MOST_MODELS} of ${thousands(models.length)} models` : "all";
  const menus = element(
    "div",
    { class: "menus" },
    element("label", {}, "Support", menu("measure", measures.map(([, name]) => name), measure(), (at) => (state.support = at ? measures[at][0] : null))),
    models.length > 0 &&
      element("label", {}, "Model", menu("model", [everyModel, ...models], models.indexOf(state.model) + 1, (at) => (state.model = models[at - 1] ?? null))),
  );
  fill();
  const where = `where ${scope}\n    and scenario_id = ${quoted(entry.id)}`;
  const sql = [
    `select candidate_id, model, n_responses, ${measures.map(([column]) => column).join(", ")}\nfrom candidate_support\n${where};`,
    `select model, n_responses, n_preferring, ${agreement}\nfrom scenario_agreement\n${where};`,
  ];
  const { name, means } = AGREEMENT[agreement];
  return [
    element("p", { class: "eyebrow" }, `${collection.title} · `, element("code", {}, entry.id), " ", collection.synthetic && element("span", { class: "tag synthetic" }, "Synthetic")),
    element("div", { class: "stimulus" }, wording("p", entry.text ?? entry.id), pictureOf(entry)),
    element("p", { class: "asked" }, element("b", {}, `Asked (${task.name}): `), wording("span", task.asked)),
    menus,
    table,
    element("p", { class: "quiet" }, `${panels[0] ?? "People"}: ${summaryOf(entry, task)}. The ${name} is ${means}.`),
    ...notes.map((note) => element("p", { class: "notice" }, note)),
    element("details", {}, element("summary", {}, "SQL"), element("pre", { class: "sql" }, sql.join("\n\n"))),
  ];
}
