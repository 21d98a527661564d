"""XML, written as nested calls."""

from xml.etree.ElementTree import Element, indent, tostring


def tag(name: str, /, *content: Element | str, **attributes: str) -> Element:
    """Return an element with some children, or with a text."""
    element = Element(name, attributes)
    for each in content:
        if isinstance(each, str):
            element.text = each
        else:
            element.append(each)
    return element


def document(root: Element) -> bytes:
    indent(root)
    return tostring(root, "utf-8", xml_declaration=True)
