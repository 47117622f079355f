"""A copied section keeps working, as ours use only what docs/editing.md documents."""

import pkgutil
import re
import tomllib
from dataclasses import fields, is_dataclass
from importlib import import_module

import pytest
from jinja2 import Environment, meta, nodes

from core.analysis import results as analysis
from core.data import design, source
from core.lesson import pictures, results
from core.lesson.exercises import answers
from core.scoring import intervals
from report.conclusions import facts, real, rivals, shape
from report.conclusions import intervals as outcomes
from report.settings import Settings
from report.study import Lesson, Study
from report.templating.edition import make_edition
from report.templating.templates import BUILT_IN
from tests.report.lessons import language, study_of

PAGE = (BUILT_IN.parent / "docs" / "editing.md").read_text(encoding="utf-8")
DOCUMENTED = {word for span in re.findall(r"`([^`\n]+)`", PAGE) for word in re.findall(r"\w+", span)}
PICTURES = [
    import_module(item.name) for item in pkgutil.iter_modules(pictures.__path__, f"{pictures.__name__}.")
]


def records_in(*modules):
    return [record for module in modules for record in filter(is_dataclass, vars(module).values())]


# For these the page refers to results.json, and to the files that describe `a`, `f`, `s` and `p`.
DESCRIBED = records_in(answers, facts, outcomes, real, rivals, shape, pictures, *PICTURES)
STORED = records_in(results, analysis, design, intervals, source)
KEYS = {field.name for record in DESCRIBED + STORED for field in fields(record)}
KEYS |= {name for record in (*records_in(answers), pictures.Turn) for name in dir(record)}  # with properties
RECORDS = {"f": facts.Facts, "s": shape.Shape, "p": pictures.Pictures}
SECTIONS = sorted(path.relative_to(BUILT_IN).as_posix() for path in BUILT_IN.glob("??/*.md"))
JINJAS = {*Environment().filters, *Environment().globals, *dir(dict), *dir(str)}


def parsed(text):
    return language("en").markdown.parse(text)


def undocumented(text):
    tree = parsed(text)
    # Jinja counts a name that is set inside an `if` as undeclared.
    own = {name.name for name in tree.find_all(nodes.Name) if name.ctx != "load"}
    own |= {macro.name for macro in tree.find_all(nodes.Macro)}
    used = meta.find_undeclared_variables(tree) - own | {item.name for item in tree.find_all(nodes.Filter)}
    for item in tree.find_all(nodes.Getattr):
        owner = getattr(item.node, "name", None)
        known = {field.name for field in fields(RECORDS[owner])} if owner in RECORDS else KEYS
        if owner == "d" or (owner != "loop" and item.attr not in known):
            used.add(item.attr)
    return sorted(used - DOCUMENTED - JINJAS)


def comparisons(text):
    """The lines that compare numbers. A test for a named outcome compares texts."""
    return [
        item.lineno
        for item in parsed(text).find_all(nodes.Compare)
        for operand in item.ops
        if operand.op in ("lt", "lteq", "gt", "gteq")
        or isinstance(getattr(operand.expr, "value", ""), int | float)
    ]


@pytest.mark.parametrize("name", SECTIONS)
def test_a_section_uses_only_documented_names_and_compares_no_numbers(name):
    text = (BUILT_IN / name).read_text(encoding="utf-8")
    assert (undocumented(text), comparisons(text)) == ([], [])


def test_the_fields_that_a_release_documented_are_still_there(default_run):
    study = Study(Lesson(*default_run, study_of().lesson.pictures))
    edition = make_edition(study, Settings(), language("en"))
    listed = (BUILT_IN.parent / "tests/released/third/template-names.txt").read_text(encoding="utf-8")
    for line in listed.splitlines():
        owner, names = line.split(": ")
        for name in names.split():
            is_defined = edition.language.markdown.compile_expression(f"{owner}.{name} is defined")
            assert is_defined(edition.context), f"{owner}.{name}"


def test_the_checks_find_their_faults():
    text = "{% set x = f.keep %}{{ x.hidden }}{{ f.right }}{{ secret }}\n{% if r.depth > 1 %}{% endif %}"
    assert (undocumented(text), comparisons(text)) == (["hidden", "right", "secret"], [2])


@pytest.mark.parametrize("path", sorted(BUILT_IN.glob("??/*.toml")), ids=lambda path: path.name)
def test_a_label_holds_only_words_and_values(path):
    for group, labels in tomllib.loads(path.read_text(encoding="utf-8")).items():
        for name, label in labels.items():
            assert "{%" not in label and not parsed(label).find(nodes.CondExpr), f"{group}.{name}"
