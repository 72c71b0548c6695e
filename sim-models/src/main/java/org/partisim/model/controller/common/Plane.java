package org.partisim.model.controller.common;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.partisim.model.protocol.BrokerProcess;

/** A control plane of one metadata mode. */
public interface Plane {
  /** The KRaft voters or ZooKeeper servers. */
  List<? extends Server> quorum();

  /** The brokers' agents, by id. */
  List<? extends BrokerAgent> agents();

  /** Gives a new, stopped broker its agent. */
  BrokerAgent adopt(BrokerProcess broker);

  /** The newest controller, unless its term is over. */
  @Nullable Controller active();
}
