"""Code and printed output, line by line, in the colours of Pygments' classes."""

from turbohtml import Element, Node, Text

from lessons.publish.pdf.markup import LONG_WORD, array, call, string


def listing(pre: Element) -> str:
    lines: list[list[tuple[str, str]]] = [[]]
    for node in pre.descendants:
        if isinstance(node, Text):
            first, *rest = node.text.split("\n")
            lines[-1].append((kind(node), first))
            lines += [[(kind(node), text)] for text in rest]
    while lines and not any(text for _, text in lines[-1]):
        lines.pop()
    if pre.matches(".lesson-output"):
        style = "error" if pre.matches(".error") else "output"
    else:
        style = "code"
    return call("listing", string(style), *map(line, lines))


def kind(text: Node) -> str:
    """Pygments' short name for a token, such as "kn" for the keyword `import`."""
    span = text.parent
    return (span.attr("class") or "") if isinstance(span, Element) and span.tag == "span" else ""


def line(tokens: list[tuple[str, str]]) -> str:
    """The line's indent, whether it may break anywhere, then its tokens."""
    whole, pairs = "", []
    for name, text in tokens:
        expanded = (whole + text).expandtabs(4)[len(whole) :] if "\t" in text else text
        whole += expanded
        pairs.append(array([string(name), string(expanded)]))
    indent = len(whole) - len(whole.lstrip(" "))
    return array([str(indent), "true" if LONG_WORD.search(whole) else "false", *pairs])
