// What ipywidgets has no setting for. The player works without this; `this` is an element inside it.
const player = this.closest(".bl");
player.querySelector(".widget-hslider").title = "Drag, or click and use ← →";
player.querySelector("[role=slider]").ariaLabel = `Step, from 0 to ${this.dataset.last}`;
player.querySelector("select").ariaLabel = "Speed";
for (const image of player.querySelectorAll("img")) image.alt = "A picture of this step";

// Notebook 7 would take the slider's arrow keys for its own shortcuts.
window.keepArrows ??= ({target, key}) => {
  if (target.matches(".bl [role=slider]")) target.toggleAttribute("data-lm-suppress-shortcuts", key.startsWith("Arrow"));
};
window.addEventListener("keydown", window.keepArrows, {capture: true});
