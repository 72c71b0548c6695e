package org.partisim.benchmarks.costs;

import com.google.common.io.Closer;
import java.util.Locale;

/** The parts of Kafka that are timed, each in JVMs of its own. */
public enum Subject {
  BROKER(30, 4, ReplicationRig::new),
  PRODUCER(15, 2, ProducerRig::new),
  CONSUMER(15, 2, ConsumerRig::new),
  METADATA(5, 1, MetadataRig::new),
  CODECS(4, 1, (partitions, closer) -> new CodecRig()),
  TLS(5, 1, (partitions, closer) -> new TlsRig(closer)),
  SOCKET(6, 1, (partitions, closer) -> new SocketRig(closer)),
  STORAGE(15, 3, (partitions, closer) -> new StorageRig(closer));

  /** Sets up a rig whose largest size is so many partitions. The closer takes it down. */
  interface Factory {
    Rig open(int partitions, Closer closer) throws Exception;
  }

  final int warmUpSeconds;
  final int iterationSeconds;

  @SuppressWarnings("ImmutableEnumChecker") // The factories hold no state.
  final Factory factory;

  Subject(int warmUpSeconds, int iterationSeconds, Factory factory) {
    this.warmUpSeconds = warmUpSeconds;
    this.iterationSeconds = iterationSeconds;
    this.factory = factory;
  }

  String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
