"""Studies, real and made up, that between them reach every branch of the prose."""

from dataclasses import replace
from itertools import cycle, islice

import numpy as np

from core.analysis.results import Rows
from core.lesson.exercises.answers import Confusion
from core.lesson.results import Convergence, Finding, McNemar, Route, SplitUsage
from core.scoring.intervals import Difference
from tests.core.tables import relabelled
from tests.report.lessons import changed, hashed, noise, save, study_of

REGIONS = ("b_kuzey", "b_guney", "b_dogu", "b_bati", "b_merkez")
ABOVE, ACROSS, BELOW = (0.01, 0.03), (-0.01, 0.01), (-0.03, -0.01)  # intervals


def with_rights(study, rights):
    """The study with other counts of right held-out rows for its first-k trees."""
    results = study.lesson.results
    rows = zip(results.first_k, rights, strict=True)
    first_k = tuple(replace(row, right=right, test=right / results.rows.test) for row, right in rows)
    findings = {
        "raw_beats_every_k": Finding(max(rights) < results.raw.right, None),
        "all_components_below_raw": Finding(rights[-1] < results.raw.right, None),
    }
    return changed(study, first_k=first_k, findings=results.findings | findings)


def between(low, high):
    return Difference((low + high) / 2, low, high)


def with_interval(study, low, high, leak):
    """The study with another interval over its re-splits and fresh tables, and another for the leak."""
    verdict = "components" if low > 0 else "raw" if high < 0 else "unclear"
    difference, results = between(low, high), study.lesson.results
    resplits = replace(results.resplits, difference=difference, leak_gain=between(leak - 0.01, leak + 0.01))
    fresh = results.fresh and replace(results.fresh, difference=difference, c1_less_c0=difference)
    return changed(study, resplits=resplits, fresh=fresh, verdict=verdict)


def with_copies(study, against_raw, kept, averaged):
    """The study with other intervals at every noise, and the averaged copies so far from components."""
    copies, rivals = study.lesson.results.copies, study.lesson.results.rivals
    levels = tuple(
        replace(level, difference=between(*against_raw), averaged_mean=level.chosen_k_mean + averaged)
        for level in copies.levels
    )
    others = tuple(replace(level, columns_less_components=between(*kept)) for level in rivals.copies)
    return changed(study, copies=replace(copies, levels=levels), rivals=replace(rivals, copies=others))


def with_rivals(study, same_k, others):
    """Kept columns less components take these intervals in turn, and every other rival's takes `others`."""
    rivals, other = study.lesson.results.rivals, between(*others)
    by_k = tuple(between(*ends) for ends in islice(cycle(same_k), 13))
    return changed(
        study,
        rivals=replace(
            rivals,
            columns=replace(rivals.columns, less_components_by_k=by_k, less_raw_by_k=(other,) * 13),
            label_direction=replace(rivals.label_direction, less_raw=other),
            without_seal=replace(rivals.without_seal, difference=other, change=other),
        ),
    )


def with_real(study, interval):
    """On both real tables, components less kept columns has this interval at every k."""
    real, leads = study.lesson.results.real, (between(*interval),) * 6
    tables = {name: replace(table, less_kept_by_k=leads) for name, table in vars(real).items()}
    return changed(study, real=replace(real, **tables))


def with_baseline(study, baseline):
    results = study.lesson.results
    fresh, resplits = (replace(item, baseline_mean=baseline) for item in (results.fresh, results.resplits))
    return changed(study, fresh=fresh, resplits=resplits)


def thinned(study):
    return changed(study, folds=replace(study.analysis.folds, thinned_to=Rows(30, 10)))


def shuffled(table, seed):
    return relabelled(table, np.random.default_rng(seed).permutation(table.labels))


def lessons(tested):
    """`tested` is the default lesson, with all its studies."""
    yield from (study_of(seed=hashed(number)) for number in range(6))
    yield study_of(seed=hashed(21), repeats=1, solver="exact")
    yield study_of(seed=hashed(22), depth=1, repeats=10)
    yield thinned(study_of(drop=("a_muhur", *REGIONS), repeats=3, models=("tree", "bayes")))
    yield tested

    plain = study_of()
    results, raw = plain.lesson.results, plain.lesson.results.raw.right
    yield with_rights(plain, [raw] * 13)
    yield with_rights(plain, range(raw - 2, raw + 11))
    yield with_rights(plain, [raw + 1] * 13)
    yield with_rights(plain, [raw - 1] * 13)
    yield with_interval(tested, 0.0002, 0.04, leak=0.02)
    yield with_interval(tested, -0.04, -0.0002, leak=-0.02)
    yield with_interval(tested, 0.0, 0.04, leak=0.0)
    yield with_baseline(with_rivals(with_interval(tested, *BELOW, leak=0.0), [ABOVE], BELOW), 0.9)
    yield with_copies(tested, ACROSS, ACROSS, averaged=0.05)
    yield with_copies(tested, ABOVE, ACROSS, averaged=-0.05)
    yield with_rivals(tested, [ABOVE, ACROSS], ABOVE)
    yield with_rivals(tested, [BELOW, ACROSS], BELOW)
    yield with_rivals(tested, [BELOW, ABOVE], ACROSS)
    yield from (with_real(tested, interval) for interval in (ABOVE, BELOW))
    findings = tested.lesson.results.findings | {"raw_beats_every_k": Finding(False, 190)}
    yield changed(with_rights(tested, [raw] * 13), findings=findings)
    yield changed(plain, empty=tuple(range(5, 13)), convergence=Convergence(tuple(range(7)), (2.0,) * 7))
    stump = Route((), 0)
    unused = SplitUsage((0.0,) * 13, (0.0,) * 13)
    yield changed(plain, split_usage=unused, paths=replace(results.paths, raw=stump, components=stump))
    yield changed(
        plain, paths=replace(results.paths, components=replace(results.paths.components, prediction=0))
    )
    yield changed(plain, convergence=Convergence((), ()))
    yield changed(plain, logistic=replace(results.logistic, raw=0.5))
    yield changed(plain, first_k=tuple(replace(row, mcnemar=McNemar(0, 0, 1.0)) for row in results.first_k))
    for other in (results.components[0].test, 0.5):
        rest = (replace(item, test=other) if item.test else item for item in results.components[1:])
        yield changed(plain, components=(results.components[0], *rest))
    undefined = Confusion(3, 1, 0, 0, 0, 252, None, None)
    even = replace(plain.lesson.answers.without_seal, rows_lost=0)
    yield changed(
        plain,
        answers=replace(
            plain.lesson.answers, chance=replace(plain.lesson.answers.chance, disagreements=500, fewer=240)
        ),
    )
    contest = plain.lesson.answers.keep_or_mix
    tied = replace(contest, mixed=contest.kept, mixed_right=contest.kept_right)
    others = {"confusion": undefined, "without_seal": even, "keep_or_mix": tied}
    yield changed(plain, answers=replace(plain.lesson.answers, **others))


def reports(folder):
    def study(columns, labels, **settings):
        path = save(folder / "table.csv", columns, labels)
        return study_of(
            **{"data": path, "target": "y", "outline": "report", "repeats": 10, "models": ("tree",)}
            | settings
        )

    def named(values):
        return {f"x{i}": column for i, column in enumerate(values)}

    def sides(values):
        return np.where(values > 0, "up", "down")

    shared = noise(60, 200) + noise(1, 200, seed=2)
    yield (wide := study(named(shared), sides(shared.mean(axis=0))))
    yield changed(wide, recommendation=None, winner=None, fewer=None, face_value=None, withheld="time")
    yield study(named(noise(20, 300)), sides(noise(20, 300)[0]))
    yield study(named(noise(2, 100)), sides(noise(1, 100, seed=3)[0]), repeats=0, solver="power")
    yield study(named(noise(1, 60)), sides(noise(1, 60)[0]))
    yield study(named(noise(3, 60)), sides(noise(1, 60)[0]), repeats=1, metric="accuracy", no_scale=True)
    subjects = {"subject": np.arange(200) // 5}
    yield study(named(noise(3, 200)) | subjects, sides(noise(1, 200)[0]), group="subject", repeats=3)

    a, b, c = noise(3, 90)
    columns = {"a": ["", "oops", *a[2:]], "b": b, "near": b + 5e-4 * c, "soil": ["clay", "sand", ""] * 30}
    messy = study(columns | {"same": [1] * 90}, ["", "rare", *(["up", "down", "flat", "up"] * 22)])
    yield messy
    yield changed(messy, class_test_rows=(0, 0, 0, 0))
