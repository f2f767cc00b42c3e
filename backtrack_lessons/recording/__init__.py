"""Runs a function and states what it did, as a `Run`. Nothing here judges or draws it.

Start with `recorder`. The other files do four jobs:

    put probes in a function    rewriting, probe_calls, compiling, texts, swaps, wrappers,
                                functions, sourceless
    run it within limits        observer, entry, probes, guard
    turn probes into steps      recorder, live_call, steering, writes, quiet, log
    follow its values           heap, edits, contents, originals, detaching
"""
