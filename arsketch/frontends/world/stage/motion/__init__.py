"""How drawings move about, in each kind of habitat."""
