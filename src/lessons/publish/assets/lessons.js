// Shows the note behind a checked number or a glossary term, on hover, focus or tap.
(() => {
  const note = Object.assign(document.createElement("div"), { id: "lesson-note", hidden: true });
  note.setAttribute("role", "tooltip");
  document.body.append(note);
  let owner = null;

  function show(mark) {
    owner?.removeAttribute("aria-describedby");
    owner = mark;
    note.hidden = !mark;
    if (!mark) return;
    mark.setAttribute("aria-describedby", note.id);
    note.textContent = mark.dataset.note;
    note.className = mark.matches(".checked") ? "from-code" : "";
    const box = mark.getBoundingClientRect();
    const room = document.documentElement.clientWidth - note.offsetWidth - 8;
    const left = Math.min(box.left + box.width / 2 - note.offsetWidth / 2, room);
    const fitsBelow = box.bottom + note.offsetHeight + 8 < innerHeight;
    note.style.left = `${scrollX + Math.max(8, left)}px`;
    note.style.top = `${scrollY + (fitsBelow ? box.bottom + 2 : box.top - note.offsetHeight - 2)}px`;
  }

  for (const type of ["mouseover", "focusin", "click"]) {
    document.addEventListener(type, ({ target }) => {
      if (target !== note) show(target.closest?.("[data-note]"));
    });
  }
  document.addEventListener("keydown", ({ key }) => key === "Escape" && show(null));

  // Whatever scrolls sideways has to be within reach of the keyboard.
  const wide = ".md-typeset :is(div.arithmatex, .lesson-html, .md-typeset__scrollwrap, pre > code)";
  const reach = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
    }
  });
  addEventListener("load", () => document.querySelectorAll(wide).forEach((box) => reach.observe(box)));

  // Material leaves its search box without a name.
  document.querySelector(".md-search")?.setAttribute("aria-label", "Search");
})();
