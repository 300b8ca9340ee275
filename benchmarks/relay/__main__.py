"""Lets a model with no API answer the product's calls, tool turns included, through a folder."""

import argparse
import sys
from contextlib import suppress
from pathlib import Path
from threading import Event

from benchmarks.relay import answering
from benchmarks.relay.conversation import Conversation
from benchmarks.relay.cost import table


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.relay", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, path: str, does: str) -> argparse.ArgumentParser:
        own = commands.add_parser(name, help=does, description=does)
        own.add_argument("path", type=lambda text: Path(text).resolve(), metavar=path)
        return own

    serve = command("serve", "FOLDER", "Hold requests until they are answered.")
    serve.add_argument("--port", type=int, default=0)
    serve.add_argument("--tokenizer", type=Path, help="a tokenizer.json; without one, a rule counts tokens")
    take = command("next", "FOLDER", "Claim a waiting conversation and print it.")
    take.add_argument("--only", type=lambda text: text.split(","), default=(), metavar="PROMPT,...")
    take.add_argument("--wait", type=float, default=60, metavar="SECONDS")
    show = command("show", "CONVERSATION", "Print a page of the turn that waits.")
    show.add_argument("--page", type=int, default=1)
    show.add_argument("--all", action="store_true", help="from the start of the conversation")
    reply = command("reply", "CONVERSATION", "Send the tool calls or the answer that is on stdin.")
    reply.add_argument("--wait", type=float, default=300, metavar="SECONDS")
    cost = command("cost", "FOLDER", "Print the latest run's calls, tokens and dollars by prompt.")
    cost.add_argument(
        "--prices", type=float, nargs=3, default=(0.5, 0.05, 3), metavar=("IN", "CACHED", "OUT")
    )
    cost.add_argument("--reasoning", type=int, default=0, help="tokens to assume for each call")
    return parser


def _serve(folder: Path, port: int, tokenizer: Path | None) -> None:
    from benchmarks.relay.chat import by_rule, by_tokenizer
    from benchmarks.relay.server import relay

    count = by_tokenizer(tokenizer) if tokenizer else by_rule
    with suppress(KeyboardInterrupt), relay(folder, count, port) as address:
        print(f"LLM_BASE_URL={address}", flush=True)
        Event().wait()


def main() -> None:
    asked = _parser().parse_args()
    try:
        if asked.command == "serve":
            _serve(asked.path, asked.port, asked.tokenizer)
        elif asked.command == "next":
            print(answering.take_next(asked.path, asked.only, asked.wait))
        elif asked.command == "show":
            print(answering.page(Conversation(asked.path), asked.page, whole=asked.all))
        elif asked.command == "reply":
            print(answering.reply(Conversation(asked.path), sys.stdin.read(), asked.wait))
        else:
            price_in, price_cached, price_out = asked.prices
            print("\n".join(table(asked.path, price_in, price_cached, price_out, asked.reasoning)))
    except answering.Refused as refusal:
        sys.exit(f"REFUSED, and nothing was sent. {refusal}")


if __name__ == "__main__":
    main()
