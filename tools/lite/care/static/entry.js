// Where JupyterLite finds this extension's plugins. They are plain modules, so there is nothing to compile.
(() => {
  const PLUGINS = ["files.js", "saving.js", "work.js", "kernel.js", "fitting.js"];
  const here = document.currentScript.src;
  let sharedPackages;

  // One of the lab's own packages, such as "@jupyterlab/notebook".
  async function labPackage(name) {
    const [onlyVersion] = Object.values(sharedPackages[name]);
    const load = await onlyVersion.get();
    return load();
  }

  async function makePlugin(file) {
    const module = await import(new URL(file, here));
    return {id: `backtrack-lessons-care:${file}`, autoStart: true, ...await module.default(labPackage)};
  }

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["backtrack-lessons-care"] = {
    init(packages) {
      sharedPackages = packages;
    },
    async get() {
      const plugins = await Promise.all(PLUGINS.map(makePlugin));
      return () => plugins;
    },
  };
})();
