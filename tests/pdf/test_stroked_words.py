import pytest

from pipeline.pdf.stroked_words import stroked_words


@pytest.mark.parametrize(
    ("comment", "words"),
    [
        ("1. SEAL ALL JOINTS.\uf8fbSEAL ALL JOINTS.\uf8fb2. PAINT.", "1. SEAL ALL JOINTS. 2. PAINT."),
        ('3"X \uf8f8" BAR\uf8fb38" BAR\uf8fbGALVANIZED', '3"X 3/8" BAR GALVANIZED'),
        ('1\uf8f8" GROUT 12" GROUT', '1 1/2" GROUT'),
        ('\uf8f8" WELD 516" WELD', '5/16" WELD'),
        ('4. PITCH PIPE \uf8f8" A FOOT PITCH PIPE \uf8f8" A FOOT 18" A FOOT', '4. PITCH PIPE 1/8" A FOOT'),
        ("EQ EQ EQ EQ", "EQ EQ EQ EQ"),
        ('14" DUCT 14" DUCT', '14" DUCT 14" DUCT'),
    ],
)
def test_a_line_that_the_comment_repeats_is_read_once_with_its_fraction(comment, words):
    assert stroked_words(comment) == words
