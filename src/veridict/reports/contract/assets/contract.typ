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
  block(above: 0.55em, below: 0pt)[#text(fill: quiet)[#field.name:] #field.value]
}
#let citations(links, joint) = links.map(link => link.text).join(joint)
#let named(fields) = ruled((33mm, 1fr), ..fields.map(field => (text(fill: quiet, field.name), field.value)).flatten())
#let unbroken(..cells) = cells.pos().map(table.cell.with(breakable: false))

#caption("Contract report · " + data.kind)
#block(above: 11pt, below: 10pt, text(size: if data.title.len() > 70 { 16pt } else { 21pt }, weight: "bold", fill: navy, data.title))
#small(data.path)

#block(above: 10pt, below: 10pt, stroke: (top: 0.8pt + navy), inset: (top: 9pt), grid(
  columns: (1fr, auto, auto, auto, auto),
  column-gutter: 18pt,
  row-gutter: 6pt,
  ..data.facts.map(fact => caption(fact.name)),
  ..data.facts.map(fact => fact.value),
))

#for warning in data.warnings { notice[*#warning.name.* #warning.value] }

= Risk dashboard
#block(fill: wash, inset: 12pt, above: 4pt, breakable: false, grid(
  columns: (1.6fr, 1fr, 1fr, 1fr),
  column-gutter: 16pt,
  {
    caption("Overall risk")
    block(above: 9pt, below: 9pt, {
      text(size: 18pt, weight: "bold", fill: colour-of(data.verdict.level), data.verdict.name)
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

#if data.findings != () [
  = Key findings
  #ruled((8mm, 22mm, 1fr), gap: 8pt, ..data.findings.map(finding => unbroken(
    text(fill: quiet)[#finding.rank],
    severity(finding.level),
    {
      strong(finding.text)
      doubt(finding.status)
      block(above: 6pt, below: 0pt, small({
        text(fill: navy, citations(finding.places, "; "))
        if finding.more_places > 0 [ and #finding.more_places more]
        " · " + finding.about
      }))
      if finding.quote != none { quotation(finding.quote) }
      set text(size: 9.5pt)
      details(finding.details)
      if finding.prevalence != none { block(above: 6pt, small(finding.prevalence)) }
    },
  )).flatten())
]

#if data.terms != () or data.other_terms != () [
  = Key terms
  #ruled(
    (46mm, 1fr, 25mm),
    ..data.terms.map(term => unbroken(
      strong(term.name),
      [#term.text#if term.quote != "" [“#term.quote”]#doubt(term.status)#small(details(term.votes))],
      small(citations(term.places, linebreak())),
    )).flatten(),
    ..data.other_terms.map(field => (text(fill: quiet, field.name), table.cell(colspan: 2, breakable: false, field.value))).flatten(),
  )
]

#if data.questions != () [
  = Open questions
  #block(above: 7pt, sticky: true, small[For a lawyer to decide. Provisions that move deals are in bold, and each citation gives the likeliest passage.])
  #for question in data.questions {
    block(above: 12pt, below: 6.5pt, sticky: true, text(fill: amber, style: "italic", question.text))
    grid(columns: (1fr, 1fr), column-gutter: 14pt, row-gutter: 5.5pt, ..question.subjects.map(subject => {
      if subject.moves_deals { strong(subject.name) } else { subject.name }
      if subject.detail != "" { ": " + subject.detail }
      if subject.places != () { h(5pt); small(citations(subject.places, "; ")) }
    }))
  }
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
  text(fill: quiet, details(note.votes))
})

#if data.clauses != () [
  #pagebreak()
  = Clause analysis
  #set text(size: 9pt)
  #for clause in data.clauses {
    let margin = text(size: 8pt)[#text(fill: navy, clause.citation)#if clause.kind != "" { linebreak(); text(fill: quiet, clause.kind) }]
    if clause.is_heading {
      block(above: 14pt, below: 6pt, sticky: true, text(size: 10pt, fill: navy, strong(wording(clause))))
    } else {
      let is-long = clause.runs.map(run => run.text.len()).sum() > 400 * clause.notes.len()
      let notes = if clause.notes != () { (text(size: 8.5pt, clause.notes.map(note).join()),) } else { () }
      block(width: 100%, stroke: (top: hairline), inset: (top: 6pt), above: 6pt, below: 6pt, grid(
        columns: (21mm, if is-long { 1.9fr } else { 1.1fr }, ..notes.map(_ => 1fr)),
        column-gutter: 11pt,
        margin, wording(clause), ..notes,
      ))
    }
  }
]

#if data.standards != () [
  = The library’s wording
  #text(size: 9pt, named(data.standards))
]
