// Draws the sweep's charts and the chosen point's from the data that Report.java embeds.
"use strict";

const report = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);

function dropDown(label, names, selected, onChange) {
  const select = element("select", "", ...names.map((name) => element("option", "", name)));
  select.selectedIndex = selected;
  select.onchange = () => onChange(select.selectedIndex);
  return element("label", "", label, select);
}

// The sweep

function sweepChart(sweep, panel, curves) {
  const { axis } = sweep;
  const numeric = axis.positions.length > 0;
  const halfWidth = (row) => panel.halfWidths[row] ?? 0;
  const unsettledPoints = new Set(panel.unsettled);
  const unsettled = (row) => unsettledPoints.has(sweep.points[row]);
  const rows = curves.flatMap((curve) => curve.rows).filter((row) => panel.means[row] !== null);
  const reach = rows.flatMap((row) => [panel.means[row], panel.means[row] + halfWidth(row)]).concat(panel.goals);
  const lowest = reach.reduce((a, b) => (b > 0 ? Math.min(a, b) : a), Infinity);
  const floor = panel.log && rows.length ? 10 ** Math.floor(Math.log10(lowest)) : 0;
  const interval = (row) => [Math.max(floor, panel.means[row] - halfWidth(row)), panel.means[row] + halfWidth(row)];
  const values = valueAxis(panel.log && rows.length ? { type: "log", min: floor } : { min: 0 });
  const goals = panel.goals.map((limit) => ({
    [numeric ? "yAxis" : "xAxis"]: limit,
    label: { position: numeric ? "insideStartTop" : "start", formatter: () => "goal " + number(limit) },
  }));
  // An unseen point at each goal keeps its line within the axis.
  const anchors = panel.goals.map((limit) => (numeric ? [axis.positions[0], limit] : [limit, 0]));
  const option = (numeric ? sweepLines : sweepBars)({ axis, panel, curves, values, goals, interval, halfWidth, unsettled });
  option.series.push({ type: "scatter", data: anchors, symbolSize: 0, silent: true, tooltip: { show: false } });
  option.tooltip = {
    trigger: "axis",
    formatter(items) {
      const shown = items.filter((item) => item.data?.row !== undefined && panel.means[item.data.row] !== null);
      if (!shown.length) return "";
      return tip(axis.phrases[axis.levels[shown[0].data.row]], shown.map(({ seriesIndex, data: { row } }) => {
        const { name, color } = option.series[seriesIndex];
        const spread = halfWidth(row) ? " \u00b1 " + number(halfWidth(row)) : "";
        const overloaded = sweep.overloaded.has(sweep.points[row]) ? " (overloaded)" : "";
        return [color, (name ? name + ": " : "") + number(panel.means[row]) + spread + overloaded];
      }));
    },
  };
  const onClick = ({ data }) => {
    if (showPoint(sweep.points[data?.row])) byId("detail").scrollIntoView({ behavior: "smooth" });
  };
  return { title: panel.title, note: panel.note, option, onClick };
}

function sweepLines({ axis, panel, curves, values, goals, interval, halfWidth, unsettled }) {
  const x = (row) => axis.positions[axis.levels[row]];
  const [min, max] = [axis.positions[0], axis.positions.at(-1)];
  const lines = curves.map((curve) => ({
    type: "line",
    name: curve.name,
    color: curve.colour,
    lineStyle: { width: curve.width, type: curve.dashes.length ? curve.dashes : "solid" },
    showSymbol: curve.rows.length <= 60 || curve.rows.some(unsettled),
    symbol: curve.marker,
    symbolSize: curve.markerSize + 1,
    emphasis: { lineStyle: { width: curve.width } },
    data: curve.rows.map((row) => ({
      row,
      value: [x(row), panel.means[row]],
      itemStyle: unsettled(row) ? { color: "#fff", borderColor: curve.colour, borderWidth: 1.5 } : undefined,
    })),
  }));
  const intervals = curves.map((curve) => ({
    type: "line",
    color: curve.colour,
    lineStyle: { width: 1 },
    showSymbol: false,
    symbol: "none",
    silent: true,
    data: curve.rows.filter(halfWidth).flatMap((row) => [...interval(row), null].map((y) => [x(row), y])),
  }));
  const from = panel.extrapolatedFrom;
  const label = { position: "insideTopRight", offset: [4, -18] };
  const shaded = from === null ? [] : [[{ name: "extrapolated", xAxis: from, label }, { xAxis: max }]];
  return {
    xAxis: valueAxis({
      type: axis.log ? "log" : "value",
      name: axis.title + (axis.log ? ", log scale" : ""),
      min,
      max,
      minInterval: axis.positions.every(Number.isInteger) && !axis.log ? 1 : 0,
      splitNumber: 5,
      splitLine: { show: false },
      axisLine: { show: true, onZero: false, lineStyle: { color: MUTED } },
      axisTick: { show: true },
    }),
    yAxis: values,
    series: [...lines, ...intervals, marks(shaded, goals)],
  };
}

function sweepBars({ axis, panel, curves, values, goals, interval, halfWidth, unsettled }) {
  const bars = curves.map((curve, i) => ({
    type: "bar",
    name: curve.name,
    color: report.colours[i],
    barMaxWidth: 26,
    barGap: "8%",
    data: curve.rows.map((row) => ({
      row,
      value: [panel.means[row], axis.levels[row]],
      itemStyle: { opacity: unsettled(row) ? 0.35 : 1 },
    })),
    // A marker line on a bar series follows that series' bar within its group.
    markLine: {
      silent: true,
      symbol: "none",
      lineStyle: { color: INK, width: 1, type: "solid" },
      data: curve.rows.filter(halfWidth).map((row) => interval(row).map((x) => ({ coord: [x, axis.levels[row]] }))),
    },
  }));
  const ends = curves.flatMap((curve) => curve.rows.filter(halfWidth)).map((row) => [interval(row)[1], 0]);
  return {
    grid: { left: 6, right: 22, top: 22, bottom: 6, containLabel: true },
    xAxis: values,
    yAxis: categoryAxis(axis.ticks),
    series: [...bars, { type: "scatter", data: ends, symbolSize: 0, silent: true }, marks([], goals)],
  };
}

function showSweep(sweep) {
  sweep.overloaded = new Set(sweep.overloaded);
  const rowOf = new Map(sweep.points.map((point, row) => [point, row]));
  const chosen = sweep.fixed.map((dimension) => dimension.featured);
  const panels = sweep.panels.slice(0, sweep.headlines);

  function draw() {
    const curves = sweep.curves.map((curve) => ({
      ...curve,
      rows: curve.points
        .map((point) => rowOf.get(point))
        .filter((row) => sweep.fixed.every((dimension, i) => dimension.levels[row] === chosen[i]))
        .sort((a, b) => sweep.axis.levels[a] - sweep.axis.levels[b]),
    }));
    const charts = panels.map((panel) => sweepChart(sweep, panel, curves));
    const context = [report.name, ...sweep.fixed.map((dimension, i) => dimension.phrases[chosen[i]])];
    byId("sweep-legend").replaceChildren(charts.length ? legend(charts[0].option) : "");
    showCards(byId("sweep-charts"), charts, context.join(", "));
  }

  byId("sweep-controls").append(...sweep.fixed.map((dimension, i) =>
    dropDown("Show", dimension.phrases, chosen[i], (level) => {
      chosen[i] = level;
      draw();
    })));
  const more = sweep.panels.slice(sweep.headlines);
  if (more.length) {
    byId("more").append(dropDown("Add a chart", ["choose a metric", ...more.map((panel) => panel.title)], 0, (choice) => {
      if (choice > 0 && !panels.includes(more[choice - 1])) panels.push(more[choice - 1]);
      draw();
    }));
  }
  const shaded = panels.some((panel) => panel.extrapolatedFrom !== null);
  byId("sweep-note").textContent = [
    report.replications > 1
      ? `Each point is the mean of ${report.replications} runs; thin lines are 95% intervals.`
      : "Each point is one run, so there are no intervals: set replications to get them.",
    shaded ? "Shaded: more partitions than any real cluster that the model was checked against." : "",
    sweep.note,
  ].join(" ");
  draw();
}

// One point

const PERCENT = { min: 0, max: 100, interval: 25 };

const TIME_CHARTS = [
  {
    title: "Throughput (records/s)",
    columns: { produced_records_per_s: "Acknowledged", consumed_records_per_s: "Consumed", offered_records_per_s: "Offered" },
  },
  {
    title: "Latency (ms)",
    latency: true,
    columns: { produce_latency_mean_ms: "Produce, mean", produce_latency_max_ms: "Produce, longest", end_to_end_latency_mean_ms: "End to end, mean" },
  },
  { title: "Lag and backlog (records)", columns: { lag_records: "Consumer lag", producer_backlog_records: "Producer backlog" } },
  { title: "CPU of the busiest broker (%)", scale: 100, axis: PERCENT, columns: { broker_cpu_utilisation: "CPU" } },
  { title: "Leaders per broker", counts: true, leaders: true },
  { title: "Unhealthy partitions", counts: true, columns: { under_replicated_partitions: "Under-replicated", offline_partitions: "Offline" } },
  { title: "Partitions per consumer", counts: true, columns: { partitions_per_consumer_max: "Most", partitions_per_consumer_min: "Fewest" } },
  { title: "Consumers", counts: true, scaled: "group", columns: { consumers: "Consumers" } },
  { title: "Brokers", counts: true, scaled: "broker", columns: { brokers: "Brokers" } },
  { title: "Partitions", counts: true, scaled: "topic", columns: { partitions: "Partitions" } },
];

function timeChart(detail, kind) {
  const { timeline } = detail;
  const curves = kind.leaders
    ? Object.entries(timeline.leaders)
    : Object.entries(kind.columns).map(([column, name]) => [name, timeline[column]]).filter(([, values]) => values);
  if (!curves.length || (kind.scaled && new Set(curves[0][1]).size < 2)) return null;

  const end = timeline.time_s.at(-1);
  const [unit, seconds] = end > 4 * 3600 ? ["h", 3600] : end > 1200 ? ["min", 60] : ["s", 1];
  const series = curves.map(([name, values], i) => ({
    type: "line",
    name,
    color: report.colours[i],
    showSymbol: false,
    step: kind.counts ? "end" : false,
    // Later curves are thinner, so that those which coincide stay visible.
    lineStyle: { width: curves.length === 1 ? 2 : 3 - (1.8 * i) / (curves.length - 1) },
    data: values.map((value, step) => [timeline.time_s[step] / seconds, value === null ? null : value * (kind.scale ?? 1)]),
  }));
  // A value between two gaps has no line to lie on, so it gets a dot.
  const dots = series.map(({ color, data }) => ({
    type: "scatter",
    color,
    symbolSize: 3,
    tooltip: { show: false },
    data: data.filter(([, value], step) => value !== null && data[step - 1]?.[1] == null && data[step + 1]?.[1] == null),
  }));
  const seen = curves.flatMap(([, values]) => values).filter((value) => value !== null);
  const log = kind.latency && Math.min(...seen) > 0 && Math.max(...seen) > 40 * Math.min(...seen);

  let labelled = -Infinity;
  const events = detail.events.map(([at, text]) => {
    const show = at - labelled >= end / 3;
    if (show) labelled = at;
    return { xAxis: at / seconds, label: { show, formatter: () => text } };
  });
  const actions = detail.scaling
    .filter(([, subject]) => kind.scaled && subject.includes(kind.scaled))
    .map(([at]) => ({ xAxis: at / seconds, label: { show: false }, lineStyle: { color: report.colours[1], type: "solid" } }));
  const warmup = detail.warmup ? [[{ xAxis: 0 }, { xAxis: detail.warmup / seconds }]] : [];
  const notes = [
    kind.latency && detail.overloaded ? "Overloaded: not a steady latency" : "",
    actions.length ? "Upright lines: the autoscaler's decisions" : "",
    curves.length === 1 && !kind.leaders && Object.keys(kind.columns).length > 1 ? curves[0][0] : "",
    log ? "Log scale" : "",
  ];
  return {
    title: kind.title,
    note: notes.filter(Boolean).join(". "),
    option: {
      xAxis: valueAxis({ name: `simulated time (${unit})`, min: 0, max: end / seconds, splitLine: { show: false } }),
      yAxis: valueAxis(log ? { type: "log" } : { min: 0, minInterval: kind.counts ? 1 : 0, ...kind.axis }),
      series: [...series, ...dots, marks(warmup, [...events, ...actions])],
      tooltip: {
        trigger: "axis",
        formatter: (items) => tip(`${number(items[0].value[0])} ${unit}`,
          items.filter((item) => item.value[1] !== null).map((item) => [item.color, `${item.seriesName}: ${number(item.value[1])}`])),
      },
    },
  };
}

/** Bars for each [name, values] row, with a series for each of the values' names. */
function barChart(rows, names, style, axis) {
  return {
    grid: { left: 6, right: 22, top: 8, bottom: 6, containLabel: true },
    xAxis: valueAxis(axis),
    yAxis: categoryAxis(rows.map(([name]) => name)),
    series: names.map((name, i) => ({ type: "bar", name, color: report.colours[i], data: rows.map(([, values]) => values[i]), ...style })),
    tooltip: {
      trigger: "axis",
      formatter: (items) => tip(items[0].name, items.map((item) => [item.color, `${item.seriesName}: ${item.value == null ? "none" : number(item.value)}`])),
    },
  };
}

function outageChart({ outages, outageCount }) {
  if (!outages.length) return null;
  const means = report.replications > 1 ? `Means of ${report.replications} runs. ` : "";
  const some = outageCount > outages.length ? `${outages.length} of ${outageCount} outages. ` : "";
  const unfinished = outages.some(([, phases]) => phases.includes(null)) ? "A missing phase didn't apply or hadn't finished." : "";
  // One outage is shown a phase to a row, where a short phase beside a long one can still be read.
  const single = outages.length === 1;
  const option = single
    ? barChart(report.phases.map((phase, i) => [phase, [outages[0][1][i]]]), ["ms"], { barMaxWidth: 26 })
    : barChart(outages, report.phases, { stack: "outage", barMaxWidth: 30 });
  if (single) {
    const [series] = option.series;
    series.data = series.data.map((value, i) => ({ value, itemStyle: { color: report.colours[i] } }));
    series.label = { show: true, position: "right", color: INK, formatter: ({ value }) => number(value) };
    option.grid.right = 48;
  }
  return { title: "Phases of the outage (ms)", note: (single ? outages[0][0] + ". " : "") + means + some + unfinished, option };
}

function brokerChart({ brokers, brokerCount }) {
  if (!brokers.length) return null;
  return {
    title: "Resource use by broker (%)",
    note: brokerCount > brokers.length ? `The ${brokers.length} busiest of ${brokerCount}, after warm-up` : "After warm-up",
    option: barChart(brokers, ["CPU", "Network", "Disk"], { barMaxWidth: 16, barGap: "8%" }, PERCENT),
  };
}

/** Shows a point's detail, and tells whether the page holds it. */
function showPoint(point) {
  const detail = report.details.find((candidate) => candidate.point === point);
  if (!detail) return false;
  byId("point").value = point;
  document.querySelectorAll("[data-point]").forEach((part) => (part.hidden = Number(part.dataset.point) !== point));
  const overTime = TIME_CHARTS.map((kind) => timeChart(detail, kind));
  const charts = [...overTime.slice(0, 3), outageChart(detail), brokerChart(detail), ...overTime.slice(3)].filter(Boolean);
  showCards(byId("detail-charts"), charts, [report.name, detail.name].filter(Boolean).join(", "));
  const { merged } = detail.timeline;
  byId("detail-note").textContent = !charts.length ? "" : [
    report.replications > 1 ? `Charts over time and by broker show the first of ${report.replications} runs.` : "",
    detail.warmup ? "Shaded: warm-up." : "",
    detail.events.length ? "Dotted lines: events." : "",
    merged > 1 ? `Each step merges ${merged} of timeseries.csv: rates are averaged and peaks are kept.` : "",
  ].join(" ");
  return true;
}

if (report.sweep) showSweep(report.sweep);
byId("point").onchange = ({ target }) => showPoint(Number(target.value));
showPoint(Number(byId("point").value));
