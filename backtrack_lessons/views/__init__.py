"""Views draw one step of a trace with a pen. These suit any function."""
