// Reads each caption to a screen reader. `this` is an element beside the live region, which is never replaced:
// a screen reader says nothing about a region that has only just appeared, as the caption has at every step.
const panel = this.closest(".bl"), region = this.previousElementSibling;
const readout = panel.querySelector(".bl-readout"), playButton = panel.querySelector(".widget-play button");
const textOf = selector => readout.querySelector(selector).textContent;
let timer;

function announce() {
  const isPlaying = playButton?.textContent.includes("pause");
  const words = `${textOf(".bl-counts").split(":")[0]}. ${textOf(".bl-caption")}`;
  if (!isPlaying && region.textContent !== words) region.textContent = words;
}

// It waits until the steps stop coming, so a key press costs nothing, and a held key gives one sentence.
region.observer ??= new MutationObserver(() => {
  clearTimeout(timer);
  timer = setTimeout(announce, 250);
});
for (const part of [readout, playButton].filter(Boolean)) region.observer.observe(part, {subtree: true, childList: true});

// A quiz's question, and then its verdict, are read at once.
panel.querySelector(".bl-prompt")?.setAttribute("aria-live", "polite");
