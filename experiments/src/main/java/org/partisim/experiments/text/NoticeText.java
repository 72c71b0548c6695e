package org.partisim.experiments.text;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.FormatMethod;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.partisim.model.profile.Machine;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;
import org.partisim.model.result.ResourceId;
import org.partisim.model.result.ResourceKind;
import org.partisim.model.result.Unit;

/** Puts a run's notices into words. */
public final class NoticeText {
  private NoticeText() {}

  /** One sentence or two. */
  public static String of(Notice notice) {
    if (notice instanceof Notice.Overloaded overloaded) {
      return overloaded(overloaded);
    } else if (notice instanceof Notice.BacklogGrows backlog) {
      return grows(backlog);
    } else if (notice instanceof Notice.TooFewConsumers few) {
      return format(
          "Its processing alone would keep %1$s consumers busy, so %2$s is the least that could do for group %3$s. Load is never perfectly even, so expect to need more than %2$s.",
          Numbers.rounded(few.busy()),
          Numbers.whole(Math.ceil(Numbers.significant(few.busy(), 6))),
          few.group());
    } else if (notice instanceof Notice.KeyOverloadsConsumer key) {
      return format(
          "One key alone needs %s of a consumer's time in group %s, and no number of partitions or consumers can split a key.",
          Numbers.percent(key.load()), key.group());
    } else if (notice instanceof Notice.CannotWrite topic) {
      return cannotWrite(topic);
    } else if (notice instanceof Notice.Extended extended) {
      return format(
          "It was not yet clear at the end whether the cluster keeps up or recovers, so the run went on for another %s. That time counts only for the verdict, the events and the settled figures.",
          Amounts.phrase(Unit.MILLISECONDS, 1000 * extended.seconds()));
    } else if (notice instanceof Notice.Skipped skipped) {
      return format(
          "Fast-forward skipped %s of the run as steady, and simulated %s. Peaks and maxima come from that part. To simulate all of it, set fast-forward to false.",
          Numbers.percent(skipped.share()),
          Amounts.phrase(Unit.MILLISECONDS, 1000 * skipped.simulatedSeconds()));
    } else if (notice instanceof Notice.EventUnfinished event) {
      return unfinished(event);
    } else if (notice instanceof Notice.EventRefused event) {
      return refused(event);
    } else if (notice instanceof Notice.Projected projected) {
      return format(
          "The run ends before event '%s' does, so the %s is a projection from its pace.",
          projected.event(), projected.metric().label());
    } else if (notice instanceof Notice.MoveNeverEnds move) {
      return format(
          "The move that event '%s' starts never ends: the moving partitions take %s/s of new records, and %s.",
          move.event(),
          Amounts.bytes(move.inflow()),
          move.throttle() > 0
              ? format(
                  "the throttle of %s/s leaves nothing to catch up with",
                  Amounts.bytes((double) move.throttle()))
              : "the copying is no faster");
    } else if (notice instanceof Notice.ReplayNeverEnds replay) {
      return format(
          "Group %s never catches up after event '%s': it reads no faster than new records arrive.",
          replay.group(), replay.event());
    } else if (notice instanceof Notice.RecordsGivenUp givenUp) {
      return format(
          "Share group %s gave up %,d records, because their locks ran out at every delivery. It needs a lower max.poll.records or a longer share.record.lock.duration.ms.",
          givenUp.group(), givenUp.records());
    } else if (notice instanceof Notice.RecordsExpired expired) {
      return format(
          "Group %s fell off the end of the log and skipped %,d records. It needs a longer retention or faster consumers.",
          expired.group(), expired.records());
    } else if (notice instanceof Notice.HotPartition hot) {
      return format(
          "Partition %d of topic %s is hot: it took %.0f%% of the records, %.1f times an even share.",
          hot.partition(), hot.topic(), 100 * hot.share(), hot.share() * hot.partitions());
    } else if (notice instanceof Notice.WritesStillWaiting waiting) {
      return format(
          "Some writes of producer %s were still waiting at the end; latency counts their wait so far.",
          waiting.producer());
    } else if (notice instanceof Notice.SendsAtFullSpeed full) {
      return format(
          "Producer %s sends as fast as it can, so its latency is the time to drain a full buffer.",
          full.producer());
    } else if (notice instanceof Notice.NearCliff cliff) {
      return format(
          "Producer %s keeps up only until something stalls it. After a stall of a second it stays at %,.0f records/s, because its buffer is used up by batches that are nearly empty. Use fewer partitions, a smaller batch.size or a larger buffer.memory.",
          cliff.producer(), cliff.collapsedPerSecond());
    } else if (notice instanceof Notice.FellBehind behind) {
      return format(
          "Producer %s fell behind for a time, with send blocked. Goals count that wait. In the result files, only the latency columns whose names have full_ include it.",
          behind.producer());
    } else if (notice instanceof Notice.PollOverrun overrun) {
      return format(
          "Consumers left group %s because a batch outlasted max.poll.interval.ms, so that batch is processed again. Lower max.poll.records or raise the interval.",
          overrun.group());
    } else if (notice instanceof Notice.IdleConsumers idle) {
      return format(
          "Group %s ends with %d of its %d consumers idle: %s.",
          idle.group(),
          idle.idle(),
          idle.consumers(),
          idle.consumers() > idle.partitions()
              ? "it has more consumers than partitions"
              : "its assignor gives them nothing, where round-robin or a sticky one would");
    } else if (notice instanceof Notice.DiskFills disk) {
      return diskFills(disk);
    } else if (notice instanceof Notice.LimitExceeded limit) {
      return limitExceeded(limit);
    } else if (notice instanceof Notice.AutoscalerCapped capped) {
      return format(
          "The autoscaler of %s ends held back by %s.", capped.subject(), capped.option());
    } else if (notice instanceof Notice.AutoscalerWithoutLag idle) {
      return format(
          "No group reads topic %s, so its autoscaler has no lag to act on.", idle.topic());
    } else if (notice instanceof Notice.FewerPartitionsWouldDo fewer) {
      return format(
          "Topic %s has %d partitions, and %d would carry its present load. Kafka cannot shrink a topic: that takes a new one.",
          fewer.topic(), fewer.partitions(), fewer.enough());
    }
    throw new IllegalStateException("there are no words for " + notice);
  }

  /** Whether it tells of something wrong, and so belongs among the first lines of an answer. */
  public static boolean isWarning(@Nullable Notice notice) {
    return notice instanceof Notice.EventRefused
        || notice instanceof Notice.MoveNeverEnds
        || notice instanceof Notice.ReplayNeverEnds
        || notice instanceof Notice.RecordsExpired
        || notice instanceof Notice.RecordsGivenUp
        || notice instanceof Notice.PollOverrun
        || notice instanceof Notice.DiskFills;
  }

  private static String overloaded(Notice.Overloaded overloaded) {
    ResourceId resource = overloaded.resource();
    double load = overloaded.load();
    String asked =
        load < 2
            ? Numbers.digits(100 * load, Math.abs(load - 1) < 0.01 ? 4 : load < 1 ? 2 : 3) + "% of"
            : Numbers.rough(load) + " times";
    String state = load > 1 ? "overloaded" : "too close to overload";
    return resource.kind() == ResourceKind.POLL_THREAD
        ? format(
            "Group %s is %s: its busiest consumer is given %s what it can process.",
            resource.entry(), state, asked)
        : format(
            "The cluster is %s: %s is asked for %s what it can do.",
            state, BottleneckText.name(resource), asked);
  }

  private static String grows(Notice.BacklogGrows backlog) {
    String name = backlog.name();
    String share = Numbers.percent(Math.min(backlog.share(), 0.99));
    return switch (backlog.backlog()) {
      case PRODUCER ->
          format("Producer %s is overloaded: only %s of its records get through.", name, share);
      case GROUP ->
          format(
              "Group %s is overloaded: it reads only %s of what arrives, so its lag keeps growing.",
              name, share);
      case REPLICATION ->
          format(
              "Replication is overloaded: the slowest followers copy only %s of what is written.",
              share);
      case DISK ->
          format(
              "The disk of %s is overloaded: it writes only %s of what it is given.", name, share);
    };
  }

  private static String cannotWrite(Notice.CannotWrite topic) {
    String start =
        format(
            "Topic %s cannot take writes on %s: ",
            topic.topic(), Numbers.count(topic.partitions(), "partition"));
    if (topic.cause() == Notice.WriteBlock.NO_CONTROLLER) {
      return start
          + "too few controllers are left to elect new leaders. Spread them over three zones.";
    } else if (topic.cause() == Notice.WriteBlock.NO_REPLICA) {
      return start + format("no replica can lead. Its replication is %d.", topic.replication());
    }
    return start
        + format(
            "only %d of %d replicas %s in sync, and min.insync.replicas is %d. Raise the topic's replication, or lower its min.insync.replicas.",
            topic.inSync(),
            topic.replication(),
            topic.inSync() == 1 ? "is" : "are",
            topic.minIsr());
  }

  private static String unfinished(Notice.EventUnfinished event) {
    if (event.metrics().equals(List.of(Metric.UNDER_REPLICATED_MS))) {
      return format(
          "Some replicas are still missing at the end of the run, after event '%s'.",
          event.event());
    }
    return format(
        "The run ended before event '%s' had played out, so it has no figure for: %s.",
        event.event(), String.join(", ", Lists.transform(event.metrics(), Metric::label)));
  }

  private static String refused(Notice.EventRefused event) {
    String nothing = "Event '" + event.event() + "' did nothing: ";
    String target = event.target();
    return switch (event.reason()) {
      case NOT_RUNNING -> nothing + "its target, " + target + ", was not running.";
      case NOT_STOPPED -> nothing + "its target, " + target + ", was not stopped.";
      case NOT_ISOLATED -> nothing + "its target, " + target + ", was not isolated.";
      case NOT_A_BROKER -> nothing + "its target, " + target + ", was not a broker.";
      case NO_SUCH_BROKER -> nothing + "the cluster has no " + target + ".";
      case TOO_FEW_BROKERS -> nothing + "replication " + event.count() + " needs as many brokers.";
      case ALSO_A_CONTROLLER -> nothing + target + " is also a controller.";
      case HAS_THE_PARTITIONS ->
          nothing
              + format(
                  "topic %s has %d partitions already, and Kafka can only add more.",
                  target, event.count());
      case NO_CONSUMERS -> nothing + "group " + target + " had no consumers.";
      case NO_RECEIVERS ->
          format(
              "Event '%s' left %s in the cluster: too few brokers were running to take its replicas.",
              event.event(), target);
    };
  }

  private static String diskFills(Notice.DiskFills disk) {
    return format(
        "A broker's disk is full after %s: it holds %s, and %s.%s",
        Amounts.phrase(Unit.HOURS, disk.hours()),
        Amounts.bytes(disk.diskBytes()),
        Double.isFinite(disk.neededBytes())
            ? "retention needs " + Amounts.bytes(disk.neededBytes())
            : "some topic never deletes its records",
        disk.onePartition()
            ? " One partition alone outgrows a disk, so more brokers would not help."
            : "");
  }

  private static String limitExceeded(Notice.LimitExceeded limit) {
    boolean files = limit.limit() == Machine.MAX_OPEN_FILES;
    if (files || limit.limit() == Machine.MAX_MAP_COUNT) {
      return format(
          "A broker would crash: it needs %,.0f %s, and its %s is %,.0f. Raise that limit, or use larger segments or more brokers.",
          limit.needed(),
          files ? "open files" : "memory maps",
          limit.limit().key(),
          limit.allowed());
    }
    return format(
        "A broker would crash: it needs %s of heap, and its %s is %s. Raise that, or use more brokers or fewer partitions.",
        Amounts.bytes(limit.needed()), limit.limit().key(), Amounts.bytes(limit.allowed()));
  }

  @FormatMethod
  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
