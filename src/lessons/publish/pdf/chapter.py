"""One page's HTML, as calls to the functions in book.typ."""

from string import ascii_uppercase

from turbohtml import Element, Node, Text

from lessons.publish.book import BuiltPage
from lessons.publish.pdf.addresses import Addresses, label
from lessons.publish.pdf.images import Images
from lessons.publish.pdf.listings import listing
from lessons.publish.pdf.markup import (
    Unsettable,
    array,
    boolean,
    call,
    children,
    content,
    string,
    words,
)
from lessons.publish.pdf.maths import equation
from lessons.publish.pdf.tables import table

HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
SPANS = {"span", "abbr", "label", "time", "picture", "wbr"}
GROUPS = {"div", "section", "article", "aside", "header", "footer", "nav", "center", "figcaption"}
# Elements that one Typst function sets.
WRAPPERS = {
    **dict.fromkeys(["em", "i", "cite", "dfn", "var"], "emph"),
    **dict.fromkeys(["strong", "b"], "strong"),
    **dict.fromkeys(["del", "s"], "strike"),
    **dict.fromkeys(["ins", "u"], "underline"),
    **dict.fromkeys(["code", "samp", "tt"], "mono"),
    "blockquote": "dialogue",
    "kbd": "key",
    "mark": "highlight",
    "q": "quote",
    "small": "small",
    "sub": "sub",
    "sup": "super",
}


def plain(element: Element) -> str:
    return " ".join(element.text.split())


class Chapter:
    """After `markup`, `answers` holds what goes at the back of the book."""

    def __init__(
        self, page: BuiltPage, article: Element, addresses: Addresses, images: Images
    ) -> None:
        self.page, self.article, self.addresses, self.images = page, article, addresses, images
        self.answers: list[str] = []
        self.open_headings: list[str] = []
        self.exercises = 0
        # A note that nothing cites stays in its list at the end of the page.
        cited = {link.attr("href") for link in article.select("a.footnote-ref")}
        self.notes = {
            f"#{note.attr('id')}": note.extract()
            for note in article.select(".footnote > ol > li")
            if f"#{note.attr('id')}" in cited
        }
        ids = (element.attr("id") or "" for element in article.select("[id]"))
        self.unplaced = {label(page, name) for name in ids if name} & addresses.linked
        heading = article.select_one("h1")
        self.heading = Element("h1", None, [Text(page.title)]) if heading is None else heading
        self.title = plain(self.heading.extract()) or page.title or page.name

    def markup(self) -> str:
        kicker = "none"
        first = next(iter(self.heading), None)
        # "Chapter 2: The weights" is set on two lines.
        if self.page.page.chapter is not None and isinstance(first, Text) and ":" in first.text:
            number, _, rest = first.text.partition(":")
            first.replace_with(Text(rest))
            kicker = string(number)
        title, body = self.inside(self.heading), self.inside(self.article)
        # A link to something with no place of its own on paper lands at the top.
        anchors = [
            call("anchor", string(name)) for name in [label(self.page), *sorted(self.unplaced)]
        ]
        return call("chapter", string(self.title), kicker, content("".join(anchors) + title)) + body

    def anchor(self, element: Element) -> str:
        name = label(self.page, element.attr("id") or "")
        if name not in self.unplaced:
            return ""
        self.unplaced.remove(name)
        return call("anchor", string(name))

    def inside(self, element: Element) -> str:
        return self.anchor(element) + "".join(map(self.convert, element))

    def body(self, element: Element) -> str:
        return content(self.inside(element))

    def take(self, element: Element, selector: str) -> str:
        """Remove an element's title or caption, and give it as an argument."""
        found = children(element, selector)
        return self.body(found[0].extract()) if found else "none"

    def convert(self, node: Node) -> str:
        if isinstance(node, Text):
            return words(node.text)
        if not isinstance(node, Element):
            return ""  # a comment
        markup = self.by_class(node)
        if markup is None:
            markup = self.by_tag(node)
        return self.anchor(node) + markup

    def by_class(self, element: Element) -> str | None:
        """What the engine and the Markdown extensions add to plain HTML."""
        classes = (element.attr("class") or "").split()
        if "picture" in classes and element.attr("data-picture"):
            return self.images.picture(self.page, element)
        if "exercise" in classes:
            return self.exercise(element)
        if "admonition" in classes or element.tag == "details":
            title = self.take(element, "summary, .admonition-title")
            kinds = array([string(name) for name in classes])
            return call("aside", kinds, title, self.body(element))
        if "tabbed-set" in classes:
            return self.tabs(element)
        if "highlighttable" in classes:
            return "".join(map(self.convert, element.select("span.filename, .code pre")))
        if "filename" in classes:
            return call("run-in", self.body(element))
        if "figure-number" in classes or "exercise-number" in classes:
            return call("tag", self.body(element))
        return None

    def by_tag(self, element: Element) -> str:
        match element.tag:
            case "p" if element.text.rstrip().endswith(":"):
                return call("lead-in", self.body(element))
            case "p" if not element.text.strip() and element.select("img"):
                return call("align", "center", self.body(element))
            case tag if tag == "p" or tag in GROUPS:
                return f"#parbreak(){self.inside(element)}#parbreak()"
            case tag if tag in SPANS:
                return self.inside(element)
            case "sup" if links := children(element, "a.footnote-ref"):
                return self.footnote(links[0].attr("href") or "")
            case tag if tag in WRAPPERS:
                return call(WRAPPERS[tag], self.body(element))
            case tag if tag in HEADINGS:
                return self.section(element)
            case "a":
                return self.link(element)
            case "br":
                return "#linebreak()"
            case "hr":
                return "#pause()"
            case "ul" | "ol":
                return self.items(element)
            case "dl":
                return "".join(
                    call("term" if child.tag == "dt" else "meaning", self.body(child))
                    if child.tag in ("dt", "dd")
                    else self.convert(child)
                    for child in children(element)
                )
            case "dt" | "dd" | "li":
                return call("block", self.body(element))
            case "pre":
                return listing(element)
            case "table":
                return table(element, self.inside)
            case "math":
                return equation(element)
            case "figure":
                caption = self.take(element, "figcaption")
                return call("plate", self.body(element), caption)
            case "img":
                return self.images.img(self.page, element)
            case "svg":
                return self.images.svg(element)
            case "input" if element.attr("type") == "checkbox":
                return words("☑" if "checked" in element.attrs else "☐")
        raise Unsettable(f"paper has no <{element.tag}>", f"<{element.tag}")

    def section(self, element: Element) -> str:
        if element.closest("details, .admonition, .tabbed-set, td, li") or not plain(element):
            return call("run-in", self.body(element))
        # A tagged PDF may not skip a level, so levels are counted, not copied.
        self.open_headings = [tag for tag in self.open_headings if tag < element.tag]
        self.open_headings.append(element.tag)
        level = len(self.open_headings) + 1
        return call("section", str(level), string(plain(element)), self.body(element))

    def items(self, element: Element) -> str:
        items = [self.body(item) for item in children(element)]
        tight = boolean(not element.select("li > p"))
        if element.tag == "ul":
            return call("list", *items, tight=tight)
        start = element.attr("start") or ""
        return call(
            "enum", *items, tight=tight, start=str(int(start)) if start.isdecimal() else "1"
        )

    def tabs(self, element: Element) -> str:
        titles = children(element, "label") or children(children(element, "div")[0], "label")
        panels = children(element, ".tabbed-content")
        panels = children(panels[0], ".tabbed-block") or panels
        return "".join(
            call("aside", array([]), self.body(title), self.body(panel))
            for title, panel in zip(titles, panels, strict=True)
        )

    def link(self, element: Element) -> str:
        address, text = element.attr("href"), self.inside(element)
        if address is None or not text.strip():
            return text
        if target := self.addresses.target(self.page, address):
            return call("see", string(target), content(text))
        url = self.addresses.public(self.page, address)
        return call("web", string(url), content(text)) if url else text

    def footnote(self, address: str) -> str:
        name = string(label(self.page, f"note {address}"))
        if address not in self.notes:
            return call("footnote", f"label({name})")
        note = self.notes.pop(address)
        if paragraphs := children(note, "p"):
            paragraphs[0].unwrap()  # so that it starts on the line of its number
        return call("note", name, self.body(note))

    def exercise(self, element: Element) -> str:
        """The question stays in place; its answer and reasons go to the back of the book."""
        self.exercises += 1
        name = string(label(self.page, f"exercise {self.exercises}"))
        titles = children(element, ".admonition-title, summary")
        heading = string(plain(titles[0]) if titles else "Exercise")
        title = self.take(element, ".admonition-title, summary")
        options = children(element, "details.right, details.wrong")
        if len(options) > len(ascii_uppercase):
            raise Unsettable("an exercise has more options than there are letters")
        choices, solution = [], []
        for letter, option in zip(map(string, ascii_uppercase), options, strict=False):
            choice = self.take(option, "summary")
            choices.append(call("option", letter, choice))
            right = boolean(option.matches(".right"))
            # A label can be in only one place, so an option that holds one is not repeated.
            again = "none" if "#note(" in choice or "#anchor(" in choice else choice
            solution.append(call("reason", letter, right, again, self.body(option.extract())))
        for answer in children(element, "details.answer"):
            for summary in children(answer, "summary"):
                summary.extract()
            solution.append(f"#parbreak(){self.inside(answer.extract())}")
        if solution:
            self.answers.append(call("answer", name, heading, content("".join(solution))))
        question = content(self.inside(element) + "".join(choices))
        return call("exercise", name if solution else "none", title, question)
