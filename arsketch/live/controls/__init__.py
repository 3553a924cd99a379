"""From what the user does to `Action` values."""
