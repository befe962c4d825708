"""Builds Word files from snippets of their XML."""

from xml.sax.saxutils import escape

from tests.support.zips import zipped

MAIN = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
NAMESPACES = (
    f'xmlns:w="{MAIN}" xmlns:r="{LINKS}" xmlns:v="urn:schemas-microsoft-com:vml" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def paragraph(content, properties=""):
    """`content` is runs, or plain text."""
    runs = content if content.startswith("<") else run(content)
    return f"<w:p><w:pPr>{properties}</w:pPr>{runs}</w:p>"


def item(text, level=0, list_id=1, properties=""):
    numbering = f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{list_id}"/></w:numPr>'
    return paragraph(text, numbering + properties)


def row(*cells, properties=""):
    contents = (cell if cell.startswith("<") else paragraph(cell) for cell in cells)
    joined = "".join(f"<w:tc>{content}</w:tc>" for content in contents)
    return f"<w:tr><w:trPr>{properties}</w:trPr>{joined}</w:tr>"


def level(depth, template, format="decimal", start=1, extra=""):
    return (
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="{start}"/><w:numFmt w:val="{format}"/>{extra}'
        f'<w:lvlText w:val="{template}"/></w:lvl>'
    )


def definition(*levels, id=0):
    return f'<w:abstractNum w:abstractNumId="{id}">{"".join(levels)}</w:abstractNum>'


def instance(list_id=1, of=0, overrides=""):
    return f'<w:num w:numId="{list_id}"><w:abstractNumId w:val="{of}"/>{overrides}</w:num>'


def style(name, content, kind="paragraph"):
    return (
        f'<w:style w:type="{kind}" w:styleId="{name}"><w:name w:val="{name}"/>{content}</w:style>'
    )


def word_parts(*body, files=None, **parts):
    """`parts` are the insides of styles, numbering and so on. `files` are linked by their names."""
    files = files or {}
    targets = {**{kind: f"{kind}.xml" for kind in parts}, **{name: name for name in files}}
    return {
        "[Content_Types].xml": "<Types/>",
        "_rels/.rels": _links({"officeDocument": "word/document.xml"}),
        "word/_rels/document.xml.rels": _links(targets),
        "word/document.xml": _part("document", f"<w:body>{''.join(body)}</w:body>"),
        **{f"word/{kind}.xml": _part(kind, content) for kind, content in parts.items()},
        **{f"word/{name}": content for name, content in files.items()},
    }


def word_file(*body, **parts):
    return zipped(word_parts(*body, **parts))


def _part(root, content):
    return f"<w:{root} {NAMESPACES}>{content}</w:{root}>"


def _links(targets):
    links = (
        f'<Relationship Id="{kind}" Type="{LINKS}/{kind}" Target="{target}"/>'
        for kind, target in targets.items()
    )
    return f"<Relationships>{''.join(links)}</Relationships>"
