from django.utils import translation

from tables.core.refusals import Code


def test_every_code_has_its_words_in_both_languages():
    for code in set(Code) - {Code.BAD_NAME}:  # That one passes on the name's own reason.
        english = str(code.label)
        with translation.override("de"):
            assert str(code.label) != english, code
