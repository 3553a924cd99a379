"""The scenery of `arsketch world`. `python -m models3d.world` builds it into arsketch/assets/world."""
