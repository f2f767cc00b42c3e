"""Views turn one step of a trace into a picture and a sentence. They know nothing of widgets."""
