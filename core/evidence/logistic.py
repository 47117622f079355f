"""The model control: a model that is blind to rotation."""

from core.evidence.comparison import compare_all
from core.evidence.fitted import Fitted
from core.evidence.results import Logistic
from core.models.others import converged_logistic


def logistic_control(fitted: Fitted) -> Logistic:
    (comparison,) = compare_all([fitted.standardised()], converged_logistic())
    accuracy = comparison.outcome().accuracy
    return Logistic(float(accuracy.raw), tuple(map(float, accuracy.first_k)))
