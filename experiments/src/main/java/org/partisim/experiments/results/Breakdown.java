package org.partisim.experiments.results;

import com.google.common.collect.ImmutableSet;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoublePredicate;
import org.partisim.experiments.scenario.Column;
import org.partisim.experiments.scenario.Goal;
import org.partisim.experiments.scenario.ResultPath;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;
import org.partisim.model.workload.Retention;

/** A way in which a cluster does not work, whatever its goals are. */
public enum Breakdown {
  CANNOT_WRITE(Notice.CannotWrite.class),
  OVERLOADED(
      Notice.Overloaded.class,
      Notice.BacklogGrows.class,
      Notice.TooFewConsumers.class,
      Notice.KeyOverloadsConsumer.class),
  NEAR_CLIFF(Notice.NearCliff.class),
  PAST_LIMIT(Notice.LimitExceeded.class),
  DISK_FILLS(Notice.DiskFills.class);

  private final ImmutableSet<Class<?>> evidence;

  Breakdown(Class<?>... evidence) {
    this.evidence = ImmutableSet.copyOf(evidence);
  }

  /** Whether a notice says where or by how much this happened. */
  public boolean isShownBy(Remark remark) {
    return remark.notice() != null && evidence.contains(remark.notice().getClass());
  }

  /** One replication is enough. The columns decide, so that older folders are judged alike. */
  boolean occurs(PointSummary point, List<Goal> goals) {
    return switch (this) {
      case CANNOT_WRITE -> isEver(point, Metric.UNWRITABLE_PARTITIONS, count -> count > 0);
      case OVERLOADED -> isEver(point, Metric.OVERLOADED, flag -> flag > 0);
      case NEAR_CLIFF -> isEver(point, Metric.NEAR_CLIFF, flag -> flag > 0);
      case PAST_LIMIT -> isEver(point, Metric.LIMIT_EXCEEDED, flag -> flag > 0);
      case DISK_FILLS ->
          isEver(
              point,
              Metric.DISK_FULL_HOURS,
              hours -> fillsTooSoon(hours, point.mean(Metric.DISK_NEEDED_GB), goals));
    };
  }

  /**
   * Whether a disk that is full after so many hours fails its cluster. A topic that never deletes
   * fills any disk in the end, so there the user's own goal decides, or else the planning horizon.
   *
   * @param need on the fullest broker; not finite if there is no limit to it
   */
  public static boolean fillsTooSoon(double hours, double need, List<Goal> goals) {
    if (Double.isFinite(need)) {
      return hours >= 0;
    }
    return hours * 3600 < Retention.HORIZON_SECONDS
        && goals.stream().noneMatch(goal -> goal.path().metric() == Metric.DISK_FULL_HOURS);
  }

  private static boolean isEver(PointSummary point, Metric metric, DoublePredicate test) {
    return Arrays.stream(point.values(ResultPath.of(Column.of(metric)))).anyMatch(test);
  }
}
