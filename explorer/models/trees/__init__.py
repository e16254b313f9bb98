"""Decision trees as flat arrays: growing them, running them and following their paths."""
