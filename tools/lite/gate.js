// Runs before anything else in the lab's page. Where the lab cannot start, it says why in place of a blank page.
// It uses only old JavaScript, so that an old browser can run it too.
(function () {
  var REASONS = {
    fromDisk: "It was opened as a file on this computer, and it works only from a web address. Use the link that " +
      "your teacher gave you. If you built it, run \u201cpython -m http.server\u201d in the site's folder, and open " +
      "http://localhost:8000.",
    plainHttp: "Its address starts with http, and a browser lets it reach its files only over https. Try the same " +
      "address with https at the start. If that fails, ask your teacher to publish it with https.",
    noServiceWorker: "This browser would not start the \u201cservice worker\u201d through which Python reaches your " +
      "files. Private windows and strict privacy settings can forbid it. Try an ordinary window, or another browser.",
    noStorage: "This browser does not let it store anything, so your work could not be saved. Allow cookies and " +
      "site data for this site, then reload the page.",
    tooOld: "This browser is too old for it, or has WebAssembly turned off. Update the browser, or try another.",
    notLoaded: "One of its files did not arrive. Check your connection, then reload the page. If this goes on, a " +
      "firewall may be blocking the file, or the site may be incomplete: tell your teacher."
  };
  var isOpen = false;

  function refuse(reason) {
    if (isOpen) return;
    window.stop();
    document.documentElement.innerHTML =
      '<head><title>The lab cannot start</title><meta name="viewport" content="width=device-width">' +
      '<meta name="color-scheme" content="light dark"></head>' +
      '<body><main role="alert" style="max-width: 36em; margin: 4em auto; padding: 1em; font: 18px/1.5 sans-serif">' +
      "<h1>The lab cannot start</h1><p>" + REASONS[reason] + "</p></main></body>";
  }

  // care/static/files.js calls these. Once the lab is open, nothing here may take the page away from a student.
  window.labGate = {refuse: refuse, open: function () { isOpen = true; }};

  if (location.protocol === "file:") return refuse("fromDisk");
  if (!window.isSecureContext) return refuse("plainHttp");
  if (!window.WebAssembly) return refuse("tooOld");
  if (!navigator.serviceWorker) return refuse("noServiceWorker");

  navigator.serviceWorker.getRegistration().then(function (registration) {
    // Reloading with Shift held goes round the service worker. An ordinary reload brings it back.
    if (registration && registration.active && !navigator.serviceWorker.controller) location.reload();
  }, function () {
    refuse("noStorage");
  });

  window.addEventListener("error", function (event) {
    var file = event.filename || event.target.src || "";
    if (file.indexOf(location.origin) !== 0) return;  // It is some browser add-on's.
    if (event.target.tagName === "SCRIPT") refuse("notLoaded");
    if (event.error instanceof SyntaxError) refuse("tooOld");
  }, true);
})();
