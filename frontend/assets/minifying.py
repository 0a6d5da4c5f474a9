"""Takes the comments and spare white space out of a script or a style sheet, and changes no token.

A parser finds a script's tokens. Patterns cannot tell a regular expression from a division.
"""

import re
from collections.abc import Iterator

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

JAVASCRIPT = Language(tree_sitter_javascript.language())
KEPT_WHOLE = ("string", "template_string", "regex")
# No token runs into one of these, so white space beside them means nothing.
DELIMITERS = b'{}()[];,:="'


def minified(script: bytes) -> bytes:
    """Statements must end in semicolons, as Prettier writes them."""
    written, end = bytearray(), 0
    for token in _tokens(Parser(JAVASCRIPT).parse(script).root_node):
        text = script[token.start_byte : token.end_byte]
        follows_gap = written and token.start_byte > end
        if follows_gap and written[-1] not in DELIMITERS and text[0] not in DELIMITERS:
            written += b" "
        written += text
        end = token.end_byte
    return bytes(written)


def without_comments(style_sheet: bytes) -> bytes:
    """No string in ours looks like a comment, which a test proves."""
    return re.sub(rb"(?ms)/\*.*?\*/|^ +", b"", style_sheet)


def _tokens(node: Node) -> Iterator[Node]:
    for child in node.children:
        if child.child_count and child.type not in KEPT_WHOLE:
            yield from _tokens(child)
        elif child.type != "comment" and child.end_byte > child.start_byte:
            yield child
