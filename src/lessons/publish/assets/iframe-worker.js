// A page opened from disk may not start a worker from a file, so search would never start.
// Run the search script in a hidden frame instead. Every other worker is the browser's own.
if (location.protocol === "file:") {
  // Material's search script looks for this name to learn that it is in a frame.
  window.IFrameWorker = class extends EventTarget {
    constructor(url) {
      super();
      const frame = Object.assign(document.createElement("iframe"), { hidden: true });
      this.ready = new Promise((loaded) => {
        frame.onload = loaded;
        frame.srcdoc = "<!doctype html><title>Search</title>";
        document.body.append(frame);
      }).then(async () => {
        const scope = frame.contentWindow;
        scope.postMessage = (data) => this.dispatchEvent(new MessageEvent("message", { data }));
        scope.importScripts = async (...sources) => {
          for (const src of sources) {
            await new Promise((onload, onerror) => {
              const script = scope.document.createElement("script");
              scope.document.head.append(Object.assign(script, { src, onload, onerror }));
            });
          }
        };
        await scope.importScripts(new URL(url, location.href).href);
        return scope;
      });
    }

    async postMessage(data) {
      (await this.ready).dispatchEvent(new MessageEvent("message", { data }));
    }
  };

  window.Worker = new Proxy(Worker, {
    construct: (Native, [url, options]) =>
      /(^|\/)workers\/search\.[\w.]+$/.test(url) ? new IFrameWorker(url) : new Native(url, options),
  });
}
