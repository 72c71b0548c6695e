package org.partisim.model.coordinator;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Table;
import org.partisim.model.infra.Socket;
import org.partisim.model.protocol.BrokerProcess;
import org.partisim.model.protocol.RequestSender;
import org.partisim.model.spec.Setting;

/** Places coordinators on the leaders of Kafka's own topics, and moves them when those change. */
public final class Coordinators {
  private final CoordinatorContext context;
  private final ListMultimap<Integer, CoordinatorShard> shards =
      MultimapBuilder.treeKeys().arrayListValues().build();
  private final Table<String, Integer, RequestSender> senders = HashBasedTable.create();
  private int brokersWatched;

  public Coordinators(CoordinatorContext context) {
    this.context = context;
  }

  public CoordinatorContext context() {
    return context;
  }

  /** A place for the coordinator of a key, such as a group's name, in one of Kafka's own topics. */
  public CoordinatorShard place(String topic, String key, long lingerNanos) {
    if (shards.isEmpty()) {
      watchNewBrokers();
      // An added broker can lead nothing before the metadata has changed.
      context.history().observe((before, after) -> watchNewBrokers());
    }
    int partition = context.history().coordinating(topic, key);
    CoordinatorShard shard = new CoordinatorShard(context, partition, lingerNanos);
    shards.put(partition, shard);
    if (context.now() > 0
        && !(shard.broker().node().isRunning() && shard.broker().leads(partition))) {
      shard.unload(shard.broker());
    }
    return shard;
  }

  /** What carries a broker's requests for the coordinators of one topic. */
  public RequestSender sender(String topic, BrokerProcess from) {
    return senders
        .row(topic)
        .computeIfAbsent(
            from.id(),
            id ->
                new RequestSender(
                    context.network(),
                    from.node(),
                    context.brokers(),
                    Socket.withTimeout(
                        context.cluster().settings().nanos(Setting.REQUEST_TIMEOUT_MS))));
  }

  private void watchNewBrokers() {
    while (brokersWatched < context.brokers().size()) {
      BrokerProcess broker = context.brokers().get(brokersWatched++);
      broker.node().onStop(() -> shards.values().forEach(shard -> shard.unload(broker)));
      broker.onInternalLeadership((partition, leads) -> onLeadership(broker, partition, leads));
    }
  }

  private void onLeadership(BrokerProcess broker, int partition, boolean leads) {
    for (CoordinatorShard shard : shards.get(partition)) {
      if (leads) {
        shard.load(broker);
      } else {
        shard.unload(broker);
      }
    }
  }
}
