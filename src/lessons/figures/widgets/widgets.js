// Shows the frames that lessons.figures.widgets computed. The only arithmetic that this file does
// for a model is weightedSum. Authors' words reach the page through textContent alone.
(() => {
  "use strict";

  const PLAY_MILLISECONDS = 700;
  const WALK_MILLISECONDS = 110;
  const stillness = matchMedia("(prefers-reduced-motion: reduce)");
  let lastId = 0;

  // ---- Numbers and words that follow the knobs

  /** Each row's sum of term × knob, and the mean of their squares. The term "" has no knob. */
  function weightedSum(terms, knobs) {
    const entries = Object.entries(terms);
    const rows = new Array(Math.max(...entries.map(([, term]) => term.length))).fill(0);
    for (const [name, term] of entries) {
      const weight = name === "" ? 1 : knobs[name];
      for (let row = 0; row < rows.length; row++) rows[row] += weight * item(term, row);
    }
    return { rows, meanSquare: rows.reduce((total, row) => total + row * row, 0) / rows.length };
  }

  /** One item of a list. A list of one serves for every row. */
  function item(list, row) {
    return list[list.length === 1 ? 0 : row];
  }

  function valueOf(number, knobs) {
    const { rows, meanSquare } = weightedSum(number.sum, knobs);
    return number.squared ? meanSquare : rows[0];
  }

  function holds(tests, knobs) {
    return tests.every((test) => test.side * (valueOf(test.number, knobs) - test.limit) > 0);
  }

  function numeral(value, places, plus = "") {
    const digits = Math.abs(value).toFixed(places);
    return (value < 0 && Number(digits) ? "−" + plus.slice(1) : plus) + digits;
  }

  function written(parts, knobs) {
    const write = (part) => {
      if (typeof part === "string") return part;
      if (part.tests) return written(holds(part.tests, knobs) ? part.yes : part.no, knobs);
      return numeral(valueOf(part.number, knobs), part.places, part.plus);
    };
    return parts.map(write).join("");
  }

  /** Read a widget's JSON, in which {"@": 3} stands for shared[3]. */
  function unpack(json) {
    const { shared, ...widget } = JSON.parse(json);
    const resolved = [];
    const resolve = (value) => {
      if (value === null || typeof value !== "object") return value;
      if (Array.isArray(value)) return value.map(resolve);
      if ("@" in value) return resolved[value["@"]];
      return Object.fromEntries(Object.entries(value).map(([key, v]) => [key, resolve(v)]));
    };
    for (const value of shared) resolved.push(resolve(value));
    return resolve(widget);
  }

  // ---- Elements

  function set(element, attributes) {
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    return element;
  }

  function html(parent, tag, attributes = {}, text = "") {
    const element = set(document.createElement(tag), attributes);
    element.textContent = text;
    return parent.appendChild(element);
  }

  function svg(parent, tag, attributes = {}, text = "") {
    const element = set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
    element.textContent = text;
    return parent.appendChild(element);
  }

  /** Leave unchanged words alone, or a screen reader would say them again. */
  function say(element, text) {
    if (element.textContent !== text) element.textContent = text;
  }

  /** Give a parent `count` children, keeping those that it has so that they can glide. */
  function children(parent, count, make) {
    while (parent.children.length > count) parent.lastChild.remove();
    while (parent.children.length < count) make(parent.children.length);
    return [...parent.children];
  }

  // ---- Marks. Each painter gets a group to fill, the mark, and its points in pixels.

  function path(group, d, style) {
    const [element] = children(group, 1, () => svg(group, "path"));
    Object.assign(set(element, { d }).style, style);
  }

  const through = (points) => points.map((p, i) => `${i ? "L" : "M"}${p.x} ${p.y}`).join("");

  const painters = {
    Line(group, { colours, width, dashed }, points) {
      const strokeDasharray = dashed ? `${2 * width + 2} ${2 * width + 2}` : "none";
      path(group, through(points), { stroke: colours[0], strokeWidth: width, strokeDasharray });
    },
    Shape(group, { colours }, points) {
      path(group, through(points), { fill: colours[0] });
    },
    Segments(group, { colours, width }, points) {
      const d = points.map((p) => `M${p.x} ${p.y}L${p.x2} ${p.y2}`).join("");
      path(group, d, { stroke: colours[0], strokeWidth: width });
    },
    Boxes(group, { colours }, points) {
      const d = points.map((p) => `M${p.x} ${p.y}H${p.x2}V${p.y2}H${p.x}Z`).join("");
      path(group, d, { fill: colours[0] });
    },
    Dots(group, { colours, sizes, hollow, trail }, points, { before }) {
      const [streaks, dots] = children(group, 2, () => svg(group, "g"));
      const moved = trail ? before().map((p, i) => through([p, points[i]])) : [];
      path(set(streaks, { class: "widget-trail" }), moved.join(""), {});
      children(dots, points.length, () => svg(dots, "circle")).forEach((dot, i) => {
        const colour = item(colours, i);
        Object.assign(set(dot, { r: item(sizes, i) / 2 }).style, {
          transform: `translate(${points[i].x}px, ${points[i].y}px)`,
          fill: hollow ? "none" : colour,
          stroke: hollow ? colour : "none",
        });
      });
    },
    Label(group, { colours, align, bold }, [{ x, y }], { text }) {
      const [label] = children(group, 1, () => svg(group, "text", { class: "widget-label" }));
      const anchor = { left: "start", center: "middle", right: "end" }[align];
      set(label, { x, y, "text-anchor": anchor, "font-weight": bold ? 700 : 400 });
      label.style.setProperty("--colour", colours[0]);
      say(label, text);
    },
  };

  // ---- A plot, drawn at the size that it has on screen so that its words never shrink

  class Plot {
    constructor(parent, onGrab, onDrag) {
      this.element = html(parent, "div", { class: "widget-plot" });
      this.canvas = svg(this.element, "svg", { "aria-hidden": true });
      this.grips = html(this.element, "div");
      this.listen(onGrab, onDrag);
    }

    /** A finger must land on a grip, so that the page still scrolls. A mouse takes the nearest. */
    listen(onGrab, onDrag) {
      let held = null;
      let offset; // from the pointer to the grip, so that a grip taken by its edge does not jump
      const pointer = (event) => {
        const { left, top } = this.element.getBoundingClientRect();
        return { x: event.clientX - left, y: event.clientY - top };
      };
      const drag = (event) => {
        if (!held) return;
        const at = pointer(event);
        const [x, y] = [this.x.value(at.x + offset.x), this.y.value(at.y + offset.y)];
        onDrag(held.moves, { "pointer x": x, "pointer y": y });
      };
      this.element.addEventListener("pointerdown", (event) => {
        const onGrip = event.target.parentNode === this.grips;
        if (event.button || !this.handles.length) return;
        if (!onGrip && event.pointerType !== "mouse") return;
        const { x, y } = pointer(event);
        const distance = (handle) => Math.hypot(handle.x - x, handle.y - y);
        held = this.handles.reduce((best, next) => (distance(next) < distance(best) ? next : best));
        offset = onGrip ? { x: held.x - x, y: held.y - y } : { x: 0, y: 0 };
        this.element.setPointerCapture(event.pointerId);
        onGrab();
        if (!onGrip) drag(event);
      });
      this.element.addEventListener("pointermove", drag);
      this.element.addEventListener("lostpointercapture", (event) => {
        if (event.target === this.element) held = null;
      });
    }

    drawAxes(axes) {
      this.axes = axes;
      this.element.style.setProperty("--height", `${axes.height}px`);
      const { clientWidth: width, clientHeight: height } = this.element;
      this.canvas.replaceChildren();
      const words = svg(this.canvas, "g", { class: "widget-axes", "text-anchor": "end" });
      const names = axes.y.ticks.map(([, name]) => svg(words, "text", {}, name));
      let left = 10 + Math.max(-8, ...names.map((name) => name.getComputedTextLength()));
      let right = width - (axes.x.ticks.length ? 12 : 2);
      const top = axes.y.label ? 24 : 6;
      let bottom = height - 4 - (axes.x.ticks.length ? 18 : 0) - (axes.x.label ? 18 : 0);
      if (axes.sameScale) {
        const shape = (axes.x.high - axes.x.low) / (axes.y.high - axes.y.low);
        const spare = Math.max(0, right - left - shape * (bottom - top)) / 2;
        [left, right] = [left + spare, right - spare];
        bottom = top + (right - left) / shape;
      }
      this.x = scale(axes.x, left, right);
      this.y = scale(axes.y, bottom, top);

      axes.y.ticks.forEach(([place], i) => {
        const y = this.y.pixel(place);
        set(names[i], { x: left - 7, y });
        if (axes.y.grid) svg(words, "path", { class: "widget-grid", d: `M${left} ${y}H${right}` });
      });
      const centred = { "text-anchor": "middle" };
      for (const [place, name] of axes.x.ticks) {
        const x = this.x.pixel(place);
        svg(words, "text", { x, y: bottom + 13, ...centred }, name);
        svg(words, "path", { d: `M${x} ${bottom}v4` });
      }
      if (axes.x.ticks.length) svg(words, "path", { d: `M${left} ${bottom}H${right}` });
      const named = { class: "widget-axis-name" };
      const under = { x: (left + right) / 2, y: bottom + (axes.x.ticks.length ? 30 : 12) };
      svg(words, "text", { ...under, ...named, ...centred }, axes.x.label);
      const over = { x: axes.sameScale ? left : 0, y: 9, "text-anchor": "start" };
      svg(words, "text", { ...over, ...named }, axes.y.label);

      const id = `widget-${++lastId}`;
      const box = { x: left, y: top, width: right - left, height: bottom - top };
      svg(svg(this.canvas, "clipPath", { id }), "rect", box);
      this.clip = `url(#${id})`;
      this.layers = svg(this.canvas, "g");
      this.painted = [];
    }

    points(mark, knobs) {
      const points = Array.from({ length: mark.count }, () => ({}));
      for (const name of ["x", "y", "x2", "y2"].filter((name) => name in mark)) {
        const { rows } = weightedSum(mark[name], knobs);
        points.forEach((point, i) => (point[name] = this[name[0]].pixel(item(rows, i))));
      }
      return points;
    }

    draw({ axes, marks }, knobs, knobsBefore) {
      if (axes !== this.axes) this.drawAxes(axes);
      const drawn = marks.filter((mark) => mark.look.kind !== "Handle");
      children(this.layers, drawn.length, () => svg(this.layers, "g")).forEach((group, i) => {
        const [mark, last] = [drawn[i], this.painted[i]];
        if (mark === last && !mark.live && !mark.text) return;
        if (mark.look !== last?.look) group.replaceChildren();
        set(group, { opacity: mark.look.opacity, "clip-path": mark.text ? "none" : this.clip });
        painters[mark.look.kind](group, mark.look, this.points(mark, knobs), {
          before: () => this.points(mark, knobsBefore),
          text: mark.text && written(mark.text, knobs),
        });
      });
      this.painted = drawn;
      this.drawHandles(marks.filter((mark) => mark.look.kind === "Handle"), knobs);
    }

    drawHandles(marks, knobs) {
      const make = () => html(this.grips, "div", { class: "widget-grip" });
      this.handles = children(this.grips, marks.length, make).map((grip, i) => {
        const [point] = this.points(marks[i], knobs);
        const [x, y] = [this.x.within(point.x), this.y.within(point.y)];
        grip.style.transform = `translate(${x}px, ${y}px)`;
        grip.style.color = marks[i].look.colours[0];
        return { x, y, moves: marks[i].moves };
      });
      this.element.classList.toggle("draggable", marks.length > 0);
    }
  }

  const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

  function scale({ low, high }, start, end) {
    const stretch = (end - start) / (high - low);
    return {
      pixel: (value) => Math.round(10 * (start + (value - low) * stretch)) / 10,
      value: (pixel) => low + (pixel - start) / stretch,
      within: (pixel) => clamp(pixel, Math.min(start, end), Math.max(start, end)),
    };
  }

  // ---- Controls. Each builder adds native inputs, and returns a function that shows a setting.

  function range(parent, control, limits, write, change) {
    const id = `widget-${++lastId}`;
    const row = html(parent, "div", { class: "widget-slider" });
    html(row, "label", { for: id }, control.label);
    const input = html(row, "input", { id, type: "range", autocomplete: "off", ...limits });
    const shown = html(row, "span", { "aria-hidden": true });
    input.addEventListener("input", () => change(input.valueAsNumber));
    return (value, used = true) => {
      row.hidden = !used;
      input.value = value;
      input.setAttribute("aria-valuetext", write(value));
      say(shown, write(value));
    };
  }

  /** Reserve room for a slider's longest value, so that its track holds still under a finger. */
  function reserve(parent, values) {
    const letters = Number(parent.style.getPropertyValue("--letters"));
    parent.style.setProperty("--letters", Math.max(letters, ...values.map((v) => v.length)));
  }

  function chip(parent, text, attributes, onChange) {
    const label = html(parent, "label", { class: "widget-chip" });
    const input = html(label, "input", { autocomplete: "off", ...attributes });
    html(label, "span", {}, text);
    input.addEventListener("change", onChange);
    return input;
  }

  const builders = {
    Slider(parent, control, change) {
      const { options } = control;
      reserve(parent, options);
      return range(parent, control, { min: 0, max: options.length - 1 }, (i) => options[i], change);
    },
    Knob(parent, control, change) {
      const { low: min, high: max, step, places } = control;
      const write = (value) => numeral(value, places);
      reserve(parent, [min, max].map(write));
      return range(parent, control, { min, max, step }, write, change);
    },
    Choice(parent, { label, options }, change) {
      const name = `widget-${++lastId}`;
      const group = { class: "widget-row", role: "radiogroup", "aria-labelledby": name };
      const row = html(parent, "div", group);
      html(row, "span", { id: name }, label);
      const radio = { type: "radio", name };
      const inputs = options.map((option, i) => chip(row, option, radio, () => change(i)));
      return (index) => (inputs[index].checked = true);
    },
    Tick(parent, { label }, change) {
      const row = parent.lastChild?.matches(".widget-ticks")
        ? parent.lastChild
        : html(parent, "div", { class: "widget-row widget-ticks" });
      const input = chip(row, label, { type: "checkbox" }, () => change(Number(input.checked)));
      return (index) => (input.checked = index === 1);
    },
  };

  /** The setting nearest to a value: a knob's own number, or the index of a slider's. */
  function nearest(control, value) {
    if (control.kind === "Knob") {
      const { low, high, step } = control;
      return clamp(low + Math.round((value - low) / step) * step, low, high);
    }
    const gaps = control.values.map((option) => Math.abs(option - value));
    return gaps.indexOf(Math.min(...gaps));
  }

  // ---- The widget

  class Widget {
    constructor(root) {
      Object.assign(this, unpack(root.firstElementChild.textContent), { root, plots: [] });
      const picture = root.previousElementSibling;
      this.build(picture.getAttribute("aria-label"));
      picture.hidden = true;
      root.hidden = false;
      this.sizes = new ResizeObserver(() => {
        this.root.classList.remove("gliding");
        for (const plot of this.plots) plot.axes = null;
        this.draw();
      });
      this.reset();
    }

    build(description) {
      const { root } = this;
      const goal = html(root, "div", { class: "widget-goal" });
      goal.hidden = !this.task;
      html(html(goal, "p", { class: "widget-task" }, this.task), "b", {}, "Try it. ");
      html(html(goal, "p", { class: "widget-success" }, this.success), "b", {}, "Goal met. ");
      for (const lead of goal.querySelectorAll("b")) lead.parentNode.prepend(lead);
      this.status = html(root, "div", { class: "widget-status", role: "status" });

      this.stage = html(root, "div", { class: "widget-plots", role: "img" });
      this.stage.setAttribute("aria-label", description);
      this.readouts = html(root, "dl", { class: "widget-readouts", "aria-live": "polite" });

      const panel = html(root, "div", { class: "widget-controls" });
      for (const control of this.controls) {
        control.show = builders[control.kind](panel, control, (value) => this.turn(control, value));
      }
      panel.addEventListener("pointerdown", () => (this.lastTurned = null));

      const row = html(root, "div", { class: "widget-row widget-buttons" });
      const played = this.controls.find((control) => control.play);
      if (played) {
        this.playButton = button(row, "Play", () => (this.timer ? this.stop() : this.play(played)));
        const next = () => (this.settings[played.name] + 1) % played.options.length;
        button(row, "Step", () => this.turn(played, next()));
      }
      this.buttons = html(row, "span");
      button(row, "Reset", () => this.reset()).className = "quiet";
      this.note = html(root, "p", { class: "widget-note" });
    }

    get frame() {
      const stepped = this.controls.filter((control) => control.options);
      const place = (index, { name, options }) => index * options.length + this.settings[name];
      return this.frames[stepped.reduce(place, 0)];
    }

    /** End whatever was moving, and note where the next streaks start. */
    begin() {
      this.stop();
      this.before = { ...this.settings };
      this.lastTurned = null;
      this.root.classList.remove("gliding");
    }

    reset() {
      this.settings = Object.fromEntries(this.controls.map(({ name, start }) => [name, start]));
      this.begin();
      this.draw();
    }

    turn(control, value) {
      if (control !== this.lastTurned) this.begin();
      this.lastTurned = control;
      this.root.classList.toggle("gliding", control.kind !== "Knob");
      this.settings[control.name] = value;
      this.draw();
    }

    /** Set controls to sums of `from`. With `exact`, a knob may stop between its steps. */
    move(moves, from, exact) {
      for (const control of this.controls.filter(({ name }) => name in moves)) {
        const [value] = weightedSum(moves[control.name], from).rows;
        const free = control.kind === "Knob";
        this.settings[control.name] = free && exact ? value : nearest(control, value);
        this.root.classList.toggle("gliding", !free);
      }
      this.draw();
    }

    /** Show each of `count` stages in turn. */
    animate(count, milliseconds, show) {
      let stage = 0;
      const advance = () => {
        if (stage === count - 1) this.stop();
        show(stage++);
      };
      this.readouts.setAttribute("aria-busy", true);
      this.timer = setInterval(advance, milliseconds);
      advance();
    }

    stop() {
      clearInterval(this.timer);
      this.timer = null;
      this.readouts.removeAttribute("aria-busy");
      if (this.playButton) say(this.playButton, "Play");
    }

    play({ name, options }) {
      this.begin();
      const first = (this.settings[name] + 1) % options.length;
      const pace = Math.min(PLAY_MILLISECONDS, (12 * PLAY_MILLISECONDS) / options.length);
      say(this.playButton, "Pause");
      this.root.classList.add("gliding");
      this.animate(options.length - first, pace, (stage) => {
        this.settings[name] = first + stage;
        this.draw();
      });
    }

    walk(stops) {
      this.begin();
      const from = this.before;
      const route = stillness.matches ? stops.slice(-1) : stops;
      this.animate(route.length, WALK_MILLISECONDS, (i) => this.move(route[i], from, true));
    }

    draw() {
      const { frame, settings } = this;
      for (const { kind, name, start, show } of this.controls) {
        const used = kind !== "Knob" || frame.knobs.includes(name);
        if (!used) settings[name] = this.before[name] = start;
        show(settings[name], used);
      }
      const drag = (moves, pointer) => this.move(moves, { ...this.before, ...pointer });
      children(this.stage, frame.plots.length, (i) => {
        this.plots[i] = new Plot(this.stage, () => this.begin(), drag);
        this.sizes.observe(this.plots[i].element);
      });
      frame.plots.forEach((plot, i) => this.plots[i].draw(plot, settings, this.before));

      const makeReadout = () => {
        const pair = html(this.readouts, "div");
        for (const tag of ["dt", "dd"]) html(pair, tag);
      };
      children(this.readouts, frame.readouts.length, makeReadout).forEach((pair, i) => {
        const [name, text] = frame.readouts[i];
        say(pair.firstChild, name);
        say(pair.lastChild, written(text, settings));
      });
      const makeButton = (i) => button(this.buttons, "", () => this.walk(this.frame.buttons[i][1]));
      children(this.buttons, frame.buttons.length, makeButton).forEach((element, i) => {
        say(element, frame.buttons[i][0]);
      });
      say(this.note, written(frame.note, settings));

      const met = Array.isArray(frame.met) ? holds(frame.met, settings) : frame.met;
      this.root.classList.toggle("met", met);
      say(this.status, met ? `Goal met. ${this.success}` : "");
    }
  }

  function button(parent, text, onClick) {
    const element = html(parent, "button", { type: "button" }, text);
    element.addEventListener("click", onClick);
    return element;
  }

  for (const root of document.querySelectorAll(".widget[hidden]")) new Widget(root);
})();
