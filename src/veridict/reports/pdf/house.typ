// The house style. Colours are those of html/assets/base.css.

#let data = json(bytes(sys.inputs.data))

#let ink = rgb("#1c2430")
#let quiet = rgb("#5d6673")
#let navy = rgb("#1f3350")
#let wash = rgb("#f5f6f8")
#let highlighter = rgb("#fff1bd")
#let amber = rgb("#7d5200")
#let hairline = 0.5pt + rgb("#d3d8df")

#let levels = (
  critical: (colour: rgb("#8f2418"), bars: 4),
  high: (colour: rgb("#b4500f"), bars: 3),
  medium: (colour: rgb("#86680a"), bars: 2),
  low: (colour: rgb("#4a6583"), bars: 1),
)
#let colour-of(level) = levels.at(level, default: (colour: quiet)).colour

#let small(body) = text(size: 8.5pt, fill: quiet, body)
#let caption(body, fill: quiet) = text(size: 7pt, weight: "bold", tracking: 0.06em, fill: fill, upper(body))

// Bars as well as colour, so that the mark survives a black-and-white printer.
#let severity(level) = {
  let (colour, bars) = levels.at(level)
  let bar(n) = box(width: 1.8pt, height: 2pt + n * 1.2pt, fill: if n < bars { colour } else { luma(215) })
  box[#range(4).map(bar).join(h(0.8pt))#h(3.5pt)#caption(level, fill: colour)]
}

#let doubt(words) = if words != "" {
  [ ]
  box(fill: rgb("#fff4d9"), inset: (x: 3pt), outset: (y: 2pt), radius: 1pt, caption(words, fill: amber))
}

#let meter(share, colour) = block(width: 100%, height: 3.5pt, fill: luma(222), above: 6pt, below: 6pt,
  block(width: share * 100%, height: 100%, fill: colour))

#let notice(body) = block(width: 100%, fill: rgb("#fff4d9"), stroke: (left: 2pt + amber), inset: (x: 9pt, y: 7pt), above: 6pt, below: 6pt, body)

#let quotation(words) = block(stroke: (left: 1.5pt + luma(205)), inset: (left: 8pt, y: 1.5pt), above: 7pt, below: 7pt,
  text(size: 9.5pt)[“#words”])

// Rows between hairlines. `heads`, if given, repeats on every page.
#let ruled(columns, heads: none, gap: 5.5pt, ..cells) = table(
  columns: columns,
  stroke: (x, y) => (bottom: hairline),
  inset: (x, y) => (left: 0pt, right: if x + 1 < columns.len() { 10pt } else { 0pt }, y: gap),
  ..if heads != none { (table.header(..heads.map(caption)),) },
  ..cells,
)

#let shortened(words, length) = {
  let letters = words.clusters()
  if letters.len() > length { letters.slice(0, length).join() + "…" } else { words }
}

#let house(title: "", running: "", kind: "", footnote: "", body) = {
  set document(title: title, date: none)
  set text(font: "Libertinus Serif", size: 10pt, fill: ink, lang: "en", hyphenate: false, ligatures: false)
  set par(leading: 0.55em, spacing: 0.7em, linebreaks: "simple")
  set page(
    paper: "a4",
    margin: (x: 20mm, top: 23mm, bottom: 22mm),
    header: context if here().page() > 1 {
      small(grid(columns: (1fr, auto), gutter: 16pt, shortened(running, 85), kind))
    },
    footer: small(grid(columns: (1fr, auto), gutter: 16pt,
      if json(bytes(sys.inputs.lacks_fonts)) {
        text(fill: amber)[Some characters had no font, and show as boxes. See the original.]
      } else { footnote },
      context counter(page).display("1 of 1", both: true),
    )),
  )
  // A file's name or a signature line has no space to break at, and would run off the page.
  show regex("[!-~]{32,}"): long => long.text.clusters().chunks(8).map(part => box(part.join())).join()
  show heading: it => block(width: 100%, above: 20pt, below: 4pt, sticky: true, inset: (bottom: 5pt),
    stroke: (bottom: 0.8pt + navy), text(size: 13pt, fill: navy, it.body))
  body
}
