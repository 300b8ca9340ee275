"""Sentences of a finding's description that speak to its reviewer, and not to the designer."""

MISREAD = "Part of this was read from a picture and may be a misreading. Compare the quotes with the sheet."
UNQUOTED = "Its quotes are on the sheets, but do not show every value that it gives. Compare it with them."
OWN_ROW = "This is a row of your checklist."
#: Starts the last sentence, which lists the sheets.
SEARCHED = "Searched: "
