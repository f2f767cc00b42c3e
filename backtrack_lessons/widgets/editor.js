// A browser keeps only the latest typing for a busy kernel, which could then save the wrong maze.
// So the editor takes no typing from a press of save until Python has answered it.
// This runs again after each answer. `this` is an element in the editor, and carries the number of answers.
const editor = this.closest(".bl-editor");
editor.savesAnswered = this.dataset.savesAnswered;

const holdOrRelease = () => {
  const isWaiting = editor.answeredAtPress === editor.savesAnswered;
  for (const box of editor.querySelectorAll("textarea, input")) box.readOnly = isWaiting;
};
holdOrRelease();

editor.noticeSave ??= ({type, target, key}) => {
  const isClick = type === "click" && target.closest(".bl-save");
  const isEnter = key === "Enter" && target.matches("input");
  if (isClick || isEnter) {
    editor.answeredAtPress = editor.savesAnswered;
    holdOrRelease();
  }
};
for (const type of ["click", "keypress"]) editor.addEventListener(type, editor.noticeSave, {capture: true});
