// Sets the blocks of blocks.py.

#import "/pdf/house.typ": *

#let paper = data.paper
#show: house.with(title: paper.title, running: paper.header, footnote: paper.footer)
#set page(flipped: paper.landscape)
#set par(leading: 0.58em)

#show heading.where(level: 2): it => block(above: 17pt, below: 8pt, sticky: true, text(size: 11.5pt, fill: navy, it.body))
#show heading.where(level: 3): it => block(above: 16pt, below: 7pt, sticky: true, text(size: 10.5pt, it.body))

#let tag(words, ink, paper) = highlight(fill: paper, extent: 1.5pt, top-edge: 0.9em, bottom-edge: -0.28em,
  text(size: 8pt, weight: "bold", fill: ink, words))

#let run((text: words, look, href)) = {
  let shown = if look == "plain" { words }
    else if look == "strong" { strong(words) }
    else if look == "quiet" { text(fill: quiet, words) }
    else if look == "citation" { text(fill: rgb("#1f4e8c"), words) }
    else if look == "doubt" { tag(words, amber, rgb("#fff4d9")) }
    else if look == "alert" { tag(words, colour-of("critical"), rgb("#fbe9e7")) }
    else { caption(words, fill: colour-of(look)) }
  if href != none and href.starts-with("#") { link(label(href.slice(1)), shown) } else { shown }
}

#let paragraph((runs, role, keep, anchor, ..), gap: 10pt) = {
  let words = runs.map(run).join()
  if anchor != none { words = [#box(words)#label(anchor)] }
  let spaced = block.with(above: gap, below: gap, sticky: keep)
  if role == "body" { spaced(words) }
  else if role == "note" { spaced(small(words)) }
  else if role == "quote" {
    spaced(stroke: (left: 1.5pt + luma(205)), inset: (left: 7pt, y: 1.5pt), text(size: 8.5pt, fill: rgb("#3c4552"), words))
  }
  else if role == "notice" { block(above: 10pt, below: 10pt, breakable: false, notice(words)) }
  else if role == "legend" { spaced(text(size: 8.5pt, weight: "bold", tracking: 0.06em, fill: colour-of("critical"), upper(words))) }
  else if role == "title" { block(above: 72pt, below: 16pt, text(size: 28pt, weight: "bold", fill: navy, words)) }
  else { block(below: 28pt, text(size: 15pt, fill: quiet, words)) }
}

#let bar(segments) = block(spacing: 5.5pt, stack(dir: ltr,
  ..segments.map(((share, colour)) => rect(width: share * 100%, height: 7pt, fill: rgb(colour)))))

#let cell(items) = items.map(item => if item.kind == "bar" { bar(item.segments) } else { paragraph(item, gap: 5.5pt) }).join()

#let head(words) = table.cell(align: bottom, text(size: 8pt, weight: "bold", fill: quiet, words))

#let rows((columns, rows, headed, together, ..), whole) = block(above: 6pt, below: 11pt, breakable: not together, text(size: 9.5pt, ruled(
  columns.map(column => column.width * 1fr),
  align: columns.map(column => if column.figures { right } else { left }),
  ..if headed { (table.header(..columns.map(column => head(column.head))),) },
  ..rows.zip(whole).map(((row, whole)) => row.map(items => table.cell(breakable: not whole, cell(items)))).flatten(),
)))

#for (item, whole) in paper.blocks.zip(data.whole_rows) {
  if item.kind == "paragraph" { paragraph(item) }
  else if item.kind == "table" { rows(item, whole) }
  else if item.kind == "contents" {
    set outline.entry(fill: text(fill: luma(170), repeat(gap: 2pt)[.]))
    block(above: 30pt, below: 10pt, text(size: 11.5pt, weight: "bold", fill: navy, item.title))
    outline(title: none, depth: 1)
  } else {
    if item.new_page { pagebreak(weak: true) }
    [#heading(level: item.level, item.text)#if item.anchor != none { label(item.anchor) }]
  }
}
