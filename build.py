"""pca-lesson: settings → study → editions → formats → publish."""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

# core and report lie beside this file, also where it is installed as pca_lesson.build.
if str(Path(__file__).parent) not in sys.path:
    sys.path.insert(0, str(Path(__file__).parent))

from report.running.stopping import exit_status, noting_interrupts

with noting_interrupts():  # a Ctrl-C during these imports waits for main
    from report.running.environment import prepare_environment

    prepare_environment()

    from report.classroom.secret import SECRET_FILE, draw_secret, kept_secret
    from report.commands.check import check
    from report.publishing.folders import check_folders, scratch_folder
    from report.publishing.private import deliver_private
    from report.publishing.publish import publish
    from report.publishing.site import deliver_site, read_site
    from report.running.console import Console
    from report.running.workers import Workers
    from report.settings import Settings
    from report.settings.flags import read_settings
    from report.stages import make_files

if TYPE_CHECKING:
    from core.reading.roster import Person


def read_students(settings: Settings) -> dict[str, "Person"]:
    if not (settings.roster and settings.private):
        return {}
    from core.reading.roster import read_roster
    from report.classroom.record import read_records

    records = {} if settings.reissue else read_records(settings.private, settings.lang)
    dealt = [student for record in records.values() for student in record.issued.rows]
    students, notes = read_roster(settings.roster, settings.id_column, settings.keep_rows, dealt)
    Console.warn(*notes)
    return students


def build(settings: Settings, workers: Workers) -> None:
    console, private = workers.console, settings.private
    parts = {row.part for row in settings.formats if row.part}
    check_folders(settings)
    students = read_students(settings)
    with scratch_folder(private) as scratch:  # builds into one private folder take turns
        site, secret, drawn = read_site(settings.out), "", False
        if private and (students or "moodle" in settings.format):
            known = settings.secret or kept_secret(private)
            secret, drawn = known or draw_secret(), not known

        made = make_files(settings, workers, site.outside(parts), students, secret, scratch)

        to_site, warnings = deliver_site(
            site, made.site, parts, made.site_set_aside, settings, made.templates
        )
        deliveries = [to_site]
        if private:  # which goes first, so that no student has a file that the record lacks
            files = made.private | ({SECRET_FILE: f"{secret}\n".encode()} if drawn else {})
            aside = made.private_set_aside, made.site_set_aside
            deliveries.insert(0, deliver_private(private, settings.out, files, *aside))
        console.say(*publish(deliveries))
    console.warn(*warnings)
    if private and drawn:
        console.alert(
            f"A secret was drawn for this course, and is in {private / SECRET_FILE}. Keep it with "
            "that folder: without it the same variants cannot be built again."
        )


def run(arguments: Sequence[str]) -> None:
    settings = read_settings(arguments)
    workers = Workers(settings.jobs, Console(settings.quiet))
    with workers.stopped_on_failure():
        if settings.serve:
            from report.commands.preview import serve

            serve(partial(read_settings, arguments), workers)
        elif settings.mark:
            from report.commands.mark import mark

            mark(settings.mark, settings, workers)
        elif settings.check:
            check(settings.check, settings, workers)
        else:
            build(settings, workers)


def main(arguments: Sequence[str] | None = None) -> int:
    return exit_status(partial(run, sys.argv[1:] if arguments is None else arguments))


if __name__ == "__main__":
    sys.exit(main())
