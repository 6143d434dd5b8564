"""Flat drawings of Bakugan matches, for the tests and benchmarks of the camera."""
