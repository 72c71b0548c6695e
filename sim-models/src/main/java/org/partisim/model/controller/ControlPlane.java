package org.partisim.model.controller;

import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.partisim.core.RandomStream;
import org.partisim.model.controller.common.BrokerAgent;
import org.partisim.model.controller.common.Controller;
import org.partisim.model.controller.common.ControllerContext;
import org.partisim.model.controller.common.Edit;
import org.partisim.model.controller.common.PartitionIndex;
import org.partisim.model.controller.common.Plane;
import org.partisim.model.controller.common.Server;
import org.partisim.model.controller.kraft.KraftPlane;
import org.partisim.model.controller.placement.Placers;
import org.partisim.model.controller.zookeeper.ZooKeeperPlane;
import org.partisim.model.metadata.Placement;
import org.partisim.model.metadata.Topic;
import org.partisim.model.metadata.TopicFamily;
import org.partisim.model.probe.Cause;
import org.partisim.model.probe.Causes;
import org.partisim.model.protocol.BrokerProcess;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.MetadataMode;

/**
 * The cluster's controllers and the brokers' agents, in whichever metadata mode the scenario has.
 */
public final class ControlPlane {
  private final ControllerContext context;
  private final Plane plane;
  private final Supplier<BrokerProcess> newBroker;
  private final Administrator administrator;
  private final Reassigner reassigner;

  /**
   * Starts the control plane of a cluster in steady state.
   *
   * @param addBroker makes another broker, stopped, at the end of the context's list
   */
  public ControlPlane(ControllerContext context, Supplier<BrokerProcess> addBroker) {
    this.context = context;
    newBroker = addBroker;
    plane =
        context.cluster().metadata() == MetadataMode.ZOOKEEPER
            ? new ZooKeeperPlane(context)
            : new KraftPlane(context);
    administrator = new Administrator(context, plane);
    reassigner = new Reassigner(context, plane, administrator);
  }

  /** How the mode's controller places the scenario's topics. */
  public static Placement initialPlacement(ClusterSpec cluster, RandomStream random) {
    return Placers.over(IntStream.range(0, cluster.brokers()), cluster, random);
  }

  /** The brokers by id, removed ones included. */
  public List<? extends BrokerAgent> brokers() {
    return plane.agents();
  }

  /** The KRaft voters or ZooKeeper servers. */
  public List<? extends Server> quorum() {
    return plane.quorum();
  }

  /** Where the active controller runs, if there is one. */
  public @Nullable Server activeController() {
    Controller active = plane.active();
    return active == null ? null : active.server();
  }

  /** Whether the active controller runs in a server's process. */
  public boolean hasController(Server server) {
    Server controller = activeController();
    return controller != null && processOf(server).contains(controller);
  }

  /** The servers that share a process with this one, the broker first: two in combined mode. */
  public List<Server> processOf(Server server) {
    if (context.cluster().metadata() == MetadataMode.KRAFT_COMBINED) {
      int id = server instanceof BrokerAgent broker ? broker.id() : quorum().indexOf(server);
      if (id < quorum().size()) {
        return List.of(brokers().get(id), quorum().get(id));
      }
    }
    return List.of(server);
  }

  public Causes causes() {
    return context.causes();
  }

  public PartitionIndex index() {
    return context.index();
  }

  /** Makes another broker, which the caller starts. */
  public BrokerAgent addBroker() {
    return plane.adopt(newBroker.get());
  }

  public Reassigner reassigner() {
    return reassigner;
  }

  /** Whether replicas are moving between brokers, or are about to. */
  public boolean isReassigning() {
    return reassigner.isBusy();
  }

  /** Grows each topic of a family to {@code count} partitions. */
  public void addPartitions(TopicFamily family, int count, Cause cause) {
    int replication = family.spec().replication();
    List<BrokerAgent> members = reassigner.members();
    List<BrokerAgent> serving = members.stream().filter(BrokerAgent::isServing).toList();
    Placement placement =
        Placers.over(
            (serving.size() >= replication ? serving : members).stream().mapToInt(BrokerAgent::id),
            context.cluster(),
            context.random());
    Int2ObjectMap<int[]> placed = new Int2ObjectLinkedOpenHashMap<>();
    for (Topic topic : family.topics()) {
      int[] replicas = new int[(count - topic.partitionCount()) * replication];
      placement.place(count - topic.partitionCount(), replication, replicas, 0);
      for (int at = 0; at < replicas.length; at += replication) {
        placed.put(
            context.history().newPartition(topic),
            Arrays.copyOfRange(replicas, at, at + replication));
      }
    }
    placed.forEach(context.index()::assign);
    administrator.request(
        new Edit(
            new IntArrayList(placed.keySet()),
            (partition, state, active) ->
                state != null
                    ? state
                    : context.elections().create(partition, placed.get(partition), active)),
        cause,
        () -> {});
  }
}
