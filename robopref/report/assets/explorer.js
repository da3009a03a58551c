// The scenario explorer's menus, search and list. explorer.py describes the arrays that it reads.

const BATCH = 100;
const STATE = ["dataset", "task", "order", "search", "scenario", "support", "model"];
// Letters whose stroke or ligature is no accent to Unicode.
const BARE = { ß: "ss", ø: "o", ł: "l", đ: "d", ı: "i", æ: "ae", œ: "oe", ς: "σ", _: " " };

const fold = (text) =>
  text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase().replace(/[ßøłđıæœς_]/g, (letter) => BARE[letter]);

/** A dataset's scenarios under one of its tasks, with the words of that task and of all. */
function entriesOf(collection, task) {
  const at = collection.tasks.indexOf(task);
  collection.words ??= collection.scenarios.map(([id, text, , answers]) =>
    answers.map((answer) => (answer ? fold([id, text, ...answer[2].flatMap((candidate) => candidate.slice(0, 2))].join(" ")) : "")),
  );
  task.entries ??= collection.scenarios.flatMap(([id, text, picture, answers], place) => {
    if (!answers[at]) return [];
    const [n, agreement, candidates] = answers[at];
    const words = collection.words[place];
    return [{ id, text, picture, n, agreement, candidates, ownWords: [words[at]], words }];
  });
  return task.entries;
}

function setUpExplorer(collections) {
  const list = byId("scenarios");
  /** All that is shown follows from this, the menus too. Its keys are those of the address. */
  let state, collection, task;
  let matches = [];
  let chosen = 0;

  const holds = (words, terms) => terms.every((term) => words.some((text) => text.includes(term)));
  const terms = () => fold(state.search ?? "").split(/\s+/).filter(Boolean);
  const found = (where, under, which = "words") => {
    const sought = terms();
    return entriesOf(where, under).filter((entry) => holds(entry[which], sought));
  };

  function remember() {
    const shown = { dataset: collection.id, task: task.name, scenario: matches[chosen]?.id ?? null };
    address.write({ ...state, ...shown, at: null });
  }

  function change(changes) {
    Object.assign(state, changes);
    show();
    remember();
  }

  function show() {
    collection = collections.find(({ id }) => id === state.dataset) ?? collections[0];
    task = collection.tasks.find(({ name }) => name === state.task) ?? bestTask(collection);
    const order = ["agreed", "id"].includes(state.order) ? state.order : "divided";
    fillMenu(byId("dataset"), collections.map((c) => (c.synthetic ? `${c.title} (synthetic)` : c.title)), collections.indexOf(collection));
    fillMenu(byId("task"), collection.tasks.map(({ name }) => name), collection.tasks.indexOf(task));
    byId("task").disabled = collection.tasks.length === 1;
    byId("order").value = order;
    if (byId("search").value !== (state.search ?? "")) byId("search").value = state.search ?? "";

    matches = found(collection, task);
    if (order !== "id") {
      const sign = AGREEMENT[task.agreement].sign * (order === "divided" ? 1 : -1);
      // An undefined figure goes last either way, and of equals the better attested goes first.
      matches.sort((a, b) => (a.agreement === null) - (b.agreement === null) || sign * (a.agreement - b.agreement) || b.n - a.n);
    }
    const kept = matches.findIndex(({ id }) => id === state.scenario);
    const lost = state.scenario && kept < 0 ? ` Scenario ${state.scenario} is not among them.` : "";
    byId("found").textContent = `${thousands(matches.length)} of ${thousands(entriesOf(collection, task).length)} scenarios.${lost}`;
    byId("elsewhere").replaceChildren(...(terms().length ? elsewhere() : []));
    list.replaceChildren();
    list.scrollTop = 0;
    const whole = terms().join(" ");
    choose(kept < 0 && whole ? matches.findIndex(({ id }) => fold(id) === whole) : kept);
  }

  /** The first of these tasks in which the words searched for can be seen. */
  function bestTask(where, tasks = where.tasks) {
    const having = (which) => tasks.find((under) => found(where, under, which).length);
    return having("ownWords") ?? having("words") ?? tasks[0];
  }

  /** A button for each other task, and each other dataset, in which the search finds more. */
  function elsewhere() {
    const button = (label, changes) => {
      const made = element("button", { type: "button" }, label);
      made.addEventListener("click", () => {
        change({ ...changes, scenario: null });
        list.focus({ preventScroll: true });
      });
      return made;
    };
    const listed = new Set(matches.map(({ id }) => id));
    const tasks = collection.tasks.flatMap((other) => {
      const there = found(collection, other);
      return there.some(({ id }) => !listed.has(id)) ? [button(`${thousands(there.length)} in task ${other.name}`, { task: other.name })] : [];
    });
    const datasets = collections.flatMap((other) => {
      const best = other !== collection && bestTask(other);
      const count = best ? found(other, best).length : 0;
      return count ? [button(`${thousands(count)} in ${other.title}`, { dataset: other.id, task: best.name })] : [];
    });
    return [...tasks, ...datasets];
  }

  /** The list grows as it is scrolled, since thousands of rows at once would slow each keystroke. */
  function listUpTo(count) {
    for (let at = list.children.length; at < Math.min(count, matches.length); at++) {
      const entry = matches[at];
      const place = { "aria-posinset": at + 1, "aria-setsize": matches.length };
      const option = element(
        "div",
        { role: "option", id: `scenario-${at}`, "aria-selected": false, ...place },
        wording("span", entry.text ?? entry.id),
        element("small", {}, summaryOf(entry, task)),
      );
      option.addEventListener("click", () => {
        choose(at);
        remember();
        // On a phone the scenario lies under the list.
        if (byId("scenario").offsetTop > list.offsetTop) byId("scenario").scrollIntoView();
      });
      list.append(option);
    }
  }

  function choose(at) {
    list.children[chosen]?.setAttribute("aria-selected", false);
    list.hidden = !matches.length;
    if (!matches.length) {
      byId("scenario").replaceChildren(element("p", { class: "quiet" }, "No scenario matches the search here."));
      return;
    }
    chosen = Math.max(0, Math.min(at, matches.length - 1));
    state.scenario = matches[chosen].id;
    listUpTo(chosen + BATCH);
    const option = list.children[chosen];
    option.setAttribute("aria-selected", true);
    list.setAttribute("aria-activedescendant", option.id);
    // Only the list moves: scrollIntoView would move the page too.
    const bottom = option.offsetTop + option.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(option.offsetTop, Math.max(list.scrollTop, bottom));
    byId("scenario").replaceChildren(...scenarioParts(matches[chosen], collection, task, state, remember));
  }

  const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, Home: -Infinity, End: Infinity };
  list.addEventListener("keydown", (event) => {
    if (!(event.key in steps)) return;
    event.preventDefault();
    choose(chosen + steps[event.key]);
  });
  // Not on each repeat of a held key, since browsers ration changes of the address.
  list.addEventListener("keyup", (event) => event.key in steps && remember());
  list.addEventListener("scroll", () => {
    if (list.scrollHeight - list.scrollTop < 3 * list.clientHeight) listUpTo(list.children.length + BATCH);
  });
  const on = (id, event, changes) => byId(id).addEventListener(event, ({ target }) => change(changes(target)));
  on("dataset", "change", (menu) => ({ dataset: collections[menu.selectedIndex].id, task: null, scenario: null, model: null }));
  on("task", "change", (menu) => ({ task: collection.tasks[menu.selectedIndex].name }));
  on("order", "change", (menu) => ({ order: menu.selectedIndex ? menu.value : null, scenario: null }));
  on("search", "input", (box) => {
    state.search = box.value;
    return { task: bestTask(collection, [task, ...collection.tasks]).name, scenario: null };
  });
  address.follow((held) => {
    state = Object.fromEntries(STATE.map((key) => [key, held.get(key)]));
    show();
  });
}

if (byId("scenarios")) setUpExplorer(embedded("scenario-data"));
