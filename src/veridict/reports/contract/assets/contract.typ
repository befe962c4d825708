#import "/pdf/house.typ": *

#show: house.with(
  title: data.title,
  running: data.name,
  kind: data.kind,
  footnote: ("Veridict", data.dated, "For a lawyer to check against the source").filter(part => part != "").join(" · "),
)

#let score(gauge) = if gauge.score == none [–] else {
  let tenths = int(calc.round(gauge.score * 10))
  [#calc.quo(tenths, 10).#calc.rem(tenths, 10)]
}
#let details(fields) = for field in fields {
  block(above: 4.5pt, below: 0pt)[#text(fill: quiet)[#field.name:] #field.value]
}
#let places(links) = small(links.map(link => link.text).join(linebreak()))
#let named(fields) = ruled((33mm, 1fr), ..fields.map(field => (text(fill: quiet, field.name), field.value)).flatten())
#let lines(rows, rest: ()) = ruled(
  (42mm, 1fr, 27mm),
  ..rows.map(row => (
    strong(row.name),
    [#row.text#if row.quote != "" [“#row.quote”]#doubt(row.status)],
    places(row.places),
  ).map(table.cell.with(breakable: false))).flatten(),
  ..rest.map(field => (text(fill: quiet, field.name), table.cell(colspan: 2, field.value))).flatten(),
)

#caption("Contract report · " + data.kind)
#block(above: 9pt, below: 8pt, text(size: if data.title.len() > 70 { 16pt } else { 21pt }, weight: "bold", fill: navy, data.title))
#small(data.path)

#block(above: 10pt, below: 10pt, stroke: (top: 0.8pt + navy), inset: (top: 9pt), grid(
  columns: (1fr, auto, auto, auto, auto),
  column-gutter: 18pt,
  row-gutter: 6pt,
  ..data.facts.map(fact => caption(fact.name)),
  ..data.facts.map(fact => fact.value),
))

#for warning in data.warnings { notice[*#warning.name.* #warning.value] }

#block(fill: wash, inset: 12pt, above: 12pt, breakable: false, grid(
  columns: (1.75fr, 1fr, 1fr, 1fr),
  column-gutter: 16pt,
  {
    caption("Overall risk")
    block(above: 8pt, below: 8pt, {
      text(size: 20pt, weight: "bold", fill: colour-of(data.verdict.level), data.verdict.name)
      if data.verdict.score != none { h(7pt); text(size: 12pt)[#score(data.verdict)]; small[ of 10] }
    })
    text(size: 9pt, data.verdict.note)
  },
  ..data.gauges.map(gauge => {
    caption(gauge.name)
    block(above: 8pt, below: 0pt, text(size: 13pt, weight: "bold", score(gauge)))
    meter(if gauge.score == none { 0 } else { gauge.score / 10 }, colour-of(gauge.level))
    small(gauge.note)
  }),
))

#if data.issues != () [
  = Key findings
  #ruled((5mm + 10pt, 17mm + 10pt, 1fr, 27mm), ..data.issues.map(issue => (
    text(fill: quiet)[#issue.rank],
    severity(issue.level),
    {
      text(weight: if issue.quote == none { "regular" } else { "bold" }, issue.text)
      doubt(issue.status)
      block(above: 4.5pt, below: 0pt, small(issue.about))
      if issue.quote != none { quotation(issue.quote) }
      set text(size: 9.5pt)
      details(issue.details)
    },
    places(issue.places) + if issue.more_places > 0 { small[\ and #issue.more_places more] },
  ).map(table.cell.with(breakable: false))).flatten())
]

#if data.questions != () [
  = Open questions
  #lines(data.questions)
]

#if data.terms != () or data.other_terms != () [
  = Key terms
  #lines(data.terms, rest: data.other_terms)
]

= Basis of this report
#text(size: 8.5pt, named(data.basis))

#let wording(clause) = for run in clause.runs {
  if run.marked { highlight(fill: highlighter, run.text) } else { run.text }
}
#let note(note) = block(above: 0pt, below: 7pt, {
  if note.level != "" { severity(note.level); h(4pt) }
  caption(note.label)
  h(4pt)
  note.text
  doubt(note.status)
  details(note.details)
})

#if data.clauses != () [
  #pagebreak()
  = Clause analysis
  #set text(size: 9pt)
  #for clause in data.clauses {
    block(width: 100%, stroke: (top: hairline), inset: (top: 6pt), above: 7pt, below: 5pt, sticky: true,
      small[#text(fill: navy, strong(clause.citation)) #h(4pt) #clause.title #h(1fr) #clause.kind])
    if clause.notes == () { block(above: 0pt, text(fill: quiet, wording(clause))) } else {
      grid(columns: (1fr, 1fr), column-gutter: 14pt, wording(clause), text(size: 8.5pt, clause.notes.map(note).join()))
    }
  }
]

#if data.standards != () [
  = The library’s wording
  #text(size: 9pt, named(data.standards))
]
