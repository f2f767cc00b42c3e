// What ipywidgets has no setting for. The player works without this; `this` is an element inside it.
const player = this.closest(".bl"), controls = player.querySelector(".bl-controls");
const track = controls.querySelector(".widget-hslider"), handle = track.querySelector("[role=slider]");
track.title = "Drag, or click and use ← →";
handle.ariaLabel = `Step, from 0 to ${this.dataset.last}`;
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

// A browser keeps only the latest typing for a busy kernel. So the editor takes no more until a save is done.
window.holdTyping ??= ({type, target, key}) => {
  const editor = target.closest(".bl-editor"), save = editor?.querySelector("[title^='Save the maze']");
  const isPressed = type === "click" ? target === save : key === "Enter" && target.matches(".bl-editor input");
  if (!isPressed) return;
  const hold = isHeld => editor.querySelectorAll("textarea, input").forEach(box => box.readOnly = isHeld);
  hold(true);
  new MutationObserver((_, observer) => {
    hold(false);
    observer.disconnect();
  }).observe(save, {attributeFilter: ["class"]});
};
for (const type of ["click", "keypress"]) window.addEventListener(type, window.holdTyping, {capture: true});
