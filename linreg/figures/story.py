"""The two stories for a room, each scene a show of the player."""

from linreg.analysis import Analysis
from linreg.errors import InputError
from linreg.explain import notes, quality
from linreg.explain.findings import Item
from linreg.figures import findings
from linreg.figures.line_scenes import how_it_learns
from linreg.figures.show import Panel, Show, noting, scene
from linreg.figures.what_if import what_if
from linreg.statistics.validation import FEWEST_ROWS


class ListPanel(Panel):
    items: list[Item]


def _listing(items: list[Item]) -> ListPanel:
    return ListPanel(kind="list", title="", note="", summary="", axes=[], items=items)


def is_tellable(model: Analysis) -> bool:
    return model.design.count >= FEWEST_ROWS and not model.design.target.constant


def check_tellable(model: Analysis) -> None:
    if not is_tellable(model):
        raise InputError(
            "There is nothing to tell without 3 rows or more and a target that varies. "
            "Choose other data or another target."
        )


def what_we_found(model: Analysis, with_points: bool) -> list[Show]:
    found = findings.findings_of(model)
    spread = [findings.spread_of_target(found)] if with_points else []
    scenes = [scene(found.title, found.question, _listing(found.answer), *spread)]
    if len(found.effects) > 1:
        scenes.append(scene("What matters most", found.ranking, findings.importance(found)))
    for effect in found.top:
        picture = findings.effect(found, effect.place, with_points)
        scenes.append(scene(found.effect_title(effect), found.effect(effect), picture))
    scenes.append(scene("How good is it?", found.accuracy_in_full, *findings.accuracy(found, with_points)))
    if found.telling and quality.is_useful(found.validation):
        scenes.append(what_if(model, found, with_points))
    return [*scenes, scene("What it can't tell us", "", _listing(found.limits))]


_TELLERS = {"found": what_we_found, "learns": how_it_learns}


def story(model: Analysis, with_points: bool = True, name: str = "found") -> list[Show]:
    """What we "found", or how it "learns". Every scene says if only some rows were kept."""
    check_tellable(model)
    narrowed = notes.about_rows(model.design)
    return [noting(show, narrowed) | {"storyName": name} for show in _TELLERS[name](model, with_points)]
