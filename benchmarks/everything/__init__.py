"""Times every command and API entry on a small and a ten times larger input."""
