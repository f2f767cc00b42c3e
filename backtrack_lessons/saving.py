"""A Jupyter server extension: notebooks are saved with our still pictures, as a widget dies with its kernel.

JupyterLab never falls back from a dead widget to the picture beside it, so the widget has to go.
"""

from typing import Any

WIDGET = "application/vnd.jupyter.widget-view+json"
HAS_STILL = "backtrack_lessons_still"  # the key that tells our widgets from other people's
HINT = "This is a still picture. To bring it to life, run this cell again, after the cells above it."


def keep_stills(model: dict[str, Any], **_: Any) -> None:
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
    server.contents_manager.register_pre_save_hook(keep_stills)
