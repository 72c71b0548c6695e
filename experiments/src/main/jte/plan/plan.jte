@import org.partisim.experiments.report.PointTables
@import org.partisim.experiments.report.PointText
@import org.partisim.experiments.report.Premises
@import org.partisim.experiments.scenario.Scope
@import org.partisim.experiments.text.Amounts
@import org.partisim.experiments.text.Answer
@param Planner.View view
!{Plan plan = view.plan(); Answer answer = plan.answer();}
@template.page.layout(
  title = view.study().name(),
  kind = "plan",
  description = view.study().description(),
  note = "",
  body = @`
<section id="answer">
  <h2>The answer</h2>
  @template.page.statements(answer.lead())
  @template.page.statements(answer.notes())
</section>
@if(plan.hasChoice())
!{PointText choice = plan.choices.get(0).simulated().text();}
<section id="choices">
  <h2>What to buy</h2>
  <dl class="bars">
  @for(Trial trial : plan.choices)
    <dt>${trial.design().label()}</dt>
    <dd class="track" aria-hidden="true"><span class="bar better" style="width: ${plan.share(trial)}%"></span></dd>
    <dd>${Amounts.dollars(trial.cost())} a month</dd>
  @endfor
  </dl>
  @template.page.table(PlanText.choices(plan.choices))
  @template.page.table(PointTables.bill(choice))
  @template.page.table(PointTables.entries(choice.point(), Scope.TOPIC, 200))
  @template.page.table(PointTables.entries(choice.point(), Scope.GROUP, 200))
</section>
@endif
@if(!plan.allRejections().isEmpty())
<section id="rejected">
  <h2>What fails</h2>
  @template.page.table(plan.allRejections())
</section>
@endif
@if(plan.hasChoice())
<section id="assumptions">
  <h2>Assumptions</h2>
  @template.page.table(table = Premises.of(plan.choices.get(0).simulated().text()), data = false)
</section>
@endif
<section id="trust">
  @template.page.trust(plan.errorTable())
</section>
`,
  footer = @`The simulated designs are in <code>${view.name()}.csv</code>, beside this page.
  @if(plan.hasChoice())For charts of the choice, run <code>partisim run ${view.name()}-choice.yaml</code>.@endif`)
