package org.partisim.experiments.results;

import com.google.common.math.StatsAccumulator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.apache.commons.math3.distribution.TDistribution;
import org.partisim.model.result.Metric;

/**
 * The replications of one point, as a row of {@code summary.csv}.
 *
 * <p>A column has a mean only if every replication has a value. The runs that lack one are those
 * whose event outlasted the run, so a mean of the rest would flatter the cluster.
 */
public final class PointSummary {
  private static final Pattern NUMBERS = Pattern.compile("\\d[\\d.,]*");
  private static final Map<Integer, Double> T_QUANTILES = new ConcurrentHashMap<>();
  private static final int HEADROOM = Column.ALL.indexOf(new Column(Metric.HEADROOM, false));

  private final List<String> swept;
  private final StatsAccumulator[] columns = new StatsAccumulator[Column.ALL.size()];
  private final Map<String, String> wordingsByNotice = new LinkedHashMap<>();
  private int replications;
  private String bottleneck = "";
  private double leastHeadroom;
  private String error = "";

  public PointSummary(List<String> swept) {
    this.swept = swept;
    Arrays.setAll(columns, i -> new StatsAccumulator());
  }

  /** A notice without its figures, by which repeats of it are known. */
  public static String wording(String notice) {
    return NUMBERS.matcher(notice).replaceAll("#");
  }

  /** Adds the next replication. */
  public void add(RunRows run) {
    replications++;
    for (int i = 0; i < columns.length; i++) {
      if (!Double.isNaN(run.values().get(i))) {
        columns[i].add(run.values().get(i));
      }
    }
    double headroom = run.values().get(HEADROOM);
    if (bottleneck.isEmpty() || headroom < leastHeadroom) {
      bottleneck = run.bottleneck();
      leastHeadroom = headroom;
    }
    Map<String, String> earlier = Map.copyOf(wordingsByNotice);
    for (String notice : run.notices()) {
      // One run's notices all stay, since they may differ only in a broker's number.
      if (!earlier.containsValue(wording(notice))) {
        wordingsByNotice.put(notice, wording(notice));
      }
    }
    if (error.isEmpty()) {
      error = run.error();
    }
  }

  public int replications() {
    return replications;
  }

  /** The mean as written, or NaN if any replication lacks the value. */
  public double mean(Column column) {
    return mean(columns[Column.ALL.indexOf(column)]);
  }

  public double mean(Metric metric) {
    return mean(new Column(metric, false));
  }

  private double mean(StatsAccumulator values) {
    return values.count() == replications ? Csv.rounded(values.mean()) : Double.NaN;
  }

  /** Half the width of the mean's 95% interval, by Student's t; NaN with one replication. */
  public double halfWidth(Column column) {
    return halfWidth(columns[Column.ALL.indexOf(column)]);
  }

  private double halfWidth(StatsAccumulator values) {
    if (replications < 2 || values.count() < replications) {
      return Double.NaN;
    }
    double t =
        T_QUANTILES.computeIfAbsent(
            replications - 1,
            freedom -> new TDistribution(null, freedom).inverseCumulativeProbability(0.975));
    return t * values.sampleStandardDeviation() / Math.sqrt(replications);
  }

  /** That of the replication with the least headroom. */
  public String bottleneck() {
    return bottleneck;
  }

  /** The first failed replication's error; empty if none failed. */
  public String error() {
    return error;
  }

  public List<String> notices() {
    List<String> notices = new ArrayList<>(wordingsByNotice.keySet());
    for (int i = 0; i < columns.length && error.isEmpty(); i++) {
      long present = columns[i].count();
      if (present > 0 && present < replications) {
        notices.add(
            String.format(
                Locale.ROOT,
                "%s has no mean: %d of %d replications lack it, and the others average %s",
                Column.ALL.get(i).name(),
                replications - present,
                replications,
                Csv.format(columns[i].mean())));
      }
    }
    return notices;
  }

  public String row() {
    Csv row = new Csv().texts(swept);
    for (StatsAccumulator values : columns) {
      row.number(mean(values)).number(halfWidth(values));
    }
    row.text(bottleneck).text(String.join(ResultFile.NOTICE_SEPARATOR, notices())).text(error);
    return row.endRow().toString();
  }
}
