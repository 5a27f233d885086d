// Start Pyodide, and give it the site's archives.

import { RUNTIME } from "./contents.js";

export const ENVIRONMENT = {
  PYTHONPATH: "/lib/python3.14", // The part of Python's own library that comes in an archive.
  PYDANTIC_DISABLE_PLUGINS: "1", // To look for them, pydantic would import much that nothing else needs.
};

export async function loadPython() {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(`./${RUNTIME}/pyodide.js`),
    import(`./${RUNTIME}/pyodide.asm.js`),
  ]);
  const indexURL = new URL(`${RUNTIME}/`, import.meta.url).href;
  return loadPyodide({ indexURL, createPyodideModule, env: { ...ENVIRONMENT } });
}

// The builder's in_pyodide.py describes an archive. Python decompresses it, since few browsers can.
export function unpack(python, archive) {
  const { FS } = python;
  const packed = python.toPy(new Uint8Array(archive));
  const unpacked = python.pyimport("compression.zstd").decompress(packed);
  const bytes = unpacked.toJs();
  packed.destroy();
  unpacked.destroy();
  let start = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)));
  const folders = new Set(Object.keys(sizes).map((path) => path.slice(0, path.lastIndexOf("/"))));
  for (const folder of folders) FS.mkdirTree(folder);
  for (const [path, size] of Object.entries(sizes))
    FS.writeFile(path, bytes.subarray(start, (start += size)), { canOwn: true });
  python.runPython("import sys; sys.path_importer_cache.clear()"); // It has noted which folders were empty.
}
