"""A booth and a server that share a world, under a long queue of visitors."""
