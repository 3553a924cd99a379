"""Each frontend owns a loop, its inputs and its outputs."""
