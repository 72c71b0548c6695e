package org.partisim.experiments.scenario;

import static org.partisim.core.Time.MILLISECOND;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Key;
import org.partisim.experiments.scenario.tree.Node;
import org.partisim.experiments.scenario.tree.Schemas;
import org.partisim.experiments.scenario.tree.Section;
import org.partisim.experiments.scenario.tree.Type;
import org.partisim.experiments.scenario.tree.Types;
import org.partisim.experiments.text.Numbers;
import org.partisim.model.profile.Quantity;
import org.partisim.model.spec.Names;
import org.partisim.model.spec.Rate;

/** A producer's rate: steady, unlimited, or a shape over time. */
record RateType() implements Type<RateType.Traffic> {
  private static final Key<NavigableMap<Long, Level>> STEPS =
      Key.optional("steps", new Timeline(), "Rates that each hold from their time to the next.");
  private static final Key<NavigableMap<Long, Level>> RAMP =
      Key.optional("ramp", new Timeline(), "Rates at times, joined by straight lines.");

  private static final Key<Level> LOW = Key.required("low", Level.TYPE, "The lowest rate.");
  private static final Key<Level> HIGH = Key.required("high", Level.TYPE, "The highest rate.");
  private static final Key<Double> PERIOD =
      Key.of(
          "period",
          new Amount(Quantity.TIME, MILLISECOND, Amount.LONGEST_NANOS),
          "24h",
          "The length of one cycle.");
  private static final Key<Double> PEAK =
      Key.optional("peak", Amount.TIME, "When in the period the rate is highest.")
          .derived("half the period", cycle -> Quantity.TIME.format(cycle.get(PERIOD) / 2));
  private static final Key<Node> CYCLE =
      Key.optional(
          "cycle",
          new Section(LOW, HIGH, PERIOD, PEAK),
          "A smooth wave: `low`, `high`, `period` (24h) and the time of the `peak` (half the period).");

  private static final Key<String> CSV =
      Key.optional(
              "csv",
              new Types.Text("a file's name"),
              "A table of times and rates; the first row is time 0.")
          .unsweepable();
  private static final Key<String> COLUMN =
      Key.optional(
              "column",
              Types.TEXT,
              "The table's rate column, if it has several; `sum` adds them up.")
          .unsweepable();
  private static final Key<String> SERIES =
      Key.optional(
              "series",
              Types.TEXT,
              "The label of the rows to read, if a column such as `topic` tells several series apart; `sum` adds them up.")
          .unsweepable();
  private static final Key<String> UNIT =
      Key.optional(
              "unit",
              Types.TEXT,
              "The unit of its plain numbers, such as `/s`, `k/s`, `/5min` or `MB/s`, if the header doesn't say.")
          .unsweepable();
  private static final Key<Boolean> COUNTER =
      Key.optional(
              "counter",
              Types.FLAG,
              "Whether its numbers are running totals, if the header doesn't say.")
          .unsweepable();
  private static final Key<TimeColumn.Kind> TIME =
      Key.optional(
              "time",
              Types.Choice.of(List.of(TimeColumn.Kind.values()), Names::of),
              "How its times are written, if they could be read in several ways.")
          .unsweepable();
  private static final Key<Boolean> BETWEEN =
      Key.of(
              "between",
              Types.Choice.between("steps", "ramp"),
              "ramp",
              "What the rate does between the table's rows.")
          .unsweepable();

  private static final Key<Boolean> COMPRESSED =
      Key.optional(
          "compressed",
          Types.FLAG,
          "Whether rates in bytes are as brokers count them: after compression, with keys and record headers.");
  private static final Pattern COMPRESSED_RATE = Pattern.compile("(?i)(.*\\S)\\s+compressed");
  private static final Key<Double> SCALE =
      Key.of("scale", new Types.Decimal(0, 1_000_000), 1, "Multiplies every rate of the shape.");
  private static final Key<Double> SPEED =
      Key.of(
          "speed",
          new Amount(Quantity.NUMBER, 0.01, 1_000_000),
          1,
          "Plays the shape this many times as fast.");

  private static final ImmutableList<Key<?>> SHAPES = ImmutableList.of(STEPS, RAMP, CYCLE, CSV);
  private static final ImmutableList<Key<?>> TABLE_KEYS =
      ImmutableList.of(CSV, COLUMN, SERIES, UNIT, COUNTER, TIME, BETWEEN);
  static final Section SECTION =
      new Section(
          STEPS,
          RAMP,
          CYCLE,
          CSV,
          COLUMN,
          SERIES,
          UNIT,
          COUNTER,
          TIME,
          BETWEEN,
          COMPRESSED,
          SCALE,
          SPEED);

  /** A rate that still needs the record size, because it may be in bytes. */
  interface Traffic {
    /**
     * The rate in records.
     *
     * @param valueBytes a record's mean value, before compression
     * @param storedBytes what a record takes on a broker
     */
    Rate inRecords(double valueBytes, double storedBytes);
  }

  private record Curve(
      NavigableMap<Long, Level> levels,
      boolean ramp,
      boolean compressed,
      double scale,
      double speed)
      implements Traffic {
    @Override
    public Rate inRecords(double valueBytes, double storedBytes) {
      double bytes = compressed ? storedBytes : valueBytes;
      // A high speed may bring two times to the same nanosecond; the later one counts.
      Map<Long, Rate.Point> points = new LinkedHashMap<>();
      levels.forEach(
          (written, level) -> {
            long nanos = speed == 1 ? written : Math.round(written / speed);
            points.put(nanos, new Rate.Point(nanos, level.records(bytes) * scale));
          });
      return points.size() == 1
          ? new Rate.Constant(points.values().iterator().next().perSecond())
          : new Rate.Curve(List.copyOf(points.values()), ramp);
    }
  }

  /** A curve from a table, with a sentence on how that was read and what it leaves open. */
  private record Tabled(Curve curve, String reading, List<Doubt> doubts) implements Traffic {
    @Override
    public Rate inRecords(double valueBytes, double storedBytes) {
      return curve.inRecords(valueBytes, storedBytes);
    }
  }

  /** Says how a producer's table was read, and refuses what the scenario's format leaves open. */
  static void checkTable(Field rate) {
    if (rate.as(new RateType()) instanceof Tabled tabled) {
      for (Doubt doubt : tabled.doubts.stream().distinct().toList()) {
        if (FormatVersion.tolerates(rate.root(), doubt)) {
          rate.notice(
              "is read as %s, although %s; to be sure, set %s"
                  .formatted(doubt.reading(), doubt.problem(), doubt.key()));
        } else {
          rate.invalid(doubt.problem() + "; in {csv: FILE, ...} set " + doubt.key());
        }
      }
      rate.notice(tabled.reading);
    }
  }

  @Override
  public String expected() {
    return "a rate such as 2000/s or 50MB/s, max, or a shape over time";
  }

  @Override
  public Map<String, Node> asMap(Node node) {
    if (node instanceof Node.Scalar scalar && !scalar.text().equalsIgnoreCase("max")) {
      Matcher compressed = COMPRESSED_RATE.matcher(scalar.text());
      if (compressed.matches()) {
        Map<String, Node> entries = new LinkedHashMap<>(asMap(node.withText(compressed.group(1))));
        entries.put(COMPRESSED.name(), node.withText("true"));
        return entries;
      }
      return scalar.text().matches("(?i).*\\.(csv|tsv|txt)")
          ? Map.of(CSV.name(), node)
          : Map.of(STEPS.name(), node.withEntries(Map.of("0s", node)));
    }
    return node.entries();
  }

  @Override
  public Traffic read(Field field) {
    Map<String, Node> entries = asMap(field.node());
    if (field.isMap()
        || entries.containsKey(CSV.name())
        || entries.containsKey(COMPRESSED.name())) {
      return shape(field.holding(field.node().withEntries(entries)));
    }
    if (field.text(expected()).equalsIgnoreCase("max")) {
      return (bytes, stored) -> Rate.max();
    }
    if (Level.parse(field.text(expected())).isEmpty()) {
      throw Amount.refusal(field, expected());
    }
    Level level = Level.TYPE.read(field);
    return (bytes, stored) -> new Rate.Constant(level.records(bytes));
  }

  private static Traffic shape(Field field) {
    SECTION.read(field);
    if (SHAPES.stream().filter(field::has).count() != 1) {
      throw field.invalid("expected exactly one of steps, ramp, cycle and csv");
    }
    double scale = field.get(SCALE);
    double speed = field.get(SPEED);
    if (field.has(CSV)) {
      return TextFile.namedBy(field.at(CSV), file -> table(field, file));
    }
    for (Key<?> key : TABLE_KEYS) {
      if (field.has(key)) {
        throw field.at(key).invalid("applies only to csv");
      }
    }
    boolean compressed = field.stated(COMPRESSED).orElse(false);
    return field.has(CYCLE)
        ? cycle(field.at(CYCLE), compressed, scale, speed)
        : new Curve(
            field.get(field.has(RAMP) ? RAMP : STEPS), field.has(RAMP), compressed, scale, speed);
  }

  private static Tabled table(Field field, Path file) {
    Optional<RateUnit> unit =
        field
            .stated(UNIT)
            .map(
                text ->
                    RateUnit.only(text)
                        .orElseThrow(
                            () -> field.at(UNIT).expected("a unit such as /s, /5min or MB/s")));
    TrafficTable.Rates rates =
        new TrafficTable(
                Table.read(file),
                new TrafficTable.Stated(unit, field.stated(TIME), field.stated(COUNTER)))
            .choose(field.stated(COLUMN), field.stated(SERIES));
    TimeSeries series = rates.perSecond();
    boolean inBytes = rates.counted() != RateUnit.Counted.RECORDS;
    boolean compressed =
        field.stated(COMPRESSED).orElse(rates.counted() == RateUnit.Counted.BROKER_BYTES);
    boolean ramp = field.get(BETWEEN);
    NavigableMap<Long, Level> levels = new TreeMap<>();
    for (int i = 0; i < series.size(); i++) {
      levels.put(series.nanos(i), new Level(series.value(i), inBytes));
    }
    return new Tabled(
        new Curve(levels, ramp, compressed, field.get(SCALE), field.get(SPEED)),
        "is read from %s, column %s%s: %s over %s, as %s%s; mean %s, peak %s"
            .formatted(
                Field.quote(String.valueOf(file.getFileName())),
                Field.quote(rates.column()),
                rates.label().isEmpty() ? "" : ", series " + Field.quote(rates.label()),
                Numbers.count(series.size(), "row"),
                Numbers.duration(series.spanNanos() / 1e6),
                rates.unit(),
                compressed && inBytes ? " after compression" : "",
                new Level(ramp ? series.mean() : series.meanOfSteps(), inBytes).rounded(),
                new Level(series.peak(), inBytes).rounded()),
        rates.doubts());
  }

  private static Traffic cycle(Field field, boolean compressed, double scale, double speed) {
    Level low = field.get(LOW);
    Level high = field.get(HIGH);
    if (low.inBytes() == high.inBytes() && high.perSecond() < low.perSecond()) {
      throw field.at(HIGH).expected("no less than low");
    }
    long period = Math.round(field.get(PERIOD) / speed);
    long peak = Math.round(field.get(PEAK) / speed);
    return (valueBytes, storedBytes) -> {
      double bytes = compressed ? storedBytes : valueBytes;
      return new Rate.Cycle(low.records(bytes) * scale, high.records(bytes) * scale, period, peak);
    };
  }

  @Override
  public Node resolve(Field field, Resolution resolution) {
    Map<String, Node> entries = new LinkedHashMap<>(asMap(field.node()));
    if (!entries.containsKey(CSV.name()) || !(field.as(this) instanceof Tabled tabled)) {
      return field.node();
    }
    Curve curve = tabled.curve;
    if (curve.compressed) {
      entries.put(COMPRESSED.name(), Node.scalar("true"));
    }
    TABLE_KEYS.forEach(key -> entries.remove(key.name()));
    Map<String, Node> levels = new LinkedHashMap<>();
    curve.levels.forEach(
        (nanos, level) ->
            levels.put(Quantity.TIME.format((double) nanos), Node.scalar(level.text())));
    entries.put((curve.ramp ? RAMP : STEPS).name(), Node.mapping(levels));
    return Node.mapping(entries);
  }

  @Override
  public Step step(Field field, String path) {
    return SECTION.step(field, path);
  }

  @Override
  public Map<String, Object> schema() {
    return Schemas.either(
        ImmutableMap.of(
            "type",
            List.of("string", "integer"),
            "maximum",
            0,
            "examples",
            List.of("2000/s", "50MB/s", "max")),
        SECTION.schema());
  }

  /** Rates by time in nanoseconds. */
  private record Timeline() implements Type<NavigableMap<Long, Level>> {
    @Override
    public String expected() {
      return "a map from time to rate, such as {0s: 1000/s, 1min: 5000/s}";
    }

    @Override
    public NavigableMap<Long, Level> read(Field field) {
      NavigableMap<Long, Level> levels = new TreeMap<>();
      field.readEntries(
          expected(),
          entry -> {
            long nanos =
                Math.round(Amount.TIME.read(entry.holding(entry.node().withText(entry.name()))));
            if (levels.put(nanos, Level.TYPE.read(entry)) != null) {
              throw entry.invalid("this time already has a rate");
            }
          });
      if (levels.isEmpty()) {
        throw field.expected(expected());
      }
      return levels;
    }

    @Override
    public Step step(Field field, String path) {
      return new Step(path, Level.TYPE, true);
    }

    @Override
    public Map<String, Object> schema() {
      return Schemas.object(Map.of(), Level.TYPE.schema());
    }
  }
}
