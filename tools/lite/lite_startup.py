"""The browser's kernel runs this as it starts. It runs among the student's variables, so it defines none."""

get_ipython().extension_manager.load_extension("lite_kernel")  # noqa: F821
