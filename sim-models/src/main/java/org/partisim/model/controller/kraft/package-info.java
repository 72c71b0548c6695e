/**
 * KRaft: a Raft quorum, its active controller, and the brokers' heartbeats and replay of the log.
 * It omits the writing of snapshots, and no-op records. Read {@code KraftController} first.
 */
@NullMarked
package org.partisim.model.controller.kraft;

import org.jspecify.annotations.NullMarked;
