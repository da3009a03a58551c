"""The release's own mask of valid human responses."""

from dataclasses import dataclass

import polars as pl

from ...roles import Roles, Unsettled, is_word
from . import codes
from .files import VALID_RESPONSES

_ROLES = ("valid", "excluded", "exclusion_reason")
_FEWEST_ROWS = 5


@dataclass
class Mask:
    """At first a reading of the column. `prove` tests whatever in it was a guess."""

    roles: Roles
    role: str
    #: Whether each code, "" for blank, means valid.
    valid: dict[str, bool]
    guessed: set[str]

    def responses(self) -> pl.DataFrame:
        code = self.roles.values(self.role).fill_null("")
        key = {role: self.roles.values(role) for role in ("participant", "scenario")}
        is_valid = code.replace_strict(self.valid, default=None, return_dtype=pl.Boolean)
        return pl.DataFrame(key | {"code": code, "is_valid": is_valid})

    def prove(self, recomputed: pl.DataFrame) -> dict[str, str]:
        """The codes' meanings. A guess stands where the judgments bear it out."""
        both = self.responses().join(recomputed, ["participant", "scenario"])
        proven = {}
        for code, is_valid in self.valid.items():
            agree = both.filter(code=code)["recomputed"] == is_valid
            if code not in self.guessed or (
                len(agree) >= _FEWEST_ROWS and agree.sum() >= 0.99 * len(agree)
            ):
                proven[code] = is_valid
        if self.role != "exclusion_reason":
            meant = {c: str(v == (self.role == "valid")).lower() for c, v in proven.items()}
            evidence = "the mask recomputed from the judgments agrees" if self.guessed else ""
            codes.settle(self.roles, self.role, meant.get, evidence)
        return {code: str(is_valid).lower() for code, is_valid in proven.items()}


def read_mask(roles: Roles) -> Mask:
    for role in _ROLES:
        if roles.chosen.get(role) is not None:
            return _reading(roles, role, roles[role])
    for role in _ROLES:
        if role not in roles.chosen and (named := roles.named(role)):
            if mask := _only(roles, role, named, "name", "a likely name"):
                return mask
            raise Unsettled
    options = [i for i in roles.free() if 1 < roles.sheet.values(i).n_unique() <= 10]
    if mask := _only(roles, "valid", options, "content", "the only column that can be the mask"):
        return mask
    raise Unsettled


def _only(roles: Roles, role: str, columns: list[int], method: str, evidence: str) -> Mask | None:
    readings: dict[tuple[bool | None, ...], tuple[int, Mask]] = {}
    for column in columns:
        mask = _reading(roles, role, column, is_named=method == "name")
        result = tuple(mask.valid.get(code or "") for code in roles.sheet.values(column))
        readings.setdefault(result, (column, mask))
    published = [r for result, r in readings.items() if result.count(True) == VALID_RESPONSES]
    options = published or list(readings.values())
    if len(options) != 1:
        roles.ask(role, [column for column, _ in options])
        return None
    roles.choose(role, options[0][0], method, evidence)
    return options[0][1]


def _reading(roles: Roles, role: str, column: int, is_named: bool = True) -> Mask:
    values = roles.sheet.values(column).fill_null("")
    spelled = set(values)
    if role == "exclusion_reason":
        is_none = {c: not c or is_word("nothing", c) or is_word("valid", c) for c in spelled}
        return Mask(roles, role, is_none, set())
    flag = codes.with_stated(roles, role, codes.flag_meaning if is_named else lambda _: None)
    valid = {}
    for code in spelled - {""}:
        if meant := flag(code):
            valid[code] = (meant == "true") == (role == "valid")
        elif is_word("valid", code) or is_word("invalid", code):
            valid[code] = is_word("valid", code)
    if role == "excluded" and "" in spelled:
        valid[""] = True
    guessed = spelled - set(valid)
    if len(set(valid.values())) == 2:
        # Both meanings have their spelling already, so anything else is a fault.
        return Mask(roles, role, valid, set())
    commonest = codes.normal(values.mode().sort()[0])
    return Mask(roles, role, valid | {c: codes.normal(c) == commonest for c in guessed}, guessed)
