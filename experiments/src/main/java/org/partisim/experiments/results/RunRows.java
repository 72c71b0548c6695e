package org.partisim.experiments.results;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Joiner;
import com.google.common.io.ByteArrayDataInput;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import com.google.common.primitives.ImmutableDoubleArray;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.partisim.experiments.text.BottleneckText;
import org.partisim.experiments.text.NoticeText;
import org.partisim.model.result.BrokerUse;
import org.partisim.model.result.EventResult;
import org.partisim.model.result.Metric;
import org.partisim.model.result.RunResult;
import org.partisim.model.result.ScalingAction;
import org.partisim.model.result.TimeStep;
import org.partisim.model.spec.Names;
import org.partisim.model.spec.Scenario;

/**
 * One run's share of the result files. It is formatted where the run ran, so that writing a folder
 * only joins text.
 *
 * @param values by {@link Column#ALL}, rounded as in {@code runs.csv}; NaN where absent
 * @param error why the run failed; empty if it didn't
 * @param rows its lines of each file
 */
public record RunRows(
    ImmutableDoubleArray values,
    String bottleneck,
    List<String> notices,
    String error,
    Map<ResultFile, String> rows) {

  public static RunRows of(
      List<String> swept, int replication, Scenario scenario, RunResult result) {
    return format(
        swept,
        replication,
        scenario.seed(),
        result,
        BottleneckText.of(result.bottleneck(), scenario),
        "");
  }

  public static RunRows failed(List<String> swept, int replication, long seed, String error) {
    return format(swept, replication, seed, RunResult.EMPTY, "", error);
  }

  private static RunRows format(
      List<String> swept,
      int replication,
      long seed,
      RunResult result,
      String bottleneck,
      String error) {
    List<String> notices = NoticeText.of(result.notices());
    Map<ResultFile, Csv> files = new EnumMap<>(ResultFile.class);
    for (ResultFile file : ResultFile.values()) {
      files.put(file, new Csv());
    }
    Function<ResultFile, Csv> newRow =
        file -> requireNonNull(files.get(file)).texts(swept).number(replication);

    ImmutableDoubleArray.Builder values = ImmutableDoubleArray.builder(Column.ALL.size());
    Csv run = newRow.apply(ResultFile.RUNS).text(Long.toString(seed));
    for (Column column : Column.ALL) {
      double value = Csv.rounded(column.of(result));
      values.add(value);
      run.number(value);
    }
    run.text(bottleneck)
        .text(String.join(ResultFile.NOTICE_SEPARATOR, notices))
        .text(error)
        .endRow();
    result.events().forEach(event -> write(event, newRow.apply(ResultFile.EVENTS)));
    result.timeline().forEach(step -> write(step, newRow.apply(ResultFile.TIMESERIES)));
    result.brokers().forEach(broker -> write(broker, newRow.apply(ResultFile.BROKERS)));
    result.scaling().forEach(action -> write(action, newRow.apply(ResultFile.SCALING)));

    Map<ResultFile, String> rows = new EnumMap<>(ResultFile.class);
    files.forEach((file, text) -> rows.put(file, text.toString()));
    return new RunRows(values.build(), bottleneck, notices, error, rows);
  }

  private static void write(EventResult event, Csv row) {
    row.text(event.name())
        .number(event.atSeconds())
        .text(Names.of(event.action()))
        .text(event.subject());
    for (Metric metric : ResultFile.EVENT_METRICS) {
      row.number(event.metrics().getOrDefault(metric, Double.NaN));
    }
    row.endRow();
  }

  private static void write(TimeStep step, Csv row) {
    row.number(step.seconds());
    for (TimeStep.Series series : TimeStep.Series.values()) {
      row.number(step.values().getOrDefault(series, Double.NaN));
    }
    row.text(Joiner.on(' ').join(step.leadersByBroker())).endRow();
  }

  private static void write(BrokerUse use, Csv row) {
    row.text(use.broker()).number(use.cpu()).number(use.network()).number(use.disk());
    row.number(use.leaders()).number(use.replicas()).endRow();
  }

  private static void write(ScalingAction action, Csv row) {
    row.number(action.atSeconds()).text(action.subject()).number(action.from()).number(action.to());
    row.text(action.reason()).endRow();
  }

  public boolean hasFailed() {
    return !error.isEmpty();
  }

  /** The form that is saved and sent between machines; only the same build reads it. */
  public byte[] toBytes() {
    ByteArrayDataOutput out = ByteStreams.newDataOutput();
    values.forEach(out::writeDouble);
    writeText(bottleneck, out);
    out.writeInt(notices.size());
    notices.forEach(notice -> writeText(notice, out));
    writeText(error, out);
    rows.values().forEach(text -> writeText(text, out));
    return out.toByteArray();
  }

  public static RunRows fromBytes(byte[] bytes) {
    ByteArrayDataInput in = ByteStreams.newDataInput(bytes);
    double[] values = new double[Column.ALL.size()];
    Arrays.setAll(values, i -> in.readDouble());
    String bottleneck = readText(in);
    String[] notices = new String[in.readInt()];
    Arrays.setAll(notices, i -> readText(in));
    String error = readText(in);
    Map<ResultFile, String> rows = new EnumMap<>(ResultFile.class);
    for (ResultFile file : ResultFile.values()) {
      rows.put(file, readText(in));
    }
    return new RunRows(
        ImmutableDoubleArray.copyOf(values), bottleneck, List.of(notices), error, rows);
  }

  private static void writeText(String text, ByteArrayDataOutput out) {
    byte[] bytes = text.getBytes(UTF_8);
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private static String readText(ByteArrayDataInput in) {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return new String(bytes, UTF_8);
  }
}
