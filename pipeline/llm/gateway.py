"""The one way to a model.

An answer type's first field is its main key. An answer without that key is a `bad_answer` even where the
field has a default, so `{}` is never "no findings". In an answer's strings, NUL and lone surrogates become
U+FFFD. Numbers may be NaN. The openai client is imported only by the first question.
"""

from __future__ import annotations

import json
from concurrent.futures import Future, wait
from dataclasses import replace
from hashlib import sha256
from time import monotonic
from typing import Any, NoReturn
from urllib.parse import urlsplit

from pipeline.llm import files
from pipeline.llm.costs import dollars
from pipeline.llm.cut_prompt import was_cut
from pipeline.llm.ledger import Call, Ledger
from pipeline.llm.local_ledger import LocalLedger
from pipeline.llm.question import Answer, Cause, ModelFailure, Question, ToolCalls
from pipeline.llm.quirks import Quirk
from pipeline.llm.reply import Fault, Reply, TokenDetails, answer_in
from pipeline.llm.request import request_for, schema_in_words, tokens_in, with_less_reasoning
from pipeline.llm.tool_calls import KEPT, tool_calls_in
from pipeline.model.model_settings import ModelSettings, Server, StageSettings

#: Seconds before the first retry. It doubles with each.
FIRST_WAIT = 1.0
LONGEST_WAIT = 60.0


class Gateway:
    def __init__(self, server: Server, settings: ModelSettings, ledger: Ledger) -> None:
        self.server = server
        self.settings = settings
        self.ledger = ledger
        self._closed: Future[None] = Future()
        self._missing_models: dict[str, Cause] = {}
        self._toolless_models: set[str] = set()
        self._quirks: dict[str, frozenset[Quirk]] = {}

    @classmethod
    def local(cls, server: Server | None = None, settings: ModelSettings | None = None) -> Gateway:
        """With a ledger of its own. Lacking a server or settings, it fails every question as `no_model`."""
        settings = settings if server and settings else ModelSettings(stages={})
        return cls(server or Server(), settings, LocalLedger(settings))

    def ask(self, question: Question[Answer]) -> Answer:
        """For a question without tools. Raises ModelFailure."""
        answer = self.turn(question)
        assert not isinstance(answer, ToolCalls)
        return answer

    def turn(self, question: Question[Answer]) -> Answer | ToolCalls:
        """Each turn is kept by itself, so a conversation that starts again pays for none twice.

        Raises ModelFailure, whose cause is `no_tools` where the model takes none.
        """
        stage = self.settings.stages.get(question.stage)
        if stage is None:
            raise ModelFailure("no_model")
        # Without quirks, which one worker may have met and another not.
        asked = json.dumps([self.server.base_url, request_for(question, stage, self.server)], sort_keys=True)
        key = sha256(asked.encode()).hexdigest()
        if (answer := self._reused(question, stage, key)) is not None:
            return answer
        if question.tools and stage.model in self._toolless_models:
            raise ModelFailure("no_tools")
        try:
            return self._with_retries(question, stage, key)
        except ModelFailure as failure:
            if failure.cause != "truncated" or (less := with_less_reasoning(stage)) is None:
                raise
        return self._with_retries(question, less, key)

    def close(self) -> None:
        """Frees the threads that wait for a model, as Ctrl-C must."""
        self.ledger.stop("unreachable")
        self._closed.set_result(None)

    def _reused(
        self, question: Question[Answer], stage: StageSettings, key: str
    ) -> Answer | ToolCalls | None:
        for kept in (self.ledger.recall(key), files.cached(self.server, key)):
            if kept and (answer := _understood(kept, question)) is not None:
                self.ledger.record(_call(question, stage, reused=True, cost=0))
                return answer
        return None

    def _with_retries(self, question: Question[Answer], stage: StageSettings, key: str) -> Answer | ToolCalls:
        retries, limited, waited = 0, 0, 0.0
        while True:
            quirks = self.quirks_of(stage.model)
            result = self._attempt(question, stage, key, quirks)
            if not isinstance(result, Fault):
                return result
            if result.quirks:
                self._quirks[stage.model] = self.quirks_of(stage.model) | result.quirks
                continue
            if result.cause == "rate_limited" and waited < self.server.rate_limit_wait:
                # A limit lifts with time, however often it is tried.
                pause = min(max(result.wait or 0, FIRST_WAIT * 2**limited), LONGEST_WAIT)
                limited, waited = limited + 1, waited + pause
            elif result.cause != "rate_limited" and result.patience and retries < self.server.max_retries:
                pause = min(FIRST_WAIT * 2**retries if result.wait is None else result.wait, LONGEST_WAIT)
                retries += 1
            elif result.cause == "bad_answer" and schema_in_words(question, self.server, quirks):
                # Without tools, the model can be held to the schema.
                raise ModelFailure("no_tools", "Its answer did not fit a schema given in words.")
            else:
                self._give_up(result, stage, attempts=1 + retries + limited)
            wait([self._closed], pause)

    def quirks_of(self, model: str) -> frozenset[Quirk]:
        """Those that its refusals have shown so far."""
        return self._quirks.get(model, frozenset())

    def _meant(self, fault: Fault, question: Question[Any], quirks: frozenset[Quirk]) -> Fault:
        """Keeps of a refusal's quirks those that would change this request."""
        new = set(fault.quirks - quirks)
        if not question.tools or not self.server.schema_with_tools:
            new.discard("schema_with_tools")
        if f".{urlsplit(self.server.base_url).hostname}".endswith(".openrouter.ai"):
            # They hold the privacy settings.
            new.discard("openrouter_fields")
        if fault.cause == "no_tools" and (new or not question.tools):
            fault = replace(fault, cause="refused")
        return replace(fault, quirks=frozenset(new))

    def _attempt(
        self, question: Question[Answer], stage: StageSettings, key: str, quirks: frozenset[Quirk]
    ) -> Answer | ToolCalls | Fault:
        from pipeline.llm.client import complete

        request = request_for(question, stage, self.server, quirks)
        worst = dollars(self.settings, tokens_in(question), stage.max_tokens)
        with self.ledger.reserve(question.stage, worst):
            if stage.model in self._missing_models:
                raise ModelFailure(self._missing_models[stage.model])
            # The place may have been held by an earlier attempt at this step, which outlived its lease.
            if (answer := self._reused(question, stage, key)) is not None:
                return answer
            started = monotonic()
            reply = complete(self.server, request, self._closed)
            if (not reply.fault or reply.fault.cause == "truncated") and was_cut(question, reply.usage):
                reply = replace(reply, fault=Fault("cut_prompt"))
            said = KEPT + reply.content if reply.calls_tools else _as_answer(reply.content)
            answer = None if reply.fault else _understood(said, question)
            result = answer if answer is not None else reply.fault or Fault("bad_answer", reply.content)
            if isinstance(result, Fault):
                result = self._meant(result, question, quirks)
                reply = replace(reply, fault=result)
                # Before the place is given up, so that whoever waits for it makes no call.
                self._stop_if_final(result, stage)
            call = _call(question, stage, seconds=monotonic() - started, **self._account(reply, worst))
            if reply.fault:
                self.ledger.record(call)
            else:
                kept = said.encode(errors="backslashreplace").decode()
                self.ledger.record(call, key=key, answer=kept)
                files.cache(self.server, key, kept)
        files.dump(self.server, call, request, reply)
        return result

    def _account(self, reply: Reply, worst: float) -> dict[str, Any]:
        usage = reply.usage
        if (cost := usage.whole_cost) is not None:
            charge = cost
        elif not usage.prompt_tokens or usage.completion_tokens is None:
            charge = worst
        else:
            charge = (usage.cost or 0) + dollars(self.settings, usage.prompt_tokens, usage.completion_tokens)
        return {
            "prompt_tokens": usage.whole_prompt,
            "cached_tokens": usage.read_from_cache,
            "completion_tokens": usage.completion_tokens or 0,
            "reasoning_tokens": (usage.completion_tokens_details or TokenDetails()).reasoning_tokens or 0,
            "cost": cost,
            "charge": charge,
            "finish_reason": reply.finish_reason,
            "failure": reply.fault.cause if reply.fault else None,
        }

    def _stop_if_final(self, fault: Fault, stage: StageSettings) -> None:
        if fault.cause == "no_tools":
            self._toolless_models.add(stage.model)
        elif fault.cause == "no_model" and fault.patience is None:
            self._lose(stage.model, fault.cause)
        elif fault.cause in ("wrong_key", "no_credit") and fault.patience is None:
            self.ledger.stop(fault.cause)

    def _lose(self, model: str, cause: Cause) -> None:
        self._missing_models[model] = cause
        # Stages with another model go on.
        if all(other.model in self._missing_models for other in self.settings.stages.values()):
            self.ledger.stop(cause)

    def _give_up(self, fault: Fault, stage: StageSettings, attempts: int) -> NoReturn:
        if fault.patience:
            in_a_row = fault.patience * attempts
            made = [call for call in self.ledger.calls() if not call.reused]
            if fault.cause in ("no_model", "no_provider"):
                # One that has answered in this run exists, and asking for it again is free.
                own = [call.failure for call in made if call.model == stage.model]
                if None not in own and own[-in_a_row:] == [fault.cause] * in_a_row:
                    self._lose(stage.model, fault.cause)
            elif [call.failure for call in made[-in_a_row:]] == [fault.cause] * in_a_row:
                self.ledger.stop(fault.cause)
        raise ModelFailure(fault.cause, self.server.without_key(fault.detail)[:300])


def _as_answer(content: str) -> str:
    """Prose must not pass for a kept turn."""
    return "" if content.startswith(KEPT) else content


def _understood(said: str, question: Question[Answer]) -> Answer | ToolCalls | None:
    return (tool_calls_in(said) if question.tools else None) or answer_in(said, question.answer)


def _call(question: Question[Any], stage: StageSettings, **others: Any) -> Call:
    return Call(
        stage=question.stage,
        scope=question.scope,
        model=stage.model,
        pictures=len(question.all_pictures),
        **others,
    )
