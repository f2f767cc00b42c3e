"""What the facts of a run mean. It goes by behaviour, so renaming a variable changes nothing.

Start at reading.py, whose `read` takes a `Run` through each of the other files in turn, and gives a `Trace`.
"""
