/**
 * ZooKeeper mode: sessions, the ensemble, the controller among the brokers, and its requests to
 * them. It omits ZooKeeper's own consensus protocol and snapshots. Read {@code ZkController} first.
 */
@NullMarked
package org.partisim.model.controller.zookeeper;

import org.jspecify.annotations.NullMarked;
