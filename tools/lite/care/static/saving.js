// Sees that a student's work is saved in the browser, in a form that any JupyterLab can run.
// The lab's own timer does the saving: build.py sets it to a second.
const INSTALLED_KERNEL = {name: "python3", display_name: "Python 3 (ipykernel)", language: "python"};

// A saved notebook names the usual kernel, so that JupyterLab and nbgrader can run it once it is downloaded.
// This lab has only one kernel, and uses that whatever the name.
function nameInstalledKernel(contents) {
  const save = contents.save.bind(contents);
  contents.save = (path, file, ...others) => {
    if (!file?.content?.cells) return save(path, file, ...others);
    const metadata = {...file.content.metadata, kernelspec: INSTALLED_KERNEL};
    return save(path, {...file, content: {...file.content, metadata}}, ...others);
  };
}

// On a slow computer, a save can begin before the last has ended. It would then ask who had changed the file.
function saveInTurn(context) {
  const save = context.save.bind(context);
  let latest = Promise.resolve();
  context.save = () => {
    latest = latest.then(save, save);
    return latest;
  };
}

// A student who turns to another tab may close this one without coming back.
function saveOnLeaving(context) {
  const saveChanges = () => {
    if (context.model.dirty) context.save();
  };
  document.addEventListener("visibilitychange", saveChanges);
  context.disposed.connect(() => document.removeEventListener("visibilitychange", saveChanges));
}

// Starting a kernel writes its name in the notebook. If that alone were saved, a lesson that the student had only
// looked at would hide the teacher's next version of it.
async function saveOnlyOnceChanged(context) {
  await context.ready;
  const {model} = context;
  const cellsNow = () => JSON.stringify(model.toJSON().cells);
  const cellsAtFirst = cellsNow();
  let isChanged = false;
  model.contentChanged.connect(() => queueMicrotask(() => {
    isChanged ||= cellsNow() !== cellsAtFirst;
    if (!isChanged) model.dirty = false;
  }));
}

export default async function (labPackage) {
  const {IDocumentWidgetOpener} = await labPackage("@jupyterlab/docmanager");
  return {
    requires: [IDocumentWidgetOpener],
    activate(app, opener) {
      navigator.storage.persist();  // This asks the browser not to clear the work when its disk is full.
      nameInstalledKernel(app.serviceManager.contents);
      const known = new WeakSet();
      opener.opened.connect((_, {context}) => {
        if (known.has(context)) return;
        known.add(context);
        saveInTurn(context);
        saveOnLeaving(context);
        if (context.model.cells) saveOnlyOnceChanged(context);
      });
    },
  };
}
