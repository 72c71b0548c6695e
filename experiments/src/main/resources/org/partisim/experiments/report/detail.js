// The charts of one point: its first run over time, its outages and its brokers.
"use strict";

const PERCENT = { min: 0, max: 100, interval: 25 };

const TIME_CHARTS = [
  {
    title: "Throughput",
    unit: "records/s",
    columns: { produced_records_per_s: "Acknowledged", consumed_records_per_s: "Consumed", offered_records_per_s: "Offered" },
  },
  {
    title: "p99 latency",
    unit: "ms",
    columns: { produce_latency_p99_ms: "Produce", end_to_end_latency_p99_ms: "End to end", full_produce_latency_p99_ms: "Produce, whole wait" },
  },
  { title: "Lag and backlog", unit: "records", columns: { lag_records: "Consumer lag", producer_backlog_records: "Producer backlog" } },
  {
    title: "Mean and longest latency",
    unit: "ms",
    columns: { produce_latency_mean_ms: "Produce, mean", produce_latency_max_ms: "Produce, longest", end_to_end_latency_mean_ms: "End to end, mean" },
  },
  { title: "CPU of the busiest broker", unit: "%", scale: 100, axis: PERCENT, columns: { broker_cpu_utilisation: "CPU" } },
  { title: "Leaders per broker", counts: "leaders", leaders: true },
  { title: "Unhealthy partitions", counts: "partitions", columns: { under_replicated_partitions: "Under-replicated", offline_partitions: "Offline" } },
  { title: "Partitions per consumer", counts: "partitions", columns: { partitions_per_consumer_max: "Most", partitions_per_consumer_min: "Fewest" } },
  { title: "Consumers", counts: "consumers", scaled: "group", columns: { consumers: "Running" } },
  { title: "Brokers", counts: "brokers", scaled: "broker", columns: { brokers: "In the cluster" } },
  { title: "Partitions", counts: "partitions", scaled: "topic", columns: { partitions: "In all topics" } },
];

function timeChart(detail, kind) {
  const { timeline } = detail;
  const latency = kind.unit === "ms";
  const curves = kind.leaders
    ? Object.entries(timeline.leaders)
    : Object.entries(kind.columns).map(([column, name]) => [name, timeline.series[column]]).filter(([, values]) => values);
  if (!curves.length || (kind.scaled && new Set(curves[0][1]).size < 2)) return null;

  const end = timeline.seconds.at(-1);
  const [unit, seconds] = end > 4 * 3600 ? ["h", 3600] : end > 1200 ? ["min", 60] : ["s", 1];
  const series = curves.map(([name, values], i) => ({
    type: "line",
    name,
    color: colour("curve-" + i),
    showSymbol: false,
    step: kind.counts ? "end" : false,
    // Later curves are thinner, so that those which coincide stay visible.
    lineStyle: { width: curves.length === 1 ? 2 : 3 - (1.8 * i) / (curves.length - 1) },
    data: values.map((value, step) => [timeline.seconds[step] / seconds, value === null ? null : value * (kind.scale ?? 1)]),
  }));
  // A value between two gaps has no line to lie on, so it gets a dot.
  const dots = series.map(({ name, color, data }) => ({
    type: "scatter",
    owner: name,
    silent: true,
    color,
    symbolSize: 3,
    tooltip: { show: false },
    data: data.filter(([, value], step) => value !== null && data[step - 1]?.[1] == null && data[step + 1]?.[1] == null),
  }));
  const seen = curves.flatMap(([, values]) => values).filter((value) => value !== null);
  const log = latency && Math.min(...seen) > 0 && Math.max(...seen) > 40 * Math.min(...seen);

  let labelled = -Infinity;
  const events = detail.events.map(({ seconds: at, text }) => {
    const show = at - labelled >= end / 3;
    if (show) labelled = at;
    return { xAxis: at / seconds, label: { show, formatter: () => text } };
  });
  const actions = detail.scaling
    .filter(({ text }) => kind.scaled && text.includes(kind.scaled))
    .map(({ seconds: at }) => ({ xAxis: at / seconds, label: { show: false }, lineStyle: { color: colour("curve-1"), type: "solid" } }));
  const warmup = detail.warmup ? [[{ xAxis: 0 }, { xAxis: detail.warmup / seconds }]] : [];
  const notes = [
    latency && detail.overloaded ? "Overloaded, so the latency keeps growing" : "",
    actions.length ? "Upright lines: the autoscaler's decisions" : "",
    curves.length === 1 && !kind.leaders && Object.keys(kind.columns).length > 1 ? curves[0][0] : "",
    log ? "Log scale" : "",
  ];
  return {
    title: kind.title + (kind.unit ? ` (${kind.unit})` : ""),
    note: notes.filter(Boolean).join(". "),
    option: {
      xAxis: valueAxis({ name: `simulated time (${unit})`, min: 0, max: end / seconds, splitLine: { show: false } }),
      yAxis: valueAxis(log ? { type: "log" } : { min: 0, minInterval: kind.counts ? 1 : 0, ...kind.axis }),
      series: [...series, ...dots, marks(warmup, [...events, ...actions])],
      tooltip: {
        formatter: (items) => tip(`${number(items[0].value[0])} ${unit}`,
          items.filter((item) => item.value[1] !== null).map((item) => [item.color, `${item.seriesName}: ${withUnit(item.value[1], kind.unit ?? kind.counts)}`])),
      },
    },
  };
}

/** Bars for each {name, values} row, with a series for each of the values' names. */
function barChart(rows, names, unit, style, axis) {
  return {
    grid: { left: 6, right: 22, top: 8, bottom: 6, containLabel: true },
    xAxis: valueAxis(axis),
    yAxis: categoryAxis(rows.map(({ name }) => name)),
    series: names.map((name, i) =>
      ({ type: "bar", name, color: colour("curve-" + i), data: rows.map(({ values }, row) => ({ value: [values[i], row] })), ...style })),
    tooltip: {
      formatter(items) {
        const { name, total } = rows[items[0].value[1]];
        const lines = items.map(({ color, seriesName, value: [amount] }) =>
          [color, (names.length > 1 ? seriesName + ": " : "") + (amount === null ? "none" : withUnit(amount, unit))]);
        return tip(name, total == null ? lines : [...lines, [colour("ink"), "Write outage in all: " + withUnit(total, unit)]]);
      },
    },
  };
}

function outageChart({ outages, outage_count: count }) {
  if (!outages.length) return null;
  const notes = [
    report.replications > 1 ? `Means of ${report.replications} runs.` : "",
    count > outages.length ? `${outages.length} of ${count} outages.` : "",
    outages.some(({ values }) => values.includes(null)) ? "A missing phase didn't apply or hadn't finished." : "",
  ];
  const title = "Phases of the outage (ms)";
  if (outages.length > 1) {
    return { title, note: notes.join(" "), option: barChart(outages, report.phases, "ms", { stack: "outage", barMaxWidth: 30 }) };
  }
  // One outage is shown a phase to a row, where a short phase beside a long one can still be read.
  const [{ name, values, total }] = outages;
  const rows = [...report.phases.map((phase, i) => ({ name: phase, values: [values[i]] })), { name: "Write outage in all", values: [total] }];
  const option = barChart(rows.filter((row) => row.values[0] !== null), ["Time"], "ms", { barMaxWidth: 26 });
  option.series[0].label = { show: true, position: "right", color: colour("ink"), formatter: ({ value }) => number(value[0]) };
  option.grid.right = 48;
  return { title, note: [`After ${name}.`, ...notes].join(" "), option };
}

function brokerChart({ brokers, broker_count: count }) {
  if (!brokers.length) return null;
  return {
    title: "Resource use by broker (%)",
    note: count > brokers.length ? `The ${brokers.length} busiest of ${count}, after warm-up` : "After warm-up",
    option: barChart(brokers, ["CPU", "Network", "Disk"], "%", { barMaxWidth: 16, barGap: "8%" }, PERCENT),
  };
}

/** Draws a point's charts. Without a sweep, the most telling one stands beside the answer. */
function drawDetail(detail) {
  const [throughput, latency, lag, ...others] = TIME_CHARTS.map((kind) => timeChart(detail, kind));
  const first = detail.overloaded ? [lag, throughput, latency] : [latency, throughput, lag];
  const charts = [...first, outageChart(detail), brokerChart(detail), ...others].filter(Boolean);
  const context = [report.name, detail.name].filter(Boolean).join(", ");
  if (!report.sweep) showCards(byId("main-chart"), charts.splice(0, 1), context);
  showCards(byId("detail-charts"), charts, context);
  const { merged } = detail.timeline;
  byId("detail-note").textContent = !charts.length ? "" : [
    report.replications > 1 ? `Charts over time and by broker show the first of ${report.replications} runs.` : "",
    detail.warmup ? "Shaded: warm-up." : "",
    detail.events.length ? "Dotted lines: events." : "",
    merged > 1 ? `Each step merges ${merged} of timeseries.csv: rates are averaged and peaks are kept.` : "",
  ].join(" ");
}
