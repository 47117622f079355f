"""Numbers and lists as each language writes them."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from babel import Locale, UnknownLocaleError
from babel.numbers import format_decimal, format_percent

RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")


@cache
def locale_of(code: str) -> Locale:
    return Locale.parse(code.replace("-", "_"))


def is_language(code: str) -> bool:
    """Whether Babel knows how a language, such as "de" or "pt-br", writes numbers."""
    try:
        return bool(locale_of(code))
    except (ValueError, UnknownLocaleError):
        return False


@dataclass(frozen=True)
class Numbers:
    language: str  # a code or a locale's name

    @property
    def locale(self) -> Locale:
        return locale_of(self.language)

    def fixed(self, value: float | None, places: int = 4) -> str:
        """A dash stands for a figure that is undefined."""
        if value is None:
            return "–"
        # Python rounds, so that the page and experiment.py agree on a value that ends in 5.
        rounded = Decimal(f"{value:z.{places}f}")
        return format_decimal(rounded, "#,##0." + "0" * places if places else "#,##0", self.locale).replace(
            "-", "−"
        )

    def whole(self, value: float) -> str:
        return self.fixed(value, 0)

    def signed(self, value: float, places: int = 4) -> str:
        return ("+" if round(value, places) > 0 else "") + self.fixed(value, places)

    def bound(self, value: float, places: int = 3) -> str:
        """An end of an interval, with the places it takes to show which side of zero it is on."""
        return self.signed(
            value, next((more for more in range(places, places + 7) if round(value, more)), places)
        )

    def exact(self, value: float) -> str:
        """A threshold or a given, without trailing zeros. A very large or small one gets a power of ten."""
        number = Decimal(f"{value:z.10g}")
        if not -10 < (power := number.adjusted()) < 16:
            return f"{self.exact(float(number.scaleb(-power)))}×10{str(power).translate(RAISED)}"
        return format_decimal(number, locale=self.locale, decimal_quantization=False).replace("-", "−")

    def percent(self, value: float, places: int = 1) -> str:
        pattern = self.locale.percent_formats[None].pattern.replace(
            "0", "0." + "0" * places if places else "0"
        )
        return format_percent(Decimal(f"{value * 100:z.{places}f}") / 100, pattern, self.locale)

    def p_value(self, value: float) -> str:
        """Three places, or more where those would round across the 0.05 line."""
        if value < 0.001:
            return "<\N{NO-BREAK SPACE}" + self.fixed(0.001, 3)
        return self.fixed(value, 5 if round(value, 3) == 0.05 else 3)

    def p_stated(self, value: float) -> str:
        """What follows the letter p in a sentence."""
        return ("" if value < 0.001 else "=\N{NO-BREAK SPACE}") + self.p_value(value)

    def plural(self, count: int, one: str, other: str) -> str:
        return one if self.locale.plural_form(count) == "one" else other

    def count(self, count: int, one: str, other: str) -> str:
        return f"{self.whole(count)}\N{NO-BREAK SPACE}{self.plural(count, one, other)}"
