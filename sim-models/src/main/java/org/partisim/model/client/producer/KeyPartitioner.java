package org.partisim.model.client.producer;

import org.partisim.model.workload.Spread;

/** Sends each record where its key hashes to, whether or not that partition has a leader. */
final class KeyPartitioner extends ScatteringPartitioner {
  private Spread spread;

  KeyPartitioner(Parts parts) {
    super(parts);
    spread = setup.spread(routes.partitions);
  }

  @Override
  int targets() {
    if (spread.partitions() != routes.partitions) {
      spread = setup.spread(routes.partitions);
    }
    return routes.partitions * routes.topicCount;
  }

  @Override
  int drawTarget() {
    int topics = routes.topicCount;
    return topics == 1
        ? spread.draw(random)
        : spread.draw(random) * topics + random.nextInt(topics);
  }

  @Override
  double shareOf(int lane) {
    return spread.share(lane / routes.topicCount) / routes.topicCount;
  }

  @Override
  boolean appendTo(int lane, long sentAt) {
    return accumulator.append(routes.queue(lane), sentAt);
  }

  @Override
  long appendTo(int lane, long records, double firstAt, double gapNanos) {
    return accumulator.append(routes.queue(lane), records, firstAt, gapNanos);
  }

  @Override
  long nextToFillBatch(int fullest) {
    return nextToFillBatch(fullest, spread.largestShare() / routes.topicCount);
  }
}
