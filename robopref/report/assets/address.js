// The address holds all that a menu or the search can change, so a link, a reload and Back agree.
// `at` is the part of the page that was used last.

const address = {
  read: () => new URLSearchParams(location.hash.slice(1)),

  /** Sets these keys, and drops those that are null. */
  write(changes) {
    const held = address.read();
    for (const [key, value] of Object.entries(changes)) value === null ? held.delete(key) : held.set(key, value);
    for (const [key, value] of [...held]) if (!value) held.delete(key);
    history.replaceState(null, "", `#${held}`);
  },

  /** Calls `show` with the address now, and whenever the reader goes to another. */
  follow(show) {
    show(address.read());
    addEventListener("hashchange", () => show(address.read()));
    // A browser may have put back its own memory of the menus by then.
    addEventListener("pageshow", () => setTimeout(() => show(address.read())));
  },
};

function goToPlace() {
  const held = address.read();
  const place = held.get("at") ?? (["dataset", "search", "scenario"].some((key) => held.has(key)) ? "explorer" : null);
  if (place) byId(place)?.scrollIntoView();
}

// A plain link to a section would wipe the rest of the address.
for (const link of document.querySelectorAll("nav a")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    const section = byId(link.hash.slice(1));
    address.write({ at: section.id });
    section.focus({ preventScroll: true });
    section.scrollIntoView();
  });
}
addEventListener("hashchange", goToPlace);
