"""Addenda, drawn."""

from pipeline.pdf.paper import Paper

PREAMBLE = "This addendum modifies the Contract Documents. Bidders shall acknowledge it."


def letter_page(*lines, head=None, foot=None):
    """Leading spaces indent a line, a tab starts a column, and an empty line is a blank one."""
    paper = Paper(612, 792)
    for place, line in enumerate(lines):
        left = 60 + 9 * (len(line) - len(line.lstrip(" ")))
        for column, words in enumerate(line.strip().split("\t") if line else ()):
            paper.text((left + 90 * column, 110 + 13 * place), words, size=10)
    for y, words in ((40, head), (760, foot)):
        if words:
            paper.text((60, y), words, size=9)
    return paper


def addendum(*lines, heading="ADDENDUM NO. 1", **margins):
    return letter_page(heading, "", PREAMBLE, "", *lines, **margins)
