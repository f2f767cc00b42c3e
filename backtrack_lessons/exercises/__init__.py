"""Checks a student's function, and finds the step where it goes wrong.

Start at judging.py, which takes these steps:

1. memory.py empties the function's memos. lasting.py finds them, and memos.py reads how each was made.
2. verdict.py runs every case unrecorded, and answers.py says whether each answer is right.
3. failing_run.py records the first case that failed, while oracle.py asks the exercise about each call.
4. diagnosis.py takes the earliest of the first wrong call (wrong_call.py) and the broken rules (rules.py
   and undoing.py). If a helper did the work, helper_calls.py chooses the step.
5. crashes.py, hints.py and phrases.py give the words.

feedback.py shows the outcome. It is the only file here that knows of widgets.
"""
