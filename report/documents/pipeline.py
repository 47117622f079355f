"""pipeline.py: the table's recipe, and the recommended model in scikit-learn."""

from typing import Any

import msgspec
from markupsafe import Markup

from core.analysis.catalogue import MODELS, PLS, estimator_of
from core.analysis.results import Analysis, Recommendation
from core.data.design import Design
from core.data.recipe import Recipe
from report.templating.edition import Edition
from report.templating.templates import render

EXAMPLE = Recommendation("tree", "raw", None)
# The module within sklearn of each name that a script may use.
MODULES = {
    "CalibratedClassifierCV": "calibration",
    "make_column_transformer": "compose",
    "TransformedTargetRegressor": "compose",
    "PLSRegression": "cross_decomposition",
    "PCA": "decomposition",
    "SimpleImputer": "impute",
    "make_pipeline": "pipeline",
    "OneHotEncoder": "preprocessing",
    "StandardScaler": "preprocessing",
}
ALWAYS_USED = "make_column_transformer", "SimpleImputer", "make_pipeline", "OneHotEncoder", "StandardScaler"
USED_BY = {"Scores": "PLSRegression", "Calibrated": "CalibratedClassifierCV"}  # the script's own classes


def pipeline_script(edition: Edition) -> str:
    analysis = edition.study.analysis
    assert analysis and analysis.source and analysis.source.recipe
    chosen = chosen_model(analysis)
    steps = list_steps(analysis, chosen)
    estimator = estimator_of(chosen.model, analysis.task) if analysis.target else None
    used = {*ALWAYS_USED, *(USED_BY.get(name, name) for name in steps)}
    modules = {name: module for name, module in MODULES.items() if name in used}
    values = {
        "title": title(analysis, chosen),
        "standing": standing(analysis),
        "task": analysis.task,
        "imports": import_lines(modules | ({estimator.name: estimator.module} if estimator else {})),
        "recipe": recipe_code(analysis.source.recipe),
        "estimator": estimator and estimator.name,
        "steps": {name: Markup(call) for name, call in steps.items()},
        "report": analysis.target and Markup(repr(report_values(analysis))),
    }
    return render(edition.language.html, "code/pipeline.txt", edition.context | values) + "\n"


def chosen_model(analysis: Analysis) -> Recommendation:
    if analysis.target:
        return analysis.recommendation or EXAMPLE
    structure = analysis.structure
    return Recommendation("", "components", min(max(2, structure.clear), len(structure.shares)))


def title(analysis: Analysis, chosen: Recommendation) -> str:
    named = {None: "the raw columns", 1: "the first component"}
    features = named.get(chosen.k, f"the first {chosen.k} components")
    return f"{MODELS[chosen.model].title} on {features}" if analysis.target else features.capitalize()


def standing(analysis: Analysis) -> str:
    if analysis.recommendation:
        return "no_better" if analysis.winner and not analysis.winner.reliable else "recommended"
    return "withheld" if analysis.withheld else "none"


def list_steps(analysis: Analysis, chosen: Recommendation) -> dict[str, str]:
    """The calls that make the model's steps after the preparation, each under the name that it calls."""
    steps = {"StandardScaler" if analysis.options.scale else "OneScale": "()"}
    if chosen.model == PLS:
        steps["Scores"] = f"(n_components={chosen.k}, scale=False)"
    elif chosen.k:
        steps["PCA"] = f'(n_components={chosen.k}, svd_solver="full")'
    if analysis.target:
        design = Design(analysis.seed, analysis.depth, metric=analysis.options.metric)
        estimator = estimator_of(chosen.model, analysis.task)
        call = estimator.source(design)
        if analysis.task == "number":
            steps["TransformedTargetRegressor"] = (
                f"(\n        {call},\n        transformer=StandardScaler(),\n    )"
            )
        else:
            name = (
                "Calibrated" if chosen.model == "svm" else "Balanced" if design.balanced else estimator.name
            )
            steps[name] = call.removeprefix(estimator.name)
    return {name: name + arguments for name, arguments in steps.items()}


def import_lines(modules: dict[str, str]) -> list[str]:
    names = {module: [name for name in modules if modules[name] == module] for module in modules.values()}
    return [f"from sklearn.{module} import {', '.join(names[module])}" for module in sorted(names)]


def report_values(analysis: Analysis) -> dict[str, Any]:
    """The fields of core.script.commands.Report."""
    folds, errors = analysis.folds, analysis.winner.errors if analysis.winner else None
    values: dict[str, Any] = {"seed": analysis.seed}
    if analysis.options.split == "shuffled" or (folds and folds.split_given):
        values["split"] = analysis.options.split
    values |= {"folds": folds.count} if folds else {}
    values |= {"metric": analysis.options.metric} if analysis.task == "classes" else {}
    if errors:
        values["band"] = tuple(float(f"{end:.4g}") for end in (errors.band.low, errors.band.high))
    return values


def recipe_code(recipe: Recipe) -> Markup:
    """As Python code, with a line for each column. The user's names can only be strings in it."""
    parts = msgspec.to_builtins(recipe)
    columns = [f"        {name!r}: {spelling!r}," for name, spelling in parts.pop("columns").items()]
    others = [f"    {name!r}: {value!r}," for name, value in parts.items()]
    return Markup("\n".join(["{", "    'columns': {", *columns, "    },", *others, "}"]))
