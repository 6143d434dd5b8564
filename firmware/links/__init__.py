"""The ways to the companion. None of them waits."""
