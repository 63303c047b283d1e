// Gives each runnable block its editor, its buttons and its output, and keeps the reader's edits.

(() => {
  const base = new URL(".", document.currentScript.src);
  const settings = JSON.parse(document.currentScript.dataset.settings);
  const python = new LessonsPython(settings, base);

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  const button = (name, onclick) =>
    element("button", { type: "button", className: `run-${name.toLowerCase()}`, onclick }, name);

  // One entry for each edit. Its key holds the code as the author wrote it, not its position, so
  // an edit follows its block round the page and is never laid over different code.
  const saved = {
    prefix: `lessons-edit-1 ${JSON.stringify([base.pathname, settings.page])} `,
    all() {
      try {
        const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix));
        return new Map(keys.sort().map((key) => [key, localStorage.getItem(key)]));
      } catch {
        return new Map();
      }
    },
    /** Says whether it worked: storage may be switched off, or full. */
    set(key, code) {
      try {
        if (code === null) localStorage.removeItem(key);
        else localStorage.setItem(key, code);
        return true;
      } catch {
        return false;
      }
    },
  };

  class Block {
    constructor(index, number) {
      this.index = index;
      this.graded = settings.graded.includes(index);
      this.root = rootOf(index);
      this.root.id ||= `code-${number}`;
      this.editor = new LessonsEditor(this.root.querySelector("pre > code"), {
        label: `${this.graded ? "Your answer in Python" : "Python code"}, box ${number}`,
        onChange: () => this.changed(),
        onRun: () => this.run(),
      });
      this.built = [...this.root.querySelectorAll(".lesson-output")];
      this.stopButton = button("Stop", () => python.stop());
      this.runButton = button("Run", () => this.run());
      this.runButton.title = "Shift+Enter";
      const reset = button("Reset", () => this.reset());
      this.progress = element("progress", { ariaLabel: "Loading Python" });
      this.status = element("span", { className: "run-status", role: "status" });
      this.output = element("pre", { className: "lesson-output run-output", tabIndex: 0 });
      this.messages = element("div", { className: "run-messages", role: "status" });
      const controls = [this.runButton, reset, this.stopButton, this.progress, this.status];
      const bar = element("div", { className: "run-bar" }, ...controls);
      this.root.querySelector(".highlight").after(bar, this.output, this.messages);
      this.show("built");
    }

    /** `state` is built, busy, done or stale (the output is from before the latest edit). */
    show(state, ...status) {
      const busy = state === "busy";
      if (!busy && document.activeElement === this.stopButton) this.runButton.focus();
      this.root.dataset.run = this.state = state;
      this.stopButton.hidden = !busy;
      this.progress.hidden = true;
      this.status.replaceChildren(...status);
      if (state === "built") this.clear();
    }

    /** Old output stays until there is something to replace it, so the page does not jump. */
    clear() {
      this.outdated = false;
      this.output.replaceChildren();
      this.messages.replaceChildren();
      this.editor.markLine(null);
      for (const output of this.built) output.hidden = this.state !== "built";
    }

    changed() {
      const kept = saved.set(this.key, this.editor.edited ? this.editor.code : null);
      if (this.state === "busy") return;
      const note = kept ? "Edited, not yet run." : "Edited. This browser will not keep your edit.";
      if (!this.editor.edited) this.show("built");
      else if (this.status.textContent !== note) this.show("stale", note);
      for (const later of blocks) {
        if (later.state === "done" && later.using.includes(this.index)) {
          later.show("stale", "Code above has changed since this ran.");
        }
      }
    }

    reset() {
      if (this.state === "busy") python.stop();
      const { code, edited } = this.editor;
      this.restore(this.editor.original);
      if (!edited) return;
      const undo = button("Undo", () => {
        this.restore(code);
        this.runButton.focus();
      });
      this.show("built", "Back to the original. ", undo);
    }

    restore(code) {
      this.editor.code = code;
      this.changed();
    }

    run() {
      if (this.state === "busy") {
        if (this.editor.code === this.codeRun) return;
        python.stop();
      }
      const edited = blocks.filter((block) => block.editor.edited);
      const edits = Object.fromEntries(edited.map((block) => [block.index, block.editor.code]));
      this.codeRun = this.editor.code;
      this.using = [];
      this.outdated = true;
      this.show("busy", "Running…");
      python.run({ block: this.index, edits }, (report) => this.hear(report));
    }

    hear(report) {
      const early = "loading" in report || report.starting || report.waiting || report.using;
      if (this.outdated && !early) this.clear();
      if ("printed" in report) {
        if (report.printed) this.output.append(report.printed);
      } else if ("loading" in report) {
        this.setProgress("Loading Python…");
        this.progress.value = report.loading;
      } else if (report.starting) {
        this.setProgress("Starting Python…");
        this.progress.removeAttribute("value");
      } else if (report.waiting) {
        this.status.textContent = "Waiting for other code on this page…";
      } else if (report.using) {
        this.using = report.using;
        this.show("busy", "Running…", ...this.editsUsed());
      } else if (report.stopped) {
        this.show("done", "Stopped.", ...this.editsUsed());
      } else if (report.done) {
        this.finish(report);
      } else {
        console.error(report.crashed ?? report.unavailable);
        this.show("done");
        this.say(
          "error",
          report.crashed
            ? "Python had to stop, perhaps for lack of memory. You can press Run again."
            : "Python could not be loaded. Check your connection and reload, or try a newer browser.",
        );
      }
    }

    setProgress(words) {
      this.progress.hidden = false;
      if (this.status.textContent !== words) this.status.textContent = words;
    }

    finish({ error, passed, hint }) {
      this.output.normalize();
      const summary = this.output.textContent ? "Done." : "Done. It printed nothing.";
      this.show("done", error || this.graded ? "" : summary, ...this.editsUsed());
      if (error) this.showError(error);
      else if (passed) this.say("right", element("strong", {}, "That’s right."));
      else if (this.graded) this.say("hint", element("strong", {}, "Not yet. "), hint);
      if (this.editor.code !== this.codeRun) this.changed();
    }

    showError({ block, line, message }) {
      const source = blocks.find((other) => other.index === block);
      source?.editor.markLine(line);
      let place = [line ? `Line ${line}: ` : ""];
      if (!source) place = ["In the page’s own set-up for this code: "];
      else if (source !== this) place = [line ? `Line ${line} of ` : "In ", source.link("the code above"), ": "];
      this.say("error", element("strong", {}, ...place), element("samp", {}, message));
    }

    say(kind, ...words) {
      this.messages.replaceChildren(element("p", { className: `run-${kind}` }, ...words));
    }

    editsUsed() {
      const used = blocks.filter((block) => this.using.includes(block.index));
      if (used.length < 2) return used.flatMap((block) => [" Uses ", block.link("your edit above"), "."]);
      const links = used.flatMap((block, n) => [n ? ", " : "", block.link(`edit ${n + 1}`)]);
      return [" Uses your edits above: ", ...links, "."];
    }

    link(words) {
      const onclick = (event) => {
        event.preventDefault();
        this.root.closest("details")?.setAttribute("open", "");
        this.root.scrollIntoView({ block: "center" });
        this.runButton.focus({ preventScroll: true });
      };
      return element("a", { href: `#${this.root.id}`, onclick }, words);
    }
  }

  /** An edit to code that the author has since changed is handed back, not dropped. */
  function handBack(key, code) {
    const box = element(
      "details",
      { className: "note run-earlier", open: true },
      element("summary", {}, "Your code from an earlier version of this page"),
      element("p", {}, "The code that you edited has since changed. Copy what you want to keep."),
      element("pre", { className: "lesson-output", tabIndex: 0 }, code),
    );
    const discard = button("Discard", () => {
      saved.set(key, null);
      box.remove();
    });
    box.append(element("div", { className: "run-bar" }, discard));
    (blocks[0].root.closest("article") ?? document.body).append(box);
  }

  const rootOf = (index) => document.querySelector(`.lesson-block[data-block="${index}"]`);
  const blocks = settings.blocks.filter(rootOf).map((index, n) => new Block(index, n + 1));
  const edits = saved.all();
  for (const block of blocks) {
    const twins = blocks.filter((other) => other.editor.original === block.editor.original);
    const identity = [block.editor.original, twins.indexOf(block), twins.length];
    block.key = saved.prefix + JSON.stringify(identity);
    if (edits.has(block.key)) block.restore(edits.get(block.key));
    edits.delete(block.key);
  }
  for (const [key, code] of edits) handBack(key, code);
})();
