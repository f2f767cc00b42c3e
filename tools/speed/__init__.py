"""The parts of tools/benchmark.py. docs/speed.md gives their methods and their figures."""
