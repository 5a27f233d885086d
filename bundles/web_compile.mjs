// Run web_compile.py in Pyodide. The one argument is a folder that holds both.

import { join } from "node:path";
import { pathToFileURL } from "node:url";

const folder = process.argv[2];
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
try {
  const python = await loadPyodide();
  python.mountNodeFS("/build", folder);
  python.runPython("import runpy; runpy.run_path('/build/web_compile.py', run_name='__main__')");
} catch (error) {
  console.error(error.message); // Node's own report would quote all of Pyodide, which is one line.
  process.exit(1);
}
