// Tells a student where their work is kept, and lets them download it or start a lesson afresh.
const WHERE = [
  "Your notebooks and mazes are saved as you work, but only in this browser, on this computer. Nobody else has a copy.",
  "They are lost if you clear the browser's data, or close a private window. A browser can also clear them itself, " +
    "as Safari does after a week without a visit. So download what you want to keep or hand in.",
  "To download a maze or any other file, right-click it in the list of files.",
];
const AFRESH = "A fresh copy is the lesson as your teacher has it now. Your own is kept too, with “copy” in its name.";

export default async function (labPackage) {
  const {Dialog, Notification, showDialog} = await labPackage("@jupyterlab/apputils");
  const {PageConfig, PathExt, URLExt} = await labPackage("@jupyterlab/coreutils");
  const {INotebookTracker} = await labPackage("@jupyterlab/notebook");
  const {Widget} = await labPackage("@lumino/widgets");

  // The address names the notebook in front, so that a reload or a bookmark comes back to it.
  function showInAddress(notebook) {
    const address = new URL(location);
    if (notebook) address.searchParams.set("path", notebook.context.path);
    else address.searchParams.delete("path");
    history.replaceState(history.state, "", address);
  }

  async function isPublished(path) {
    const address = URLExt.join(PageConfig.getBaseUrl(), "files", URLExt.encodeParts(path));
    const answer = await fetch(address, {cache: "reload"}).catch(() => null);
    return Boolean(answer?.ok);
  }

  // The student's saved file hides the published one of the same name, which shows again once it is out of the way.
  async function startAfresh(contents, {context}) {
    await context.save();
    const kept = await contents.copy(context.path, PathExt.dirname(context.path));
    await contents.delete(context.path);
    await context.revert();
    Notification.success(`This is a fresh copy. Your work is in “${kept.name}”.`, {autoClose: 10_000});
  }

  function paragraphs(texts) {
    const node = document.createElement("div");
    node.style.maxWidth = "36em";
    for (const textContent of texts) {
      node.append(Object.assign(document.createElement("p"), {textContent, style: "margin: 0 0 0.8em"}));
    }
    return new Widget({node});
  }

  async function explain(app, notebook) {
    const close = Dialog.cancelButton({label: "Close"});
    const afresh = Dialog.createButton({label: "Get a fresh copy"});
    const download = Dialog.okButton({label: "Download this notebook"});
    const isLesson = await isPublished(notebook.context.path);
    const {button} = await showDialog({
      title: "Your work",
      body: paragraphs(isLesson ? [...WHERE, AFRESH] : WHERE),
      buttons: isLesson ? [close, afresh, download] : [close, download],
    });
    if (button.label === download.label) await app.commands.execute("docmanager:download");
    if (button.label === afresh.label) await startAfresh(app.serviceManager.contents, notebook);
  }

  return {
    requires: [INotebookTracker],
    activate(app, notebooks) {
      notebooks.widgetAdded.connect((_, notebook) => {
        notebook.context.pathChanged.connect(() => showInAddress(notebooks.currentWidget));
      });
      // The lab clears the address just after it opens the notebook that it names, so wait for that.
      notebooks.currentChanged.connect(() => setTimeout(() => showInAddress(notebooks.currentWidget)));
      app.commands.addCommand("backtrack-lessons:your-work", {
        label: "Your work is kept in this browser",
        caption: "Download your work, or get a fresh copy of the lesson",
        execute: () => explain(app, notebooks.currentWidget),
      });
    },
  };
}
