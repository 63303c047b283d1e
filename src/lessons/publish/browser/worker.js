// Hosts Python away from the page, so that no code can freeze it. Pyodide requires a module
// worker. It is started from a data: URL, which works from disk and shares nothing with the site.

const HOME = "https://runtime.invalid/";
const crash = (error) => postMessage({ crashed: String(error) });

function fromBase64(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let n = 0; n < bytes.length; n++) bytes[n] = characters.charCodeAt(n);
  return bytes;
}

/** The path and content of each file in a bundle that bundle.py packed. */
async function unpack(parts) {
  const stream = new Blob(parts.map(fromBase64)).stream().pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let position = bytes.indexOf(10) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, position)));
  return index.map(([path, size]) => [path, bytes.subarray(position, (position += size))]);
}

async function start(bundles) {
  const files = new Map((await Promise.all(bundles.map(unpack))).flat());
  const text = (name) => new TextDecoder().decode(files.get(name));
  const load = (name) =>
    import(`data:text/javascript,${encodeURIComponent(`${text(name)}\n//# sourceURL=${name}`)}`);

  // Pyodide fetches its own files. Here they come from the bundle, and nothing else is fetched.
  self.fetch = async (url) => {
    const file = files.get(String(url).replace(HOME, ""));
    if (!file) throw new TypeError("Code in the page cannot use the network.");
    return new Response(file, { headers: { "Content-Type": "application/wasm" } });
  };
  // If the browser cannot compile it, Pyodide only logs a warning and waits for ever.
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...parts) => instantiate(...parts).catch(crash);
  const [loader, engine] = await Promise.all([load("pyodide.mjs"), load("pyodide.asm.mjs")]);
  const pyodide = await loader.loadPyodide({
    indexURL: HOME,
    createPyodideModule: engine.default,
    env: { PYTHONHASHSEED: "0" },
  });
  for (const [path, bytes] of files) {
    if (!path.startsWith("/")) continue;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, bytes);
  }
  const page = text("page.json");
  files.clear();
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
  const report = (message) => postMessage(JSON.parse(message));
  return pyodide.pyimport("lessons.publish.browser.session").Session(page, report);
}

let session;
onmessage = async ({ data }) => {
  try {
    if (data.bundles) {
      session = await start(data.bundles);
      postMessage({ done: true });
    } else {
      session.run(JSON.stringify(data));
    }
  } catch (error) {
    crash(error);
  }
};
