@import org.partisim.experiments.report.PointText
@import org.partisim.experiments.report.Premises
@import org.partisim.experiments.text.Answer
@param Comparison comparison
!{Answer answer = comparison.answer();}
@template.page.layout(
  title = "From design A to design B",
  kind = "comparison",
  description = comparison.names(),
  note = "",
  body = @`
<section id="answer">
  <h2>The answer</h2>
  @template.page.statements(answer.lead())
  @template.page.statements(comparison.notes())
</section>
@for(Pairing pair : comparison.pairs)
<section class="pair">
  <h2>${pair.name.isEmpty() ? "What changes" : "With " + pair.name}</h2>
  @if(comparison.pairs.size() > 1)@template.page.statements(pair.statements())@endif
  <dl class="bars">
  @for(Change change : pair.headlines())
    !{ChangeBar bar = ChangeBar.of(change);}
    <dt>${bar.name()}</dt>
    <dd class="track centred" aria-hidden="true"><span class="bar ${bar.effect()}" style="left: ${bar.from()}%; width: ${bar.width()}%"></span><span class="interval" style="left: ${bar.low()}%; width: ${bar.span()}%"></span></dd>
    <dd>${bar.label()}</dd>
  @endfor
  </dl>
  @template.page.table(pair.inputTable(Integer.MAX_VALUE))
  @template.page.table(pair.changeTable(Integer.MAX_VALUE))
</section>
@endfor
<section id="assumptions">
  <h2>Assumptions</h2>
  !{Pairing first = comparison.pairs.get(0);}
  <p>These are A's${first.name.isEmpty() ? "" : ", with " + first.name}. B differs in the inputs listed above.</p>
  @template.page.table(table = Premises.of(new PointText(first.a.summary(), first.a.scenario())), data = false)
</section>
<section id="trust">
  @template.page.trust(comparison.errors())
</section>
`,
  footer = @`Every change is also in <code>compare.csv</code>, beside this page.`)
