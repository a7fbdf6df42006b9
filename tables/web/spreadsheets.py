"""CSV as a spreadsheet in the player's language reads it."""

import csv
import io
import re
from collections.abc import Iterable

from django.http import HttpResponse
from django.utils.formats import get_format

UTF8_MARK = "\ufeff"  # Excel takes a file for UTF-8 only if it starts with this.
_FORMULA_START = re.compile(r"""(^|[,;\t\r\n])(?=[\s"]*[-+=@－＋＝＠])""")


def csv_lines(rows: Iterable[list[object]]) -> str:
    text = io.StringIO()
    delimiter = ";" if get_format("DECIMAL_SEPARATOR") == "," else ","
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def csv_response(rows: Iterable[list[object]], file_name: str) -> HttpResponse:
    return HttpResponse(
        UTF8_MARK + csv_lines(rows),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{file_name}"'},
    )


def as_text(typed: str) -> str:
    """Keep what someone typed from starting a formula, whichever delimiter the reader splits on."""
    return _FORMULA_START.sub(r"\1'", typed)
