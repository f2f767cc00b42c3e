// Tells a student what to do when Python is stuck, has crashed, or could not start.
// In a browser the stop button cannot interrupt a running cell. Only a restart ends it.
const PATIENCE = 15_000;  // in milliseconds, and longer than `record` or `check` takes to stop an endless loop
const PATIENCE_AT_START = 60_000;
// The lab cuts a message off after 140 characters.
const BUSY = "Python is still busy. If it is in an endless loop, only a restart stops it. Your text is kept. Then run the cells again.";
const CRASHED = "Python has crashed. Recursion that goes too deep can do that. Restart it, then run the cells again. Your text is kept.";
const NOT_STARTED = "Python could not start. The connection may have dropped, a firewall may block its files, or this browser may be too old.";
const STILL_STARTING = "Python has not started yet. On a slow connection, wait. Otherwise restart it. A firewall may be blocking its files.";
const STARTING = ["starting", "restarting", "autorestarting"];
const RUNNING = ["idle", "busy"];

export default async function (labPackage) {
  const {Notification} = await labPackage("@jupyterlab/apputils");
  const {ILoggerRegistry} = await labPackage("@jupyterlab/logconsole");
  const {INotebookTracker} = await labPackage("@jupyterlab/notebook");

  function watch(notebook, loggers) {
    const session = notebook.sessionContext;
    let timer, shown;
    let hasFailed = false;

    function clear() {
      clearTimeout(timer);
      if (shown) Notification.dismiss(shown);
      shown = null;
    }

    function offerRestart(message, type) {
      clear();
      const restart = {label: "Restart Python", displayType: "accent", callback: () => session.restartKernel()};
      shown = Notification.emit(message, type, {autoClose: false, actions: [restart]});
    }

    // The message stays until a restart, whatever the student runs meanwhile.
    function fail(message) {
      if (!hasFailed) offerRestart(message, "error");
      hasFailed = true;
    }

    // If Python's own file does not arrive, the kernel waits for ever and says nothing.
    function waitForStart() {
      hasFailed = false;
      clear();
      timer = setTimeout(() => offerRestart(STILL_STARTING, "warning"), PATIENCE_AT_START);
    }

    // A cell that waits for `input()` is busy too, but it is not stuck.
    function waitForCell() {
      timer = setTimeout(() => session.pendingInput ? waitForCell() : offerRestart(BUSY, "warning"), PATIENCE);
    }

    // The kernel reports a crash nowhere but in its notebook's log.
    function readLog({outputAreaModel: entries}, change) {
      if (change !== "append") return;
      const {level, data} = entries.get(entries.length - 1);
      if (level !== "critical") return;
      if (/^Pyodide has (suffered|exited)/.test(data["text/plain"])) fail(CRASHED);
      else if (!RUNNING.includes(session.session?.kernel?.status)) fail(NOT_STARTED);
    }

    function listenToLog() {
      loggers.getLogger(notebook.context.path).contentChanged.connect(readLog, notebook);
    }

    function follow(_, status) {
      if (STARTING.includes(status)) return waitForStart();
      if (hasFailed || status === "unknown") return;
      clear();
      if (status === "busy") waitForCell();
    }

    waitForStart();
    session.statusChanged.connect(follow);
    listenToLog();
    notebook.context.pathChanged.connect(listenToLog);
    notebook.disposed.connect(clear);
  }

  return {
    requires: [INotebookTracker, ILoggerRegistry],
    activate(app, notebooks, loggers) {
      notebooks.widgetAdded.connect((_, notebook) => watch(notebook, loggers));
    },
  };
}
