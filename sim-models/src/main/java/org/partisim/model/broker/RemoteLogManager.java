package org.partisim.model.broker;

import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.SECOND;

import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import org.jspecify.annotations.Nullable;
import org.partisim.core.resource.Link;
import org.partisim.core.resource.Resource;
import org.partisim.core.resource.ThreadPool;
import org.partisim.model.infra.Host;
import org.partisim.model.profile.Machine;
import org.partisim.model.protocol.ReadLimit;
import org.partisim.model.result.ResourceId;
import org.partisim.model.result.ResourceKind;
import org.partisim.model.spec.Setting;
import org.partisim.model.storage.LogStart;
import org.partisim.model.workload.Retention;

/**
 * A broker's uploads to remote storage and its reads from there. Kafka uploads a segment when it
 * closes, which a short run would seldom see, so a leader here uploads at the pace of its appends.
 */
final class RemoteLogManager {
  private static final long STEP_NANOS = 10 * MILLISECOND;

  private final Broker broker;
  private final Host host;
  private final double streamBytesPerNano;

  /** The leaders that have something to upload, in the order of their turns. */
  private final ObjectLinkedOpenHashSet<Replica> behind = new ObjectLinkedOpenHashSet<>(0);

  private @Nullable Readers readers;
  private double uploadBytesPerNano;
  private double uploadedBytes;

  /** The threads that read from remote storage, and the limit on their bytes. */
  private record Readers(ThreadPool threads, Link quota) {}

  RemoteLogManager(Broker broker) {
    this.broker = broker;
    host = broker.node().host();
    streamBytesPerNano = host.hardware().get(Machine.REMOTE_STREAM) / SECOND;
    broker.node().onStop(behind::clear);
  }

  void onAppend(Replica replica) {
    if (!replica.isLeader() || !replica.family.retention().isTiered()) {
      return;
    }
    if (uploadBytesPerNano == 0) {
      uploadBytesPerNano = Retention.mostUploadedPerSecond(broker.context.cluster()) / SECOND;
      watch(ResourceKind.REMOTE_UPLOADS, () -> uploadedBytes / uploadBytesPerNano);
    }
    if (behind.add(replica) && behind.size() == 1) {
      broker.node().after(STEP_NANOS, this::upload);
    }
  }

  private void watch(ResourceKind kind, Resource resource) {
    broker.context.resources().watch(ResourceId.ofServer(kind, broker.node().name()), resource);
  }

  /** Only records whose transactions have ended are uploaded. */
  private void upload() {
    long now = broker.context.now();
    long budget = (long) Math.ceil(uploadBytesPerNano * STEP_NANOS);
    long sent = 0;
    long cold = 0;
    for (int turns = behind.size(); turns > 0 && sent < budget; turns--) {
      Replica replica = behind.removeFirst();
      if (!replica.isLeader()) {
        continue;
      }
      LogStart start = replica.log.start();
      long ready = Math.max(0, replica.byteAt(ReadLimit.LAST_STABLE_OFFSET) - start.uploadedByte());
      long bytes =
          Math.min(
              ready, Math.min(budget - sent, (long) Math.ceil(streamBytesPerNano * STEP_NANOS)));
      start.upload(bytes);
      sent += bytes;
      cold += isColdWhenClosed(replica) ? bytes : 0;
      if (start.uploadedByte() < replica.endByte) {
        behind.add(replica);
      }
    }
    uploadedBytes += (double) sent;
    broker.node().cpu().run(now, (long) (sent * broker.costs.sendByte));
    long doneAt = host.out().transfer(now + broker.store.copyInBackground(cold, 0), sent);
    if (!behind.isEmpty()) {
      broker.node().after(Math.max(STEP_NANOS, doneAt - now), this::upload);
    }
  }

  /** Whether most of a segment has left the page cache by the time that it is full. */
  private boolean isColdWhenClosed(Replica replica) {
    double rate = broker.context.oldData().inflowBytesPerSecond(replica.partition);
    double ageNanos = replica.log.segments().size() / 2.0 / rate * SECOND;
    return rate > 0 && broker.context.now() - ageNanos < broker.store.cachedSince();
  }

  /** Fetches one partition's records from remote storage, and returns when they are here. */
  long read(long bytes) {
    if (readers == null) {
      readers =
          new Readers(
              broker.node().newThreads(broker.settings.integer(Setting.REMOTE_READER_THREADS)),
              new Link(
                  broker.context.simulation(),
                  broker.settings.decimal(Setting.REMOTE_FETCH_BYTES_PER_SECOND)));
      watch(ResourceKind.REMOTE_READS, readers.threads);
    }
    long now = broker.context.now();
    long waitNanos =
        (long) (host.hardware().get(Machine.REMOTE_LATENCY) + bytes / streamBytesPerNano);
    long readAt = readers.threads.run(now, (long) (bytes * broker.costs.socketByte), waitNanos);
    broker.heap.allocate(bytes);
    return Math.max(
        readAt, Math.max(host.in().transfer(now, bytes), readers.quota.transfer(now, bytes)));
  }
}
