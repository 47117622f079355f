"""The model control: a model that is blind to rotation."""

from core.evidence.comparison import compare_all
from core.evidence.fitted import Fitted
from core.evidence.results import Logistic
from core.models.newton import newton_logistic
from core.models.others import converged_logistic


def logistic_control(fitted: Fitted) -> Logistic:
    model = converged_logistic() if fitted.table.source else newton_logistic
    (comparison,) = compare_all([fitted.standardised()], model)
    accuracy = comparison.outcome().accuracy
    return Logistic(float(accuracy.raw), tuple(map(float, accuracy.first_k)))
