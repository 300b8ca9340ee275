"""The read-only tools by which a model looks things up. They reach only the one set that they are given."""

from pipeline.agents.tools.toolbox import SPECS, TOOLS, use_tool

__all__ = ["SPECS", "TOOLS", "use_tool"]
