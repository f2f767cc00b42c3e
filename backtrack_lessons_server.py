"""A Jupyter server extension that keeps a lesson readable once it is saved.

It stands outside the package, so that a server need not load matplotlib.
"""

from typing import Any

from tornado.ioloop import IOLoop

WIDGET = "application/vnd.jupyter.widget-view+json"
HAS_STILL = "backtrack_lessons_still"  # the key that tells our widgets from other people's
HINT = "This is a still picture. To bring it to life, run this cell again, after the cells above it."


def keep_stills(model: dict[str, Any], **_: Any) -> None:
    """Save our pictures without their widgets: JupyterLab shows an error for a widget with no kernel."""
    if model.get("type") != "notebook" or "content" not in model:
        return
    for cell in model["content"].get("cells", []):
        outputs = cell.get("outputs", [])
        ours = [output for output in outputs if HAS_STILL in output.get("data", {}).get(WIDGET, {})]
        for output in ours:
            del output["data"][WIDGET]
        if ours:
            hint = {"text/markdown": f"*{HINT}*", "text/plain": HINT}
            outputs.append({"output_type": "display_data", "data": hint, "metadata": {}})


def _load_jupyter_server_extension(server: Any) -> None:
    # Wait for the other extensions, as Jupytext replaces the contents manager.
    IOLoop.current().add_callback(lambda: server.contents_manager.register_pre_save_hook(keep_stills))
