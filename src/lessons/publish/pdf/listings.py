"""Code and printed output, line by line, in the colours of Pygments' classes."""

from turbohtml import Element, Node, Text

from lessons.publish.pdf.markup import LONG_WORD, Unsettable, array, boolean, call, string


def listing(pre: Element) -> str:
    if stray := pre.select_one(":not(code, samp, span, a, b, i, em, strong, mark)"):
        raise Unsettable(f"a listing cannot hold <{stray.tag}>", f"<{stray.tag}")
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
    printed = boolean(pre.matches(".highlight:has(+ .lesson-output) pre"))
    return call("listing", string(style), *map(line, lines), printed=printed)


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
    return array([str(indent), boolean(LONG_WORD.search(whole)), *pairs])
