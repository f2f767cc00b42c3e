// Holds the lab back until Python can reach the lessons' files, which it does through a service worker.
// A kernel that started sooner would see an empty folder, and a maze saved there would be lost with the tab.
export default async function (labPackage) {
  const {IServiceWorkerManager} = await labPackage("@jupyterlite/apputils");
  return {
    requires: [IServiceWorkerManager],
    async activate(app, serviceWorker) {
      app.restored.then(window.labGate.open);
      try {
        await serviceWorker.ready;
      } catch {
        window.labGate.refuse("noServiceWorker");
        await new Promise(() => {});  // The lab must never start.
      }
      if (!navigator.serviceWorker.controller) {
        await new Promise(done => navigator.serviceWorker.addEventListener("controllerchange", done));
      }
    },
  };
}
