"""results.json alone."""

from report.documents.results_file import results_json
from report.formats import Course, Made


def make(course: Course) -> Made:
    return Made({"results.json": results_json(course.study)})
