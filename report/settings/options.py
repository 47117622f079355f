"""Every flag, which is also a config key."""

from core.data.design import DEFAULT_DEPTH, DEFAULT_MARGIN, DEFAULT_SEED, LARGEST_SEED, MODELS
from report.settings.kinds import (
    FRACTION,
    NAME,
    NAMES,
    PATH,
    SWITCH,
    Kind,
    items,
    one_of,
    require,
    some_of,
    text,
    whole,
)

# name: (kind, the value's name in --help, help)
OPTIONS = {
    "out": (PATH, "DIR", "where the site goes (default: site)"),
    "lang": (
        Kind("languages, as in tr,en", lambda value: require(codes := items(value), bool(codes))),
        "tr,en",
        "languages, each a folder of templates (default: tr,en)",
    ),
    "format": (
        some_of("html", "pdf", "json", "notebook", "worksheet", "moodle"),
        "html,pdf",
        "outputs, of html,pdf,notebook,worksheet,moodle (default: html,pdf); json writes results.json alone",
    ),
    "paper": (one_of("a4", "letter"), "a4|letter", "page size (default: a4)"),
    "seed": (
        whole(0, LARGEST_SEED),
        "N",
        f"seed of the subscribers and the splits (default: {DEFAULT_SEED}); "
        "neighbours give nearly the same table, so choose seeds at least 100,000 apart",
    ),
    "depth": (whole(1, 30), "N", f"the tree's depth (default: {DEFAULT_DEPTH})"),
    "solver": (
        one_of("power", "exact"),
        "power|exact",
        "how directions are found (default: power; with --data, exact)",
    ),
    "repeats": (
        whole(0, 10_000),
        "R",
        "re-splits; 0 leaves them out (default: 200, fewer for a large table)",
    ),
    "data": (
        PATH,
        "FILE",
        "your own table: CSV, TSV, space-separated text, ARFF, xlsx, xls or ods, also gzipped",
    ),
    "target": (NAME, "COL", "its label column; a position with --no-header"),
    "drop": (NAMES, "A,B", "columns to leave out"),
    "keep": (NAMES, "A,B", "columns to use although they look unusable"),
    "sheet": (NAME, "NAME", "a workbook's sheet (default: the first)"),
    "no_header": (SWITCH, None, "the first row is data"),
    "encoding": (NAME, "NAME", "a text file's encoding, if not UTF-8, UTF-16 or Turkish Windows"),
    "decimal": (
        one_of("comma", "point"),
        "comma|point",
        "the decimal mark of values such as 1.234 that read both ways",
    ),
    "gaps": (Kind("spellings", items), "A,B", "further spellings of an empty cell, as in --gaps=-999"),
    "as_text": (NAMES, "A,B", "columns, or the label, to read as categories exactly as written"),
    "keep_rows": (SWITCH, None, "skip no row below the header"),
    "models": (some_of(*MODELS), "A,B", f"models to compare, of {','.join(MODELS)}"),
    "metric": (one_of("accuracy", "balanced"), "accuracy|balanced", "what is scored (default: accuracy)"),
    "margin": (FRACTION, "X", f"the loss that counts as nothing (default: {DEFAULT_MARGIN})"),
    "group": (NAME, "COL", "keep rows with the same value here in the same set"),
    "stratify": (SWITCH, None, "give each set the same mix of classes"),
    "no_scale": (SWITCH, None, "centre the columns, and leave their relative sizes"),
    "id_column": (NAME, "COL", "the roster's column of ids"),
    "variants": (whole(1, 10_000), "N", "questions in the Moodle bank (default: 50)"),
    "secret": (
        Kind("text that is not empty", text, secret=True),
        "TEXT",
        "mixed into each variant's seed and code, and printed nowhere",
    ),
    "config": (PATH, "FILE", "settings in TOML; flags win"),
    "templates": (PATH, "DIR", "templates that override the built-in ones, file by file"),
    "private": (PATH, "DIR", "where answer keys and the Moodle bank go"),
    "roster": (PATH, "FILE", "student ids: one variant each; needs --private"),
    "check": (PATH, "FILE", "write nothing; exit 1 where the figures differ from this results.json"),
    "serve": (SWITCH, None, "preview on this computer, rebuilding on every save"),
    "jobs": (whole(1, 60), "N", "worker processes (default: one a core, up to 4)"),
    "no_cache": (SWITCH, None, "neither read nor write the cache"),
    "quiet": (SWITCH, None, "show only warnings and errors"),
}


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")
