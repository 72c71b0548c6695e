/**
 * A broker: its request threads, replicas, fetch sessions and replica fetchers. It omits segments
 * as objects, compaction, transactions and quotas on clients. Read {@code Broker} first, then
 * {@code Replica}.
 */
@NullMarked
package org.partisim.model.broker;

import org.jspecify.annotations.NullMarked;
