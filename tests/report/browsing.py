"""What a user does in the open report, and sees there."""

from playwright.sync_api import expect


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
