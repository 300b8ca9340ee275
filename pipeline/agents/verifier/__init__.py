"""Looks every quote up on its sheet, so that a misreading cannot reach a reviewer as fact."""

from pipeline.agents.verifier.verifier import Checked, Verified, Verifier, verify_findings

__all__ = ["Checked", "Verified", "Verifier", "verify_findings"]
