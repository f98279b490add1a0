"""Making an HTML tree's text read as a person sees it. Run together, 340 and its footnote 2 would be 3402."""

import re
from functools import lru_cache

from lxml import etree

LONGEST_HIDDEN = 400  # characters; a longer hidden text is usually the article, folded away until a click

_INLINE = frozenset(
    ("a", "abbr", "b", "bdi", "big", "cite", "code", "data", "dfn", "em", "font", "i", "ins", "mark", "q", "small")
) | {"span", "strong", "sub", "sup", "time", "u", "var"}
_UNREAD = frozenset(("del", "s", "strike", "rt", "rp", "template"))
_OFF_SCREEN = r"clip(?:-path)?:(?:rect|inset\((?:50|100)%)|(?:left|top|text-indent):-\d{3,}|(?<![\w-])width:1px"
_HIDING_STYLE = re.compile(
    rf"display:none|visibility:hidden|(?:font-size|opacity):0(?:px|em)?(?:;|!|$)|line-through|{_OFF_SCREEN}"
)
_HIDING_CLASS = re.compile(
    r"(?:^|[\s_-])(?:sr-?(?:only|text)|visually-?hidden|screen-?reader|off-?screen|assistive|show-for-sr"
    r"|(?:a11y|element|accessib[a-z]+)-(?:hidden|invisible|text|only)|strike(?:through)?\b|line-through|pull-?quote"
    r"|material-(?:icons|symbols))|(?:^|\s)(?:hidden|hide|is-hidden|d-none|vh)(?:\s|$)(?!.*(?:block|inline|flex))"
)
_NOTE_CLASS = re.compile(r"footnote|(?:side|margin)-?note|(?:tooltip|popover)[_-]*(?:text|content|body)|person-card")
_LABEL_CLASS = re.compile(r"caption|credit(?![-_]card)|byline")
_DROP_CAP = re.compile(r"drop-?cap|initial|first-?letter|lettrine")
_CLASS_RULE = re.compile(r"\.([\w-]+)\{([^{]*)$")
_MARK = re.compile(r"[\[(]?(?:(?:note |fn ?)?\d{1,3}|[a-z]|[*†‡§]+)(?:[\s,–\[\]-]+\d{1,3})*[\])]?,?|\[[\w ]+\]|,|TM|®")
_TAKES_A_POWER = re.compile(r"(?:(?<![\d.,])10|(?<![^\W\d])(?:[kcmµn]?m|ft|yd|mi|mc|s|[xnr])|(?<![\d.,])2)$")
_PRICE = re.compile(r"[$£€][\d,]+$")
_RAISED = str.maketrans("0123456789-−–+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻⁺")
_has_own_words = etree.XPath("boolean(text()[normalize-space()])", regexp=False)
_DROPPED, _UNWRAPPED = "newsnav-dropped", "newsnav-unwrapped"


def keep_visible(root: etree._Element) -> None:
    """Drop hidden and struck-out words and footnote marks, and join the words of each sentence into one text.

    Extractors drop elements by their class names, and would otherwise take words out of a sentence.
    """
    rules = "".join(style.text or "" for style in root.iter("style")).split("}")
    hiding = (_CLASS_RULE.search("".join(rule.split())[-500:]) for rule in rules if "clip" in rule or "-999" in rule)
    off_screen = {rule[1] for rule in hiding if rule and re.search(_OFF_SCREEN, rule[2])}
    for element in list(root.iterdescendants(etree.Element)):
        tag, classes = element.tag, element.get("class", "")
        if _is_unread(element, tag, classes, off_screen):
            element.tag = _DROPPED
        elif tag == "sup":
            _read_superscript(element)
        elif tag == "q" and not text_of(element).startswith(("“", '"', "‘")):
            element.text, element.tail = f"“{element.text or ''}", f"”{element.tail or ''}"
        elif classes and _fits(_DROP_CAP, classes):
            _join_drop_cap(element)
    for element in root.iter("p", "li", "div", "body", "blockquote", "td"):
        if len(element) and _has_own_words(element):
            _join_sentence(element)
    etree.strip_elements(root, _DROPPED, with_tail=False)
    etree.strip_tags(root, _UNWRAPPED)


def text_of(element: etree._Element) -> str:
    return " ".join(etree.tostring(element, method="text", encoding=str, with_tail=False).split())


@lru_cache(4096)
def _fits(pattern: re.Pattern[str], attribute: str) -> bool:
    """A page repeats the same few class names and styles."""
    return bool(pattern.search(attribute.lower()))


def _is_unread(element: etree._Element, tag: str, classes: str, off_screen: set[str]) -> bool:
    if tag in _UNREAD or (classes and tag in _INLINE and _fits(_NOTE_CLASS, classes)):
        return True
    if tag == "a" and "#" in element.get("href", "") and _MARK.fullmatch(mark := text_of(element)):
        return not (mark.isalnum() and _text_before(element)[-1:].isspace() and element.find("sup") is None)
    style = element.get("style")
    is_hidden = (
        element.get("hidden") is not None
        or (style and _fits(_HIDING_STYLE, style.replace(" ", "")))
        or (classes and (_fits(_HIDING_CLASS, classes) or (off_screen and off_screen.intersection(classes.split()))))
    )
    return bool(is_hidden) and tag != "body" and len(text_of(element)) <= LONGEST_HIDDEN


def _read_superscript(element: etree._Element) -> None:
    """It is a power, the top of a fraction, the cents of a price, a footnote's mark, or letters as in "1st"."""
    raised, before = text_of(element), _text_before(element)[-20:]
    is_number = not len(element) and re.fullmatch(r"[-−–+]?\d{1,3}", raised)
    if is_number and (element.tail or "").startswith(("/", "⁄")):
        element.text = f" {raised}"
    elif is_number and _TAKES_A_POWER.search(before) and not before.endswith(("'s", "’s", "0s")):
        element.text = raised.translate(_RAISED)
    elif is_number and len(raised) == 2 and _PRICE.search(before):
        element.text = f".{raised}"
    elif _MARK.fullmatch(raised) and not (is_number and (element.tail or "")[:1].isalpha()):  # as in carbon's 14C
        element.tag = _DROPPED
    if element.tag == "sup":
        element.tag = _UNWRAPPED


def _text_before(element: etree._Element) -> str:
    previous = element.getprevious()
    if previous is None:
        return element.getparent().text or ""
    return previous.tail or (text_of(previous) if isinstance(previous.tag, str) else "")


def _join_drop_cap(element: etree._Element) -> None:
    """A large first letter may be a picture, or stand in a block before its paragraph."""
    letter = element.get("alt", "") if element.tag == "img" else text_of(element)
    if not 0 < len(letter) <= 2:
        return
    tail, following = (element.tail or "").lstrip(), element.getnext()
    if tail:  # only "A", "I" and "O" are words, and may keep the space after them
        element.tail = letter + (element.tail if letter[-1] in "AIO" else tail)
        element.tag = _DROPPED
    elif following is not None and following.tag == "p":
        following.text = letter + (following.text or "").lstrip()
        element.tag = _DROPPED


def _join_sentence(block: etree._Element) -> None:
    inline = list(block)
    while inline:
        element = inline.pop()
        if element.tag in _INLINE and not _fits(_LABEL_CLASS, element.get("class", "")):
            inline += element
            if element.tag == "a":  # extractors tell a menu from prose by its share of links
                etree.strip_attributes(element, "class", "id", "style", "role", "aria-hidden")
            else:
                element.tag = _UNWRAPPED
