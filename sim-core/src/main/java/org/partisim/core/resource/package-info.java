/**
 * Finite resources that work queues for: cores, threads, links and disks. They schedule no events:
 * each says when a job will be done, so a request that crosses five of them still costs one event.
 * Read {@code Servers} first.
 */
@NullMarked
package org.partisim.core.resource;

import org.jspecify.annotations.NullMarked;
