"""What the agents need of a model, for `doctor` to try."""

from pipeline.agents import answering, claims, extraction, index_gaps, labeller, meaning, rfi_writer
from pipeline.agents.brain import advice
from pipeline.agents.challenger import challenger
from pipeline.agents.tools import SPECS
from pipeline.agents.verifier import vision
from pipeline.llm.trials import Needs

NEEDS = Needs(
    answers={
        "extract": extraction.Statements,
        "index": index_gaps.Finds,
        "label": labeller.Answer,
        "link": meaning.Groups,
        "conflict": claims.Claims,
        "specialist": claims.Claims,
        "verify": vision.Transcripts,
        "brain": advice.Opinions,
        "challenge": challenger.Verdict,
        "rfi": rfi_writer.Wordings,
        "ask": answering.Sayings,
    },
    tools=SPECS,
    with_tools={"conflict", "specialist", "challenge", "ask"},
    with_pictures={"extract", "index", "conflict", "specialist", "verify", "challenge", "ask"},
)
