"""Checks a student's function, and finds the step where it goes wrong.

Start at judging.py, which takes these steps:

1. verdict.py runs every case unrecorded, and answers.py says whether each answer is right.
2. failing_run.py records the first case that failed, while oracle.py asks the exercise about each call.
3. diagnosis.py chooses what to say, from wrong_call.py and rules.py.

feedback.py shows the outcome. It is the only file here that knows of widgets.
"""
