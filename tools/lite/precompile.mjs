// Runs precompile.py in Pyodide, as compiled code suits only the version of Python that made it.
// Usage: node precompile.mjs PYODIDE LIBRARIES HELPER, which are three folders.
import {readFileSync} from "node:fs";
import {join} from "node:path";
import {pathToFileURL} from "node:url";

const [runtime, libraries, helper] = process.argv.slice(2);
const {loadPyodide} = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/runtime", runtime);
pyodide.mountNodeFS(pyodide.runPython("import site; site.getsitepackages()[0]"), libraries);
pyodide.mountNodeFS("/helper", helper);
try {
  pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf-8"));
} catch (error) {
  console.error(error.message);  // Node would also print the whole of Pyodide's source.
  process.exitCode = 1;
}
