"""What a comparison says in words: its headline, and the notes on how to read that."""

from collections.abc import Sequence

import numpy as np

from ..figures import table, trend
from ..figures.calc import (
    AND,
    IF,
    ISNUMBER,
    OR,
    SUM,
    Calc,
    all_tabs,
    first_true,
    given,
    of_row,
    per_tab,
)
from ..figures.differences import BETTER, CHANCE, WORSE
from ..figures.means import LEAST_ITEMS
from ..figures.metrics import Metrics
from ..figures.phrases import by_code, joined, listed, percent, say, series, when, whole
from ..figures.spelling import first_of
from ..figures.steps import Steps
from ..figures.table import ACCURACY, ERROR_RATES, MACRO_F1, Figure
from ..figures.targets import NOT_MET, OFF_TARGET, ON_TARGET
from ..text import Text
from .comparison import Comparison
from .on_targets import capitalised, kind_of_items

_TABS_NAMED = 3  # in a sentence. The tables have the rest
MODELS_SAID = 2  # later ones that get a paragraph each. More are listed figure by figure


class Verdicts:
    """What groups and models have in common. `said` has the steps of the sentences."""

    def __init__(
        self, comparison: Comparison, text: Text, metrics: Sequence[Metrics] | None = None
    ) -> None:
        """A workbook gives its tabs' `metrics`, which may have spare slots."""
        self.comparison = comparison
        self.text = text
        self.words = text["compare"] | text["compare"][comparison.kind]
        self.words["figures"] = text["figures"]
        self.steps = comparison.steps_from(metrics) if metrics else comparison.steps
        self.said = Steps("said")
        self.names = [name or self.words["blank"] for name in comparison.tab_names]
        self.name = per_tab("real_name", np.array(self.names, object))
        slots = metrics[0].class_names if metrics else comparison.class_names
        self.class_name = Calc("[@lead_name]", np.array(slots, object), "[lead_name]")
        self.compared = self.steps["compared"]
        self.comparisons = self.said.single("tabs_compared", SUM(all_tabs(self.compared)))

        with np.errstate(all="ignore"):
            self.is_worse = self.said.per_tab("is_worse", self.has_any(WORSE))
            self.is_mixed = self.said.per_tab("is_mixed", self.is_worse * self.has_any(BETTER))
            waiting = when(self.comparisons.equals(0), self.words["waiting"])
            waiting = self.said.single("waiting", waiting)
            self.headline = [waiting, *self.findings()]
            self.notes = self.add_notes()

    def findings(self) -> list[Calc]:
        """The lines of the headline, each a step. Those that do not apply are blank."""
        raise NotImplementedError

    def add_notes(self) -> list[Calc]:
        return []

    def verdict(self, figure: Figure) -> Calc:
        return self.steps[figure.difference_verdict]

    def has_any(self, verdict: int) -> Calc:
        return 1 * OR(*(self.verdict(figure).equals(verdict) for figure in self.comparison.judged))

    def side(self, figure: Figure, verdict: int) -> str:
        """Japanese says higher or lower, where English says better or worse."""
        sides = self.words["sides"]["rate" if figure.sign > 0 else "error"]
        return str(sides["better" if verdict == BETTER else "worse"])

    def unclear_word(self, figure: Figure) -> Calc:
        """The few words beside a tab that is not clearly better or worse."""
        return when(self.verdict(figure).equals(CHANCE), self.words["chance"])

    def against(self) -> Calc | str:
        """Whom the tabs are compared with, where the wording leaves that open."""
        return ""

    def nth_compared(self, nth: int) -> Calc:
        """Its row of the list, if there are so many."""
        row = (self.compared.value.cumsum() >= nth).argmax() + 1
        return given(first_of("[compared]=1", "[tab_number]", str(nth)), row)

    def tabs_where(self, key: str, chosen: Calc, entry: Calc | None = None) -> Calc:
        """A step that lists them, and is blank if there is none."""
        entries = all_tabs(self.name if entry is None else entry)
        comma, more = self.words["comma"], self.words["and_more"]
        names = listed(all_tabs(chosen), entries, "tab_number", comma, more, most=_TABS_NAMED)
        return self.said.single(key, names)

    def sentence_on(self, key: str, chosen: Calc, entry: Calc | None = None) -> Calc:
        """The wording under this key about the tabs that are chosen, or a blank."""
        names = self.tabs_where(f"{key}_tabs", chosen, entry)
        sentence = say(self.words[key], names=names, first=self.against())
        return self.said.single(f"{key}_said", IF(names.equals(""), "", sentence))

    def figure_by_figure(self, is_unsure: Calc) -> list[Calc]:
        """Misses and false alarms come first, even if all there is to say is that none differs.

        `is_unsure` keeps accuracy from being called alike.
        """
        sentences, is_alike = {}, {}
        for figure in self.comparison.judged:
            sentences[figure] = self._on_figure(figure)
            is_judged = SUM(all_tabs(self.verdict(figure)).equals(CHANCE)) > 0
            alike = is_judged * sentences[figure].equals("")
            if figure is ACCURACY:
                alike *= 1 - is_unsure
            is_alike[figure] = self.said.single(f"{figure.key}_alike", alike)

        names = [(alike, self.words["figures"][figure.key]) for figure, alike in is_alike.items()]
        figures = series(names, self.words["comma"], self.words["or"])
        none_differs = say(self.words["all_alike"], figures=figures, first=self.against())
        none_differs = self.said.single("none_differs", when(OR(*is_alike.values()), none_differs))
        errors_alike = [is_alike[figure] for figure in ERROR_RATES]
        errors_unsaid = [sentences[figure].equals("") for figure in ERROR_RATES]
        leads = AND(OR(*errors_alike), *errors_unsaid)
        return [
            self.sentence_on("mixed", self.is_mixed.equals(1)),
            self.said.single("first_none_differs", when(leads, none_differs)),
            *sentences.values(),
            self.said.single("last_none_differs", IF(leads, "", none_differs)),
        ]

    def entry(self, figure: Figure) -> Calc:
        """A tab as it is listed, with its value."""
        key = f"{figure.key}_entry"
        if key not in self.said:
            value = self.steps[f"own_{figure.key}"]
            entry = say(self.words["entry"], name=self.name, value=percent(value))
            self.said.per_tab(key, when(ISNUMBER(value), entry))
        return self.said[key]

    def _on_figure(self, figure: Figure) -> Calc:
        key, verdict = figure.key, self.verdict(figure)
        worse = self.tabs_where(f"{key}_worse", verdict.equals(WORSE), self.entry(figure))
        better = self.tabs_where(f"{key}_better", verdict.equals(BETTER), self.entry(figure))

        def worded(wording: str, verdict: int, names: Calc) -> Calc:
            return say(
                self.words[wording],
                figure=capitalised(self.words["figures"][key]),
                side=self.side(figure, verdict),
                names=names,
                other_side=self.side(figure, BETTER),
                other_names=better,
                first=self.against(),
            )

        cases = [
            (AND(worse.equals(""), better.equals("")), given('""', "")),
            (worse.equals(""), worded("one_side", BETTER, better)),
            (better.equals(""), worded("one_side", WORSE, worse)),
        ]
        return self.said.single(
            f"{key}_said", first_true(cases, worded("both_sides", WORSE, worse))
        )

    def on_targets(self, key: str, standings: Sequence[int], among: Calc) -> Calc:
        """A sentence on the tabs that stand so on a target, each with the first such figure."""
        figures = []
        for figure in table.TARGETED:
            standing = self.steps[f"own_{figure}_standing"]
            stands_so = OR(*(standing.equals(each) for each in standings))
            figures.append((stands_so, self.words["figures"][figure]))
        first = self.said.per_tab(f"{key}_figure", when(among, first_true(figures, "")))
        entry = say(self.words["entry"], name=self.name, value=first)
        entry = self.said.per_tab(f"{key}_entry", entry)
        stands_so = self.said.per_tab(key, 1 - first.equals(""))
        return self.sentence_on(key, stands_so.equals(1), entry)


class GroupVerdicts(Verdicts):
    def _is_mix(self) -> Calc:
        is_chance = self.verdict(ACCURACY).equals(CHANCE)
        return is_chance * (1 - self.steps["unguarded"].equals(CHANCE))

    def findings(self) -> list[Calc]:
        mix = self.sentence_on("mix", self._is_mix(), self.entry(ACCURACY))
        last = self._total_off_target(), self._trend()
        off_target = self.on_targets("off_target", [NOT_MET], among=self.steps["is_usable"])
        return [*self.figure_by_figure(is_unsure=1 - mix.equals("")), mix, off_target, *last]

    def _total_off_target(self) -> Calc:
        standings = self.comparison.combined.metrics.target_steps["standing"]
        is_off = SUM(standings.equals(NOT_MET)) > 0
        return self.said.single("total_off_target", when(is_off, self.words["total_off_target"]))

    def _trend(self) -> Calc:
        steps, words = self.steps, self.words
        fields: dict[str, Calc] = {}
        for which in "last", "previous":
            fields[which] = of_row(self.name, steps[f"{which}_row"])
            fields[f"{which}_value"] = percent(steps[f"{which}_hits"] / steps[f"{which}_items"])
        figures = (words["figures"][figure.key] for figure in (ERROR_RATES[0], ACCURACY))
        codes = {"rose": trend.ROSE, "fell": trend.FELL, "chance": trend.CHANCE, "mix": trend.MIX}
        sentence = say(
            words["trend"],
            figure=IF(steps["positive_classes"] > 0, *figures),
            verdict=by_code(
                steps["trend"], {code: words[f"trend_{key}"] for key, code in codes.items()}
            ),
            **fields,
        )
        return self.said.single("trend_said", when(ISNUMBER(steps["trend"]), sentence))

    def unclear_word(self, figure: Figure) -> Calc:
        usual = super().unclear_word(figure)
        return IF(self._is_mix(), self.words["mix_word"], usual) if figure is ACCURACY else usual


class ModelVerdicts(Verdicts):
    def against(self) -> Calc:
        return given("INDEX([real_name],[base])", self.names[0])

    def _classes_with(self, verdict: int) -> Calc:
        return self.steps[table.CLASS_VERDICTS].equals(verdict)

    def has_any(self, verdict: int) -> Calc:
        return 1 * OR(super().has_any(verdict), SUM(self._classes_with(verdict)) > 0)

    def unclear_word(self, figure: Figure) -> Calc:
        is_first = given("[#]=[base]", np.arange(len(self.names)) == 0)
        is_withheld = ISNUMBER(self.steps[figure.difference]) * (1 - ISNUMBER(self.verdict(figure)))
        cases = [(is_first, self.words["baseline"]), (is_withheld, self.words["no_verdict"])]
        return first_true(cases, super().unclear_word(figure))

    def findings(self) -> list[Calc]:
        are_few = self.comparisons <= MODELS_SAID
        paragraph = self._paragraph()
        found = [self.sentence_on("other_items", self.steps["has_other_items"].equals(1))]
        for nth in range(1, MODELS_SAID + 1):
            is_said = are_few * (self.comparisons >= nth)
            own = of_row(paragraph, self.nth_compared(nth))
            found.append(self.said.single(f"paragraph_{nth}", when(is_said, own)))

        has_fallen = self.said.per_tab("has_fallen", 1 * (SUM(self._classes_with(WORSE)) > 0))
        fell = self.sentence_on("some_fell", has_fallen.equals(1))
        for nth, line in enumerate([*self.figure_by_figure(is_unsure=given("0", 0)), fell], 1):
            found.append(self.said.single(f"of_many_{nth}", IF(are_few, "", line)))
        found.append(self.on_targets("off_target", [NOT_MET], among=self.steps["is_usable"]))
        found.append(self.on_targets("open_target", [ON_TARGET, OFF_TARGET], among=self.compared))
        return found

    def _paragraph(self) -> Calc:
        """What clearly changed, which classes fell, and what is not yet settled."""
        words = self.words
        changes = {}
        for figure in table.JUDGED:
            own, first = (self.steps[f"{whose}_{figure.key}"] for whose in ("own", "first"))
            name = words["figures"][figure.key]
            change = say(words["change"], figure=name, own=percent(own), other=percent(first))
            has_gap = ISNUMBER(self.steps[figure.difference])
            changes[figure] = self.said.per_tab(f"{figure.key}_change", when(has_gap, change))

        def figures_with(key: str, verdict: int, last: str) -> Calc:
            parts = [(self.verdict(each).equals(verdict), changes[each]) for each in changes]
            return self.said.per_tab(key, series(parts, words["comma"], words[last]))

        better = figures_with("better_in", BETTER, "and")
        clear = self._clear(better, worse=figures_with("worse_in", WORSE, "and"))
        unsettled = self._unsettled(figures_with("unsettled_in", CHANCE, "or"))
        is_withheld = ISNUMBER(self.steps[MACRO_F1.difference]) * (
            1 - ISNUMBER(self.verdict(MACRO_F1))
        )
        withheld = say(words["withheld"], change=changes[MACRO_F1], least=str(LEAST_ITEMS))

        # Misses and false alarms come first, even while they are not settled.
        errors = [self.verdict(figure) for figure in ERROR_RATES]
        is_clear = [each.equals(verdict) for each in errors for verdict in (BETTER, WORSE)]
        is_unsettled_first = OR(*(each.equals(CHANCE) for each in errors)) * (1 - OR(*is_clear))
        # Classes that rose are news only if no overall figure did.
        fell = self._classes("fell", WORSE) & when(better.equals(""), self._classes("rose", BETTER))
        paragraph = joined(
            when(self.is_mixed, words["mixed_one"]),
            IF(is_unsettled_first, unsettled & clear & fell, clear & fell & unsettled),
            when(is_withheld, withheld),
        )
        return self.said.per_tab("paragraph", when(self.compared, paragraph))

    def _clear(self, better: Calc, worse: Calc) -> Calc:
        fields = {"name": self.name, "first": self.against(), "better": better, "worse": worse}
        verdicts = [self.verdict(figure) for figure in table.JUDGED]
        cases = [(each.equals(side), side) for each in verdicts for side in (BETTER, WORSE)]
        foremost = first_true(cases, CHANCE)
        wordings = [
            (worse.equals(""), say(self.words["better"], **fields)),
            (better.equals(""), say(self.words["worse"], **fields)),
            (foremost > 0, say(self.words["better_but"], **fields)),
        ]
        sentence = first_true(wordings, say(self.words["worse_but"], **fields))
        return self.said.per_tab("clear_said", IF((better & worse).equals(""), "", sentence))

    def _classes(self, key: str, verdict: int) -> Calc:
        words, chosen = self.words, self._classes_with(verdict)
        names = listed(chosen, self.class_name, "lead_slot", words["comma"], words["and_more"])
        names = self.said.per_tab(key, names)
        return IF(names.equals(""), "", say(words[key], names=names))

    def _unsettled(self, figures: Calc) -> Calc:
        words = self.words
        forecasts = []
        for figure in table.JUDGED:
            count = self.steps[f"{figure.difference}_items_needed"]
            kind = kind_of_items(self.text, figure)
            name = words["figures"][figure.key]
            forecast = say(words["needed"], count=whole(count), items=kind, figure=name)
            forecasts.append((ISNUMBER(count), forecast))
        sentence = say(words["unsettled"], name=self.name, first=self.against(), figures=figures)
        sentence &= first_true(forecasts, "")
        return self.said.per_tab("unsettled_said", IF(figures.equals(""), "", sentence))

    def add_notes(self) -> list[Calc]:
        """How the models were paired."""
        fixed, broken = self.steps["tab_fixed"], self.steps["tab_broken"]
        has_pair = self.compared * ISNUMBER(fixed)
        facts = say(
            self.words["paired"],
            name=self.name,
            first=self.against(),
            fixed=whole(fixed),
            broken=whole(broken),
        )
        facts = self.said.per_tab("pair_said", when(has_pair, facts))
        notes = []
        for nth in range(1, MODELS_SAID + 1):
            is_said = (self.comparisons <= MODELS_SAID) * (self.comparisons >= nth)
            own = of_row(facts, self.nth_compared(nth))
            notes.append(self.said.single(f"pair_note_{nth}", when(is_said, own)))

        pairing = self.compared * (1 + ISNUMBER(fixed) + self.steps["has_tallies"])
        pairing = self.said.per_tab("pairing", pairing)
        notes.append(self.sentence_on("unpaired", pairing.equals(1)))
        notes.append(self.sentence_on("partly_paired", pairing.equals(2)))
        return notes


def verdicts_of(
    comparison: Comparison, text: Text, metrics: Sequence[Metrics] | None = None
) -> Verdicts:
    kinds = {"groups": GroupVerdicts, "models": ModelVerdicts}
    return kinds[comparison.kind](comparison, text, metrics)
