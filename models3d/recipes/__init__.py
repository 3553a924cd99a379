"""One module per theme; `models3d.catalogue` finds them by itself."""
