"""One line for each figure, beside its target."""

import math


def figure(name, value, unit="", *, at_most=None, at_least=None, digits=1):
    def text(number, digits):
        return f"{number:,.{digits}f} {unit}".strip()

    target = ""
    if at_most is not None:
        target = f"at most {text(at_most, 1 if at_most % 1 else 0)}"
        target += "" if value <= at_most else "  MISSED"
    if at_least is not None:
        target = f"at least {text(at_least, 0)}" + ("" if value >= at_least else "  MISSED")
    line(name, text(value, digits), target)


def line(name, value, remark=""):
    print(f"  {name:<48}{value:>24}   {remark}".rstrip(), flush=True)


def percentile(values, percent):
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]
