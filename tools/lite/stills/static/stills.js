// A JupyterLab extension that keeps a lesson readable once it is saved. The installed lab and JupyterLite both load it.
//
// A player's output has two forms: a live widget, and a still picture. JupyterLab always chooses the widget, and
// shows an error if its kernel has gone. So our widgets are left out of the saved file. Other people's stay.
(() => {
  // widgets/panel.py sets these three.
  const WIDGET = "application/vnd.jupyter.widget-view+json";
  const HAS_STILL = "backtrack_lessons_still";
  const NOTICE = "backtrack_lessons_notice";
  const HINT = "This is a still picture. To bring it to life, run this cell again, after the cells above it.";

  const showing = data => ({output_type: "display_data", data, metadata: {}});
  const isOurs = output => output.data?.[WIDGET]?.[HAS_STILL];

  // The outputs to save in place of one: its notice, such as a failed check's message, and then its still.
  function withoutWidget(output) {
    if (!isOurs(output)) return [output];
    const {[WIDGET]: widget, ...data} = output.data;
    const still = {...output, data};
    return widget[NOTICE] ? [showing(widget[NOTICE]), still] : [still];
  }

  function withStills(cell) {
    if (!cell.outputs?.some(isOurs)) return cell;
    const hint = showing({"text/markdown": `*${HINT}*`, "text/plain": HINT});
    return {...cell, outputs: [...cell.outputs.flatMap(withoutWidget), hint]};
  }

  const plugin = {
    id: "backtrack-lessons-stills:plugin",
    autoStart: true,
    activate({serviceManager: {contents}}) {
      const save = contents.save.bind(contents);
      contents.save = (path, file, ...others) => {
        if (!file?.content?.cells) return save(path, file, ...others);
        const content = {...file.content, cells: file.content.cells.map(withStills)};
        return save(path, {...file, content}, ...others);
      };
    },
  };

  // This is all that JupyterLab asks of an extension's file, so there is nothing to compile.
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["backtrack-lessons-stills"] = {init() {}, get: async () => () => plugin};
})();
