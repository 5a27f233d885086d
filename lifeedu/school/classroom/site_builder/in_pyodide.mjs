// Run in_pyodide.py in Pyodide. The arguments are a folder that holds both, and the name of the archive to make.

import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, archive] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
try {
  // Bytecode keeps its lines but not its columns, since there is no source to point into.
  const python = await loadPyodide({ env: { ARCHIVE: archive, PYTHONNODEBUGRANGES: "1", PYTHONHASHSEED: "0" } });
  python.mountNodeFS("/build", folder);
  python.runPython("exec(open('/build/in_pyodide.py').read())");
} catch (error) {
  console.error(error.message); // Node's own report would quote all of Pyodide, which is one line.
  process.exit(1);
}
