"""pca-lesson: read the settings, run the experiment, write the site."""

import signal
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

# Installed, this file is pca_lesson.build, and core and report lie beside it.
if __package__:
    sys.path.insert(0, str(Path(__file__).parent))

from core.errors import BuildError
from report.classroom.homework import read_students, set_homework
from report.commands.check import moved, read_stored
from report.outputs.publish import Files, publish, sha256sums, spare_inputs
from report.outputs.results_file import published, results_json
from report.outputs.site import make_files
from report.running.cache import Cache
from report.running.console import Console
from report.running.study import get_study
from report.running.workers import Workers
from report.settings import Settings
from report.settings.flags import read_settings
from report.wording.edition import Edition, load_languages, make_edition
from report.wording.warnings import terminal_warnings


def write_up(settings: Settings, workers: Workers) -> tuple[Files, list[Edition]]:
    """Run the experiment and word it. Returns the lesson's files, and each language's view of it."""
    cache, languages = Cache.open(not settings.no_cache), load_languages(settings)
    study = get_study(settings, cache, workers)
    for warning in terminal_warnings(study, settings):
        workers.console.alert(f"Warning: {warning}")
    if settings.format == ("json",):
        return {"results.json": results_json(study.results)}, []
    editions = [make_edition(study, settings, language) for language in languages]
    return make_files(study, editions, settings, cache, workers), editions


def build(settings: Settings, workers: Workers) -> None:
    for folder in filter(None, (settings.out, settings.private)):
        spare_inputs(folder, filter(None, (settings.data, settings.roster)))
    with TemporaryDirectory() as scratch:
        students = read_students(settings)
        site, editions = write_up(settings, workers)
        handouts, private = set_homework(students, editions, settings, workers, Path(scratch))
        site |= handouts
        if settings.format != ("json",):
            site["SHA256SUMS"] = sha256sums(site)
        folders = {settings.out: site} | ({settings.private: private} if settings.private else {})
        publish(folders)
    for folder, files in folders.items():
        workers.console.say(f"Wrote {len(files)} {'file' if len(files) == 1 else 'files'} to {folder}")


def check(path: Path, settings: Settings, workers: Workers) -> None:
    stored = read_stored(path)
    study = get_study(settings, Cache.open(not settings.no_cache), workers)
    if lines := list(moved(stored, published(study.results))):
        print(*lines, sep="\n")
        raise BuildError(
            f"The figures differ from {path}. If that is meant, build again and keep the new file."
        )
    workers.console.say(f"The figures match {path}")


def preview(arguments: Sequence[str], workers: Workers) -> None:
    from report.commands.preview import serve

    def pages(settings: Settings) -> Files:
        return write_up(replace(settings, format=("html",), private=None), workers)[0]

    serve(lambda: read_settings(arguments), pages, workers.console)


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # a cancelled CI job cleans up as Ctrl-C does
    try:
        settings = read_settings(arguments)
        with Workers(settings.jobs, Console(settings.quiet)) as workers:
            if settings.serve:
                preview(arguments, workers)
            elif settings.check:
                check(settings.check, settings, workers)
            else:
                build(settings, workers)
    except (BuildError, OSError) as error:
        Console.alert(f"pca-lesson: {error}")
        return error.status if isinstance(error, BuildError) else 1
    except KeyboardInterrupt:
        Console.alert("pca-lesson: stopped.")
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
