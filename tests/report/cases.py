"""Studies, real and made up, that between them reach every branch of the prose."""

from dataclasses import replace

import numpy as np

from core.data.source import Gaps, Strays
from core.evidence.results import Convergence, Difference, Finding, Giveaway, McNemar, Route, SplitUsage
from core.exercises.answers import Confusion
from tests.report.lessons import noise, save, study_of

REGIONS = ("b_kuzey", "b_guney", "b_dogu", "b_bati", "b_merkez")


def changed(study, **results):
    return replace(study, results=replace(study.results, **results))


def with_rights(study, rights):
    """The study with other counts of right held-out rows for its first-k trees."""
    results = study.results
    rows = zip(results.first_k, rights, strict=True)
    first_k = tuple(replace(row, right=right, test=right / results.rows.test) for row, right in rows)
    findings = {
        "raw_beats_every_k": Finding(max(rights) < results.raw.right, None),
        "all_components_below_raw": Finding(rights[-1] < results.raw.right, None),
    }
    return changed(study, first_k=first_k, findings=results.findings | findings)


def with_interval(study, low, high, leak):
    verdict = "components" if low > 0 else "raw" if high < 0 else "unclear"
    difference = Difference((low + high) / 2, low, high)
    resplits = replace(study.results.resplits, difference=difference, leak_gain_mean=leak)
    return changed(study, resplits=resplits, verdict=verdict)


def lessons():
    yield from (study_of(seed=seed) for seed in range(1, 25))
    yield from (study_of(seed=seed, repeats=seed - 24) for seed in (25, 26, 34))
    yield study_of(depth=1)
    yield study_of(solver="exact")
    yield study_of(drop=("a_muhur", *REGIONS))

    plain, tested = study_of(), study_of(repeats=10)
    results, raw = plain.results, plain.results.raw.right
    yield with_rights(plain, [raw] * 13)
    yield with_rights(plain, range(raw - 2, raw + 11))
    yield with_rights(plain, [raw + 1] * 13)
    yield with_rights(plain, [raw - 1] * 13)
    yield with_interval(tested, 0.0002, 0.04, leak=0.02)
    yield with_interval(tested, -0.04, -0.0002, leak=-0.02)
    yield with_interval(tested, 0.0, 0.04, leak=0.0)
    means = tested.results.resplits
    yield changed(tested, resplits=replace(means, raw_mean=max(means.first_k_mean)))
    stump = Route((), 0)
    unused = SplitUsage((0.0,) * 13, (0.0,) * 13)
    yield changed(plain, split_usage=unused, paths=replace(results.paths, raw=stump, components=stump))
    yield changed(
        plain, paths=replace(results.paths, components=replace(results.paths.components, prediction=0))
    )
    yield changed(plain, convergence=Convergence((), ()))
    yield changed(plain, logistic=replace(results.logistic, raw=0.5))
    yield changed(plain, scatter=replace(results.scatter, means=((0.0, 0.0), (0.0, 0.0))))
    yield changed(plain, first_k=tuple(replace(row, mcnemar=McNemar(0, 0, 1.0)) for row in results.first_k))
    for other in (results.components[0].test, 0.5):
        rest = (replace(item, test=other) if item.test else item for item in results.components[1:])
        yield changed(plain, components=(results.components[0], *rest))
    undefined = Confusion(3, 1, 0, 0, 0, 252, None, None)
    even = replace(plain.answers.without_seal, rows_lost=0)
    yield replace(plain, answers=replace(plain.answers, confusion=undefined, without_seal=even))


def reports(folder):
    def study(columns, labels, **settings):
        path = save(folder / "table.csv", columns, labels)
        return study_of(**{"data": path, "target": "y", "repeats": 10} | settings)

    def named(values):
        return {f"x{i}": column for i, column in enumerate(values)}

    def sides(values):
        return np.where(values > 0, "up", "down")

    shared = noise(60, 200) + noise(1, 200, seed=2)
    yield study(named(shared), sides(shared.mean(axis=0)))
    yield study(named(noise(20, 300)), sides(noise(20, 300)[0]))
    yield study(named(noise(2, 100)), sides(noise(1, 100, seed=3)[0]), repeats=0, solver="power")
    yield study(named(noise(1, 60)), sides(noise(1, 60)[0]))
    yield study(named(noise(2, 60)), sides(noise(1, 60)[0]), repeats=1)

    a, b, c = noise(3, 90)
    columns = {"a": ["", "oops", *a[2:]], "b": b, "near": b + 5e-4 * c, "soil": ["clay", "sand", ""] * 30}
    messy = study(columns | {"same": [1] * 90}, ["", "rare", *(["up", "down", "flat", "up"] * 22)])
    yield messy
    results = messy.results
    gaps = tuple(Gaps("a", 1, "median") for _ in range(30))
    strays = (Strays("a", 9, (2, 3, 4, 5, 6)),)
    source = replace(results.source, sheet="Data", header_row=None, duplicates=9, gaps=gaps, strays=strays)
    warnings = replace(results.warnings, many_duplicates=True, giveaways=(Giveaway("a", 1.0),))
    yield changed(messy, source=source, warnings=warnings, class_test_rows=(0, 0, 0, 0))
