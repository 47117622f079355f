"""What the rosters said of each student. It is kept in the private folder, for marking."""

import json
from collections.abc import Mapping
from dataclasses import asdict, replace
from pathlib import Path

from core.errors import InputError
from core.reading.roster import Person

CLASS_LIST = ".class.json"


def read_class_list(private: Path) -> dict[str, Person]:
    """By code, which stays the same when an id is corrected."""
    if not (path := private / CLASS_LIST).is_file():
        return {}
    try:
        return {code: Person(**cells) for code, cells in json.loads(path.read_bytes()).items()}
    except (ValueError, TypeError, AttributeError):
        raise InputError(f"{path} is damaged. Delete it, and build with the whole roster again.") from None


def merged(earlier: Mapping[str, Person], listed: Mapping[str, Person]) -> dict[str, Person]:
    """A roster of bare ids takes no name away."""
    people = dict(earlier)
    for code, person in listed.items():
        given = {name: text for name, text in asdict(person).items() if text}
        people[code] = replace(people.get(code, person), **given)
    return people


def write_class_list(people: Mapping[str, Person]) -> bytes:
    cells = {code: asdict(person) for code, person in sorted(people.items())}
    return json.dumps(cells, ensure_ascii=False, indent=1).encode()
