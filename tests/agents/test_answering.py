from dataclasses import replace

import pytest

from pipeline.agents.answering import NOT_FOUND, answer_question
from pipeline.agents.quoting.figures import figures_lacking
from pipeline.model.drawing_set import DrawingSet
from tests.scripted import calling, error, frame

QUESTION = "How much air does the kitchen fan move?"


def quoting(data, words, within=None):
    lines = (line for area in data["areas"] for line in area["lines"])
    return {"text": words, "lines": [next(line[0] for line in lines if (within or words) in line[3])]}


def saying(text, words, within=None, **more):
    return lambda data: {"statements": [{"text": text, "quotes": [quoting(data, words, within)]}], **more}


def test_a_statement_cites_its_cell_and_the_mark_of_its_row(office, scripted):
    scripted.on("ask", saying("EF-2 on M601 moves 600 CFM.", "600"))
    answer = answer_question(office(), QUESTION)
    (statement,) = answer.statements
    assert [(q.sheet, q.source_text) for q in statement.evidence] == [("M601", "600"), ("M601", "EF-2")]
    (request,) = scripted.asked("ask")
    assert (answer.outcome, request.data["context"]["question"]) == ("answered", QUESTION)
    assert QUESTION not in str(request.body["messages"][0])


def test_a_whole_row_is_a_quote(office, scripted):
    scripted.on("ask", saying("EF-2 moves 600 CFM.", "EF-2|KITCHEN|600", "600"))
    assert answer_question(office(), QUESTION).statements[0].evidence[0].source_text == "EF-2 KITCHEN 600"


@pytest.mark.parametrize(
    ("text", "words", "reason"),
    [
        ("It moves 900 CFM.", "900", "No quote for it was found on the sheets."),
        ("It moves 900 CFM.", "600", "Its quotes do not have 900."),
        ("EF-1 moves 600 CFM.", "600", "Its quotes do not have EF-1."),
    ],
)
def test_what_its_quotes_do_not_bear_out_is_withheld(office, scripted, text, words, reason):
    scripted.on("ask", saying(text, words, "600"))
    answer = answer_question(office(), "Does the kitchen fan move 900 CFM?")
    assert (answer.outcome, answer.statements, answer.withheld[0].reason) == ("unverified", (), reason)


def test_words_that_only_a_picture_is_said_to_show_are_no_proof(office, scripted):
    def answer(data):
        quote = {"text": "STAINLESS STEEL", "picture": 1, "box": frame(0, 0, 900, 900)}
        said = {"statements": [{"text": "It is stainless.", "quotes": [quote]}]}
        return said if "results" in data else calling(("picture", {"sheet": "A501"}))

    scripted.on("ask", answer)
    assert answer_question(office(), "What is the chase made of?").outcome == "unverified"


def test_a_quote_that_only_ocr_read_is_marked(office, scripted):
    context = office()
    sheet = context.drawings.find("A501")[0]
    scanned = replace(sheet, texts=tuple(text._replace(read_by="ocr") for text in sheet.texts))
    scripted.on("ask", saying("The furring is 2 x 6.", "2x6 FURRING"))
    answer = answer_question(replace(context, drawings=DrawingSet([scanned])), "What size is the furring?")
    assert [quote.read_by for quote in answer.statements[0].evidence] == ["ocr"]


@pytest.mark.parametrize(
    ("said", "shown"),
    [("No sheet gives a pool depth.",) * 2, ("", NOT_FOUND), ("Not given, but 9 feet is usual.", NOT_FOUND)],
)
def test_it_says_when_the_set_does_not_tell_and_what_was_searched(office, scripted, said, shown):
    nothing = {"statements": [], "not_told": said}
    scripted.on("ask", lambda data: nothing if "results" in data else calling(("search", {"words": "spa"})))
    answer = answer_question(office(), "How deep is the pool?")
    assert (answer.outcome, answer.not_told) == ("not_told", shown)
    assert ["pool" in answer.looked_at[0].what, "spa" in answer.looked_at[1].what] == [True, True]


@pytest.mark.parametrize("reply", [error(402), {"statements": [7]}, calling(("open_file", {}))])
def test_a_model_that_fails_is_not_taken_for_a_set_that_does_not_tell(office, scripted, reply):
    scripted.on("ask", reply)
    answer = answer_question(office(), QUESTION)
    assert (answer.outcome, answer.not_told) == ("failed", "")


@pytest.mark.parametrize(
    ("sentence", "quote", "lacking"),
    [
        ("It is 3'-0\" x 7'-0\".", "3' - 0\" 7' - 0\"", []),
        ("It is 7'-3\" high.", "3'-0\" 7'-0\"", ["7'-3"]),
        ("3,000 psi, 0.50 thick, R-19, 1 1/2 deep.", "3000 PSI .5 R19 1½", []),
        ("A 1 hour wall.", "EF-1", ["1"]),
        ("A two-hour wall.", "1 HR", ["two"]),
        ("A one-hour wall of type 5.", "1 HR TYPE5", []),
        ("It is 25 deep.", "2.5 250", ["25"]),
        ("There are seven doors.", "DOOR", ["seven"]),
    ],
)
def test_figures_are_compared_whole_however_they_are_spelled(sentence, quote, lacking):
    assert figures_lacking(sentence, [quote], 2) == lacking
