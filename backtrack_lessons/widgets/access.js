// What ipywidgets has no setting for. The player works without this; `this` is an element inside it.
const player = this.closest(".bl"), controls = player.querySelector(".bl-controls");
const track = controls.querySelector(".widget-hslider"), handle = track.querySelector("[role=slider]");
track.title = "Drag, or click and use ← →";
handle.ariaLabel = `Step, from 0 to ${this.dataset.given}`;
controls.querySelector("select").ariaLabel = "Speed";
for (const image of player.querySelectorAll("img")) image.alt = "A picture of this step";

// The left and right arrows step after a click on the track or on a button, too.
track.onclick = () => handle.focus({preventScroll: true});
controls.onkeydown = ({target, key}) => {
  const title = {ArrowLeft: "Previous step", ArrowRight: "Next step"}[key];
  if (title && target.matches("button")) controls.querySelector(`[title="${title}"]`).click();
};

// The notebook would take the arrow keys for its own shortcuts.
window.keepArrows ??= ({target, key}) => {
  if (target.matches(".bl-controls *")) target.toggleAttribute("data-lm-suppress-shortcuts", key.startsWith("Arrow"));
};
window.addEventListener("keydown", window.keepArrows, {capture: true});
