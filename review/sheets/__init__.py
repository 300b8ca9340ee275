"""The zoomable view of a job's sheets, their list, and search across them."""
