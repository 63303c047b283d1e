// Fetches Python when it is first wanted, and runs one request at a time in a worker.

window.LessonsPython = class {
  #settings;
  #base;
  #payloads = new Map();
  #worker = null;
  #ready = false;
  #starting = false;
  #running = null;
  #waiting = [];

  constructor(settings, base) {
    this.#settings = settings;
    this.#base = base;
  }

  /** `hear` is given each report: loading, starting, waiting, using, printed, and then one of
   *  done, stopped, crashed and unavailable. */
  run(request, hear) {
    this.#waiting.push({ request, hear });
    if (this.#running) hear({ waiting: true });
    else if (this.#ready) this.#next();
    else {
      hear(this.#worker ? { starting: true } : { loading: 0 });
      this.#start();
    }
  }

  /** Busy Python cannot be interrupted without special server headers, so it is replaced. */
  stop() {
    const wasRunning = this.#running;
    this.#endAll({ stopped: true });
    if (wasRunning) {
      this.#discardWorker();
      this.#start();
    }
  }

  async #start() {
    if (this.#starting) return;
    this.#starting = true;
    const { worker, runtime, bundles } = this.#settings;
    const names = [worker, ...bundles, ...runtime];
    try {
      await Promise.all(
        names.map(async (name) => {
          if (this.#payloads.has(name)) return;
          this.#payloads.set(name, await this.#load(name));
          this.#tellWaiting({ loading: this.#payloads.size / names.length });
        }),
      );
      this.#tellWaiting({ starting: true });
      const payload = (name) => this.#payloads.get(name);
      this.#worker = new Worker(`data:text/javascript;base64,${payload(worker)}`, { type: "module" });
      this.#worker.onmessage = ({ data }) => this.#hear(data);
      this.#worker.onerror = (event) => this.#hear({ crashed: event.message ?? "no worker" });
      const parts = [runtime, ...bundles.map((name) => [name])];
      this.#worker.postMessage({ bundles: parts.map((part) => part.map(payload)) });
    } catch (error) {
      this.#starting = false;
      this.#endAll({ unavailable: String(error) });
    }
  }

  #load(name) {
    const script = document.createElement("script");
    return new Promise((resolve, reject) => {
      const fail = () => reject(new Error(`${name} did not load`));
      script.onload = () => (script.payload ? resolve(script.payload) : fail());
      script.onerror = fail;
      script.src = new URL(name, this.#base);
      document.head.append(script);
    }).finally(() => script.remove());
  }

  #hear(report) {
    if (report.crashed) {
      this.#endAll(this.#ready ? report : { unavailable: report.crashed });
      this.#discardWorker();
      return;
    }
    this.#running?.hear(report);
    if (report.done) {
      this.#ready = true;
      this.#next();
    }
  }

  #next() {
    this.#running = this.#waiting.shift() ?? null;
    if (this.#running) this.#worker.postMessage(this.#running.request);
  }

  #tellWaiting(report) {
    for (const { hear } of this.#waiting) hear(report);
  }

  #endAll(report) {
    this.#running?.hear(report);
    this.#tellWaiting(report);
    this.#running = null;
    this.#waiting = [];
  }

  #discardWorker() {
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.#worker = null;
    this.#ready = this.#starting = false;
  }
};
