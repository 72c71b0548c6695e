@import org.partisim.experiments.page.Pages
@import org.partisim.experiments.text.Answer
@import org.partisim.experiments.text.Listing
@param Report.View view
!{Answer answer = view.report().answer();}
@template.page.layout(
  title = view.study().name(),
  kind = "report",
  description = view.study().description(),
  note = view.size() + ".",
  body = @`
<div id="top">
  <section id="answer">
    <h2>The answer</h2>
    @template.page.statements(answer.lead().subList(0, Math.min(1, answer.lead().size())))
  </section>
  <div id="main-chart">
    <noscript><p class="note">The charts need JavaScript: open this file in a browser to see them.</p></noscript>
  </div>
  <section id="answer-rest" aria-label="The rest of the answer">
    @template.page.statements(answer.lead().stream().skip(1).toList())
    @template.page.statements(answer.notes())
  </section>
</div>
@if(view.isSweep())
<section id="sweep">
  <h2>Across the sweep</h2>
  <div id="sweep-controls" class="controls"></div>
  <div id="sweep-charts" class="cards"></div>
  <p id="sweep-note" class="note"></p>
  <div id="more" class="controls"></div>
</section>
<section id="points">
  <h2>The figures</h2>
  @template.page.table(view.points())
</section>
@endif
<section id="detail">
  <h2>${view.isSweep() ? "One point in detail" : "In detail"}</h2>
  <div class="controls" hidden="${!view.isSweep()}">
    <label>Point <select id="point" autocomplete="off">
    @for(Detail detail : view.details())
      <option value="${detail.index()}" selected="${detail.isFeatured()}">${detail.choice()}</option>
    @endfor
    </select></label>
    <p class="note">${view.selection()}</p>
  </div>
  @for(Detail detail : view.details())
  <div data-point="${detail.index()}" hidden="${!detail.isFeatured()}">
    @if(view.isSweep())@template.page.statements(detail.statements())@endif
    <dl class="tiles">
    @for(Detail.Tile tile : detail.tiles())
      <div><dt>${tile.name()}</dt><dd>${tile.value()}<small>${tile.remark()}</small><small>${tile.error()}</small></dd></div>
    @endfor
    </dl>
  </div>
  @endfor
  <div id="detail-charts" class="cards"></div>
  <p id="detail-note" class="note"></p>
  @for(Detail detail : view.details())
  <div data-point="${detail.index()}" hidden="${!detail.isFeatured()}">
    @for(Listing table : detail.tables())@template.page.table(table)@endfor
  </div>
  @endfor
</section>
<section id="assumptions">
  <h2>Assumptions</h2>
  @for(Detail detail : view.details())
  <div data-point="${detail.index()}" hidden="${!detail.isFeatured()}">
    @if(view.isSweep())<p>For the chosen point: ${detail.name()}.</p>@endif
    @template.page.table(table = detail.premises(), data = false)
  </div>
  @endfor
</section>
<section id="trust">
  @template.page.trust(view.errors())
  @template.page.table(table = view.range(), data = false)
</section>
`,
  footer = @`To reproduce these results, run <code>partisim run scenario.yaml</code> on the file
  written beside this page. Charts by Apache ECharts (Apache License 2.0).`,
  scripts = @`
<script id="data" type="application/json">$unsafe{view.data()}</script>
${Pages.echarts()}
${Pages.script("report/charts.js")}
${Pages.script("report/sweep.js")}
${Pages.script("report/detail.js")}
${Pages.script("report/report.js")}
`)
