package org.partisim.experiments.scenario;

import static org.partisim.core.Time.MILLISECOND;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Key;
import org.partisim.experiments.scenario.tree.Node;
import org.partisim.experiments.scenario.tree.Schemas;
import org.partisim.experiments.scenario.tree.Section;
import org.partisim.experiments.scenario.tree.Type;
import org.partisim.experiments.scenario.tree.Types;
import org.partisim.model.profile.Quantity;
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
  private static final Key<String> UNIT =
      Key.optional(
              "unit",
              Types.TEXT,
              "The unit of its plain numbers, such as `/s` or `MB/s`, if the header doesn't say.")
          .unsweepable();
  private static final Key<Boolean> BETWEEN =
      Key.of(
              "between",
              Types.Choice.between("steps", "ramp"),
              "ramp",
              "What the rate does between the table's rows.")
          .unsweepable();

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
      ImmutableList.of(CSV, COLUMN, UNIT, BETWEEN);
  static final Section SECTION =
      new Section(STEPS, RAMP, CYCLE, CSV, COLUMN, UNIT, BETWEEN, SCALE, SPEED);

  /** A rate that still needs the record size, because it may be in bytes. */
  interface Traffic {
    Rate inRecords(double meanRecordBytes);
  }

  private record Curve(NavigableMap<Long, Level> levels, boolean ramp, double scale, double speed)
      implements Traffic {
    @Override
    public Rate inRecords(double meanRecordBytes) {
      // A high speed may bring two times to the same nanosecond; the later one counts.
      Map<Long, Rate.Point> points = new LinkedHashMap<>();
      levels.forEach(
          (written, level) -> {
            long nanos = speed == 1 ? written : Math.round(written / speed);
            points.put(nanos, new Rate.Point(nanos, level.records(meanRecordBytes) * scale));
          });
      return new Rate.Curve(List.copyOf(points.values()), ramp);
    }
  }

  @Override
  public String expected() {
    return "a rate such as 2000/s or 50MB/s, max, or a shape over time";
  }

  @Override
  public Map<String, Node> asMap(Node node) {
    if (node instanceof Node.Scalar scalar && !scalar.text().equalsIgnoreCase("max")) {
      return scalar.text().matches("(?i).*\\.(csv|tsv|txt)")
          ? Map.of(CSV.name(), node)
          : Map.of(STEPS.name(), node.withEntries(Map.of("0s", node)));
    }
    return node.entries();
  }

  @Override
  public Traffic read(Field field) {
    Map<String, Node> entries = asMap(field.node());
    if (field.isMap() || entries.containsKey(CSV.name())) {
      return shape(field.holding(field.node().withEntries(entries)));
    }
    if (field.text(expected()).equalsIgnoreCase("max")) {
      return bytes -> Rate.max();
    }
    if (Level.parse(field.text(expected())).isEmpty()) {
      throw Amount.refusal(field, expected());
    }
    Level level = Level.TYPE.read(field);
    return bytes -> new Rate.Constant(level.records(bytes));
  }

  private static Traffic shape(Field field) {
    SECTION.read(field);
    if (SHAPES.stream().filter(field::has).count() != 1) {
      throw field.invalid("expected exactly one of steps, ramp, cycle and csv");
    }
    double scale = field.get(SCALE);
    double speed = field.get(SPEED);
    if (field.has(CSV)) {
      return new Curve(table(field), field.get(BETWEEN), scale, speed);
    }
    for (Key<?> key : TABLE_KEYS) {
      if (field.has(key)) {
        throw field.at(key).invalid("applies only to csv");
      }
    }
    return field.has(CYCLE)
        ? cycle(field.at(CYCLE), scale, speed)
        : new Curve(field.get(field.has(RAMP) ? RAMP : STEPS), field.has(RAMP), scale, speed);
  }

  private static NavigableMap<Long, Level> table(Field field) {
    Optional<Level> unit =
        field
            .stated(UNIT)
            .map(
                text ->
                    Level.parse("1" + text)
                        .orElseThrow(() -> field.at(UNIT).expected("a unit such as /s or MB/s")));
    return TextFile.namedBy(
        field.at(CSV),
        file -> new TrafficTable(Table.read(file)).levels(field.stated(COLUMN), unit));
  }

  private static Traffic cycle(Field field, double scale, double speed) {
    Level low = field.get(LOW);
    Level high = field.get(HIGH);
    if (low.inBytes() == high.inBytes() && high.perSecond() < low.perSecond()) {
      throw field.at(HIGH).expected("no less than low");
    }
    long period = Math.round(field.get(PERIOD) / speed);
    long peak = Math.round(field.get(PEAK) / speed);
    return bytes ->
        new Rate.Cycle(low.records(bytes) * scale, high.records(bytes) * scale, period, peak);
  }

  @Override
  public Node resolve(Field field, Resolution resolution) {
    Map<String, Node> entries = new LinkedHashMap<>(asMap(field.node()));
    if (!entries.containsKey(CSV.name()) || !(field.as(this) instanceof Curve curve)) {
      return field.node();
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
