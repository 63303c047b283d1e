// A plain textarea laid over a highlighted listing. The browser's own caret, selection, undo and
// touch keyboard all work, and Tab moves on to the next control as it does everywhere else.

window.LessonsEditor = class {
  static #INDENT = "    ";
  // Each group is named after the class that Pygments gives to such a token.
  static #TOKEN = new RegExp(
    [
      /(?<c1>#.*)/,
      /(?<s2>\b[rfb]{1,2}(?=["'])|"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')/,
      /(?<mf>\b\d[\d_]*\.?\d*(?:e[-+]?\d+)?)/,
      /(?<kc>\b(?:True|False|None)\b)/,
      /(?<k>\b(?:as|assert|break|class|continue|def|del|elif|else|except|finally|for|from)\b)/,
      /(?<kn>\b(?:global|if|import|lambda|nonlocal|pass|raise|return|try|while|with|yield)\b)/,
      /(?<nf>(?<=\b(?:def|class) )\w+)/,
      /(?<nb>(?<!\.)\b(?:abs|dict|enumerate|float|int|len|list|max|min|print|range|round|sum|zip)\b)/,
      /(?<o>\b(?:and|in|is|not|or)\b|[-+*/%@=<>!&|~.]+)/,
      /(?<p>[()[\]{}:,]+)/,
      /(?<n>\w+|[^])/,
    ]
      .map((pattern) => pattern.source)
      .join("|"),
    "g",
  );
  static #LONGEST_HIGHLIGHTED = 10_000;

  #listing;
  #builtListing;

  constructor(listing, { label, onChange, onRun }) {
    this.#listing = listing;
    this.#builtListing = [...listing.childNodes];
    this.original = listing.textContent.replace(/\n$/, "");

    const area = (this.area = document.createElement("textarea"));
    const attributes = {
      "aria-label": label,
      "aria-keyshortcuts": "Shift+Enter",
      autocapitalize: "off",
      autocomplete: "off",
      autocorrect: "off",
      spellcheck: "false",
      wrap: "off",
      rows: 1,
      cols: 1,
    };
    for (const [name, value] of Object.entries(attributes)) area.setAttribute(name, value);
    area.value = this.original;
    area.addEventListener("input", () => {
      this.#paint();
      onChange();
    });
    area.addEventListener("keydown", (event) => this.#onKey(event, onRun));
    area.addEventListener("beforeinput", (event) => this.#keepIndent(event));
    // The listing grows to fit, and the box around both does the scrolling.
    area.addEventListener("scroll", () => {
      listing.parentElement.scrollLeft += area.scrollLeft;
      area.scrollTo(0, 0);
    });
    listing.setAttribute("aria-hidden", "true");
    listing.parentElement.classList.add("run-editor");
    listing.after(area);
  }

  get code() {
    return this.area.value;
  }

  set code(code) {
    this.area.value = code;
    this.#paint();
  }

  get edited() {
    return this.code !== this.original;
  }

  markLine(line) {
    this.#listing.classList.toggle("run-marked", Boolean(line));
    this.#listing.style.setProperty("--line", line ?? 0);
    if (line) this.#listing.parentElement.scrollLeft = 0;
  }

  #paint() {
    this.markLine(null);
    const text = `${this.code}\n`;
    if (!this.edited) this.#listing.replaceChildren(...this.#builtListing);
    else if (text.length > LessonsEditor.#LONGEST_HIGHLIGHTED) this.#listing.textContent = text;
    else {
      const spans = Array.from(text.matchAll(LessonsEditor.#TOKEN), ({ 0: token, groups }) => {
        const className = Object.keys(groups).find((name) => groups[name]);
        return Object.assign(document.createElement("span"), { className, textContent: token });
      });
      this.#listing.replaceChildren(...spans);
    }
  }

  #onKey(event, onRun) {
    if (event.isComposing) return;
    if (event.key === "Enter" && event.shiftKey) onRun();
    else if (event.key === "]" && event.ctrlKey && !event.altKey) {
      this.#changeLines(/^/gm, LessonsEditor.#INDENT);
    } else if (event.key === "[" && event.ctrlKey && !event.altKey) {
      this.#changeLines(/^ {1,4}/gm, "");
    } else return;
    event.preventDefault();
  }

  /** Touch keyboards send no usable keydown, so Enter and Backspace are caught here. */
  #keepIndent(event) {
    const { selectionStart: start, selectionEnd: end } = this.area;
    const before = this.code.slice(this.#lineStart(start), start);
    if (event.inputType === "insertLineBreak") {
      const deeper = /^[^#]*:\s*$/.test(before) ? LessonsEditor.#INDENT : "";
      event.preventDefault();
      this.#replace(start, end, `\n${before.match(/^ */)[0]}${deeper}`);
    } else if (event.inputType === "deleteContentBackward" && start === end) {
      if (!/^(?: {4})+$/.test(before)) return;
      event.preventDefault();
      this.#replace(start - LessonsEditor.#INDENT.length, end, "");
    }
  }

  #changeLines(pattern, replacement) {
    const { selectionStart: start, selectionEnd: end } = this.area;
    const first = this.#lineStart(start);
    const last = `${this.code}\n`.indexOf("\n", Math.max(start, end - 1));
    const lines = this.code.slice(first, last);
    const changed = lines.replace(pattern, replacement);
    if (changed === lines) return;
    this.#replace(first, last, changed);
    const caret = Math.max(first, end + changed.length - lines.length);
    this.area.setSelectionRange(start === end ? caret : first, caret);
  }

  #lineStart(position) {
    return this.code.slice(0, position).lastIndexOf("\n") + 1;
  }

  /** execCommand is the only way to change the text that leaves undo working. */
  #replace(start, end, text) {
    this.area.setSelectionRange(start, end);
    if (!document.execCommand(text ? "insertText" : "delete", false, text)) {
      this.area.setRangeText(text, start, end, "end");
      this.area.dispatchEvent(new Event("input"));
    }
  }
};
