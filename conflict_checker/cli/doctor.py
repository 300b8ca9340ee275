"""`conflict-checker doctor`."""

import typer

from pipeline.model.errors import printable


def doctor() -> None:
    """Say whether the configured models exist, take pictures and schemas, and call tools."""
    from pipeline.llm.environment import model_settings

    configured = model_settings()
    if configured is None:
        typer.echo("No model is configured, so only the rules run. Set LLM_API_KEY or LLM_BASE_URL for one.")
        return
    from pipeline.agents.needs import NEEDS
    from pipeline.llm.doctor import examine

    server, settings = configured
    typer.echo(f"Server: {server.base_url}")
    healthy = True
    for found in examine(server, settings, NEEDS):
        typer.echo(printable(f"{found.model} ({', '.join(found.stages)})"))
        for line in (*found.remarks, *(f"PROBLEM: {problem}" for problem in found.problems)):
            typer.echo(f"  {printable(line)}")
        healthy = healthy and not found.problems
    raise typer.Exit(0 if healthy else 1)
